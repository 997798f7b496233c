//! The OpenAPI document: what the routes say of themselves, and what holds for all of a kind.

use std::collections::BTreeMap;

use serde_json::Value;
use tictactoe_api::problem::{self, Code, ProblemView};
use utoipa::{
    OpenApi,
    openapi::{
        self, Content, Header, ObjectBuilder, Ref, RefOr, Required, Response, Type,
        path::{Operation, ParameterIn},
        security::{Http, HttpAuthScheme, SecurityScheme},
    },
};

use super::reply::JSON;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "tictactoe",
        description = "Tic-tac-toe from 3×3 to 20×20 and in six variants, with bots of any skill, analysis and online rooms.

A game is a value, and its `id` is the game: a move returns a new game with a new id, and nothing \
is stored. Cells count from 1, left to right and top to bottom.

The fields of a POST may also come as a form body or in the query. Ignore fields and events that you don't know. Every error is `application/problem+json`, with a \
stable `code`.",
        license(name = "MIT", identifier = "MIT"),
    ),
    servers((url = "/", description = "The server that serves this document")),
    tags(
        (name = "games", description = "Play against a friend or a bot. These routes keep no state."),
        (name = "analysis", description = "Exact results and estimates, always for the player who makes the move."),
        (name = "rooms", description = "Two players on different devices, with the server as referee. \
            In Swagger UI, try these from top to bottom: the example code stands for the room that \
            you opened last, and its host's token is sent unless you authorize with another."),
        (name = "service", description = "Options, probes and metrics."),
    ),
    components(schemas(ProblemView)),
)]
pub(in crate::api) struct Document;

/// Adds what follows from each route's path and input, for a server under `base_path`.
pub(in crate::api) fn complete(mut document: openapi::OpenApi, base_path: &str) -> String {
    let mut bearer = Http::new(HttpAuthScheme::Bearer);
    bearer.description = Some("The `token` of your seat, from opening or joining the room.".into());
    document
        .components
        .get_or_insert_default()
        .add_security_scheme("seat", SecurityScheme::Http(bearer));
    for (path, item) in &mut document.paths.paths {
        if let Some(get) = &mut item.get
            && path.starts_with("/v1/")
            && !is_room(path)
        {
            add_header(get, "200", "ETag", Type::String, "Send it as `If-None-Match` to get 304.");
            get.responses
                .responses
                .insert("304".into(), Response::new("It still matches `If-None-Match`.").into());
        }
        for operation in item.get.iter_mut().chain(&mut item.post) {
            add_problems(operation, path);
            add_header(
                operation,
                "201",
                "Location",
                Type::String,
                "The path at which it can be read.",
            );
            // utoipa would turn an `Option` of a body into a choice between it and null.
            if takes_json(operation)
                && let Some(RefOr::T(body)) = &mut operation.request_body
                && !path.ends_with("/moves")
            {
                body.required = Some(Required::False);
            }
            operation.security.get_or_insert_default();
        }
    }
    if !base_path.is_empty() {
        for server in document.servers.iter_mut().flatten() {
            base_path.clone_into(&mut server.url);
        }
    }
    document.to_pretty_json().expect("a document has only text keys") + "\n"
}

fn takes_json(operation: &Operation) -> bool {
    matches!(&operation.request_body, Some(RefOr::T(body)) if body.content.contains_key(JSON))
}

fn is_room(path: &str) -> bool {
    path.starts_with("/v1/rooms")
}

/// A route names the codes of its own as `x-problems`. Each status gets one response.
fn add_problems(operation: &mut Operation, path: &str) {
    use Code::*;
    let own = operation.extensions.take().and_then(|mut all| all.remove("x-problems"));
    let mut parameters = operation.parameters.iter().flatten();
    let has_query =
        parameters.any(|it| matches!(it, RefOr::T(it) if it.parameter_in == ParameterIn::Query));
    let has_body = operation.request_body.is_some();
    let is_an_action = has_body && operation.security.is_some() && path.contains("{code}");
    let applies = |code: &&Code| match code {
        InternalError => true,
        RateLimited => path.starts_with("/v1/"),
        InvalidRequest => has_body || has_query,
        MalformedJson => takes_json(operation),
        RequestTimeout | BodyTooLarge => has_body,
        InvalidGameId => path.contains("{id}"),
        NotFound | StoreUnavailable if is_room(path) => true,
        RoomNotFound => path.contains("{code}"),
        InvalidToken | StaleVersion if is_an_action => true,
        _ => own
            .as_ref()
            .and_then(Value::as_array)
            .is_some_and(|own| own.contains(&code.name().into())),
    };
    let mut by_status = BTreeMap::<u16, Vec<String>>::new();
    for code in Code::ALL.iter().filter(applies) {
        let line = format!("- `{}`: {}.", code.name(), code.title());
        by_status.entry(code.status()).or_default().push(line);
    }
    for (status, lines) in by_status {
        let mut response = Response::new(lines.join("\n"));
        let content = Content::new(Some(Ref::from_schema_name("Problem")));
        response.content.insert(problem::CONTENT_TYPE.into(), content.into());
        operation.responses.responses.insert(status.to_string(), response.into());
    }
    add_header(operation, "401", "WWW-Authenticate", Type::String, "Always `Bearer`.");
    for status in ["429", "503"] {
        add_header(operation, status, "Retry-After", Type::Integer, "Seconds to wait.");
    }
}

/// Does nothing unless the route has a response with this `status`.
fn add_header(operation: &mut Operation, status: &str, name: &str, kind: Type, text: &str) {
    if let Some(RefOr::T(response)) = operation.responses.responses.get_mut(status) {
        let mut header = Header::new(ObjectBuilder::new().schema_type(kind));
        header.description = Some(text.into());
        response.headers.insert(name.into(), header.into());
    }
}

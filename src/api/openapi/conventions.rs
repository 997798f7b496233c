//! What would otherwise be repeated on every route: errors, headers, security and strictness.

use std::collections::BTreeMap;

use utoipa::{
    Modify,
    openapi::{
        Components, Content, Header, ObjectBuilder, OpenApi, Ref, RefOr, Required, Response,
        Schema, Type,
        path::Operation,
        schema::AdditionalProperties,
        security::{Http, HttpAuthScheme, SecurityScheme},
    },
};

use crate::api::{Code, problem};

pub(super) struct Conventions;

impl Modify for Conventions {
    fn modify(&self, document: &mut OpenApi) {
        if let Some(components) = &mut document.components {
            add_seat_token(components);
            close_requests(components);
        }
        for (path, item) in &mut document.paths.paths {
            for operation in [&mut item.get, &mut item.post].into_iter().flatten() {
                operation.security.get_or_insert_default();
                if let Some(RefOr::T(body)) = &mut operation.request_body {
                    body.required = Some(if path.ends_with("/moves") {
                        Required::True
                    } else {
                        Required::False
                    });
                }
                describe_success(path, operation);
                describe_errors(path, operation);
            }
        }
    }
}

fn add_seat_token(components: &mut Components) {
    let mut bearer = Http::new(HttpAuthScheme::Bearer);
    bearer.description = Some("The `token` of your seat, from opening or joining the room.".into());
    components.add_security_scheme("seat", SecurityScheme::Http(bearer));
}

/// Requests refuse unknown fields. Answers stay open, because they may gain some.
fn close_requests(components: &mut Components) {
    for (name, schema) in &mut components.schemas {
        if let RefOr::T(Schema::Object(object)) = schema
            && name.ends_with("Request")
        {
            object.additional_properties = Some(Box::new(AdditionalProperties::FreeForm(false)));
        }
    }
}

fn describe_success(path: &str, operation: &mut Operation) {
    let responses = &mut operation.responses.responses;
    if let Some(RefOr::T(created)) = responses.get_mut("201") {
        add_header(created, "Location", Type::String, "The path at which it can be read.");
    }
    let has_etag = path.starts_with("/v1/") && !path.starts_with("/v1/rooms");
    if let Some(RefOr::T(read)) = responses.get_mut("200")
        && has_etag
        && operation.request_body.is_none()
    {
        add_header(read, "ETag", Type::String, "Send it as `If-None-Match` to get 304.");
        responses.insert("304".into(), Response::new("It still matches `If-None-Match`.").into());
    }
}

fn describe_errors(path: &str, operation: &mut Operation) {
    let mut by_status = BTreeMap::<u16, Vec<String>>::new();
    for code in possible_codes(path, operation) {
        let line = format!("- `{}`: {}.", code.name(), code.title());
        by_status.entry(code.status().as_u16()).or_default().push(line);
    }
    for (status, lines) in by_status {
        let mut response = Response::new(lines.join("\n"));
        let body = Content::new(Some(Ref::from_schema_name("Problem")));
        response.content.insert(problem::CONTENT_TYPE.into(), body.into());
        match status {
            401 => add_header(&mut response, "WWW-Authenticate", Type::String, "Always `Bearer`."),
            429 | 503 => {
                add_header(&mut response, "Retry-After", Type::Integer, "Seconds to wait.")
            }
            _ => {}
        }
        operation.responses.responses.insert(status.to_string(), response.into());
    }
}

fn possible_codes(path: &str, operation: &Operation) -> Vec<Code> {
    use Code::*;

    let own: &[Code] = match operation.operation_id.as_deref().unwrap_or_default() {
        "create_game" => &[
            InvalidRules,
            InvalidBoard,
            ImpossibleBoard,
            CellOutOfRange,
            CellTaken,
            GameOver,
            Overloaded,
        ],
        "play_move" => &[CellOutOfRange, CellTaken, GameOver, Overloaded],
        "play_bot_move" => &[GameOver, Overloaded],
        "analyse_board" => {
            &[InvalidRequest, InvalidRules, InvalidBoard, ImpossibleBoard, Overloaded]
        }
        "analyse_game" | "review_game" | "watch_room" => &[Overloaded],
        "create_room" => &[InvalidRules, Overloaded],
        "join_room" => &[RoomFull],
        "play_room_move" => &[
            InvalidToken,
            StaleVersion,
            RoomWaiting,
            GameOver,
            NotYourTurn,
            CellOutOfRange,
            CellTaken,
        ],
        "resign" => &[InvalidToken, StaleVersion, RoomWaiting, GameOver],
        "request_rematch" => &[InvalidToken, StaleVersion, RoomWaiting, GameInProgress],
        _ => &[],
    };
    let shared: [(bool, &[Code]); 6] = [
        (
            operation.request_body.is_some(),
            &[MalformedJson, InvalidRequest, RequestTimeout, BodyTooLarge],
        ),
        (path.contains("{id}"), &[InvalidGameId]),
        (path.contains("{code}"), &[RoomNotFound]),
        (path.starts_with("/v1/rooms"), &[NotFound, StoreUnavailable]),
        (path.starts_with("/v1/"), &[RateLimited]),
        (true, &[InternalError]),
    ];
    let applying = shared.into_iter().filter(|(applies, _)| *applies).flat_map(|(_, codes)| codes);
    applying.chain(own).copied().collect()
}

fn add_header(response: &mut Response, name: &str, kind: Type, description: &str) {
    let mut header = Header::new(ObjectBuilder::new().schema_type(kind));
    header.description = Some(description.into());
    response.headers.insert(name.into(), header.into());
}

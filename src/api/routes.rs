//! Which handler answers which path.

use std::future::ready;

use actix_web::{
    FromRequest, Handler, HttpResponse, Resource, Responder, guard,
    http::{
        Method,
        header::{ALLOW, HeaderValue},
    },
    web::{self, ServiceConfig},
};

use super::{
    Code, Problem,
    handlers::{analysis, events, games, pages, rooms, service},
};

/// The pattern that a request matched. It labels metrics, where an id must never appear.
#[derive(Clone, Copy)]
pub(crate) struct Route(pub &'static str);

/// The router tries these in order, so the busiest come first.
pub(crate) fn register(config: &mut ServiceConfig) {
    config
        .service(get("/v1/games/{id}", games::get_game))
        .service(post("/v1/games/{id}/moves", games::play_move))
        .service(post("/v1/games/{id}/bot-move", games::play_bot_move))
        .service(post("/v1/games", games::create_game))
        .service(get("/v1/games/{id}/analysis", analysis::analyse_game))
        .service(get("/v1/games/{id}/review", analysis::review_game))
        .service(get("/v1/games/{id}/board.txt", games::get_board_text))
        .service(get("/v1/games/{id}/board.svg", games::get_board_svg))
        .service(get("/v1/analysis", analysis::analyse_board))
        .service(post("/v1/rooms", rooms::create_room))
        .service(get("/v1/rooms/{code}", rooms::get_room))
        .service(post("/v1/rooms/{code}/moves", rooms::play_room_move))
        .service(get("/v1/rooms/{code}/events", events::watch_room))
        .service(post("/v1/rooms/{code}/join", rooms::join_room))
        .service(post("/v1/rooms/{code}/resign", rooms::resign))
        .service(post("/v1/rooms/{code}/rematch", rooms::request_rematch))
        .service(get("/v1/options", service::get_options))
        .service(get("/health", service::get_health))
        .service(get("/ready", service::get_readiness))
        .service(get("/metrics", service::get_metrics))
        .service(get("/openapi.json", service::get_openapi))
        .service(get("/", pages::page))
        .service(get("/assets/{name}", pages::asset))
        .service(get("/docs", pages::docs))
        .service(get("/docs/{name}", pages::docs_asset))
        .service(get("/problems/{code}", pages::problem_entry))
        .default_service(web::to(|| ready(HttpResponse::from_error(no_such_route()))));
}

pub(super) fn no_such_route() -> Problem {
    Problem::new(Code::NotFound, "Nothing is served at this path; the routes are listed at /docs/.")
}

fn get<Args>(
    pattern: &'static str,
    handler: impl Handler<Args, Output: Responder + 'static>,
) -> Resource
where
    Args: FromRequest + 'static,
{
    let get_or_head =
        guard::fn_guard(|request| matches!(request.head().method, Method::GET | Method::HEAD));
    resource(pattern, "GET, HEAD").route(web::route().guard(get_or_head).to(handler))
}

fn post<Args>(
    pattern: &'static str,
    handler: impl Handler<Args, Output: Responder + 'static>,
) -> Resource
where
    Args: FromRequest + 'static,
{
    resource(pattern, "POST").route(web::post().to(handler))
}

fn resource(pattern: &'static str, allowed: &'static str) -> Resource {
    web::resource(pattern).app_data(Route(pattern)).default_service(web::to(move || {
        let problem =
            Problem::new(Code::MethodNotAllowed, format!("This route takes only {allowed}."));
        let mut response = HttpResponse::from_error(problem);
        response.headers_mut().insert(ALLOW, HeaderValue::from_static(allowed));
        ready(response)
    }))
}

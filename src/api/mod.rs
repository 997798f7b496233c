//! The HTTP API. The requests and answers of its stateless routes are in `tictactoe_api`.

// Each of these imports only from those before it: support, games, analysis, coach, rooms, service,
// pages.
mod analysis;
mod coach;
mod games;
mod pages;
mod rooms;
mod service;
mod support;

use std::sync::LazyLock;

use actix_web::{
    App, HttpRequest, HttpResponse, get,
    http::header::{ALLOW, HeaderValue},
    web::{self, Data},
};
use tictactoe_api::problem::{Code, Problem};
use utoipa::OpenApi;
use utoipa_actix_web::{AppExt, service_config::ServiceConfig};

pub(crate) use cache::AnswerCache;
pub(crate) use failure::Failure;
pub(crate) use limiter::{ClientLimiter, TrustedProxies};
pub(crate) use metrics::{Metrics, RequestMetrics};
pub(crate) use pages::NoTrailingSlash;
pub(crate) use reply::WRITE_BUFFER_BYTES;
use reply::{JSON, Reply};
pub(crate) use rooms::WasHead;
pub(crate) use shares::{RoomShares, StreamSlots};
pub(crate) use state::State;
use support::{cache, client, extract, failure, limiter, metrics, openapi, reply, shares, state};

/// The router tries them in turn, so the busiest come first.
fn resources(config: &mut ServiceConfig) {
    config.configure(games::routes).configure(analysis::routes).configure(coach::routes);
    config.configure(rooms::routes).configure(service::routes);
}

pub(crate) fn register(config: &mut web::ServiceConfig) {
    resources(&mut ServiceConfig::new(config));
    config.service(get_openapi).configure(pages::routes).default_service(web::to(no_route));
}

/// The OpenAPI document as JSON, for a server that is reached under `base_path`.
pub(crate) fn openapi_document(base_path: &str) -> String {
    openapi::complete(described(), base_path)
}

fn described() -> utoipa::openapi::OpenApi {
    let app = App::new().into_utoipa_app().openapi(openapi::Document::openapi());
    app.configure(resources).split_for_parts().1
}

#[get("/openapi.json")]
async fn get_openapi(state: Data<State>) -> Reply {
    Reply::new(JSON, openapi_document(&state.base_path)).revalidated()
}

/// actix's route macros send a wrong method here too. Each path has one method.
async fn no_route(request: HttpRequest) -> HttpResponse {
    static DOCUMENT: LazyLock<utoipa::openapi::OpenApi> = LazyLock::new(described);
    let path = request.match_info().as_str();
    let Some(pattern) = request.resource_map().match_pattern(path) else {
        return HttpResponse::from_error(Failure(Problem::no_such_route()));
    };
    let item = DOCUMENT.paths.get_path_item(path).or(DOCUMENT.paths.get_path_item(pattern));
    let is_post = item.is_some_and(|item| item.post.is_some());
    let allowed = if is_post { "POST" } else { "GET, HEAD" };
    let problem = Problem::new(Code::MethodNotAllowed, format!("This route takes only {allowed}."));
    let mut response = HttpResponse::from_error(Failure(problem));
    response.headers_mut().insert(ALLOW, HeaderValue::from_static(allowed));
    response
}

//! What the server says of itself: options, probes and metrics.

use actix_web::{HttpRequest, get, web::Data};
use tictactoe_api::{
    problem::{Code::NotFound, Problem},
    service::{HealthView, OptionsView, ReadyView, StoreHealth, Terms},
};
use utoipa_actix_web::service_config::ServiceConfig;

use super::{
    reply::{Answer, Reply},
    state::State,
};

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(get_options);
    config.service(get_health);
    config.service(get_readiness);
    config.service(get_metrics);
}

/// List games, levels, defaults and limits
#[utoipa::path(
    tag = "service",
    responses((status = 200, body = OptionsView, description = "What this server offers.")),
)]
#[get("/v1/options")]
async fn get_options(state: Data<State>) -> Answer {
    let terms = Terms {
        max_effort: state.max_effort,
        requests_per_minute: state.request_limiter.as_ref().map(|limiter| limiter.allowance()),
        room_creations_per_hour: state.room_limiter.allowance(),
        has_rooms: state.rooms.is_some(),
    };
    Ok(Reply::json(&OptionsView::new(&terms))?.revalidated())
}

/// Check that the process is alive
#[utoipa::path(
    tag = "service",
    responses((status = 200, body = HealthView, description = "It is alive.")),
)]
#[get("/health")]
async fn get_health() -> Answer {
    Reply::json(&HealthView::ALIVE)
}

/// Check readiness
///
/// Answers 200 even while the room store is down, because games need no store.
#[utoipa::path(
    tag = "service",
    responses((status = 200, body = ReadyView, description = "It takes requests.")),
)]
#[get("/ready")]
async fn get_readiness(state: Data<State>) -> Answer {
    let store = match &state.rooms {
        None => StoreHealth::Off,
        Some(rooms) if rooms.is_writable().await => StoreHealth::Ok,
        Some(_) => StoreHealth::Unavailable,
    };
    Reply::json(&ReadyView::new(store))
}

/// Read the metrics
///
/// By default only loopback and private addresses may, and nobody may through a proxy.
#[utoipa::path(
    tag = "service",
    responses((status = 200, body = String, content_type = "application/openmetrics-text", description = "For Prometheus.")),
    extensions(("x-problems" = json!([NotFound]))),
)]
#[get("/metrics")]
async fn get_metrics(request: HttpRequest, state: Data<State>) -> Answer {
    if !may_read_metrics(&request, &state) {
        return Err(Problem::no_such_route().into());
    }
    let text =
        state.metrics.render(state.rooms.as_deref(), state.stream_slots.open(), &state.cache).await;
    let text = text.map_err(|_| Problem::internal("the metrics could not be written"))?;
    Ok(Reply::new("application/openmetrics-text; version=1.0.0; charset=utf-8", text))
}

/// A proxy has a private address, whoever its client is.
fn may_read_metrics(request: &HttpRequest, state: &State) -> bool {
    let proxy_headers = ["forwarded", "x-forwarded-for", "x-real-ip"];
    if proxy_headers.into_iter().any(|name| request.headers().contains_key(name)) {
        return false;
    }
    let Some(peer) = request.peer_addr() else { return false };
    state.metrics_from.iter().any(|network| network.contains(&peer.ip().to_canonical()))
}

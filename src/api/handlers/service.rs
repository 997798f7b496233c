use actix_web::web::Data;

use crate::api::{
    Problem, State, openapi,
    reply::{Answer, JSON, Reply},
    views::{HealthView, OptionsView, ReadyView, StoreHealth},
};

/// List boards, levels, defaults and limits
#[utoipa::path(
    get, path = "/v1/options", tag = "service",
    responses((status = 200, description = "What this server offers.", body = OptionsView)),
)]
pub async fn get_options(state: Data<State>) -> Answer {
    Ok(Reply::json(&OptionsView::new(&state))?.revalidated())
}

/// Check that the process is alive
#[utoipa::path(
    get, path = "/health", tag = "service",
    responses((status = 200, description = "It is alive.", body = HealthView)),
)]
pub async fn get_health() -> Answer {
    Reply::json(&HealthView { status: "ok", version: env!("CARGO_PKG_VERSION") })
}

/// Check readiness
///
/// Answers 200 even while the room store is down, because games need no store.
#[utoipa::path(
    get, path = "/ready", tag = "service",
    responses((status = 200, description = "It takes requests.", body = ReadyView)),
)]
pub async fn get_readiness(state: Data<State>) -> Answer {
    let store = match &state.rooms {
        None => StoreHealth::Off,
        Some(rooms) if rooms.is_writable().await => StoreHealth::Ok,
        Some(_) => StoreHealth::Unavailable,
    };
    let status = if store == StoreHealth::Unavailable { "degraded" } else { "ok" };
    Reply::json(&ReadyView { status, store })
}

/// Read the metrics
#[utoipa::path(
    get, path = "/metrics", tag = "service",
    responses((status = 200, description = "For Prometheus.", body = String, content_type = "application/openmetrics-text")),
)]
pub async fn get_metrics(state: Data<State>) -> Answer {
    let text = state.metrics.render(state.rooms.as_deref(), state.stream_slots.open()).await;
    let text = text.map_err(|_| Problem::internal("the metrics could not be written"))?;
    Ok(Reply::new("application/openmetrics-text; version=1.0.0; charset=utf-8", text))
}

pub async fn get_openapi(state: Data<State>) -> Reply {
    Reply::new(JSON, openapi::document(&state.base_path)).revalidated()
}

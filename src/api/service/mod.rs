//! What the server says of itself: options, probes and metrics.

mod views;

use actix_web::web::Data;

use super::{
    problem::Problem,
    reply::{Answer, Reply},
    route::Route,
    state::State,
};
use views::{HealthView, OptionsView, ReadyView, StoreHealth};

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::get("/v1/options", get_options)
            .named("get_options", "List games, levels, defaults and limits")
            .answers::<OptionsView>("What this server offers.")
            .tagged(),
        Route::get("/health", get_health)
            .named("get_health", "Check that the process is alive")
            .answers::<HealthView>("It is alive."),
        Route::get("/ready", get_readiness)
            .named("get_readiness", "Check readiness")
            .explained(
                "Answers 200 even while the room store is down, because games need no store.",
            )
            .answers::<ReadyView>("It takes requests."),
        Route::get("/metrics", get_metrics)
            .named("get_metrics", "Read the metrics")
            .serves("application/openmetrics-text", "For Prometheus."),
    ]
}

async fn get_options(state: Data<State>) -> Answer {
    Ok(Reply::json(&OptionsView::new(&state))?.revalidated())
}

async fn get_health() -> Answer {
    Reply::json(&HealthView { status: "ok", version: env!("CARGO_PKG_VERSION") })
}

async fn get_readiness(state: Data<State>) -> Answer {
    let store = match &state.rooms {
        None => StoreHealth::Off,
        Some(rooms) if rooms.is_writable().await => StoreHealth::Ok,
        Some(_) => StoreHealth::Unavailable,
    };
    let status = if store == StoreHealth::Unavailable { "degraded" } else { "ok" };
    Reply::json(&ReadyView { status, store })
}

async fn get_metrics(state: Data<State>) -> Answer {
    let text = state.metrics.render(state.rooms.as_deref(), state.stream_slots.open()).await;
    let text = text.map_err(|_| Problem::internal("the metrics could not be written"))?;
    Ok(Reply::new("application/openmetrics-text; version=1.0.0; charset=utf-8", text))
}

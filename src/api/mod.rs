//! The HTTP API. A handler parses, calls the engine, and answers.

mod clients;
mod handlers;
mod input;
mod metrics;
mod openapi;
mod pool;
mod problem;
mod refusals;
mod reply;
mod requests;
mod routes;
mod views;

use std::sync::Arc;

use tokio::sync::watch;

use crate::rooms::Rooms;
pub(crate) use clients::{ClientLimiter, TrustedProxies};
pub(crate) use metrics::Metrics;
pub(crate) use openapi::document as openapi_document;
pub(crate) use pool::{PoolSize, SolverPool};
pub(crate) use problem::{Code, Problem};
pub(crate) use routes::{Route, register};

/// What all workers share. None of it is the state of a game.
pub(crate) struct State {
    pub pool: SolverPool,
    /// `None` if rooms are switched off.
    pub rooms: Option<Arc<Rooms>>,
    pub proxies: TrustedProxies,
    pub request_limiter: Option<ClientLimiter>,
    pub room_limiter: ClientLimiter,
    pub metrics: Metrics,
    /// Turns true when the server is told to stop.
    pub stopping: watch::Sender<bool>,
}

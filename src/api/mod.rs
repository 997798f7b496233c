//! The HTTP API. A handler parses, calls the engine, and answers.

mod clients;
mod handlers;
mod input;
mod metrics;
mod openapi;
mod problem;
mod refusals;
mod reply;
mod requests;
mod routes;
mod shares;
mod views;

use std::sync::Arc;

use tokio::sync::watch;

use crate::{pool::Pool, rooms::Rooms};
pub(crate) use clients::{ClientLimiter, TrustedProxies};
pub(crate) use handlers::pages::NoTrailingSlash;
pub(crate) use metrics::Metrics;
pub(crate) use openapi::document as openapi_document;
pub(crate) use problem::{Code, Problem};
pub(crate) use routes::{Route, register};
pub(crate) use shares::{RoomShares, StreamSlots};

/// What all workers share. None of it is the state of a game.
pub(crate) struct State {
    pub pool: Pool,
    /// `None` if rooms are switched off.
    pub rooms: Option<Arc<Rooms>>,
    pub proxies: TrustedProxies,
    pub request_limiter: Option<ClientLimiter>,
    pub room_limiter: ClientLimiter,
    pub room_shares: RoomShares,
    pub stream_slots: StreamSlots,
    /// What a proxy strips from the front of every path: empty, or with no slash at its end.
    pub base_path: String,
    pub metrics: Metrics,
    /// Turns true when the server is told to stop.
    pub stopping: watch::Sender<bool>,
}

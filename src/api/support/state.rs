use std::sync::Arc;

use ipnet::IpNet;
use tokio::sync::watch;

use super::{
    cache::AnswerCache,
    limiter::{ClientLimiter, TrustedProxies},
    metrics::Metrics,
    shares::{RoomShares, StreamSlots},
};
use crate::{
    pool::Pool,
    rooms::{Feeds, Rooms},
};

/// What all workers share. None of it is the state of a game.
pub(crate) struct State {
    pub pool: Arc<Pool>,
    pub cache: Arc<AnswerCache>,
    pub max_effort: u8,
    /// `None` if rooms are switched off.
    pub rooms: Option<Arc<Rooms>>,
    pub feeds: Arc<Feeds>,
    pub proxies: TrustedProxies,
    /// Who may read the metrics.
    pub metrics_from: Vec<IpNet>,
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

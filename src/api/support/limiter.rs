//! Who a request comes from, and how much each client may ask.

use std::{
    hash::{BuildHasher, RandomState},
    net::{IpAddr, Ipv6Addr, SocketAddr},
    num::NonZero,
    time::Duration,
};

use actix_web::{dev::RequestHead, http::header::X_FORWARDED_FOR};
use governor::{
    Quota, RateLimiter,
    clock::{Clock, MonotonicClock},
    middleware::NoOpMiddleware,
    nanos::Nanos,
    state::{InMemoryState, NotKeyed, StateStore},
};
use ipnet::IpNet;
use tictactoe_api::problem::{Code, Problem};

/// The peers whose `X-Forwarded-For` is believed.
pub(crate) struct TrustedProxies(pub Vec<IpNet>);

impl TrustedProxies {
    /// The nearest address that is no trusted proxy. Anything before it in `X-Forwarded-For` was
    /// written by the client, and could be made up.
    pub fn client(&self, request: &RequestHead) -> IpAddr {
        let mut client =
            request.peer_addr.map_or(Ipv6Addr::UNSPECIFIED.into(), |peer| peer.ip().to_canonical());
        let lists = request.headers.get_all(X_FORWARDED_FOR).rev();
        let mut hops = lists.flat_map(|list| list.as_bytes().rsplit(|&byte| byte == b','));
        while self.0.iter().any(|proxy| proxy.contains(&client))
            && let Some(hop) = hops.next().and_then(address)
        {
            client = hop;
        }
        client
    }
}

fn address(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    let address = hop.parse().or_else(|_| hop.parse().map(|with_port: SocketAddr| with_port.ip()));
    Some(address.ok()?.to_canonical())
}

/// Lets each client spend an allowance at once, and refills it evenly.
pub(crate) struct ClientLimiter {
    limiter: RateLimiter<IpAddr, Slots, MonotonicClock, NoOpMiddleware<std::time::Instant>>,
    allowance: NonZero<u32>,
    unit: &'static str,
}

impl ClientLimiter {
    pub fn requests_per_minute(allowance: NonZero<u32>) -> Self {
        Self::new(Quota::per_minute(allowance), "requests a minute")
    }

    pub fn rooms_per_hour(allowance: NonZero<u32>) -> Self {
        Self::new(Quota::per_hour(allowance), "new rooms an hour")
    }

    pub fn rooms_per_day(allowance: NonZero<u32>) -> Self {
        let quota = Quota::with_period(Duration::from_hours(24) / allowance.get());
        Self::new(quota.unwrap_or(Quota::per_hour(allowance)).allow_burst(allowance), "rooms a day")
    }

    fn new(quota: Quota, unit: &'static str) -> Self {
        let states = std::iter::repeat_with(InMemoryState::default).take(SLOTS).collect();
        let slots = Slots { states, hasher: RandomState::new() };
        Self {
            limiter: RateLimiter::new(quota, slots, MonotonicClock),
            allowance: quota.burst_size(),
            unit,
        }
    }

    pub fn allowance(&self) -> u32 {
        self.allowance.get()
    }

    pub fn admit(&self, client: IpAddr) -> Result<(), Problem> {
        self.limiter.check_key(&subscriber(client)).map_err(|refusal| {
            let seconds = refusal.wait_time_from(MonotonicClock.now()).as_secs() + 1;
            let detail =
                format!("The limit is {} {}; try again in {seconds} s.", self.allowance, self.unit);
            Problem::new(Code::RateLimited, detail).retry_after(seconds)
        })
    }
}

/// One IPv6 subscriber has a whole /64 to choose addresses from.
pub(in crate::api) fn subscriber(client: IpAddr) -> IpAddr {
    match client {
        IpAddr::V4(_) => client,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}

const SLOTS: usize = 1 << 17;

/// A fixed 1 MiB of counters, however many clients there are. Two clients that hash to one slot
/// share an allowance; the hash is keyed at random, so nobody can arrange that.
struct Slots {
    states: Box<[InMemoryState]>,
    hasher: RandomState,
}

impl StateStore for Slots {
    type Key = IpAddr;

    fn measure_and_replace<T, F, E>(&self, client: &IpAddr, measure: F) -> Result<T, E>
    where
        F: Fn(Option<Nanos>) -> Result<(T, Nanos), E>,
    {
        let slot = self.hasher.hash_one(client) as usize % SLOTS;
        self.states[slot].measure_and_replace(&NotKeyed::NonKey, measure)
    }
}

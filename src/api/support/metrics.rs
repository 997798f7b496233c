//! What `/metrics` reports.

use std::{cell::RefCell, collections::HashMap, fmt, time::Duration};

use actix_web::http::{Method, StatusCode};
use foldhash::fast::FixedState;
use prometheus_client::{
    encoding::{EncodeLabelSet, text::encode},
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};

use super::cache::AnswerCache;
use crate::{pool::Pool, rooms::Rooms};

pub(crate) struct Metrics {
    registry: Registry,
    requests: Family<RequestLabels, Counter>,
    latency: Family<RouteLabel, Histogram>,
    rooms: Gauge,
    streams: Gauge,
    store_up: Gauge,
    cache_bytes: Gauge,
}

// Every label is one of a few fixed texts, so no request can add a series of its own.
#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RequestLabels {
    route: String,
    method: &'static str,
    status: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RouteLabel {
    route: String,
}

impl Metrics {
    pub fn new(pool: &Pool, cache: &AnswerCache, dropped_log_lines: Counter) -> Self {
        let mut registry = Registry::with_prefix("tictactoe");
        let requests = Family::default();
        let latency: Family<_, _> = Family::new_with_constructor(|| {
            Histogram::new(exponential_buckets(0.000_025, 4.0, 10))
        });
        let [rooms, streams, store_up, cache_bytes] = std::array::from_fn(|_| Gauge::default());
        registry.register("http_requests", "Requests answered", requests.clone());
        registry.register(
            "http_request_duration_seconds",
            "Time until the answer began",
            latency.clone(),
        );
        registry.register("solver_queue", "Searches waiting or running", pool.jobs_held.clone());
        registry.register("solver_nodes", "Positions visited by searches", pool.nodes.clone());
        registry.register("cache_hits", "Costly answers that were kept", cache.hits.clone());
        registry.register(
            "cache_shared",
            "Requests that joined an equal one's search",
            cache.shared.clone(),
        );
        registry.register(
            "cache_misses",
            "Costly answers that had to be made",
            cache.misses.clone(),
        );
        registry.register("cache_bytes", "Size of the answers that are kept", cache_bytes.clone());
        registry.register("rooms", "Live rooms in the store", rooms.clone());
        registry.register("streams", "Event streams open on this replica", streams.clone());
        registry.register("store_up", "1 if the room store takes a write", store_up.clone());
        registry.register(
            "log_lines_dropped",
            "Log lines that could not be written",
            dropped_log_lines,
        );
        Self { registry, requests, latency, rooms, streams, store_up, cache_bytes }
    }

    pub fn for_a_worker(&self) -> RequestMetrics {
        RequestMetrics {
            requests: self.requests.clone(),
            latency: self.latency.clone(),
            known: RefCell::default(),
        }
    }

    pub(in crate::api) async fn render(
        &self,
        rooms: Option<&Rooms>,
        streams: u32,
        cache: &AnswerCache,
    ) -> Result<String, fmt::Error> {
        self.cache_bytes.set(cache.bytes() as i64);
        if let Some(rooms) = rooms {
            let (live, writable) = tokio::join!(rooms.count(), rooms.is_writable());
            self.store_up.set(writable.into());
            self.rooms.set(live.map_or(self.rooms.get(), i64::from));
            self.streams.set(streams.into());
        }
        let mut text = String::new();
        encode(&mut text, &self.registry)?;
        Ok(text)
    }
}

/// Counts one worker's requests. It remembers its series, since finding one in a family takes a lock.
pub(crate) struct RequestMetrics {
    requests: Family<RequestLabels, Counter>,
    latency: Family<RouteLabel, Histogram>,
    known: RefCell<HashMap<RequestLabels, (Counter, Histogram), FixedState>>,
}

impl RequestMetrics {
    pub fn record(
        &self,
        route: Option<String>,
        method: &Method,
        status: StatusCode,
        took: Duration,
    ) {
        let route = route.unwrap_or_else(|| "none".into());
        let method = ["GET", "POST", "HEAD", "OPTIONS"].into_iter().find(|&name| name == method);
        let labels =
            RequestLabels { route, method: method.unwrap_or("other"), status: status.as_u16() };
        let mut known = self.known.borrow_mut();
        let (requests, latency) = known.entry(labels).or_insert_with_key(|labels| {
            let route = RouteLabel { route: labels.route.clone() };
            (self.requests.get_or_create_owned(labels), self.latency.get_or_create_owned(&route))
        });
        requests.inc();
        latency.observe(took.as_secs_f64());
    }
}

//! Puts the server together, runs it and stops it.

use std::{fmt, io, net::SocketAddr, num::NonZero, sync::Arc, thread, time::Duration};

use actix_web::{
    App, Error, HttpServer,
    body::MessageBody,
    dev::{self, ServiceFactory, ServiceRequest, ServiceResponse},
    web::Data,
};

use tokio::sync::watch;

use super::{Clock, Config, cors, guard::guard, logging, observe::Observer, stalls};
use crate::{
    api::{self, ClientLimiter, Metrics, RoomShares, State, StreamSlots, TrustedProxies},
    pool::{Pool, PoolSize},
    rooms::{Location, LocationError, Rooms},
};

/// Longer than a search may take by default, and short enough to exit within five seconds.
const SHUTDOWN_SECONDS: u64 = 3;
const CONNECTIONS_PER_WORKER: usize = 25_000;

/// Why the server cannot start, in one line for its operator.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct StartError(String);

impl StartError {
    pub(super) fn new(cause: impl fmt::Display) -> Self {
        Self(cause.to_string())
    }
}

impl From<LocationError> for StartError {
    fn from(error: LocationError) -> Self {
        Self::new(error)
    }
}

/// A server that has its port, and answers once it is run.
pub struct Server {
    http: dev::Server,
    address: SocketAddr,
    state: Data<State>,
    store: String,
}

impl Server {
    /// Takes the port. It must be called inside a Tokio runtime.
    pub fn bind(config: &Config, clock: Clock) -> Result<Self, StartError> {
        let host = config.endpoint.host.as_str();
        let port = config.endpoint.port()?;
        let location = Location::parse(&config.store)?;
        if location.as_ref().is_some_and(Location::is_unverified) {
            tracing::warn!(
                "#insecure: the store's certificate is not checked, so whoever can intercept the connection can read and change rooms"
            );
        }
        let store = location.as_ref().map_or("off".to_owned(), Location::to_string);
        let no_threads = |error| StartError::new(format!("cannot start threads: {error}"));
        let state = Data::new(state(config, location, clock).map_err(no_threads)?);

        let shared_state = state.clone();
        let access_log = config.access_log;
        let origins = config.cors_origin.clone();
        // actix counts connections for each worker.
        let connections = config.max_connections.map(NonZero::get);
        let workers = config.workers.map_or(cores().min(512), usize::from);
        let workers = connections.map_or(workers, |connections| workers.min(connections));
        let http = HttpServer::new(move || app(shared_state.clone(), access_log, &origins))
            .workers(workers)
            .max_connections(connections.map_or(CONNECTIONS_PER_WORKER, |all| all / workers))
            .h1_write_buffer_size(api::WRITE_BUFFER_BYTES)
            .keep_alive(Duration::from_secs(config.keep_alive.into()))
            .on_connect(stalls::limit_unread_answers)
            .tcp_nodelay(true)
            // Otherwise a stream would stay open, and hold its slot, after its client has left.
            .h1_allow_half_closed(false)
            .disable_signals()
            .shutdown_timeout(SHUTDOWN_SECONDS)
            .bind((host, port))
            .map_err(|error| cannot_listen(host, port, &error))?;
        let address = *http.addrs().first().ok_or(StartError::new("--host names no address"))?;
        Ok(Self { http: http.run(), address, state, store })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Where rooms are kept, without any password.
    pub(crate) fn store(&self) -> &str {
        &self.store
    }

    /// Serves until `stop` completes; then closes the streams, finishes the requests in flight
    /// and closes the store.
    ///
    /// # Errors
    ///
    /// If serving fails, or the SQLite file cannot be left complete.
    pub async fn run_until(self, stop: impl Future<Output = ()>) -> io::Result<()> {
        let handle = self.http.handle();
        let mut http = self.http;
        let deadlines = async {
            match &self.state.rooms {
                Some(rooms) => rooms.enforce_deadlines().await,
                None => std::future::pending().await,
            }
        };
        tokio::select! {
            ended = &mut http => return ended,
            () = stop => {}
            () = deadlines => {}
        }
        self.state.stopping.send_replace(true);
        let ((), ended) = tokio::join!(handle.stop(true), http);
        if let Some(rooms) = &self.state.rooms {
            rooms.close().await.map_err(log_left_behind)?;
        }
        ended
    }
}

fn log_left_behind(cause: impl fmt::Display) -> io::Error {
    io::Error::other(format!(
        "the rooms' file is incomplete without the -wal file beside it, which could not be moved into it ({cause}); keep the two together, mend that, and start and stop the server again"
    ))
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

fn state(config: &Config, location: Option<Location>, clock: Clock) -> io::Result<State> {
    let every_core = u16::try_from(cores()).ok().and_then(NonZero::new);
    let pool = Arc::new(Pool::start(&PoolSize {
        threads: config.solver_threads.or(every_core).unwrap_or(NonZero::<u16>::MIN),
        queue: config.solver_queue,
        deadline: Duration::from_millis(config.solver_deadline_ms.get().into()),
    })?);
    let rooms =
        location.map(|location| Rooms::open(location, clock, Arc::clone(&pool))).transpose()?;
    let cache = Arc::new(api::AnswerCache::new(u64::from(config.cache_mib) << 20));
    Ok(State {
        metrics: Metrics::new(&pool, &cache, logging::DROPPED_LINES.clone()),
        pool,
        cache,
        max_effort: config.max_effort.get(),
        rooms: rooms.map(Arc::new),
        feeds: Arc::default(),
        proxies: TrustedProxies(config.trusted_proxy.clone()),
        metrics_from: config.metrics_from.clone(),
        request_limiter: config.rate_limit.map(ClientLimiter::requests_per_minute),
        room_limiter: ClientLimiter::rooms_per_hour(config.room_creations_per_hour),
        room_shares: RoomShares::new(config.max_rooms),
        stream_slots: StreamSlots::new(config.max_streams),
        base_path: config.base_path.clone().unwrap_or_default(),
        stopping: watch::Sender::new(false),
    })
}

/// A request passes the middleware from the bottom up.
fn app(
    state: Data<State>,
    access_log: bool,
    origins: &[String],
) -> App<
    impl ServiceFactory<
        ServiceRequest,
        Config = (),
        Response = ServiceResponse<impl MessageBody + use<>>,
        Error = Error,
        InitError = (),
    > + use<>,
> {
    let observer = Observer::new(state.clone(), access_log);
    App::new()
        .app_data(state.clone())
        .configure(api::register)
        .wrap_fn(move |request, next| guard(&state, request, next))
        .wrap(cors::policy(origins))
        .wrap_fn(move |request, next| observer.observe(request, next))
}

fn cannot_listen(host: &str, port: u16, error: &io::Error) -> StartError {
    StartError::new(match error.kind() {
        io::ErrorKind::AddrInUse => {
            format!("port {port} on {host} is already in use; choose another with --port")
        }
        _ => format!("cannot listen on {host}, port {port}: {error}"),
    })
}

#[cfg(test)]
mod tests {
    use actix_web::{HttpResponse, web};

    use super::*;

    #[actix_web::test]
    async fn a_panicking_handler_answers_500_with_the_usual_headers_and_no_internals() {
        let config = Config::from_flags(["--store", "off"]).unwrap();
        let state = Data::new(state(&config, None, Clock::default()).unwrap());
        let panicking = || web::to(async || -> HttpResponse { panic!("secret") });
        let http =
            HttpServer::new(move || app(state.clone(), false, &[]).route("/panic", panicking()));
        let http = http.workers(1).bind(("127.0.0.1", 0)).unwrap();
        let base = format!("http://{}", http.addrs()[0]);
        tokio::spawn(http.run());

        let client = reqwest::Client::builder().no_proxy().build().unwrap();
        let get = |path| {
            client.get(format!("{base}{path}")).header("origin", "https://example.com").send()
        };
        let response = get("/panic").await.unwrap();

        assert_eq!(response.status(), 500);
        assert_eq!(response.headers()["content-type"], "application/problem+json");
        assert_eq!(response.headers()["access-control-allow-origin"], "*");
        assert!(response.headers().contains_key("access-control-expose-headers"));
        assert!(response.headers().contains_key("x-request-id"));
        let body = response.text().await.unwrap();
        assert!(
            body.contains("internal_error") && !body.contains("secret") && !body.contains("panic"),
            "{body}"
        );
        assert_eq!(get("/health").await.unwrap().status(), 200);
    }
}

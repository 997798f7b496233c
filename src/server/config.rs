//! The flags of `tictactoe serve`. A field's doc comment is its help text.

use std::{env, ffi::OsString, net::IpAddr, num::NonZero};

use clap::{Arg, Args, Command, Parser, builder::BoolishValueParser};
use ipnet::IpNet;
use tictactoe_api::service::Terms;

use super::{LogFormat, StartError, cors};

const DEFAULT_PORT: u16 = 8080;
/// Loopback, private and link-local addresses.
const PRIVATE_NETWORKS: &str =
    "127.0.0.0/8,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,169.254.0.0/16,::1,fc00::/7,fe80::/10";

/// Serve the API, Swagger UI and the web page (the default)
// No `Debug`: `store` may hold a password.
#[derive(Parser)]
pub struct Config {
    #[command(flatten)]
    pub(super) endpoint: Endpoint,

    /// HTTP worker threads [default: one per core]
    #[arg(long, env = "TICTACTOE_WORKERS", value_name = "N", value_parser = clap::value_parser!(u16).range(1..=512))]
    pub(super) workers: Option<u16>,

    /// Seconds that an idle connection stays open; keep it above a load balancer's idle time
    #[arg(long, env = "TICTACTOE_KEEP_ALIVE", value_name = "SECONDS", default_value_t = 75)]
    pub(super) keep_alive: u32,

    /// Connections open on this replica, streams included; more wait [default: 25000 for each worker]
    #[arg(long, env = "TICTACTOE_MAX_CONNECTIONS", value_name = "N")]
    pub(super) max_connections: Option<NonZero<usize>>,

    /// The prefix that a proxy strips from paths, such as /games/ttt
    #[arg(long, env = "TICTACTOE_BASE_PATH", value_name = "PATH", value_parser = base_path)]
    pub(super) base_path: Option<String>,

    /// Where rooms are kept: sqlite://PATH, redis[s]://HOST, valkey[s]://HOST or off
    #[arg(
        long,
        env = "TICTACTOE_STORE",
        hide_env_values = true,
        value_name = "URL",
        default_value = "sqlite://tictactoe.db"
    )]
    pub(super) store: String,

    /// Threads for short searches, and as many again for long ones [default: one per core]
    #[arg(long, env = "TICTACTOE_SOLVER_THREADS", value_name = "N")]
    pub(super) solver_threads: Option<NonZero<u16>>,

    /// Searches of each kind that may wait for a thread
    #[arg(long, env = "TICTACTOE_SOLVER_QUEUE", value_name = "N", default_value_t = 256)]
    pub(super) solver_queue: u16,

    /// Time for one request's search, waiting included
    #[arg(long, env = "TICTACTOE_SOLVER_DEADLINE_MS", value_name = "MS", default_value = "3000")]
    pub(super) solver_deadline_ms: NonZero<u32>,

    /// The most `effort` that a request may ask for; allow 300 ms of the deadline for each
    #[arg(long, env = "TICTACTOE_MAX_EFFORT", value_name = "N", default_value = Terms::DEFAULT.max_effort.to_string())]
    pub(super) max_effort: NonZero<u8>,

    /// Memory for the answers of costly questions; 0 keeps none, and shares no search
    #[arg(long, env = "TICTACTOE_CACHE_MIB", value_name = "MIB", default_value_t = 16)]
    pub(super) cache_mib: u16,

    /// Requests a minute that each client may make to /v1 [default: no limit]
    #[arg(long, env = "TICTACTOE_RATE_LIMIT", value_name = "N")]
    pub(super) rate_limit: Option<NonZero<u32>>,

    /// Rooms an hour that each client may open
    #[arg(
        long,
        env = "TICTACTOE_ROOM_CREATIONS_PER_HOUR",
        value_name = "N",
        default_value = Terms::DEFAULT.room_creations_per_hour.to_string()
    )]
    pub(super) room_creations_per_hour: NonZero<u32>,

    /// Live rooms in the store
    #[arg(long, env = "TICTACTOE_MAX_ROOMS", value_name = "N", default_value_t = 100_000)]
    pub(super) max_rooms: u32,

    /// Event streams open on this replica
    #[arg(long, env = "TICTACTOE_MAX_STREAMS", value_name = "N", default_value_t = 10_000)]
    pub(super) max_streams: u32,

    /// Address or network of a proxy whose X-Forwarded-For is believed; may be repeated
    #[arg(long, env = "TICTACTOE_TRUSTED_PROXY", value_name = "CIDR", value_delimiter = ',', value_parser = network)]
    pub(super) trusted_proxy: Vec<IpNet>,

    /// Address or network that may read /metrics, though never through a proxy; may be repeated
    #[arg(long, env = "TICTACTOE_METRICS_FROM", value_name = "CIDR", value_delimiter = ',', value_parser = network, default_value = PRIVATE_NETWORKS)]
    pub(super) metrics_from: Vec<IpNet>,

    /// Origin that browsers may call from; may be repeated [default: any]
    #[arg(long, env = "TICTACTOE_CORS_ORIGIN", value_name = "ORIGIN", value_delimiter = ',', value_parser = cors::parse_origin)]
    pub(super) cors_origin: Vec<String>,

    /// How log lines are written to standard error
    #[arg(
        long,
        env = "TICTACTOE_LOG_FORMAT",
        value_name = "FORMAT",
        ignore_case = true,
        default_value = "text"
    )]
    pub(crate) log_format: LogFormat,

    /// Log a line for every request
    #[arg(long, env = "TICTACTOE_ACCESS_LOG", value_parser = BoolishValueParser::new())]
    pub(super) access_log: bool,
}

impl Config {
    /// Reads the flags of `tictactoe serve`, and their environment variables.
    pub fn from_flags(flags: impl IntoIterator<Item: Into<OsString>>) -> Result<Self, StartError> {
        let arguments = std::iter::once("serve".into()).chain(flags.into_iter().map(Into::into));
        parse_arguments(arguments).map_err(StartError::new)
    }
}

/// Parses as clap does, but passes over the variables that a platform sets without meaning to:
/// Compose leaves unset ones empty, and Kubernetes names a Service's address in `…_PORT`.
pub(crate) fn parse_arguments<T: Parser>(
    arguments: impl IntoIterator<Item = OsString>,
) -> Result<T, clap::Error> {
    fn without_stray_variables(command: Command) -> Command {
        let is_stray = |value: &str| value.trim().is_empty() || value.starts_with("tcp://");
        let kept = |flag: Arg| match flag.get_env().map(env::var) {
            Some(Ok(value)) if is_stray(&value) => flag.env(None),
            _ => flag,
        };
        command.mut_args(kept).mut_subcommands(without_stray_variables)
    }
    T::from_arg_matches(&without_stray_variables(T::command()).try_get_matches_from(arguments)?)
}

#[derive(Args)]
pub(crate) struct Endpoint {
    /// Address that the server listens on
    #[arg(long, env = "TICTACTOE_HOST", default_value = "127.0.0.1")]
    pub host: String,

    /// Port that it listens on; 0 takes a free one [default: $PORT, or 8080]
    #[arg(long, env = "TICTACTOE_PORT")]
    port: Option<u16>,
}

impl Endpoint {
    /// Hosting platforms name the port in `PORT`.
    pub fn port(&self) -> Result<u16, StartError> {
        match (self.port, env::var("PORT")) {
            (Some(port), _) => Ok(port),
            (None, Ok(text)) if !text.is_empty() => text.trim().parse().map_err(|_| {
                StartError::new(format!("PORT must be a number from 0 to 65535, not {text:?}"))
            }),
            (None, _) => Ok(DEFAULT_PORT),
        }
    }
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
    network.map_err(|_| "write an address such as 10.0.0.1 or a network such as 10.0.0.0/8")
}

fn base_path(text: &str) -> Result<String, &'static str> {
    let plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~%/".contains(&byte);
    if !text.bytes().all(plain) {
        return Err("write a path such as /games/ttt, with no host and no query");
    }
    Ok(text.split('/').filter(|part| !part.is_empty()).flat_map(|part| ["/", part]).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn by_default_only_private_addresses_may_read_the_metrics() {
        let networks = Config::from_flags(["--store", "off"]).unwrap().metrics_from;
        let may_read = |address: &str| {
            let address: IpAddr = address.parse().unwrap();
            networks.iter().any(|network| network.contains(&address))
        };
        assert!(
            ["127.0.0.1", "::1", "172.17.0.1", "10.1.2.3", "fd00::1"].into_iter().all(may_read)
        );
        assert!(!["203.0.113.7", "172.32.0.1", "2001:db8::1"].into_iter().any(may_read));
    }
}

use std::{fmt, path::PathBuf};

use percent_encoding::percent_decode_str;
use redis::ConnectionAddr;

/// Where a store is. It prints without user name or password.
pub(crate) enum Location {
    /// A file, or this process's memory if there is no path.
    Sqlite(Option<PathBuf>),
    Redis(Box<redis::Client>),
}

/// It never repeats the URL, which may hold a password.
#[derive(Debug, thiserror::Error)]
pub(crate) enum LocationError {
    #[error("--store must be sqlite://PATH, redis[s]://HOST, valkey[s]://HOST or off")]
    Scheme,
    #[error(
        "--store is not a valid Redis URL; write redis://[USER:PASSWORD@]HOST[:PORT][/DB], with the password percent-encoded"
    )]
    RedisUrl,
}

impl Location {
    /// Reads the value of `--store`, where `off` names no store.
    pub fn parse(url: &str) -> Result<Option<Self>, LocationError> {
        match url.split_once("://") {
            None if url.eq_ignore_ascii_case("off") => Ok(None),
            Some(("sqlite", name)) => Ok(Some(Self::Sqlite(sqlite_path(name)?))),
            Some(("redis" | "rediss" | "valkey" | "valkeys", _)) => {
                let client = redis::Client::open(url).map_err(|_| LocationError::RedisUrl)?;
                Ok(Some(Self::Redis(Box::new(client))))
            }
            _ => Err(LocationError::Scheme),
        }
    }

    /// Whether it uses TLS without checking who answers.
    pub fn is_unverified(&self) -> bool {
        let Self::Redis(client) = self else { return false };
        matches!(client.get_connection_info().addr(), ConnectionAddr::TcpTls { insecure: true, .. })
    }
}

/// Other tools' URLs carry options after a `?`, and SQLite's own begin with `file:`.
fn sqlite_path(name: &str) -> Result<Option<PathBuf>, LocationError> {
    let (path, options) = name.split_once('?').unwrap_or((name, ""));
    let path = match path.strip_prefix("file:") {
        Some(uri) => {
            let local = uri.strip_prefix("//localhost").or(uri.strip_prefix("//")).unwrap_or(uri);
            percent_decode_str(local).decode_utf8_lossy()
        }
        None => path.into(),
    };
    match &*path {
        ":memory:" => Ok(None),
        _ if options.split('&').any(|option| option == "mode=memory") => Ok(None),
        "" => Err(LocationError::Scheme),
        path => Ok(Some(path.into())),
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(Some(path)) => write!(f, "SQLite at {}", path.display()),
            Self::Sqlite(None) => write!(f, "SQLite in memory, until the server stops"),
            Self::Redis(client) => write!(f, "Redis at {}", client.get_connection_info().addr()),
        }
    }
}

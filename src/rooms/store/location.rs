use std::{fmt, path::PathBuf};

/// Where a store is. It prints without user name or password.
pub(crate) enum Location {
    Sqlite(PathBuf),
    Redis(Box<redis::Client>),
}

/// It never repeats the URL, which may hold a password.
#[derive(Debug, thiserror::Error)]
pub(crate) enum LocationError {
    #[error("--store must be sqlite://PATH, redis://HOST, rediss://HOST or off")]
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
            Some(("sqlite", path)) if !path.is_empty() => Ok(Some(Self::Sqlite(path.into()))),
            Some(("redis" | "rediss", _)) => {
                let client = redis::Client::open(url).map_err(|_| LocationError::RedisUrl)?;
                Ok(Some(Self::Redis(Box::new(client))))
            }
            _ => Err(LocationError::Scheme),
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(path) => write!(f, "SQLite at {}", path.display()),
            Self::Redis(client) => write!(f, "Redis at {}", client.get_connection_info().addr()),
        }
    }
}

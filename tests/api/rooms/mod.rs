//! One suite for both stores. The Redis half is ignored unless asked for: `make test-redis`.

mod bots;
mod events;
mod leaving;
mod matching;
mod offers;
mod presence;
mod races;
mod records;
mod redis_faults;
mod redis_only;
mod referee;
mod results;
mod seat;
#[cfg(unix)]
mod sqlite_files;
mod sqlite_only;
mod swap2;
mod time;

use redis::TypedCommands;
use tempfile::TempDir;

use crate::{processes::Redis, service::Service};
pub use seat::{Events, Seat};

pub enum Store {
    Sqlite(TempDir),
    Redis(Redis),
}

impl Store {
    fn sqlite() -> Self {
        Self::Sqlite(tempfile::tempdir().unwrap())
    }

    fn url(&self) -> String {
        match self {
            Self::Sqlite(folder) => {
                format!("sqlite://{}", folder.path().join("rooms.db").display())
            }
            Self::Redis(redis) => redis.url(),
        }
    }

    fn serve(&self, flags: &[&str]) -> Service {
        Service::with(&[&["--store", &self.url()], flags].concat())
    }

    /// The stored record, read behind the server's back.
    fn read(&self, code: &str) -> String {
        match self {
            Self::Sqlite(folder) => database(folder)
                .query_row("SELECT record FROM rooms WHERE code = ?", [code], |row| row.get(0))
                .unwrap(),
            Self::Redis(redis) => connect(redis).get(key(code)).unwrap().unwrap(),
        }
    }

    fn tickets(&self) -> usize {
        match self {
            Self::Sqlite(folder) => {
                let sql = "SELECT count(*) FROM notes WHERE name LIKE 'ticket:%'";
                database(folder).query_row(sql, [], |row| row.get::<_, u32>(0)).unwrap() as usize
            }
            Self::Redis(redis) => connect(redis).keys("tictactoe:ticket:*").unwrap().len(),
        }
    }

    /// Replaces a record behind the server's back, so that nothing is notified.
    fn write(&self, code: &str, record: &str) {
        match self {
            Self::Sqlite(folder) => {
                let sql = "UPDATE rooms SET record = ? WHERE code = ?";
                assert_eq!(database(folder).execute(sql, [record, code]), Ok(1));
            }
            Self::Redis(redis) => connect(redis).set(key(code), record).unwrap(),
        }
    }
}

fn database(folder: &TempDir) -> rusqlite::Connection {
    rusqlite::Connection::open(folder.path().join("rooms.db")).unwrap()
}

fn connect(redis: &Redis) -> redis::Connection {
    redis::Client::open(redis.url()).unwrap().get_connection().unwrap()
}

fn key(code: &str) -> String {
    format!("tictactoe:room:{code}")
}

/// Makes two tests of each function, one for each store.
macro_rules! on_both_stores {
    ($($name:ident,)*) => {
        mod sqlite {
            $(#[test]
            fn $name() {
                super::$name(&super::Store::sqlite());
            })*
        }

        mod redis {
            $(#[test]
            #[ignore = "needs redis-server; run `make test-redis`"]
            fn $name() {
                super::$name(&super::Store::Redis(crate::processes::Redis::start()));
            })*
        }
    };
}
use on_both_stores;

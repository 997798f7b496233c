//! Rooms in Redis or Valkey, shared by any number of replicas.
//!
//! Each room is one key with a TTL. A sorted set of the codes, scored by expiry, counts them.

use std::{
    sync::{Arc, LazyLock},
    time::Duration,
};

use futures_util::StreamExt;
use redis::{
    AsyncConnectionConfig, AsyncTypedCommands, Client, RedisResult, Script,
    aio::MultiplexedConnection,
};
use tokio::{
    sync::Mutex,
    task::JoinHandle,
    time::{sleep, timeout},
};

use super::{Entry, Insertion, PATIENCE, StoreError};
use crate::rooms::{RoomCode, wakeups::Wakeups};

const EXPIRIES: &str = "tictactoe:expiries";
const PROBE: &str = "tictactoe:probe";
const CHANGES: &str = "tictactoe:changes";

/// Shorter than [`PATIENCE`], so that a silent connection is noticed here and replaced.
const ANSWER_PATIENCE: Duration = Duration::from_millis(1500);
const RESUBSCRIBE_PAUSE: Duration = Duration::from_millis(250);
const PING_AFTER_SILENCE: Duration = Duration::from_secs(10);

// Both scripts take the same keys and first four arguments. SET comes before any other write,
// because Redis applies its memory limit only to a script's first write.
static INSERT: LazyLock<Script> = LazyLock::new(|| {
    Script::new(
        "local code, record, now, expires, max_rooms = unpack(ARGV)
        if redis.call('ZCOUNT', KEYS[2], '(' .. now, '+inf') >= tonumber(max_rooms) then return -1 end
        if not redis.call('SET', KEYS[1], record, 'NX', 'PX', expires - now) then return 0 end
        redis.call('ZREMRANGEBYSCORE', KEYS[2], '-inf', now)
        redis.call('ZADD', KEYS[2], expires, code)
        return 1",
    )
});
static SWAP: LazyLock<Script> = LazyLock::new(|| {
    Script::new(
        "local code, record, now, expires, expected, channel = unpack(ARGV)
        if redis.call('GET', KEYS[1]) ~= expected then return 0 end
        redis.call('SET', KEYS[1], record, 'PX', expires - now)
        redis.call('ZADD', KEYS[2], expires, code)
        redis.call('PUBLISH', channel, code)
        return 1",
    )
});

pub(in crate::rooms) struct Redis {
    client: Client,
    connection: Mutex<Option<MultiplexedConnection>>,
    listener: JoinHandle<()>,
}

impl Redis {
    pub fn open(client: Client, wakeups: Arc<Wakeups>) -> Self {
        let listener = tokio::spawn(listen_forever(client.clone(), wakeups));
        Self { client, connection: Mutex::default(), listener }
    }

    pub async fn load(&self, code: RoomCode) -> Result<Option<String>, StoreError> {
        self.run(async |redis| redis.get(key(code)).await).await
    }

    pub async fn insert(&self, entry: Entry, max_rooms: u32) -> Result<Insertion, StoreError> {
        let mut call = invocation(&INSERT, &entry);
        call.arg(max_rooms);
        Ok(match self.run(async |redis| call.invoke_async(redis).await).await? {
            1 => Insertion::Done,
            0 => Insertion::CodeTaken,
            _ => Insertion::Full,
        })
    }

    pub async fn swap(&self, expected: String, entry: Entry) -> Result<bool, StoreError> {
        let mut call = invocation(&SWAP, &entry);
        call.arg(expected).arg(CHANGES);
        self.run(async |redis| call.invoke_async(redis).await).await
    }

    pub async fn count(&self, now_ms: i64) -> Result<u32, StoreError> {
        let live = self.run(async |redis| redis.zcount(EXPIRIES, now_ms + 1, "+inf").await).await?;
        Ok(u32::try_from(live).unwrap_or(u32::MAX))
    }

    pub async fn probe(&self) -> Result<(), StoreError> {
        self.run(async |redis| redis.pset_ex(PROBE, 1, 1).await).await
    }

    /// A connection that Redis has closed shows it only when used, so that case is tried again
    /// at once. A repeated swap is harmless: it no longer finds the record that it expects.
    async fn run<T>(
        &self,
        command: impl AsyncFn(&mut MultiplexedConnection) -> RedisResult<T>,
    ) -> Result<T, StoreError> {
        match self.attempt(&command).await {
            Err(error) if error.is_connection_dropped() => Ok(self.attempt(&command).await?),
            result => Ok(result?),
        }
    }

    /// Any error ends the connection: after a failover, the same name leads to another server.
    async fn attempt<T>(
        &self,
        command: &impl AsyncFn(&mut MultiplexedConnection) -> RedisResult<T>,
    ) -> RedisResult<T> {
        let result = command(&mut self.connected().await?).await;
        if result.is_err() {
            *self.connection.lock().await = None;
        }
        result
    }

    async fn connected(&self) -> RedisResult<MultiplexedConnection> {
        let mut current = self.connection.lock().await;
        if let Some(connection) = &*current {
            return Ok(connection.clone());
        }
        let config = AsyncConnectionConfig::new()
            .set_connection_timeout(Some(ANSWER_PATIENCE))
            .set_response_timeout(Some(ANSWER_PATIENCE));
        let connection = self.client.get_multiplexed_async_connection_with_config(&config).await?;
        Ok(current.insert(connection).clone())
    }
}

impl Drop for Redis {
    fn drop(&mut self) {
        self.listener.abort();
    }
}

fn key(code: RoomCode) -> String {
    format!("tictactoe:room:{code}")
}

fn invocation<'a>(script: &'a Script, entry: &Entry) -> redis::ScriptInvocation<'a> {
    let mut call = script.key(key(entry.code));
    call.key(EXPIRIES).arg(entry.code.to_string()).arg(&entry.record);
    call.arg(entry.now_ms).arg(entry.expires_ms);
    call
}

async fn listen_forever(client: Client, wakeups: Arc<Wakeups>) {
    let mut reported = false;
    loop {
        match listen(&client, &wakeups, || reported = false).await {
            Err(error) if !reported => {
                tracing::warn!(%error, "not hearing of room changes; trying again");
                reported = true;
            }
            _ => {}
        }
        sleep(RESUBSCRIBE_PAUSE).await;
    }
}

/// Passes changes on to `wakeups` until the connection ends.
async fn listen(
    client: &Client,
    wakeups: &Wakeups,
    subscribed: impl FnOnce(),
) -> Result<(), StoreError> {
    let (mut requests, mut messages) = in_time(client.get_async_pubsub()).await?.split();
    in_time(requests.subscribe(CHANGES)).await?;
    subscribed();
    // Whatever was published while there was no subscription is lost.
    wakeups.wake_all();
    loop {
        match timeout(PING_AFTER_SILENCE, messages.next()).await {
            Ok(Some(message)) => {
                if let Some(code) = RoomCode::parse(&message.get_payload::<String>()?) {
                    wakeups.wake(code);
                }
            }
            Ok(None) => return Ok(()),
            Err(_) => in_time(requests.ping::<()>()).await?,
        }
    }
}

async fn in_time<T>(request: impl Future<Output = RedisResult<T>>) -> Result<T, StoreError> {
    Ok(timeout(PATIENCE, request).await.map_err(|_| StoreError::NoAnswer)??)
}

//! Rooms in Redis or Valkey, shared by any number of replicas.
//!
//! Each room is one key with a TTL. A sorted set of the codes, scored by expiry, counts them.
//! Each note is a key of its own.

mod link;
mod listener;

use std::{
    ops::RangeInclusive,
    sync::{Arc, LazyLock},
};

use redis::{AsyncTypedCommands, Client, Script};
use tokio::task::JoinHandle;

use super::{Entry, Expiring, Insertion, Note, StoreError};
use crate::rooms::{RoomCode, wakeups::Wakeups};
use link::{Attempted, Link, Session};

const EXPIRIES: &str = "expiries";

/// The keys after the second are notes, and each has three arguments after the seventh. Lifetimes
/// come as text, because some versions of Redis write a Lua number such as 10⁸ as `1e+8`.
const PRELUDE: &str = "
    local code, record, now, expires, condition, channel, lifetime = unpack(ARGV, 1, 7)
    local stored = redis.call('GET', KEYS[1])
    local function notes_hold()
        for n = 3, #KEYS do
            if (redis.call('GET', KEYS[n]) or '') ~= ARGV[3 * n - 1] then return false end
        end
        return true
    end
    local function write()
        for n = 3, #KEYS do redis.call('SET', KEYS[n], ARGV[3 * n], 'PX', ARGV[3 * n + 1]) end
        redis.call('SET', KEYS[1], record, 'PX', lifetime)
    end";

// Redis undoes nothing when a script fails, so the room's SET is the last command that may: the
// change has then happened whole, or left at most notes that lead nowhere. The first write is one
// that takes memory, because Redis applies its limit to no later one.
static INSERT: LazyLock<Script> = LazyLock::new(|| {
    Script::new(&format!(
        "{PRELUDE}
        if stored then return stored == record and 'already' or 'conflict' end
        if not notes_hold() then return 'conflict' end
        if redis.call('ZCOUNT', KEYS[2], '(' .. now, '+inf') >= tonumber(condition) then return 'full' end
        redis.call('ZADD', KEYS[2], expires, code)
        redis.call('ZREMRANGEBYSCORE', KEYS[2], '-inf', now)
        write()
        return 'done'"
    ))
});
static SWAP: LazyLock<Script> = LazyLock::new(|| {
    Script::new(&format!(
        "{PRELUDE}
        if stored ~= condition then return stored == record and 'already' or 'conflict' end
        if not notes_hold() then return 'conflict' end
        redis.call('ZADD', KEYS[2], expires, code)
        write()
        redis.pcall('PUBLISH', channel, code)
        return 'done'"
    ))
});

static SWAP_NOTE: LazyLock<Script> = LazyLock::new(|| {
    Script::new(
        "local expected, text, lifetime = unpack(ARGV)
        if (redis.call('GET', KEYS[1]) or '') ~= expected then return 0 end
        redis.call('SET', KEYS[1], text, 'PX', lifetime)
        return 1",
    )
});

pub(in crate::rooms) struct Redis {
    link: Link,
    wakeups: Arc<Wakeups>,
    listener: JoinHandle<()>,
}

impl Redis {
    pub fn open(client: Client, wakeups: Arc<Wakeups>) -> Self {
        let listener = tokio::spawn(listener::listen_forever(client.clone(), Arc::clone(&wakeups)));
        Self { link: Link::new(client), wakeups, listener }
    }

    pub async fn load(&self, code: RoomCode) -> Result<Option<String>, StoreError> {
        self.note(&format!("room:{code}")).await
    }

    pub async fn note(&self, name: &str) -> Result<Option<String>, StoreError> {
        let get = async |redis: &mut Session| redis.connection.get(redis.key(name)).await;
        Ok(self.link.run(get).await?.answer)
    }

    pub async fn insert(&self, entry: Entry, max_rooms: u32) -> Result<Insertion, StoreError> {
        let written = self.write(&INSERT, &entry, &max_rooms.to_string()).await?;
        Ok(match written.answer.as_str() {
            "done" | "already" => Insertion::Done,
            "full" => Insertion::Full,
            _ => Insertion::Conflict,
        })
    }

    pub async fn swap(&self, expected: String, entry: Entry) -> Result<bool, StoreError> {
        let written = self.write(&SWAP, &entry, &expected).await?;
        match (written.answer.as_str(), written.repeated) {
            ("done", _) | ("already", true) => {
                self.wakeups.wake(entry.code);
                Ok(true)
            }
            // The first attempt may have landed, with another change on top of it.
            (_, true) => Err(StoreError::Unconfirmed),
            (_, false) => Ok(false),
        }
    }

    pub async fn swap_note(&self, note: Note, now_ms: i64) -> Result<bool, StoreError> {
        let write = async |redis: &mut Session| {
            let mut call = SWAP_NOTE.key(redis.key(&note.name));
            call.arg(&note.expected).arg(&note.text).arg(note.expires_ms - now_ms);
            call.invoke_async(&mut redis.connection).await
        };
        Ok(self.link.run(write).await?.answer)
    }

    pub async fn count(&self, now_ms: i64) -> Result<u32, StoreError> {
        let count = async |redis: &mut Session| {
            redis.connection.zcount(redis.key(EXPIRIES), now_ms + 1, "+inf").await
        };
        Ok(u32::try_from(self.link.run(count).await?.answer).unwrap_or(u32::MAX))
    }

    pub async fn expiring(
        &self,
        within_ms: RangeInclusive<i64>,
        most: u16,
    ) -> Result<Vec<Expiring>, StoreError> {
        let (from, to) = within_ms.into_inner();
        let list =
            async |redis: &mut Session| {
                let key = redis.key(EXPIRIES);
                let codes = redis
                    .connection
                    .zrangebyscore_limit_withscores(key, from, to, 0, most as isize)
                    .await?;
                if codes.is_empty() {
                    return Ok(Vec::new());
                }
                let mut gets = redis::pipe();
                for (code, _) in &codes {
                    gets.get(redis.key(&format!("room:{code}")));
                }
                let records: Vec<Option<String>> = gets.query_async(&mut redis.connection).await?;
                let rooms = codes.into_iter().zip(records).map(|((code, score), record)| {
                    Expiring { code, expires_ms: score as i64, record: record.unwrap_or_default() }
                });
                Ok(rooms.collect())
            };
        Ok(self.link.run(list).await?.answer)
    }

    /// Makes a room as any other is made, but one that lasts a millisecond.
    pub async fn probe(&self, now_ms: i64) -> Result<(), StoreError> {
        let code = RoomCode::random();
        let record = String::new();
        let entry =
            Entry { code, record, now_ms: now_ms - 1, expires_ms: now_ms, notes: Vec::new() };
        self.insert(entry, u32::MAX).await.map(drop)
    }

    async fn write(
        &self,
        script: &Script,
        entry: &Entry,
        condition: &str,
    ) -> Result<Attempted<String>, StoreError> {
        let code = entry.code.to_string();
        // A closed room is due to go at once, and Redis takes no lifetime of zero.
        let lifetime = |expires_ms: i64| (expires_ms - entry.now_ms).max(1);
        let write = async |redis: &mut Session| {
            let mut call = script.key(redis.key(&format!("room:{code}")));
            call.key(redis.key(EXPIRIES)).arg(&code).arg(&entry.record);
            call.arg(entry.now_ms).arg(entry.expires_ms).arg(condition).arg(listener::CHANNEL);
            call.arg(lifetime(entry.expires_ms));
            for note in &entry.notes {
                call.key(redis.key(&note.name))
                    .arg(&note.expected)
                    .arg(&note.text)
                    .arg(lifetime(note.expires_ms));
            }
            call.invoke_async(&mut redis.connection).await
        };
        self.link.run(write).await
    }
}

impl Drop for Redis {
    fn drop(&mut self) {
        self.listener.abort();
    }
}

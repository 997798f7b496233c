//! Keeps the answers of costly questions, and lets equal requests share one search.

use std::{
    collections::HashMap,
    hash::{Hash, Hasher},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use actix_web::web::Bytes;
use futures_util::{
    FutureExt,
    future::{BoxFuture, Shared, WeakShared},
};
use prometheus_client::metrics::counter::Counter;
use quick_cache::{Weighter, sync::Cache};

use super::Problem;

/// What an entry takes besides its key and its body.
const ENTRY_BYTES: u64 = 160;
const TYPICAL_BYTES: u64 = 2048;

type Work = BoxFuture<'static, Result<Bytes, Problem>>;

/// All that a question's `Hash` writes. Unlike a hash, it is never the same for two questions.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(in crate::api) struct Key(Vec<u8>);

impl Key {
    pub fn of<Q: Hash>(question: &Q) -> Self {
        let mut key = Self::default();
        (std::any::type_name::<Q>(), question).hash(&mut key);
        key
    }
}

impl Hasher for Key {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        self.0.len() as u64
    }
}

#[derive(Clone)]
struct ByBytes;

impl Weighter<Key, Bytes> for ByBytes {
    fn weight(&self, key: &Key, body: &Bytes) -> u64 {
        ENTRY_BYTES + (key.0.capacity() + body.len()) as u64
    }
}

pub(crate) struct AnswerCache {
    bodies: Cache<Key, Bytes, ByBytes>,
    /// The cache's own way to share work would end it when the first client leaves.
    under_way: Mutex<HashMap<Key, WeakShared<Work>>>,
    pub hits: Counter,
    pub shared: Counter,
    pub misses: Counter,
}

/// Takes a piece of work off the list when it ends, or when its last client leaves.
struct Listed {
    cache: Arc<AnswerCache>,
    key: Key,
}

impl Drop for Listed {
    fn drop(&mut self) {
        self.cache.under_way().remove(&self.key);
    }
}

impl AnswerCache {
    pub fn new(bytes: u64) -> Self {
        Self {
            bodies: Cache::with_weighter((bytes / TYPICAL_BYTES).max(1) as usize, bytes, ByBytes),
            under_way: Mutex::default(),
            hits: Counter::default(),
            shared: Counter::default(),
            misses: Counter::default(),
        }
    }

    pub fn is_off(&self) -> bool {
        self.bodies.capacity() == 0
    }

    pub fn bytes(&self) -> u64 {
        self.bodies.weight()
    }

    /// The body that is kept for `key`, or that of equal work under way, or else that of `work`.
    /// An error is never kept.
    pub(in crate::api) async fn get_or_make(
        self: &Arc<Self>,
        key: Key,
        work: impl FnOnce() -> Work,
    ) -> Result<Bytes, Problem> {
        if let Some(body) = self.bodies.get(&key) {
            self.hits.inc();
            return Ok(body);
        }
        self.join_or_begin(key, work).await
    }

    fn join_or_begin(self: &Arc<Self>, key: Key, work: impl FnOnce() -> Work) -> Shared<Work> {
        let mut under_way = self.under_way();
        if let Some(equal_work) = under_way.get(&key).and_then(WeakShared::upgrade) {
            self.shared.inc();
            return equal_work;
        }
        self.misses.inc();
        let listed = Listed { cache: Arc::clone(self), key: key.clone() };
        let work = work();
        let keeping = async move {
            // A copy has no spare room, which the weight would not count.
            let body = Bytes::copy_from_slice(&work.await?);
            listed.cache.bodies.insert(listed.key.clone(), body.clone());
            drop(listed);
            Ok(body)
        };
        let shared = keeping.boxed().shared();
        under_way.extend(shared.downgrade().map(|weak| (key, weak)));
        shared
    }

    fn under_way(&self) -> MutexGuard<'_, HashMap<Key, WeakShared<Work>>> {
        self.under_way.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::oneshot;

    use super::*;

    fn never() -> Work {
        panic!("the work was begun again")
    }

    #[test]
    fn shared_work_outlives_its_first_client_and_is_then_kept() {
        let cache = Arc::new(AnswerCache::new(1 << 20));
        let (finish, finished) = oneshot::channel();
        let work = || async { Ok(finished.await.unwrap()) }.boxed();
        let mut first = Box::pin(cache.get_or_make(Key::of(&1), work));
        let mut second = Box::pin(cache.get_or_make(Key::of(&1), never));
        assert!((&mut first).now_or_never().is_none() && (&mut second).now_or_never().is_none());
        drop(first);
        finish.send(Bytes::from("answer")).unwrap();
        assert_eq!(second.now_or_never().unwrap().unwrap(), "answer");
        assert_eq!(
            cache.get_or_make(Key::of(&1), never).now_or_never().unwrap().unwrap(),
            "answer"
        );
        assert!(cache.under_way().is_empty());
    }

    #[test]
    fn work_ends_with_its_last_client_and_an_error_is_not_kept() {
        let cache = Arc::new(AnswerCache::new(1 << 20));
        let (finish, finished) = oneshot::channel();
        let work = || async { Ok(finished.await.unwrap()) }.boxed();
        assert!(cache.get_or_make(Key::of(&1), work).now_or_never().is_none());
        assert!(finish.is_closed() && cache.under_way().is_empty());

        let failing = || async { Err(Problem::internal("no luck")) }.boxed();
        assert!(cache.get_or_make(Key::of(&1), failing).now_or_never().unwrap().is_err());
        assert!(cache.bytes() == 0 && cache.under_way().is_empty());
    }

    #[test]
    fn it_never_holds_more_than_its_size() {
        let cache = Arc::new(AnswerCache::new(1 << 20));
        for question in 0..2000 {
            let work = || async { Ok(Bytes::from(vec![0; 4000])) }.boxed();
            cache.get_or_make(Key::of(&question), work).now_or_never().unwrap().unwrap();
        }
        assert!((1 << 19..=1 << 20).contains(&cache.bytes()), "{}", cache.bytes());
    }
}

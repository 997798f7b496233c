//! Keeps the answers of costly questions, and lets equal requests share one search.

use std::{
    collections::HashMap,
    hash::{Hash, Hasher},
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
};

use actix_web::web::Bytes;
use prometheus_client::metrics::counter::Counter;
use quick_cache::{Weighter, sync::Cache};
use tictactoe_api::problem::Problem;
use tictactoe_engine::question::Question;

use crate::pool::{Caller, Pool, Task};

/// What an entry takes besides its key and its body.
const ENTRY_BYTES: u64 = 160;
const TYPICAL_BYTES: u64 = 2048;

type Rendered = Result<Bytes, Problem>;

/// All that a question's `Hash` writes. Unlike a hash, it is never the same for two questions.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Key(Vec<u8>);

impl Key {
    fn of<Q: Hash>(question: &Q) -> Self {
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
    under_way: Mutex<HashMap<Key, Weak<Listed>>>,
    pub hits: Counter,
    pub shared: Counter,
    pub misses: Counter,
}

/// A task that is under way. It leaves the list with its last client.
struct Listed {
    task: Task<Rendered>,
    cache: Arc<AnswerCache>,
    key: Key,
}

impl Drop for Listed {
    fn drop(&mut self) {
        let mut under_way = self.cache.under_way();
        // A new task may have taken its place just now.
        if under_way.get(&self.key).is_some_and(|listed| listed.strong_count() == 0) {
            under_way.remove(&self.key);
        }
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

    /// The body that is kept for `question`, or that of an equal one under way, or else its own.
    /// An error is never kept.
    pub(in crate::api) async fn get_or_ask<Q>(
        self: &Arc<Self>,
        pool: &Pool,
        caller: Caller,
        question: Q,
    ) -> Rendered
    where
        Q: Question<Answer = Rendered> + Hash + Send + 'static,
    {
        let key = Key::of(&question);
        if let Some(body) = self.bodies.get(&key) {
            self.hits.inc();
            return Ok(body);
        }
        let listed = self.join_or_list(key, || Task::new(question, pool));
        // A copy has no spare room, which the weight would not count.
        let body = Bytes::copy_from_slice(&pool.wait_for(caller, &listed.task).await??);
        self.bodies.insert(listed.key.clone(), body.clone());
        Ok(body)
    }

    fn join_or_list(
        self: &Arc<Self>,
        key: Key,
        task: impl FnOnce() -> Task<Rendered>,
    ) -> Arc<Listed> {
        let mut under_way = self.under_way();
        if let Some(equal) = under_way.get(&key).and_then(Weak::upgrade) {
            self.shared.inc();
            return equal;
        }
        self.misses.inc();
        let listed = Arc::new(Listed { task: task(), cache: Arc::clone(self), key: key.clone() });
        under_way.insert(key, Arc::downgrade(&listed));
        listed
    }

    fn under_way(&self) -> MutexGuard<'_, HashMap<Key, Weak<Listed>>> {
        self.under_way.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use std::{num::NonZero, sync::Barrier, time::Duration};

    use futures_util::FutureExt;
    use tictactoe_engine::{
        Solver,
        question::{Cost, Limits, QuestionError},
    };

    use super::*;
    use crate::pool::PoolSize;

    const CALLER: Caller = Caller::Client(std::net::IpAddr::V4(std::net::Ipv4Addr::LOCALHOST));

    /// Those with the same number are equal.
    struct Numbered<F>(u32, F);

    impl<F> Hash for Numbered<F> {
        fn hash<H: Hasher>(&self, state: &mut H) {
            self.0.hash(state);
        }
    }

    impl<F: Fn(Limits) -> Rendered> Question for Numbered<F> {
        type Answer = Rendered;

        fn cost(&self) -> Cost {
            Cost::Search
        }

        fn answer(&self, _: &mut Solver, limits: Limits) -> Result<Rendered, QuestionError> {
            Ok(self.1(limits))
        }
    }

    fn cache_and_pool() -> (Arc<AnswerCache>, Pool) {
        let size =
            PoolSize { threads: NonZero::<u16>::MIN, queue: 9, deadline: Duration::from_secs(60) };
        (Arc::new(AnswerCache::new(1 << 20)), Pool::start(&size).unwrap())
    }

    #[tokio::test]
    async fn shared_work_outlives_its_first_client_and_is_then_kept() {
        let (cache, pool) = cache_and_pool();
        let barrier = Arc::new(Barrier::new(2));
        let ask = |text: &'static str| {
            let barrier = Arc::clone(&barrier);
            let work = move |limits: Limits| {
                (0..2).for_each(|_| _ = barrier.wait());
                assert!(!limits.are_reached());
                Ok(Bytes::from(text))
            };
            Box::pin(cache.get_or_ask(&pool, CALLER, Numbered(1, work)))
        };
        let (mut first, mut second) = (ask("first"), ask("second"));
        assert!((&mut first).now_or_never().is_none() && (&mut second).now_or_never().is_none());
        barrier.wait();
        drop(first);
        barrier.wait();
        assert_eq!(second.await.unwrap(), "first");
        assert_eq!(ask("third").now_or_never().unwrap().unwrap(), "first");
        assert!(cache.under_way().is_empty());
    }

    #[tokio::test]
    async fn work_ends_with_its_last_client_and_an_error_is_not_kept() {
        let (cache, pool) = cache_and_pool();
        let endless = |limits: Limits| {
            while !limits.are_reached() {}
            Ok(Bytes::new())
        };
        assert!(cache.get_or_ask(&pool, CALLER, Numbered(1, endless)).now_or_never().is_none());
        assert!(cache.under_way().is_empty());

        let failing = Numbered(1, |_: Limits| Err(Problem::internal("no luck")));
        assert_eq!(
            cache.get_or_ask(&pool, CALLER, failing).await.unwrap_err().cause.unwrap(),
            "no luck"
        );
        assert!(cache.bytes() == 0 && cache.under_way().is_empty());
    }

    #[tokio::test]
    async fn it_never_holds_more_than_its_size() {
        let (cache, pool) = cache_and_pool();
        for number in 0..2000 {
            let question = Numbered(number, |_: Limits| Ok(Bytes::from(vec![0; 4000])));
            cache.get_or_ask(&pool, CALLER, question).await.unwrap();
        }
        assert!((1 << 19..=1 << 20).contains(&cache.bytes()), "{}", cache.bytes());
    }
}

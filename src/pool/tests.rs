use std::sync::Barrier;

use futures_util::FutureExt;

use super::*;
use tictactoe_engine::{
    Mark, Outcome, Position, Rules,
    question::{Analyse, Evaluate, Stopped},
};

fn pool(threads: u16, queue: u16, deadline: Duration) -> Pool {
    Pool::start(&PoolSize { threads: NonZero::new(threads).unwrap(), queue, deadline }).unwrap()
}

/// A search that runs its function once it is on a solver thread.
struct Searching<F>(F);

impl<F: Fn()> Question for Searching<F> {
    type Answer = Option<Outcome>;

    fn cost(&self) -> Cost {
        Cost::Search
    }

    fn answer(
        &self,
        solver: &mut Solver,
        go_on: &dyn Fn() -> bool,
    ) -> Result<Self::Answer, Stopped> {
        self.0();
        Ok(empty(4).answer(solver, go_on)?.outcome())
    }
}

fn empty(size: i64) -> Analyse {
    Analyse::new(Position::empty(Rules::new(size, None).unwrap(), Mark::X)).unwrap()
}

fn meeting_at(barrier: &Arc<Barrier>) -> impl Fn() + Send + use<> {
    let barrier = Arc::clone(barrier);
    move || _ = barrier.wait()
}

const AMPLE: Duration = Duration::from_secs(600);

#[tokio::test]
async fn a_caller_who_leaves_frees_nothing_and_a_full_pool_still_answers_from_the_book() {
    let (pool, barrier) = (pool(1, 1, AMPLE), Arc::new(Barrier::new(2)));
    assert!(pool.ask(Searching(meeting_at(&barrier))).now_or_never().is_none());
    assert!(pool.ask(Searching(|| ())).now_or_never().is_none());

    assert_eq!(pool.ask(Searching(|| ())).await.unwrap_err(), PoolError::Full);
    for size in [3, 5] {
        assert_eq!(pool.ask(empty(size)).await.unwrap().outcome(), Some(Outcome::Draw));
    }

    barrier.wait();
    drop(pool.short.places.acquire_many(2).await);
    assert_eq!(pool.ask(Searching(|| ())).await.unwrap(), Some(Outcome::Draw));
}

#[tokio::test]
async fn a_job_past_its_deadline_is_refused_and_not_guessed() {
    let refusal = pool(1, 0, Duration::ZERO).ask(Searching(|| ())).await.unwrap_err();
    assert_eq!(refusal, PoolError::OutOfTime);
}

#[tokio::test]
async fn a_panicking_job_is_an_internal_error_and_the_pool_keeps_its_size() {
    let pool = pool(2, 0, AMPLE);
    for _ in 0..5 {
        assert_eq!(pool.ask(Searching(|| panic!("secret"))).await, Err(PoolError::Panicked));
        drop(pool.short.places.acquire_many(2).await);
    }

    // These two can finish only if each has a thread.
    let barrier = Arc::new(Barrier::new(2));
    let (first, second) = (Searching(meeting_at(&barrier)), Searching(meeting_at(&barrier)));
    let both = async { tokio::try_join!(pool.ask(first), pool.ask(second)) };
    let outcomes = tokio::time::timeout(Duration::from_secs(30), both).await.unwrap().unwrap();
    assert_eq!(outcomes, (Some(Outcome::Draw), Some(Outcome::Draw)));
    assert_eq!(pool.jobs_held.get(), 0);
}

#[tokio::test]
async fn the_lanes_fill_apart() {
    let (pool, barrier) = (pool(1, 0, AMPLE), Arc::new(Barrier::new(2)));
    let long = || Evaluate(Position::empty(Rules::new(7, None).unwrap(), Mark::X));
    let held = pool.long.places.acquire().await.unwrap();
    assert_eq!(pool.ask(long()).await.unwrap_err(), PoolError::Full);
    assert_eq!(pool.ask(Searching(|| ())).await, Ok(Some(Outcome::Draw)));

    drop(held);
    assert!(pool.ask(Searching(meeting_at(&barrier))).now_or_never().is_none());
    assert!(pool.ask(long()).await.unwrap().is_some());
    barrier.wait();
}

#[tokio::test]
async fn a_patient_job_outlasts_a_full_queue_and_the_deadline() {
    let pool = pool(1, 0, Duration::ZERO);
    let held = pool.short.places.acquire().await.unwrap();
    let mut patient = Box::pin(pool.ask_patiently(Searching(|| ())));
    assert!((&mut patient).now_or_never().is_none());
    drop(held);
    assert_eq!(patient.await, Ok(Some(Outcome::Draw)));
}

use std::sync::Barrier;

use futures_util::FutureExt;

use super::*;
use crate::{
    game::{Mark, Position, Rules},
    solver::Outcome,
};

fn pool(threads: u16, queue: u16, deadline: Duration) -> SolverPool {
    SolverPool::start(&PoolSize { threads: NonZero::new(threads).unwrap(), queue, deadline })
        .unwrap()
}

/// A question that no table answers, and that runs `then` once it is on a solver thread.
fn searching(
    then: impl Fn() + Send,
) -> impl Fn(&mut Oracle<Unsolved>) -> Result<Outcome, Unsolved> + Send {
    move |oracle| oracle(&Position::empty(Rules::of(4, 4), Mark::X), Mark::X).inspect(|_| then())
}

fn meeting_at(barrier: &Arc<Barrier>) -> impl Fn() + Send + use<> {
    let barrier = Arc::clone(barrier);
    move || _ = barrier.wait()
}

const AMPLE: Duration = Duration::from_secs(600);

#[tokio::test]
async fn a_caller_who_leaves_frees_nothing_and_a_full_pool_still_answers_from_the_book() {
    let (pool, barrier) = (pool(1, 1, AMPLE), Arc::new(Barrier::new(2)));
    assert!(pool.solve(searching(meeting_at(&barrier))).now_or_never().is_none());
    assert!(pool.solve(searching(|| ())).now_or_never().is_none());

    assert_eq!(pool.solve(searching(|| ())).await.unwrap_err().code, Code::Overloaded);
    for rules in [Rules::CLASSIC, Rules::of(5, 4)] {
        let known = pool.solve(move |oracle| oracle(&Position::empty(rules, Mark::X), Mark::X));
        assert_eq!(known.await.unwrap(), Outcome::Draw);
    }

    barrier.wait();
    drop(pool.places.acquire_many(2).await);
    assert_eq!(pool.solve(searching(|| ())).await.unwrap(), Outcome::Draw);
}

#[tokio::test]
async fn a_job_past_its_deadline_is_refused_and_not_guessed() {
    let refusal = pool(1, 0, Duration::ZERO).solve(searching(|| ())).await.unwrap_err();
    assert_eq!(refusal.code, Code::Overloaded);
}

#[tokio::test]
async fn a_panicking_job_is_an_internal_error_and_the_pool_keeps_its_size() {
    let pool = pool(2, 0, AMPLE);
    for _ in 0..5 {
        let problem = pool.solve(searching(|| panic!("secret"))).await.unwrap_err();
        assert_eq!(problem.code, Code::InternalError);
        assert!(!problem.detail.contains("secret"));
        drop(pool.places.acquire_many(2).await);
    }

    // These two can finish only if each has a thread.
    let barrier = Arc::new(Barrier::new(2));
    let (first, second) = (searching(meeting_at(&barrier)), searching(meeting_at(&barrier)));
    let both = async { tokio::try_join!(pool.solve(first), pool.solve(second)) };
    let outcomes = tokio::time::timeout(Duration::from_secs(30), both).await.unwrap().unwrap();
    assert_eq!(outcomes, (Outcome::Draw, Outcome::Draw));
    assert_eq!(pool.jobs_held.get(), 0);
}

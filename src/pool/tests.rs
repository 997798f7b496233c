use std::{
    pin::Pin,
    sync::{Barrier, Mutex},
};

use futures_util::FutureExt;

use super::*;
use tictactoe_engine::{
    Game, Mark, Outcome, Position, Rules,
    question::{AnalysisQuestion, EvaluationQuestion, PictureQuestion},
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

    fn answer(&self, solver: &mut Solver, limits: Limits) -> Result<Self::Answer, QuestionError> {
        self.0();
        Ok(empty(4).answer(solver, limits)?.outcome())
    }
}

fn empty(size: i64) -> AnalysisQuestion {
    AnalysisQuestion(Position::empty(Rules::new(size, None).unwrap(), Mark::X))
}

fn meeting_at(barrier: &Arc<Barrier>) -> impl Fn() + Send + use<> {
    let barrier = Arc::clone(barrier);
    move || _ = barrier.wait()
}

const AMPLE: Duration = Duration::from_secs(600);

const ONE: Caller = Caller::Client(std::net::IpAddr::V4(std::net::Ipv4Addr::new(192, 0, 2, 1)));
const OTHER: Caller = Caller::Client(std::net::IpAddr::V4(std::net::Ipv4Addr::new(192, 0, 2, 2)));

/// Polls `asking` once, which puts it in the queue.
fn queued<F: Future>(asking: F) -> Pin<Box<F>> {
    let mut asking = Box::pin(asking);
    assert!((&mut asking).now_or_never().is_none());
    asking
}

/// Occupies a thread of the short lane until the barrier is met.
fn occupy<'a>(pool: &'a Pool, barrier: &Arc<Barrier>) -> impl Future<Output: Sized> + use<'a> {
    let meet = meeting_at(barrier);
    let running = queued(pool.ask(ONE, Searching(move || (0..2).for_each(|_| meet()))));
    barrier.wait();
    running
}

#[tokio::test]
async fn a_full_pool_still_answers_from_the_book_and_a_caller_who_leaves_frees_its_place() {
    let pool = pool(1, 1, AMPLE);
    let barrier = Arc::new(Barrier::new(2));
    let _running = occupy(&pool, &barrier);
    let waiting = queued(pool.ask(ONE, Searching(|| panic!("nobody wants this"))));

    assert_eq!(pool.ask(ONE, Searching(|| ())).await.unwrap_err(), PoolError::Full);
    for size in [3, 5] {
        assert_eq!(pool.ask(ONE, empty(size)).await.unwrap().outcome(), Some(Outcome::Draw));
    }
    drop(waiting);
    assert_eq!(pool.jobs_held.get(), 1);
    let next = queued(pool.ask(ONE, Searching(|| ())));
    barrier.wait();
    assert_eq!(next.await.unwrap(), Some(Outcome::Draw));
}

/// A search that goes on for as long as it is let.
struct Endless(Arc<Barrier>, Cost);

impl Question for Endless {
    type Answer = ();

    fn cost(&self) -> Cost {
        self.1
    }

    fn answer(&self, _: &mut Solver, limits: Limits) -> Result<(), QuestionError> {
        self.0.wait();
        while !limits.are_reached() {}
        Err(QuestionError::Stopped)
    }
}

#[tokio::test]
async fn a_search_stops_when_its_caller_leaves() {
    let pool = pool(1, 1, AMPLE);
    let barrier = Arc::new(Barrier::new(2));
    let endless = queued(pool.ask(ONE, Endless(Arc::clone(&barrier), Cost::Search)));
    barrier.wait();
    drop(endless);
    let next = tokio::time::timeout(Duration::from_secs(30), pool.ask(OTHER, Searching(|| ())));
    assert_eq!(next.await.unwrap(), Ok(Some(Outcome::Draw)));
}

#[tokio::test]
async fn callers_take_turns_and_one_who_fills_the_queue_gives_way() {
    let pool = pool(1, 5, AMPLE);
    let barrier = Arc::new(Barrier::new(2));
    let _running = occupy(&pool, &barrier);
    let order = Arc::new(Mutex::new(String::new()));
    let ask = |caller, name| {
        let order = Arc::clone(&order);
        queued(pool.ask(caller, Searching(move || order.lock().unwrap().push(name))))
    };
    let asked =
        [(ONE, 'a'), (ONE, 'b'), (ONE, 'c'), (ONE, 'd'), (ONE, 'e'), (OTHER, '1'), (OTHER, '2')];
    let asked = asked.map(|(caller, name)| ask(caller, name));
    barrier.wait();
    let answers = futures_util::future::join_all(asked).await;
    assert_eq!(*order.lock().unwrap(), "1a2bc");
    assert_eq!(answers[3..5], [Err(PoolError::Full), Err(PoolError::Full)]);
}

#[tokio::test]
async fn a_job_past_its_deadline_is_refused_and_not_guessed() {
    let refusal = pool(1, 0, Duration::ZERO).ask(ONE, Searching(|| ())).await.unwrap_err();
    assert_eq!(refusal, PoolError::OutOfTime);
}

#[tokio::test]
async fn a_panicking_job_is_an_internal_error_and_the_pool_keeps_its_size() {
    let pool = pool(2, 0, AMPLE);
    for _ in 0..5 {
        assert_eq!(pool.ask(ONE, Searching(|| panic!("secret"))).await, Err(PoolError::Panicked));
    }

    // These two can finish only if each has a thread.
    let barrier = Arc::new(Barrier::new(2));
    let first = Searching(meeting_at(&barrier));
    let second = Searching(meeting_at(&barrier));
    let both = async { tokio::try_join!(pool.ask(ONE, first), pool.ask(ONE, second)) };
    let outcomes = tokio::time::timeout(Duration::from_secs(30), both).await.unwrap().unwrap();
    assert_eq!(outcomes, (Some(Outcome::Draw), Some(Outcome::Draw)));
    assert_eq!(pool.jobs_held.get(), 0);
}

/// Until the result is dropped.
fn occupy_the_long_lane(pool: &Pool) -> impl Future<Output: Sized> {
    let barrier = Arc::new(Barrier::new(2));
    let running = queued(pool.ask(ONE, Endless(Arc::clone(&barrier), Cost::LongSearch)));
    barrier.wait();
    running
}

#[tokio::test]
async fn the_lanes_fill_apart() {
    let position = Position::empty(Rules::new(7, None).unwrap(), Mark::X);
    let long = EvaluationQuestion { position, top: 1, effort: 1 };
    let long_is_full = pool(1, 0, AMPLE);
    let _running = occupy_the_long_lane(&long_is_full);
    assert_eq!(long_is_full.ask(ONE, long).await.unwrap_err(), PoolError::Full);
    assert_eq!(long_is_full.ask(ONE, Searching(|| ())).await, Ok(Some(Outcome::Draw)));

    let short_is_full = pool(1, 0, AMPLE);
    let barrier = Arc::new(Barrier::new(2));
    let _running = occupy(&short_is_full, &barrier);
    assert!(short_is_full.ask(ONE, long).await.is_ok());
    barrier.wait();
}

#[tokio::test]
async fn rooms_outlast_a_full_queue_and_the_deadline_and_are_counted_while_they_wait() {
    let full = pool(1, 0, AMPLE);
    let barrier = Arc::new(Barrier::new(2));
    let _running = occupy(&full, &barrier);
    let rooms = [(); 3].map(|()| queued(full.ask(Caller::Rooms, Searching(|| ()))));
    assert_eq!(full.jobs_held.get(), 4);
    barrier.wait();
    assert_eq!(futures_util::future::join_all(rooms).await, vec![Ok(Some(Outcome::Draw)); 3]);

    let hasty = pool(1, 0, Duration::ZERO);
    assert_eq!(hasty.ask(Caller::Rooms, Searching(|| ())).await, Ok(Some(Outcome::Draw)));
}

#[tokio::test]
async fn a_picture_is_drawn_while_both_kinds_of_search_are_full() {
    let pool = pool(1, 0, AMPLE);
    let barrier = Arc::new(Barrier::new(2));
    let _running = occupy(&pool, &barrier);
    let _long = occupy_the_long_lane(&pool);
    let picture = pool
        .ask(
            ONE,
            PictureQuestion {
                annotations: Default::default(),
                game: Game::new(Rules::CLASSIC, Mark::X),
            },
        )
        .await;
    assert!(picture.unwrap().starts_with(b"\x89PNG"));
    barrier.wait();
}

#[tokio::test]
async fn a_shared_task_runs_once_at_the_earliest_turn_of_any_caller() {
    let pool = pool(1, 9, AMPLE);
    let barrier = Arc::new(Barrier::new(2));
    let _running = occupy(&pool, &barrier);
    let order = Arc::new(Mutex::new(String::new()));
    let task = |name| {
        let order = Arc::clone(&order);
        Task::new(Searching(move || order.lock().unwrap().push(name)), &pool)
    };
    let [a, b, shared] = ['a', 'b', 's'].map(task);
    let asked = [(ONE, &a), (ONE, &b), (ONE, &shared), (OTHER, &shared)];
    let asked = asked.map(|(caller, task)| queued(pool.wait_for(caller, task)));
    barrier.wait();
    assert_eq!(futures_util::future::join_all(asked).await, vec![Ok(Some(Outcome::Draw)); 4]);
    assert_eq!(*order.lock().unwrap(), "sab");
}

#[tokio::test]
async fn a_shared_task_survives_the_loss_of_its_first_callers_place() {
    let pool = pool(1, 1, AMPLE);
    let barrier = Arc::new(Barrier::new(2));
    let _running = occupy(&pool, &barrier);
    let shared = Task::new(Searching(|| ()), &pool);
    let displaced = queued(pool.wait_for(ONE, &shared));
    let other = queued(pool.wait_for(OTHER, &shared));
    barrier.wait();
    assert_eq!(tokio::join!(displaced, other), (Ok(Some(Outcome::Draw)), Ok(Some(Outcome::Draw))));
}

#[tokio::test]
async fn a_shared_task_goes_on_past_its_first_callers_deadline() {
    let pool = pool(1, 1, Duration::from_secs(1));
    let barrier = Arc::new(Barrier::new(2));
    let meet = meeting_at(&barrier);
    let shared = Task::new(Searching(move || (0..2).for_each(|_| meet())), &pool);
    let first = queued(pool.wait_for(ONE, &shared));
    barrier.wait();
    assert_eq!(first.await, Err(PoolError::OutOfTime));
    let later = queued(pool.wait_for(OTHER, &shared));
    barrier.wait();
    assert_eq!(later.await, Ok(Some(Outcome::Draw)));
}

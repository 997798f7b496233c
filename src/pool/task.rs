//! One question, which any number of callers may wait for.
//!
//! Each caller queues a [`Ticket`] of its own and keeps its own deadline. The first ticket whose
//! turn comes answers the question for all, so nobody waits longer than if it had asked alone.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Mutex, PoisonError},
    time::Instant,
};

use prometheus_client::metrics::{counter::Counter, gauge::Gauge};
use tictactoe_engine::{
    Solver,
    question::{Cost, Limits, Question, QuestionError},
};
use tokio::sync::watch;

use super::{Pool, PoolError, lane::Job, traffic::Traffic};

/// Dropping it stops the work.
pub(crate) struct Task<T> {
    pub(super) cost: Cost,
    pub(super) effort: u8,
    shared: Arc<Shared<T>>,
    /// While any receiver is left, the answer is wanted.
    progress: watch::Receiver<Progress<T>>,
}

struct Shared<T> {
    /// The first ticket to run takes it.
    work: Mutex<Option<Work<T>>>,
    progress: watch::Sender<Progress<T>>,
}

enum Progress<T> {
    Queued { tickets: usize },
    Running,
    Done(Result<T, PoolError>),
}

type Answering<T> = dyn FnOnce(&mut Solver, Limits) -> Result<T, QuestionError> + Send;

struct Work<T> {
    answering: Box<Answering<T>>,
    nodes: Counter,
    traffic: Arc<Traffic>,
    _held: Held,
}

/// Counts as a search that waits or runs, until it is dropped.
struct Held(Gauge);

impl Drop for Held {
    fn drop(&mut self) {
        self.0.dec();
    }
}

impl<T: Clone + Send + Sync + 'static> Task<T> {
    pub fn new<Q: Question<Answer = T> + Send + 'static>(question: Q, pool: &Pool) -> Self {
        let cost = question.cost();
        let effort = question.effort();
        pool.jobs_held.inc();
        let work = Work {
            answering: Box::new(move |solver, limits| question.answer(solver, limits)),
            nodes: pool.nodes.clone(),
            traffic: Arc::clone(&pool.traffic),
            _held: Held(pool.jobs_held.clone()),
        };
        let (sender, progress) = watch::channel(Progress::Queued { tickets: 0 });
        let shared = Arc::new(Shared { work: Mutex::new(Some(work)), progress: sender });
        Self { cost, effort, shared, progress }
    }

    /// `None` if the work has begun already.
    pub(super) fn ticket(&self, begin_by: Option<Instant>) -> Option<Box<dyn Job>> {
        let mut is_queued = false;
        self.shared.progress.send_if_modified(|progress| {
            if let Progress::Queued { tickets } = progress {
                *tickets += 1;
                is_queued = true;
            }
            false
        });
        if !is_queued {
            return None;
        }
        Some(Box::new(Ticket { shared: Arc::clone(&self.shared), begin_by }))
    }

    /// Waits until the work has begun, or no ticket is left to begin it. Says whether it has.
    pub(super) async fn begins(&self) -> bool {
        let mut progress = self.progress.clone();
        let settled = progress.wait_for(|now| !matches!(now, Progress::Queued { tickets: 1.. }));
        settled.await.is_ok_and(|now| !matches!(*now, Progress::Queued { .. }))
    }

    /// Once the work has begun.
    pub(super) async fn answer(&self) -> Result<T, PoolError> {
        let mut progress = self.progress.clone();
        match progress.wait_for(|now| matches!(now, Progress::Done(_))).await.as_deref() {
            Ok(Progress::Done(answer)) => answer.clone(),
            _ => Err(PoolError::Panicked),
        }
    }
}

/// One caller's place in a queue.
struct Ticket<T> {
    shared: Arc<Shared<T>>,
    /// Later than this, it lapses.
    begin_by: Option<Instant>,
}

impl<T: Send + Sync> Job for Ticket<T> {
    fn run(self: Box<Self>, solver: &mut Solver, free_its_place: &dyn Fn()) {
        let progress = &self.shared.progress;
        let Some(work) = self.take_the_work() else { return free_its_place() };
        progress.send_replace(Progress::Running);
        let answer = work.run(solver, &|| !progress.is_closed());
        free_its_place();
        progress.send_replace(Progress::Done(answer));
    }
}

impl<T> Ticket<T> {
    fn take_the_work(&self) -> Option<Work<T>> {
        if self.begin_by.is_some_and(|begin_by| begin_by <= Instant::now()) {
            return None;
        }
        self.shared.work.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

impl<T> Drop for Ticket<T> {
    fn drop(&mut self) {
        self.shared.progress.send_if_modified(|progress| {
            let Progress::Queued { tickets } = progress else { return false };
            *tickets -= 1;
            *tickets == 0
        });
    }
}

impl<T> Work<T> {
    fn run(self, solver: &mut Solver, is_wanted: &dyn Fn() -> bool) -> Result<T, PoolError> {
        let keep_going = || {
            self.traffic.give_way(Instant::now());
            is_wanted()
        };
        // A run of searches that are each too short to ask whether to go on would never give way.
        self.traffic.give_way(Instant::now());
        let nodes_before = solver.nodes();
        let answering = || (self.answering)(solver, Limits::while_true(&keep_going));
        // The solver stays usable after a panic, because its table only ever holds finished proofs.
        let answer = catch_unwind(AssertUnwindSafe(answering));
        self.nodes.inc_by(solver.nodes() - nodes_before);
        Ok(answer.map_err(|_| PoolError::Panicked)??)
    }
}

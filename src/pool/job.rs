//! One question on its way through a lane.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    time::{Duration, Instant},
};

use prometheus_client::metrics::{counter::Counter, gauge::Gauge};
use tictactoe_engine::{
    Solver,
    question::{Limits, Question},
};
use tokio::sync::oneshot;

use super::{Pool, PoolError, traffic::Traffic};

/// A [`Task`] of any question.
pub(super) trait Job: Send {
    /// Calls `free_its_place` before it answers, so that the caller's next request finds room.
    fn run(self: Box<Self>, solver: &mut Solver, free_its_place: &dyn Fn());
}

#[derive(Clone, Copy)]
pub(super) struct Deadline {
    /// A job that has not begun by then is refused unstarted.
    begin_by: Instant,
    end_by: Instant,
}

impl Deadline {
    pub fn from_now(longest_wait: Duration, longest_time: Duration) -> Self {
        let now = Instant::now();
        Self { begin_by: now + longest_wait, end_by: now + longest_time }
    }
}

type Answer<Q> = Result<<Q as Question>::Answer, PoolError>;

pub(super) struct Task<Q: Question> {
    question: Q,
    deadline: Option<Deadline>,
    reply: oneshot::Sender<Answer<Q>>,
    nodes: Counter,
    traffic: Arc<Traffic>,
    held: Held,
}

/// Counts as a job that waits or runs, until it is dropped.
struct Held(Gauge);

impl Drop for Held {
    fn drop(&mut self) {
        self.0.dec();
    }
}

impl<Q: Question> Task<Q> {
    /// The task, and where its answer will arrive. It stops if that receiver is dropped.
    pub fn new(
        question: Q,
        deadline: Option<Deadline>,
        pool: &Pool,
    ) -> (Self, oneshot::Receiver<Answer<Q>>) {
        pool.jobs_held.inc();
        let (reply, answer) = oneshot::channel();
        let held = Held(pool.jobs_held.clone());
        let traffic = Arc::clone(&pool.traffic);
        (Self { question, deadline, reply, nodes: pool.nodes.clone(), traffic, held }, answer)
    }

    fn answer(&self, solver: &mut Solver) -> Answer<Q> {
        if self.deadline.is_some_and(|deadline| deadline.begin_by <= Instant::now()) {
            return Err(PoolError::OutOfTime);
        }
        // A run of searches that are each too short to ask below would never give way.
        self.traffic.give_way(Instant::now());
        let keep_going = || {
            let now = Instant::now();
            self.traffic.give_way(now);
            let is_late = self.deadline.is_some_and(|deadline| deadline.end_by <= now);
            !is_late && !self.reply.is_closed()
        };
        Ok(self.question.answer(solver, Limits::while_true(&keep_going))?)
    }
}

impl<Q: Question<Answer: Send> + Send> Job for Task<Q> {
    fn run(self: Box<Self>, solver: &mut Solver, free_its_place: &dyn Fn()) {
        let nodes_before = solver.nodes();
        // The solver stays usable after a panic, because its table only ever holds finished proofs.
        let answer = catch_unwind(AssertUnwindSafe(|| self.answer(solver)));
        self.nodes.inc_by(solver.nodes() - nodes_before);
        free_its_place();
        drop(self.held);
        let _ = self.reply.send(answer.unwrap_or(Err(PoolError::Panicked)));
    }
}

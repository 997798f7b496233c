//! The threads that answer the engine's questions, away from the HTTP workers.
//!
//! Pictures, short searches and long searches have a lane each, so that none waits for a slower kind.

mod lane;
mod queue;
mod task;
#[cfg(test)]
mod tests;
mod traffic;

use std::{
    io,
    num::NonZero,
    sync::Arc,
    time::{Duration, Instant},
};

use futures_util::future::{Either, ready};
use prometheus_client::metrics::{counter::Counter, gauge::Gauge};
use tictactoe_engine::{
    Solver,
    question::{Cost, Limits, Question, QuestionError},
};
use tokio::time::timeout_at;

use lane::Lane;
pub(crate) use queue::Caller;
pub(crate) use task::Task;
use traffic::Traffic;

// Linux sets priority for each thread. Any lower, and other programs on a busy machine would starve
// a report. Cheap requests get ahead because searches give way to them; see [`Traffic`].
const SHORT_NICENESS: i32 = 0;
const LONG_NICENESS: i32 = 1;

pub(crate) struct PoolSize {
    /// For each lane.
    pub threads: NonZero<u16>,
    /// How many jobs may wait in each lane.
    pub queue: u16,
    /// How long one request may take, waiting included.
    pub deadline: Duration,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum PoolError {
    #[error("the solver's queue is full")]
    Full,
    #[error("the solver ran out of time")]
    OutOfTime,
    #[error("a solver job panicked")]
    Panicked,
    /// The question has no answer, however long it may take.
    #[error(transparent)]
    Refused(QuestionError),
}

impl From<QuestionError> for PoolError {
    fn from(error: QuestionError) -> Self {
        match error {
            QuestionError::Stopped => Self::OutOfTime,
            error => Self::Refused(error),
        }
    }
}

pub(crate) struct Pool {
    pictures: Arc<Lane>,
    short: Arc<Lane>,
    long: Arc<Lane>,
    deadline: Duration,
    pub traffic: Arc<Traffic>,
    /// The jobs that wait or run.
    pub jobs_held: Gauge,
    pub nodes: Counter,
}

impl Pool {
    pub fn start(size: &PoolSize) -> io::Result<Self> {
        Ok(Self {
            pictures: Lane::start(size, SHORT_NICENESS, size.deadline)?,
            short: Lane::start(size, SHORT_NICENESS, size.deadline)?,
            // The longest searches take a third of the deadline. Were they started later, a full
            // queue would have the threads do nothing but work that gets cut off.
            long: Lane::start(size, LONG_NICENESS, size.deadline * 2 / 3)?,
            deadline: size.deadline,
            traffic: Arc::new(Traffic::new()),
            jobs_held: Gauge::default(),
            nodes: Counter::default(),
        })
    }

    /// Answers `question` in full or not at all, and stops if the future is dropped. A look-up is
    /// done on the caller's thread. Rooms wait as long as it takes.
    // An `async fn` would hold the question, and every move would allocate and copy room for that.
    pub fn ask<Q>(
        &self,
        caller: Caller,
        question: Q,
    ) -> impl Future<Output = Result<Q::Answer, PoolError>>
    where
        Q: Question<Answer: Clone + Send + Sync> + Send + 'static,
    {
        if question.cost() == Cost::LookUp {
            let answer = question.answer(&mut Solver::for_look_ups(), Limits::NONE);
            return Either::Left(ready(answer.map_err(PoolError::from)));
        }
        let task = Task::new(question, self);
        // Boxed, so that look-ups do not carry its weight.
        Either::Right(Box::pin(async move { self.wait_for(caller, &task).await }))
    }

    /// The same for a task that other callers may wait for too.
    pub async fn wait_for<T>(&self, caller: Caller, task: &Task<T>) -> Result<T, PoolError>
    where
        T: Clone + Send + Sync + 'static,
    {
        let lane = match task.cost {
            Cost::Picture => &self.pictures,
            Cost::LookUp | Cost::Search => &self.short,
            Cost::LongSearch => &self.long,
        };
        let queue = |ticket| lane.add(caller, task.effort, ticket);
        if caller == Caller::Rooms {
            let _turn_of_the_rooms = lane.turns_of_the_rooms.acquire().await;
            let _place = task.ticket(None).and_then(queue);
            return task.answer().await;
        }

        let now = Instant::now();
        let begin_by = now + lane.longest_wait;
        // One who gets no place can still be served on the ticket of another.
        let place = task.ticket(Some(begin_by)).and_then(queue);
        match timeout_at(begin_by.into(), task.begins()).await {
            Ok(true) => drop(place),
            Ok(false) if Instant::now() < begin_by => return Err(PoolError::Full),
            Ok(false) | Err(_) => return Err(PoolError::OutOfTime),
        }
        let end_by = now + self.deadline;
        timeout_at(end_by.into(), task.answer()).await.unwrap_or(Err(PoolError::OutOfTime))
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        for lane in [&self.pictures, &self.short, &self.long] {
            lane.close();
        }
    }
}

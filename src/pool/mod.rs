//! The threads that think. Searches run here, away from the HTTP workers.
//!
//! Pictures, short searches and long searches have a lane each, so that none waits for a slower kind.

mod queue;

use std::{
    io,
    num::NonZero,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use prometheus_client::metrics::{counter::Counter, gauge::Gauge};
use tictactoe_engine::{
    Solver,
    question::{Cost, Question},
};
use tokio::sync::{Semaphore, oneshot};

pub(crate) use queue::Caller;
use queue::{Queue, Turn};

/// It calls its second argument when the work is done, and before it answers.
type Job = Box<dyn FnOnce(&mut Solver, &dyn Fn()) + Send>;

pub(crate) struct PoolSize {
    /// For each lane.
    pub threads: NonZero<u16>,
    /// How many jobs may wait in each lane.
    pub queue: u16,
    /// How long one request may take, waiting included.
    pub deadline: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(crate) enum PoolError {
    #[error("the solver's queue is full")]
    Full,
    #[error("the solver ran out of time")]
    OutOfTime,
    #[error("a solver job panicked")]
    Panicked,
}

pub(crate) struct Pool {
    pictures: Arc<Lane>,
    short: Arc<Lane>,
    long: Arc<Lane>,
    deadline: Duration,
    pub jobs_held: Gauge,
    pub nodes: Counter,
}

/// A queue, which some threads serve.
struct Lane {
    /// `None` once the pool is gone.
    queue: Mutex<Option<Queue<Job>>>,
    has_news: Condvar,
    /// One for each thread, which keeps the queue short however many rooms wait.
    patient_turns: Semaphore,
    /// A job that has waited longer is refused unstarted.
    longest_wait: Duration,
}

/// Counts as a job that waits or runs, until it is dropped.
struct Held(Gauge);

impl Drop for Held {
    fn drop(&mut self) {
        self.0.dec();
    }
}

/// Takes a job out of its queue when its caller leaves.
struct Waiting<'a>(&'a Lane, Turn);

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        self.0.queue().iter_mut().for_each(|queue| queue.withdraw(self.1));
    }
}

impl Pool {
    pub fn start(size: &PoolSize) -> io::Result<Self> {
        Ok(Self {
            pictures: Lane::start(size, 5, size.deadline)?,
            short: Lane::start(size, 5, size.deadline)?,
            // The longest searches take a third of the deadline. Were they started later, a full
            // queue would have the threads do nothing but work that gets cut off.
            long: Lane::start(size, 10, size.deadline * 2 / 3)?,
            deadline: size.deadline,
            jobs_held: Gauge::default(),
            nodes: Counter::default(),
        })
    }

    /// Answers `question` in full or not at all, and stops if the future is dropped. A look-up is
    /// done on the caller's thread. Rooms wait as long as it takes.
    pub async fn ask<Q>(&self, caller: Caller, question: Q) -> Result<Q::Answer, PoolError>
    where
        Q: Question<Answer: Send> + Send + 'static,
    {
        let lane = match question.cost() {
            Cost::LookUp => {
                let answer = question.answer(&mut Solver::for_look_ups(), &|| true);
                return answer.map_err(|_| PoolError::OutOfTime);
            }
            Cost::Picture => &self.pictures,
            Cost::Search => &self.short,
            Cost::LongSearch => &self.long,
        };
        // Boxed, so that look-ups do not carry its weight.
        Box::pin(self.search(lane, caller, question)).await
    }

    async fn search<Q>(
        &self,
        lane: &Lane,
        caller: Caller,
        question: Q,
    ) -> Result<Q::Answer, PoolError>
    where
        Q: Question<Answer: Send> + Send + 'static,
    {
        self.jobs_held.inc();
        let held = Held(self.jobs_held.clone());
        let (_patient_turn, timed_from) = match caller {
            Caller::Rooms => (lane.patient_turns.acquire().await.ok(), None),
            Caller::Client(_) => (None, Some(Instant::now())),
        };
        let deadline = self.deadline;
        let longest_wait = lane.longest_wait;
        let nodes = self.nodes.clone();
        let is_within = move |limit| timed_from.is_none_or(|from| from.elapsed() < limit);
        let effort = question.effort();
        let (reply, answer) = oneshot::channel();
        let job = move |solver: &mut Solver, free_the_place: &dyn Fn()| {
            let before = solver.nodes();
            let go_on = || {
                // On a shared core, a cheap request would otherwise wait out a whole time slice.
                thread::yield_now();
                is_within(deadline) && !reply.is_closed()
            };
            let work = || is_within(longest_wait).then(|| question.answer(solver, &go_on).ok());
            // The solver stays usable after a panic, because its table only ever holds finished proofs.
            let result = catch_unwind(AssertUnwindSafe(work)).map_err(|_| PoolError::Panicked);
            nodes.inc_by(solver.nodes() - before);
            // Freed first, so that the caller's next request finds the place empty.
            free_the_place();
            drop(held);
            let _ =
                reply.send(result.and_then(|answer| answer.flatten().ok_or(PoolError::OutOfTime)));
        };
        let turn = lane.queue().as_mut().and_then(|queue| queue.add(caller, effort, Box::new(job)));
        let _waiting = Waiting(lane, turn.ok_or(PoolError::Full)?);
        lane.has_news.notify_one();
        answer.await.unwrap_or(Err(PoolError::Full))
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        for lane in [&self.pictures, &self.short, &self.long] {
            *lane.queue() = None;
            lane.has_news.notify_all();
        }
    }
}

impl Lane {
    fn start(size: &PoolSize, niceness: i32, longest_wait: Duration) -> io::Result<Arc<Self>> {
        let threads = usize::from(size.threads.get());
        let lane = Arc::new(Self {
            queue: Mutex::new(Some(Queue::new(threads + usize::from(size.queue)))),
            has_news: Condvar::new(),
            patient_turns: Semaphore::new(threads),
            longest_wait,
        });
        for _ in 0..threads {
            let lane = Arc::clone(&lane);
            let solver = Solver::for_look_ups();
            thread::Builder::new()
                .name("solver".into())
                .spawn(move || lane.work(solver, niceness))?;
        }
        Ok(lane)
    }

    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    fn work(&self, mut solver: Solver, niceness: i32) {
        // Linux sets priority per thread. This lets cheap requests overtake searches; a much lower
        // one would starve the searches whenever the HTTP workers are busy.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(niceness);

        while let Some((turn, job)) = self.next_job() {
            job(&mut solver, &|| self.queue().iter_mut().for_each(|queue| queue.finish(turn)));
        }
    }

    fn next_job(&self) -> Option<(Turn, Job)> {
        let mut queue = self.queue();
        loop {
            match queue.as_mut()?.start() {
                None => queue = self.has_news.wait(queue).unwrap_or_else(PoisonError::into_inner),
                next => return next,
            }
        }
    }

    fn queue(&self) -> MutexGuard<'_, Option<Queue<Job>>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests;

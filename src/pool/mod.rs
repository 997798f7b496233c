//! The threads that think. Searches run here, away from the HTTP workers.
//!
//! Short and long searches have a lane each, so that a long one never delays a short one.

use std::{
    io,
    num::NonZero,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Mutex, mpsc},
    thread,
    time::{Duration, Instant},
};

use prometheus_client::metrics::{counter::Counter, gauge::Gauge};
use tictactoe_engine::{
    Solver,
    question::{Cost, Question},
};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

type Job = Box<dyn FnOnce(&mut Solver) + Send>;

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
    short: Lane,
    long: Lane,
    deadline: Duration,
    pub jobs_held: Gauge,
    pub nodes: Counter,
}

/// A queue and the threads that serve it.
struct Lane {
    jobs: mpsc::Sender<Job>,
    places: Arc<Semaphore>,
    /// One for each thread, so that patient jobs leave the queue to requests.
    patient_turns: Semaphore,
    /// A job that has waited longer is refused unstarted.
    longest_wait: Duration,
}

/// A job's place in the pool. The job owns it, so a caller who leaves frees nothing early.
struct Place {
    _permit: OwnedSemaphorePermit,
    jobs_held: Gauge,
}

impl Drop for Place {
    fn drop(&mut self) {
        self.jobs_held.dec();
    }
}

impl Pool {
    pub fn start(size: &PoolSize) -> io::Result<Self> {
        Ok(Self {
            short: Lane::start(size, 5, size.deadline)?,
            // The longest searches take a third of the deadline. Were they started later, a full
            // queue would have the threads do nothing but work that gets cut off.
            long: Lane::start(size, 10, size.deadline * 2 / 3)?,
            deadline: size.deadline,
            jobs_held: Gauge::default(),
            nodes: Counter::default(),
        })
    }

    /// Answers `question` in full or not at all. A look-up is done on the caller's thread.
    pub async fn ask<Q>(&self, question: Q) -> Result<Q::Answer, PoolError>
    where
        Q: Question<Answer: Send> + Send + 'static,
    {
        let Some(lane) = self.lane_for(&question) else { return look_up(&question) };
        let permit = Arc::clone(&lane.places).try_acquire_owned().map_err(|_| PoolError::Full)?;
        // Boxed, so that look-ups do not carry its weight.
        Box::pin(self.run(lane, permit, question, Some(Instant::now()))).await
    }

    /// As [`Self::ask`], but it waits for a place and has no deadline.
    pub async fn ask_patiently<Q>(&self, question: Q) -> Result<Q::Answer, PoolError>
    where
        Q: Question<Answer: Send> + Send + 'static,
    {
        let Some(lane) = self.lane_for(&question) else { return look_up(&question) };
        let _turn = lane.patient_turns.acquire().await;
        let permit = Arc::clone(&lane.places).acquire_owned().await.map_err(|_| PoolError::Full)?;
        self.run(lane, permit, question, None).await
    }

    fn lane_for(&self, question: &impl Question) -> Option<&Lane> {
        match question.cost() {
            Cost::LookUp => None,
            Cost::Search => Some(&self.short),
            Cost::LongSearch => Some(&self.long),
        }
    }

    async fn run<Q>(
        &self,
        lane: &Lane,
        permit: OwnedSemaphorePermit,
        question: Q,
        timed_from: Option<Instant>,
    ) -> Result<Q::Answer, PoolError>
    where
        Q: Question<Answer: Send> + Send + 'static,
    {
        self.jobs_held.inc();
        let place = Place { _permit: permit, jobs_held: self.jobs_held.clone() };
        let (deadline, longest_wait, nodes) =
            (self.deadline, lane.longest_wait, self.nodes.clone());
        let is_within = move |limit| timed_from.is_none_or(|from| from.elapsed() < limit);
        let (reply, answer) = oneshot::channel();
        let job = move |solver: &mut Solver| {
            let before = solver.nodes();
            let go_on = || {
                // On a shared core, a cheap request would otherwise wait out a whole time slice.
                thread::yield_now();
                is_within(deadline)
            };
            let result =
                is_within(longest_wait).then(|| question.answer(solver, &go_on).ok()).flatten();
            nodes.inc_by(solver.nodes() - before);
            // Freed first, so that the caller's next request finds the place empty.
            drop(place);
            let _ = reply.send(result);
        };
        lane.jobs.send(Box::new(job)).map_err(|_| PoolError::Panicked)?;
        answer.await.map_err(|_| PoolError::Panicked)?.ok_or(PoolError::OutOfTime)
    }
}

fn look_up<Q: Question>(question: &Q) -> Result<Q::Answer, PoolError> {
    question.answer(&mut Solver::for_look_ups(), &|| true).map_err(|_| PoolError::OutOfTime)
}

impl Lane {
    fn start(size: &PoolSize, niceness: i32, longest_wait: Duration) -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel();
        let queue = Arc::new(Mutex::new(queue));
        for _ in 0..size.threads.get() {
            let (queue, solver) = (Arc::clone(&queue), Solver::new());
            thread::Builder::new()
                .name("solver".into())
                .spawn(move || work(&queue, solver, niceness))?;
        }
        let places = usize::from(size.threads.get()) + usize::from(size.queue);
        let patient_turns = Semaphore::new(size.threads.get().into());
        Ok(Self { jobs, places: Arc::new(Semaphore::new(places)), patient_turns, longest_wait })
    }
}

/// The solver stays usable after a panic, because its table only ever holds finished proofs.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
fn work(queue: &Mutex<mpsc::Receiver<Job>>, mut solver: Solver, niceness: i32) {
    // Linux sets priority per thread. This lets cheap requests overtake searches; a much lower
    // one would starve the searches whenever the HTTP workers are busy.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(niceness);

    while let Some(job) = queue.lock().ok().and_then(|queue| queue.recv().ok()) {
        let _ = catch_unwind(AssertUnwindSafe(|| job(&mut solver)));
    }
}

#[cfg(test)]
mod tests;

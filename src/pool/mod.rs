//! The threads that think. Searches run here, away from the HTTP workers.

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
    pub threads: NonZero<u16>,
    /// How many jobs may wait for a thread.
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
    lane: Lane,
    deadline: Duration,
    pub jobs_held: Gauge,
    pub nodes: Counter,
}

/// A queue and the threads that serve it.
struct Lane {
    jobs: mpsc::Sender<Job>,
    places: Arc<Semaphore>,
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
            lane: Lane::start(size, 5)?,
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
        let lane = match question.cost() {
            Cost::LookUp => {
                let answer = question.answer(&mut Solver::for_look_ups(), &|| true);
                return answer.map_err(|_| PoolError::OutOfTime);
            }
            Cost::Search => &self.lane,
        };
        let permit = Arc::clone(&lane.places).try_acquire_owned().map_err(|_| PoolError::Full)?;
        self.jobs_held.inc();
        let place = Place { _permit: permit, jobs_held: self.jobs_held.clone() };
        let (deadline, nodes) = (Instant::now() + self.deadline, self.nodes.clone());
        let (reply, answer) = oneshot::channel();
        let job = move |solver: &mut Solver| {
            let before = solver.nodes();
            let go_on = || {
                // On a shared core, a cheap request would otherwise wait out a whole time slice.
                thread::yield_now();
                Instant::now() < deadline
            };
            let result = go_on().then(|| question.answer(solver, &go_on).ok()).flatten();
            nodes.inc_by(solver.nodes() - before);
            // Freed first, so that the caller's next request finds the place empty.
            drop(place);
            let _ = reply.send(result);
        };
        lane.jobs.send(Box::new(job)).map_err(|_| PoolError::Panicked)?;
        answer.await.map_err(|_| PoolError::Panicked)?.ok_or(PoolError::OutOfTime)
    }
}

impl Lane {
    fn start(size: &PoolSize, niceness: i32) -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel();
        let queue = Arc::new(Mutex::new(queue));
        for _ in 0..size.threads.get() {
            let (queue, solver) = (Arc::clone(&queue), Solver::new());
            thread::Builder::new()
                .name("solver".into())
                .spawn(move || work(&queue, solver, niceness))?;
        }
        let places = usize::from(size.threads.get()) + usize::from(size.queue);
        Ok(Self { jobs, places: Arc::new(Semaphore::new(places)) })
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

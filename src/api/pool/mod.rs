//! Runs searches on a fixed number of threads, away from the HTTP workers.

use std::{
    io,
    num::NonZero,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Mutex, mpsc},
    thread,
    time::{Duration, Instant},
};

use prometheus_client::metrics::{counter::Counter, gauge::Gauge};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use super::{Code, Problem};
use crate::solver::{Oracle, Solver, Unsolved, look_up};

type Job = Box<dyn FnOnce(&mut Solver) + Send>;

pub(crate) struct PoolSize {
    pub threads: NonZero<u16>,
    /// How many jobs may wait for a thread.
    pub queue: u16,
    /// How long one request may take, waiting included.
    pub deadline: Duration,
}

pub(crate) struct SolverPool {
    jobs: mpsc::Sender<Job>,
    places: Arc<Semaphore>,
    deadline: Duration,
    pub(super) jobs_held: Gauge,
    pub(super) nodes: Counter,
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

impl SolverPool {
    /// Allocates every table that the pool will ever use.
    pub fn start(size: &PoolSize) -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel();
        let queue = Arc::new(Mutex::new(queue));
        for _ in 0..size.threads.get() {
            let (queue, solver) = (Arc::clone(&queue), Solver::new());
            thread::Builder::new().name("solver".into()).spawn(move || work(&queue, solver))?;
        }
        let places =
            Arc::new(Semaphore::new(usize::from(size.threads.get()) + usize::from(size.queue)));
        Ok(Self {
            jobs,
            places,
            deadline: size.deadline,
            jobs_held: Gauge::default(),
            nodes: Counter::default(),
        })
    }

    /// Answers `question` exactly or not at all. It queues only if it turns out to need a search.
    pub async fn solve<T: Send + 'static>(
        &self,
        question: impl Fn(&mut Oracle<Unsolved>) -> Result<T, Unsolved> + Send + 'static,
    ) -> Result<T, Problem> {
        if let Ok(answer) = question(&mut look_up) {
            return Ok(answer);
        }
        let place = self.take_place().ok_or_else(|| overloaded("The solver's queue is full"))?;
        let (deadline, nodes) = (Instant::now() + self.deadline, self.nodes.clone());
        let (reply, answer) = oneshot::channel();
        let job = move |solver: &mut Solver| {
            let before = solver.nodes();
            let go_on = || {
                // On a shared core, a cheap request would otherwise wait out a whole time slice.
                thread::yield_now();
                Instant::now() < deadline
            };
            let result =
                if go_on() { question(&mut solver.oracle_while(go_on)) } else { Err(Unsolved) };
            nodes.inc_by(solver.nodes() - before);
            // Freed first, so that the caller's next request finds the place empty.
            drop(place);
            let _ = reply.send(result);
        };
        self.jobs
            .send(Box::new(job))
            .map_err(|_| Problem::internal("the solver threads are gone"))?;
        let result = answer.await.map_err(|_| Problem::internal("a solver job panicked"))?;
        result.map_err(|Unsolved| overloaded("The solver ran out of time"))
    }

    fn take_place(&self) -> Option<Place> {
        let permit = Arc::clone(&self.places).try_acquire_owned().ok()?;
        self.jobs_held.inc();
        Some(Place { _permit: permit, jobs_held: self.jobs_held.clone() })
    }
}

fn overloaded(cause: &str) -> Problem {
    Problem::new(Code::Overloaded, format!("{cause}; try again in a moment.")).retry_after(1)
}

/// The solver stays usable after a panic, because its table only ever holds finished proofs.
fn work(queue: &Mutex<mpsc::Receiver<Job>>, mut solver: Solver) {
    // Linux sets priority per thread. This lets cheap requests overtake searches; a much lower
    // one would starve the searches whenever the HTTP workers are busy.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(5);

    while let Some(job) = queue.lock().ok().and_then(|queue| queue.recv().ok()) {
        let _ = catch_unwind(AssertUnwindSafe(|| job(&mut solver)));
    }
}

#[cfg(test)]
mod tests;

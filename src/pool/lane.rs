//! A queue of jobs, and the threads that serve it.

use std::{
    io,
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    thread,
    time::Duration,
};

use tictactoe_engine::Solver;
use tokio::sync::Semaphore;

use super::{
    PoolSize,
    queue::{Caller, Queue, Turn},
};

pub(super) trait Job: Send {
    /// Calls `free_its_place` before it answers, so that the caller's next request finds room.
    fn run(self: Box<Self>, solver: &mut Solver, free_its_place: &dyn Fn());
}

pub(super) struct Lane {
    state: Mutex<State>,
    has_news: Condvar,
    /// One for each thread, which keeps the queue short however many rooms wait.
    pub turns_of_the_rooms: Semaphore,
    pub longest_wait: Duration,
}

struct State {
    queue: Queue<Box<dyn Job>>,
    is_closed: bool,
}

/// A job's place in the queue. Dropping it withdraws the job, unless that has begun.
pub(super) struct Place<'a> {
    lane: &'a Lane,
    turn: Turn,
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        self.lane.state().queue.withdraw(self.turn);
    }
}

impl Lane {
    pub fn start(size: &PoolSize, niceness: i32, longest_wait: Duration) -> io::Result<Arc<Self>> {
        let threads = usize::from(size.threads.get());
        let queue = Queue::new(threads + usize::from(size.queue));
        let lane = Arc::new(Self {
            state: Mutex::new(State { queue, is_closed: false }),
            has_news: Condvar::new(),
            turns_of_the_rooms: Semaphore::new(threads),
            longest_wait,
        });
        for _ in 0..threads {
            let lane = Arc::clone(&lane);
            thread::Builder::new().name("solver".into()).spawn(move || lane.work(niceness))?;
        }
        Ok(lane)
    }

    /// `None` if the queue is full.
    pub fn add(&self, caller: Caller, effort: u8, job: Box<dyn Job>) -> Option<Place<'_>> {
        let turn = self.state().queue.add(caller, effort, job)?;
        self.has_news.notify_one();
        Some(Place { lane: self, turn })
    }

    /// Ends each thread after its present job.
    pub fn close(&self) {
        self.state().is_closed = true;
        self.has_news.notify_all();
    }

    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    fn work(&self, niceness: i32) {
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(niceness);

        let mut solver = Solver::for_look_ups();
        while let Some((turn, job)) = self.next_job() {
            job.run(&mut solver, &|| self.state().queue.finish(turn));
        }
    }

    fn next_job(&self) -> Option<(Turn, Box<dyn Job>)> {
        let mut state = self.state();
        while !state.is_closed {
            if let Some(next) = state.queue.start() {
                return Some(next);
            }
            state = self.has_news.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

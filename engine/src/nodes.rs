//! Counting work, and stopping it.

/// How long some work may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cost {
    /// Microseconds: it needs no search.
    LookUp,
    /// A few milliseconds of drawing, which should not wait for any search.
    Picture,
    /// Milliseconds: a search on up to 25 cells.
    Search,
    /// A tenth of a second or more: a search on a larger board.
    LongSearch,
}

/// The work was told to stop before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search was stopped")]
pub struct Stopped;

/// Counts the positions that a search visits, and asks now and then whether to go on.
pub(crate) struct NodeCounter<'a> {
    nodes: &'a mut u64,
    go_on: &'a dyn Fn() -> bool,
    /// The count at which a budget runs out.
    limit: u64,
}

impl<'a> NodeCounter<'a> {
    /// A fraction of a millisecond of work.
    const NODES_BETWEEN_CHECKS: u64 = 1024;

    pub fn new(nodes: &'a mut u64, go_on: &'a dyn Fn() -> bool) -> Self {
        Self { nodes, go_on, limit: u64::MAX }
    }

    pub fn visit(&mut self) -> Result<(), Stopped> {
        if *self.nodes >= self.limit {
            return Err(Stopped);
        }
        *self.nodes += 1;
        let is_due = self.nodes.is_multiple_of(Self::NODES_BETWEEN_CHECKS);
        if is_due && !(self.go_on)() { Err(Stopped) } else { Ok(()) }
    }

    /// Counts other work as so many `nodes`.
    pub fn spend(&mut self, nodes: u64) -> Result<(), Stopped> {
        (0..nodes).try_for_each(|_| self.visit())
    }

    /// Fails if the work is to stop, so that a search cut short does not pass for a whole one.
    pub fn check(&self) -> Result<(), Stopped> {
        if (self.go_on)() { Ok(()) } else { Err(Stopped) }
    }

    /// What remains of the budget.
    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(*self.nodes)
    }

    /// The same count, for a search that wants to own it for a while.
    pub fn lend(&mut self) -> NodeCounter<'_> {
        NodeCounter { nodes: self.nodes, go_on: self.go_on, limit: self.limit }
    }

    /// The same count, which also stops after at most `budget` more nodes.
    pub fn within(&mut self, budget: u64) -> NodeCounter<'_> {
        NodeCounter { limit: self.limit.min(*self.nodes + budget), ..self.lend() }
    }
}

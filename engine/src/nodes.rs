//! Counting the nodes of a search, and stopping it.

/// The counter has reached its limit, or the caller has given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stopped;

/// So many parts of a budget, out of so many.
#[derive(Clone, Copy)]
pub(crate) struct Share(pub u64, pub u64);

impl Share {
    pub fn of(self, whole: u64) -> u64 {
        whole * self.0 / self.1
    }

    /// What it leaves.
    pub fn rest_of(self, whole: u64) -> u64 {
        whole - self.of(whole)
    }
}

/// Counts the positions that a search visits, and asks now and then whether to keep going.
pub(crate) struct NodeCounter<'a> {
    nodes: &'a mut u64,
    keep_going: &'a dyn Fn() -> bool,
    /// The count at which the budget runs out.
    limit: u64,
}

#[must_use]
pub(crate) struct Limit(u64);

impl<'a> NodeCounter<'a> {
    /// A fraction of a millisecond of work.
    const NODES_BETWEEN_CHECKS: u64 = 1024;

    pub fn new(nodes: &'a mut u64, keep_going: &'a dyn Fn() -> bool) -> Self {
        Self { nodes, keep_going, limit: u64::MAX }
    }

    pub fn visit(&mut self) -> Result<(), Stopped> {
        if *self.nodes >= self.limit {
            return Err(Stopped);
        }
        *self.nodes += 1;
        if self.nodes.is_multiple_of(Self::NODES_BETWEEN_CHECKS) {
            self.check()?;
        }
        Ok(())
    }

    /// Counts other work as so many `nodes`.
    pub fn spend(&mut self, nodes: u64) -> Result<(), Stopped> {
        (0..nodes).try_for_each(|_| self.visit())
    }

    /// Fails if the caller has given up, so that a search cut short does not pass for a whole one.
    pub fn check(&self) -> Result<(), Stopped> {
        if (self.keep_going)() { Ok(()) } else { Err(Stopped) }
    }

    /// What remains of the budget.
    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(*self.nodes)
    }

    /// Stops after at most `budget` more nodes, until the old limit is given to [`Self::widen`].
    pub fn narrow(&mut self, budget: u64) -> Limit {
        let old = Limit(self.limit);
        self.limit = self.limit.min(*self.nodes + budget);
        old
    }

    pub fn widen(&mut self, old: Limit) {
        self.limit = old.0;
    }

    /// The same count, for a search that wants to own it for a while.
    pub fn reborrow(&mut self) -> NodeCounter<'_> {
        NodeCounter { nodes: self.nodes, keep_going: self.keep_going, limit: self.limit }
    }

    /// The same count, which also stops after at most `budget` more nodes.
    pub fn within(&mut self, budget: u64) -> NodeCounter<'_> {
        NodeCounter { limit: self.limit.min(*self.nodes + budget), ..self.reborrow() }
    }
}

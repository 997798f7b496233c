//! What answers a question: the exact solver where the game is solved, and a search elsewhere.
//!
//! Whatever an engine returns is whole. If its caller has given up, it fails with [`Stopped`].

pub(crate) mod perfect;
#[cfg(feature = "internals")]
mod player;
mod rng;
mod search;
mod solver;
mod win_search;

use crate::{
    game::{Cell, Position},
    nodes::{NodeCounter, Stopped},
    search::{Budget, Ranking},
    solver::ExactSolver,
};
#[cfg(feature = "internals")]
pub use player::Player;
pub(crate) use rng::MoveRng;
pub(crate) use search::Search;
pub use solver::Solver;
pub(crate) use win_search::WinSearch;

/// A [`Solver`] at work on one game. A solved game needs no budget, and ignores any.
pub(crate) enum Engine<'a> {
    Exact(ExactSolver<'a>),
    Search(Search<'a>),
}

impl<'a> Engine<'a> {
    /// The `top` best moves of a position that is on, with their lines.
    pub fn rank(
        &mut self,
        position: &Position,
        top: usize,
        budget: Budget,
    ) -> Result<Ranking, Stopped> {
        match self {
            Self::Exact(exact) => perfect::ranking(position, top, exact),
            Self::Search(search) => search.rank(position, top, budget),
        }
    }

    /// The move that [`Self::rank`] puts first.
    pub fn best_move(
        &mut self,
        position: &Position,
        budget: Budget,
    ) -> Result<Option<Cell>, Stopped> {
        match self {
            Self::Exact(exact) => perfect::best_move(position, exact),
            Self::Search(search) => Ok(Some(search.rank(position, 1, budget)?.moves[0].cell)),
        }
    }

    /// One of the best moves. A search may take one that looks worse by `variety`, in expected points.
    pub fn choose(
        &mut self,
        position: &Position,
        budget: Budget,
        variety: f32,
        rng: &mut MoveRng,
    ) -> Result<Option<Cell>, Stopped> {
        match self {
            Self::Exact(exact) => Ok(rng.pick(perfect::choices(position, exact)?)),
            Self::Search(search) => search.choose(position, budget, variety, rng),
        }
    }

    /// To prove wins within a few moves, by the same work whatever was asked before.
    pub fn win_search(&mut self) -> WinSearch<'_> {
        WinSearch::new(self.counter().reborrow())
    }

    /// `None` if the game is not solved.
    pub fn exact(&mut self) -> Option<&mut ExactSolver<'a>> {
        match self {
            Self::Exact(exact) => Some(exact),
            Self::Search(_) => None,
        }
    }

    /// Does `work` within so many more `nodes`. `None` if they ran out first.
    pub fn attempt<T>(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Stopped>,
    ) -> Result<Option<T>, Stopped> {
        let wider = self.counter().narrow(nodes);
        let result = work(self);
        self.counter().widen(wider);
        self.counter().check()?;
        Ok(result.ok())
    }

    /// What remains of an [attempt](Self::attempt).
    pub fn nodes_left(&mut self) -> u64 {
        self.counter().left()
    }

    /// Counts other work as so many `nodes`.
    pub fn spend(&mut self, nodes: u64) -> Result<(), Stopped> {
        self.counter().spend(nodes)
    }

    fn counter(&mut self) -> &mut NodeCounter<'a> {
        match self {
            Self::Exact(exact) => &mut exact.counter,
            Self::Search(search) => &mut search.counter,
        }
    }
}

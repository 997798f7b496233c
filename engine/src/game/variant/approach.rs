//! Who plays each game. A new variant does not compile until it has its arm here, and the rest of
//! the engine matches on these answers and never on a variant.

use super::{Rules, Variant};

#[derive(Clone, Copy)]
pub(crate) struct Approach {
    /// `None` if the game is not solved.
    pub solver: Option<SolverKind>,
    /// `None` if every board of the game is solved.
    pub search: Option<SearchKind>,
    pub tactics: Tactics,
    pub layout: Layout,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SolverKind {
    /// It prunes by threats, which is sound only where a mark never hurts its owner.
    Standard,
    Misere,
    Vanishing,
}

#[derive(Clone, Copy)]
pub(crate) enum SearchKind {
    Rows,
    Ultimate,
}

/// How the levels and the lower skills find their moves.
#[derive(Clone, Copy)]
pub(crate) enum Tactics {
    /// By the lines that are open. Marks must stay, and every free cell must be a legal move.
    Lines,
    /// By trying each move on the referee.
    Trial,
}

/// How the board is drawn.
#[derive(Clone, Copy)]
pub(crate) enum Layout {
    Grid,
    SubBoards,
}

impl Rules {
    pub(crate) fn approach(self) -> Approach {
        let (solver, search, tactics, layout) = match self.variant() {
            Variant::Standard => {
                let solver = (self.shape().longer_side() <= 6).then_some(SolverKind::Standard);
                (solver, Some(SearchKind::Rows), Tactics::Lines, Layout::Grid)
            }
            Variant::ExactFive | Variant::Caro => {
                (None, Some(SearchKind::Rows), Tactics::Lines, Layout::Grid)
            }
            Variant::Misere => (Some(SolverKind::Misere), None, Tactics::Trial, Layout::Grid),
            Variant::Vanishing => (Some(SolverKind::Vanishing), None, Tactics::Trial, Layout::Grid),
            Variant::Ultimate => {
                (None, Some(SearchKind::Ultimate), Tactics::Trial, Layout::SubBoards)
            }
        };
        Approach { solver, search, tactics, layout }
    }
}

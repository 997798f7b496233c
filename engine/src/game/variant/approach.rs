//! Who plays each game. A new variant does not compile until it has its arm here, and the rest of
//! the engine matches on these answers and never on a variant.

use super::{Rules, Variant};

/// The standard game is solved on sides up to this.
const LONGEST_SOLVED_SIDE: u8 = 6;

#[derive(Clone, Copy)]
pub(crate) struct Approach {
    pub method: Method,
    pub tactics: Tactics,
    pub layout: Layout,
    pub lessons: Lessons,
}

/// How the best move is found.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Method {
    Exact(SolverKind),
    Search(SearchKind),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SolverKind {
    /// It prunes by threats, which is sound only where a mark never hurts its owner.
    Standard,
    Misere,
    Vanishing,
}

#[derive(Clone, Copy, PartialEq)]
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

/// Which reasons the coach gives.
#[derive(Clone, Copy)]
pub(crate) enum Lessons {
    Rows,
    Misere,
    Vanishing,
    Ultimate,
}

impl Rules {
    pub(crate) fn approach(self) -> Approach {
        let rows = Approach {
            method: Method::Search(SearchKind::Rows),
            tactics: Tactics::Lines,
            layout: Layout::Grid,
            lessons: Lessons::Rows,
        };
        let by_trial =
            |method, layout, lessons| Approach { method, tactics: Tactics::Trial, layout, lessons };
        match self.variant() {
            Variant::Standard if self.shape().longer_side() <= LONGEST_SOLVED_SIDE => {
                Approach { method: Method::Exact(SolverKind::Standard), ..rows }
            }
            Variant::Standard | Variant::ExactFive | Variant::Caro => rows,
            Variant::Misere => {
                by_trial(Method::Exact(SolverKind::Misere), Layout::Grid, Lessons::Misere)
            }
            Variant::Vanishing => {
                by_trial(Method::Exact(SolverKind::Vanishing), Layout::Grid, Lessons::Vanishing)
            }
            Variant::Ultimate => {
                by_trial(Method::Search(SearchKind::Ultimate), Layout::SubBoards, Lessons::Ultimate)
            }
        }
    }
}

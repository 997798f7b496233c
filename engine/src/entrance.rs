//! What every question to the engine has in common.

use crate::{
    engine::Solver,
    game::{Position, SMALL_BOARD, TINY_BOARD},
    nodes::Stopped,
    solver::{self, SolverKind},
};

/// Misère has no book, and nothing to prune by until 4×4 has this many marks.
const QUICK_MISERE_MARKS: usize = 4;

/// Something to ask the engine.
pub trait Question {
    /// What comes back.
    type Answer;

    /// The dearest thing that it will do. It is known at once, so a server can decide where to run it.
    fn cost(&self) -> Cost;

    /// At most how many usual searches of its [`Cost`] it is worth.
    fn effort(&self) -> u8 {
        1
    }

    /// Answers in full, or not at all.
    ///
    /// # Errors
    ///
    /// If the question has no answer, or `limits` stop the work.
    fn answer(&self, solver: &mut Solver, limits: Limits) -> Result<Self::Answer, QuestionError>;
}

/// When to give up on a question.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    pub(crate) keep_going: &'a dyn Fn() -> bool,
}

impl<'a> Limits<'a> {
    /// Never: the question takes as long as it needs.
    pub const NONE: Self = Self { keep_going: &|| true };

    /// As soon as `keep_going` says no. It is asked about every millisecond.
    pub fn while_true(keep_going: &'a dyn Fn() -> bool) -> Self {
        Self { keep_going }
    }

    /// Whether the work should stop now.
    pub fn are_reached(self) -> bool {
        !(self.keep_going)()
    }
}

/// Why a question has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QuestionError {
    /// Its [`Limits`] were reached.
    #[error("the search was stopped")]
    Stopped,
    /// It is about the next move, and there is none.
    #[error("the game is over")]
    GameOver,
    /// It is about the last move, and there is none.
    #[error("no move has been played yet")]
    NoMoveYet,
    /// It needs a [solved](crate::Rules::is_solved) game.
    #[error("only the standard game up to 6×6, misere and vanishing are solved")]
    Unsolved,
    /// No puzzle has the length that was asked for.
    #[error("a puzzle is won in 1 to 5 moves")]
    PuzzleLength,
    /// The game has no puzzle of this length.
    #[error("this game has puzzles only with a win_in of {}", one_to(*longest))]
    NoSuchPuzzle {
        /// Every length up to this has one.
        longest: u8,
    },
    /// This seed led to no puzzle within the budget.
    #[error("no puzzle of this length was found; try a shorter win, another seed or another board")]
    NoPuzzle,
}

fn one_to(last: u8) -> String {
    let earlier: Vec<String> = (1..last).map(|number| number.to_string()).collect();
    if earlier.is_empty() { last.to_string() } else { format!("{} or {last}", earlier.join(", ")) }
}

impl From<Stopped> for QuestionError {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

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

impl Cost {
    /// What it takes to learn about everything up to `plies` moves after `position`.
    pub(crate) fn of(position: &Position, plies: usize) -> Self {
        if solver::is_looked_up(position, plies) {
            return Self::LookUp;
        }
        let area = position.rules().shape().area();
        let is_early = position.board().taken().len() < QUICK_MISERE_MARKS;
        match SolverKind::of(position.rules()) {
            Some(SolverKind::Misere) if area == TINY_BOARD && is_early => Self::LongSearch,
            Some(_) if area <= SMALL_BOARD => Self::Search,
            Some(_) | None => Self::LongSearch,
        }
    }
}

use std::fmt;

use super::{Analysis, ExactSolver, MoveReview, review, transposition::TranspositionTable};
use crate::{
    game::{Game, Position, Rules},
    nodes::{NodeCounter, Stopped},
};

/// The game has no exact analysis. See [`Rules::is_solved`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("only the standard game up to 6×6, misere and vanishing are solved")]
#[non_exhaustive]
pub struct Unsolved;

impl Unsolved {
    pub(crate) fn check(rules: Rules) -> Result<(), Self> {
        if rules.is_solved() { Ok(()) } else { Err(Self) }
    }
}

/// Finds exact outcomes in every solved game, and holds what any search needs.
///
/// A solver owns a table of 4 MiB, which never grows. Reusing a solver makes related questions
/// faster and never changes an answer.
///
/// ```
/// use tictactoe_engine::{Mark, Outcome, Position, Rules, Solver};
///
/// let after_a_corner = Position::empty(Rules::CLASSIC, Mark::X).play(1)?;
/// let analysis = Solver::new().try_analyse(&after_a_corner)?;
/// assert_eq!(analysis.outcome(), Some(Outcome::Draw));
/// assert_eq!(analysis.best_moves().first(), Rules::CLASSIC.cell(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    table: Option<TranspositionTable>,
    nodes: u64,
    uses_book: bool,
}

impl Solver {
    /// A solver with an empty table.
    pub fn new() -> Self {
        Self { table: Some(TranspositionTable::new()), ..Self::for_look_ups() }
    }

    /// A solver that costs nothing to make, because it has no table until a search needs one.
    pub fn for_look_ups() -> Self {
        Self { table: None, nodes: 0, uses_book: true }
    }

    /// A solver that searches every standard position instead of looking any up.
    pub fn without_book() -> Self {
        Self { uses_book: false, ..Self::new() }
    }

    /// The outcome of every legal move in `position`.
    ///
    /// # Panics
    ///
    /// If the game is not [solved](Rules::is_solved). [`Self::try_analyse`] gives an error instead.
    #[track_caller]
    pub fn analyse(&mut self, position: &Position) -> Analysis {
        self.try_analyse(position).expect("only a solved game has an analysis")
    }

    /// As [`Self::analyse`].
    ///
    /// # Errors
    ///
    /// If the game is not solved.
    pub fn try_analyse(&mut self, position: &Position) -> Result<Analysis, Unsolved> {
        Unsolved::check(position.rules())?;
        Ok(self.unhurried(|exact| Analysis::by(position, exact)))
    }

    /// A verdict on each move of `game`, in the order played.
    ///
    /// # Panics
    ///
    /// If the game is not [solved](Rules::is_solved). [`Self::try_review`] gives an error instead.
    #[track_caller]
    pub fn review(&mut self, game: &Game) -> Vec<MoveReview> {
        self.try_review(game).expect("only a solved game has a review")
    }

    /// As [`Self::review`].
    ///
    /// # Errors
    ///
    /// If the game is not solved.
    pub fn try_review(&mut self, game: &Game) -> Result<Vec<MoveReview>, Unsolved> {
        Unsolved::check(game.position().rules())?;
        Ok(self.unhurried(|exact| review(game, exact)))
    }

    /// How many positions this solver has visited or looked up.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(crate) fn unhurried<T>(
        &mut self,
        work: impl FnOnce(&mut ExactSolver) -> Result<T, Stopped>,
    ) -> T {
        work(&mut self.exact()).expect("nothing stops this exact")
    }

    /// An exact that takes as long as it needs, and so is never stopped.
    pub(crate) fn exact(&mut self) -> ExactSolver<'_> {
        self.exact_while(&|| true)
    }

    /// An exact that asks `go_on` every fraction of a millisecond, and gives up if it says no.
    pub(crate) fn exact_while<'a>(&'a mut self, go_on: &'a dyn Fn() -> bool) -> ExactSolver<'a> {
        let counter = NodeCounter::new(&mut self.nodes, go_on);
        ExactSolver { table: &mut self.table, uses_book: self.uses_book, counter }
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("nodes", &self.nodes).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Mark;

    #[test]
    fn a_search_that_is_told_to_stop_does_so_early_and_spoils_no_later_answer() {
        let position = Position::empty(Rules::of(5, 4), Mark::X).play(13).unwrap();
        let mut solver = Solver::without_book();

        assert!(solver.exact_while(&|| false).outcome(&position).is_err());
        assert!(solver.nodes() <= 1024);

        assert_eq!(solver.exact().outcome(&position), Solver::new().exact().outcome(&position));
    }
}

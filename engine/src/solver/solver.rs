//! Where outcomes come from: a table for 3×3, the opening book, or a search.

use std::{convert::Infallible, fmt};

use super::{
    Analysis, MoveReview, Outcome, book, classic, grid::Grid, review, search::Search, table::Table,
};
use crate::game::{Game, Mark, Position, Rules};

/// Gives the exact outcome of a position for the mark that is to move in it, or fails with `E`.
pub(crate) type Oracle<'a, E> = dyn FnMut(&Position, Mark) -> Result<Outcome, E> + 'a;

/// The outcome needs more search than there was time for.
#[derive(Debug)]
pub struct Unsolved;

/// Whether everything up to `plies` moves after `position` can be looked up.
pub(crate) fn is_known(position: &Position, plies: usize) -> bool {
    let marks = position.board().taken().len() + plies;
    let in_book = position.rules() == book::RULES && marks <= book::MAX_MARKS;
    position.turn().is_none() || position.rules() == Rules::CLASSIC || in_book
}

/// An oracle that never searches, and so answers at once or not at all.
pub(crate) fn look_up(position: &Position, turn: Mark) -> Result<Outcome, Unsolved> {
    classic::look_up(position, turn).or_else(|| book::look_up(position)).ok_or(Unsolved)
}

/// Finds exact outcomes on every board.
///
/// A solver owns a table of 1 MiB, which never grows. Reusing a solver makes related questions
/// faster and never changes an answer.
pub struct Solver {
    table: Option<Table>,
    nodes: u64,
    uses_book: bool,
}

impl Solver {
    /// A solver with an empty table.
    pub fn new() -> Self {
        Self { table: Some(Table::new()), ..Self::for_look_ups() }
    }

    /// A solver that costs nothing to make, because it has no table until a search needs one.
    pub fn for_look_ups() -> Self {
        Self { table: None, nodes: 0, uses_book: true }
    }

    /// A solver that searches every position instead of looking any up.
    pub fn without_book() -> Self {
        Self { uses_book: false, ..Self::new() }
    }

    /// The outcome of every legal move in `position`.
    pub fn analyse(&mut self, position: &Position) -> Analysis {
        let Ok(analysis) = Analysis::by(position, &mut self.oracle());
        analysis
    }

    /// A verdict on each move of `game`, in the order played.
    pub fn review(&mut self, game: &Game) -> Vec<MoveReview> {
        let Ok(moves) = review(game, &mut self.oracle());
        moves
    }

    /// How many positions this solver has visited or looked up.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// An oracle that takes as long as it needs.
    pub(crate) fn oracle(&mut self) -> impl FnMut(&Position, Mark) -> Result<Outcome, Infallible> {
        |position, turn| self.outcome(position, turn, &|| Ok(()))
    }

    /// An oracle that asks `go_on` every fraction of a millisecond, and gives up if it says no.
    pub(crate) fn oracle_while(
        &mut self,
        go_on: impl Fn() -> bool,
    ) -> impl FnMut(&Position, Mark) -> Result<Outcome, Unsolved> {
        move |position, turn| {
            self.outcome(position, turn, &|| go_on().then_some(()).ok_or(Unsolved))
        }
    }

    fn outcome<E>(
        &mut self,
        position: &Position,
        turn: Mark,
        go_on: &dyn Fn() -> Result<(), E>,
    ) -> Result<Outcome, E> {
        if self.uses_book
            && let Ok(outcome) = look_up(position, turn)
        {
            self.nodes += 1;
            return Ok(outcome);
        }
        let grid = Grid::of(position.rules());
        Search {
            grid,
            table: self.table.get_or_insert_with(Table::new),
            nodes: &mut self.nodes,
            go_on,
        }
        .outcome(position, turn)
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

    #[test]
    fn a_search_that_is_told_to_stop_does_so_early_and_spoils_no_later_answer() {
        let position = Position::empty(Rules::of(5, 4), Mark::X).play(13).unwrap();
        let mut solver = Solver::without_book();

        assert!(solver.oracle_while(|| false)(&position, Mark::O).is_err());
        assert!(solver.nodes() <= 1024);

        let Ok(outcome) = solver.oracle()(&position, Mark::O);
        assert_eq!(Some(outcome), book::look_up(&position));
    }
}

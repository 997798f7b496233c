use super::{ExactSolver, Outcome, Verdict};
use crate::{
    game::{Cell, CellSet, Game, Mark},
    nodes::Stopped,
};

/// A verdict on one move that was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveReview {
    /// Who played.
    pub mark: Mark,
    /// The move.
    pub cell: Cell,
    /// How it compares with the best move.
    pub verdict: Verdict,
    /// The outcome that the best move would have given the player.
    pub before: Outcome,
    /// The outcome that this move gave the player.
    pub after: Outcome,
    /// The moves that would have been best.
    pub best_moves: CellSet,
}

pub(crate) fn review(game: &Game, exact: &mut ExactSolver) -> Result<Vec<MoveReview>, Stopped> {
    let mut reviews = Vec::with_capacity(game.moves().len());
    for (position, cell) in game.steps() {
        let Some(mark) = position.turn() else { break };
        let (before, best_moves) = exact.best_moves(&position)?;
        let after = if best_moves.contains(cell) {
            before
        } else {
            exact.outcome_of_move(&position, cell, Outcome::Loss { plies: 1 })?
        };
        let verdict = Verdict::of(after, before);
        reviews.push(MoveReview { mark, cell, verdict, before, after, best_moves });
    }
    Ok(reviews)
}

use super::{Analysis, Oracle, Outcome, Verdict};
use crate::game::{Cell, CellSet, Game, Mark};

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

pub(crate) fn review<E>(game: &Game, oracle: &mut Oracle<E>) -> Result<Vec<MoveReview>, E> {
    let mut reviews = Vec::with_capacity(game.moves().len());
    for (position, cell) in game.steps() {
        let analysis = Analysis::by(&position, oracle)?;
        let played = analysis.moves().iter().find(|analysed| analysed.cell == cell);
        if let (Some(mark), Some(before), Some(played)) =
            (position.turn(), analysis.outcome(), played)
        {
            let (verdict, after, best_moves) =
                (played.verdict, played.outcome, analysis.best_moves());
            reviews.push(MoveReview { mark, cell, verdict, before, after, best_moves });
        }
    }
    Ok(reviews)
}

//! Judges a move of a solved game.

use super::{Grade, facts::Facts};
use crate::{
    game::{Cell, CellSet, Mark, Position},
    nodes::Stopped,
    solver::{ExactSolver, Outcome, Verdict},
};

/// No reason needs a longer line.
pub(super) const REASON_PLIES: usize = 2;

pub(super) struct ExactJudgement {
    pub judgement: Facts,
    pub before: Outcome,
    pub after: Outcome,
    pub best_moves: CellSet,
}

/// The line of a win or a loss is followed for `most_plies`. A draw gets none.
pub(super) fn judge(
    position: &Position,
    mark: Mark,
    cell: Cell,
    most_plies: usize,
    exact: &mut ExactSolver,
) -> Result<ExactJudgement, Stopped> {
    let (before, best_moves) = exact.best_moves(position)?;
    let after = if best_moves.contains(cell) {
        before
    } else {
        exact.outcome_of_move(position, cell, Outcome::Loss { plies: 1 })?
    };
    let natural =
        if before < Outcome::Draw { blocks_among(best_moves, position) } else { best_moves };
    let best_move = if natural.contains(cell) { cell } else { natural.first().unwrap_or(cell) };
    let next = position.after(cell);
    let plies = if after == Outcome::Draw { 0 } else { most_plies };
    let judgement = Facts {
        before: *position,
        after: next,
        mark,
        cell,
        score_before: before.score(),
        score_after: after.score(),
        outcome_before: Some(before),
        outcome_after: Some(after),
        best_move,
        winning_move: (before > Outcome::Draw).then_some(best_move),
        grade: match Verdict::of(after, before) {
            Verdict::Best => Grade::Best,
            Verdict::Inaccuracy => Grade::Inaccuracy,
            Verdict::Blunder => Grade::Blunder,
        },
        is_proved_worse: after < before,
        line: best_play(next, after.one_ply_later(), plies, exact)?,
    };
    Ok(ExactJudgement { judgement, before, after, best_moves })
}

/// Up to `plies` moves that keep the `outcome`. It takes the first that does, which costs least.
pub(super) fn best_play(
    mut position: Position,
    mut outcome: Outcome,
    plies: usize,
    exact: &mut ExactSolver,
) -> Result<Vec<Cell>, Stopped> {
    let mut line = Vec::new();
    while line.len() < plies
        && let Some(cell) = first_reaching(&position, outcome, exact)?
    {
        line.push(cell);
        position = position.after(cell);
        outcome = outcome.one_ply_later();
    }
    Ok(line)
}

fn first_reaching(
    position: &Position,
    outcome: Outcome,
    exact: &mut ExactSolver,
) -> Result<Option<Cell>, Stopped> {
    let legal = position.legal_moves();
    let blocks = blocks_among(legal, position);
    for cell in blocks.iter().chain((legal - blocks).iter()) {
        if exact.move_reaches(position, cell, outcome)? {
            return Ok(Some(cell));
        }
    }
    Ok(None)
}

/// Those of `moves` that take a winning cell of the opponent's, or all if none does.
fn blocks_among(moves: CellSet, position: &Position) -> CellSet {
    let opponent = position.mover().opponent();
    (moves & position.wins_at_once(opponent)).or(moves)
}

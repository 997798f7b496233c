//! The facts of moves in a solved game.

use super::facts::Facts;
use crate::{
    engine::perfect,
    game::{Cell, CellSet, Game, Position},
    nodes::Stopped,
    solver::{ExactSolver, Outcome},
};

/// No reason needs a longer line.
const REASON_PLIES: usize = 2;

pub(super) fn of_every_move(game: &Game, exact: &mut ExactSolver) -> Result<Vec<Facts>, Stopped> {
    game.steps().map(|(position, cell)| facts(&position, cell, REASON_PLIES, exact)).collect()
}

/// The line of a win or a loss runs to the end, and that of a draw is the reply.
pub(super) fn of_one_move(
    position: &Position,
    cell: Cell,
    exact: &mut ExactSolver,
) -> Result<Facts, Stopped> {
    let mut facts = facts(position, cell, usize::MAX, exact)?;
    if facts.outcome_after == Some(Outcome::Draw) {
        facts.line = best_play(facts.after, Outcome::Draw, 1, exact)?;
    }
    Ok(facts)
}

/// The line of a win or a loss is followed for `most_plies`. A draw gets none.
fn facts(
    position: &Position,
    cell: Cell,
    most_plies: usize,
    exact: &mut ExactSolver,
) -> Result<Facts, Stopped> {
    let (before, best_moves) = exact.best_moves(position)?;
    let after = if best_moves.contains(cell) {
        before
    } else {
        exact.outcome_of_move(position, cell, Outcome::Loss { plies: 1 })?
    };
    let natural =
        if before < Outcome::Draw { blocks_among(best_moves, position) } else { best_moves };
    let best_move = if natural.contains(cell) {
        cell
    } else {
        perfect::best_move(position, exact)?.unwrap_or(cell)
    };
    let next = position.after(cell);
    let plies = if after == Outcome::Draw { 0 } else { most_plies };
    Ok(Facts {
        before: *position,
        after: next,
        mark: position.mover(),
        cell,
        score_before: before.score(),
        score_after: after.score(),
        outcome_before: Some(before),
        outcome_after: Some(after),
        best_move,
        best_moves,
        winning_move: (before > Outcome::Draw).then_some(best_move),
        is_proved_worse: after < before,
        had_a_shorter_look: false,
        line: best_play(next, after.one_ply_later(), plies, exact)?,
    })
}

/// Up to `plies` moves that keep the `outcome`. It takes the first that does, which costs least.
fn best_play(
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

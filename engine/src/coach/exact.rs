//! The facts of moves in a solved game.

use super::{facts::Facts, moves::Move};
use crate::{
    engine::perfect,
    game::{Cell, CellSet, Position},
    nodes::Stopped,
    solver::{ExactSolver, Outcome},
};

/// The line of a win or a loss runs to the end. A draw gets none.
pub(super) fn of_a_move(played: Move, exact: &mut ExactSolver) -> Result<Facts, Stopped> {
    let Move { before: position, cell, .. } = &played;
    let (before, best_moves) = exact.best_moves(position)?;
    let after = if best_moves.contains(*cell) {
        before
    } else {
        exact.outcome_of_move(position, *cell, Outcome::Loss { plies: 1 })?
    };
    let natural =
        if before < Outcome::Draw { blocks_among(best_moves, position) } else { best_moves };
    let best_move = if natural.contains(*cell) {
        *cell
    } else {
        perfect::best_of(position, before, best_moves, exact)?.unwrap_or(*cell)
    };
    let is_proved_worse = after < before;
    let best_line = if is_proved_worse {
        line_to_the_end(position.after(best_move), before.one_ply_later(), exact)?
    } else {
        Vec::new()
    };
    Ok(Facts {
        line: line_to_the_end(played.after, after.one_ply_later(), exact)?,
        played,
        score_before: before.score(),
        score_after: after.score(),
        outcome_before: Some(before),
        outcome_after: Some(after),
        best_move,
        best_moves,
        winning_move: (before > Outcome::Draw).then_some(best_move),
        is_proved_worse,
        had_a_shorter_look: false,
        is_disputed: false,
        is_advice_doubtful: false,
        best_line,
    })
}

/// The same, where the line of a draw is the reply.
pub(super) fn with_replies(played: Move, exact: &mut ExactSolver) -> Result<Facts, Stopped> {
    let mut facts = of_a_move(played, exact)?;
    if facts.outcome_after == Some(Outcome::Draw) {
        facts.line.extend(first_reaching(&played.after, Outcome::Draw, exact)?);
    }
    if facts.outcome_before == Some(Outcome::Draw) && facts.is_proved_worse {
        facts.best_line.extend(first_reaching(&facts.best().after, Outcome::Draw, exact)?);
    }
    Ok(facts)
}

/// The moves that keep the `outcome`, unless that is a draw.
fn line_to_the_end(
    mut position: Position,
    mut outcome: Outcome,
    exact: &mut ExactSolver,
) -> Result<Vec<Cell>, Stopped> {
    let mut line = Vec::new();
    while outcome != Outcome::Draw
        && let Some(cell) = first_reaching(&position, outcome, exact)?
    {
        line.push(cell);
        position = position.after(cell);
        outcome = outcome.one_ply_later();
    }
    Ok(line)
}

/// It tries the moves in the order in which they are easy to explain, which also costs least.
fn first_reaching(
    position: &Position,
    outcome: Outcome,
    exact: &mut ExactSolver,
) -> Result<Option<Cell>, Stopped> {
    let legal = position.legal_moves();
    let mover = position.mover();
    let likely = match outcome {
        Outcome::Win { plies: 1 } => position.wins_at_once(mover),
        Outcome::Win { .. } => position.most_threatening(mover),
        Outcome::Draw | Outcome::Loss { .. } => match position.wins_at_once(mover.opponent()) {
            CellSet::EMPTY => position.most_threatening(mover.opponent()),
            blocks => blocks,
        },
    };
    for cell in (likely & legal).iter().chain((legal - likely).iter()) {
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

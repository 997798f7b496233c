//! A player of middling skill whose work depends on the position alone, for the games that puzzles
//! come from.

use super::{MoveRng, fallible, hard, simple};
use crate::{
    game::{Cell, CellSet, Position, SearchKind},
    nodes::{NodeCounter, Stopped},
    search::Budget,
};

/// A win at once, or else the moves that allow none.
pub(crate) fn obvious_moves(position: &Position) -> CellSet {
    simple::wins(position).or(simple::safe_moves(position))
}

/// Its move, unless the game is over.
pub(crate) fn middling_move(
    position: &Position,
    rng: &mut MoveRng,
    counter: &mut NodeCounter,
) -> Result<Option<Cell>, Stopped> {
    let area = position.rules().cells().len() as u64;
    // A look at the board costs time even where it needs no search.
    counter.spend(10 + 2 * area)?;
    let searching_percent = match position.rules().approach().search {
        _ if position.turn().is_none() => return Ok(None),
        Some(SearchKind::Ultimate) => 100,
        Some(SearchKind::Rows) if area > 100 => 70,
        // On a small board two careful players would only draw.
        Some(SearchKind::Rows) if area > 36 => 40,
        Some(SearchKind::Rows) | None => 0,
    };
    if rng.percent() < searching_percent {
        return hard::searched(position, Budget(1), 0.14, rng, counter);
    }
    let attention = if area > 36 { 35 } else { 15 };
    Ok(fallible::by_instinct(position, obvious_moves(position), attention, rng))
}

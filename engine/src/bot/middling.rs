//! A player of middling skill whose work depends on the position alone, for the games that puzzles
//! come from.

use super::{fallible, genre::Genre, simple, variety};
use crate::{
    engine::{Engine, MoveRng},
    game::{CRAMPED_BOARD, Cell, CellSet, MEDIUM_BOARD, Position},
    nodes::Stopped,
    search::Budget,
};

/// A look at the board takes about as long as so many nodes, and two more for each cell.
const NODES_PER_LOOK: u64 = 10;

/// How it plays on one kind of board.
struct Style {
    /// The share of its moves that come from a very short search.
    searching_percent: u8,
    /// As for a skill.
    attention: u8,
}

/// The smaller the board, the less it sees: two careful players would only draw there.
fn style(position: &Position) -> Style {
    let area = position.rules().shape().area();
    match Genre::of(position.rules()) {
        Genre::Ultimate => Style { searching_percent: 100, attention: 0 },
        _ if area > CRAMPED_BOARD => Style { searching_percent: 70, attention: 35 },
        _ if area > MEDIUM_BOARD => Style { searching_percent: 40, attention: 35 },
        _ => Style { searching_percent: 0, attention: 15 },
    }
}

/// A win at once, or else the moves that allow none.
pub(crate) fn obvious_moves(position: &Position) -> CellSet {
    simple::wins(position).or(simple::safe_moves(position))
}

/// Its move, unless the game is over.
pub(crate) fn middling_move(
    position: &Position,
    rng: &mut MoveRng,
    engine: &mut Engine,
) -> Result<Option<Cell>, Stopped> {
    engine.spend(NODES_PER_LOOK + 2 * position.rules().cells().len() as u64)?;
    if position.turn().is_none() {
        return Ok(None);
    }
    let style = style(position);
    if rng.percent() < style.searching_percent {
        return engine.choose(position, Budget(1), variety::OPENING, rng);
    }
    Ok(fallible::by_instinct(position, obvious_moves(position), style.attention, rng))
}

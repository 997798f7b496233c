//! The exact search for the standard game. Its threat pruning is unsound in every variant.

mod grid;
mod pairing;
mod search;
mod side;

use std::sync::OnceLock;

use super::{bits::Cells, goal::Goal, transposition::TranspositionTable};
use crate::{
    game::Rules,
    nodes::{NodeCounter, Stopped},
};
use grid::Grid;
use search::Search;

/// Only three in a row on 6×6 has more than 64 lines, and the others need not pay for it.
enum AnyGrid {
    Narrow(Box<Grid<u64>>),
    Wide(Box<Grid<u128>>),
}

pub(super) fn proves(
    goal: Goal,
    rules: Rules,
    (mover, waiter): (Cells, Cells),
    table: &mut TranspositionTable,
    counter: &mut NodeCounter,
) -> Result<bool, Stopped> {
    static GRIDS: [OnceLock<AnyGrid>; 64] = [const { OnceLock::new() }; _];
    let grid =
        GRIDS[TranspositionTable::board_number(rules)].get_or_init(|| match rules.lines().len() {
            ..=64 => AnyGrid::Narrow(Grid::new(rules)),
            _ => AnyGrid::Wide(Grid::new(rules)),
        });
    match grid {
        AnyGrid::Narrow(grid) => {
            Search { grid, table, counter: counter.reborrow() }.proves(goal, mover, waiter)
        }
        AnyGrid::Wide(grid) => {
            Search { grid, table, counter: counter.reborrow() }.proves(goal, mover, waiter)
        }
    }
}

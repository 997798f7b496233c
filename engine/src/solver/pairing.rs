//! Proves without search that a side can complete none of its lines.

use super::grid::{Grid, LineSet};
use crate::game::{Cell, CellSet};

/// Looks for disjoint pairs of `free` cells such that each of `lines` holds a whole pair.
///
/// Sound because the defender can then answer a mark on one cell of a pair by taking the other,
/// which puts a defending mark on every line even if the attacker moves first. The choice is
/// greedy: it may miss a pairing, but one that it finds is real.
pub(super) fn exists(grid: &Grid, mut lines: LineSet, mut free: CellSet) -> bool {
    while let Some(tightest) = grid.each(lines).map(|line| line & free).min_by_key(|c| c.len()) {
        let Some((a, b)) = best_pair(grid, lines, tightest) else { return false };
        lines &= !(grid.through(a) & grid.through(b));
        free = free - a - b;
    }
    true
}

/// The pair of `cells` that settles the most lines and takes a cell from the fewest others.
fn best_pair(grid: &Grid, lines: LineSet, cells: CellSet) -> Option<(Cell, Cell)> {
    let pairs =
        cells.iter().flat_map(|a| cells.iter().take_while(move |&b| b < a).map(move |b| (a, b)));
    pairs.max_by_key(|&(a, b)| {
        let (a, b) = (grid.through(a) & lines, grid.through(b) & lines);
        4 * (a & b).count_ones() as i32 - (a ^ b).count_ones() as i32
    })
}

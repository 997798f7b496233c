//! Proves without search that a side can complete none of its lines.

use super::grid::Grid;
use crate::solver::bits::{Bits, Cells};

/// Looks for disjoint pairs of `free` cells such that each of `lines` holds a whole pair.
///
/// Sound because the defender can then answer a mark on one cell of a pair by taking the other,
/// which puts a defending mark on every line even if the attacker moves first. The choice is
/// greedy: it may miss a pairing, but one that it finds is real.
pub(super) fn exists<L: Bits>(grid: &Grid<L>, mut lines: L, mut free: Cells) -> bool {
    while let Some(tightest) = grid.each(lines).map(|line| line & free).min_by_key(|c| c.count()) {
        let Some((a, b)) = best_pair(grid, lines, tightest) else { return false };
        lines = lines & !(grid.through(a) & grid.through(b));
        free &= !(1 << a | 1 << b);
    }
    true
}

/// The pair of `cells` that settles the most lines and takes a cell from the fewest others.
fn best_pair<L: Bits>(grid: &Grid<L>, lines: L, cells: Cells) -> Option<(usize, usize)> {
    let below = |a: usize| (cells & ((1 << a) - 1)).indexes().map(move |b| (a, b));
    cells.indexes().flat_map(below).max_by_key(|&(a, b)| {
        let a = grid.through(a) & lines;
        let b = grid.through(b) & lines;
        4 * (a & b).count() as i32 - (a ^ b).count() as i32
    })
}

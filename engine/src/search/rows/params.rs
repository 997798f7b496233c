//! How much depth each move gets, and which are not searched. The numbers come from self-play.

use super::pattern::Threat;

/// Depth is counted in eighths of a ply.
pub(super) const PLY: i32 = 8;
/// How far from the last score the next is looked for at first, in points.
pub(super) const WINDOW: i32 = 40;
/// A node with no best move on record is searched this much shallower.
pub(super) const UNSEEN_DISCOUNT: i32 = PLY / 2;

/// The depth that a move uses up. A forcing one leaves few replies, so it costs less.
pub(super) fn cost(threat: Threat, is_defence: bool) -> i32 {
    match threat {
        _ if threat >= Threat::BareFour || is_defence => PLY / 2,
        _ if threat >= Threat::Three => 5,
        _ => PLY,
    }
}

/// How much shallower to search the move that comes `nth` and trails the first in prior by `gap`.
pub(super) fn reduction(gap: i32, nth: usize, depth: i32, is_main_line: bool) -> i32 {
    if nth == 0 {
        return 0;
    }
    let lateness = (nth + 1).ilog2() as i32 * (depth / PLY + 1).ilog2() as i32;
    (gap / 15 + lateness * 5 / 2 + if is_main_line { -9 } else { 2 }).max(0)
}

/// Whether the move that comes `nth`, and all after it, can be left out.
pub(super) fn is_hopeless(nth: usize, depth: i32, reduction: i32) -> bool {
    depth - reduction < -15 || nth as i32 >= 5 + depth * depth * 7 / 512 + depth / PLY
}

/// How many moves must lose before the search gives up on a node, and calls it bad but not lost.
pub(super) fn most_losing_moves(depth: i32) -> usize {
    12 + depth as usize
}

/// The points that a side could gain within `depth`, if that is little.
pub(super) fn greatest_gain(depth: i32) -> Option<i32> {
    (depth <= 3 * PLY).then_some(30 * depth)
}

/// The points that a side could lose within `depth`.
pub(super) fn greatest_loss(depth: i32, threatened: bool) -> i32 {
    10 + 10 * depth + if threatened { 200 } else { 0 }
}

/// The depth at which to see whether a side stands well enough even if it passes.
pub(super) fn depth_after_a_pass(depth: i32) -> Option<i32> {
    (depth >= 3 * PLY).then_some(depth - 20 - depth / 4)
}

/// A cell's extra prior, after a search in which it did or did not refute the move before.
pub(super) fn history(so_far: i16, has_refuted: bool, depth: i32) -> i16 {
    let goal = if has_refuted { 200 } else { -30 };
    so_far + ((goal - i32::from(so_far)) * (depth + 20).min(128) / 256) as i16
}

/// Whether to stop, with `percent_left` of the budget, once the same move has come out best
/// `repeats` more times with no drop in its score.
pub(super) fn is_settled(repeats: u64, percent_left: u64) -> bool {
    repeats > 0 && percent_left < 30 + 10 * repeats.min(4)
}

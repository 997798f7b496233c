//! How the search for ultimate shares its budget. A change to any number needs `make match`.

use crate::nodes::Share;

pub(super) struct Shares {
    /// Of an evaluation, for the other moves, whether or not any are asked for. So its best move
    /// does not depend on `top`.
    pub other_moves: Share,
    /// Of an evaluation, to look among all moves for a short win.
    pub short_win: Share,
    /// Of what is left, to try to solve an endgame.
    pub endgame: Share,
    /// Of that, for a search that tells which moves to try first.
    pub endgame_order: Share,
    /// Bounds the memory of the proofs.
    pub most_endgame_nodes: u64,
}

pub(super) const SHARES: Shares = Shares {
    other_moves: Share(1, 8),
    short_win: Share(1, 16),
    endgame: Share(1, 3),
    endgame_order: Share(1, 16),
    most_endgame_nodes: 1_000_000,
};

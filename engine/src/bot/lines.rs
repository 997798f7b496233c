//! The open lines, as the bots read them.

use crate::game::{CellSet, Position};

/// The free cells of each line that is open to the side that holds `own`.
pub(super) fn open(position: &Position, own: CellSet) -> impl Iterator<Item = CellSet> {
    let opposing = position.board().taken() - own;
    position.rules().open_lines(own, opposing).map(move |line| line - own)
}

/// The free cells of the open lines that lack just this many `marks`.
pub(super) fn lacking(position: &Position, own: CellSet, marks: usize) -> CellSet {
    open(position, own).filter(|lacking| lacking.len() == marks).collect()
}

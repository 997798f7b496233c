//! Records of moves, which people send where a board is due.

use crate::game::{CellRef, Shape};

/// Whether `text` is SGF, a Piskvork `.psq` file, or labels such as `h8i9i7` or `1. h8 i9`.
pub(super) fn is_move_record(text: &str) -> bool {
    let text = text.trim();
    let is_on_a_board = |&label: &CellRef| Shape::square(Shape::MAX_SIDE).cell(label).is_some();
    let labels = CellRef::from_labels(text).filter(|labels| !labels.is_empty());
    text.starts_with("(;")
        || text.starts_with("Piskvor")
        || labels.is_some_and(|labels| labels.iter().all(is_on_a_board))
}

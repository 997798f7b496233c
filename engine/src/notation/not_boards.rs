//! Records of moves, which people send where a board is due.

use super::ParseBoardError;
use crate::game::{CellRef, Shape};

/// The refusal of SGF, of a Piskvork `.psq` file, or of labels such as `h8i9i7` or `1. h8 i9`.
pub(super) fn refusal(text: &str) -> Option<ParseBoardError> {
    let text = text.trim();
    let is_sgf = text.strip_prefix('(').is_some_and(|rest| rest.trim_start().starts_with(';'));
    if is_sgf || text.starts_with("Piskvor") {
        return Some(ParseBoardError::GameFile);
    }
    let is_on_a_board = |&label: &CellRef| Shape::square(Shape::MAX_SIDE).cell(label).is_some();
    let labels = CellRef::from_labels(text).filter(|labels| !labels.is_empty())?;
    labels.iter().all(is_on_a_board).then_some(ParseBoardError::MoveRecord)
}

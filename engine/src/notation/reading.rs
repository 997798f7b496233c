use crate::game::Board;

/// A board as it was read, with what else its writer may have meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// What the text says.
    pub board: Board,
    /// For a board of numbers in which -1 was read as O: what it holds if -1 is an empty cell and
    /// 0 is O, as some programs write it.
    pub if_minus_one_is_empty: Option<Board>,
}

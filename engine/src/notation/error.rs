use super::{MAX_CHARS, MAX_LINES};
use crate::game::Shape;

const MAX_SIDE: u8 = Shape::MAX_SIDE;

/// Why a board cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseBoardError {
    /// It is neither a string nor an array.
    #[error("a board is a string such as \"XO--X---O\", an array of cells or an array of rows")]
    NotABoard,
    /// It has this many cells, which make no board.
    #[error(
        "found {0} cells, but a square board with a side of 3 to {MAX_SIDE} has 9, 16, 25 and so on"
    )]
    CellCount(usize),
    /// It has this many rows, which make no board.
    #[error("found {0} rows, but a board has 3 to {MAX_SIDE}")]
    RowCount(usize),
    /// A row is not as long as there are rows.
    #[error(
        "row {row} has {cells} cells, but each of {rows} rows needs {rows} unless the width and height are named"
    )]
    RowLength {
        /// The row at fault, from 1.
        row: usize,
        /// How many cells it has.
        cells: usize,
        /// How many rows there are.
        rows: usize,
    },
    /// A cell holds something that is neither a mark nor a way to write an empty cell.
    #[error("{0} is no mark; write X, O, or - for an empty cell")]
    UnknownSymbol(String),
    /// Empty cells are written in these two ways, so one of them may be meant as something else.
    #[error("both {0} and {1} would stand for an empty cell; write all empty cells the same way")]
    MixedBlanks(String, String),
    /// Spaces may be empty cells or separators, and neither reading gives a board.
    #[error("spaces could be empty cells or separators here; write every cell, with - if empty")]
    AmbiguousSpaces,
    /// The digit zero stands among letters.
    #[error("the digit 0 could be the letter O or an empty cell; write O, or - if empty")]
    ZeroAmongLetters,
    /// A number among letters is not the number of its cell.
    #[error("{0} is not its cell's number; beside X and O, a number only labels an empty cell")]
    StrayNumber(i64),
    /// A board of numbers does not keep to one convention.
    #[error("a board of numbers has 1 for X, either 2 or -1 for O, and 0 for an empty cell")]
    MixedNumbers,
    /// It is not a board of the shape that was named.
    #[error("the cells that were found do not make a {0} board")]
    NotOfShape(Shape),
    /// Two conventions fit, and they give different boards.
    #[error("the text reads both as {0} and as {1}; write every cell, with - if empty")]
    TwoReadings(String, String),
    /// It has far more characters, lines or cells than any drawing of a board.
    #[error(
        "this is too large for a board, which has at most {MAX_SIDE} rows of {MAX_SIDE} cells, and as text at most {MAX_CHARS} characters on {MAX_LINES} lines"
    )]
    TooLarge,
    /// It lists the moves of a game.
    #[error(
        "this is a record of moves, and no board; moves go in `moves`, or by label in `labels`"
    )]
    MoveRecord,
    /// It is an SGF or a PSQ file.
    #[error("this is a game file, and no board; send it as `record`")]
    GameFile,
}

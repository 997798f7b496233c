//! Boards drawn, as text and as pictures.

mod drawing;
#[cfg(feature = "png")]
mod font;
#[cfg(feature = "png")]
mod png;
mod svg;
mod text;

use crate::game::{Cell, CellSet, MEDIUM_BOARD, Rules, Shape};

/// What a picture shows besides the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Annotations {
    /// Whether each mark that was played shows the number of its move.
    pub numbers: bool,
    /// The cells to point at.
    pub highlight: CellSet,
}

/// Whether a board has too many cells to number, so that its rows and columns are labelled.
fn is_labelled(shape: Shape) -> bool {
    shape.area() > MEDIUM_BOARD
}

fn column_letter(col: u8) -> char {
    char::from(b'a' + col)
}

impl Rules {
    /// What pictures call `cell`: its number, or on over 36 cells its column and row, as in `h8`.
    pub fn label(self, cell: Cell) -> String {
        if is_labelled(self.shape()) { self.shape().label(cell) } else { cell.to_string() }
    }

    /// The cell that has this [`Self::label`], in any case.
    pub fn labelled(self, label: &str) -> Option<Cell> {
        self.cells().iter().find(|&cell| self.label(cell).eq_ignore_ascii_case(label))
    }
}

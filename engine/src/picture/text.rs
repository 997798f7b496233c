use std::fmt;

use crate::game::{Board, Cell};

/// Draws the board with its free cells numbered. The picture parses back to the same board.
///
/// ```text
/// -------------
/// | 1 | 2 | 3 |
/// -------------
/// | 4 | X | 6 |
/// -------------
/// | 7 | 8 | 9 |
/// -------------
/// ```
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.size();
        let width = if size * size < 10 { 1 } else { 2 };
        let rule = "-".repeat(usize::from(size) * (width + 3) + 1);
        writeln!(f, "{rule}")?;
        for row in 0..size {
            for cell in (0..size).map(|col| Cell(row * size + col)) {
                match self.mark_at(cell) {
                    Some(mark) => write!(f, "| {mark:>width$} ")?,
                    None => write!(f, "| {cell:>width$} ")?,
                }
            }
            writeln!(f, "|\n{rule}")?;
        }
        Ok(())
    }
}

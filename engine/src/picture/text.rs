use std::fmt::{self, Write};

use super::{column_letter, is_labelled};
use crate::{
    game::{Board, Cell, Mark, Position, SubBoard, ultimate},
    notation::{FORBIDDEN, FORBIDDEN_LEGEND},
};

/// Draws the board with its free cells numbered, or on over 36 cells with its rows and columns
/// labelled. The picture reads back as the same board.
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
        if is_labelled(self.shape()) {
            labelled(f, *self, u8::MAX, |_| '.')
        } else {
            numbered(f, *self, None)
        }
    }
}

impl Position {
    /// The board as text, with what else its variant needs a player to see.
    pub fn text(&self) -> String {
        let mut text = String::new();
        let _ = self.write_text(&mut text);
        text
    }

    /// The board in ❌, ⭕ and ⬜, a row to a line. A free cell that may not be played is ⬛, and
    /// one where renju's opener would foul is 🚫.
    pub fn emoji(&self) -> String {
        let shape = self.rules().shape();
        let playable = self.legal_moves().or(self.board().free());
        let forbidden = self.forbidden_cells();
        let emoji = |cell| match self.board().mark_at(cell) {
            Some(Mark::X) => '❌',
            Some(Mark::O) => '⭕',
            None if forbidden.contains(cell) => '🚫',
            None if playable.contains(cell) => '⬜',
            None => '⬛',
        };
        let row = |row| (0..shape.width).map(move |col| emoji(shape.at(row, col))).chain(['\n']);
        (0..shape.height).flat_map(row).collect()
    }

    fn write_text(&self, out: &mut String) -> fmt::Result {
        if let Some(cell) = self.vanishing_cell() {
            numbered(out, self.board(), Some(cell))?;
            return writeln!(out, "The mark on cell {cell} vanishes with this move.");
        }
        let forbidden = self.forbidden_cells();
        if !forbidden.is_empty() {
            let free = |cell| if forbidden.contains(cell) { FORBIDDEN } else { '.' };
            labelled(out, self.board(), u8::MAX, free)?;
            return writeln!(out, "{FORBIDDEN_LEGEND} {}.", self.first());
        }
        let Some(sub_boards) = self.sub_boards() else { return write!(out, "{}", self.board()) };
        let legal = self.legal_moves();
        labelled(out, self.board(), 3, |cell| if legal.contains(cell) { '*' } else { '.' })?;
        for (sub, standing) in (0..).zip(sub_boards) {
            let [from, to] = [0, 8].map(|place| self.rules().label(ultimate::cell_at(sub, place)));
            match standing {
                SubBoard::Open => {}
                SubBoard::Won(mark) => writeln!(out, "{mark} has won {from}-{to}.")?,
                SubBoard::Drawn => writeln!(out, "Nobody has won {from}-{to}.")?,
            }
        }
        if legal.is_empty() { Ok(()) } else { writeln!(out, "The next move goes on a *.") }
    }
}

fn numbered(out: &mut impl Write, board: Board, bracketed: Option<Cell>) -> fmt::Result {
    let shape = board.shape();
    let width = if shape.area() < 10 { 1 } else { 2 };
    let rule = "-".repeat(usize::from(shape.width) * (width + 3) + 1);
    writeln!(out, "{rule}")?;
    for row in 0..shape.height {
        for cell in (0..shape.width).map(|col| shape.at(row, col)) {
            match board.mark_at(cell) {
                Some(mark) if Some(cell) == bracketed => write!(out, "|({mark:>width$})")?,
                Some(mark) => write!(out, "| {mark:>width$} ")?,
                None => write!(out, "| {cell:>width$} ")?,
            }
        }
        writeln!(out, "|\n{rule}")?;
    }
    Ok(())
}

/// A gap follows every `block` rows and columns.
fn labelled(
    out: &mut impl Write,
    board: Board,
    block: u8,
    free: impl Fn(Cell) -> char,
) -> fmt::Result {
    let shape = board.shape();
    let line = |symbol: &dyn Fn(u8) -> String| -> String {
        let gap = |col| if col > 0 && col % block == 0 { " | " } else { " " };
        (0..shape.width).map(|col| format!("{}{}", gap(col), symbol(col))).collect()
    };
    writeln!(out, "  {}", line(&|col| column_letter(col).into()).replace('|', " "))?;
    for row in 0..shape.height {
        if row > 0 && row % block == 0 {
            writeln!(out, "   {}", line(&|_| "-".into())[1..].replace(' ', "-").replace('|', "+"))?;
        }
        let symbol = |cell| board.mark_at(cell).map_or(free(cell).into(), |mark| mark.to_string());
        writeln!(out, "{:2}{}", row + 1, line(&|col| symbol(shape.at(row, col))))?;
    }
    Ok(())
}

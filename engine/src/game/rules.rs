use std::sync::LazyLock;

use super::{Cell, CellRef, CellSet};

/// The size of the board, and how many marks in a row win on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    size: u8,
    win_length: u8,
}

/// Why there are no such rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The size is not 3, 4 or 5.
    #[error("the size must be 3, 4 or 5")]
    Size,
    /// The line is shorter than 3, or longer than the board is wide.
    #[error("the win length must be at least 3 and at most the board's size, {size}")]
    WinLength {
        /// The size that was asked for.
        size: u8,
    },
}

impl Rules {
    /// Three in a row on 3×3.
    pub const CLASSIC: Self = Self::of(3, 3);

    /// Every board there is, smallest first.
    pub const ALL: &[Self] = &[
        Self::CLASSIC,
        Self::of(4, 3),
        Self::of(4, 4),
        Self::of(5, 3),
        Self::of(5, 4),
        Self::of(5, 5),
    ];

    pub(crate) const MAX_CELLS: usize = 25;

    pub(crate) const fn of(size: u8, win_length: u8) -> Self {
        Self { size, win_length }
    }

    /// Without a `win_length`, three in a row win on 3×3 and four on larger boards.
    pub fn new(size: i64, win_length: Option<i64>) -> Result<Self, RulesError> {
        if !(3..=5).contains(&size) {
            return Err(RulesError::Size);
        }
        let win_length = win_length.unwrap_or(size.min(4));
        if !(3..=size).contains(&win_length) {
            return Err(RulesError::WinLength { size: size as u8 });
        }
        Ok(Self::of(size as u8, win_length as u8))
    }

    /// Cells along one side.
    pub fn size(self) -> u8 {
        self.size
    }

    /// Marks in a row that win.
    pub fn win_length(self) -> u8 {
        self.win_length
    }

    /// Every cell of the board.
    pub fn cells(self) -> CellSet {
        CellSet((1 << (self.size * self.size)) - 1)
    }

    /// Every run of `win_length` cells along a row, a column or a diagonal.
    pub fn lines(self) -> &'static [CellSet] {
        static LINES: LazyLock<Vec<Vec<CellSet>>> =
            LazyLock::new(|| Rules::ALL.iter().map(|rules| rules.find_lines()).collect());
        &LINES[self.ordinal()]
    }

    /// The row and the column of `cell`, both from 1.
    pub fn row_col(self, cell: Cell) -> (u8, u8) {
        (cell.0 / self.size + 1, cell.0 % self.size + 1)
    }

    /// The cell that is meant, if it lies on the board.
    pub fn cell(self, named: impl Into<CellRef>) -> Option<Cell> {
        let size = i64::from(self.size);
        let within = |value, last| (1..=last).contains(&value);
        let number = match named.into() {
            CellRef::Number(number) => number,
            CellRef::Index(index) => index.checked_add(1)?,
            CellRef::RowCol(row, col) if within(row, size) && within(col, size) => {
                (row - 1) * size + col
            }
            CellRef::RowCol(..) => return None,
        };
        within(number, size * size).then(|| Cell(number as u8 - 1))
    }

    /// Where these rules stand in [`Self::ALL`].
    pub(crate) fn ordinal(self) -> usize {
        let on_smaller_boards = (self.size - 3) * (self.size - 2) / 2;
        (on_smaller_boards + self.win_length - 3).into()
    }

    fn find_lines(self) -> Vec<CellSet> {
        let line = |start: Cell, (down, right): (i64, i64)| {
            let (row, col) = self.row_col(start);
            let (row, col) = (i64::from(row), i64::from(col));
            (0..self.win_length.into())
                .map(|step: i64| self.cell(CellRef::RowCol(row + step * down, col + step * right)))
                .collect::<Option<CellSet>>()
        };
        [(0, 1), (1, 0), (1, 1), (1, -1)]
            .into_iter()
            .flat_map(|direction| self.cells().iter().filter_map(move |at| line(at, direction)))
            .collect()
    }
}

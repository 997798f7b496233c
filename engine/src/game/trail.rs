use super::Cell;

/// What a variant must remember of the moves that led to a position. Most remember nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Trail {
    /// How many moves were pushed.
    pub plies: u8,
    newest: [Cell; 6],
}

impl Trail {
    pub const EMPTY: Self = Self { plies: 0, newest: [Cell(0); 6] };

    pub fn push(&mut self, cell: Cell) {
        self.newest.rotate_right(1);
        self.newest[0] = cell;
        self.plies += 1;
    }

    pub fn keep_only(&mut self, cell: Cell) {
        *self = Self::EMPTY;
        self.push(cell);
    }

    /// Up to six moves.
    pub fn newest_first(&self) -> impl Iterator<Item = Cell> {
        self.newest.into_iter().take(self.plies.into())
    }
}

//! The sizes of board, in cells, at which the engine changes its ways.

/// Up to 4×4. Nearly every game is drawn unless a plain threat is overlooked.
pub(crate) const TINY_BOARD: u16 = 16;

/// Up to 5×5. An exact search takes milliseconds, and most positions are draws.
pub(crate) const SMALL_BOARD: u16 = 25;

/// Up to 6×6. The cells fit one word, each can show its number, and trying every move is affordable.
pub(crate) const MEDIUM_BOARD: u16 = 36;

/// Up to 10×10. The edges leave so little room that two careful players mostly draw.
pub(crate) const CRAMPED_BOARD: u16 = 100;

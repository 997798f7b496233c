//! Id format 3, for a board with a side over 15.
//!
//! ```text
//! bytes
//! 1      the format version, 3
//! 5      the width, the height, the win length, the variant's place in Variant::ALL, and 1 if O opened
//! ..     numbers of nine bits, from the lowest bit of the first byte on, padded with zeros:
//!        three lists, each its length and then its cell indexes: X's cells on the starting board,
//!        ascending; O's; and the moves
//! 4      the CRC-32, as in the other formats
//! ```
//!
//! As bit sets, a starting board and the moves after it could take far more room than a full board.

use crate::game::{Board, Cell, CellRef, CellSet, Game, Mark, Position, Rules, Shape, Variant};

pub(super) const VERSION: u8 = 3;
/// The earlier formats hold sides up to this.
const LONGEST_SHORT_SIDE: u8 = 15;
const BITS: usize = 9;

pub(super) fn is_for(rules: Rules) -> bool {
    rules.shape().longer_side() > LONGEST_SHORT_SIDE
}

pub(super) fn content(start: &Position, moves: &[Cell]) -> Vec<u8> {
    let rules = start.rules();
    let Shape { width, height } = rules.shape();
    let o_opened = u8::from(start.first() == Mark::O);
    let mut bytes =
        vec![VERSION, width, height, rules.win_length(), rules.variant() as u8, o_opened];

    let mut numbers = Vec::new();
    for mark in [Mark::X, Mark::O] {
        let cells = start.board().cells_of(mark);
        numbers.push(cells.len() as u16);
        numbers.extend(cells.iter().map(|cell| cell.0));
    }
    numbers.push(moves.len() as u16);
    numbers.extend(moves.iter().map(|cell| cell.0));

    let header = bytes.len();
    bytes.resize(header + (numbers.len() * BITS).div_ceil(8), 0);
    for (nth, number) in numbers.into_iter().enumerate() {
        let at = header + nth * BITS / 8;
        let [low, high] = (number << (nth * BITS % 8)).to_le_bytes();
        bytes[at] |= low;
        bytes[at + 1] |= high;
    }
    bytes
}

pub(super) fn decode(bytes: &[u8]) -> Option<Game> {
    let (&[_, width, height, win_length, variant, o_opened], packed) = bytes.split_first_chunk()?;
    let shape = Shape::new(width.into(), height.into())?;
    let variant = *Variant::ALL.get(usize::from(variant))?;
    let rules = Rules::custom(shape, Some(win_length.into()), variant).ok()?;

    let number = |nth: usize| {
        let pair = packed.get(nth * BITS / 8..)?.first_chunk()?;
        Some(u16::from_le_bytes(*pair) >> (nth * BITS % 8) & ((1 << BITS) - 1))
    };
    let mut numbers = (0..).map_while(number);
    let mut list = || -> Option<Vec<Cell>> {
        let length = numbers.next()?;
        (0..length).map(|_| shape.cell(CellRef::Index(numbers.next()?.into()))).collect()
    };
    let x: CellSet = list()?.into_iter().collect();
    let o: CellSet = list()?.into_iter().collect();
    let board = Board::empty(shape).with(Mark::X, x).with(Mark::O, o - x);
    let first = if o_opened == 0 { Mark::X } else { Mark::O };
    let mut game = match board.taken().is_empty() {
        true => Game::new(rules, first),
        false => Position::new(rules, board, Some(first), None).ok()?.try_into().ok()?,
    };
    for cell in list()? {
        game.advance(cell.into()).ok()?;
    }
    // Any other spelling would be a second id.
    (is_for(rules) && content(game.start(), game.moves()) == bytes).then_some(game)
}

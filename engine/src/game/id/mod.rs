//! A game's id: these bytes in URL-safe base64, without padding.
//!
//! ```text
//! bytes  format 1, for squares to 5×5             format 2, for other sides up to 15
//! 1      the format version, 1                    the format version, 2
//! 1      bits 0-2 size, 3-5 win length, flags     bits 0-3 win length, flags
//! 1      -                                        bits 0-3 width, 4-7 height
//! 1      -                                        the variant's place in Variant::ALL
//! 0, 2s  the starting board, if not empty: X's cells, then O's, as little-endian bit sets of
//!        s = 4 bytes                              s = as few bytes as hold the board
//! 1      n, the number of moves, so that a cut-off id can never pass for a shorter game
//! ..     the moves, as cell indexes:
//!        a byte each                              the same, or on up to 16 cells two to a byte,
//!                                                 the earlier in the low half
//! 4      CRC-32 of all the above, little-endian; it catches any one mistyped character
//! ```
//!
//! The flags are bit 6, "O opened", and bit 7, "a starting board follows". Longer sides
//! have [format 3](large).

mod large;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use crc::{CRC_32_ISO_HDLC, Crc};

use super::{Board, Cell, CellRef, CellSet, Game, Mark, Position, Rules, Shape, Variant};

/// A game keeps its id for good, so this list never changes.
const RULES_OF_FORMAT_1: [Rules; 6] = [
    Rules::of(3, 3),
    Rules::of(4, 3),
    Rules::of(4, 4),
    Rules::of(5, 3),
    Rules::of(5, 4),
    Rules::of(5, 5),
];
const O_OPENED: u8 = 1 << 6;
const HAS_BOARD: u8 = 1 << 7;
const FLAGS: u8 = O_OPENED | HAS_BOARD;
const CELLS_IN_A_NIBBLE: usize = 1 << 4;
const MAX_CHARS: usize = 640;
const MAX_BYTES: usize = MAX_CHARS / 4 * 3;
static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// Why a text is not the id of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameIdError {
    /// It is longer than any id.
    #[error("the id is longer than {MAX_CHARS} characters")]
    TooLong,
    /// It is not base64, or its checksum is wrong.
    #[error("the id is cut off or mistyped")]
    Damaged,
    /// It is intact, but in a format that this release does not know.
    #[error("the id has format version {0}, which this release cannot read")]
    UnknownVersion(u8),
    /// It is intact, but what it describes breaks the rules.
    #[error("the id describes no legal game")]
    Illegal,
}

impl Game {
    /// The whole game as at most 640 of `A-Za-z0-9_-`: 512 on sides up to 15, and 52 on up to 25 cells.
    /// One game has exactly one id.
    pub fn id(&self) -> String {
        encode(self.start(), self.moves())
    }

    /// The id of [`Self::previous`], without the cost of replaying the game.
    pub fn previous_id(&self) -> Option<String> {
        let (_, earlier) = self.moves().split_last()?;
        Some(encode(self.start(), earlier))
    }

    /// The id of the game after each of its moves.
    pub fn ids_after_each_move(&self) -> impl Iterator<Item = String> {
        (1..=self.moves().len()).map(|count| encode(self.start(), &self.moves()[..count]))
    }

    /// Reads an id, and replays its moves through the rules.
    ///
    /// # Errors
    ///
    /// If the text is not exactly what [`Self::id`] gives for some game.
    pub fn from_id(id: &str) -> Result<Self, GameIdError> {
        if id.len() > MAX_CHARS {
            return Err(GameIdError::TooLong);
        }
        let mut buffer = [0; MAX_BYTES];
        let length = BASE64.decode_slice(id, &mut buffer).map_err(|_| GameIdError::Damaged)?;
        let (content, checksum) =
            buffer[..length].split_last_chunk().ok_or(GameIdError::Damaged)?;
        match content {
            _ if CRC.checksum(content).to_le_bytes() != *checksum => Err(GameIdError::Damaged),
            [1 | 2, ..] => decode(content).ok_or(GameIdError::Illegal),
            [large::VERSION, ..] => large::decode(content).ok_or(GameIdError::Illegal),
            [version, ..] => Err(GameIdError::UnknownVersion(*version)),
            [] => Err(GameIdError::Damaged),
        }
    }
}

/// How the rules shape the rest of an id.
struct Layout {
    version: u8,
    set_bytes: usize,
    moves_per_byte: usize,
}

impl Layout {
    fn of(rules: Rules) -> Self {
        let cells = usize::from(rules.shape().area());
        if RULES_OF_FORMAT_1.contains(&rules) {
            return Self { version: 1, set_bytes: 4, moves_per_byte: 1 };
        }
        let moves_per_byte = if cells <= CELLS_IN_A_NIBBLE { 2 } else { 1 };
        Self { version: 2, set_bytes: cells.div_ceil(8), moves_per_byte }
    }
}

fn encode(start: &Position, moves: &[Cell]) -> String {
    let is_large = large::is_for(start.rules());
    let mut bytes = if is_large { large::content(start, moves) } else { content(start, moves) };
    bytes.extend(CRC.checksum(&bytes).to_le_bytes());
    BASE64.encode(bytes)
}

fn content(start: &Position, moves: &[Cell]) -> Vec<u8> {
    let rules = start.rules();
    let board = start.board();
    let layout = Layout::of(rules);
    let shape = rules.shape();
    let has_board = !board.taken().is_empty();
    let mut flags = 0;
    if start.first() == Mark::O {
        flags |= O_OPENED;
    }
    if has_board {
        flags |= HAS_BOARD;
    }

    let mut bytes = Vec::with_capacity(MAX_BYTES);
    bytes.push(layout.version);
    if layout.version == 1 {
        bytes.push(rules.size() | rules.win_length() << 3 | flags);
    } else {
        let variant = rules.variant() as u8;
        bytes.extend([rules.win_length() | flags, shape.width | shape.height << 4, variant]);
    }
    if has_board {
        for mark in [Mark::X, Mark::O] {
            let set = board.cells_of(mark).0.map(u64::to_le_bytes);
            bytes.extend(&set.as_flattened()[..layout.set_bytes]);
        }
    }
    bytes.push(moves.len() as u8);
    let pack = |cells: &[Cell]| cells.iter().rfold(0, |byte, cell| byte << 4 | cell.0 as u8);
    bytes.extend(moves.chunks(layout.moves_per_byte).map(pack));
    bytes
}

/// Refuses every spelling that [`encode`] would not write, since it would be a second id.
fn decode(bytes: &[u8]) -> Option<Game> {
    let (rules, flags, mut rest) = decode_rules(bytes)?;
    let layout = Layout::of(rules);
    if layout.version != bytes[0] {
        return None;
    }
    let first = if flags & O_OPENED == 0 { Mark::X } else { Mark::O };
    let mut game = Game::new(rules, first);
    if flags & HAS_BOARD != 0 {
        let board = decode_board(rules, rest.split_off(..2 * layout.set_bytes)?)?;
        game = Position::new(rules, board, Some(first), None).ok()?.try_into().ok()?;
    }
    let count = usize::from(*rest.split_off_first()?);
    if rest.len() != count.div_ceil(layout.moves_per_byte) {
        return None;
    }
    let index = |nth: usize| match layout.moves_per_byte {
        1 => rest[nth],
        _ => rest[nth / 2] >> (nth % 2 * 4) & 15,
    };
    for nth in 0..count {
        game.advance(CellRef::Index(index(nth).into())).ok()?;
    }
    (count..rest.len() * layout.moves_per_byte).all(|spare| index(spare) == 0).then_some(game)
}

fn decode_rules(bytes: &[u8]) -> Option<(Rules, u8, &[u8])> {
    match *bytes {
        [1, header, ref rest @ ..] => {
            let rules = Rules::new((header & 7).into(), Some((header >> 3 & 7).into()));
            Some((rules.ok()?, header & FLAGS, rest))
        }
        [2, header, sides, variant, ref rest @ ..] => {
            let shape = Shape::new((sides & 15).into(), (sides >> 4).into())?;
            let variant = *Variant::ALL.get(usize::from(variant))?;
            let rules = Rules::custom(shape, Some((header & !FLAGS).into()), variant);
            Some((rules.ok()?, header & FLAGS, rest))
        }
        _ => None,
    }
}

fn decode_board(rules: Rules, bytes: &[u8]) -> Option<Board> {
    let set = |bytes: &[u8]| {
        let mut words = [[0; 8]; _];
        words.as_flattened_mut()[..bytes.len()].copy_from_slice(bytes);
        CellSet(words.map(u64::from_le_bytes))
    };
    let (x, o) = bytes.split_at(bytes.len() / 2);
    let x = set(x);
    let o = set(o);
    let valid = (x & o).is_empty() && rules.cells().covers(x | o) && !(x | o).is_empty();
    valid.then(|| Board::empty(rules.shape()).with(Mark::X, x).with(Mark::O, o))
}

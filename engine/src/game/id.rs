//! A game's id: these bytes in URL-safe base64, without padding.
//!
//! ```text
//! bytes  holds
//! 1      the format version, 1
//! 1      bits 0-2 size, 3-5 win length, 6 "O opened", 7 "a starting board follows"
//! 0, 8   the starting board, if not empty: X's cells, then O's, as little-endian bit sets
//! 1      n, the number of moves, so that a cut-off id can never pass for a shorter game
//! n      the moves, as cell indexes
//! 4      CRC-32 of all the above, little-endian; it catches any one mistyped character
//! ```

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use crc::{CRC_32_ISO_HDLC, Crc};

use super::{Board, Cell, CellRef, CellSet, Game, Mark, Position, Rules};

const VERSION: u8 = 1;
const O_OPENED: u8 = 1 << 6;
const HAS_BOARD: u8 = 1 << 7;
const MAX_CHARS: usize = 64;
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
    /// The whole game as at most 64 of `A-Za-z0-9_-`. One game has exactly one id.
    pub fn id(&self) -> String {
        encode(self.start(), self.moves())
    }

    /// The id of [`Self::previous`], without the cost of replaying the game.
    pub fn previous_id(&self) -> Option<String> {
        let (_, earlier) = self.moves().split_last()?;
        Some(encode(self.start(), earlier))
    }

    /// Reads an id, and replays its moves through the rules.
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
            [VERSION, game @ ..] => decode(game).ok_or(GameIdError::Illegal),
            [version, ..] => Err(GameIdError::UnknownVersion(*version)),
            [] => Err(GameIdError::Damaged),
        }
    }
}

fn encode(start: &Position, moves: &[Cell]) -> String {
    let (rules, board) = (start.rules(), start.board());
    let has_board = !board.taken().is_empty();
    let header = rules.size()
        | rules.win_length() << 3
        | if start.first() == Mark::O { O_OPENED } else { 0 }
        | if has_board { HAS_BOARD } else { 0 };

    let mut bytes = Vec::with_capacity(MAX_BYTES);
    bytes.extend([VERSION, header]);
    if has_board {
        bytes.extend(board.cells_of(Mark::X).0.to_le_bytes());
        bytes.extend(board.cells_of(Mark::O).0.to_le_bytes());
    }
    bytes.push(moves.len() as u8);
    bytes.extend(moves.iter().map(|cell| cell.0));
    bytes.extend(CRC.checksum(&bytes).to_le_bytes());
    BASE64.encode(bytes)
}

fn decode(bytes: &[u8]) -> Option<Game> {
    let (&header, rest) = bytes.split_first()?;
    let rules = Rules::new((header & 7).into(), Some((header >> 3 & 7).into())).ok()?;
    let first = if header & O_OPENED == 0 { Mark::X } else { Mark::O };
    let (start, rest) = if header & HAS_BOARD == 0 {
        (Position::empty(rules, first), rest)
    } else {
        let (board, rest) = decode_board(rules, rest)?;
        (Position::new(rules, board, Some(first), None).ok()?, rest)
    };
    let (&count, moves) = rest.split_first()?;
    if moves.len() != usize::from(count) {
        return None;
    }
    let play = |game: Game, &index: &u8| game.play(CellRef::Index(index.into())).ok();
    moves.iter().try_fold(Game::from(start), play)
}

fn decode_board(rules: Rules, bytes: &[u8]) -> Option<(Board, &[u8])> {
    let (x, rest) = bytes.split_first_chunk()?;
    let (o, rest) = rest.split_first_chunk()?;
    let (x, o) = (CellSet(u32::from_le_bytes(*x)), CellSet(u32::from_le_bytes(*o)));
    // An empty board is written by leaving it out; a second spelling would be a second id.
    let valid = (x & o).is_empty() && rules.cells().covers(x | o) && !(x | o).is_empty();
    valid.then(|| (Board::empty(rules.size()).with(Mark::X, x).with(Mark::O, o), rest))
}

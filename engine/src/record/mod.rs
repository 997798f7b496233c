//! The files in which clubs keep games of five in a row: SGF, and Gomocup's PSQ.

mod error;
mod info;
mod notes;
mod psq;
mod sgf;

use std::borrow::Cow;

use encoding_rs::UTF_8;

use crate::game::{CellRef, Game, Mark, MoveError, Rules, Shape, Variant};
pub use error::RecordError;
pub use info::{EndedBy, GameInfo, ParseEndedByError};
pub(crate) use notes::Remark;
pub use notes::{Comment, Notes};

const FIVE: u8 = 5;

/// One game of a file, not yet checked against any rules.
///
/// ```
/// use tictactoe_engine::{Game, Mark, Record};
///
/// let record = Record::read("(;GM[4]SZ[19];B[jj];W[kk])", None)?;
/// let game = record.play(Game::new(record.rules(None, None, None)?, Mark::X))?;
/// assert_eq!(game.psq().unwrap(), "Piskvorky 19x19, 0:0, 0\n10,10,0\n11,11,0\n-1\n");
/// # Ok::<(), tictactoe_engine::RecordError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    width: i64,
    height: i64,
    rule: Rule,
    first: Mark,
    info: GameInfo,
    opening_moves: usize,
    moves: Vec<CellRef>,
}

/// What a file says is played.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Rule {
    Ours(Variant),
    /// The property or the league that names it.
    Other(String),
}

/// Renju, and the opening rules that it is played with. A number may follow, as in Soosyrv-8.
const NAMES_OF_RENJU: [&str; 9] =
    ["renju", "連珠", "连珠", "рэндзю", "rif", "soosyrv", "soosõrv", "taraguchi", "yamaguchi"];

/// Whether some word of a rule's or a league's `name` says so.
fn names_renju(name: &str) -> bool {
    let name = name.to_lowercase();
    name.split(|char: char| !char.is_alphabetic()).any(|word| NAMES_OF_RENJU.contains(&word))
}

impl Record {
    /// The longest file that is read.
    pub const MAX_BYTES: usize = 256 * 1024;

    /// Reads the text of an SGF or a PSQ file. From a file of several games, `number` picks one, from 1.
    ///
    /// # Errors
    ///
    /// If the text is neither, or does not hold just the one game that is meant.
    pub fn read(text: &str, number: Option<usize>) -> Result<Self, RecordError> {
        if text.len() > Self::MAX_BYTES {
            return Err(RecordError::TooLarge);
        }
        Self::parse(text, number)
    }

    /// Reads a file as it was saved: in the charset that its `CA` names, and by default in UTF-8.
    ///
    /// ```
    /// use tictactoe_engine::Record;
    ///
    /// let record = Record::read_bytes(b"(;GM[4]CA[ISO-8859-1]PB[Ren\xe9];B[hh])", None)?;
    /// let game = record.game(None)?;
    /// assert_eq!(record.info(&game).x_name.as_deref(), Some("René"));
    /// # Ok::<(), tictactoe_engine::RecordError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Self::read`], or if that charset is unknown.
    pub fn read_bytes(file: &[u8], number: Option<usize>) -> Result<Self, RecordError> {
        if file.len() > Self::MAX_BYTES {
            return Err(RecordError::TooLarge);
        }
        Self::parse(&Self::decode(file)?, number)
    }

    /// The text of a file, by the charset that [`Self::read_bytes`] takes.
    ///
    /// # Errors
    ///
    /// If that charset is unknown.
    pub fn decode(file: &[u8]) -> Result<Cow<'_, str>, RecordError> {
        // PSQ names no charset, whatever its players are called.
        let charset = if psq::begins(file) { UTF_8 } else { sgf::charset(file)? };
        Ok(charset.decode(file).0)
    }

    fn parse(text: &str, number: Option<usize>) -> Result<Self, RecordError> {
        if text.trim().is_empty() {
            return Err(RecordError::Empty);
        }
        let above_any_sgf = &text[..sgf::start_of_a_game(text).unwrap_or(text.len())];
        if psq::games(above_any_sgf).is_empty() {
            sgf::read(chosen(&sgf::games(text)?, number)?)
        } else {
            psq::read(chosen(&psq::games(text), number)?)
        }
    }

    /// The game that the file holds, by its own rules unless a `variant` is given.
    ///
    /// # Errors
    ///
    /// As [`Self::rules`] and [`Self::play`].
    pub fn game(&self, variant: Option<Variant>) -> Result<Game, RecordError> {
        self.play(Game::new(self.rules(None, None, variant)?, self.first))
    }

    /// The opener's mark. It is X, except in our own file of a game that O opened.
    pub fn first(&self) -> Mark {
        self.first
    }

    /// How many of the first moves the file sets up or gives as an opening, so that no player chose them.
    pub fn opening_moves(&self) -> usize {
        self.opening_moves
    }

    /// The players, the date and the result of `game`, which [`Self::game`] gave.
    pub fn info(&self, game: &Game) -> GameInfo {
        self.info.clone().with_the_result_of(game)
    }

    /// The file's rules. Whatever is given here wins over the file.
    ///
    /// # Errors
    ///
    /// If there are no such rules, or the file names another game and no `variant` is given.
    pub fn rules(
        &self,
        shape: Option<Shape>,
        win_length: Option<i64>,
        variant: Option<Variant>,
    ) -> Result<Rules, RecordError> {
        let variant = match (variant, &self.rule) {
            (Some(variant), _) | (None, &Rule::Ours(variant)) => variant,
            (None, Rule::Other(property)) => return Err(RecordError::OtherGame(property.clone())),
        };
        let shape = shape.or(Shape::new(self.width, self.height));
        let shape = shape.ok_or(RecordError::Size { width: self.width, height: self.height })?;
        let fits_five = variant == Variant::Standard && shape.longer_side() >= FIVE;
        let win_length = win_length.or(fits_five.then_some(FIVE.into()));
        Ok(Rules::custom(shape, win_length, variant)?)
    }

    /// The game after the file's moves.
    ///
    /// # Errors
    ///
    /// If one of them cannot be played.
    pub fn play(&self, mut game: Game) -> Result<Game, RecordError> {
        for (number, &named) in (1..).zip(&self.moves) {
            let label = || {
                game.position()
                    .rules()
                    .cell(named)
                    .map(|cell| game.position().rules().shape().label(cell))
            };
            game = game.play(named).map_err(|cause| match cause {
                MoveError::Taken(_) => {
                    RecordError::Taken { number, label: label().unwrap_or_default() }
                }
                MoveError::GameOver => match game.variant_that_goes_on(&self.moves[number - 1..]) {
                    Some(variant) => match game.position().foul() {
                        Some(foul) => RecordError::Foul { number: number - 1, foul, variant },
                        None => RecordError::OtherVariant { number, variant },
                    },
                    None => RecordError::AfterTheEnd(number),
                },
                cause => RecordError::Illegal { number, cause },
            })?;
        }
        Ok(game)
    }
}

fn chosen<T>(games: &[T], number: Option<usize>) -> Result<&T, RecordError> {
    match (games, number) {
        ([], _) => Err(RecordError::NotARecord),
        ([only], None) => Ok(only),
        _ => {
            let game = number.and_then(|number| games.get(number.checked_sub(1)?));
            game.ok_or(RecordError::WhichGame(games.len()))
        }
    }
}

/// What other programs call the game's rule. `None` if no file can hold the game, since both
/// formats have only five in a row from the empty board.
fn rule_name(game: &Game) -> Option<&'static str> {
    let rules = game.position().rules();
    if rules.win_length() != FIVE || !game.start().board().taken().is_empty() {
        return None;
    }
    match rules.variant() {
        Variant::Standard => Some("freestyle"),
        Variant::ExactFive => Some("Standard"),
        Variant::Caro => Some("Caro"),
        Variant::Renju => Some("Renju"),
        Variant::Misere | Variant::Vanishing | Variant::Ultimate => None,
    }
}

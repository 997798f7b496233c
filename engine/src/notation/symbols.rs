//! Says what the cells of a written board hold.

use serde_json::Value;

use super::{ParseBoardError, Reading};
use crate::game::{Board, Cell, Mark, Shape};

const CROSSES: &str = "❌✖✕✗✘×❎🇽";
const NOUGHTS: &str = "⭕🅾○◯🇴";
/// Each is a way of its own, and one board keeps to one.
const BLANKS: [&str; 22] = [
    "-",
    ".",
    "_",
    "*",
    "b",
    "e",
    "·",
    "□",
    "⬜",
    "⬛",
    "◻",
    "◼",
    "◽",
    "◾",
    "▫",
    "▪",
    "➖",
    "null",
    "none",
    "nil",
    "undefined",
    "empty",
];
const SHORTCODES: [(&str, &str); 20] = [
    (":white_large_square:", "⬜"),
    (":black_large_square:", "⬛"),
    (":white_medium_square:", "◻"),
    (":black_medium_square:", "◼"),
    (":heavy_minus_sign:", "➖"),
    (":heavy_multiplication_x:", "X"),
    (":regional_indicator_x:", "X"),
    (":regional_indicator_o:", "O"),
    (":x:", "X"),
    (":o:", "O"),
    (":o2:", "O"),
    (":one:", "1"),
    (":two:", "2"),
    (":three:", "3"),
    (":four:", "4"),
    (":five:", "5"),
    (":six:", "6"),
    (":seven:", "7"),
    (":eight:", "8"),
    (":nine:", "9"),
];

const SPACE: &str = "a space";

pub(super) type Written<'a> = Result<Symbol, Unknown<'a>>;

/// What stands in a cell and means nothing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unknown<'a> {
    Text(&'a str),
    Json(&'a Value),
}

/// `text` with emoji, shortcodes and box drawing in their plain forms, one character each.
pub(super) fn plain(mut text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    while let Some(next) = text.chars().next() {
        if next == ':'
            && text.as_bytes().get(1).is_some_and(u8::is_ascii_lowercase)
            && let Some((code, symbol)) = SHORTCODES.iter().find(|(code, _)| text.starts_with(code))
        {
            plain.push_str(symbol);
            text = &text[code.len()..];
            continue;
        }
        match next {
            _ if next.is_ascii() => plain.push(next),
            // Variation selectors, the keycap around a digit, and spaces of no width.
            '\u{fe0e}' | '\u{fe0f}' | '\u{20e3}' | '\u{200b}'..='\u{200d}' => {}
            _ if next.is_whitespace() => plain.push(' '),
            '│' | '┃' | '║' | '┆' | '┊' => plain.push('|'),
            '─' | '━' | '═' | '┄' | '┈' => plain.push('='),
            '\u{2500}'..='\u{257f}' => plain.push('+'),
            '🚫' => plain.push('⬜'),
            _ if CROSSES.contains(next) => plain.push('X'),
            _ if NOUGHTS.contains(next) => plain.push('O'),
            _ => plain.push(next),
        }
        text = &text[next.len_utf8()..];
    }
    plain
}

pub(super) fn two_readings(one: Board, other: Board) -> ParseBoardError {
    ParseBoardError::TwoReadings(write(one), write(other))
}

/// The board in a few characters, for a message.
fn write(board: Board) -> String {
    let cells: Vec<String> =
        board.marks().map(|mark| mark.map_or("-".into(), |mark| mark.to_string())).collect();
    cells.chunks(board.size().into()).map(<[String]>::concat).collect::<Vec<_>>().join("/")
}

/// What is written in one cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Symbol {
    Letter(Mark),
    /// One way to write an empty cell, by the name that an error gives it.
    Blank(&'static str),
    /// A mark or an empty cell, depending on the rest of the board.
    Number {
        value: i64,
        in_text: bool,
    },
}

impl Symbol {
    pub(super) fn from_text(text: &str) -> Written<'_> {
        let word = text.trim_ascii();
        // NumPy prints 1 as "1.". A longer number is a row of digits.
        let digits = word.strip_suffix(".0").or(word.strip_suffix('.')).unwrap_or(word);
        if word.is_empty() {
            Ok(Self::Blank(if text.is_empty() { "an empty string" } else { SPACE }))
        } else if let Ok(mark) = word.parse() {
            Ok(Self::Letter(mark))
        } else if let Some(way) = BLANKS.into_iter().find(|blank| blank.eq_ignore_ascii_case(word))
        {
            Ok(Self::Blank(way))
        } else if let Some(value) = (digits.len() <= 3).then(|| digits.parse().ok()).flatten() {
            Ok(Self::Number { value, in_text: true })
        } else {
            Err(Unknown::Text(word))
        }
    }

    pub(super) fn from_json(value: &Value) -> Written<'_> {
        match (value, value.as_f64()) {
            (Value::Null, _) => Ok(Self::Blank("null")),
            (Value::String(text), _) => Self::from_text(&plain(text)).or(Err(Unknown::Text(text))),
            (_, Some(number)) if number.fract() == 0.0 => {
                Ok(Self::Number { value: number as i64, in_text: false })
            }
            _ => Err(Unknown::Json(value)),
        }
    }

    fn number(self) -> Option<i64> {
        match self {
            Self::Number { value, .. } => Some(value),
            Self::Letter(_) | Self::Blank(_) => None,
        }
    }
}

impl From<Unknown<'_>> for ParseBoardError {
    fn from(unknown: Unknown) -> Self {
        const SHOWN_CHARS: usize = 24;
        let json = match unknown {
            Unknown::Text(text) => {
                Value::from(&text[..text.floor_char_boundary(4 * SHOWN_CHARS)]).to_string()
            }
            Unknown::Json(value) => value.to_string(),
        };
        Self::UnknownSymbol(json.chars().take(SHOWN_CHARS).collect())
    }
}

/// `cells` are as many as `shape` has.
pub(super) fn interpret(cells: Vec<Symbol>, shape: Shape) -> Result<Reading, ParseBoardError> {
    if let Some(zero) = lone_zero(&cells) {
        let letters = letters(&cells, shape);
        return Err(two_readings(letters, letters.with(Mark::O, zero)));
    }
    let numbers = Numbers::of(&cells)?;
    let has_minus_one = cells.iter().any(|cell| cell.number() == Some(-1));
    let mut board = Board::empty(shape);
    let mut blank_seen = None;
    for (index, symbol) in (0..).zip(cells) {
        match numbers.resolve(symbol)? {
            Content::Mark(mark) => board = board.with(mark, Cell(index)),
            Content::Empty(way) => match blank_seen.replace(way) {
                Some(other) if other != way => {
                    let [other, way] = [other, way].map(quoted);
                    return Err(ParseBoardError::MixedBlanks(other, way));
                }
                _ => {}
            },
        }
    }
    let if_minus_one_is_empty = has_minus_one.then(|| {
        Board::empty(shape).with(Mark::X, board.cells_of(Mark::X)).with(Mark::O, board.free())
    });
    Ok(Reading { board, if_minus_one_is_empty })
}

/// The one cell that holds no letter, if it holds a typed 0: a mistyped O, or the last empty cell.
fn lone_zero(cells: &[Symbol]) -> Option<Cell> {
    let mut others = (0..).zip(cells).filter(|(_, cell)| !matches!(cell, Symbol::Letter(_)));
    match (others.next(), others.next()) {
        (Some((index, Symbol::Number { value: 0, in_text: true })), None) => Some(Cell(index)),
        _ => None,
    }
}

/// The board of the letters alone.
fn letters(cells: &[Symbol], shape: Shape) -> Board {
    let mut board = Board::empty(shape);
    for (index, symbol) in (0..).zip(cells) {
        if let Symbol::Letter(mark) = *symbol {
            board = board.with(mark, Cell(index));
        }
    }
    board
}

fn quoted(way: &str) -> String {
    if BLANKS.contains(&way) && way != "null" { format!("\"{way}\"") } else { way.into() }
}

enum Content {
    Mark(Mark),
    Empty(&'static str),
}

/// What numbers mean on one board.
#[derive(Clone, Copy)]
enum Numbers {
    /// Each labels the empty cell that it stands in.
    Labels,
    /// The board has letters, so only a zero that cannot be a mistyped O has a meaning.
    ZeroOnly,
    /// 0 is empty, 1 is X, and this one is O.
    Marks { o: i64 },
}

impl Numbers {
    fn of(cells: &[Symbol]) -> Result<Self, ParseBoardError> {
        let labels_from = |first: i64| {
            (first..).zip(cells).all(|(label, cell)| cell.number().is_none_or(|n| n == label))
        };
        let labelled = labels_from(1) || labels_from(0);
        let has = |value| cells.iter().any(|cell| cell.number() == Some(value));
        let has_letters = cells.iter().any(|cell| matches!(cell, Symbol::Letter(_)));
        let all_numbers = cells.iter().all(|cell| cell.number().is_some());
        match (has(2), has(-1)) {
            _ if labelled && (has_letters || all_numbers) => Ok(Self::Labels),
            _ if has_letters => Ok(Self::ZeroOnly),
            (true, true) => Err(ParseBoardError::MixedNumbers),
            (true, false) => Ok(Self::Marks { o: 2 }),
            (false, _) => Ok(Self::Marks { o: -1 }),
        }
    }

    fn resolve(self, symbol: Symbol) -> Result<Content, ParseBoardError> {
        let (value, in_text) = match symbol {
            Symbol::Letter(mark) => return Ok(Content::Mark(mark)),
            Symbol::Blank(way) => return Ok(Content::Empty(way)),
            Symbol::Number { value, in_text } => (value, in_text),
        };
        match (self, value) {
            (Self::Labels, _) => Ok(Content::Empty("the cell's number")),
            (Self::ZeroOnly, 0) if in_text => Err(ParseBoardError::ZeroAmongLetters),
            (_, 0) => Ok(Content::Empty("0")),
            (Self::ZeroOnly, _) => Err(ParseBoardError::StrayNumber(value)),
            (Self::Marks { .. }, 1) => Ok(Content::Mark(Mark::X)),
            (Self::Marks { o }, _) if value == o => Ok(Content::Mark(Mark::O)),
            (Self::Marks { .. }, _) => Err(ParseBoardError::MixedNumbers),
        }
    }
}

//! Finds the cells in a text.

use super::{
    Board, ParseBoardError,
    symbols::{self, Symbol},
};

type Cells = Result<Vec<Symbol>, ParseBoardError>;

/// From the one that divides rows to the one that divides cells, where a text has several.
const SEPARATORS: [char; 5] = ['/', ';', '|', ',', '\t'];

pub(super) fn is_size(count: usize) -> bool {
    (3..=5).contains(&count)
}

pub(super) fn read_text(text: &str) -> Result<Board, ParseBoardError> {
    let lines = content_lines(text);
    let &[line] = lines.as_slice() else { return read_pieces(&lines) };
    if let Some(pieces) = split_at_separator(line, |count| is_size(count) || is_area(count)) {
        return read_pieces(&pieces);
    }
    // A space is a cell wherever that gives a board, and otherwise a separator or padding.
    let read_characters = |line| symbols::interpret(&characters(line)?);
    read_characters(line).or_else(|error| {
        let words: Vec<&str> = line.split_whitespace().collect();
        match words.as_slice() {
            [word] => read_characters(word).map_err(|_| error),
            _ if is_area(words.len()) => read_pieces(&words),
            _ => read_pieces(&words).map_err(|by_words| match error {
                ParseBoardError::MixedBlanks(..) => ParseBoardError::AmbiguousSpaces,
                ParseBoardError::CellCount(_) if !words.is_empty() => by_words,
                _ => error,
            }),
        }
    })
}

/// Joins rows into a board, if each is as long as there are rows.
pub(super) fn read_rows(
    rows: impl ExactSizeIterator<Item = Cells>,
) -> Result<Board, ParseBoardError> {
    let size = rows.len();
    let mut cells = Vec::new();
    for (row, symbols) in (1..).zip(rows) {
        let symbols = symbols?;
        if symbols.len() != size {
            return Err(ParseBoardError::RowLength { row, cells: symbols.len(), rows: size });
        }
        cells.extend(symbols);
    }
    symbols::interpret(&cells)
}

pub(super) fn split_row(row: &str, size: usize) -> Cells {
    if let Some(pieces) = split_at_separator(row, |count| count == size) {
        return tokens(&pieces);
    }
    let words: Vec<&str> = row.split_whitespace().collect();
    match words.as_slice() {
        _ if row.chars().count() == size => characters(row),
        [word] if word.chars().count() == size => characters(word),
        _ if words.len() == size => tokens(&words),
        _ => characters(row),
    }
}

fn is_area(count: usize) -> bool {
    [9, 16, 25].contains(&count)
}

/// The pieces are rows if there are few of them, and otherwise cells.
fn read_pieces(pieces: &[&str]) -> Result<Board, ParseBoardError> {
    if is_size(pieces.len()) {
        return read_rows(pieces.iter().map(|row| split_row(row, pieces.len())));
    }
    let cells = tokens(pieces).map_err(|error| match error {
        ParseBoardError::UnknownSymbol(_) if !is_area(pieces.len()) => {
            ParseBoardError::RowCount(pieces.len())
        }
        _ => error,
    })?;
    symbols::interpret(&cells)
}

/// The lines that hold cells: no empty ones, and none of a picture's horizontal rules.
fn content_lines(text: &str) -> Vec<&str> {
    let is_picture = text.contains('|');
    let is_rule = |line: &str| {
        let drawn = line.chars().all(|c| "-+=_ ".contains(c));
        let crossed = line.contains("--") && line.chars().all(|c| "-| ".contains(c));
        is_picture && (drawn || crossed && text.trim().contains('\n'))
    };
    text.split(['\r', '\n']).filter(|line| !line.is_empty() && !is_rule(line)).collect()
}

/// Splits at the first kind of separator in `text`. Blank ends are dropped while the count does
/// not `fit`, so `|X|O|X|` and `X,O,` both have three pieces.
fn split_at_separator(text: &str, fits: impl Fn(usize) -> bool) -> Option<Vec<&str>> {
    let separator = SEPARATORS.into_iter().find(|&separator| text.trim().contains(separator))?;
    let pieces: Vec<&str> = text.split(separator).collect();
    let blank = |piece: &str| piece.trim().is_empty();
    let unframed = match pieces.as_slice() {
        ["", inner @ .., ""] if separator == '|' && fits(inner.len()) => inner,
        all if fits(all.len()) => all,
        [first, inner @ .., last] if separator == '|' && blank(first) && blank(last) => inner,
        [rows @ .., last] if blank(last) && "/;".contains(separator) => rows,
        all => all,
    };
    Some(unframed.to_vec())
}

fn tokens(pieces: &[&str]) -> Cells {
    pieces.iter().map(|piece| Symbol::from_text(piece.trim())).collect()
}

fn characters(text: &str) -> Cells {
    text.chars().map(|c| Symbol::from_text(c.encode_utf8(&mut [0; 4]))).collect()
}

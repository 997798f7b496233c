//! Collects the boards that a text can be read as, or the fault of the reading that came furthest.

use super::{
    MAX_CELLS, MAX_LINES, ParseBoardError, Reading,
    convention::{Convention, SEPARATORS},
    rows::{Bands, Drawing, Row},
    symbols::{self, Symbol, Written},
};
use crate::game::{SMALL_BOARD, Shape};

/// How far a reading came before it failed.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Reached {
    Nothing,
    /// The text was cut, but into neither known symbols nor the right number.
    Pieces,
    /// As many pieces as a board has, though one is no symbol.
    Shape,
    /// Known symbols, in a number that makes no board.
    Symbols,
    /// Known symbols in a fitting number of rows, one of which has the wrong length.
    Rows,
    /// A whole board of known symbols, whose meaning is in doubt.
    Board,
}

pub(super) struct Readings {
    /// The shape that was named, if any.
    shape: Option<Shape>,
    found: Vec<Reading>,
    furthest: Reached,
    /// That of the first reading that came so far.
    fault: ParseBoardError,
}

impl Readings {
    pub fn new(shape: Option<Shape>) -> Self {
        Self {
            shape,
            found: Vec::new(),
            furthest: Reached::Nothing,
            fault: ParseBoardError::TooLarge,
        }
    }

    pub fn has_a_board(&self) -> bool {
        !self.found.is_empty()
    }

    /// The board, if all readings agree on it.
    pub fn verdict(self) -> Result<Reading, ParseBoardError> {
        let Some(&first) = self.found.first() else { return Err(self.into_fault()) };
        match self.found.iter().find(|other| other.board != first.board) {
            Some(other) => Err(symbols::two_readings(first.board, other.board)),
            None => Ok(first),
        }
    }

    fn into_fault(self) -> ParseBoardError {
        use ParseBoardError::{CellCount, NotOfShape, RowCount, RowLength};
        match (self.fault, self.shape) {
            (CellCount(_) | RowCount(_) | RowLength { .. }, Some(shape)) => NotOfShape(shape),
            (fault, _) => fault,
        }
    }

    /// A text of one line: all the cells, or rows with a separator between them.
    pub fn try_line(&mut self, line: &str) {
        self.try_plainest_forms(line);
        if self.has_a_board() {
            return;
        }
        for convention in Convention::all() {
            let Some(cells) = convention.cells(line, MAX_CELLS) else { continue };
            let width = self.shape.map_or(cells.len().isqrt().max(1), |shape| shape.width.into());
            self.try_cells(&cells, || convention.may_skip_cells([line].into_iter(), width));
        }
        for separator in SEPARATORS {
            if line.contains(separator) {
                self.try_rows_between(separator, line);
            }
        }
        // Spaces can divide rows only if they are not the empty cells.
        let has_only_single_spaces = line.contains(' ') && !line.contains("  ");
        if has_only_single_spaces || line.contains(['-', '.', '_', '0']) {
            let words = line.split_ascii_whitespace().take(MAX_LINES + 1);
            let rows: Vec<_> = words.map(Row::of_text).collect();
            self.try_rows(&Vec::from_iter(&rows));
        }
    }

    /// A character for each cell of a small board, or characters with one space between them. These
    /// stand, even where they could pass for something else.
    fn try_plainest_forms(&mut self, line: &str) {
        if line.chars().count() <= SMALL_BOARD.into() {
            self.try_as_a_whole_board(line, Convention::CHARACTERS);
        }
        let is_single_spaced = line.split(' ').all(|word| word.chars().count() == 1);
        if self.has_a_board() || !is_single_spaced {
            return;
        }
        self.try_as_a_whole_board(line, Convention::WORDS);
        // As many characters as cells, with spaces among the blanks: the doubt is about those.
        if line.contains(' ') && matches!(self.fault, ParseBoardError::MixedBlanks(..)) {
            self.fault = ParseBoardError::AmbiguousSpaces;
        }
    }

    fn try_as_a_whole_board(&mut self, line: &str, convention: Convention) {
        if let Some(cells) = convention.cells(line, MAX_CELLS)
            && let Some(shape) = self.shape_of(&cells)
        {
            self.try_board(&cells, shape, || false);
        }
    }

    /// The separator may also follow the last row, and bars may frame the whole line.
    fn try_rows_between(&mut self, separator: char, line: &str) {
        let mut spans = vec![line];
        spans.extend(line.trim_end().strip_suffix(separator));
        if separator == '|' {
            spans.extend(
                line.trim_ascii().strip_prefix('|').and_then(|rest| rest.strip_suffix('|')),
            );
        }
        for span in spans {
            let pieces: Vec<_> =
                span.split(separator).take(MAX_CELLS + 1).map(Row::of_text).collect();
            self.try_pieces(&Vec::from_iter(&pieces));
        }
    }

    /// Pieces of a text that are its rows, or its cells.
    pub fn try_pieces(&mut self, pieces: &[&Row]) {
        self.try_rows(pieces);
        let texts = pieces.iter().filter_map(|piece| piece.text());
        let cells: Vec<_> = texts.map(|text| Symbol::from_text(text.trim_ascii())).collect();
        self.try_cells(&cells, || false);
    }

    pub fn try_rows(&mut self, rows: &[&Row]) {
        if rows.len() > MAX_LINES {
            return;
        }
        let drawing = Drawing::new(rows);
        for (nth, convention) in Convention::all().enumerate() {
            let Some(cut) = drawing.cut(nth, convention) else { continue };
            for width in drawing.possible_widths(&cut) {
                let may_skip_cells = || convention.may_skip_cells(drawing.texts(width), width);
                self.try_bands(drawing.bands(&cut, width), width, may_skip_cells);
            }
        }
    }

    /// `may_skip_cells` says whether spaces that were taken for gaps could be empty cells.
    pub fn try_cells(&mut self, cells: &[Written], may_skip_cells: impl Fn() -> bool) {
        if cells.len() > MAX_CELLS {
            return;
        }
        if let Some(shape) = self.shape_of(cells) {
            self.try_board(cells, shape, may_skip_cells);
        } else if let Some(unknown) = cells.iter().find_map(|cell| cell.err()) {
            self.note(Reached::Pieces, || unknown.into());
        } else {
            self.note(Reached::Symbols, || ParseBoardError::CellCount(cells.len()));
        }
    }

    /// The named shape, or else a square, if `cells` fill it.
    fn shape_of(&self, cells: &[Written]) -> Option<Shape> {
        let side = cells.len().isqrt() as i64;
        let shape = self.shape.or(Shape::new(side, side))?;
        (usize::from(shape.area()) == cells.len()).then_some(shape)
    }

    fn try_bands(&mut self, bands: Bands, width: usize, may_skip_cells: impl Fn() -> bool) {
        let rows = bands.into_rows(self.shape.map_or(width, |shape| shape.height.into()));
        let due = self.shape.map_or(rows.len(), |shape| shape.width.into());
        let shape = Shape::new(due as i64, rows.len() as i64);
        let Some(shape) = shape.filter(|&shape| self.shape.is_none_or(|named| named == shape))
        else {
            return self.note_of_rows(
                &rows,
                Reached::Symbols,
                ParseBoardError::RowCount(rows.len()),
            );
        };
        let Some(at) = rows.iter().position(|row| row.len() != due) else {
            return self.try_board(&rows.concat(), shape, may_skip_cells);
        };
        let reached = if width < Shape::MIN_SIDE.into() { Reached::Symbols } else { Reached::Rows };
        let fault =
            ParseBoardError::RowLength { row: at + 1, cells: rows[at].len(), rows: rows.len() };
        self.note_of_rows(&rows, reached, fault);
    }

    fn try_board(&mut self, cells: &[Written], shape: Shape, may_skip_cells: impl Fn() -> bool) {
        let symbols: Vec<Symbol> = match cells.iter().copied().collect() {
            Ok(symbols) => symbols,
            Err(unknown) => return self.note(Reached::Shape, || unknown.into()),
        };
        let is_all_letters = symbols.iter().all(|symbol| matches!(symbol, Symbol::Letter(_)));
        match symbols::interpret(symbols, shape) {
            Ok(_) if is_all_letters && may_skip_cells() => {
                self.note(Reached::Board, || ParseBoardError::AmbiguousSpaces)
            }
            Ok(reading) => self.found.push(reading),
            Err(fault) => self.note(Reached::Board, || fault),
        }
    }

    /// A fault in the count or the length of rows matters only if they hold known symbols.
    fn note_of_rows(&mut self, rows: &[&[Written]], reached: Reached, fault: ParseBoardError) {
        if reached > self.furthest && rows.iter().all(|row| row.iter().all(Result::is_ok)) {
            self.note(reached, || fault);
        }
    }

    fn note(&mut self, reached: Reached, fault: impl FnOnce() -> ParseBoardError) {
        if reached > self.furthest {
            self.furthest = reached;
            self.fault = fault();
        }
    }
}

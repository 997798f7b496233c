//! Collects the boards that a text can be read as, or the fault of the reading that came furthest.

use super::{
    MAX_CELLS, MAX_LINES, MAX_ROW, ParseBoardError, Reading,
    convention::{Convention, SEPARATORS},
    lines,
    symbols::{self, Symbol, Written},
};
use crate::game::Shape;

pub(super) enum Row<'a> {
    /// With its length as a rule, if it could be one.
    Text(&'a str, usize),
    Cells(Vec<Written<'a>>),
}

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
    shape: Option<Shape>,
    boards: Vec<Reading>,
    fault: (Reached, ParseBoardError),
}

impl Readings {
    pub fn new(shape: Option<Shape>) -> Self {
        Self { shape, boards: Vec::new(), fault: (Reached::Nothing, ParseBoardError::TooLarge) }
    }

    pub fn has_a_board(&self) -> bool {
        !self.boards.is_empty()
    }

    pub fn verdict(self) -> Result<Reading, ParseBoardError> {
        let Some((&reading, others)) = self.boards.split_first() else {
            return Err(match (self.fault.1, self.shape) {
                (
                    ParseBoardError::CellCount(_)
                    | ParseBoardError::RowCount(_)
                    | ParseBoardError::RowLength { .. },
                    Some(shape),
                ) => ParseBoardError::NotOfShape(shape),
                (fault, _) => fault,
            });
        };
        match others.iter().find(|&&other| other.board != reading.board) {
            Some(other) => Err(symbols::two_readings(reading.board, other.board)),
            None => Ok(reading),
        }
    }

    /// A text of one line: all the cells, or rows with a separator between them.
    pub fn try_line(&mut self, line: &str) {
        // The two plainest forms stand, even where they could pass for something else.
        let is_single_spaced = line.split(' ').all(|word| word.chars().count() == 1);
        let plain = [
            (line.chars().count() <= 25, Convention::CHARACTERS),
            (is_single_spaced, Convention::WORDS),
        ];
        for (_, convention) in plain.into_iter().filter(|&(applies, _)| applies) {
            let cells = convention.cells(line, MAX_CELLS);
            if let Some((shape, cells)) =
                cells.and_then(|cells| Some((self.shape_of(&cells)?, cells)))
            {
                self.try_board(&cells, shape, || false);
            }
            if self.has_a_board() {
                return;
            }
        }
        // As many characters as cells, with spaces among the blanks: the doubt is about those.
        if is_single_spaced
            && line.contains(' ')
            && matches!(self.fault.1, ParseBoardError::MixedBlanks(..))
        {
            self.fault.1 = ParseBoardError::AmbiguousSpaces;
        }
        for convention in Convention::all() {
            let Some(cells) = convention.cells(line, MAX_CELLS) else { continue };
            let width = self.shape.map_or(cells.len().isqrt().max(1), |shape| shape.width.into());
            self.try_cells(&cells, || convention.may_skip_cells([line].into_iter(), width));
        }
        for separator in SEPARATORS.into_iter().filter(|&separator| line.contains(separator)) {
            let unframed =
                line.trim_ascii().strip_prefix('|').and_then(|line| line.strip_suffix('|'));
            let ends = [
                Some(line),
                line.trim_end().strip_suffix(separator),
                unframed.filter(|_| separator == '|'),
            ];
            for line in ends.into_iter().flatten() {
                self.try_pieces(&line.split(separator).take(MAX_CELLS + 1).collect::<Vec<_>>());
            }
        }
        if line.contains(' ') && !line.contains("  ") || line.contains(['-', '.', '_', '0']) {
            let rows = line.split_ascii_whitespace().take(MAX_LINES + 1);
            self.try_rows(&rows.map(Row::of_text).collect::<Vec<_>>());
        }
    }

    /// Pieces of a text that are its rows, or its cells.
    pub fn try_pieces(&mut self, pieces: &[&str]) {
        self.try_rows(&pieces.iter().copied().map(Row::of_text).collect::<Vec<_>>());
        let cells: Vec<_> =
            pieces.iter().map(|piece| Symbol::from_text(piece.trim_ascii())).collect();
        self.try_cells(&cells, || false);
    }

    pub fn try_rows(&mut self, rows: &[Row]) {
        if rows.len() > MAX_LINES {
            return;
        }
        let texts = || rows.iter().filter_map(Row::text);
        let shortest = texts().filter(|text| !text.trim_ascii().is_empty()).map(str::len).min();
        let is_gap = |text: &str| {
            text.trim_ascii().is_empty() && (1..shortest.unwrap_or(0)).contains(&text.len())
        };
        let is_filler: Vec<bool> =
            rows.iter().map(|row| row.strokes() > 0 || row.text().is_some_and(is_gap)).collect();
        let is_bars = |text: &str| text.bytes().all(|byte| matches!(byte, b' ' | b'|'));
        let may_have_no_cells: Vec<bool> = rows
            .iter()
            .zip(&is_filler)
            .map(|(row, &is_filler)| is_filler || row.text().is_some_and(is_bars))
            .collect();
        for convention in Convention::all() {
            let cut = rows
                .iter()
                .zip(&may_have_no_cells)
                .map(|(row, &may)| row.cells(convention).or(may.then(Vec::new)));
            let Some(cut) = cut.collect::<Option<Vec<_>>>() else { continue };
            // Any row that is no rule tells the width. An empty board may have no such row.
            let mut widths: Vec<usize> = match may_have_no_cells.iter().position(|&may| !may) {
                Some(row) => vec![cut[row].len()],
                None => cut.iter().map(Vec::len).collect(),
            };
            widths.sort_unstable();
            widths.dedup();
            for width in widths.into_iter().filter(|&width| width > 1) {
                // Rules divide the rows into bands. What can be read as a row is never a rule.
                let mut bands = Vec::new();
                let mut band = Vec::new();
                for ((row, cells), &is_filler) in rows.iter().zip(&cut).zip(&is_filler) {
                    let is_readable = !cells.is_empty() && cells.iter().all(Result::is_ok);
                    let may_be_row = cells.len() == width || (1..=width).contains(&row.strokes());
                    if !is_filler || is_readable && may_be_row {
                        band.push(cells.as_slice());
                    } else if row.strokes() > 0 && !band.is_empty() {
                        bands.push(std::mem::take(&mut band));
                    }
                }
                bands.push(band);
                let drawn =
                    || rows.iter().filter(|row| row.strokes() <= width).filter_map(Row::text);
                self.try_bands(&bands, width, || convention.may_skip_cells(drawn(), width));
            }
        }
    }

    /// `may_skip_cells` says whether spaces that were taken for gaps could be empty cells.
    pub fn try_cells(&mut self, cells: &[Written], may_skip_cells: impl Fn() -> bool) {
        match (self.shape_of(cells), cells.iter().find_map(|cell| cell.err())) {
            _ if cells.len() > MAX_CELLS => {}
            (Some(shape), _) => self.try_board(cells, shape, may_skip_cells),
            (None, Some(unknown)) => self.note(Reached::Pieces, || unknown.into()),
            (None, None) => self.note(Reached::Symbols, || ParseBoardError::CellCount(cells.len())),
        }
    }

    fn shape_of(&self, cells: &[Written]) -> Option<Shape> {
        let side = cells.len().isqrt() as i64;
        self.shape
            .or(Shape::new(side, side))
            .filter(|shape| usize::from(shape.area()) == cells.len())
    }

    fn try_bands(
        &mut self,
        bands: &[Vec<&[Written]>],
        width: usize,
        may_skip_cells: impl Fn() -> bool,
    ) {
        let mut rows = bands.concat();
        let height = self.shape.map_or(width, |shape| shape.height.into());
        if rows.len() > height
            && let Some(tall) = one_row_each(bands).filter(|tall| tall.len() == height)
        {
            rows = tall;
        }
        let count = rows.len();
        let due = self.shape.map_or(count, |shape| shape.width.into());
        let shape = Shape::new(due as i64, count as i64)
            .filter(|&shape| self.shape.is_none_or(|named| named == shape));
        let (reached, fault) = match (shape, rows.iter().position(|row| row.len() != due)) {
            (Some(shape), None) => return self.try_board(&rows.concat(), shape, may_skip_cells),
            (Some(_), Some(at)) => (
                if width < 3 { Reached::Symbols } else { Reached::Rows },
                ParseBoardError::RowLength { row: at + 1, cells: rows[at].len(), rows: count },
            ),
            (None, _) => (Reached::Symbols, ParseBoardError::RowCount(count)),
        };
        if reached > self.fault.0 && rows.iter().all(|row| row.iter().all(Result::is_ok)) {
            self.fault = (reached, fault);
        }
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
            Ok(reading) => self.boards.push(reading),
            Err(fault) => self.note(Reached::Board, || fault),
        }
    }

    fn note(&mut self, reached: Reached, fault: impl FnOnce() -> ParseBoardError) {
        if reached > self.fault.0 {
            self.fault = (reached, fault());
        }
    }
}

impl<'a> Row<'a> {
    pub fn of_text(text: &'a str) -> Self {
        Self::Text(text, lines::strokes(text))
    }

    fn text(&self) -> Option<&'a str> {
        match *self {
            Self::Text(text, _) => Some(text),
            Self::Cells(_) => None,
        }
    }

    fn strokes(&self) -> usize {
        match *self {
            Self::Text(_, strokes) => strokes,
            Self::Cells(_) => 0,
        }
    }

    fn cells(&self, convention: Convention) -> Option<Vec<Written<'a>>> {
        match self {
            Self::Text(text, _) => convention.cells(text, MAX_ROW),
            Self::Cells(cells) => Some(cells.clone()),
        }
    }
}

/// Where cells are several lines tall, the one line of each band that holds anything.
fn one_row_each<'a, 'b>(bands: &[Vec<&'a [Written<'b>]>]) -> Option<Vec<&'a [Written<'b>]>> {
    let blank = Symbol::from_text("");
    let row = |band: &Vec<&'a [Written<'b>]>| {
        let mut filled = band.iter().filter(|row| row.iter().any(|cell| *cell != blank));
        let row = filled.next().or(band.first())?;
        filled.next().is_none().then_some(*row)
    };
    bands.iter().filter(|band| !band.is_empty()).map(row).collect()
}

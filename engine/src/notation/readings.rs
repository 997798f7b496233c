//! Collects the boards that a text can be read as, and the likeliest fault if there is none.

use super::{
    ParseBoardError,
    convention::{Convention, SEPARATORS},
    lines,
    symbols::{self, Symbol, Written},
};
use crate::game::{Board, Shape};

/// More than the tallest drawing has. Trying every convention on thousands would hold up a server.
const MAX_LINES: usize = 150;

pub(super) enum Row {
    Text(String),
    Cells(Vec<Written>),
}

pub(super) struct Readings {
    shape: Option<Shape>,
    boards: Vec<Board>,
    /// With how near its reading came to a board.
    fault: (usize, ParseBoardError),
}

impl Readings {
    pub fn new(shape: Option<Shape>) -> Self {
        Self { shape, boards: Vec::new(), fault: (0, ParseBoardError::CellCount(0)) }
    }

    pub fn verdict(self) -> Result<Board, ParseBoardError> {
        let Some((&board, others)) = self.boards.split_first() else {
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
        match others.iter().find(|&&other| other != board) {
            Some(&other) => {
                Err(ParseBoardError::TwoReadings(symbols::write(board), symbols::write(other)))
            }
            None => Ok(board),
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
            self.try_cells(&convention.cells(line).unwrap_or_default());
            if !self.boards.is_empty() {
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
            let Some(cells) = convention.cells(line) else { continue };
            let width = self.shape.map_or(cells.len().isqrt().max(1), |shape| shape.width.into());
            self.try_unless_spaces_hide_cells(
                &cells,
                convention.may_skip_cells([line].into_iter(), width),
            );
        }
        for separator in SEPARATORS.into_iter().filter(|&separator| line.contains(separator)) {
            let unframed =
                line.trim().strip_prefix(separator).and_then(|line| line.strip_suffix(separator));
            let ends = [
                Some(line),
                line.trim_end().strip_suffix(separator),
                unframed.filter(|_| separator == '|'),
            ];
            for line in ends.into_iter().flatten() {
                self.try_pieces(&line.split(separator).collect::<Vec<_>>());
            }
        }
        if line.contains(' ') && !line.contains("  ") || line.contains(['-', '.', '_', '0']) {
            self.try_rows(
                &line.split_whitespace().map(|row| Row::Text(row.into())).collect::<Vec<_>>(),
            );
        }
    }

    /// Pieces of a text that are its rows, or its cells.
    pub fn try_pieces(&mut self, pieces: &[&str]) {
        self.try_cells(
            &pieces.iter().map(|piece| Symbol::from_text(piece.trim())).collect::<Vec<_>>(),
        );
        self.try_rows(&pieces.iter().map(|&piece| Row::Text(piece.into())).collect::<Vec<_>>());
    }

    pub fn try_rows(&mut self, rows: &[Row]) {
        if rows.len() > MAX_LINES {
            return self.note(1, ParseBoardError::RowCount(rows.len()));
        }
        let texts = || rows.iter().filter_map(Row::text);
        let shortest =
            texts().filter(|text| !text.trim().is_empty()).map(str::len).min().unwrap_or(0);
        for convention in Convention::all() {
            let cut: Vec<_> = rows.iter().map(|row| row.cells(convention)).collect();
            let mut widths: Vec<usize> = cut.iter().flatten().map(Vec::len).collect();
            widths.sort_unstable();
            widths.dedup();
            for width in widths.into_iter().filter(|&width| (1..=16).contains(&width)) {
                // Rules divide the rows into bands. What can be read as a row is never a rule.
                let mut bands = vec![Vec::new()];
                for (row, cells) in rows.iter().zip(&cut) {
                    let cells = cells.as_deref().unwrap_or_default();
                    let is_row = cells.len() == width && cells.iter().all(Result::is_ok);
                    match row.text().filter(|_| !is_row) {
                        Some(text) if lines::is_rule(text, width) => bands.push(Vec::new()),
                        Some(text)
                            if text.trim().is_empty() && (1..shortest).contains(&text.len()) => {}
                        _ => bands.last_mut().into_iter().for_each(|band| band.push(cells)),
                    }
                }
                let drawn = texts().filter(|text| !lines::is_rule(text, width));
                self.try_bands(&bands, width, convention.may_skip_cells(drawn, width));
            }
        }
    }

    pub fn try_cells(&mut self, cells: &[Written]) {
        self.try_unless_spaces_hide_cells(cells, false);
    }

    fn try_bands(&mut self, bands: &[Vec<&[Written]>], width: usize, may_skip_cells: bool) {
        let mut rows = bands.concat();
        let height = self.shape.map_or(width, |shape| shape.height.into());
        if rows.len() > height
            && let Some(tall) = one_row_each(bands).filter(|tall| tall.len() == height)
        {
            rows = tall;
        }
        let (cells, count) = (rows.concat(), rows.len());
        let due = self.shape.map_or(count, |shape| shape.width.into());
        let right = rows.iter().filter(|row| row.len() == due).count();
        let shape = Shape::new(due as i64, count as i64)
            .filter(|&shape| self.shape.is_none_or(|named| named == shape));
        let fault = match (shape, rows.iter().position(|row| row.len() != due)) {
            (Some(shape), None) => return self.try_board(&cells, shape, may_skip_cells),
            (Some(_), Some(at)) => {
                ParseBoardError::RowLength { row: at + 1, cells: rows[at].len(), rows: count }
            }
            (None, _) => ParseBoardError::RowCount(count),
        };
        let cut = rows.iter().filter(|row| !row.is_empty()).count();
        self.note((readable(&cells) * cut + 50 * right) / count.max(1), fault);
    }

    fn try_unless_spaces_hide_cells(&mut self, cells: &[Written], may_skip_cells: bool) {
        let side = cells.len().isqrt() as i64;
        match self
            .shape
            .or(Shape::new(side, side))
            .filter(|shape| usize::from(shape.area()) == cells.len())
        {
            Some(shape) => self.try_board(cells, shape, may_skip_cells),
            None => self.note(readable(cells), ParseBoardError::CellCount(cells.len())),
        }
    }

    fn try_board(&mut self, cells: &[Written], shape: Shape, may_skip_cells: bool) {
        let is_all_letters = cells.iter().all(|cell| matches!(cell, Ok(Symbol::Letter(_))));
        match symbols::interpret(cells, shape) {
            Ok(_) if may_skip_cells && is_all_letters => {
                self.note(200, ParseBoardError::AmbiguousSpaces)
            }
            Ok(board) => self.boards.push(board),
            Err(fault) => self.note(1 + 2 * readable(cells), fault),
        }
    }

    fn note(&mut self, nearness: usize, fault: ParseBoardError) {
        if nearness > self.fault.0 {
            self.fault = (nearness, fault);
        }
    }
}

impl Row {
    fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Cells(_) => None,
        }
    }

    fn cells(&self, convention: Convention) -> Option<Vec<Written>> {
        match self {
            Self::Text(text) => convention.cells(text),
            Self::Cells(cells) => Some(cells.clone()),
        }
    }
}

/// The percentage of `cells` that hold something known.
fn readable(cells: &[Written]) -> usize {
    100 * cells.iter().flatten().count() / cells.len().max(1)
}

/// Where cells are several lines tall, the one line of each band that holds anything.
fn one_row_each<'a>(bands: &[Vec<&'a [Written]>]) -> Option<Vec<&'a [Written]>> {
    let row = |band: &Vec<&'a [Written]>| {
        let mut filled =
            band.iter().filter(|row| row.iter().any(|cell| *cell != Symbol::from_text("")));
        let row = filled.next().or(band.first())?;
        filled.next().is_none().then_some(*row)
    };
    bands.iter().filter(|band| !band.is_empty()).map(row).collect()
}

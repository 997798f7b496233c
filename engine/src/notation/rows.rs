//! The rows of a drawing: which of its lines hold cells, and which only divide them.

use std::{
    cell::{LazyCell, OnceCell},
    ops::Range,
};

use super::{
    MAX_ROW,
    convention::Convention,
    lines,
    symbols::{Symbol, Written},
};
use crate::game::Shape;

/// A row as it was cut.
pub(super) struct Cells<'a> {
    written: Vec<Written<'a>>,
    /// Whether there are some, and all are known symbols.
    are_readable: bool,
}

static NO_CELLS: Cells = Cells { written: Vec::new(), are_readable: false };

impl<'a> Cells<'a> {
    pub fn new(written: Vec<Written<'a>>) -> Self {
        Self { are_readable: !written.is_empty() && written.iter().all(Result::is_ok), written }
    }
}

/// What each convention makes of a row, once it has been tried.
type Cuts<'a> = [OnceCell<Option<Cells<'a>>>; Convention::COUNT];

pub(super) enum Row<'a> {
    Text {
        text: &'a str,
        /// Its length as a rule, if it could be one.
        strokes: usize,
        /// A line can belong to several drawings, and is cut once for all. Most pieces of a long text
        /// are never cut.
        cuts: LazyCell<Box<Cuts<'a>>>,
    },
    Cells(Cells<'a>),
}

impl<'a> Row<'a> {
    pub fn of_text(text: &'a str) -> Self {
        Self::Text { text, strokes: lines::strokes(text), cuts: LazyCell::default() }
    }

    pub fn text(&self) -> Option<&'a str> {
        match *self {
            Self::Text { text, .. } => Some(text),
            Self::Cells(_) => None,
        }
    }

    fn strokes(&self) -> usize {
        match *self {
            Self::Text { strokes, .. } => strokes,
            Self::Cells(_) => 0,
        }
    }

    fn cells(&self, nth: usize, convention: Convention) -> Option<&Cells<'a>> {
        match self {
            Self::Text { text, cuts, .. } => {
                let cut = || convention.cells(text, MAX_ROW).map(Cells::new);
                cuts[nth].get_or_init(cut).as_ref()
            }
            Self::Cells(cells) => Some(cells),
        }
    }
}

/// Rows, with what can be told of each before a convention is chosen.
pub(super) struct Drawing<'a, 'b> {
    rows: &'a [&'a Row<'b>],
    /// Whether each could be a rule or a gap.
    fillers: Vec<bool>,
    /// Whether each could be a filler, or only the bars between cells.
    optional: Vec<bool>,
}

impl<'a, 'b> Drawing<'a, 'b> {
    pub fn new(rows: &'a [&'a Row<'b>]) -> Self {
        let texts = rows.iter().filter_map(|row| row.text());
        let written = texts.filter(|text| !text.trim_ascii().is_empty());
        let shortest = written.map(str::len).min().unwrap_or(0);
        let is_gap =
            |text: &str| text.trim_ascii().is_empty() && (1..shortest).contains(&text.len());
        let is_bars = |text: &str| text.bytes().all(|byte| matches!(byte, b' ' | b'|'));
        let mut drawing = Self { rows, fillers: Vec::new(), optional: Vec::new() };
        for row in rows {
            let is_filler = row.strokes() > 0 || row.text().is_some_and(is_gap);
            drawing.fillers.push(is_filler);
            drawing.optional.push(is_filler || row.text().is_some_and(is_bars));
        }
        drawing
    }

    /// The cells of each row by the `nth` of all conventions, unless the rows that must have some are
    /// not written this way.
    pub fn cut(&self, nth: usize, convention: Convention) -> Option<Vec<&'a Cells<'b>>> {
        let mut cut = Vec::with_capacity(self.rows.len());
        let mut width = None;
        let height = self.optional.iter().filter(|&&is_optional| !is_optional).count();
        let mut is_misshapen = height > Shape::MAX_SIDE.into();
        let mut has_unknown_symbols = false;
        for (row, &is_optional) in self.rows.iter().zip(&self.optional) {
            if is_optional {
                cut.push(row.cells(nth, convention).unwrap_or(&NO_CELLS));
                continue;
            }
            let cells = row.cells(nth, convention)?;
            is_misshapen |= *width.get_or_insert(cells.written.len()) != cells.written.len();
            has_unknown_symbols |= !cells.are_readable && !cells.written.is_empty();
            // Either fault is worth telling only without the other.
            if is_misshapen && has_unknown_symbols {
                return None;
            }
            cut.push(cells);
        }
        Some(cut)
    }

    /// Any row that must have cells tells the width. An empty board may have no such row.
    pub fn possible_widths(&self, cut: &[&Cells]) -> Vec<usize> {
        let mut widths: Vec<usize> =
            match self.optional.iter().position(|&is_optional| !is_optional) {
                Some(row) => vec![cut[row].written.len()],
                None => cut.iter().map(|cells| cells.written.len()).collect(),
            };
        widths.retain(|&width| width > 1);
        widths.sort_unstable();
        widths.dedup();
        widths
    }

    /// What can be read as a row is never a rule.
    pub fn bands(&self, cut: &[&'a Cells<'b>], width: usize) -> Bands<'a, 'b> {
        let mut rows = Vec::with_capacity(cut.len());
        let mut bands = Vec::with_capacity(cut.len());
        let mut start = 0;
        for ((row, cells), &is_filler) in self.rows.iter().zip(cut).zip(&self.fillers) {
            let fits = cells.written.len() == width || (1..=width).contains(&row.strokes());
            if !is_filler || (cells.are_readable && fits) {
                rows.push(cells.written.as_slice());
            } else if row.strokes() > 0 && start < rows.len() {
                bands.push(start..rows.len());
                start = rows.len();
            }
        }
        if start < rows.len() {
            bands.push(start..rows.len());
        }
        Bands { rows, bands }
    }

    /// The lines that are no rules across a board of this `width`.
    pub fn texts(&self, width: usize) -> impl Iterator<Item = &'b str> {
        self.rows.iter().filter(move |row| row.strokes() <= width).filter_map(|row| row.text())
    }
}

/// The rows that hold cells, which rules divide into bands.
pub(super) struct Bands<'a, 'b> {
    rows: Vec<&'a [Written<'b>]>,
    /// Of `rows`. None is empty.
    bands: Vec<Range<usize>>,
}

impl<'a, 'b> Bands<'a, 'b> {
    /// The rows of a board that should have this `height`.
    pub fn into_rows(self, height: usize) -> Vec<&'a [Written<'b>]> {
        let has_tall_cells = self.rows.len() > height && self.bands.len() == height;
        has_tall_cells.then(|| self.one_row_each()).flatten().unwrap_or(self.rows)
    }

    /// Where cells are several lines tall, the one line of each band that holds anything.
    fn one_row_each(&self) -> Option<Vec<&'a [Written<'b>]>> {
        let blank = Symbol::from_text("");
        let row = |band: &Range<usize>| {
            let band = &self.rows[band.clone()];
            let mut filled = band.iter().filter(|row| row.iter().any(|cell| *cell != blank));
            let row = filled.next().or(band.first())?;
            filled.next().is_none().then_some(*row)
        };
        self.bands.iter().map(row).collect()
    }
}

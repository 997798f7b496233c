//! The rows of a drawing: which of its lines hold cells, and which only divide them.

use super::{
    MAX_ROW,
    convention::Convention,
    lines,
    symbols::{Symbol, Written},
};

/// A row as it was cut into cells.
pub(super) type Cells<'a> = Vec<Written<'a>>;

/// The rows between two rules.
pub(super) type Band<'a, 'b> = Vec<&'a [Written<'b>]>;

pub(super) enum Row<'a> {
    /// With its length as a rule, if it could be one.
    Text(&'a str, usize),
    Cells(Cells<'a>),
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

/// Rows, with what can be told of each before a convention is chosen.
pub(super) struct Drawing<'a, 'b> {
    rows: &'a [Row<'b>],
    /// Whether each could be a rule or a gap.
    fillers: Vec<bool>,
    /// Whether each could be a filler, or only the bars between cells.
    optional: Vec<bool>,
}

impl<'a, 'b> Drawing<'a, 'b> {
    pub fn new(rows: &'a [Row<'b>]) -> Self {
        let written =
            rows.iter().filter_map(Row::text).filter(|text| !text.trim_ascii().is_empty());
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

    /// The cells of each row, unless a row that must have some is not written this way.
    pub fn cut(&self, convention: Convention) -> Option<Vec<Cells<'b>>> {
        let mut cut = Vec::new();
        for (row, &is_optional) in self.rows.iter().zip(&self.optional) {
            match row.cells(convention) {
                Some(cells) => cut.push(cells),
                None if is_optional => cut.push(Vec::new()),
                None => return None,
            }
        }
        Some(cut)
    }

    /// Any row that must have cells tells the width. An empty board may have no such row.
    pub fn possible_widths(&self, cut: &[Cells]) -> Vec<usize> {
        let mut widths: Vec<usize> =
            match self.optional.iter().position(|&is_optional| !is_optional) {
                Some(row) => vec![cut[row].len()],
                None => cut.iter().map(Vec::len).collect(),
            };
        widths.retain(|&width| width > 1);
        widths.sort_unstable();
        widths.dedup();
        widths
    }

    /// Rules divide the rows into bands. What can be read as a row is never a rule.
    pub fn bands<'c>(&self, cut: &'c [Cells<'b>], width: usize) -> Vec<Band<'c, 'b>> {
        let mut bands = Vec::new();
        let mut band = Vec::new();
        for ((row, cells), &is_filler) in self.rows.iter().zip(cut).zip(&self.fillers) {
            let is_readable = !cells.is_empty() && cells.iter().all(Result::is_ok);
            let fits = cells.len() == width || (1..=width).contains(&row.strokes());
            if !is_filler || (is_readable && fits) {
                band.push(cells.as_slice());
            } else if row.strokes() > 0 && !band.is_empty() {
                bands.push(std::mem::take(&mut band));
            }
        }
        bands.push(band);
        bands
    }

    /// The lines that are no rules across a board of this `width`.
    pub fn texts(&self, width: usize) -> impl Iterator<Item = &'b str> {
        self.rows.iter().filter(move |row| row.strokes() <= width).filter_map(Row::text)
    }
}

/// Where cells are several lines tall, the one line of each band that holds anything.
pub(super) fn one_row_each<'a, 'b>(bands: &[Band<'a, 'b>]) -> Option<Band<'a, 'b>> {
    let blank = Symbol::from_text("");
    let row = |band: &Band<'a, 'b>| {
        let mut filled = band.iter().filter(|row| row.iter().any(|cell| *cell != blank));
        let row = filled.next().or(band.first())?;
        filled.next().is_none().then_some(*row)
    };
    bands.iter().filter(|band| !band.is_empty()).map(row).collect()
}

//! The ways in which a row can be cut into cells.

use super::symbols::{Symbol, Written};

pub(super) const SEPARATORS: [char; 5] = ['/', ';', '|', ',', '\t'];

/// One way to write every row of a board.
#[derive(Clone, Copy)]
pub(super) struct Convention {
    /// A bar stands at both ends.
    is_framed: bool,
    cut: Cut,
}

#[derive(Clone, Copy, PartialEq)]
enum Cut {
    /// `XO-`, where a space is a cell.
    Characters,
    /// `XO-`, with any spaces around.
    Trimmed,
    /// `X O -`, where spaces only separate.
    Words,
    /// `X   O`: every second character, so that a space can be a cell.
    Spaced { is_padded: bool },
    /// `X,O,` or `X | O | -`.
    At(char),
    /// `_X_|___|_O_`.
    Underlined,
}

/// Where none gives a board, the fault of an earlier one is told.
const CUTS: [Cut; 11] = [
    Cut::At(SEPARATORS[0]),
    Cut::At(SEPARATORS[1]),
    Cut::At(SEPARATORS[2]),
    Cut::At(SEPARATORS[3]),
    Cut::At(SEPARATORS[4]),
    Cut::Words,
    Cut::Trimmed,
    Cut::Characters,
    Cut::Underlined,
    Cut::Spaced { is_padded: false },
    Cut::Spaced { is_padded: true },
];

impl Convention {
    pub const CHARACTERS: Self = Self { is_framed: false, cut: Cut::Characters };
    pub const WORDS: Self = Self { is_framed: false, cut: Cut::Words };
    pub const COUNT: usize = 2 * CUTS.len();

    pub fn all() -> impl Iterator<Item = Self> {
        CUTS.into_iter().flat_map(|cut| [true, false].map(|is_framed| Self { is_framed, cut }))
    }

    /// The cells of `row`, unless it is plainly not written this way or has more than `most`.
    pub fn cells(self, row: &str, most: usize) -> Option<Vec<Written<'_>>> {
        let row = if self.is_framed {
            row.trim_ascii().strip_prefix('|')?.strip_suffix('|')?
        } else {
            row
        };
        match self.cut {
            // A tab only ever separates.
            Cut::Characters | Cut::Spaced { .. } if row.contains('\t') => None,
            Cut::Characters => up_to(most, characters(row)),
            Cut::Trimmed if row.trim_ascii().contains(' ') || row.trim_ascii().contains('\t') => {
                None
            }
            Cut::Trimmed => up_to(most, characters(row.trim_ascii())),
            Cut::Words => up_to(most, row.split_ascii_whitespace()),
            Cut::Spaced { is_padded } => {
                let row = if is_padded { row.strip_prefix(' ')? } else { row };
                let is_spaced = row.chars().skip(1).step_by(2).take(most).all(|gap| gap == ' ');
                is_spaced.then(|| up_to(most, characters(row).step_by(2)))?
            }
            Cut::At(separator) if !row.contains(separator) => None,
            Cut::At('|') if is_one_wide_box(row) => None,
            Cut::At(separator) => up_to(most, row.split(separator).map(str::trim_ascii)),
            Cut::Underlined if row.split('|').take(most).any(|cell| cell.len() < 3) => None,
            Cut::Underlined => {
                up_to(most, row.split('|').map(|cell| cell.trim_ascii().trim_matches(['_', ' '])))
            }
        }
    }

    /// Whether this reading of `rows` as a full board, `width` wide, would skip empty cells that
    /// are written as spaces. Those show as uneven gaps within the rows.
    pub fn may_skip_cells<'a>(self, rows: impl Iterator<Item = &'a str>, width: usize) -> bool {
        let mut gaps = rows.flat_map(|row| {
            let gaps = row
                .trim_matches([' ', '|'])
                .split(|c| c != ' ')
                .map(str::len)
                .filter(|&gap| gap > 0);
            (1..).zip(gaps).filter(|(nth, _)| nth % width != 0).map(|(_, gap)| gap)
        });
        self.cut == Cut::Words && gaps.next().is_some_and(|first| gaps.any(|gap| gap != first))
    }
}

/// `| X     |` is a framed row, and not one wide cell between two of no width.
fn is_one_wide_box(row: &str) -> bool {
    let inside = row.trim_ascii().strip_prefix('|').and_then(|row| row.strip_suffix('|'));
    inside.is_some_and(|inside| inside.chars().count() > 3 && !inside.contains('|'))
}

fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.char_indices().map(|(at, character)| &text[at..at + character.len_utf8()])
}

fn up_to<'a>(most: usize, cells: impl Iterator<Item = &'a str>) -> Option<Vec<Written<'a>>> {
    let cells: Vec<&str> = cells.take(most + 1).collect();
    (cells.len() <= most).then(|| cells.into_iter().map(Symbol::from_text).collect())
}

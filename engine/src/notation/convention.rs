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

impl Convention {
    pub const CHARACTERS: Self = Self { is_framed: false, cut: Cut::Characters };
    pub const WORDS: Self = Self { is_framed: false, cut: Cut::Words };

    pub fn all() -> impl Iterator<Item = Self> {
        let spaced = [false, true].map(|is_padded| Cut::Spaced { is_padded });
        let cuts = SEPARATORS.map(Cut::At).into_iter().chain([
            Cut::Characters,
            Cut::Trimmed,
            Cut::Words,
            Cut::Underlined,
        ]);
        cuts.chain(spaced).flat_map(|cut| [false, true].map(|is_framed| Self { is_framed, cut }))
    }

    /// The cells of `row`, unless it is plainly not written this way.
    pub fn cells(self, row: &str) -> Option<Vec<Written>> {
        let row =
            if self.is_framed { row.trim().strip_prefix('|')?.strip_suffix('|')? } else { row };
        let character = |c: char| Symbol::from_text(c.encode_utf8(&mut [0; 4]));
        Some(match self.cut {
            // A tab only ever separates.
            Cut::Characters | Cut::Spaced { .. } if row.contains('\t') => return None,
            Cut::Characters => row.chars().map(character).collect(),
            Cut::Trimmed if row.trim().contains([' ', '\t']) => return None,
            Cut::Trimmed => row.trim().chars().map(character).collect(),
            Cut::Words => row.split_whitespace().map(Symbol::from_text).collect(),
            Cut::Spaced { is_padded } => {
                let row = if is_padded { row.strip_prefix(' ')? } else { row };
                let is_spaced = row.chars().skip(1).step_by(2).all(|between| between == ' ');
                is_spaced.then(|| row.chars().step_by(2).map(character).collect())?
            }
            Cut::At(separator) if !row.contains(separator) => return None,
            Cut::At('|') if is_one_wide_box(row) => return None,
            Cut::At(separator) => {
                row.split(separator).map(|cell| Symbol::from_text(cell.trim())).collect()
            }
            Cut::Underlined => {
                let cell = |cell: &str| {
                    (cell.len() >= 3).then(|| Symbol::from_text(cell.trim_matches(['_', ' '])))
                };
                row.split('|').map(cell).collect::<Option<_>>()?
            }
        })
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
    let inside = row.trim().strip_prefix('|').and_then(|row| row.strip_suffix('|'));
    inside.is_some_and(|inside| inside.chars().count() > 3 && !inside.contains('|'))
}

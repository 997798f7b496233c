//! The games that can be played. Each file says how its game differs from the standard one.

mod five;
mod misere;
mod renju;
pub(crate) mod ultimate;
pub(crate) mod vanishing;

use std::{fmt, str::FromStr};

use super::{
    Board, Cell, CellSet, ImpossibleBoard, MEDIUM_BOARD, Mark, Position, Role, Rules, Shape,
    Status, Winning,
};

/// What is played on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// The first line wins.
    #[default]
    Standard,
    /// The first line loses.
    Misere,
    /// A side keeps only its three newest marks.
    Vanishing,
    /// Nine boards in one, where each move names the board of the next.
    Ultimate,
    /// Exactly five in a row win, and a longer run wins nothing.
    ExactFive,
    /// The same, and five with an opposing mark at both ends win nothing either.
    Caro,
    /// Five in a row in which the opener needs exactly five, and loses by a [foul](super::Foul).
    Renju,
}

impl Variant {
    /// Every variant. Ids hold a variant's place in this list, so new ones go at its end.
    pub const ALL: &[Self] = &[
        Self::Standard,
        Self::Misere,
        Self::Vanishing,
        Self::Ultimate,
        Self::ExactFive,
        Self::Caro,
        Self::Renju,
    ];

    pub(super) fn referee(self) -> &'static dyn Referee {
        match self {
            Self::Standard => &Standard,
            Self::Misere => &misere::Misere,
            Self::Vanishing => &vanishing::Vanishing,
            Self::Ultimate => &ultimate::Ultimate,
            Self::ExactFive => &five::EXACT_FIVE,
            Self::Caro => &five::CARO,
            Self::Renju => &renju::Renju,
        }
    }

    /// Whether a game ends on the winner's own move, and not on the loser's as in misère.
    pub(crate) fn is_won_by_the_last_mover(self) -> bool {
        self.referee().winner_by_line_of(Mark::X) == Mark::X
    }

    /// Its name in lower case, as it is parsed.
    pub fn name(self) -> &'static str {
        self.referee().name()
    }

    /// The board that it is played on if none is named.
    pub fn default_shape(self) -> Shape {
        self.referee().default_shape()
    }

    /// Whether the marks on the board tell the whole state, so that a game can start from them.
    pub fn starts_from_a_board(self) -> bool {
        self.referee().starts_from_a_board()
    }
}

/// The rules of a variant. The provided methods are those of the standard game.
pub(super) trait Referee {
    fn name(&self) -> &'static str;

    /// Finishes the sentence "It is played …".
    fn boards(&self) -> &'static str;

    fn allows(&self, rules: Rules) -> bool;

    fn default_shape(&self) -> Shape {
        Shape::square(3)
    }

    fn default_win_length(&self, shape: Shape) -> u8 {
        match shape.width.min(shape.height) {
            ..=3 => 3,
            4..=6 => 4,
            7.. => 5,
        }
    }

    fn starts_from_a_board(&self) -> bool {
        true
    }

    /// What the variant asks of a starting board, besides turns and a single winner.
    fn check_board(&self, _: Board, _opener: Mark) -> Result<(), ImpossibleBoard> {
        Ok(())
    }

    /// Asked only while the game is on.
    fn legal_moves(&self, position: &Position) -> CellSet {
        position.board.free()
    }

    fn place(&self, position: &mut Position, mover: Mark, cell: Cell) {
        position.board = position.board.with(mover, cell);
    }

    fn winning(&self, _: Role) -> Winning {
        Winning::ANY_RUN
    }

    /// Who wins when `maker` completes a line.
    fn winner_by_line_of(&self, maker: Mark) -> Mark {
        maker
    }

    /// The cells that end the game, now that `mover` has placed a mark on `cell`.
    fn ending_cells(&self, position: &Position, mover: Mark, cell: Cell) -> CellSet {
        position.rules().lines_through(cell, position.board.cells_of(mover))
    }

    /// The cells on which `side` would win at once if it were on turn. Asked only while the game is on.
    fn wins_at_once(&self, position: &Position, side: Mark) -> CellSet {
        let own = position.board.cells_of(side);
        if position.rules().shape().area() <= MEDIUM_BOARD {
            // One word holds the board, and every run counts.
            let lacking = position.rules().lines().iter().map(|line| line.narrow() & !own.narrow());
            let gaps =
                lacking.filter(|lacking| lacking.is_power_of_two()).fold(0, |all, gap| all | gap);
            return CellSet::from_narrow(gaps & !position.board.taken().narrow());
        }
        position.gaps_of_lines_lacking(side, 1)
    }

    /// The moves of the `mover` that leave the opponent no win at once.
    fn parries(&self, position: &Position, mover: Mark) -> CellSet {
        let Some(line) = position.lines_lacking(mover.opponent(), 1).next() else {
            return position.legal_moves();
        };
        // In caro a mark past the end can spoil a line too.
        let ends: CellSet =
            position.rules().shape().past_the_ends(line).into_iter().flatten().collect();
        position
            .parries_among((line | ends | position.wins_at_once(mover)) & position.legal_moves())
    }

    /// Whether `mark` could still complete a line, with the other's help.
    fn has_hope(&self, position: &Position, mark: Mark) -> bool {
        let moves = position.moves_left_to(mark);
        position.gaps_of_open_lines(mark).any(|gaps| gaps.len() <= moves)
    }

    /// Asked only where nobody has won.
    fn is_drawn(&self, position: &Position) -> bool {
        self.legal_moves(position).is_empty()
    }

    fn status(&self, position: &Position, mover: Mark, ending_cells: CellSet) -> Status {
        if !ending_cells.is_empty() {
            Status::Won { winner: self.winner_by_line_of(mover), cells: ending_cells }
        } else if self.is_drawn(position) {
            Status::Draw
        } else {
            Status::InProgress { turn: mover.opponent() }
        }
    }
}

struct Standard;

impl Referee for Standard {
    fn name(&self) -> &'static str {
        "standard"
    }

    fn boards(&self) -> &'static str {
        "on every board"
    }

    fn allows(&self, _: Rules) -> bool {
        true
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The text names no variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the variants are {}", Variant::ALL.iter().map(|variant| variant.name()).collect::<Vec<_>>().join(", "))]
#[non_exhaustive]
pub struct ParseVariantError;

/// Reads a variant's name, in any case, with or without its accent, and with spaces around.
impl FromStr for Variant {
    type Err = ParseVariantError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let name = text.trim().to_lowercase().replace('è', "e").replace(['-', ' '], "_");
        Self::ALL.iter().copied().find(|variant| variant.name() == name).ok_or(ParseVariantError)
    }
}

use std::{fmt, str::FromStr};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::strategy;
use crate::{
    game::{Cell, CellSet, Mark, Position},
    solver::{Oracle, Solver},
};

/// How well the computer plays. Every level plays either mark on every board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Level {
    /// Plays at random.
    #[default]
    Easy,
    /// Builds and blocks the most advanced line.
    Medium,
    /// Wins, blocks, or takes the lowest useful cell.
    Classic,
    /// Plays perfectly.
    Hard,
}

impl Level {
    /// Every level.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Classic, Self::Hard];

    /// The move of this level in `position`, unless the game is over.
    ///
    /// Within a release, the same position, level and `seed` give the same move. Without a seed,
    /// the choice among equal moves is random.
    pub fn choose(
        self,
        position: &Position,
        seed: Option<u32>,
        solver: &mut Solver,
    ) -> Option<Cell> {
        let Ok(cell) = self.choose_by(position, seed, &mut solver.oracle());
        cell
    }

    pub(crate) fn choose_by<E>(
        self,
        position: &Position,
        seed: Option<u32>,
        oracle: &mut Oracle<E>,
    ) -> Result<Option<Cell>, E> {
        let Some(turn) = position.turn() else { return Ok(None) };
        let equals = match self {
            Self::Easy => position.legal_moves(),
            Self::Medium => strategy::medium(position, turn),
            Self::Classic => return Ok(strategy::classic(position, turn)),
            Self::Hard => strategy::hard(position, turn, oracle)?,
        };
        Ok(pick(equals, position, seed.unwrap_or_else(rand::random)))
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Classic => "classic",
            Self::Hard => "hard",
        }
    }

    /// One line, fit to show to a player.
    pub fn description(self) -> &'static str {
        match self {
            Self::Easy => "Plays any free cell at random.",
            Self::Medium => "Builds its best line or blocks yours, but does not see forks coming.",
            Self::Classic => "Wins, blocks, or takes the lowest useful cell. It never varies.",
            Self::Hard => "Plays perfectly, and sets traps when the game is a draw.",
        }
    }
}

/// Mixes the board into the seed, so that one seed used for a whole game draws afresh each move.
/// The generator is named because rand's default ones differ between versions and platforms.
fn pick(equals: CellSet, position: &Position, seed: u32) -> Option<Cell> {
    let cells_of = |mark| u64::from(position.board().cells_of(mark).0);
    let board = (cells_of(Mark::X) << 32 | cells_of(Mark::O)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(board ^ u64::from(seed));
    equals.iter().nth(rng.random_range(0..equals.len().max(1)))
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The text names no level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the levels are easy, medium, classic and hard")]
#[non_exhaustive]
pub struct ParseLevelError;

/// Reads a level's name, in any case and with spaces around.
impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = |level: &Self| level.name().eq_ignore_ascii_case(text.trim());
        Self::ALL.iter().copied().find(named).ok_or(ParseLevelError)
    }
}

use std::{fmt, str::FromStr};

/// How well the computer plays. Every level plays either mark on every board, in every variant.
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
    /// Plays perfectly where the game is solved, and searches elsewhere.
    Hard,
}

impl Level {
    /// Every level.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Classic, Self::Hard];

    fn name(self) -> &'static str {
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
            Self::Hard => "Plays perfectly where the game is solved, and its strongest elsewhere.",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The text names no level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, thiserror::Error)]
#[error(
    "the levels are easy, medium, classic and hard; hard is the strongest, and a skill from 0 to 10 gives finer steps"
)]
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

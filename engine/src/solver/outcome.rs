use std::{cmp::Ordering, fmt, mem::discriminant};

use crate::game::{Position, Status};

/// How a game ends for one player if both play their best. A better outcome compares greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The player wins.
    Win {
        /// Both sides' moves to the end, counting the player's next one.
        plies: u8,
    },
    /// Neither side can force a line.
    Draw,
    /// The player loses.
    Loss {
        /// Both sides' moves to the end, counting the player's next one.
        plies: u8,
    },
}

impl Outcome {
    /// Both sides' moves to the end, unless it is a draw.
    pub fn plies(self) -> Option<u8> {
        match self {
            Self::Win { plies } | Self::Loss { plies } => Some(plies),
            Self::Draw => None,
        }
    }

    /// The player's points: 1, 0.5 or 0.
    pub fn score(self) -> f64 {
        f64::from(self.rank().0 + 1) / 2.0
    }

    /// The outcome for the opponent, whose move led here.
    pub(crate) fn one_ply_earlier(self) -> Self {
        match self {
            Self::Win { plies } => Self::Loss { plies: plies + 1 },
            Self::Draw => Self::Draw,
            Self::Loss { plies } => Self::Win { plies: plies + 1 },
        }
    }

    /// The outcome for the opponent, once the move with this outcome is played.
    pub(crate) fn one_ply_later(self) -> Self {
        match self {
            Self::Win { plies } => Self::Loss { plies: plies - 1 },
            Self::Draw => Self::Draw,
            Self::Loss { plies } => Self::Win { plies: plies - 1 },
        }
    }

    /// The outcome for the side on turn in `before`, if its move to `after` ended the game.
    pub(crate) fn of_last_move(before: &Position, after: &Position) -> Option<Self> {
        match after.status() {
            Status::InProgress { .. } => None,
            Status::Won { winner, .. } if before.turn() == Some(winner) => {
                Some(Self::Win { plies: 1 })
            }
            Status::Won { .. } => Some(Self::Loss { plies: 1 }),
            Status::Draw => Some(Self::Draw),
        }
    }

    /// One step of minimax, given the outcome of each position that a move leads to.
    pub(super) fn of_best_move(
        position: &Position,
        mut outcome_of: impl FnMut(&Position) -> Option<Self>,
    ) -> Option<Self> {
        let outcome = |(_, after)| {
            Self::of_last_move(position, &after)
                .or_else(|| Some(outcome_of(&after)?.one_ply_earlier()))
        };
        position.successors().filter_map(outcome).max()
    }

    /// The outcome as one small number, where a player wins on an own move: wins are the odd ones.
    pub(super) fn code(self) -> u8 {
        self.plies().unwrap_or(0)
    }

    pub(super) fn from_code(code: u8) -> Self {
        match code {
            0 => Self::Draw,
            plies if plies % 2 == 1 => Self::Win { plies },
            plies => Self::Loss { plies },
        }
    }

    fn rank(self) -> (i8, i16) {
        match self {
            Self::Win { plies } => (1, -i16::from(plies)),
            Self::Draw => (0, 0),
            Self::Loss { plies } => (-1, plies.into()),
        }
    }
}

impl Ord for Outcome {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Outcome {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win { plies: 1 } => write!(f, "a win at once"),
            Self::Win { plies } => write!(f, "a win in {plies} plies"),
            Self::Draw => write!(f, "a draw"),
            Self::Loss { plies: 1 } => write!(f, "a loss at once"),
            Self::Loss { plies } => write!(f, "a loss in {plies} plies"),
        }
    }
}

/// How a move compares with the best one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Verdict {
    /// The same outcome in as many plies.
    Best,
    /// The same outcome, but a slower win or a faster loss.
    Inaccuracy,
    /// A worse outcome.
    Blunder,
}

impl Verdict {
    pub(crate) fn of(played: Outcome, best: Outcome) -> Self {
        if played == best {
            Self::Best
        } else if discriminant(&played) == discriminant(&best) {
            Self::Inaccuracy
        } else {
            Self::Blunder
        }
    }
}

use jiff::Timestamp;
use tictactoe_engine::{EndedBy, Mark};

/// A game that was finished in a room.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GameResult {
    pub number: u32,
    pub game_id: String,
    /// As in the room.
    pub opening: usize,
    pub ending: Ending,
    pub finished_at: Timestamp,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ending {
    Line {
        winner: Mark,
    },
    Foul {
        winner: Mark,
    },
    /// A draw because no move is left.
    FullBoard,
    Agreement,
    Resignation {
        winner: Mark,
    },
    Timeout {
        winner: Mark,
    },
}

impl Ending {
    pub fn winner(self) -> Option<Mark> {
        match self {
            Self::Line { winner }
            | Self::Foul { winner }
            | Self::Resignation { winner }
            | Self::Timeout { winner } => Some(winner),
            Self::FullBoard | Self::Agreement => None,
        }
    }

    pub fn cause(self) -> EndedBy {
        match self {
            Self::Line { .. } => EndedBy::Line,
            Self::Foul { .. } => EndedBy::Foul,
            Self::FullBoard => EndedBy::FullBoard,
            Self::Agreement => EndedBy::Agreement,
            Self::Resignation { .. } => EndedBy::Resignation,
            Self::Timeout { .. } => EndedBy::Timeout,
        }
    }

    /// As the API and the log call it.
    pub fn name(self) -> &'static str {
        self.cause().name()
    }
}

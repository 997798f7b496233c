use std::str::FromStr;

use crate::game::{Game, Mark, Status};

/// What a file says about a game besides its moves. Each part is `None` where it says nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameInfo {
    /// Who played X.
    pub x_name: Option<String>,
    /// Who played O.
    pub o_name: Option<String>,
    /// `None` in a draw too.
    pub winner: Option<Mark>,
    /// How the game ended.
    pub ended_by: Option<EndedBy>,
    /// As the file writes it. SGF asks for the form 2026-12-30, or the start of that.
    pub date: Option<String>,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EndedBy {
    /// The winner made a line.
    Line,
    /// In renju, the opener fouled.
    Foul,
    /// No move was left.
    FullBoard,
    /// It was drawn before that.
    Agreement,
    /// The loser gave up.
    Resignation,
    /// The loser ran out of time.
    Timeout,
    /// The referee awarded it.
    Forfeit,
}

impl EndedBy {
    /// In snake case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Foul => "foul",
            Self::FullBoard => "full_board",
            Self::Agreement => "agreement",
            Self::Resignation => "resignation",
            Self::Timeout => "timeout",
            Self::Forfeit => "forfeit",
        }
    }
}

/// The text names no ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a game ends by line, foul, full_board, agreement, resignation, timeout or forfeit")]
#[non_exhaustive]
pub struct ParseEndedByError;

/// Reads an ending's name, in any case and with spaces around.
impl FromStr for EndedBy {
    type Err = ParseEndedByError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        use EndedBy::*;
        let all = [Line, Foul, FullBoard, Agreement, Resignation, Timeout, Forfeit];
        let name = text.trim().to_lowercase().replace(['-', ' '], "_");
        all.into_iter().find(|ending| ending.name() == name).ok_or(ParseEndedByError)
    }
}

/// With one space for each stretch of white space and control characters, which could start a line
/// of a file or command a terminal.
pub(super) fn on_one_line(text: &str) -> String {
    let words = text.split(|char: char| char.is_whitespace() || char.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

impl GameInfo {
    /// Who played `mark`.
    pub fn name_of(&self, mark: Mark) -> Option<&str> {
        match mark {
            Mark::X => self.x_name.as_deref(),
            Mark::O => self.o_name.as_deref(),
        }
    }

    pub(super) fn set_name(&mut self, mark: Mark, name: &str) {
        let name = Some(on_one_line(name)).filter(|name| !name.is_empty());
        match mark {
            Mark::X => self.x_name = name,
            Mark::O => self.o_name = name,
        }
    }

    /// Where the moves end the `game`, they give the result, whatever was said before.
    #[must_use]
    pub fn with_the_result_of(self, game: &Game) -> Self {
        let (winner, ended_by) = match game.position().status() {
            Status::InProgress { .. } => return self,
            Status::Won { winner, .. } if game.position().foul().is_some() => {
                (Some(winner), EndedBy::Foul)
            }
            Status::Won { winner, .. } => (Some(winner), EndedBy::Line),
            Status::Draw => (None, EndedBy::FullBoard),
        };
        Self { winner, ended_by: Some(ended_by), ..self }
    }
}

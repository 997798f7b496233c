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

impl GameInfo {
    pub(super) fn set_name(&mut self, mark: Mark, name: &str) {
        let name = (!name.is_empty()).then(|| name.to_owned());
        match mark {
            Mark::X => self.x_name = name,
            Mark::O => self.o_name = name,
        }
    }

    /// Where the moves end the game, they count and not the file's word.
    pub(super) fn with_the_result_of(self, game: &Game) -> Self {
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

//! Which problem each error of the engine and the rooms becomes.

use super::{Code, Problem};
use crate::{
    pool::PoolError,
    rooms::{Refusal, RoomError},
};
use tictactoe_engine::{
    CellRef, GameIdError, ImpossibleBoard, MoveError, ParseBoardError, RulesError,
};

impl From<RulesError> for Problem {
    fn from(error: RulesError) -> Self {
        Self::because(Code::InvalidRules, error).in_field(match error {
            RulesError::WinLength { .. } => "win_length",
            _ => "size",
        })
    }
}

impl From<ParseBoardError> for Problem {
    fn from(error: ParseBoardError) -> Self {
        Self::because(Code::InvalidBoard, error).in_field("board")
    }
}

impl From<ImpossibleBoard> for Problem {
    fn from(error: ImpossibleBoard) -> Self {
        let field = match error {
            ImpossibleBoard::WrongFirst(_) => "first",
            ImpossibleBoard::WrongTurn(_) => "turn",
            _ => "board",
        };
        Self::because(Code::ImpossibleBoard, format!("{error}; correct `{field}`")).in_field(field)
    }
}

impl From<GameIdError> for Problem {
    fn from(error: GameIdError) -> Self {
        let advice = "send the whole `id` of a game, or start one with POST /v1/games";
        Self::because(Code::InvalidGameId, format!("{error}; {advice}"))
    }
}

impl From<MoveError> for Problem {
    fn from(error: MoveError) -> Self {
        let field = |named, size: u8| match named {
            CellRef::Index(_) => "index",
            CellRef::RowCol(row, _) if (1..=size.into()).contains(&row) => "col",
            CellRef::RowCol(..) => "row",
            _ => "cell",
        };
        match error {
            MoveError::GameOver => Self::new(
                Code::GameOver,
                "The game is over; start a new one, or go back to its `previous`.",
            ),
            MoveError::OutOfRange { named, size } => {
                Self::because(Code::CellOutOfRange, error).in_field(field(named, size))
            }
            _ => Self::because(Code::CellTaken, error),
        }
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let (code, detail) = match refusal {
            Refusal::Move(error) => return error.into(),
            Refusal::StaleVersion { current } => {
                let detail = format!("The room is at version {current}; read it and decide again.");
                return Self::new(Code::StaleVersion, detail).in_field("version");
            }
            Refusal::Full => {
                (Code::RoomFull, "Both seats are taken; you can still watch the room.")
            }
            Refusal::InvalidToken => (
                Code::InvalidToken,
                "Send `Authorization: Bearer TOKEN`, with the token of your seat in this room.",
            ),
            Refusal::Waiting => (Code::RoomWaiting, "Wait for a second player to join."),
            Refusal::GameOver => (Code::GameOver, "The game is over; ask for a rematch."),
            Refusal::GameInProgress => {
                (Code::GameInProgress, "Finish or resign this game before asking for a rematch.")
            }
            Refusal::NotYourTurn => (Code::NotYourTurn, "Wait for your opponent to move."),
        };
        Self::new(code, detail)
    }
}

impl From<RoomError> for Problem {
    fn from(error: RoomError) -> Self {
        match error {
            RoomError::Refused(refusal) => refusal.into(),
            RoomError::NotFound => Self::new(
                Code::RoomNotFound,
                "No room has this code. Check the code; a room expires after a day unused.",
            ),
            RoomError::TooManyRooms => {
                Self::new(Code::Overloaded, "No more rooms can be opened now; try again later.")
                    .retry_after(60)
            }
            RoomError::TooManyStreams => Self::new(
                Code::Overloaded,
                "Too many streams are open; try again, or poll the room.",
            )
            .retry_after(5),
            RoomError::Store(cause) => Self::new(
                Code::StoreUnavailable,
                "The room store cannot be used right now; try again shortly.",
            )
            .retry_after(1)
            .caused_by(cause),
        }
    }
}

impl From<PoolError> for Problem {
    fn from(error: PoolError) -> Self {
        match error {
            PoolError::Full | PoolError::OutOfTime => {
                Self::because(Code::Overloaded, format!("{error}; try again in a moment"))
                    .retry_after(1)
            }
            PoolError::Panicked => Self::internal(&error.to_string()),
        }
    }
}

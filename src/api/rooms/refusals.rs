//! Which problem each error of the rooms becomes.

use tictactoe_api::problem::{Code, Problem};

use crate::rooms::{Refusal, RoomError};

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let (code, detail) = match refusal {
            Refusal::Move(error) => return error.into(),
            Refusal::Swap2(error) => return error.into(),
            Refusal::StaleVersion { current } => {
                let detail = format!("The room is at version {current}; read it and decide again.");
                return Self::new(Code::StaleVersion, detail).in_field("version");
            }
            Refusal::Full => {
                (Code::RoomFull, "Both seats are taken; you can still watch the room.")
            }
            Refusal::MissingToken => (
                Code::InvalidToken,
                "The token is missing; send your seat's as `Authorization: Bearer TOKEN`, or as `token` in the body.",
            ),
            Refusal::InvalidToken => (
                Code::InvalidToken,
                "The token belongs to no seat in this room; send the one that came with your seat.",
            ),
            Refusal::PlayerLeft => (Code::PlayerLeft, "A player has left; open another room."),
            Refusal::OfferDeclined => (
                Code::OfferDeclined,
                "Your offer was declined; you may make another after the next move.",
            ),
            Refusal::NothingToTakeBack => {
                (Code::NothingToTakeBack, "You have made no move since the game's opening.")
            }
            Refusal::NoSwap2 => {
                (Code::NoSwap2, "This room was not opened with `opening`: `swap2`.")
            }
            Refusal::SidesAreChosen => (Code::WrongSwap2Step, "The sides are chosen; play on."),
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
            RoomError::SearchCancelled => Self::new(
                Code::SearchCancelled,
                "This token's search was cancelled in the last minute; search with a new token.",
            )
            .in_field("token"),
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

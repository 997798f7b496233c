//! Which problem each error of the engine becomes.

use tictactoe_engine::{
    CellRef, GameIdError, ImpossibleBoard, MoveError, ParseBoardError, RecordError, RulesError,
    Swap2Error, question::QuestionError,
};

use crate::problem::{Code, Problem};

impl From<QuestionError> for Problem {
    fn from(error: QuestionError) -> Self {
        match error {
            QuestionError::Unsolved => {
                let advice = "GET /v1/games/{id}/evaluation works on every game";
                Self::because(Code::NotSolved, format!("{error}; {advice}"))
            }
            QuestionError::GameOver => MoveError::GameOver.into(),
            QuestionError::PuzzleLength => {
                Self::because(Code::InvalidRequest, error).in_field("win_in")
            }
            QuestionError::NoPuzzle | QuestionError::NoSuchPuzzle { .. } => {
                Self::because(Code::NoPuzzle, error)
            }
            QuestionError::NoMoveYet => Self::because(
                Code::NoMoveYet,
                format!("{error}; play one, and ask with the new `id`"),
            ),
            _ => Self::internal(&error.to_string()),
        }
    }
}

impl From<RulesError> for Problem {
    fn from(error: RulesError) -> Self {
        Self::because(Code::InvalidRules, error).in_field(match error {
            RulesError::WinLength { .. } => "win_length",
            RulesError::Variant(_) => "variant",
            _ => "size",
        })
    }
}

impl From<ParseBoardError> for Problem {
    fn from(error: ParseBoardError) -> Self {
        Self::because(Code::InvalidBoard, error).in_field("board")
    }
}

impl From<RecordError> for Problem {
    fn from(error: RecordError) -> Self {
        let field = match error {
            RecordError::Rules(error) => return error.into(),
            RecordError::WhichGame(_) => "record_number",
            RecordError::OtherGame(_)
            | RecordError::OtherVariant { .. }
            | RecordError::Foul { .. } => "variant",
            _ => return Self::because(Code::InvalidRecord, error).in_field("record"),
        };
        Self::because(Code::InvalidRecord, format!("{error}; send it as `{field}`")).in_field(field)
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
        let field = |named, rows: u8| match named {
            CellRef::Index(_) => "index",
            CellRef::Label(..) => "label",
            CellRef::RowCol(row, _) if (1..=rows.into()).contains(&row) => "col",
            CellRef::RowCol(..) => "row",
            _ => "cell",
        };
        match error {
            MoveError::GameOver => Self::new(
                Code::GameOver,
                "The game is over; start a new one, or go back to its `previous`.",
            ),
            MoveError::OffBoard { named, shape } => {
                Self::because(Code::CellOutOfRange, error).in_field(field(named, shape.height()))
            }
            MoveError::Taken(_) => Self::because(Code::CellTaken, error),
            MoveError::WrongSubBoard(_) => {
                Self::because(Code::WrongSubBoard, format!("{error}; choose one of `legal_moves`"))
            }
            _ => Self::because(Code::InvalidRequest, error),
        }
    }
}

impl From<Swap2Error> for Problem {
    fn from(error: Swap2Error) -> Self {
        match error {
            Swap2Error::OtherGame => Self::because(Code::NoSwap2, error),
            Swap2Error::Marks(_) | Swap2Error::WrongStep(_) => {
                Self::because(Code::WrongSwap2Step, error)
            }
            _ => Self::because(Code::InvalidRequest, error),
        }
    }
}

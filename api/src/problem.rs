//! Errors as RFC 9457 problem details.

use std::fmt;

use serde::Serialize;
use utoipa::ToSchema;

pub const CONTENT_TYPE: &str = "application/problem+json";

macro_rules! codes {
    ($($variant:ident = $status:literal $name:literal $title:literal,)*) => {
        /// Every way in which a request can fail. `docs/errors.md` has an entry for each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
        pub enum Code { $(#[serde(rename = $name)] $variant,)* }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn status(self) -> u16 {
                match self { $(Self::$variant => $status,)* }
            }

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub fn title(self) -> &'static str {
                match self { $(Self::$variant => $title,)* }
            }
        }
    };
}

codes! {
    MalformedJson    = 400 "malformed_json"     "The body is not JSON",
    InvalidRequest   = 400 "invalid_request"    "The request is not valid",
    InvalidToken     = 401 "invalid_token"      "The token holds no seat in this room",
    NotFound         = 404 "not_found"          "No such route",
    InvalidGameId    = 404 "invalid_game_id"    "No such game",
    RoomNotFound     = 404 "room_not_found"     "No such room",
    MethodNotAllowed = 405 "method_not_allowed" "The route does not take this method",
    RequestTimeout   = 408 "request_timeout"    "The body did not arrive in time",
    CellTaken        = 409 "cell_taken"         "The cell is taken",
    GameOver         = 409 "game_over"          "The game is over",
    NotYourTurn      = 409 "not_your_turn"      "It is the other player's turn",
    RoomFull         = 409 "room_full"          "Both seats are taken",
    RoomWaiting      = 409 "room_waiting"       "The second player has not joined",
    GameInProgress   = 409 "game_in_progress"   "The game is still on",
    StaleVersion     = 409 "stale_version"      "The room is at another version",
    WrongSubBoard    = 409 "wrong_sub_board"    "The move may not go in that sub-board",
    PlayerLeft       = 409 "player_left"        "A player has left the room",
    OfferDeclined    = 409 "offer_declined"     "An offer was declined in this turn",
    NothingToTakeBack = 409 "nothing_to_take_back" "There is no move to take back",
    NoMoveYet        = 409 "no_move_yet"        "The game has no move yet",
    WrongSwap2Step   = 409 "wrong_swap2_step"   "Swap2 is at another step",
    SearchCancelled  = 409 "search_cancelled"   "The search was cancelled",
    BodyTooLarge     = 413 "body_too_large"     "The body is too large",
    InvalidRules     = 422 "invalid_rules"      "No such size, win length or variant",
    CellOutOfRange   = 422 "cell_out_of_range"  "The cell is off the board",
    InvalidBoard     = 422 "invalid_board"      "The board cannot be read",
    ImpossibleBoard  = 422 "impossible_board"   "No legal game reaches the board",
    InvalidRecord    = 422 "invalid_record"     "The game file cannot be played",
    NoRecord         = 422 "no_record"          "The format cannot hold this game",
    NotSolved        = 422 "not_solved"         "This game has no exact analysis",
    NoPuzzle         = 422 "no_puzzle"          "No such puzzle was found",
    NoSwap2          = 422 "no_swap2"           "This game does not open by swap2",
    RateLimited      = 429 "rate_limited"       "Too many requests",
    InternalError    = 500 "internal_error"     "The server failed",
    Overloaded       = 503 "overloaded"         "The server is at capacity",
    StoreUnavailable = 503 "store_unavailable"  "Rooms are unavailable",
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub code: Code,
    pub detail: String,
    field: Option<String>,
    pub retry_after_seconds: Option<u64>,
    /// For the log only.
    pub cause: Option<String>,
}

impl Problem {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        Self { code, detail: detail.into(), field: None, retry_after_seconds: None, cause: None }
    }

    /// Turns the message of an engine error into a sentence.
    pub fn because(code: Code, error: impl fmt::Display) -> Self {
        let mut detail = format!("{error}.");
        if let Some(initial) = detail.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        Self::new(code, detail)
    }

    /// A request whose `field` is at fault.
    pub fn invalid(field: &str, detail: impl Into<String>) -> Self {
        Self::new(Code::InvalidRequest, detail).in_field(field)
    }

    pub fn no_such_route() -> Self {
        Self::new(
            Code::NotFound,
            "Nothing is served at this path; the routes are listed at /docs/.",
        )
    }

    pub fn internal(cause: &str) -> Self {
        let detail = "The server failed. If it happens again, report the X-Request-Id header.";
        Self::new(Code::InternalError, detail).caused_by(cause)
    }

    pub fn in_field(self, field: impl Into<String>) -> Self {
        Self { field: Some(field.into()), ..self }
    }

    pub fn retry_after(self, seconds: u64) -> Self {
        Self { retry_after_seconds: Some(seconds), ..self }
    }

    /// As JSON, for a server that is reached under `base_path`.
    pub fn body(&self, base_path: &str) -> String {
        let view = ProblemView {
            r#type: format!("{base_path}/problems/{}", self.code.name()),
            title: self.code.title(),
            status: self.code.status(),
            detail: &self.detail,
            code: self.code.name(),
            field: self.field.as_deref(),
        };
        serde_json::to_string(&view).expect("a problem holds only text and a number")
    }

    pub fn caused_by(self, cause: impl fmt::Display) -> Self {
        Self { cause: Some(cause.to_string()), ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.code.name(), self.detail)
    }
}

/// An error, as RFC 9457 problem details.
#[derive(Serialize, ToSchema)]
#[schema(as = Problem)]
pub struct ProblemView<'a> {
    /// The path on this server at which the code is explained.
    #[schema(example = "/problems/cell_taken")]
    r#type: String,
    /// The same for every error with this code.
    #[schema(example = "The cell is taken")]
    title: &'a str,
    /// The HTTP status.
    #[schema(example = 409)]
    status: u16,
    /// What went wrong and what to do, for people. The wording may change.
    #[schema(example = "Cell 5 is taken; choose a free cell.")]
    detail: &'a str,
    /// What went wrong, for programs. Codes are stable, and more may be added.
    #[schema(example = "cell_taken")]
    code: &'a str,
    /// The field of the request that is at fault, if one is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, example = "cell")]
    field: Option<&'a str>,
}

//! Errors as RFC 9457 problem details.

use std::fmt;

use actix_web::{
    HttpResponse, ResponseError,
    http::{StatusCode, header},
};
use serde::Serialize;
use utoipa::ToSchema;

pub(in crate::api) const CONTENT_TYPE: &str = "application/problem+json";

macro_rules! codes {
    ($($variant:ident = $status:ident $name:literal $title:literal,)*) => {
        /// Every way in which a request can fail. `docs/errors.md` has an entry for each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
        pub(crate) enum Code { $(#[serde(rename = $name)] $variant,)* }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn status(self) -> StatusCode {
                match self { $(Self::$variant => StatusCode::$status,)* }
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
    MalformedJson    = BAD_REQUEST           "malformed_json"     "The body is not JSON",
    InvalidRequest   = BAD_REQUEST           "invalid_request"    "The request is not valid",
    InvalidToken     = UNAUTHORIZED          "invalid_token"      "The token holds no seat in this room",
    NotFound         = NOT_FOUND             "not_found"          "No such route",
    InvalidGameId    = NOT_FOUND             "invalid_game_id"    "No such game",
    RoomNotFound     = NOT_FOUND             "room_not_found"     "No such room",
    MethodNotAllowed = METHOD_NOT_ALLOWED    "method_not_allowed" "The route does not take this method",
    RequestTimeout   = REQUEST_TIMEOUT       "request_timeout"    "The body did not arrive in time",
    CellTaken        = CONFLICT              "cell_taken"         "The cell is taken",
    GameOver         = CONFLICT              "game_over"          "The game is over",
    NotYourTurn      = CONFLICT              "not_your_turn"      "It is the other player's turn",
    RoomFull         = CONFLICT              "room_full"          "Both seats are taken",
    RoomWaiting      = CONFLICT              "room_waiting"       "The second player has not joined",
    GameInProgress   = CONFLICT              "game_in_progress"   "The game is still on",
    StaleVersion     = CONFLICT              "stale_version"      "The room is at another version",
    WrongSubBoard    = CONFLICT              "wrong_sub_board"    "The move may not go in that sub-board",
    PlayerLeft       = CONFLICT              "player_left"        "A player has left the room",
    OfferDeclined    = CONFLICT              "offer_declined"     "An offer was declined in this turn",
    NothingToTakeBack = CONFLICT             "nothing_to_take_back" "There is no move to take back",
    NoMoveYet        = CONFLICT              "no_move_yet"        "The game has no move yet",
    WrongSwap2Step   = CONFLICT              "wrong_swap2_step"   "Swap2 is at another step",
    SearchCancelled  = CONFLICT              "search_cancelled"   "The search was cancelled",
    BodyTooLarge     = PAYLOAD_TOO_LARGE     "body_too_large"     "The body is too large",
    InvalidRules     = UNPROCESSABLE_ENTITY  "invalid_rules"      "No such size, win length or variant",
    CellOutOfRange   = UNPROCESSABLE_ENTITY  "cell_out_of_range"  "The cell is off the board",
    InvalidBoard     = UNPROCESSABLE_ENTITY  "invalid_board"      "The board cannot be read",
    ImpossibleBoard  = UNPROCESSABLE_ENTITY  "impossible_board"   "No legal game reaches the board",
    InvalidRecord    = UNPROCESSABLE_ENTITY  "invalid_record"     "The game file cannot be played",
    NoRecord         = UNPROCESSABLE_ENTITY  "no_record"          "The format cannot hold this game",
    NotSolved        = UNPROCESSABLE_ENTITY  "not_solved"         "This game has no exact analysis",
    NoPuzzle         = UNPROCESSABLE_ENTITY  "no_puzzle"          "No such puzzle was found",
    NoSwap2          = UNPROCESSABLE_ENTITY  "no_swap2"           "This game does not open by swap2",
    RateLimited      = TOO_MANY_REQUESTS     "rate_limited"       "Too many requests",
    InternalError    = INTERNAL_SERVER_ERROR "internal_error"     "The server failed",
    Overloaded       = SERVICE_UNAVAILABLE   "overloaded"         "The server is at capacity",
    StoreUnavailable = SERVICE_UNAVAILABLE   "store_unavailable"  "Rooms are unavailable",
}

#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub code: Code,
    pub detail: String,
    field: Option<String>,
    retry_after_seconds: Option<u64>,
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
            status: self.code.status().as_u16(),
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
pub(in crate::api) struct ProblemView<'a> {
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

impl ResponseError for Problem {
    fn status_code(&self) -> StatusCode {
        self.code.status()
    }

    fn error_response(&self) -> HttpResponse {
        let mut response = HttpResponse::build(self.code.status());
        response.content_type(CONTENT_TYPE).insert_header((header::CACHE_CONTROL, "no-store"));
        if let Some(seconds) = self.retry_after_seconds {
            response.insert_header((header::RETRY_AFTER, seconds));
        }
        if self.code == Code::InvalidToken {
            response.insert_header((header::WWW_AUTHENTICATE, "Bearer"));
        }
        response.body(self.body(""))
    }
}

//! Online rooms over HTTP.

mod actions;
mod events;
mod extractors;
mod file;
mod refusals;
mod requests;
mod views;

use actix_web::{HttpRequest, get, guard::GuardContext, post, web::Data};
use tictactoe_api::problem::{Code::*, Problem};
use utoipa_actix_web::service_config::ServiceConfig;

use super::{
    extract::Body,
    reply::{Answer, Reply},
    state::State,
};
use crate::rooms::{Action, OfferKind, Token};
use actions::{OfferRequest, RoomMoveRequest, Swap2Request, Version, VersionRequest};
pub(crate) use events::WasHead;
use extractors::{Bearer, CodeInPath, Enabled, RoomInPath};
use requests::{CancelRequest, JoinRequest, MatchRequest, NewRoomRequest, or_blank};
use views::{CancelledView, RoomView, SeatedView};

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(create_room);
    config.service(join_room);
    config.service(get_room);
    config.service(events::watch_room);
    config.service(play_room_move);
    // Swagger UI lists them in this order, in which a reader can try each on one game.
    config.service(offer_draw);
    config.service(offer_takeback);
    config.service(resign);
    config.service(request_rematch);
    config.service(leave_room);
    config.service(find_match);
    config.service(cancel_match);
    config.service(choose_in_swap2);
    config.service(file::get_room_sgf);
}

/// Open a room
///
/// You take the first seat. Keep your `token`, and pass the room's `code` to your opponent, unless
/// a `bot` has the other seat.
#[utoipa::path(
    tag = "rooms",
    request_body(content = NewRoomRequest, example = json!({"size": 3, "name": "Host"})),
    responses((status = 201, body = SeatedView, description = "The room and your seat.")),
    extensions(("x-problems" = json!([InvalidRules, InvalidRecord, CellOutOfRange, CellTaken, WrongSubBoard, GameOver, NoSwap2, Overloaded]))),
)]
#[post("/v1/rooms")]
async fn create_room(
    http: HttpRequest,
    state: Data<State>,
    Enabled(rooms): Enabled,
    Body(request): Body<NewRoomRequest>,
) -> Answer {
    let settings = request.settings()?;
    let token = Token::random();
    let seated = rooms.create(&settings, &token, admit_new_room(&http, &state)?).await?;
    let location = format!("{}/v1/rooms/{}", state.base_path, seated.code);
    Ok(Reply::json(&SeatedView::new(seated, token, rooms.now()))?.created_at(location))
}

/// Find a stranger
///
/// Seats you with a stranger who asked for the same rules, opening and clock, or else in a new waiting room.
/// While it waits, repeat the call with your seat's `token` at least every 15 seconds; after 20
/// seconds of silence you are offered to nobody, and a repeat matches you afresh. Otherwise a
/// repeat returns the same seat until the first game ends.
#[utoipa::path(
    tag = "rooms",
    request_body(content = MatchRequest, example = json!({"size": 3, "name": "Stranger"})),
    responses((status = 200, body = SeatedView, description = "The room and your seat.")),
    extensions(("x-problems" = json!([InvalidRules, NoSwap2, SearchCancelled, Overloaded]))),
)]
#[post("/v1/rooms/match")]
async fn find_match(
    http: HttpRequest,
    state: Data<State>,
    Enabled(rooms): Enabled,
    Body(request): Body<MatchRequest>,
) -> Answer {
    let (wish, token) = request.wish()?;
    let seated = rooms.seek(&wish, &token, || admit_new_room(&http, &state)).await?;
    Reply::json(&SeatedView::new(seated, token, rooms.now()))
}

/// Cancel a search
///
/// Ends the search of a token, or leaves the room that it was given. It needs no code, so it works
/// before the search has been answered. For a minute, a search with that token is refused. It is safe to repeat.
#[utoipa::path(
    tag = "rooms",
    request_body(content = CancelRequest, example = json!({"token": "the-token-that-you-searched-with"})),
    responses((status = 200, body = CancelledView, description = "The search is over.")),
    security(("seat" = []), ()),
    extensions(("x-problems" = json!([InvalidToken]))),
)]
#[post("/v1/rooms/match/cancel")]
async fn cancel_match(
    Enabled(rooms): Enabled,
    bearer: Bearer,
    Body(request): Body<CancelRequest>,
) -> Answer {
    let left = rooms.cancel_search(&request.token(bearer)?).await?;
    let room = left.map(|(code, room)| RoomView::new(code, &room, rooms.now()));
    Reply::json(&CancelledView { room })
}

/// Counts a new room against its client, and says how many may be live with it.
fn admit_new_room(http: &HttpRequest, state: &State) -> Result<u32, Problem> {
    let client = state.proxies.client(http.head());
    state.room_limiter.admit(client)?;
    Ok(state.room_shares.max_rooms_for(client))
}

/// Join a room
///
/// You take the second seat, and the game begins. Joining again with the same `token` returns the
/// same seat.
#[utoipa::path(
    tag = "rooms",
    params(CodeInPath),
    request_body(content = JoinRequest, example = json!({"name": "Guest"})),
    responses((status = 200, body = SeatedView, description = "The room and your seat.")),
    extensions(("x-problems" = json!([RoomFull]))),
)]
#[post("/v1/rooms/{code}/join")]
async fn join_room(
    RoomInPath { rooms, code }: RoomInPath,
    Body(request): Body<JoinRequest>,
) -> Answer {
    let token = request.token.map_or_else(Token::random, |token| token.0);
    let seated = rooms.join(code, &or_blank(request.name), &token).await?;
    Reply::json(&SeatedView::new(seated, token, rooms.now()))
}

/// `/v1/rooms/match` fits the path of a room too, and is to answer a GET with 405.
fn is_not_quick_match(request: &GuardContext) -> bool {
    !request.head().uri.path().ends_with("/match")
}

/// Read a room
///
/// It needs no token. In a quick match, reading with yours shows that you are not `away`.
#[utoipa::path(
    tag = "rooms",
    params(CodeInPath),
    responses((status = 200, body = RoomView, description = "The room.")),
    security(("seat" = []), ()),
)]
#[get("/v1/rooms/{code}", guard = "is_not_quick_match")]
async fn get_room(RoomInPath { rooms, code }: RoomInPath, bearer: Bearer) -> Answer {
    let room = match bearer.token(None)? {
        Some(token) => rooms.visit(code, &token).await?,
        None => rooms.get(code).await?,
    };
    Reply::json(&RoomView::new(code, &room, rooms.now()))
}

/// Play a move in a room
///
/// A bot's reply follows as a change of its own. The stones of swap2 are placed here too.
#[utoipa::path(
    tag = "rooms",
    params(CodeInPath),
    request_body(content = RoomMoveRequest, example = json!({"cell": 5})),
    responses((status = 200, body = RoomView, description = "The room after the move.")),
    security(("seat" = []), ()),
    extensions(("x-problems" = json!([RoomWaiting, NotYourTurn, CellOutOfRange, CellTaken, WrongSubBoard, WrongSwap2Step, GameOver]))),
)]
#[post("/v1/rooms/{code}/moves")]
async fn play_room_move(
    room: RoomInPath,
    bearer: Bearer,
    Body(request): Body<RoomMoveRequest>,
) -> Answer {
    act(room, Action::Move(request.cell()?), bearer.token(request.token)?, request.version).await
}

/// Choose in swap2
///
/// For the `actor` of the room's `swap2`, once it has `choices`. Seats keep their marks, so taking a
/// side sets the game's `first`, and the stones may change their marks.
#[utoipa::path(
    tag = "rooms",
    params(CodeInPath),
    request_body(content = Swap2Request, example = json!({"choice": "first"})),
    responses((status = 200, body = RoomView, description = "The room after the choice.")),
    security(("seat" = []), ()),
    extensions(("x-problems" = json!([RoomWaiting, NotYourTurn, GameOver, NoSwap2, WrongSwap2Step]))),
)]
#[post("/v1/rooms/{code}/swap2")]
async fn choose_in_swap2(
    room: RoomInPath,
    bearer: Bearer,
    Body(request): Body<Swap2Request>,
) -> Answer {
    act(room, request.action()?, bearer.token(request.token)?, request.version).await
}

/// Resign
///
/// Either player may resign while the game is on, whoever is on turn.
#[utoipa::path(
    tag = "rooms",
    params(CodeInPath),
    request_body(content = VersionRequest, example = json!({})),
    responses((status = 200, body = RoomView, description = "The finished room.")),
    security(("seat" = []), ()),
    extensions(("x-problems" = json!([RoomWaiting, GameOver]))),
)]
#[post("/v1/rooms/{code}/resign")]
async fn resign(room: RoomInPath, bearer: Bearer, Body(request): Body<VersionRequest>) -> Answer {
    act(room, Action::Resign, bearer.token(request.token)?, request.version).await
}

/// Offer or accept a draw
///
/// Makes an offer, or accepts the opponent's. One offer stands at a time, until the opponent
/// answers or moves. A bot accepts only where nobody can complete a line any more.
#[utoipa::path(
    tag = "rooms",
    params(CodeInPath),
    request_body(content = OfferRequest, example = json!({})),
    responses((status = 200, body = RoomView, description = "The room.")),
    security(("seat" = []), ()),
    extensions(("x-problems" = json!([RoomWaiting, GameOver, OfferDeclined]))),
)]
#[post("/v1/rooms/{code}/draw")]
async fn offer_draw(room: RoomInPath, bearer: Bearer, Body(request): Body<OfferRequest>) -> Answer {
    act(room, request.action(OfferKind::Draw), bearer.token(request.token)?, request.version).await
}

/// Ask for or allow a take-back
///
/// Makes an offer, or accepts the opponent's. It undoes the asker's last move and any reply,
/// with their increments, and gives no time back. A bot declines.
#[utoipa::path(
    tag = "rooms",
    params(CodeInPath),
    request_body(content = OfferRequest, example = json!({})),
    responses((status = 200, body = RoomView, description = "The room.")),
    security(("seat" = []), ()),
    extensions(("x-problems" = json!([RoomWaiting, GameOver, OfferDeclined, NothingToTakeBack]))),
)]
#[post("/v1/rooms/{code}/takeback")]
async fn offer_takeback(
    room: RoomInPath,
    bearer: Bearer,
    Body(request): Body<OfferRequest>,
) -> Answer {
    act(room, request.action(OfferKind::Takeback), bearer.token(request.token)?, request.version)
        .await
}

/// Ask for a rematch
///
/// The next game starts when both have asked; a bot always agrees. Players keep their marks, and
/// the other one opens, or places first in swap2. Any `version` since the game ended will do, and asking twice changes
/// nothing.
#[utoipa::path(
    tag = "rooms",
    params(CodeInPath),
    request_body(content = VersionRequest, example = json!({})),
    responses((status = 200, body = RoomView, description = "The room.")),
    security(("seat" = []), ()),
    extensions(("x-problems" = json!([RoomWaiting, GameInProgress, PlayerLeft]))),
)]
#[post("/v1/rooms/{code}/rematch")]
async fn request_rematch(
    room: RoomInPath,
    bearer: Bearer,
    Body(request): Body<VersionRequest>,
) -> Answer {
    act(room, Action::Rematch, bearer.token(request.token)?, request.version).await
}

/// Leave a room
///
/// A game in play is resigned, and no rematch can follow. A waiting room closes, and is not found
/// from then on. Leaving twice changes nothing.
#[utoipa::path(
    tag = "rooms",
    params(CodeInPath),
    request_body(content = VersionRequest, example = json!({})),
    responses((status = 200, body = RoomView, description = "The room as you left it.")),
    security(("seat" = []), ()),
)]
#[post("/v1/rooms/{code}/leave")]
async fn leave_room(
    room: RoomInPath,
    bearer: Bearer,
    Body(request): Body<VersionRequest>,
) -> Answer {
    act(room, Action::Leave, bearer.token(request.token)?, request.version).await
}

async fn act(
    RoomInPath { rooms, code }: RoomInPath,
    action: Action,
    token: Option<Token>,
    version: Option<Version>,
) -> Answer {
    let version = version.map(|version| version.0.unsigned_abs());
    let room = rooms.act(code, action, token.as_ref(), version).await?;
    Reply::json(&RoomView::new(code, &room, rooms.now()))
}

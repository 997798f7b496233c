use actix_web::{HttpRequest, web::Data};

use crate::{
    api::{
        State,
        input::{Body, Enabled, Visit},
        openapi::RoomPath,
        reply::{Answer, Reply},
        requests::{JoinRequest, NewRoomRequest, RoomMoveRequest, VersionRequest},
        views::{RoomView, SeatedView},
    },
    rooms::{Action, Token},
};

/// Open a room
///
/// You take the first seat. Pass the room's `code` to your opponent, and keep your `token`.
#[utoipa::path(
    post, path = "/v1/rooms", tag = "rooms",
    request_body(content = NewRoomRequest, example = json!({"size": 3, "name": "Host"})),
    responses((status = 201, description = "The room, waiting for its guest.", body = SeatedView)),
)]
pub async fn create_room(
    http: HttpRequest,
    state: Data<State>,
    Enabled(rooms): Enabled,
    Body(request): Body<NewRoomRequest>,
) -> Answer {
    let (settings, token) = (request.settings()?, Token::random());
    let client = state.proxies.client(http.head());
    state.room_limiter.admit(client)?;
    let max_rooms = state.room_shares.max_rooms_for(client);
    let (code, room) = rooms.create(&settings, &token, max_rooms).await?;
    let seated = SeatedView::new(code, &room, settings.host_mark, token);
    Ok(Reply::json(&seated)?.created_at(format!("{}/v1/rooms/{code}", state.base_path)))
}

/// Join a room
///
/// You take the second seat, and the game begins. Joining again with the same `token` returns the
/// same seat.
#[utoipa::path(
    post, path = "/v1/rooms/{code}/join", tag = "rooms", params(RoomPath),
    request_body(content = JoinRequest, example = json!({"name": "Guest"})),
    responses((status = 200, description = "The room and your seat.", body = SeatedView)),
)]
pub async fn join_room(
    Visit { rooms, code, .. }: Visit,
    Body(request): Body<JoinRequest>,
) -> Answer {
    let token = request.token.unwrap_or_else(Token::random);
    let (room, mark) = rooms.join(code, &request.name.unwrap_or_default(), &token).await?;
    Reply::json(&SeatedView::new(code, &room, mark, token))
}

/// Read a room
#[utoipa::path(
    get, path = "/v1/rooms/{code}", tag = "rooms", params(RoomPath),
    responses((status = 200, description = "The room.", body = RoomView)),
)]
pub async fn get_room(Visit { rooms, code, .. }: Visit) -> Answer {
    Reply::json(&RoomView::new(code, &rooms.get(code).await?))
}

/// Play a move in a room
#[utoipa::path(
    post, path = "/v1/rooms/{code}/moves", tag = "rooms", params(RoomPath), security(("seat" = [])),
    request_body(content = RoomMoveRequest, example = json!({"cell": 5})),
    responses((status = 200, description = "The room after the move.", body = RoomView)),
)]
pub async fn play_room_move(visit: Visit, Body(request): Body<RoomMoveRequest>) -> Answer {
    act(visit, Action::Move(request.cell()?), request.version).await
}

/// Resign
///
/// Either player may resign while the game is on, whoever is on turn.
#[utoipa::path(
    post, path = "/v1/rooms/{code}/resign", tag = "rooms", params(RoomPath), security(("seat" = [])),
    request_body(content = VersionRequest, example = json!({})),
    responses((status = 200, description = "The finished room.", body = RoomView)),
)]
pub async fn resign(visit: Visit, Body(request): Body<VersionRequest>) -> Answer {
    act(visit, Action::Resign, request.version).await
}

/// Ask for a rematch
///
/// The next game starts when both have asked. Players keep their marks, and the other one opens.
/// Any `version` since the game ended will do, and asking twice changes nothing.
#[utoipa::path(
    post, path = "/v1/rooms/{code}/rematch", tag = "rooms", params(RoomPath), security(("seat" = [])),
    request_body(content = VersionRequest, example = json!({})),
    responses((status = 200, description = "The room.", body = RoomView)),
)]
pub async fn request_rematch(visit: Visit, Body(request): Body<VersionRequest>) -> Answer {
    act(visit, Action::Rematch, request.version).await
}

async fn act(Visit { rooms, code, token }: Visit, action: Action, version: Option<u64>) -> Answer {
    Reply::json(&RoomView::new(code, &rooms.act(code, action, token.as_ref(), version).await?))
}

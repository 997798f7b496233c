//! Extractors for the room routes.

use std::{
    future::{Ready, ready},
    sync::Arc,
};

use actix_web::{FromRequest, HttpRequest, dev::Payload, http::header::AUTHORIZATION, web::Data};

use crate::{
    api::{Code, Problem, State},
    rooms::{RoomCode, RoomError, Rooms, Token},
};

/// The rooms, unless they are switched off.
pub(in crate::api) struct Enabled(pub Arc<Rooms>);

impl FromRequest for Enabled {
    type Error = Problem;
    type Future = Ready<Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let rooms = request.app_data::<Data<State>>().and_then(|state| state.rooms.clone());
        let off = || Problem::new(Code::NotFound, "Online rooms are switched off on this server.");
        ready(rooms.map(Self).ok_or_else(off))
    }
}

/// A request to the room that the path's `{code}` names. A missing token is not refused here,
/// because the room is checked first.
pub(in crate::api) struct Visit {
    pub rooms: Arc<Rooms>,
    pub code: RoomCode,
    pub token: Option<Token>,
}

impl FromRequest for Visit {
    type Error = Problem;
    type Future = Ready<Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        ready(Enabled::from_request(request, payload).into_inner().and_then(|Enabled(rooms)| {
            let code =
                RoomCode::parse(request.match_info().query("code")).ok_or(RoomError::NotFound)?;
            Ok(Self { rooms, code, token: bearer_token(request) })
        }))
    }
}

fn bearer_token(request: &HttpRequest) -> Option<Token> {
    let (scheme, token) = request.headers().get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    Token::parse(token.trim()).filter(|_| scheme.eq_ignore_ascii_case("Bearer"))
}

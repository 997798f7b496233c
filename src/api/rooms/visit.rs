//! Extractors for the room routes.

use std::{
    future::{Ready, ready},
    sync::Arc,
};

use actix_web::{FromRequest, HttpRequest, dev::Payload, http::header::AUTHORIZATION, web::Data};
use utoipa::openapi::{ObjectBuilder, security::SecurityRequirement};

use crate::{
    api::{
        problem::{Code, Problem},
        route::{Description, Input},
        state::State,
    },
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

impl Input for Enabled {
    fn describe(route: &mut Description) {
        route.codes.extend([Code::NotFound, Code::StoreUnavailable]);
    }
}

/// A request to the room that the path's `{code}` names.
pub(in crate::api) struct Visit {
    pub rooms: Arc<Rooms>,
    pub code: RoomCode,
}

impl FromRequest for Visit {
    type Error = Problem;
    type Future = Ready<Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        ready(Enabled::from_request(request, payload).into_inner().and_then(|Enabled(rooms)| {
            let code =
                RoomCode::parse(request.match_info().query("code")).ok_or(RoomError::NotFound)?;
            Ok(Self { rooms, code })
        }))
    }
}

impl Input for Visit {
    fn describe(route: &mut Description) {
        Enabled::describe(route);
        route.add_path_parameter(
            "code",
            "The `code` of a room, in any case.",
            "K7QF2M9X",
            ObjectBuilder::new(),
        );
        route.codes.push(Code::RoomNotFound);
    }
}

/// The token in the `Authorization` header. Its lack is not refused here, because the room is
/// checked first.
pub(in crate::api) struct Bearer(pub Option<Token>);

impl FromRequest for Bearer {
    type Error = Problem;
    type Future = Ready<Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let header = request
            .headers()
            .get(AUTHORIZATION)
            .and_then(|header| header.to_str().ok()?.split_once(' '));
        let sent = header.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("Bearer"));
        // What cannot be a token holds no seat, and neither does a random one.
        ready(Ok(Self(
            sent.map(|(_, token)| Token::parse(token.trim()).unwrap_or_else(Token::random)),
        )))
    }
}

impl Input for Bearer {
    fn describe(route: &mut Description) {
        route.operation.security = Some(vec![SecurityRequirement::new("seat", [""; 0])]);
        route.codes.extend([Code::InvalidToken, Code::StaleVersion]);
    }
}

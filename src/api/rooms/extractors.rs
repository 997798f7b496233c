//! Extractors for the room routes.

use std::{
    future::{Ready, ready},
    sync::Arc,
};

use actix_web::{FromRequest, HttpRequest, dev::Payload, http::header::AUTHORIZATION, web::Data};
use tictactoe_api::problem::{Code, Problem};
use utoipa::IntoParams;

use crate::{
    api::{Failure, state::State},
    rooms::{RoomCode, RoomError, Rooms, Token},
};

/// The rooms, unless they are switched off.
pub(in crate::api) struct Enabled(pub Arc<Rooms>);

impl FromRequest for Enabled {
    type Error = Failure;
    type Future = Ready<Result<Self, Failure>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let rooms = request.app_data::<Data<State>>().and_then(|state| state.rooms.clone());
        let off = || Problem::new(Code::NotFound, "Online rooms are switched off on this server.");
        ready(rooms.map(Self).ok_or_else(off).map_err(Failure))
    }
}

/// A request to the room that the path's `{code}` names.
pub(in crate::api) struct RoomInPath {
    pub rooms: Arc<Rooms>,
    pub code: RoomCode,
}

impl FromRequest for RoomInPath {
    type Error = Failure;
    type Future = Ready<Result<Self, Failure>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        ready(Enabled::from_request(request, payload).into_inner().and_then(|Enabled(rooms)| {
            let code =
                RoomCode::parse(request.match_info().query("code")).ok_or(RoomError::NotFound)?;
            Ok(Self { rooms, code })
        }))
    }
}

#[derive(IntoParams)]
#[into_params(names("code"), parameter_in = Path)]
pub(super) struct CodeInPath(
    /// The `code` of a room, in any case.
    #[param(example = "K7QF2M9X")]
    #[expect(dead_code, reason = "it describes what `RoomInPath` reads")]
    String,
);

/// The token in the `Authorization` header. Its lack is not refused here, because the room is
/// checked first.
pub(in crate::api) struct Bearer(Option<String>);

impl Bearer {
    /// The token that came in the header, `in_body` or in both.
    pub fn token(self, in_body: Option<String>) -> Result<Option<Token>, Problem> {
        // What cannot be a token holds no seat, and neither does a random one.
        Ok(self.text(in_body)?.map(|token| token.parse().unwrap_or_else(|_| Token::random())))
    }

    /// The same as it was sent.
    pub fn text(self, in_body: Option<String>) -> Result<Option<String>, Problem> {
        let [header, body] = [&self.0, &in_body].map(|sent| sent.as_deref().map(str::trim));
        if header.zip(body).is_some_and(|(header, body)| header != body) {
            let detail = "The tokens in the header and in the body differ; send just one.";
            return Err(Problem::new(Code::InvalidToken, detail).in_field("token"));
        }
        Ok(header.or(body).map(str::to_owned))
    }
}

impl FromRequest for Bearer {
    type Error = Failure;
    type Future = Ready<Result<Self, Failure>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let header = request
            .headers()
            .get(AUTHORIZATION)
            .and_then(|header| header.to_str().ok()?.split_once(' '));
        let sent = header.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("Bearer"));
        ready(Ok(Self(sent.map(|(_, token)| token.to_owned()))))
    }
}

//! Extractors whose every failure is a [`Problem`].

use std::{
    future::{Ready, ready},
    time::Duration,
};

use actix_web::{FromRequest, HttpRequest, dev::Payload, http::header::CONTENT_LENGTH, web};
use futures_util::{FutureExt, StreamExt, future::LocalBoxFuture};
use serde::de::IgnoredAny;
use tokio::time::timeout;

use super::{Fields, FromFields};
use crate::api::{Code, Problem};
use tictactoe_engine::Game;

pub(in crate::api) const MAX_BODY_BYTES: usize = 16 * 1024;
const BODY_PATIENCE: Duration = Duration::from_secs(8);

/// The game that the path's `{id}` names.
pub(in crate::api) struct GameId(pub Game);

impl FromRequest for GameId {
    type Error = Problem;
    type Future = Ready<Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(Game::from_id(request.match_info().query("id")).map(Self).map_err(Problem::from))
    }
}

/// A request in the query string. A parameter with no value counts as absent, as forms send it.
pub(in crate::api) struct Query<T>(pub T);

impl<T: FromFields> FromRequest for Query<T> {
    type Error = Problem;
    type Future = Ready<Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let field = |(name, text): (String, String)| {
            (name, Some(text).filter(|text| !text.is_empty()).into())
        };
        ready(match web::Query::<Vec<(String, String)>>::from_query(request.query_string()) {
            Ok(pairs) => T::from_fields(Fields(pairs.0.into_iter().map(field).collect())).map(Self),
            Err(error) => Err(Problem::because(Code::InvalidRequest, error)),
        })
    }
}

/// A request in the body: a JSON object or nothing, whatever the `Content-Type` says.
pub(in crate::api) struct Body<T>(pub T);

impl<T: FromFields + 'static> FromRequest for Body<T> {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let declared = request
            .headers()
            .get(CONTENT_LENGTH)
            .and_then(|length| length.to_str().ok()?.parse().ok());
        let body = timeout(BODY_PATIENCE, collect(payload.take(), declared.unwrap_or(0)));
        async { T::from_fields(parse(&body.await.map_err(|_| stalled())??)?).map(Self) }
            .boxed_local()
    }
}

async fn collect(mut payload: Payload, declared_bytes: usize) -> Result<Vec<u8>, Problem> {
    let mut body = Vec::new();
    while declared_bytes.max(body.len()) <= MAX_BODY_BYTES {
        let Some(chunk) = payload.next().await else { return Ok(body) };
        body.extend_from_slice(&chunk.map_err(|_| malformed("it was cut off"))?);
    }
    Err(Problem::new(Code::BodyTooLarge, format!("Send a body of at most {MAX_BODY_BYTES} bytes.")))
}

fn parse(body: &[u8]) -> Result<Fields, Problem> {
    let text = str::from_utf8(body).map_err(|_| malformed("it is not UTF-8 text"))?;
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Ok(Fields::default());
    }
    serde_json::from_str(text).map_err(|error| match serde_json::from_str::<IgnoredAny>(text) {
        Ok(_) if error.is_data() => {
            Problem::new(Code::InvalidRequest, "The body must be a JSON object, in { and }.")
        }
        Ok(_) => malformed(error),
        Err(syntax) => malformed(syntax),
    })
}

fn malformed(cause: impl std::fmt::Display) -> Problem {
    let detail = format!(
        "The body cannot be read: {cause}. Send one JSON object, with its names in double quotes."
    );
    Problem::new(Code::MalformedJson, detail)
}

fn stalled() -> Problem {
    let detail = format!("Send the whole body within {} seconds.", BODY_PATIENCE.as_secs());
    Problem::new(Code::RequestTimeout, detail)
}

//! Extractors whose every failure is a problem.

use std::{
    future::{Ready, ready},
    time::Duration,
};

use actix_web::{FromRequest, HttpRequest, dev::Payload, http::header::CONTENT_LENGTH};
use futures_util::{FutureExt, StreamExt, TryFutureExt, future::LocalBoxFuture};
use serde::de::DeserializeOwned;
use tictactoe_api::{
    games::files::FILE_LIMIT,
    input::{BodyLimit, BodyRequest, malformed, read_body, read_query},
    problem::{Code, Problem},
};
use tictactoe_engine::Game;
use tokio::time::timeout;
use utoipa::IntoParams;

use super::failure::Failure;

const BODY_PATIENCE: Duration = Duration::from_secs(8);

#[derive(IntoParams)]
#[into_params(names("id"), parameter_in = Path)]
pub(in crate::api) struct GameId(
    /// The `id` of a game. In the example X took cell 5, O took cell 1, and X is to move.
    #[param(example = "ARsCBABZH7Ib", max_length = 640, pattern = "^[A-Za-z0-9_-]+$")]
    #[expect(dead_code, reason = "it describes what `GameInPath` reads")]
    String,
);

/// The game that the path's `{id}` names. It is boxed because a handler's future is moved often.
pub(in crate::api) struct GameInPath(pub Box<Game>);

impl FromRequest for GameInPath {
    type Error = Failure;
    type Future = Ready<Result<Self, Failure>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(
            Game::from_id(request.match_info().query("id"))
                .map(Box::new)
                .map(Self)
                .map_err(Failure::from),
        )
    }
}

pub(in crate::api) struct Query<T>(pub T);

impl<T: DeserializeOwned> FromRequest for Query<T> {
    type Error = Failure;
    type Future = Ready<Result<Self, Failure>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(read_query(request.query_string()).map(Self).map_err(Failure))
    }
}

/// A request in the body, whatever the `Content-Type` says.
pub(in crate::api) struct Body<T>(pub T);

impl<T: BodyRequest + 'static> FromRequest for Body<T> {
    type Error = Failure;
    type Future = LocalBoxFuture<'static, Result<Self, Failure>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let body = receive(request, payload, BodyLimit::of::<T>());
        let query = request.query_string().to_owned();
        async move { Ok(Self(read_body(&body.await?, &query)?)) }.boxed_local()
    }
}

/// A file's own bytes, whatever the `Content-Type` says.
pub(in crate::api) struct FileBody(pub Vec<u8>);

impl FromRequest for FileBody {
    type Error = Failure;
    type Future = LocalBoxFuture<'static, Result<Self, Failure>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        receive(request, payload, FILE_LIMIT).map_ok(Self).err_into().boxed_local()
    }
}

/// The whole body.
fn receive(
    request: &HttpRequest,
    payload: &mut Payload,
    limit: BodyLimit,
) -> impl Future<Output = Result<Vec<u8>, Problem>> + use<> {
    let declared = request.headers().get(CONTENT_LENGTH);
    let declared: usize = declared.and_then(|bytes| bytes.to_str().ok()?.parse().ok()).unwrap_or(0);
    let mut payload = payload.take();
    let whole = async move {
        limit.check_length(declared)?;
        let mut body = Vec::new();
        while let Some(chunk) = payload.next().await {
            let earlier_bytes = body.len();
            body.extend_from_slice(&chunk.map_err(|_| malformed("it was cut off"))?);
            limit.check_length(body.len())?;
            limit.check_growth(&body, earlier_bytes)?;
        }
        Ok(body)
    };
    timeout(BODY_PATIENCE, whole).map(|body| body.unwrap_or_else(|_| Err(stalled())))
}

fn stalled() -> Problem {
    let detail = format!("Send the whole body within {} seconds.", BODY_PATIENCE.as_secs());
    Problem::new(Code::RequestTimeout, detail)
}

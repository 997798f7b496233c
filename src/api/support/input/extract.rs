//! Extractors whose every failure is a [`Problem`].

use std::{
    future::{Ready, ready},
    time::Duration,
};

use actix_web::{FromRequest, HttpRequest, dev::Payload, http::header::CONTENT_LENGTH};
use futures_util::{FutureExt, StreamExt, TryFutureExt, future::LocalBoxFuture};
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use super::{
    BodyRequest, FileField, MAX_BODY_BYTES,
    fields::Fields,
    refusals::{malformed, too_large},
};
use crate::api::problem::{Code, Problem};

const BODY_PATIENCE: Duration = Duration::from_secs(8);

/// A query string in which unknown names, such as those that defeat a cache, are ignored.
pub(in crate::api) struct Query<T>(pub T);

impl<T: DeserializeOwned> FromRequest for Query<T> {
    type Error = Problem;
    type Future = Ready<Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let mut fields = Fields::of::<T>(None);
        let added = fields.add_query(request.query_string(), None);
        ready(added.and_then(|()| fields.read()).map(Self))
    }
}

/// A request in the body: a JSON object, a form or nothing, whatever the `Content-Type` says.
/// What the body leaves out may be in the query.
pub(in crate::api) struct Body<T>(pub T);

impl<T: BodyRequest + 'static> FromRequest for Body<T> {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let body = receive(request, payload, MAX_BODY_BYTES, T::FILE);
        let query = request.query_string().to_owned();
        let read = async move {
            let body = body.await?;
            let text = str::from_utf8(&body).map_err(|_| malformed("it is not UTF-8 text"))?;
            read(text, &query).map(Self)
        };
        read.boxed_local()
    }
}

/// A file's own bytes, whatever the `Content-Type` says.
pub(in crate::api) struct FileBody<const MAX_BYTES: usize>(pub Vec<u8>);

impl<const MAX_BYTES: usize> FromRequest for FileBody<MAX_BYTES> {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        receive(request, payload, MAX_BYTES, None).map_ok(Self).boxed_local()
    }
}

/// The whole body. Past `usual_bytes`, it is read on only if it has named the `file` by then.
fn receive(
    request: &HttpRequest,
    payload: &mut Payload,
    usual_bytes: usize,
    file: Option<FileField>,
) -> impl Future<Output = Result<Vec<u8>, Problem>> + use<> {
    let max_bytes = file.map_or(usual_bytes, |file| file.max_body_bytes);
    let names_the_file = move |start: &[u8]| {
        file.is_some_and(|file| {
            start.windows(file.name.len()).any(|word| word == file.name.as_bytes())
        })
    };
    let declared = request.headers().get(CONTENT_LENGTH);
    let declared: usize = declared.and_then(|bytes| bytes.to_str().ok()?.parse().ok()).unwrap_or(0);
    let mut payload = payload.take();
    let whole = async move {
        let mut body = Vec::new();
        while declared.max(body.len()) <= max_bytes {
            let Some(chunk) = payload.next().await else { return Ok(body) };
            let was_small = body.len() <= usual_bytes;
            body.extend_from_slice(&chunk.map_err(|_| malformed("it was cut off"))?);
            if was_small && body.len() > usual_bytes && !names_the_file(&body[..usual_bytes]) {
                break;
            }
        }
        Err(too_large(usual_bytes, file))
    };
    timeout(BODY_PATIENCE, whole).map(|body| body.unwrap_or_else(|_| Err(stalled())))
}

fn read<T: BodyRequest>(body: &str, query: &str) -> Result<T, Problem> {
    let mut fields = Fields::of::<T>(T::FILE);
    let body = body.trim_start_matches('\u{feff}');
    if is_a_form(body) {
        fields.add_form(body.trim_start().trim_end_matches(['\r', '\n']))?;
    } else if !body.trim().is_empty() {
        fields.add_json(body)?;
    }
    fields.add_query(query, T::SECRET)?;
    fields.read()
}

fn is_a_form(body: &str) -> bool {
    body.trim().split_once('=').is_some_and(|(name, _)| {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || "_-[]%".contains(c))
    })
}

fn stalled() -> Problem {
    let detail = format!("Send the whole body within {} seconds.", BODY_PATIENCE.as_secs());
    Problem::new(Code::RequestTimeout, detail)
}

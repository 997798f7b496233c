//! Extractors whose every failure is a [`Problem`].

use std::{
    future::{Ready, ready},
    time::Duration,
};

use actix_web::{FromRequest, HttpRequest, dev::Payload, http::header::CONTENT_LENGTH};
use futures_util::{FutureExt, StreamExt, TryFutureExt, future::LocalBoxFuture};
use serde::de::DeserializeOwned;
use serde_aux::serde_introspection::serde_introspect;
use tokio::time::timeout;

use super::{
    MAX_BODY_BYTES, MAX_RECORD_BODY_BYTES, RECORD,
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
        ready(read("", request.query_string()).map(Self))
    }
}

/// A request in the body: a JSON object, a form or nothing, whatever the `Content-Type` says.
/// What the body leaves out may be in the query.
pub(in crate::api) struct Body<T>(pub T);

impl<T: DeserializeOwned + 'static> FromRequest for Body<T> {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let takes_a_file = serde_introspect::<T>().contains(&RECORD);
        let most_bytes = if takes_a_file { MAX_RECORD_BODY_BYTES } else { MAX_BODY_BYTES };
        let body = receive(request, payload, most_bytes, names_a_record);
        let query = request.query_string().to_owned();
        let read = async move {
            let body = body.await?;
            let text = str::from_utf8(&body).map_err(|_| malformed("it is not UTF-8 text"))?;
            read(text, &query).map(Self)
        };
        read.boxed_local()
    }
}

/// A game file's own bytes, whatever the `Content-Type` says.
pub(in crate::api) struct FileBody(pub Vec<u8>);

impl FromRequest for FileBody {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        receive(request, payload, MAX_RECORD_BODY_BYTES, |_| true).map_ok(Self).boxed_local()
    }
}

fn names_a_record(start: &[u8]) -> bool {
    start.windows(RECORD.len()).any(|word| word == RECORD.as_bytes())
}

/// The whole body. Past the usual limit it is read on only if its start `may_be_large`.
fn receive(
    request: &HttpRequest,
    payload: &mut Payload,
    most_bytes: usize,
    may_be_large: fn(&[u8]) -> bool,
) -> impl Future<Output = Result<Vec<u8>, Problem>> + use<> {
    let declared = request.headers().get(CONTENT_LENGTH);
    let declared: usize = declared.and_then(|bytes| bytes.to_str().ok()?.parse().ok()).unwrap_or(0);
    let mut payload = payload.take();
    let whole = async move {
        let mut body = Vec::new();
        while declared.max(body.len()) <= most_bytes {
            let Some(chunk) = payload.next().await else { return Ok(body) };
            let was_small = body.len() <= MAX_BODY_BYTES;
            body.extend_from_slice(&chunk.map_err(|_| malformed("it was cut off"))?);
            if was_small && body.len() > MAX_BODY_BYTES && !may_be_large(&body[..MAX_BODY_BYTES]) {
                break;
            }
        }
        Err(too_large())
    };
    timeout(BODY_PATIENCE, whole).map(|body| body.unwrap_or_else(|_| Err(stalled())))
}

fn read<T: DeserializeOwned>(body: &str, query: &str) -> Result<T, Problem> {
    let mut fields = Fields::of::<T>();
    let body = body.trim_start_matches('\u{feff}');
    if is_a_form(body) {
        fields.add_form(body.trim_start().trim_end_matches(['\r', '\n']))?;
    } else if !body.trim().is_empty() {
        fields.add_json(body)?;
    }
    fields.add_query(query)?;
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

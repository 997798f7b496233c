//! Extractors whose every failure is a [`Problem`].

use std::{
    future::{Ready, ready},
    time::Duration,
};

use actix_web::{FromRequest, HttpRequest, dev::Payload, http::header::CONTENT_LENGTH};
use futures_util::{FutureExt, StreamExt, future::LocalBoxFuture};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_aux::serde_introspection::serde_introspect;
use tictactoe_engine::Record;
use tokio::time::timeout;

use super::fields::Fields;
use crate::api::problem::{Code, Problem};

pub(in crate::api) const MAX_BODY_BYTES: usize = 16 * 1024;
pub(crate) const MAX_QUERY_BYTES: usize = 16 * 1024;
/// A body may be this large if it holds a game file, in the field of the next name.
pub(in crate::api) const MAX_RECORD_BODY_BYTES: usize = Record::MAX_BYTES;
const RECORD: &str = "record";
const BODY_PATIENCE: Duration = Duration::from_secs(8);

/// A query string in which unknown names, such as those that defeat a cache, are ignored.
pub(in crate::api) struct Query<T>(pub T);

impl<T: DeserializeOwned> FromRequest for Query<T> {
    type Error = Problem;
    type Future = Ready<Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(Fields::default().or_from_query::<T>(request.query_string()).read().map(Self))
    }
}

/// A request in the body: a JSON object, a form or nothing, whatever the `Content-Type` says.
/// What the body leaves out may be in the query.
pub(in crate::api) struct Body<T>(pub T);

impl<T: DeserializeOwned + 'static> FromRequest for Body<T> {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let declared = request
            .headers()
            .get(CONTENT_LENGTH)
            .and_then(|length| length.to_str().ok()?.parse().ok());
        let body = timeout(BODY_PATIENCE, collect::<T>(payload.take(), declared.unwrap_or(0)));
        let query = request.query_string().to_owned();
        let read = async move {
            let fields = parse(&body.await.map_err(|_| stalled())??)?;
            fields.or_from_query::<T>(&query).read().map(Self)
        };
        read.boxed_local()
    }
}

async fn collect<T: DeserializeOwned>(
    mut payload: Payload,
    declared_bytes: usize,
) -> Result<Vec<u8>, Problem> {
    let mut body = Vec::new();
    while fits::<T>(&body, declared_bytes) {
        let Some(chunk) = payload.next().await else { return Ok(body) };
        body.extend_from_slice(&chunk.map_err(|_| malformed("it was cut off"))?);
    }
    let detail = format!(
        "Send a body of at most {MAX_BODY_BYTES} bytes, or {MAX_RECORD_BODY_BYTES} with a `{RECORD}`."
    );
    Err(Problem::new(Code::BodyTooLarge, detail))
}

/// Whether a body that begins so may be read on.
fn fits<T: DeserializeOwned>(start: &[u8], declared_bytes: usize) -> bool {
    let bytes = declared_bytes.max(start.len());
    if bytes <= MAX_BODY_BYTES {
        return true;
    }
    let names_a_record =
        |head: &[u8]| head.windows(RECORD.len()).any(|word| word == RECORD.as_bytes());
    bytes <= MAX_RECORD_BODY_BYTES
        && serde_introspect::<T>().contains(&RECORD)
        && start.get(..MAX_BODY_BYTES).is_none_or(names_a_record)
}

fn parse(body: &[u8]) -> Result<Fields, Problem> {
    let text = str::from_utf8(body).map_err(|_| malformed("it is not UTF-8 text"))?;
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Ok(Fields::default());
    }
    let is_name = |name: &str| {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || "_-[]%".contains(c))
    };
    if text.trim().split_once('=').is_some_and(|(name, _)| is_name(name)) {
        return Ok(Fields::from_form(text.trim_start().trim_end_matches(['\r', '\n'])));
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
        "The body cannot be read: {cause}. Send one JSON object, with its names in double quotes, or a form such as cell=5."
    );
    Problem::new(Code::MalformedJson, detail)
}

fn stalled() -> Problem {
    let detail = format!("Send the whole body within {} seconds.", BODY_PATIENCE.as_secs());
    Problem::new(Code::RequestTimeout, detail)
}

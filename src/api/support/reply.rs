//! Answers that are no problem, each with its cache policy.

use std::{
    any::type_name,
    hash::{BuildHasher, Hash},
};

use actix_web::{
    HttpRequest, HttpResponse, Responder,
    body::BoxBody,
    http::{
        StatusCode,
        header::{self, HeaderName, HeaderValue},
    },
    web::Bytes,
};
use foldhash::quality::FixedState;
use serde::Serialize;
use tictactoe_api::problem::Problem;

use super::failure::Failure;

pub(in crate::api) const JSON: &str = "application/json";
pub(in crate::api) const TEXT: &str = "text/plain; charset=utf-8";

/// Room for a game of up to 5×5, so that most answers are allocated once.
const TYPICAL_JSON_BYTES: usize = 768;
pub(crate) const WRITE_BUFFER_BYTES: usize = 7 * 1024;
/// Sixteen hexadecimal digits in quotes.
const TAG_BYTES: usize = 18;

pub(in crate::api) type Answer = Result<Reply, Failure>;

/// An answer that no cache may keep, unless it is marked otherwise.
pub(in crate::api) struct Reply {
    response: HttpResponse<Bytes>,
    cache_control: Option<&'static str>,
    /// By default it comes from the body.
    tag: Option<EntityTag>,
}

pub(in crate::api) fn json_body(view: &impl Serialize) -> Result<Bytes, Problem> {
    let mut body = Vec::with_capacity(TYPICAL_JSON_BYTES);
    serde_json::to_writer(&mut body, view)
        .map_err(|error| Problem::internal(&error.to_string()))?;
    Ok(body.into())
}

impl Reply {
    pub fn new(content_type: &'static str, body: impl Into<Bytes>) -> Self {
        let response = HttpResponse::with_body(StatusCode::OK, without_spare_room(body.into()));
        Self { response, cache_control: None, tag: None }
            .with_header(header::CONTENT_TYPE, content_type)
    }

    pub fn json(view: &impl Serialize) -> Answer {
        Ok(Self::new(JSON, json_body(view)?))
    }

    /// For what follows from the URL alone.
    pub fn cacheable(self) -> Self {
        Self { cache_control: Some("public, max-age=3600"), ..self }
    }

    /// For what may change with the next release or configuration.
    pub fn revalidated(self) -> Self {
        Self { cache_control: Some("no-cache"), ..self }
    }

    /// For what has another URL whenever it changes.
    pub fn immutable(self) -> Self {
        Self { cache_control: Some("public, max-age=31536000, immutable"), ..self }
    }

    pub fn tagged(self, tag: EntityTag) -> Self {
        Self { tag: Some(tag), ..self }
    }

    pub fn created_at(mut self, location: String) -> Self {
        if let Ok(location) = location.try_into() {
            self.response.headers_mut().insert(header::LOCATION, location);
        }
        self.with_status(StatusCode::CREATED)
    }

    pub fn with_status(mut self, status: StatusCode) -> Self {
        *self.response.status_mut() = status;
        self
    }

    pub fn with_header(mut self, name: HeaderName, value: &'static str) -> Self {
        self.response.headers_mut().insert(name, HeaderValue::from_static(value));
        self
    }
}

impl Responder for Reply {
    type Body = BoxBody;

    fn respond_to(self, request: &HttpRequest) -> HttpResponse {
        let Self { cache_control, tag, .. } = self;
        let mut response =
            self.with_header(header::CACHE_CONTROL, cache_control.unwrap_or("no-store")).response;
        if cache_control.is_some() {
            let tag = tag.unwrap_or_else(|| EntityTag::of(&response.body()[..]));
            if tag.is_named_by(request) || known_tags(request).any(|known| known == "*") {
                *response.status_mut() = StatusCode::NOT_MODIFIED;
                response = response.set_body(Bytes::new());
            }
            if let Ok(tag) = HeaderValue::from_bytes(&tag.0) {
                response.headers_mut().insert(header::ETAG, tag);
            }
        }
        response.map_into_boxed_body()
    }
}

/// actix copies a body that has spare room into the connection's buffer, which then stays as large
/// for as long as the connection is open. It writes any other large body from where it is.
fn without_spare_room(body: Bytes) -> Bytes {
    if body.len() < WRITE_BUFFER_BYTES { body } else { Bytes::from_owner(body) }
}

/// The hasher has a fixed seed, so every replica of a build gives the same tags.
#[derive(Clone, Copy)]
pub(in crate::api) struct EntityTag([u8; TAG_BYTES]);

impl EntityTag {
    /// Within a build a question has one answer, so its tag is known before that is.
    pub fn of_question<Q: Hash>(question: &Q) -> Self {
        Self::of((env!("TICTACTOE_BUILD"), type_name::<Q>(), question))
    }

    fn of(subject: impl Hash) -> Self {
        let hash = FixedState::default().hash_one(subject);
        let mut tag = [b'"'; TAG_BYTES];
        for (nth, digit) in tag[1..TAG_BYTES - 1].iter_mut().enumerate() {
            *digit = b"0123456789abcdef"[(hash >> (4 * nth) & 15) as usize];
        }
        Self(tag)
    }

    /// Compares weakly, because a proxy that compresses the body marks its tag as weak.
    pub fn is_named_by(self, request: &HttpRequest) -> bool {
        known_tags(request).any(|known| known.trim_start_matches("W/").as_bytes() == self.0)
    }
}

fn known_tags(request: &HttpRequest) -> impl Iterator<Item = &str> {
    let lists =
        request.headers().get_all(header::IF_NONE_MATCH).filter_map(|list| list.to_str().ok());
    lists.flat_map(|list| list.split(',')).map(str::trim)
}

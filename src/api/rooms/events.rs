//! A room as server-sent events.

use std::sync::Arc;

use actix_web::{
    HttpMessage, HttpRequest, HttpResponse, get,
    http::header::CACHE_CONTROL,
    web::{Bytes, Data},
};
use futures_util::{StreamExt, stream};
use tictactoe_api::problem::Code;

use super::{
    extractors::{CodeInPath, RoomInPath},
    views::RoomView,
};
use crate::{
    api::{Failure, state::State},
    rooms::{RoomCode, RoomError, Snapshot, Update, Watch},
};

type Event = serde_json::Result<Bytes>;

const KEEP_ALIVE: &str = ": keep-alive\n\n";
/// Browsers drop an event that has no data.
const EXPIRED: &str = "event: expired\ndata: {}\n\n";

/// Marks a request that came as HEAD.
pub(crate) struct WasHead;

/// Follow a room
///
/// Server-sent events. Event `room` carries the whole Room as JSON, with its `version` as the id,
/// on connecting and after changes. Some may be skipped, and the latest always arrives. Event
/// `expired` ends the stream. A comment every 15 seconds keeps the connection alive.
#[utoipa::path(
    tag = "rooms",
    params(CodeInPath),
    responses((status = 200, body = String, content_type = "text/event-stream", description = "The stream.")),
    extensions(("x-problems" = json!([Code::Overloaded]))),
)]
#[get("/v1/rooms/{code}/events")]
pub(super) async fn watch_room(
    request: HttpRequest,
    state: Data<State>,
    RoomInPath { rooms, code }: RoomInPath,
) -> Result<HttpResponse, Failure> {
    let client = state.proxies.client(request.head());
    let slot = state.stream_slots.take(client).ok_or(RoomError::TooManyStreams)?;
    let watch = state.feeds.join(rooms, code).await?;
    let mut response = HttpResponse::Ok();
    response
        .content_type("text/event-stream")
        .insert_header((CACHE_CONTROL, "no-store"))
        .insert_header(("x-accel-buffering", "no"));
    if request.extensions().contains::<WasHead>() {
        return Ok(response.finish());
    }

    let mut stopping = state.stopping.subscribe();
    let stopped = async move {
        let _held_by_the_stream = slot;
        drop(stopping.wait_for(|&stopping| stopping).await);
    };
    let first = stream::iter([room_event(code, watch.snapshot())]);
    let later = stream::unfold(Some(watch), move |watch| next_event(code, watch));
    Ok(response.streaming(first.chain(later).take_until(stopped)))
}

async fn next_event(code: RoomCode, watch: Option<Watch>) -> Option<(Event, Option<Watch>)> {
    let mut watch = watch?;
    Some(match watch.next().await {
        Update::Changed(snapshot) => (room_event(code, &snapshot), Some(watch)),
        Update::KeepAlive => (Ok(KEEP_ALIVE.into()), Some(watch)),
        Update::Expired => (Ok(EXPIRED.into()), None),
    })
}

/// JSON escapes line breaks, so no name can end the event early.
fn room_event(code: RoomCode, Snapshot { room, read_at, event }: &Snapshot) -> Event {
    if let Some(event) = event.get() {
        return Ok(Bytes::from_owner(Arc::clone(event)));
    }
    let data = serde_json::to_string(&RoomView::new(code, room, *read_at))?;
    let text = format!("event: room\nid: {}\ndata: {data}\n\n", room.version);
    Ok(Bytes::from_owner(Arc::clone(event.get_or_init(|| text.into_bytes().into()))))
}

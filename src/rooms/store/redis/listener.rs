//! Hears of the changes that other replicas make.

use std::{sync::Arc, time::Duration};

use futures_util::StreamExt;
use redis::{Client, RedisResult};
use tokio::time::{sleep, timeout};

use crate::rooms::{
    RoomCode,
    store::{PATIENCE, StoreError},
    wakeups::Wakeups,
};

pub(super) const CHANNEL: &str = "tictactoe:changes";

const RESUBSCRIBE_PAUSE: Duration = Duration::from_secs(1);
const PING_AFTER_SILENCE: Duration = Duration::from_secs(10);

pub(super) async fn listen_forever(client: Client, wakeups: Arc<Wakeups>) {
    let mut reported = false;
    loop {
        match listen(&client, &wakeups, || reported = false).await {
            Err(error) if !reported => {
                tracing::warn!(%error, "cannot subscribe to {CHANNEL}; reading watched rooms every second instead");
                reported = true;
            }
            _ => {}
        }
        sleep(RESUBSCRIBE_PAUSE).await;
        wakeups.wake_all();
    }
}

/// Passes changes on to `wakeups` until the connection ends.
async fn listen(
    client: &Client,
    wakeups: &Wakeups,
    subscribed: impl FnOnce(),
) -> Result<(), StoreError> {
    let (mut requests, mut messages) = in_time(client.get_async_pubsub()).await?.split();
    in_time(requests.subscribe(CHANNEL)).await?;
    subscribed();
    // Whatever was published while there was no subscription is lost.
    wakeups.wake_all();
    loop {
        match timeout(PING_AFTER_SILENCE, messages.next()).await {
            Ok(Some(message)) => {
                if let Some(code) = RoomCode::parse(&message.get_payload::<String>()?) {
                    wakeups.wake(code);
                }
            }
            Ok(None) => return Ok(()),
            Err(_) => in_time(requests.ping::<()>()).await?,
        }
    }
}

async fn in_time<T>(request: impl Future<Output = RedisResult<T>>) -> Result<T, StoreError> {
    Ok(timeout(PATIENCE, request).await.map_err(|_| StoreError::NoAnswer)??)
}

//! The real server inside the test's process, where its clock can be put forward.

use std::{ops::Deref, sync::mpsc, thread};

use serde_json::Value;
use tictactoe::server::{Clock, Config, Server};
use tokio::sync::oneshot;

use crate::client::Api;

pub struct Service {
    api: Api,
    pub clock: Clock,
    _stops_when_dropped: oneshot::Sender<()>,
}

impl Service {
    pub fn start() -> Self {
        Self::with(&[])
    }

    /// Rooms are off unless `flags` name a store.
    pub fn with(flags: &[&str]) -> Self {
        let store: &[&str] = if flags.contains(&"--store") { &[] } else { &["--store", "off"] };
        let config =
            Config::from_flags([&["--port", "0", "--workers", "2"], store, flags].concat());
        let (config, clock) = (config.unwrap(), Clock::default());
        let ((stop, stopped), (bound, address)) = (oneshot::channel(), mpsc::channel());
        let server_clock = clock.clone();
        thread::spawn(move || {
            actix_web::rt::System::new().block_on(async {
                let server = Server::bind(&config, server_clock).unwrap();
                bound.send(server.address().to_string()).unwrap();
                server.run_until(async { _ = stopped.await }).await.unwrap();
            });
        });
        Self { api: Api::at(&address.recv().unwrap()), clock, _stops_when_dropped: stop }
    }

    pub fn game(&self, request: Value) -> Value {
        self.post("/v1/games", request).json()
    }
}

impl Deref for Service {
    type Target = Api;

    fn deref(&self) -> &Api {
        &self.api
    }
}

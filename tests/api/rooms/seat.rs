//! A player's and a watcher's side of a room.

use std::io::{BufRead, BufReader, Lines};

use reqwest::{
    Method,
    blocking::{RequestBuilder, Response},
};
use serde_json::{Value, json};

use crate::{
    client::{Answer, Api, Ask, text},
    processes::eventually,
};

#[derive(Clone)]
pub struct Seat {
    pub api: Api,
    pub code: String,
    pub token: String,
}

impl Seat {
    pub fn new(api: &Api, seated: &Value) -> Self {
        let (code, token) = (text(&seated["room"]["code"]), text(&seated["seat"]["token"]));
        Self { api: api.clone(), code: code.to_owned(), token: token.to_owned() }
    }

    pub fn host(api: &Api, settings: Value) -> Self {
        Self::new(api, &api.post("/v1/rooms", settings).json())
    }

    /// The host and the guest of a new room.
    pub fn pair(api: &Api, settings: Value) -> [Self; 2] {
        let host = Self::host(api, settings);
        let guest = Self::new(api, &api.post(&host.path("/join"), json!({})).json());
        [host, guest]
    }

    /// The same seat, on another replica.
    pub fn via(&self, api: &Api) -> Self {
        Self { api: api.clone(), ..self.clone() }
    }

    pub fn path(&self, rest: &str) -> String {
        format!("/v1/rooms/{}{rest}", self.code)
    }

    pub fn room(&self) -> Value {
        self.api.get(&self.path("")).json()
    }

    /// The room, once it has reached `version`.
    pub fn room_at(&self, version: u64) -> Value {
        eventually("the room changes", || {
            Some(self.room()).filter(|room| room["version"].as_u64() >= Some(version))
        })
    }

    pub fn request(&self, action: &str, body: Value) -> RequestBuilder {
        self.api.request(Method::POST, &self.path(action)).bearer_auth(&self.token).json(&body)
    }

    pub fn act(&self, action: &str, body: Value) -> Answer {
        self.request(action, body).answer()
    }

    pub fn play(&self, cell: u8) -> Answer {
        self.act("/moves", json!({"cell": cell}))
    }

    /// Plays `cells` in turns with `other`, and returns the room after the last.
    pub fn alternate(&self, other: &Self, cells: &[u8]) -> Value {
        let turns = [self, other].into_iter().cycle().zip(cells);
        turns.fold(Value::Null, |_, (seat, &cell)| seat.play(cell).json())
    }
}

/// A room's stream. Each item is one event or comment.
pub struct Events(Lines<BufReader<Response>>);

impl Events {
    pub fn open(api: &Api, code: &str) -> Self {
        let request = api.request(Method::GET, &format!("/v1/rooms/{code}/events"));
        let response = request.header("origin", "https://ui.example").send().unwrap();
        for (header, value) in [
            ("content-type", "text/event-stream"),
            ("cache-control", "no-store"),
            ("access-control-allow-origin", "*"),
        ] {
            assert_eq!(response.headers()[header], value);
        }
        Self(BufReader::new(response).lines())
    }

    /// The next event, which must be a room. A keep-alive here would mean a missed wake-up.
    #[track_caller]
    pub fn room(&mut self) -> Value {
        let event = self.next().expect("the stream ended");
        let (head, data) = event.split_once("\ndata: ").unwrap_or_else(|| panic!("{event}"));
        let room: Value = serde_json::from_str(data).unwrap();
        assert_eq!(head, format!("event: room\nid: {}", room["version"]));
        room
    }
}

impl Iterator for Events {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        let lines = self.0.by_ref().map_while(Result::ok).take_while(|line| !line.is_empty());
        Some(lines.collect::<Vec<_>>().join("\n")).filter(|event| !event.is_empty())
    }
}

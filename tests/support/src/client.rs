//! An HTTP client that checks the form of what it gets.

use std::{
    io::{Read, Write},
    net::TcpStream,
    time::Duration,
};

use reqwest::{
    Method,
    blocking::{Client, RequestBuilder},
    header::HeaderMap,
};
use serde_json::Value;

const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub struct Api {
    pub address: String,
    client: Client,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Api {
    pub fn at(address: &str) -> Self {
        let client = Client::builder().no_proxy().timeout(PATIENCE).build().unwrap();
        Self { address: address.to_owned(), client }
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.client.request(method, format!("http://{}{path}", self.address))
    }

    pub fn get(&self, path: &str) -> Answer {
        self.request(Method::GET, path).answer()
    }

    pub fn post(&self, path: &str, body: Value) -> Answer {
        self.request(Method::POST, path).json(&body).answer()
    }

    /// Writes bytes that no well-behaved client would.
    pub fn raw(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    /// The value of the series with this name and these labels, or zero if there is none.
    pub fn metric(&self, series: &str) -> f64 {
        let text = self.get("/metrics").text;
        let value = text.lines().find_map(|line| line.strip_prefix(series)?.strip_prefix(' '));
        value.map_or(0.0, |value| value.parse().unwrap())
    }
}

/// Reads a raw connection until `expected` has come, and returns all that came.
pub fn read_until(stream: &mut TcpStream, expected: &str) -> String {
    let (mut text, mut buffer) = (String::new(), [0; 4096]);
    while !text.contains(expected) {
        let count = stream.read(&mut buffer).unwrap_or(0);
        assert!(count > 0, "no {expected} in {text:?}");
        text += &String::from_utf8_lossy(&buffer[..count]);
    }
    text
}

pub trait Ask: Sized {
    fn try_answer(self) -> reqwest::Result<Answer>;

    fn answer(self) -> Answer {
        self.try_answer().unwrap()
    }
}

impl Ask for RequestBuilder {
    fn try_answer(self) -> reqwest::Result<Answer> {
        let response = self.send()?;
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        Ok(Answer { status, headers, text: response.text()? })
    }
}

impl Answer {
    /// Empty if the header is absent.
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        assert!([200, 201].contains(&self.status), "{self:?}");
        assert_eq!(self.header("content-type"), "application/json");
        serde_json::from_str(&self.text).unwrap()
    }

    #[track_caller]
    pub fn problem(&self, status: u16, code: &str) -> Value {
        assert_eq!(self.status, status, "expected {code}: {}", self.text);
        assert_eq!(self.header("content-type"), "application/problem+json");
        assert_eq!(self.header("cache-control"), "no-store");
        let problem: Value = serde_json::from_str(&self.text).unwrap();
        assert_eq!(
            (text(&problem["code"]), &problem["status"]),
            (code, &status.into()),
            "{problem}"
        );
        assert_eq!(problem["type"], format!("/problems/{code}"));
        assert!(!text(&problem["title"]).is_empty() && !text(&problem["detail"]).is_empty());
        if [429, 503].contains(&status) {
            assert!(self.header("retry-after").parse::<u32>().unwrap() > 0);
        }
        problem
    }
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is no string"))
}

/// The path of a game, with `rest` after it.
pub fn path(game: &Value, rest: &str) -> String {
    format!("/v1/games/{}{rest}", text(&game["id"]))
}

//! The parts of a request, read as the server's extractors read them.

use serde::de::DeserializeOwned;
use tictactoe_api::{
    games::files::FILE_LIMIT,
    input::{BodyLimit, BodyRequest, read_body, read_query},
    problem::Problem,
};
use tictactoe_engine::Game;

pub struct Request<'a> {
    pub id: &'a str,
    pub query: &'a str,
    pub body: &'a [u8],
}

impl Request<'_> {
    pub fn game(&self) -> Result<Box<Game>, Problem> {
        Ok(Box::new(Game::from_id(self.id)?))
    }

    pub fn query<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        read_query(self.query)
    }

    pub fn body<T: BodyRequest>(&self) -> Result<T, Problem> {
        BodyLimit::of::<T>().check(self.body)?;
        read_body(self.body, self.query)
    }

    pub fn file(&self) -> Result<&[u8], Problem> {
        FILE_LIMIT.check(self.body)?;
        Ok(self.body)
    }
}

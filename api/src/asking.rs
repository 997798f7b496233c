//! What the API needs from whoever runs the engine.

use serde::Serialize;
use tictactoe_engine::question::Question;

use crate::problem::Problem;

/// The server has a pool of threads for this, and the WebAssembly module answers on the spot.
pub trait Asker {
    /// The most `effort` that a request may ask for.
    fn max_effort(&self) -> u8;

    fn ask<Q>(&self, question: Q) -> impl Future<Output = Result<Q::Answer, Problem>>
    where
        Q: Question<Answer: Clone + Send + Sync> + Send + 'static;
}

/// A question whose answer is all that an operation gives, so that a server can keep it.
pub trait Viewed: Question {
    fn view(&self, answer: Self::Answer) -> impl Serialize;
}

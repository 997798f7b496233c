//! What the resources are made of.

pub(super) mod cache;
pub(super) mod client;
pub(super) mod input;
pub(super) mod limiter;
pub(super) mod metrics;
pub(super) mod openapi;
pub(super) mod problem;
mod refusals;
pub(super) mod reply;
pub(super) mod shares;
pub(super) mod state;

use problem::{Code, Problem};

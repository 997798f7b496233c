//! What the resources are made of.

pub(super) mod cache;
pub(super) mod client;
pub(super) mod extract;
pub(super) mod failure;
pub(super) mod limiter;
pub(super) mod metrics;
pub(super) mod openapi;
pub(super) mod reply;
pub(super) mod shares;
pub(super) mod state;

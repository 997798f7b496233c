//! One function per route. Its doc comment is the route's description in OpenAPI.

pub(super) mod analysis;
pub(super) mod events;
pub(super) mod games;
pub(super) mod pages;
pub(super) mod rooms;
pub(super) mod service;

//! What the API answers. Every field is always present, so the nullable ones are `required` too.

mod analysis;
mod game;
mod room;
mod service;

pub(super) use analysis::{AnalysisView, ReviewView};
pub(super) use game::GameView;
pub(super) use room::{RoomView, SeatedView};
pub(super) use service::{HealthView, OptionsView, ReadyView, StoreHealth};

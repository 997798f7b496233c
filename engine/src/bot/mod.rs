//! The computer player.

mod level;
mod strategy;

pub use level::{Level, ParseLevelError};

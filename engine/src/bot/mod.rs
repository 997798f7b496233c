//! The computer player.

#[expect(clippy::module_inception, reason = "a type lives in the file of its name")]
mod bot;
mod evaluation;
mod fallible;
mod hard;
mod level;
mod lines;
mod middling;
mod rng;
mod simple;
mod skill;
mod thinker;

pub use bot::Bot;
pub(crate) use bot::Plan;
pub use evaluation::Evaluation;
pub use level::{Level, ParseLevelError};
pub(crate) use middling::{middling_move, obvious_moves};
pub(crate) use rng::MoveRng;
pub use skill::{ParseSkillError, Skill};
pub use thinker::{Thinker, strongest_move};

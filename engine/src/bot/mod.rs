//! The computer player.

mod choice;
mod evaluation;
mod fallible;
mod genre;
mod level;
mod middling;
mod simple;
mod skill;
mod timed;
mod variety;

pub use choice::{Bot, MoveQuestion};
pub use evaluation::{Evaluation, EvaluationQuestion};
pub use level::{Level, ParseLevelError};
pub(crate) use middling::{middling_move, obvious_moves};
pub use skill::{ParseSkillError, Skill};
pub use timed::TimedMoveQuestion;

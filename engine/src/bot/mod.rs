//! The computer player.

mod choice;
mod evaluation;
mod fallible;
mod genre;
mod level;
mod middling;
mod simple;
mod skill;
mod swap2;
mod timed;
mod variety;

pub use choice::{Bot, MoveQuestion};
pub use evaluation::{Evaluation, EvaluationQuestion};
pub use level::{Level, ParseLevelError};
pub(crate) use middling::{middling_move, obvious_moves};
pub use skill::{ParseSkillError, Skill};
pub use swap2::{Swap2Decision, Swap2Question};
pub use timed::TimedMoveQuestion;

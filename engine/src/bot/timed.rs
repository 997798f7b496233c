//! Play against a clock.

use super::simple;
use crate::{
    engine::Solver,
    entrance::{Cost, Limits, Question, QuestionError},
    game::{Cell, Position},
};

/// Asks for the best move that can be found in time. The solver remembers these searches, and a
/// clock stops them, so the answer is not repeatable.
pub struct TimedMoveQuestion<'a> {
    /// The game must be on.
    pub position: Position,
    /// The share of its time that is left; it is asked about every millisecond. The search stops at
    /// 0, and earlier if its choice is settled.
    pub time_left: &'a dyn Fn() -> f32,
}

impl Question for TimedMoveQuestion<'_> {
    type Answer = Cell;

    fn cost(&self) -> Cost {
        Cost::of(&self.position, 2)
    }

    fn answer(&self, solver: &mut Solver, limits: Limits) -> Result<Cell, QuestionError> {
        let position = &self.position;
        if position.turn().is_none() {
            return Err(QuestionError::GameOver);
        }
        let found = solver.choose_in_time(position, self.time_left, limits.keep_going)?;
        // If the time is up, a move that wins or blocks is better than none.
        found.or_else(|| simple::medium(position).first()).ok_or(QuestionError::GameOver)
    }
}

//! Play against a clock.

use super::simple;
use crate::{
    engine::{Engine, Solver, perfect},
    entrance::{Cost, Limits, Question, QuestionError},
    game::{Cell, Position},
    nodes::Stopped,
    search::{Budget, SearchLimits, Searcher},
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
        let rules = position.rules();
        if position.turn().is_none() {
            return Err(QuestionError::GameOver);
        }
        let has_time = || (self.time_left)() > 0.0 && !limits.are_reached();
        let mut kept = solver.timed_searcher.take().filter(|kept| kept.0 == rules);
        let cell = match solver.engine(rules, &has_time) {
            Engine::Exact(mut exact) => match perfect::choices(position, &mut exact) {
                Ok(choices) => choices.first(),
                // The time is up, and a move that wins or blocks is better than none.
                Err(Stopped) => simple::medium(position).first(),
            },
            Engine::Search(kind, mut counter) => {
                let new = || Box::new((rules, Searcher::new(rules, Budget::ENDLESS)));
                let searcher = &mut kept.get_or_insert_with(new).1;
                let timed = SearchLimits {
                    time_left: self.time_left,
                    ..SearchLimits::for_a_move(Budget::ENDLESS)
                };
                Some(searcher.rank(position, timed, &mut counter).moves[0].cell)
            }
        };
        solver.timed_searcher = kept;
        if limits.are_reached() {
            return Err(QuestionError::Stopped);
        }
        cell.ok_or(QuestionError::GameOver)
    }
}

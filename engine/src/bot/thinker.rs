//! Play against a clock.

use super::{hard, simple};
use crate::{
    game::{Cell, Position, Rules},
    search::{Budget, Limits, Searcher},
    solver::Solver,
};

/// The strongest player there is, for one game at a time. It remembers its earlier searches and
/// goes by a clock, so its moves are not repeatable.
///
/// ```
/// use std::time::Instant;
/// use tictactoe_engine::{Mark, Position, Rules, Thinker};
///
/// let (position, began) = (Position::empty(Rules::new(15, None)?, Mark::X).play(113)?, Instant::now());
/// let cell = Thinker::default().choose(&position, &|| 1.0 - began.elapsed().as_secs_f32() / 0.05);
/// assert!(cell.is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Thinker(Option<(Rules, Searcher)>);

impl Thinker {
    /// Its move, unless the game is over. It asks `time_left` about every millisecond for the share
    /// of its time that is left, stops at 0, and stops earlier if its choice is settled.
    ///
    /// A solved game gets the move of `hard`, or the search's if that takes too long.
    pub fn choose(&mut self, position: &Position, time_left: &dyn Fn() -> f32) -> Option<Cell> {
        position.turn()?;
        let rules = position.rules();
        let mut solver = Solver::for_look_ups();
        let go_on = || time_left() > 0.0;
        let mut exact = solver.exact_while(&go_on);
        if rules.is_solved()
            && let Ok(choices) = hard::choices(position, &mut exact)
        {
            return choices.first();
        }
        if self.0.as_ref().is_none_or(|(known, _)| *known != rules) {
            self.0 = Searcher::new(rules, Budget::ENDLESS).map(|searcher| (rules, searcher));
        }
        let Some((_, searcher)) = &mut self.0 else { return simple::medium(position).first() };
        let limits = Limits { time_left, ..Limits::for_a_move(Budget::ENDLESS) };
        Some(searcher.rank(position, limits, &mut exact.counter).moves[0].cell)
    }
}

/// The best move that can be found while `go_on` says yes, unless the game is over.
///
/// A solved game gets the move of `hard`, or the search's if that takes too long.
pub fn strongest_move(position: &Position, go_on: &dyn Fn() -> bool) -> Option<Cell> {
    Thinker::default().choose(position, &|| f32::from(go_on()))
}

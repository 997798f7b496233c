//! Work for the engine that says what it costs before it is done, and can be stopped.

use crate::{
    bot::Level,
    game::{Cell, Game, Position},
    solver::{self, Analysis, MoveReview, Solver, Unsolved},
};

/// How long a question may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cost {
    /// Microseconds: it needs no search.
    LookUp,
    /// Milliseconds.
    Search,
}

/// Something to ask the engine.
pub trait Question {
    /// What comes back.
    type Answer;

    /// Known at once, so that a server can decide where to run it.
    fn cost(&self) -> Cost;

    /// Asks `go_on` every fraction of a millisecond, and gives up if it says no.
    fn answer(
        &self,
        solver: &mut Solver,
        go_on: &dyn Fn() -> bool,
    ) -> Result<Self::Answer, Unsolved>;
}

fn looking_ahead(position: &Position, plies: usize) -> Cost {
    if solver::is_known(position, plies) { Cost::LookUp } else { Cost::Search }
}

/// The outcome of every legal move.
pub struct Analyse(pub Position);

impl Question for Analyse {
    type Answer = Analysis;

    fn cost(&self) -> Cost {
        looking_ahead(&self.0, 1)
    }

    fn answer(&self, solver: &mut Solver, go_on: &dyn Fn() -> bool) -> Result<Analysis, Unsolved> {
        Analysis::by(&self.0, &mut solver.oracle_while(go_on))
    }
}

/// A verdict on each move played.
pub struct Review(pub Game);

impl Question for Review {
    type Answer = Vec<MoveReview>;

    fn cost(&self) -> Cost {
        self.0.steps().last().map_or(Cost::LookUp, |(position, _)| looking_ahead(&position, 1))
    }

    fn answer(
        &self,
        solver: &mut Solver,
        go_on: &dyn Fn() -> bool,
    ) -> Result<Self::Answer, Unsolved> {
        solver::review(&self.0, &mut solver.oracle_while(go_on))
    }
}

/// A bot's move, unless the game is over.
pub struct Choose {
    /// Where it moves.
    pub position: Position,
    /// Who moves.
    pub bot: Level,
    /// Fixes the choice among equal moves.
    pub seed: Option<u32>,
}

impl Question for Choose {
    type Answer = Option<Cell>;

    fn cost(&self) -> Cost {
        if self.bot == Level::Hard { looking_ahead(&self.position, 2) } else { Cost::LookUp }
    }

    fn answer(
        &self,
        solver: &mut Solver,
        go_on: &dyn Fn() -> bool,
    ) -> Result<Self::Answer, Unsolved> {
        self.bot.choose_by(&self.position, self.seed, &mut solver.oracle_while(go_on))
    }
}

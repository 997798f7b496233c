//! Work for the engine that says what it costs before it is done, and can be stopped.

pub use crate::nodes::{Cost, Stopped};
use crate::{
    bot::{Bot, Evaluation, Plan},
    coach::{self, NoPuzzle, Puzzle, Report},
    game::{Cell, Game, Position, Rules},
    solver::{self, Analysis, MoveReview, Solver, Unsolved},
};

/// Something to ask the engine.
pub trait Question {
    /// What comes back.
    type Answer;

    /// Known at once, so that a server can decide where to run it.
    fn cost(&self) -> Cost;

    /// At most how many usual searches of its [`Cost`] it is worth.
    fn effort(&self) -> u8 {
        1
    }

    /// Asks `go_on` about every millisecond, and gives up if it says no.
    fn answer(
        &self,
        solver: &mut Solver,
        go_on: &dyn Fn() -> bool,
    ) -> Result<Self::Answer, Stopped>;
}

/// The outcome of every legal move.
pub struct Analyse(Position);

impl Analyse {
    /// Only a solved game has an analysis.
    pub fn new(position: Position) -> Result<Self, Unsolved> {
        Unsolved::check(position.rules()).and(Ok(Self(position)))
    }
}

impl Question for Analyse {
    type Answer = Analysis;

    fn cost(&self) -> Cost {
        solver::cost(&self.0, 1)
    }

    fn answer(&self, solver: &mut Solver, go_on: &dyn Fn() -> bool) -> Result<Analysis, Stopped> {
        Analysis::by(&self.0, &mut solver.exact_while(go_on))
    }
}

/// A verdict on each move played.
pub struct Review(Game);

impl Review {
    /// Only a solved game has a review.
    pub fn new(game: Game) -> Result<Self, Unsolved> {
        Unsolved::check(game.position().rules()).and(Ok(Self(game)))
    }

    /// For each position in which a move was played.
    fn costs(&self) -> impl Iterator<Item = Cost> {
        self.0.steps().map(|(position, _)| solver::cost(&position, 1))
    }
}

impl Question for Review {
    type Answer = Vec<MoveReview>;

    fn cost(&self) -> Cost {
        self.costs().max().unwrap_or(Cost::LookUp)
    }

    fn effort(&self) -> u8 {
        let cost = self.cost();
        self.costs().filter(|&each| each == cost).count().max(1) as u8
    }

    fn answer(
        &self,
        solver: &mut Solver,
        go_on: &dyn Fn() -> bool,
    ) -> Result<Self::Answer, Stopped> {
        solver::review(&self.0, &mut solver.exact_while(go_on))
    }
}

/// How any game stands, unless it is over.
pub struct Evaluate(pub Position);

impl Question for Evaluate {
    type Answer = Option<Evaluation>;

    /// A line can run to the end of the game, and so out of the book.
    fn cost(&self) -> Cost {
        solver::cost(&self.0, self.0.rules().cells().len())
    }

    fn answer(
        &self,
        solver: &mut Solver,
        go_on: &dyn Fn() -> bool,
    ) -> Result<Self::Answer, Stopped> {
        Evaluation::by(&self.0, 1, 1, &mut solver.exact_while(go_on))
    }
}

/// The best moves in any game, unless it is over.
#[non_exhaustive]
pub struct Rank {
    position: Position,
    top: u8,
    effort: u8,
}

impl Rank {
    /// See [`Solver::rank`].
    pub fn new(position: Position, top: u8, effort: u8) -> Self {
        Self { position, top, effort }
    }
}

impl Question for Rank {
    type Answer = Option<Evaluation>;

    fn cost(&self) -> Cost {
        Evaluate(self.position).cost()
    }

    fn effort(&self) -> u8 {
        if self.position.rules().is_solved() { self.top } else { self.effort }.max(1)
    }

    fn answer(
        &self,
        solver: &mut Solver,
        go_on: &dyn Fn() -> bool,
    ) -> Result<Self::Answer, Stopped> {
        Evaluation::by(&self.position, self.top, self.effort, &mut solver.exact_while(go_on))
    }
}

/// The story of any game.
#[non_exhaustive]
pub struct Recount(Game);

impl Recount {
    /// See [`Solver::report`].
    pub fn new(game: Game) -> Self {
        Self(game)
    }
}

impl Question for Recount {
    type Answer = Report;

    fn cost(&self) -> Cost {
        Review(self.0).cost()
    }

    fn effort(&self) -> u8 {
        if self.0.position().rules().is_solved() {
            Review(self.0).effort()
        } else {
            coach::report_effort(&self.0)
        }
    }

    fn answer(&self, solver: &mut Solver, go_on: &dyn Fn() -> bool) -> Result<Report, Stopped> {
        Report::by(&self.0, &mut solver.exact_while(go_on))
    }
}

/// A puzzle.
#[non_exhaustive]
pub struct Pose {
    rules: Rules,
    win_in: u8,
    seed: u32,
}

impl Pose {
    /// See [`Solver::puzzle`].
    pub fn new(rules: Rules, win_in: u8, seed: u32) -> Self {
        Self { rules, win_in, seed }
    }
}

impl Question for Pose {
    type Answer = Result<Puzzle, NoPuzzle>;

    /// Even on 3×3 it takes the whole budget to give up.
    fn cost(&self) -> Cost {
        Cost::LongSearch
    }

    fn effort(&self) -> u8 {
        coach::EFFORT
    }

    fn answer(
        &self,
        solver: &mut Solver,
        go_on: &dyn Fn() -> bool,
    ) -> Result<Self::Answer, Stopped> {
        Puzzle::find(self.rules, self.win_in, self.seed, &mut solver.exact_while(go_on).counter)
    }
}

/// A bot's move, unless the game is over.
pub struct Choose {
    position: Position,
    plan: Plan,
}

impl Choose {
    /// See [`Bot::choose`].
    pub fn new(position: Position, bot: Bot, seed: Option<u32>) -> Self {
        Self { position, plan: Plan::new(bot, &position, seed) }
    }
}

impl Question for Choose {
    type Answer = Option<Cell>;

    fn cost(&self) -> Cost {
        self.plan.cost(&self.position)
    }

    fn answer(
        &self,
        solver: &mut Solver,
        go_on: &dyn Fn() -> bool,
    ) -> Result<Self::Answer, Stopped> {
        self.plan.carry_out(&self.position, &mut solver.exact_while(go_on))
    }
}

/// The game as a PNG, which takes too long to draw on an HTTP worker.
#[cfg(feature = "png")]
pub struct Paint(pub Game);

#[cfg(feature = "png")]
impl Question for Paint {
    type Answer = Vec<u8>;

    fn cost(&self) -> Cost {
        Cost::Picture
    }

    fn answer(&self, _: &mut Solver, _: &dyn Fn() -> bool) -> Result<Vec<u8>, Stopped> {
        Ok(self.0.png())
    }
}

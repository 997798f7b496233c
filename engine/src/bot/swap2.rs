//! The bots' part in swap2: they place stones that leave the game even, and take the better side.

use super::{Bot, Level};
use crate::{
    engine::{MoveRng, Solver},
    entrance::{Cost, Limits, Question, QuestionError},
    game::{Cell, Position, Swap2Choice, Swap2Error},
    search::Budget,
};

/// For each skill: the budget of its deepest look, and by how many points it may misjudge.
const EYES: [(u64, f64); 11] = [
    (0, 9.0),
    (0, 1.2),
    (1, 0.8),
    (1, 0.6),
    (2, 0.45),
    (4, 0.33),
    (8, 0.24),
    (16, 0.16),
    (40, 0.1),
    (150, 0.05),
    (2000, 0.0),
];
/// The skills whose eyes `medium` and `classic` have.
const MEDIUM: usize = 4;
const CLASSIC: usize = 3;

/// Stones get ever deeper looks for as long as they seem even. For each look: what part of the deepest
/// it is, and how far from a half the score may be.
const LOOKS: [(u64, f64); 4] = [(200, 0.13), (30, 0.08), (6, 0.06), (1, 0.06)];
/// The search for even stones ends after the work of so many of the deepest looks, or so many tries.
const DEEP_LOOKS: u64 = 3;
const MOST_TRIES: usize = 200;
/// With a score this near to a half, neither side is worth taking.
const NOTHING_TO_CHOOSE: f64 = 0.02;
/// The stones lie within so many steps of one cell.
const SPREAD: u8 = 4;

/// Asks what a bot does in swap2.
pub struct Swap2Question {
    position: Position,
    eye: Eye,
    rng: MoveRng,
}

/// What a bot does in swap2.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Swap2Decision {
    /// Its choice.
    pub choice: Swap2Choice,
    /// The stones that it places, in the order of play. There are none if it takes a side.
    pub stones: Vec<Cell>,
}

#[derive(Clone, Copy)]
struct Eye {
    budget: Budget,
    blur: f64,
}

impl Swap2Question {
    /// Within a release, the same position, bot and `seed` give the same decision.
    ///
    /// # Errors
    ///
    /// If the game has no swap2, or the board has not 0, 3 or 5 marks.
    pub fn new(position: Position, bot: Bot, seed: Option<u32>) -> Result<Self, Swap2Error> {
        if !position.rules().has_swap2() {
            return Err(Swap2Error::OtherGame);
        }
        let marks = position.board().taken().len();
        if ![0, 3, 5].contains(&marks) {
            return Err(Swap2Error::Marks(marks));
        }
        let (skill, seed) = match bot {
            Bot::Level(Level::Easy) => (0, seed),
            Bot::Level(Level::Medium) => (MEDIUM, seed),
            // It never varies.
            Bot::Level(Level::Classic) => (CLASSIC, Some(0)),
            Bot::Level(Level::Hard) => (EYES.len() - 1, seed),
            Bot::Skill(skill) => (skill.get().into(), seed),
        };
        let (budget, blur) = EYES[skill];
        let rng = MoveRng::new(&position, seed.unwrap_or_else(rand::random));
        Ok(Self { position, eye: Eye { budget: Budget(budget), blur }, rng })
    }
}

impl Question for Swap2Question {
    type Answer = Swap2Decision;

    fn cost(&self) -> Cost {
        Cost::LongSearch
    }

    /// One look may judge the sides, and the last may overrun the search for stones.
    fn effort(&self) -> u8 {
        ((DEEP_LOOKS + 2) * self.eye.budget.0).div_ceil(Budget::HARD.0).max(1) as u8
    }

    fn answer(&self, solver: &mut Solver, limits: Limits) -> Result<Swap2Decision, QuestionError> {
        let position = &self.position;
        let mut judge = Judge { solver, limits, eye: self.eye, rng: self.rng.clone(), spent: 0 };
        let marks = position.board().taken().len();
        if marks == 0 {
            let stones = judge.evenest_stones(position, 3)?.cells;
            return Ok(Swap2Decision { choice: Swap2Choice::PlaceThree, stones });
        }
        // After three stones or five, the side that did not open is on turn.
        let lead = judge.lead(position, self.eye.budget)?;
        if marks == 3 && lead.abs() < NOTHING_TO_CHOOSE {
            // A side would then give nothing, and the opponent may know this opening well.
            let stones = judge.evenest_stones(position, 2)?;
            if stones.is_even() {
                return Ok(Swap2Decision { choice: Swap2Choice::PlaceTwo, stones: stones.cells });
            }
        }
        let choice = if lead < 0.0 { Swap2Choice::First } else { Swap2Choice::Second };
        Ok(Swap2Decision { choice, stones: Vec::new() })
    }
}

struct Judge<'a> {
    solver: &'a mut Solver,
    limits: Limits<'a>,
    eye: Eye,
    rng: MoveRng,
    /// The budgets of its looks so far.
    spent: u64,
}

/// Stones that were tried.
#[derive(Default)]
struct Stones {
    cells: Vec<Cell>,
    /// How many of the looks found them even.
    passed: usize,
    /// How far from a half the last look put them.
    tilt: f64,
}

impl Stones {
    fn is_even(&self) -> bool {
        self.passed == LOOKS.len()
    }

    fn is_evener_than(&self, other: &Self) -> bool {
        (self.passed, -self.tilt) > (other.passed, -other.tilt)
    }
}

impl Judge<'_> {
    /// By how much the side on turn seems to be ahead of a half.
    fn lead(&mut self, position: &Position, budget: Budget) -> Result<f64, QuestionError> {
        self.spent += budget.0;
        let mut engine = self.solver.engine(position.rules(), self.limits.keep_going);
        let score = engine.rank(position, 1, budget)?.score();
        let error = self.eye.blur * (f64::from(self.rng.percent()) - 49.5) / 50.0;
        Ok(score - 0.5 + error)
    }

    fn evenest_stones(&mut self, start: &Position, count: usize) -> Result<Stones, QuestionError> {
        let most = self.spent + DEEP_LOOKS * self.eye.budget.0;
        let mut evenest = self.try_stones(start, count)?;
        for _ in 1..MOST_TRIES {
            if evenest.is_even() || self.spent >= most {
                break;
            }
            let stones = self.try_stones(start, count)?;
            if stones.is_evener_than(&evenest) {
                evenest = stones;
            }
        }
        Ok(evenest)
    }

    /// So few stones can neither win nor foul.
    fn try_stones(&mut self, start: &Position, count: usize) -> Result<Stones, QuestionError> {
        let shape = start.rules().shape();
        let mut position = *start;
        let mut stones = Stones::default();
        let centre = self.rng.pick(start.board().taken().or(start.legal_moves()));
        let centre = centre.ok_or(QuestionError::GameOver)?;
        for _ in 0..count {
            let free = position.legal_moves();
            let near = free.those(|cell| shape.distance(cell, centre) <= SPREAD);
            let cell = self.rng.pick(near.or(free)).ok_or(QuestionError::GameOver)?;
            position = position.after(cell);
            stones.cells.push(cell);
        }
        for (part, most_tilt) in LOOKS {
            stones.tilt = self.lead(&position, Budget(self.eye.budget.0 / part))?.abs();
            if stones.tilt > most_tilt {
                break;
            }
            stones.passed += 1;
        }
        Ok(stones)
    }
}

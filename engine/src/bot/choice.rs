use super::{
    Level, Skill,
    fallible::{self, Look},
    simple, variety,
};
use crate::{
    engine::{Engine, MoveRng, Solver},
    entrance::{Cost, Limits, Question, QuestionError},
    game::{Cell, Position},
    nodes::Stopped,
    search::Budget,
};

/// The computer player: a named level, or a place on the dial.
///
/// ```
/// use tictactoe_engine::{Bot, Mark, Position, Rules, Solver};
///
/// let (bot, start) = (Bot::Skill("7".parse()?), Position::empty(Rules::new(9, None)?, Mark::X));
/// let mut solver = Solver::new();
/// let cell = bot.choose(&start, Some(1), &mut solver);
/// assert_eq!(bot.choose(&start, Some(1), &mut solver), cell);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bot {
    /// One of four ways to play.
    Level(Level),
    /// From 0 to 10.
    Skill(Skill),
}

/// Asks for a bot's move.
pub struct MoveQuestion {
    position: Position,
    strategy: Strategy,
    rng: MoveRng,
}

/// How one move will be chosen. Chance settles this first, so that the move's cost is known.
#[derive(Clone, Copy)]
enum Strategy {
    Random,
    Medium,
    Classic,
    Hard,
    /// `hard` with seed 0, which plays the evaluation's move.
    HardWithoutVariety,
    Fallible(Look),
}

impl MoveQuestion {
    /// Within a release, the same position, bot and `seed` give the same move. Without a seed, the
    /// choice among equal moves is random.
    pub fn new(position: Position, bot: Bot, seed: Option<u32>) -> Self {
        let mut rng = MoveRng::new(&position, seed.unwrap_or_else(rand::random));
        let strategy = match bot {
            Bot::Level(Level::Easy) => Strategy::Random,
            Bot::Level(Level::Medium) => Strategy::Medium,
            Bot::Level(Level::Classic) => Strategy::Classic,
            Bot::Skill(skill) if skill.get() == 0 => Strategy::Random,
            Bot::Skill(skill) if skill < Skill::MAX => {
                Strategy::Fallible(Look::draw(skill, &position, &mut rng))
            }
            Bot::Skill(_) | Bot::Level(Level::Hard) if seed == Some(0) => {
                Strategy::HardWithoutVariety
            }
            Bot::Skill(_) | Bot::Level(Level::Hard) => Strategy::Hard,
        };
        Self { position, strategy, rng }
    }

    /// `None` only if there is no legal move.
    fn choose(&self, engine: &mut Engine) -> Result<Option<Cell>, Stopped> {
        let position = &self.position;
        let rng = &mut self.rng.clone();
        match self.strategy {
            Strategy::Random => Ok(rng.pick(position.fair_moves())),
            Strategy::Medium => Ok(rng.pick(simple::medium(position))),
            Strategy::Classic => Ok(simple::classic(position).first()),
            Strategy::Hard => {
                engine.choose(position, Budget::HARD, variety::of_hard(position), rng)
            }
            Strategy::HardWithoutVariety => engine.best_move(position, Budget::HARD),
            Strategy::Fallible(Look::Search { budget, variety }) => {
                engine.choose(position, budget, variety, rng)
            }
            Strategy::Fallible(Look::Ahead { plies, attention }) => {
                let moves = fallible::candidates(position, plies, engine)?;
                Ok(match attention {
                    Some(attention) => fallible::by_instinct(position, moves, attention, rng),
                    None => rng.pick(moves),
                })
            }
        }
    }
}

impl Question for MoveQuestion {
    type Answer = Cell;

    fn cost(&self) -> Cost {
        match self.strategy {
            Strategy::Random | Strategy::Medium | Strategy::Classic => Cost::LookUp,
            Strategy::Fallible(Look::Ahead { plies: ..=2, .. }) => Cost::LookUp,
            Strategy::Fallible(Look::Ahead { .. }) => Cost::of(&self.position, 1),
            // To find traps, `hard` solves the replies too.
            Strategy::Hard
            | Strategy::HardWithoutVariety
            | Strategy::Fallible(Look::Search { .. }) => Cost::of(&self.position, 2),
        }
    }

    fn answer(&self, solver: &mut Solver, limits: Limits) -> Result<Cell, QuestionError> {
        if self.position.turn().is_none() {
            return Err(QuestionError::GameOver);
        }
        let engine = &mut solver.engine(self.position.rules(), limits.keep_going);
        self.choose(engine)?.ok_or(QuestionError::GameOver)
    }
}

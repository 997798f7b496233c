use super::{
    Evaluation, Level, Skill,
    fallible::{self, Look},
    hard,
    rng::MoveRng,
    simple,
};
use crate::{
    game::{Cell, Position},
    nodes::{Cost, Stopped},
    search::Budget,
    solver::{self, ExactSolver, Solver},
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

impl Bot {
    /// This bot's move in `position`, unless the game is over.
    ///
    /// Within a release, the same position, bot and `seed` give the same move. Without a seed,
    /// the choice among equal moves is random.
    pub fn choose(
        self,
        position: &Position,
        seed: Option<u32>,
        solver: &mut Solver,
    ) -> Option<Cell> {
        solver.unhurried(|exact| Plan::new(self, position, seed).carry_out(position, exact))
    }
}

impl Level {
    /// The move of this level in `position`. See [`Bot::choose`].
    pub fn choose(
        self,
        position: &Position,
        seed: Option<u32>,
        solver: &mut Solver,
    ) -> Option<Cell> {
        Bot::Level(self).choose(position, seed, solver)
    }
}

/// How one move will be chosen. The rng that decide it are cast first, so its cost is known.
pub(crate) struct Plan {
    method: Method,
    rng: MoveRng,
}

#[derive(Clone, Copy)]
enum Method {
    Random,
    Medium,
    Classic,
    Perfect,
    /// The best move of the evaluation, with no variety.
    Evaluation,
    Look(Look),
}

impl Plan {
    pub fn new(bot: Bot, position: &Position, seed: Option<u32>) -> Self {
        let mut rng = MoveRng::new(position, seed.unwrap_or_else(rand::random));
        let method = match bot {
            Bot::Level(Level::Easy) => Method::Random,
            Bot::Level(Level::Medium) => Method::Medium,
            Bot::Level(Level::Classic) => Method::Classic,
            Bot::Skill(skill) if skill.get() == 0 => Method::Random,
            Bot::Skill(skill) if skill < Skill::MAX => {
                Method::Look(Look::draw(skill, position, &mut rng))
            }
            _ if position.rules().is_solved() => Method::Perfect,
            _ if seed == Some(0) => Method::Evaluation,
            _ => Method::Look(Look::Search(Budget::FULL, hard::least_variety(position))),
        };
        Self { method, rng }
    }

    pub fn cost(&self, position: &Position) -> Cost {
        match self.method {
            Method::Random | Method::Medium | Method::Classic => Cost::LookUp,
            Method::Look(Look::Ahead { plies: ..=2, .. }) => Cost::LookUp,
            Method::Look(Look::Ahead { .. }) => solver::cost(position, 1),
            Method::Perfect | Method::Evaluation | Method::Look(Look::Search(..)) => {
                solver::cost(position, 2)
            }
        }
    }

    pub fn carry_out(
        &self,
        position: &Position,
        exact: &mut ExactSolver,
    ) -> Result<Option<Cell>, Stopped> {
        let rng = &mut self.rng.clone();
        Ok(match self.method {
            _ if position.turn().is_none() => None,
            Method::Random => rng.pick(position.legal_moves()),
            Method::Medium => rng.pick(simple::medium(position)),
            Method::Classic => simple::classic(position).first(),
            Method::Perfect => rng.pick(hard::choices(position, exact)?),
            Method::Evaluation => {
                Evaluation::by(position, 1, 1, exact)?.map(|evaluation| evaluation.line[0])
            }
            Method::Look(Look::Search(budget, variety)) => {
                hard::searched(position, budget, variety, rng, &mut exact.counter)?
            }
            Method::Look(Look::Ahead { plies, attention }) => {
                let moves = fallible::candidates(position, plies, exact)?;
                fallible::by_instinct(position, moves, attention, rng)
            }
        })
    }
}

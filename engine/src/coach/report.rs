use super::{
    ReportedMove, ReviewQuestion,
    estimated::schedule,
    facts::Facts,
    grade::{deciding_index, is_gradual},
    review,
};
use crate::{
    engine::{Engine, Solver},
    entrance::{Cost, Limits, Question, QuestionError},
    game::Game,
    search::Budget,
};

/// Asks for the [`Report`] on any game. It always gets the same answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ReportQuestion {
    /// Finished or not.
    pub game: Game,
    /// The most work for the whole answer, in moves of `hard`; at least 1. A solved game needs none.
    pub effort: u8,
}

/// The story of a game, finished or not.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// In the order played.
    pub moves: Vec<ReportedMove>,
    /// The number, from 1, of the last move that the side which has lost, or stands lost, made with
    /// a fair chance: a score of at least 0.2.
    pub deciding_move: Option<usize>,
    /// Whether no single move lost the game, so that `deciding_move` is only about where it slipped.
    /// Otherwise that move is a mistake or a blunder.
    pub gradual: bool,
}

impl ReportQuestion {
    /// The effort of a report where none is named.
    pub const USUAL_EFFORT: u8 = 10;

    /// With the usual effort.
    pub fn new(game: Game) -> Self {
        Self { game, effort: Self::USUAL_EFFORT }
    }
}

impl Question for ReportQuestion {
    type Answer = Report;

    fn cost(&self) -> Cost {
        self.game.steps().map(|(position, _)| Cost::of(&position, 1)).max().unwrap_or(Cost::LookUp)
    }

    fn effort(&self) -> u8 {
        if self.game.position().rules().is_solved() {
            return ReviewQuestion(self.game).effort();
        }
        // No more than a move of `hard` for each position.
        (self.game.moves().len() + 1).min(self.effort.max(1).into()) as u8
    }

    fn answer(&self, solver: &mut Solver, limits: Limits) -> Result<Report, QuestionError> {
        let game = &self.game;
        let moves: Vec<Facts> = match solver.engine(game.position().rules(), limits.keep_going) {
            Engine::Exact(mut exact) => review::judge_all(game, &mut exact)?
                .into_iter()
                .map(|exact| exact.judgement)
                .collect(),
            Engine::Search(mut search) => {
                schedule::judge_all(game, Budget::of_effort(self.effort()), &mut search)?
            }
        };
        let deciding = deciding_index(&moves);
        Ok(Report {
            moves: moves.iter().map(Facts::reported).collect(),
            deciding_move: deciding.map(|index| index + 1),
            gradual: deciding.is_some_and(|index| is_gradual(&moves, index)),
        })
    }
}

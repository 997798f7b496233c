use crate::{
    engine::Solver,
    entrance::{Cost, Limits, Question, QuestionError},
    game::{Cell, Position},
    search::{Budget, Candidate},
    solver::Outcome,
};

/// Asks for the [`Evaluation`] of a position in any game. It always gets the same answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EvaluationQuestion {
    /// The game must be on.
    pub position: Position,
    /// How many moves to rank. It counts as at least 1.
    pub top: u8,
    /// The work for the whole answer, in moves of `hard`; at least 1. A solved game needs none.
    pub effort: u8,
}

/// How a game stands for the side on turn, and how `hard` expects it to go on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Evaluation {
    /// Exact in a solved game. Elsewhere it is given only if it is proved against every defence,
    /// and its plies mean "at most".
    pub outcome: Option<Outcome>,
    /// The points to expect, from 0 to 1. Only an outcome gives 0 or 1.
    pub score: f64,
    /// Never empty, and first the move that `hard` plays with seed 0. The line
    /// of a win or a loss runs to the end.
    pub line: Vec<Cell>,
    /// The best moves, as many as were asked for. The first begins `line`.
    pub candidates: Vec<Candidate>,
}

impl Question for EvaluationQuestion {
    type Answer = Evaluation;

    /// A line can run to the end of the game, and so out of the book.
    fn cost(&self) -> Cost {
        Cost::of(&self.position, self.position.rules().cells().len())
    }

    fn effort(&self) -> u8 {
        let searches = if self.position.rules().is_solved() { self.top } else { self.effort };
        searches.max(1)
    }

    fn answer(&self, solver: &mut Solver, limits: Limits) -> Result<Evaluation, QuestionError> {
        let position = &self.position;
        if position.turn().is_none() {
            return Err(QuestionError::GameOver);
        }
        let top = usize::from(self.top.max(1));
        let mut engine = solver.engine(position.rules(), limits.keep_going);
        let ranking = engine.rank(position, top, Budget::of_effort(self.effort))?;
        Ok(Evaluation {
            outcome: ranking.outcome,
            score: ranking.score(),
            line: ranking.moves[0].line.clone(),
            candidates: ranking.moves,
        })
    }
}

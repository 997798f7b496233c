use crate::{
    engine::Solver,
    entrance::{Cost, Limits, Question, QuestionError},
    game::Position,
    solver::Analysis,
};

/// Asks for the [`Analysis`] of a position in a solved game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AnalysisQuestion(pub Position);

impl Question for AnalysisQuestion {
    type Answer = Analysis;

    fn cost(&self) -> Cost {
        // The refusal of an unsolved game takes no time.
        if self.0.rules().is_solved() { Cost::of(&self.0, 1) } else { Cost::LookUp }
    }

    fn answer(&self, solver: &mut Solver, limits: Limits) -> Result<Analysis, QuestionError> {
        let mut engine = solver.engine(self.0.rules(), limits.keep_going);
        let exact = engine.exact().ok_or(QuestionError::Unsolved)?;
        Ok(Analysis::of(&self.0, exact)?)
    }
}

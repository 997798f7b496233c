//! The entrance to the engine. A question says what it costs before it is answered, and can be
//! stopped.
//!
//! ```
//! use tictactoe_engine::{
//!     Mark, Position, Rules, Solver,
//!     question::{EvaluationQuestion, Limits, Question},
//! };
//!
//! let position = Position::empty(Rules::new(9, None)?, Mark::X).play(41)?;
//! let question = EvaluationQuestion { position, top: 3, effort: 1 };
//! let evaluation = question.answer(&mut Solver::new(), Limits::NONE)?;
//! assert_eq!(evaluation.candidates.len(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use crate::{
    analysis::AnalysisQuestion,
    bot::{EvaluationQuestion, MoveQuestion, Swap2Question, TimedMoveQuestion},
    coach::{
        ExplanationQuestion, PartialReportQuestion, PuzzleQuestion, ReportQuestion, ReviewQuestion,
    },
    entrance::{Cost, Limits, Question, QuestionError},
};

/// The game as a PNG, which takes too long to draw on a thread that serves requests.
#[cfg(feature = "png")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PictureQuestion {
    /// What is drawn.
    pub game: crate::Game,
    /// What is shown besides.
    pub annotations: crate::Annotations,
}

#[cfg(feature = "png")]
impl Question for PictureQuestion {
    type Answer = Vec<u8>;

    fn cost(&self) -> Cost {
        Cost::Picture
    }

    fn answer(&self, _: &mut crate::Solver, _: Limits) -> Result<Vec<u8>, QuestionError> {
        Ok(self.game.annotated_png(self.annotations))
    }
}

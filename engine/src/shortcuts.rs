//! The [questions](crate::question) as one-line calls, for programs that set no limits.

use crate::{
    Analysis, Bot, Cell, Evaluation, Explanation, Game, Level, MoveReview, Position, Puzzle,
    Report, Rules, Solver,
    question::{
        AnalysisQuestion, EvaluationQuestion, ExplanationQuestion, Limits, MoveQuestion,
        PuzzleQuestion, Question, QuestionError, ReportQuestion, ReviewQuestion, TimedMoveQuestion,
    },
};

impl Solver {
    /// The outcome of every legal move in `position`.
    ///
    /// # Panics
    ///
    /// If the game is not [solved](Rules::is_solved). [`Self::try_analyse`] gives an error instead.
    #[track_caller]
    pub fn analyse(&mut self, position: &Position) -> Analysis {
        self.try_analyse(position).expect("only a solved game has an analysis")
    }

    /// As [`Self::analyse`].
    ///
    /// # Errors
    ///
    /// If the game is not solved.
    pub fn try_analyse(&mut self, position: &Position) -> Result<Analysis, QuestionError> {
        AnalysisQuestion(*position).answer(self, Limits::NONE)
    }

    /// A verdict on each move of `game`, in the order played.
    ///
    /// # Panics
    ///
    /// If the game is not [solved](Rules::is_solved). [`Self::try_review`] gives an error instead.
    #[track_caller]
    pub fn review(&mut self, game: &Game) -> Vec<MoveReview> {
        self.try_review(game).expect("only a solved game has a review")
    }

    /// As [`Self::review`].
    ///
    /// # Errors
    ///
    /// If the game is not solved.
    pub fn try_review(&mut self, game: &Game) -> Result<Vec<MoveReview>, QuestionError> {
        ReviewQuestion(*game).answer(self, Limits::NONE)
    }

    /// Evaluates a position of any game, unless the game is over. It always gives the same answer.
    pub fn evaluate(&mut self, position: &Position) -> Option<Evaluation> {
        self.rank(position, 1, 1)
    }

    /// An evaluation with the `top` best moves. See [`EvaluationQuestion`].
    ///
    /// ```
    /// use tictactoe_engine::{Mark, Position, Rules, Solver};
    ///
    /// let position = Position::empty(Rules::new(9, None)?, Mark::X).play(41)?;
    /// assert_eq!(Solver::new().rank(&position, 3, 1).unwrap().candidates.len(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rank(&mut self, position: &Position, top: u8, effort: u8) -> Option<Evaluation> {
        unless_over(
            EvaluationQuestion { position: *position, top, effort }.answer(self, Limits::NONE),
        )
    }

    /// Judges every move of any game. It always gives the same answer.
    ///
    /// ```
    /// use tictactoe_engine::{Game, Mark, Rules, Solver};
    ///
    /// let game = Game::new(Rules::CLASSIC, Mark::X).play(1)?.play(2)?.play(5)?;
    /// assert_eq!(Solver::new().report(&game).deciding_move, Some(2));
    /// # Ok::<(), tictactoe_engine::MoveError>(())
    /// ```
    pub fn report(&mut self, game: &Game) -> Report {
        ReportQuestion::new(*game).answer(self, Limits::NONE).expect("every game has a report")
    }

    /// Why the last move of any game is good or bad, unless there is none. See [`ExplanationQuestion`].
    ///
    /// ```
    /// use tictactoe_engine::{Game, Mark, Rules, Solver};
    ///
    /// let game = Game::new(Rules::CLASSIC, Mark::X).play(1)?.play(5)?.play(2)?.play(9)?;
    /// let played = Solver::new().explain(&game).unwrap().played;
    /// assert_eq!(played.reason.name(), "missed_block");
    /// assert!(played.text(Rules::CLASSIC).starts_with("O did not block at cell 3"));
    /// assert_eq!(played.better().unwrap().reason.name(), "blocks");
    /// # Ok::<(), tictactoe_engine::MoveError>(())
    /// ```
    pub fn explain(&mut self, game: &Game) -> Option<Explanation> {
        ExplanationQuestion { game: *game, effort: 1 }.answer(self, Limits::NONE).ok()
    }

    /// A puzzle that the side on turn wins with `win_in` moves of its own. See [`PuzzleQuestion`].
    ///
    /// ```
    /// use tictactoe_engine::{Rules, Solver};
    ///
    /// let puzzle = Solver::new().puzzle(Rules::new(9, None)?, 3, 20261225)?;
    /// assert_eq!(puzzle.solution.len(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is none, or if the game is no preset and none is found in the time of ten moves of `hard`.
    pub fn puzzle(&mut self, rules: Rules, win_in: u8, seed: u32) -> Result<Puzzle, QuestionError> {
        PuzzleQuestion { rules, win_in, seed }.answer(self, Limits::NONE)
    }
}

impl Bot {
    /// This bot's move in `position`, unless the game is over. See [`MoveQuestion::new`].
    pub fn choose(
        self,
        position: &Position,
        seed: Option<u32>,
        solver: &mut Solver,
    ) -> Option<Cell> {
        unless_over(MoveQuestion::new(*position, self, seed).answer(solver, Limits::NONE))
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

/// The strongest player there is, against a clock. See [`TimedMoveQuestion`].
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
pub struct Thinker(Solver);

impl Thinker {
    /// Its move, unless the game is over.
    pub fn choose(&mut self, position: &Position, time_left: &dyn Fn() -> f32) -> Option<Cell> {
        unless_over(
            TimedMoveQuestion { position: *position, time_left }.answer(&mut self.0, Limits::NONE),
        )
    }
}

/// For the questions that, with no limits, can fail in just one way.
fn unless_over<T>(answer: Result<T, QuestionError>) -> Option<T> {
    match answer {
        Err(QuestionError::GameOver) => None,
        answer => Some(answer.expect("every game that is on has a best move")),
    }
}

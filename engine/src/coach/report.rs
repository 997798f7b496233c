use super::{
    grade::Grade,
    judge,
    judged_move::JudgedMove,
    reason::{Reason, sentence},
    review::ReviewQuestion,
};
use crate::{
    engine::Solver,
    entrance::{Cost, Limits, Question, QuestionError},
    game::{Cell, Game, Mark, Rules},
    search::Budget,
    solver::Outcome,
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
    /// The number, from 1, of a blunder that the side which has lost, or stands lost, never recovered
    /// from. Failing that, its last move with a fair chance: a score of at least 0.2.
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
        self.game.steps().map(|(position, _)| Cost::of(&position, 2)).max().unwrap_or(Cost::LookUp)
    }

    fn effort(&self) -> u8 {
        if self.game.position().rules().is_solved() {
            return ReviewQuestion(self.game).effort();
        }
        // No more than a move of `hard` for each position.
        (self.game.moves().len() + 1).min(self.effort.max(1).into()) as u8
    }

    fn answer(&self, solver: &mut Solver, limits: Limits) -> Result<Report, QuestionError> {
        let engine = &mut solver.engine(self.game.position().rules(), limits.keep_going);
        let judged = judge::whole_game(&self.game, Budget::of_effort(self.effort()), engine)?;
        Ok(Report {
            moves: judged.moves.iter().map(ReportedMove::of).collect(),
            deciding_move: judged.deciding_move.map(|deciding| deciding.index + 1),
            gradual: judged.deciding_move.is_some_and(|deciding| deciding.is_gradual),
        })
    }
}

/// A move that was played. Scores and outcomes are for the player who made it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReportedMove {
    /// Who played.
    pub mark: Mark,
    /// The move.
    pub cell: Cell,
    /// The points to expect with the best move, from 0 to 1.
    pub score_before: f64,
    /// The same after this move.
    pub score_after: f64,
    /// Given only if it is exact or proved.
    pub outcome_before: Option<Outcome>,
    /// Given only if it is exact or proved.
    pub outcome_after: Option<Outcome>,
    /// This move, if no other is known to be better. Where all lose equally soon, one that blocks.
    pub best_move: Cell,
    /// How it compares with the best move.
    pub grade: Grade,
    /// Why. [`Self::text`] says it in a sentence.
    pub reason: Reason,
}

impl ReportedMove {
    pub(super) fn of(judged: &JudgedMove) -> Self {
        let facts = &judged.facts;
        Self {
            mark: facts.mark,
            cell: facts.cell,
            score_before: facts.score_before,
            score_after: facts.score_after,
            outcome_before: facts.outcome_before,
            outcome_after: facts.outcome_after,
            best_move: facts.best_move,
            grade: judged.grade,
            reason: judged.reason,
        }
    }

    /// The reason in plain English, with the cell names of the board's picture.
    pub fn text(&self, rules: Rules) -> String {
        let stronger = (self.grade >= Grade::Inaccuracy).then_some(self.best_move);
        sentence(self.reason, rules, self.mark, self.cell, stronger)
    }
}

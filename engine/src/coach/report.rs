use super::{
    grade::Grade,
    judge,
    judged_move::JudgedMove,
    reason::Reason,
    review,
    step::Step,
    words::{self, Account, Slip},
};
use crate::{
    engine::Solver,
    entrance::{Cost, Limits, Question, QuestionError},
    game::{Cell, Game, Mark, Position, Rules},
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

/// Asks for a [`Report`] that leaves out a given opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PartialReportQuestion {
    /// The game and the effort.
    pub report: ReportQuestion,
    /// The number, from 1, of the first move to judge.
    pub from: usize,
}

/// The story of a game, finished or not.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The number, from 1, of the first of `moves`.
    pub from: usize,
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

    /// Judges only the moves from this `number` on, which counts from 1.
    pub fn from_move(self, number: usize) -> PartialReportQuestion {
        PartialReportQuestion { report: self, from: number }
    }
}

impl Question for ReportQuestion {
    type Answer = Report;

    fn cost(&self) -> Cost {
        self.from_move(1).cost()
    }

    fn effort(&self) -> u8 {
        self.from_move(1).effort()
    }

    fn answer(&self, solver: &mut Solver, limits: Limits) -> Result<Report, QuestionError> {
        self.from_move(1).answer(solver, limits)
    }
}

impl PartialReportQuestion {
    fn skipped(&self) -> usize {
        self.from.saturating_sub(1).min(self.report.game.moves().len())
    }
}

impl Question for PartialReportQuestion {
    type Answer = Report;

    fn cost(&self) -> Cost {
        review::cost(&self.report.game, self.skipped())
    }

    fn effort(&self) -> u8 {
        let ReportQuestion { game, effort } = &self.report;
        if game.position().rules().is_solved() {
            return review::effort(game, self.skipped());
        }
        // No more than a move of `hard` for each position.
        (game.moves().len() - self.skipped() + 1).min((*effort).max(1).into()) as u8
    }

    fn answer(&self, solver: &mut Solver, limits: Limits) -> Result<Report, QuestionError> {
        let game = &self.report.game;
        let engine = &mut solver.engine(game.position().rules(), limits.keep_going);
        let judged = judge::game(game, self.skipped(), Budget::of_effort(self.effort()), engine)?;
        let from = self.skipped() + 1;
        Ok(Report {
            from,
            moves: judged.moves.iter().map(ReportedMove::of).collect(),
            deciding_move: judged.deciding_move.map(|deciding| from + deciding.index),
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
    /// Why. [`Self::text`] says it in words.
    pub reason: Reason,
    account: Account,
    slip: Option<Slip>,
}

impl ReportedMove {
    pub(super) fn of(judged: &JudgedMove) -> Self {
        let facts = &judged.facts;
        Self {
            mark: facts.played.mark,
            cell: facts.played.cell,
            score_before: facts.score_before,
            score_after: facts.score_after,
            outcome_before: facts.outcome_before,
            outcome_after: facts.outcome_after,
            best_move: facts.best_move,
            grade: judged.grade,
            reason: judged.account.reason,
            account: judged.account,
            slip: judged.slip,
        }
    }

    pub(super) fn position_after(&self) -> Position {
        self.account.played().after
    }

    /// For an inaccuracy or worse, what the best move would have done.
    pub fn better(&self) -> Option<Step> {
        Some(Step::new(self.slip?.better))
    }

    /// Up to three sentences of plain English, with the cell names of the board's picture.
    pub fn text(&self, rules: Rules) -> String {
        words::judged(&self.account, self.slip.as_ref(), rules)
    }
}

use super::{
    judge,
    judged_move::JudgedMove,
    reason::Reason,
    step::Step,
    words::{self, Account, Slip},
};
use crate::{
    engine::Solver,
    entrance::{Cost, Limits, Question, QuestionError},
    game::{Cell, CellSet, Game, Mark, Rules},
    search::Budget,
    solver::{Outcome, Verdict},
};

/// Asks for a verdict on each move of a solved game, in the order played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ReviewQuestion(pub Game);

/// That of the dearest move after the first `skipped`.
pub(super) fn cost(game: &Game, skipped: usize) -> Cost {
    costs(game, skipped).max().unwrap_or(Cost::LookUp)
}

/// How many of them are so dear.
pub(super) fn effort(game: &Game, skipped: usize) -> u8 {
    let dearest = cost(game, skipped);
    costs(game, skipped).filter(|&cost| cost == dearest).count().clamp(1, u8::MAX.into()) as u8
}

/// A line can run to the end of the game, and so out of the book.
fn costs(game: &Game, skipped: usize) -> impl Iterator<Item = Cost> {
    let plies = game.position().rules().cells().len();
    game.steps().skip(skipped).map(move |(position, _)| Cost::of(&position, plies))
}

impl Question for ReviewQuestion {
    type Answer = Vec<MoveReview>;

    fn cost(&self) -> Cost {
        if !self.0.position().rules().is_solved() {
            return Cost::LookUp;
        }
        cost(&self.0, 0)
    }

    fn effort(&self) -> u8 {
        effort(&self.0, 0)
    }

    fn answer(&self, solver: &mut Solver, limits: Limits) -> Result<Self::Answer, QuestionError> {
        let rules = self.0.position().rules();
        if !rules.is_solved() {
            return Err(QuestionError::Unsolved);
        }
        let judged =
            judge::game(&self.0, 0, Budget::ENDLESS, &mut solver.engine(rules, limits.keep_going))?;
        Ok(judged.moves.iter().filter_map(MoveReview::of).collect())
    }
}

/// A verdict on one move that was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveReview {
    /// Who played.
    pub mark: Mark,
    /// The move.
    pub cell: Cell,
    /// How it compares with the best move.
    pub verdict: Verdict,
    /// The outcome that the best move would have given the player.
    pub before: Outcome,
    /// The outcome that this move gave the player.
    pub after: Outcome,
    /// The moves that would have been best.
    pub best_moves: CellSet,
    /// Why. [`Self::text`] says it in words.
    pub reason: Reason,
    account: Account,
    slip: Option<Slip>,
}

impl MoveReview {
    /// `None` unless both outcomes are known, as they are in a solved game.
    fn of(judged: &JudgedMove) -> Option<Self> {
        let facts = &judged.facts;
        let before = facts.outcome_before?;
        let after = facts.outcome_after?;
        Some(Self {
            mark: facts.played.mark,
            cell: facts.played.cell,
            verdict: Verdict::of(after, before),
            before,
            after,
            best_moves: facts.best_moves,
            reason: judged.account.reason,
            account: judged.account,
            slip: judged.slip,
        })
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

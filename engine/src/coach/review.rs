use super::{
    judge,
    judged_move::JudgedMove,
    reason::{Reason, sentence},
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

impl ReviewQuestion {
    /// For each position in which a move was played. The best move is chosen by the replies to it.
    fn costs(&self) -> impl Iterator<Item = Cost> {
        self.0.steps().map(|(position, _)| Cost::of(&position, 2))
    }
}

impl Question for ReviewQuestion {
    type Answer = Vec<MoveReview>;

    fn cost(&self) -> Cost {
        if !self.0.position().rules().is_solved() {
            return Cost::LookUp;
        }
        self.costs().max().unwrap_or(Cost::LookUp)
    }

    fn effort(&self) -> u8 {
        let dearest = self.cost();
        self.costs().filter(|&cost| cost == dearest).count().clamp(1, u8::MAX.into()) as u8
    }

    fn answer(&self, solver: &mut Solver, limits: Limits) -> Result<Self::Answer, QuestionError> {
        let rules = self.0.position().rules();
        if !rules.is_solved() {
            return Err(QuestionError::Unsolved);
        }
        let judged = judge::whole_game(
            &self.0,
            Budget::ENDLESS,
            &mut solver.engine(rules, limits.keep_going),
        )?;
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
    /// Why. [`Self::text`] says it in a sentence.
    pub reason: Reason,
}

impl MoveReview {
    /// `None` unless both outcomes are known, as they are in a solved game.
    fn of(judged: &JudgedMove) -> Option<Self> {
        let facts = &judged.facts;
        let before = facts.outcome_before?;
        let after = facts.outcome_after?;
        Some(Self {
            mark: facts.mark,
            cell: facts.cell,
            verdict: Verdict::of(after, before),
            before,
            after,
            best_moves: facts.best_moves,
            reason: judged.reason,
        })
    }

    /// The reason in plain English, with the cell names of the board's picture.
    pub fn text(&self, rules: Rules) -> String {
        sentence(self.reason, rules, self.mark, self.cell, None)
    }
}

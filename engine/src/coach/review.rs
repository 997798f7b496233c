use super::{
    Reason,
    exact::{self, ExactJudgement, REASON_PLIES},
    reason,
};
use crate::{
    engine::{Engine, Solver},
    entrance::{Cost, Limits, Question, QuestionError},
    game::{Cell, CellSet, Game, Mark},
    nodes::Stopped,
    solver::{ExactSolver, Outcome, Verdict},
};

/// Asks for a verdict on each move of a solved game, in the order played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ReviewQuestion(pub Game);

impl ReviewQuestion {
    /// For each position in which a move was played.
    fn costs(&self) -> impl Iterator<Item = Cost> {
        self.0.steps().map(|(position, _)| Cost::of(&position, 1))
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
        match solver.engine(self.0.position().rules(), limits.keep_going) {
            Engine::Exact(mut exact) => {
                Ok(judge_all(&self.0, &mut exact)?.iter().map(review).collect())
            }
            Engine::Search(..) => Err(QuestionError::Unsolved),
        }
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

pub(super) fn judge_all(
    game: &Game,
    exact: &mut ExactSolver,
) -> Result<Vec<ExactJudgement>, Stopped> {
    let mut moves = Vec::with_capacity(game.moves().len());
    for (position, cell) in game.steps() {
        let Some(mark) = position.turn() else { break };
        moves.push(exact::judge(&position, mark, cell, REASON_PLIES, exact)?);
    }
    Ok(moves)
}

fn review(exact: &ExactJudgement) -> MoveReview {
    MoveReview {
        mark: exact.judgement.mark,
        cell: exact.judgement.cell,
        verdict: Verdict::of(exact.after, exact.before),
        before: exact.before,
        after: exact.after,
        best_moves: exact.best_moves,
        reason: reason::of(&exact.judgement),
    }
}

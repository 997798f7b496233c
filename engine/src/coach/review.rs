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
        self.costs().filter(|&cost| cost == dearest).count().max(1) as u8
    }

    fn answer(&self, solver: &mut Solver, limits: Limits) -> Result<Self::Answer, QuestionError> {
        match solver.engine(self.0.position().rules(), limits.keep_going) {
            Engine::Exact(mut exact) => Ok(review(&self.0, &mut exact)?),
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
}

pub(super) fn review(game: &Game, exact: &mut ExactSolver) -> Result<Vec<MoveReview>, Stopped> {
    let mut reviews = Vec::with_capacity(game.moves().len());
    for (position, cell) in game.steps() {
        let Some(mark) = position.turn() else { break };
        let (before, best_moves) = exact.best_moves(&position)?;
        let after = if best_moves.contains(cell) {
            before
        } else {
            exact.outcome_of_move(&position, cell, Outcome::Loss { plies: 1 })?
        };
        let verdict = Verdict::of(after, before);
        reviews.push(MoveReview { mark, cell, verdict, before, after, best_moves });
    }
    Ok(reviews)
}

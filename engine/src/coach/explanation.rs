use super::{ReportedMove, estimated::estimator::Estimator, exact, facts::Facts};
use crate::{
    engine::{Engine, Search, Solver},
    entrance::{Cost, Limits, Question, QuestionError},
    game::{Cell, Game, Mark, Position},
    nodes::Stopped,
    search::Budget,
    solver::{ExactSolver, Outcome},
};

/// An evaluation is spared an eighth where it ranks one move, and half of that passes on a proof.
const PASSING_ON_SHARE: u64 = 16;

/// Asks for the [`Explanation`] of a game's last move. It always gets the same answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExplanationQuestion {
    /// It must have a move.
    pub game: Game,
    /// At least 1. The positions before and after the move share one more than so many moves of `hard`.
    pub effort: u8,
}

/// Why one move is good or bad.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The move, as a report tells it.
    pub played: ReportedMove,
    /// The play after the move that shows its reason. That of a win or a loss runs to the end.
    pub line: Vec<Cell>,
}

impl Question for ExplanationQuestion {
    type Answer = Explanation;

    /// A line can run to the end of the game, and so out of the book.
    fn cost(&self) -> Cost {
        let Some((before, _)) = self.game.steps().last() else { return Cost::LookUp };
        Cost::of(&before, before.rules().cells().len())
    }

    fn effort(&self) -> u8 {
        let asked = if self.game.position().rules().is_solved() { 1 } else { self.effort.max(1) };
        asked.saturating_add(1)
    }

    fn answer(&self, solver: &mut Solver, limits: Limits) -> Result<Explanation, QuestionError> {
        let (before, cell) = self.game.steps().last().ok_or(QuestionError::NoMoveYet)?;
        let mark = before.turn().ok_or(QuestionError::NoMoveYet)?;
        let judgement = match solver.engine(before.rules(), limits.keep_going) {
            Engine::Exact(mut exact) => judge_exactly(&before, mark, cell, &mut exact)?,
            Engine::Search(mut search) => {
                let budget = Budget(Budget::of_effort(self.effort()).0 / 2);
                judge_by_search(before, cell, budget, &mut search)?
                    .ok_or(QuestionError::NoMoveYet)?
            }
        };
        Ok(Explanation { played: judgement.reported(), line: judgement.line })
    }
}

fn judge_exactly(
    before: &Position,
    mark: Mark,
    cell: Cell,
    exact: &mut ExactSolver,
) -> Result<Facts, Stopped> {
    let mut judgement = exact::judge(before, mark, cell, usize::MAX, exact)?.judgement;
    if judgement.outcome_after == Some(Outcome::Draw) {
        judgement.line = exact::best_play(judgement.after, Outcome::Draw, 1, exact)?;
    }
    Ok(judgement)
}

fn judge_by_search(
    before: Position,
    cell: Cell,
    budget: Budget,
    search: &mut Search,
) -> Result<Option<Facts>, Stopped> {
    let search = search.for_many_positions(budget, 2 * budget.nodes(before.rules()));
    let mut estimator = Estimator::new(vec![(before, cell)], search);
    // The position before comes first, so that its best move is that of its evaluation at effort 1.
    for index in 0..estimator.positions() {
        estimator.look(index, budget)?;
    }
    estimator.pass_on_proof(estimator.positions() - 1, Budget(budget.0 / PASSING_ON_SHARE))?;
    Ok(estimator.finish()?.pop())
}

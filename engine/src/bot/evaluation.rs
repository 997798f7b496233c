use super::{hard, rng::MoveRng};
use crate::{
    analysis::Analysis,
    engine::{Engine, Solver},
    entrance::{Cost, Limits, Question, QuestionError},
    game::{Cell, Position, SearchKind},
    nodes::{NodeCounter, Stopped},
    search::{Budget, Candidate, Ranking, SearchLimits, Searcher},
    solver::{ExactSolver, Outcome},
};

/// Asks for the [`Evaluation`] of a position in any game. It always gets the same answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EvaluationQuestion {
    /// The game must be on.
    pub position: Position,
    /// How many moves to rank. It counts as at least 1.
    pub top: u8,
    /// The work for the whole answer, in moves of `hard`; at least 1. A solved game needs none.
    pub effort: u8,
}

/// How a game stands for the side on turn, and how `hard` expects it to go on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Evaluation {
    /// Exact in a solved game. Elsewhere it is given only if it is proved against every defence,
    /// and its plies mean "at most".
    pub outcome: Option<Outcome>,
    /// The points to expect, from 0 to 1. Only an outcome gives 0 or 1.
    pub score: f64,
    /// Never empty, and first the move that `hard` plays with seed 0. The line
    /// of a win or a loss runs to the end.
    pub line: Vec<Cell>,
    /// The best moves, as many as were asked for. The first begins `line`.
    pub candidates: Vec<Candidate>,
}

impl Question for EvaluationQuestion {
    type Answer = Evaluation;

    /// A line can run to the end of the game, and so out of the book.
    fn cost(&self) -> Cost {
        Cost::of(&self.position, self.position.rules().cells().len())
    }

    fn effort(&self) -> u8 {
        let searches = if self.position.rules().is_solved() { self.top } else { self.effort };
        searches.max(1)
    }

    fn answer(&self, solver: &mut Solver, limits: Limits) -> Result<Evaluation, QuestionError> {
        let position = &self.position;
        if position.turn().is_none() {
            return Err(QuestionError::GameOver);
        }
        let top = usize::from(self.top.max(1));
        let ranking = match solver.engine(position.rules(), limits.keep_going) {
            Engine::Exact(mut exact) => exact_ranking(position, top, &mut exact)?,
            Engine::Search(kind, mut counter) => {
                searched_ranking(position, kind, top, Budget::of_effort(self.effort), &mut counter)?
            }
        };
        Ok(Evaluation {
            outcome: ranking.outcome,
            score: ranking.score(),
            line: ranking.moves[0].line.clone(),
            candidates: ranking.moves,
        })
    }
}

pub(super) fn searched_ranking(
    position: &Position,
    kind: SearchKind,
    top: usize,
    budget: Budget,
    counter: &mut NodeCounter,
) -> Result<Ranking, Stopped> {
    let ranking = Searcher::new(kind, budget).rank(
        position,
        SearchLimits::for_an_evaluation(budget, top),
        counter,
    );
    counter.check()?;
    Ok(ranking)
}

fn exact_ranking(
    position: &Position,
    top: usize,
    exact: &mut ExactSolver,
) -> Result<Ranking, Stopped> {
    let outcome = exact.outcome(position)?;
    let best = perfect_move(position, exact)?;
    let mut ranked = Vec::from_iter(best.map(|cell| (cell, outcome)));
    if top > 1 {
        let analysis = Analysis::of(position, exact)?;
        let others = analysis.moves().iter().filter(|other| Some(other.cell) != best);
        ranked.extend(others.take(top - 1).map(|other| (other.cell, other.outcome)));
    }
    let mut moves = Vec::new();
    for (cell, outcome) in ranked {
        let line = perfect_line(position, cell, outcome, exact)?;
        moves.push(Candidate { cell, outcome: Some(outcome), score: outcome.score(), line });
    }
    Ok(Ranking { moves, outcome: Some(outcome) })
}

/// The play from `first`, which has this `outcome`, to the end of a win or a loss.
fn perfect_line(
    position: &Position,
    first: Cell,
    outcome: Outcome,
    exact: &mut ExactSolver,
) -> Result<Vec<Cell>, Stopped> {
    let mut position = position.after(first);
    let mut line = vec![first];
    for _ in 1..outcome.plies().unwrap_or(1) {
        let Some(cell) = perfect_move(&position, exact)? else { break };
        line.push(cell);
        position = position.after(cell);
    }
    Ok(line)
}

fn perfect_move(position: &Position, exact: &mut ExactSolver) -> Result<Option<Cell>, Stopped> {
    Ok(MoveRng::new(position, 0).pick(hard::choices(position, exact)?))
}

use super::{hard, rng::MoveRng};
use crate::{
    game::{Cell, Position},
    nodes::Stopped,
    search::{Budget, Candidate, Limits, Ranking, Searcher},
    solver::{Analysis, ExactSolver, Outcome, Solver},
};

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

impl Solver {
    /// Evaluates a position of any game, unless the game is over. It always gives the same answer.
    pub fn evaluate(&mut self, position: &Position) -> Option<Evaluation> {
        self.rank(position, 1, 1)
    }

    /// An evaluation with the `top` best moves. In an unsolved game it does `effort` times the work
    /// of a move of `hard`, however many moves it ranks. Both count as at least 1.
    ///
    /// ```
    /// use tictactoe_engine::{Mark, Position, Rules, Solver};
    ///
    /// let position = Position::empty(Rules::new(9, None)?, Mark::X).play(41)?;
    /// assert_eq!(Solver::new().rank(&position, 3, 1).unwrap().candidates.len(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rank(&mut self, position: &Position, top: u8, effort: u8) -> Option<Evaluation> {
        self.unhurried(|exact| Evaluation::by(position, top, effort, exact))
    }
}

impl Evaluation {
    pub(crate) fn by(
        position: &Position,
        top: u8,
        effort: u8,
        exact: &mut ExactSolver,
    ) -> Result<Option<Self>, Stopped> {
        if position.turn().is_none() {
            return Ok(None);
        }
        let rules = position.rules();
        let top = top.max(1).into();
        let budget = Budget::times(effort.max(1));
        let searcher = if rules.is_solved() { None } else { Searcher::new(rules, budget) };
        let ranking = match searcher {
            Some(mut searcher) => {
                let ranking =
                    searcher.rank(position, Limits::explaining(budget, top), &mut exact.counter);
                exact.counter.check().and(Ok(ranking))?
            }
            None => exact_ranking(position, top, exact)?,
        };
        let score = ranking.score();
        let line = ranking.moves[0].line.clone();
        Ok(Some(Self { outcome: ranking.outcome, score, line, candidates: ranking.moves }))
    }
}

fn exact_ranking(
    position: &Position,
    top: usize,
    exact: &mut ExactSolver,
) -> Result<Ranking, Stopped> {
    let outcome = exact.outcome(position)?;
    let mut ranked = Vec::from_iter(perfect_move(position, exact)?.map(|best| (best, outcome)));
    if top > 1 {
        let analysis = Analysis::by(position, exact)?;
        let best = ranked.first().copied();
        let all = analysis.moves().iter().map(|analysed| (analysed.cell, analysed.outcome));
        ranked.extend(all.filter(|&other| Some(other) != best).take(top - 1));
    }
    let candidate = |(cell, outcome): (Cell, Outcome)| {
        let mut position = position.after(cell);
        let mut line = vec![cell];
        for _ in 1..outcome.plies().unwrap_or(1) {
            let Some(cell) = perfect_move(&position, exact)? else { break };
            line.push(cell);
            position = position.after(cell);
        }
        Ok(Candidate { cell, outcome: Some(outcome), score: outcome.score(), line })
    };
    Ok(Ranking {
        moves: ranked.into_iter().map(candidate).collect::<Result<_, _>>()?,
        outcome: Some(outcome),
    })
}

fn perfect_move(position: &Position, exact: &mut ExactSolver) -> Result<Option<Cell>, Stopped> {
    Ok(MoveRng::new(position, 0).pick(hard::choices(position, exact)?))
}

//! Looks at the positions of an unsolved game with one [`Search`], so that they share its proofs.

use super::hindsight::{self, Estimate};
use crate::{
    coach::{facts::Facts, params::SHARES},
    engine::Search,
    game::{Cell, Position},
    nodes::Stopped,
    search::{Budget, Claim},
    solver::Outcome,
};

pub(super) struct Estimator<'a> {
    moves: &'a [Cell],
    /// The position before each move, and that after the last.
    positions: Vec<Position>,
    /// For each position in which the game is on.
    estimates: Vec<Option<Estimate>>,
    search: Search<'a>,
}

impl<'a> Estimator<'a> {
    pub fn new(start: Position, moves: &'a [Cell], search: Search<'a>) -> Self {
        let mut positions = vec![start];
        for (index, &cell) in moves.iter().enumerate() {
            positions.push(positions[index].after(cell));
        }
        let open = positions.iter().filter(|position| position.turn().is_some()).count();
        Self { moves, positions, estimates: vec![None; open], search }
    }

    /// In how many the game is on.
    pub fn open_positions(&self) -> usize {
        self.estimates.len()
    }

    pub fn nodes_left(&self) -> u64 {
        self.search.nodes_left()
    }

    pub fn is_unproved(&self, index: usize) -> bool {
        matches!(self.estimates.get(index), Some(Some(Estimate { outcome: None, .. })))
    }

    pub fn look(&mut self, index: usize, budget: Budget) -> Result<(), Stopped> {
        self.estimates[index] = Some(self.estimate(index, budget)?);
        Ok(())
    }

    /// A proof often settles the positions before it, which a short look then finds.
    pub fn pass_on_proof(&mut self, mut index: usize, budget: Budget) -> Result<(), Stopped> {
        while index > 0 && !self.is_unproved(index) && self.is_unproved(index - 1) {
            index -= 1;
            let estimate = self.estimate(index, budget)?;
            if estimate.outcome.is_some() {
                self.estimates[index] = Some(estimate);
            }
        }
        Ok(())
    }

    fn estimate(&mut self, index: usize, budget: Budget) -> Result<Estimate, Stopped> {
        // The move that was played may prove to lose, and then another must be named.
        let top = if index < self.moves.len() { 2 } else { 1 };
        let mut ranking = self.search.rank(&self.positions[index], top, budget)?;
        Ok(Estimate {
            score: ranking.score(),
            outcome: ranking.outcome,
            best_move: ranking.moves[0].cell,
            second_move: ranking.moves.get(1).map(|second| second.cell),
            line: std::mem::take(&mut ranking.moves[0].line),
            budget,
        })
    }

    /// Every position must have had a look.
    pub fn facts_so_far(&self) -> Vec<Facts> {
        hindsight::reconcile(
            &self.positions,
            self.moves,
            self.estimates.iter().flatten().cloned().collect(),
        )
    }

    /// Spends the rest on comparing proved lengths. The last moves have the shortest, and go first.
    pub fn finish(mut self) -> Result<Vec<Facts>, Stopped> {
        let mut moves = self.facts_so_far();
        for played in moves.iter_mut().rev() {
            played.is_proved_worse = self.is_proved_worse(played)?;
        }
        Ok(moves)
    }

    /// A proof only bounds a length, so the other side of the comparison needs a proof of its own.
    fn is_proved_worse(&mut self, played: &Facts) -> Result<bool, Stopped> {
        if played.best_move == played.cell || played.after.turn().is_none() {
            return Ok(false);
        }
        let nodes = SHARES.one_comparison.of(self.search.nodes_left());
        match (played.outcome_before, played.outcome_after) {
            (Some(Outcome::Win { plies: 1 }), _) => Ok(true),
            (Some(Outcome::Win { plies }), _) => {
                self.search.refutes(Claim::LosesWithin(plies - 1), &played.after, nodes)
            }
            (Some(Outcome::Loss { plies: longest }), Some(Outcome::Loss { plies }))
                if plies < longest =>
            {
                let after_the_best = played.before.after(played.best_move);
                self.search.refutes(Claim::WinsWithin(plies - 1), &after_the_best, nodes)
            }
            _ => Ok(false),
        }
    }
}

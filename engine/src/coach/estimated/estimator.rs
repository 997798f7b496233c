//! Looks at the positions of an unsolved game with one [`Search`], so that they share its proofs.

use super::hindsight::{self, Estimate};
use crate::{
    coach::{facts::Facts, moves::Move, params::SHARES},
    engine::Search,
    game::{Cell, CellSet, Position},
    nodes::Stopped,
    search::{Budget, Candidate, Claim, LEAST_ESTIMATE},
    solver::Outcome,
};

pub(super) struct Estimator<'a> {
    moves: Vec<Move>,
    /// The position before each move, and that after the last.
    positions: Vec<Position>,
    /// For each position in which the game is on.
    estimates: Vec<Option<Estimate>>,
    /// For each position, how it stands after moves that were about to be advised.
    tries: Vec<Vec<Estimate>>,
    search: Search<'a>,
}

/// The budgets of a second look, and of the deepest.
#[derive(Clone, Copy)]
pub(super) struct Looks {
    pub closer: Budget,
    pub full: Budget,
}

impl<'a> Estimator<'a> {
    pub fn new(moves: Vec<Move>, search: Search<'a>) -> Self {
        let befores = moves.iter().map(|played| played.before);
        let positions: Vec<_> = befores.chain(moves.last().map(|last| last.after)).collect();
        let open = positions.iter().filter(|position| position.turn().is_some()).count();
        let tries = vec![Vec::new(); open];
        Self { moves, positions, estimates: vec![None; open], tries, search }
    }

    /// In how many the game is on.
    pub fn open_positions(&self) -> usize {
        self.estimates.len()
    }

    pub fn nodes_left(&self) -> u64 {
        self.search.nodes_left()
    }

    fn is_unproved(&self, index: usize) -> bool {
        matches!(self.estimates.get(index), Some(Some(Estimate { outcome: None, .. })))
    }

    /// Whether a look with this `budget` could tell more than is known of the position.
    pub fn needs_a_look(&self, index: usize, budget: Budget) -> bool {
        let estimate = self.estimates.get(index).and_then(Option::as_ref);
        estimate.is_some_and(|estimate| estimate.outcome.is_none() && estimate.budget < budget)
    }

    /// The same for the position after the `advice`, in place of the move.
    pub fn needs_a_try(&self, index: usize, advice: Cell, budget: Budget) -> bool {
        let is_tried = |tried: &Estimate| {
            tried.best_move == advice && (tried.outcome.is_some() || tried.budget >= budget)
        };
        self.is_unproved(index)
            && advice != self.moves[index].cell
            && !self.tries[index].iter().any(is_tried)
    }

    /// Whether the move that was played looked best, until it proved to lose.
    fn has_advised_the_move(&self, index: usize) -> bool {
        self.tries[index].iter().any(|tried| tried.best_move == self.moves[index].cell)
    }

    /// Looks whether the `advice` is proved to lose, and in that case takes `another` look for a move.
    pub fn try_advice(
        &mut self,
        index: usize,
        advice: Cell,
        budget: Budget,
        another: Budget,
    ) -> Result<(), Stopped> {
        let position = self.positions[index];
        let after = position.after(advice);
        let next =
            after.turn().map(|_| self.estimate(&after, CellSet::EMPTY, budget)).transpose()?;
        let tried = hindsight::of_move(&position, advice, next.as_ref());
        let is_refuted = tried.is_loss();
        self.tries[index].push(tried);
        if is_refuted {
            self.look(index, another)?;
        }
        Ok(())
    }

    pub fn look(&mut self, index: usize, budget: Budget) -> Result<(), Stopped> {
        self.estimates[index] = Some(self.estimate_at(index, budget)?);
        Ok(())
    }

    /// A proof often settles the positions before it, which a short look then finds.
    pub fn pass_on_proof(&mut self, mut index: usize, budget: Budget) -> Result<(), Stopped> {
        while index > 0 && !self.is_unproved(index) && self.is_unproved(index - 1) {
            index -= 1;
            let estimate = self.estimate_at(index, budget)?;
            if estimate.outcome.is_some() {
                self.estimates[index] = Some(estimate);
            }
        }
        Ok(())
    }

    fn estimate_at(&mut self, index: usize, budget: Budget) -> Result<Estimate, Stopped> {
        let position = self.positions[index];
        let refuted = self.tries[index].iter().filter(|tried| tried.is_loss());
        let cells: CellSet = refuted.clone().map(|tried| tried.best_move).collect();
        match refuted.max_by_key(|tried| tried.outcome) {
            Some(longest) if cells.covers(position.fair_moves()) => Ok(longest.clone()),
            _ => self.estimate(&position, cells, budget),
        }
    }

    /// Not every search remembers the moves that it has `refuted`.
    fn estimate(
        &mut self,
        position: &Position,
        refuted: CellSet,
        budget: Budget,
    ) -> Result<Estimate, Stopped> {
        let ranking = self.search.rank(position, refuted.len() + 1, budget)?;
        let is_open = |best: &&Candidate| ranking.outcome.is_some() || !refuted.contains(best.cell);
        let best = ranking.moves.iter().find(is_open).unwrap_or(&ranking.moves[0]);
        Ok(Estimate {
            score: ranking.outcome.map_or(best.score.max(LEAST_ESTIMATE), Outcome::score),
            outcome: ranking.outcome,
            best_move: best.cell,
            line: best.line.clone(),
            budget,
        })
    }

    /// Every position must have had a look.
    pub fn facts_so_far(&mut self, looks: Looks) -> Result<Vec<Facts>, Stopped> {
        let mut moves = self.reconcile(looks.closer)?;
        for (index, facts) in moves.iter_mut().enumerate() {
            facts.is_advice_doubtful = self.needs_a_try(index, facts.best_move, looks.full)
                || self.has_advised_the_move(index);
        }
        Ok(moves)
    }

    /// Where the move that looked best was played and has proved to lose, it looks for another.
    fn reconcile(&mut self, budget: Budget) -> Result<Vec<Facts>, Stopped> {
        loop {
            let estimates = self.estimates.iter().flatten().zip(&self.tries);
            let estimates = estimates.map(|(own, tries)| tempered(own, tries)).collect();
            let moves = hindsight::reconcile(&self.moves, estimates);
            let advises_a_loss = |&index: &usize| {
                let facts = &moves[index];
                facts.loses()
                    && !facts.was_lost()
                    && facts.best_move == facts.played.cell
                    && !self.has_advised_the_move(index)
            };
            let Some(index) = (0..moves.len()).rfind(advises_a_loss) else { return Ok(moves) };
            let Facts { played, outcome_after, line, .. } = &moves[index];
            self.tries[index].push(Estimate {
                score: 0.0,
                outcome: *outcome_after,
                best_move: played.cell,
                line: [&[played.cell], &line[..]].concat(),
                budget,
            });
            self.look(index, budget)?;
        }
    }

    /// Spends the rest on comparing proved lengths. The last moves have the shortest, and go first.
    pub fn finish(mut self, mut moves: Vec<Facts>) -> Result<Vec<Facts>, Stopped> {
        for facts in moves.iter_mut().rev() {
            facts.is_proved_worse = self.is_proved_worse(facts)?;
        }
        Ok(moves)
    }

    /// A proof only bounds a length, so the other side of the comparison needs a proof of its own.
    fn is_proved_worse(&mut self, facts: &Facts) -> Result<bool, Stopped> {
        if facts.best_move == facts.played.cell || facts.played.after.turn().is_none() {
            return Ok(false);
        }
        let nodes = SHARES.one_comparison.of(self.search.nodes_left());
        match (facts.outcome_before, facts.outcome_after) {
            (Some(Outcome::Win { plies: 1 }), _) => Ok(true),
            (Some(Outcome::Win { plies }), _) => {
                self.search.refutes(Claim::LosesWithin(plies - 1), &facts.played.after, nodes)
            }
            (Some(Outcome::Loss { plies: longest }), Some(Outcome::Loss { plies }))
                if plies < longest =>
            {
                let after_the_best = facts.best().after;
                self.search.refutes(Claim::WinsWithin(plies - 1), &after_the_best, nodes)
            }
            _ => Ok(false),
        }
    }
}

/// A position is no better than its best move looks once that has been played.
fn tempered(own: &Estimate, tries: &[Estimate]) -> Estimate {
    let mut own = own.clone();
    if own.outcome.is_none()
        && let Some(tried) = tries.iter().rfind(|tried| tried.best_move == own.best_move)
    {
        own.score = own.score.min(tried.score.max(LEAST_ESTIMATE));
    }
    own
}

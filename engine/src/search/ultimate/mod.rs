//! The search for the ultimate game: a tree of estimates, and an exact solver for the endings.

mod endgame;
mod evaluator;
mod state;
mod tree;
#[cfg(feature = "tuning")]
pub(super) mod tuning;

use super::{Candidate, Known, Limits, Ranking};
use crate::{
    game::Position,
    nodes::{NodeCounter, Stopped},
    solver::Outcome,
};
use endgame::{Endgame, ProofEntry};
pub(super) use evaluator::WEIGHTS;
use evaluator::Weights;
use state::{Move, State};
use tree::Tree;

pub(super) const FULL_NODES: u64 = 640_000;
/// With more cells to play, an endgame is hardly ever solved in time.
const MOST_ROOM: u32 = 42;
/// Bounds the memory of the proofs.
const MOST_ENDGAME_NODES: u64 = 1_000_000;
const MOST_PROOFS_KEPT: usize = 100_000;

pub(crate) struct Searcher<'a> {
    weights: &'a Weights,
    proofs: Known<ProofEntry>,
}

impl<'a> Searcher<'a> {
    pub(super) fn new(weights: &'a Weights) -> Self {
        Self { weights, proofs: Known::default() }
    }

    pub(super) fn rank(
        &mut self,
        position: &Position,
        limits: Limits,
        counter: &mut NodeCounter,
    ) -> Ranking {
        if self.proofs.len() > MOST_PROOFS_KEPT {
            self.proofs.clear();
        }
        let root = State::new(position);
        let nodes = limits.budget.of(FULL_NODES);
        let mut tree = Tree::new(root, self.weights, limits, nodes);
        let mut counter = counter.within(nodes);
        let has_a_choice = limits.explains || tree.first_moves().len() > 1;
        if has_a_choice && root.room() <= MOST_ROOM {
            let endgame_nodes = (nodes / 3).min(MOST_ENDGAME_NODES);
            // A short search first tells which moves to try first.
            tree.search(counter.within(endgame_nodes / 16), false);
            let counter = counter.within(endgame_nodes);
            let endgame = Endgame { weights: self.weights, known: &mut self.proofs, counter };
            // What is proved by the end of its budget stands.
            let _ = solve(&mut tree, &root, endgame, limits.top);
        }
        if has_a_choice {
            tree.search(counter.lend(), limits.top == 1);
        }

        let counter = counter.within(if limits.explains { MOST_ENDGAME_NODES } else { 0 });
        let mut endgame = Endgame { weights: self.weights, known: &mut self.proofs, counter };
        find_longest_resistance(&mut tree, &root, &mut endgame);
        let candidate = |at: usize| {
            let node = tree.nodes[at];
            let mut line = Vec::from_iter(tree.line(at).map(Move::cell));
            let end = tree.line(at).fold(root, State::after);
            if let Some(outcome @ (Outcome::Win { .. } | Outcome::Loss { .. })) =
                node.proved.filter(|_| !end.is_over())
            {
                line.extend(
                    endgame.line(end, (outcome > Outcome::Draw) == line.len().is_multiple_of(2)),
                );
            }
            Candidate::new(node.step.cell(), node.proved, node.estimate, line)
        };
        let moves: Vec<_> = tree.best_first_moves(limits.top).into_iter().map(candidate).collect();
        let is_settled = tree.first_moves().iter().all(|node| node.proved.is_some());
        Ranking {
            outcome: moves[0].outcome.filter(|&outcome| is_settled || outcome > Outcome::Draw),
            moves,
        }
    }
}

/// Proves the first moves one by one, the likeliest first, until `top` of them win.
fn solve(tree: &mut Tree, root: &State, mut endgame: Endgame, top: usize) -> Result<(), Stopped> {
    for at in tree.best_first_moves(usize::MAX) {
        let wins = tree.first_moves().iter().filter(|node| node.proved > Some(Outcome::Draw));
        if wins.count() < top && tree.nodes[at].proved.is_none() {
            let step = tree.nodes[at].step;
            let outcome = match endgame.win_by(root, step)? {
                Some(win) => win,
                None => endgame.draw_or_loss(root, step)?,
            };
            tree.conclude(at, outcome);
        }
    }
    Ok(())
}

/// A proof only bounds the length of a loss, so in a lost position the longest bound is tightened
/// until it stands or the budget ends.
fn find_longest_resistance(tree: &mut Tree, root: &State, endgame: &mut Endgame) {
    while let Some(&best) = tree.best_first_moves(1).first()
        && let Some(Outcome::Loss { plies }) = tree.nodes[best].proved
        && let Ok(Some(sooner)) = endgame.loss_by(root, tree.nodes[best].step, plies - 2)
    {
        tree.conclude(best, sooner);
    }
}

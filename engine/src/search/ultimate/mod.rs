//! The search for the ultimate game: a tree of estimates, and an exact solver for the endings.

mod ending;
mod state;
mod tree;
#[cfg(feature = "tuning")]
pub(super) mod tuning;
mod value;

use super::{Candidate, Known, Limits, Ranking};
use crate::{
    effort::{Effort, Stopped},
    game::Position,
    solver::Outcome,
};
use ending::{Ending, Finding};
use state::{Move, State};
use tree::Tree;
pub(super) use value::WEIGHTS;
use value::Weights;

pub(super) const FULL_NODES: u64 = 640_000;
/// With more cells to play, an ending is hardly ever solved in time.
const MOST_ROOM: u32 = 42;
/// Bounds the memory of the proofs.
const MOST_ENDING_NODES: u64 = 1_000_000;
const MOST_PROOFS_KEPT: usize = 100_000;

pub(crate) struct Mind<'a> {
    weights: &'a Weights,
    proofs: Known<Finding>,
}

impl<'a> Mind<'a> {
    pub(super) fn new(weights: &'a Weights) -> Self {
        Self { weights, proofs: Known::default() }
    }

    pub(super) fn rank(
        &mut self,
        position: &Position,
        limits: Limits,
        effort: &mut Effort,
    ) -> Ranking {
        if self.proofs.len() > MOST_PROOFS_KEPT {
            self.proofs.clear();
        }
        let (root, nodes) = (State::new(position), limits.budget.of(FULL_NODES));
        let (mut tree, mut effort) =
            (Tree::new(root, self.weights, limits, nodes), effort.within(nodes));
        let has_a_choice = limits.explains || tree.first_moves().len() > 1;
        if has_a_choice && root.room() <= MOST_ROOM {
            let ending_nodes = (nodes / 3).min(MOST_ENDING_NODES);
            // A short search first tells which moves to try first.
            tree.search(effort.within(ending_nodes / 16), false);
            let effort = effort.within(ending_nodes);
            let ending = Ending { weights: self.weights, known: &mut self.proofs, effort };
            // What is proved by the end of its budget stands.
            let _ = solve(&mut tree, &root, ending, limits.top);
        }
        if has_a_choice {
            tree.search(effort.lend(), limits.top == 1);
        }

        let effort = effort.within(if limits.explains { MOST_ENDING_NODES } else { 0 });
        let mut ending = Ending { weights: self.weights, known: &mut self.proofs, effort };
        find_longest_resistance(&mut tree, &root, &mut ending);
        let candidate = |at: usize| {
            let (node, mut line) = (tree.nodes[at], Vec::from_iter(tree.line(at).map(Move::cell)));
            let end = tree.line(at).fold(root, State::after);
            if let Some(outcome @ (Outcome::Win { .. } | Outcome::Loss { .. })) =
                node.proved.filter(|_| !end.is_over())
            {
                line.extend(
                    ending.line(end, (outcome > Outcome::Draw) == line.len().is_multiple_of(2)),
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
fn solve(tree: &mut Tree, root: &State, mut ending: Ending, top: usize) -> Result<(), Stopped> {
    for at in tree.best_first_moves(usize::MAX) {
        let wins = tree.first_moves().iter().filter(|node| node.proved > Some(Outcome::Draw));
        if wins.count() < top && tree.nodes[at].proved.is_none() {
            let step = tree.nodes[at].step;
            let outcome = match ending.win_by(root, step)? {
                Some(win) => win,
                None => ending.draw_or_loss(root, step)?,
            };
            tree.conclude(at, outcome);
        }
    }
    Ok(())
}

/// A proof only bounds the length of a loss, so in a lost position the longest bound is tightened
/// until it stands or the budget ends.
fn find_longest_resistance(tree: &mut Tree, root: &State, ending: &mut Ending) {
    while let Some(&best) = tree.best_first_moves(1).first()
        && let Some(Outcome::Loss { plies }) = tree.nodes[best].proved
        && let Ok(Some(sooner)) = ending.loss_by(root, tree.nodes[best].step, plies - 2)
    {
        tree.conclude(best, sooner);
    }
}

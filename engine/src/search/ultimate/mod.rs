//! The search for the ultimate game: a tree of estimates, and an exact solver for the endings.

mod endgame;
pub(crate) mod evaluator;
mod params;
pub(crate) mod state;
mod tree;

use super::{Aim, Candidate, Claim, Known, Ranking, SearchLimits};
use crate::{
    game::Position,
    nodes::{NodeCounter, Stopped},
    solver::Outcome,
};
use endgame::{Endgame, ProofEntry};
pub(super) use evaluator::WEIGHTS;
use evaluator::Weights;
use params::SHARES;
use state::{Move, State};
use tree::Tree;

pub(super) const HARD_NODES: u64 = 640_000;
/// With more cells to play, an endgame is hardly ever solved in time.
const MOST_ROOM: u32 = 42;
/// A win this short is looked for among all moves.
const SURE_WIN_PLIES: u8 = 5;
const MOST_PROOFS_KEPT: usize = 100_000;

pub(crate) struct UltimateSearcher {
    weights: &'static Weights,
    proofs: Known<ProofEntry>,
}

impl UltimateSearcher {
    pub(super) fn new(weights: &'static Weights) -> Self {
        Self { weights, proofs: Known::default() }
    }

    pub(super) fn rank(
        &mut self,
        position: &Position,
        limits: SearchLimits,
        nodes: u64,
        mut counter: NodeCounter,
    ) -> Ranking {
        if self.proofs.len() > MOST_PROOFS_KEPT {
            self.proofs.clear();
        }
        let root = State::new(position);
        let mut tree = Tree::new(root, self.weights, limits, nodes);
        let is_an_evaluation = limits.aim == Aim::Evaluation;
        let mut for_the_best =
            counter.within(limits.nodes_for_the_best_move(nodes, SHARES.other_moves));
        if is_an_evaluation {
            let mut endgame = self.endgame(for_the_best.within(SHARES.short_win.of(nodes)));
            let _ = find_short_win(&mut tree, &root, &mut endgame);
        }
        if is_an_evaluation || tree.first_moves().len() > 1 {
            self.search(&mut tree, &root, 1, for_the_best.reborrow());
        }
        let nodes_for_lengths = if is_an_evaluation { SHARES.most_endgame_nodes } else { 0 };
        let mut endgame = self.endgame(for_the_best.within(nodes_for_lengths));
        find_longest_resistance(&mut tree, &root, &mut endgame);
        let _ = find_shortest_win(&mut tree, &root, &mut endgame);
        let best = tree.best_first_moves(1)[0];
        let are_all_proved = tree.first_moves().iter().all(|node| node.proved.is_some());
        let moves = vec![candidate(&tree, best, root, &endgame)];
        let outcome = moves[0].outcome.filter(|&outcome| are_all_proved || outcome > Outcome::Draw);
        let mut ranking = Ranking { moves, outcome };

        if limits.top > 1 {
            let mut counter = counter
                .within(limits.most_nodes_for_other_moves(position.rules(), SHARES.other_moves));
            self.search(&mut tree, &root, limits.top, counter.reborrow());
            let endgame = self.endgame(counter);
            let others = tree.best_first_moves(limits.top).into_iter().filter(|&at| at != best);
            ranking.add_others(
                others.take(limits.top - 1).map(|at| candidate(&tree, at, root, &endgame)),
            );
        }
        ranking
    }

    /// Tries to solve an endgame, and spends the rest on the tree, for the `top` best moves.
    fn search(&mut self, tree: &mut Tree, root: &State, top: usize, mut counter: NodeCounter) {
        if root.room() <= MOST_ROOM {
            let endgame_nodes = SHARES.endgame.of(counter.left()).min(SHARES.most_endgame_nodes);
            tree.search(counter.within(SHARES.endgame_order.of(endgame_nodes)), top, false);
            // What is proved by the end of its budget stands.
            let _ = solve(tree, root, self.endgame(counter.within(endgame_nodes)), top);
        }
        tree.search(counter, top, top == 1);
    }

    pub(super) fn settle(
        &mut self,
        claim: Claim,
        position: &Position,
        counter: NodeCounter,
    ) -> Result<bool, Stopped> {
        let (attacks, plies) = match claim {
            Claim::WinsWithin(plies) => (true, plies),
            Claim::LosesWithin(plies) => (false, plies),
        };
        Ok(self.endgame(counter).prove(&State::new(position), attacks, plies)?.is_some())
    }

    fn endgame<'a>(&'a mut self, counter: NodeCounter<'a>) -> Endgame<'a> {
        Endgame { weights: self.weights, known: &mut self.proofs, counter }
    }
}

/// The first move `at`. Where the tree's line of a win or a loss ends early, the endgame's goes on.
fn candidate(tree: &Tree, at: usize, root: State, endgame: &Endgame) -> Candidate {
    let node = tree.nodes[at];
    let mut line: Vec<_> = tree.line(at).map(Move::cell).collect();
    let end = tree.line(at).fold(root, State::after);
    if let Some(outcome @ (Outcome::Win { .. } | Outcome::Loss { .. })) = node.proved
        && !end.is_over()
    {
        let is_own_turn = line.len().is_multiple_of(2);
        line.extend(endgame.line(end, (outcome > Outcome::Draw) == is_own_turn));
    }
    Candidate::new(node.step.cell(), node.proved, node.estimate, line)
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

/// The tree follows its estimates, and could pass over a short win that looks bad at first.
fn find_short_win(tree: &mut Tree, root: &State, endgame: &mut Endgame) -> Result<(), Stopped> {
    find_win_shorter_than(SURE_WIN_PLIES + 2, tree, root, endgame)
}

fn find_shortest_win(tree: &mut Tree, root: &State, endgame: &mut Endgame) -> Result<(), Stopped> {
    match tree.nodes[tree.best_first_moves(1)[0]].proved {
        Some(Outcome::Win { plies }) => find_win_shorter_than(plies, tree, root, endgame),
        _ => Ok(()),
    }
}

fn find_win_shorter_than(
    most: u8,
    tree: &mut Tree,
    root: &State,
    endgame: &mut Endgame,
) -> Result<(), Stopped> {
    if root.wins_at_once() {
        return Ok(());
    }
    for plies in (3..most).step_by(2) {
        for at in tree.best_first_moves(usize::MAX) {
            if let Some(later) =
                endgame.prove(&root.after(tree.nodes[at].step), false, plies - 1)?
            {
                tree.conclude(at, Outcome::Win { plies: later + 1 });
                return Ok(());
            }
        }
    }
    Ok(())
}

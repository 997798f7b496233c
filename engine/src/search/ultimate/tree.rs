//! A best-first search. Each round walks down the tree by the most promising moves, judges every
//! reply to the last one, and backs up the best, and any proof.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::{
    evaluator::{Weights, points},
    state::{Move, State},
};
use crate::{
    nodes::{NodeCounter, Stopped},
    search::{SearchLimits, vectors},
    solver::Outcome,
};

/// 8 MiB. A tree that reaches it sheds its least tried branches.
const MOST_NODES: usize = (8 << 20) / size_of::<Node>();
/// How much a move's being little tried makes up for its looking worse, in points.
const EXPLORATION: f32 = 0.09;
/// The share of the remaining rounds that the second best move could at most get.
const CATCH_UP_SHARE: f32 = 0.6;
/// Between moves that were tried as often, the estimate decides: a whole point counts as so many visits.
const ESTIMATE_IN_VISITS: f32 = 0.25;
const ROUNDS_BETWEEN_COUNTS: u32 = 64;
const ROOT: usize = 0;

/// A move, and what is known of it for the side that makes it.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub step: Move,
    pub proved: Option<Outcome>,
    /// The points to expect. Only what is proved has 0 or 1.
    pub estimate: f32,
    visits: f32,
    /// The first of its children's indexes, times 128, plus their count.
    children: u32,
}

impl Node {
    fn children(&self) -> Range<usize> {
        let first = self.children as usize / 128;
        first..first + self.children as usize % 128
    }

    fn adopt(&mut self, children: Range<usize>) {
        self.children = (children.start * 128 + children.len()) as u32;
    }

    fn prove(&mut self, outcome: Outcome) {
        self.proved = Some(outcome);
        self.estimate = outcome.score() as f32;
    }
}

pub(super) struct Tree<'a> {
    pub nodes: Vec<Node>,
    /// The estimate of each first move before any search. Among proved draws, it tells which
    /// leaves the opponent most room to go wrong.
    first_impressions: Vec<f32>,
    root: State,
    weights: &'a Weights,
    limits: SearchLimits<'a>,
}

impl<'a> Tree<'a> {
    /// With every move of `root` judged.
    pub fn new(root: State, weights: &'a Weights, limits: SearchLimits<'a>, nodes: u64) -> Self {
        let nodes = Vec::with_capacity(MOST_NODES.min(nodes as usize) + 2 * 81);
        let mut tree = Self { nodes, first_impressions: Vec::new(), root, weights, limits };
        tree.nodes.push(Node::default());
        tree.grow(ROOT, &root, true);
        tree.first_impressions = tree.nodes.iter().map(|node| node.estimate).collect();
        tree
    }

    /// Until `counter` ends, or the rest of it could hardly change the choice.
    pub fn search(&mut self, mut counter: NodeCounter, top: usize, may_stop_early: bool) {
        let budget = counter.left().max(1) as f32;
        for round in 1.. {
            // With several moves to rank, the rounds take turns in passing over the best.
            let passed_over = round as usize % top;
            let leaders =
                if passed_over == 0 { Vec::new() } else { self.ranked(ROOT, passed_over) };
            let first_moves = self.nodes[ROOT].children().filter(|at| !leaders.contains(at));
            let wins =
                self.first_moves().iter().filter(|node| node.proved > Some(Outcome::Draw)).count();
            let noise = |node: &Node| self.limits.noise.on(node.step.cell());
            match self.most_promising(ROOT, first_moves, noise) {
                _ if wins >= top => return,
                None if passed_over == 0 => return,
                None => continue,
                Some(first) if self.explore(first, self.root, &mut counter).is_err() => return,
                Some(_) => self.nodes[ROOT].visits += 1.0,
            }
            if self.nodes.len() >= MOST_NODES {
                self.shed();
            }
            if may_stop_early
                && round % ROUNDS_BETWEEN_COUNTS == 0
                && self.is_choice_settled(
                    (counter.left() as f32 / budget).min((self.limits.time_left)()),
                )
            {
                return;
            }
        }
    }

    pub fn first_moves(&self) -> &[Node] {
        &self.nodes[self.nodes[ROOT].children()]
    }

    /// Takes a proof from elsewhere, which makes the estimates below the move worthless.
    pub fn conclude(&mut self, at: usize, outcome: Outcome) {
        self.nodes[at].prove(outcome);
        self.nodes[at].children = 0;
    }

    pub fn best_first_moves(&self, count: usize) -> Vec<usize> {
        self.ranked(ROOT, count)
    }

    /// The move `at`, and the favourite replies after it.
    pub fn line(&self, at: usize) -> impl Iterator<Item = Move> {
        std::iter::successors(Some(at), |&at| self.ranked(at, 1).pop())
            .map(|at| self.nodes[at].step)
    }

    /// One round through the move `at`, which is made in `state`.
    fn explore(
        &mut self,
        at: usize,
        mut state: State,
        counter: &mut NodeCounter,
    ) -> Result<(), Stopped> {
        state.play(self.nodes[at].step);
        let progress = match self.most_promising(at, self.nodes[at].children(), |_| 0.0) {
            Some(child) => self.explore(child, state, counter),
            None => {
                let replies = self.grow(at, &state, false);
                counter.spend(replies.len() as u64)
            }
        };
        self.settle(at);
        progress
    }

    /// Adds the replies, or unless it needs `all` of them, just one that wins at once.
    fn grow(&mut self, at: usize, state: &State, all: bool) -> Range<usize> {
        dispatch!(vectors::level(), simd => self.add_replies(simd, at, state, all))
    }

    #[inline(always)]
    fn add_replies<S: Simd>(
        &mut self,
        simd: S,
        at: usize,
        state: &State,
        all: bool,
    ) -> Range<usize> {
        let first = self.nodes.len();
        let evaluator = self.weights.move_evaluator(simd, state);
        let winning_move = state.winning_move();
        for step in state.moves() {
            if !all && winning_move.is_some_and(|winning| winning != step) {
                continue;
            }
            let mut after = *state;
            after.play(step);
            let mut node = Node { step, visits: 1.0, ..Node::default() };
            if winning_move.is_some() && after.is_over() {
                node.prove(Outcome::Win { plies: 1 });
            } else if after.wins_at_once() {
                node.prove(Outcome::Loss { plies: 2 });
            } else if after.is_drawn() {
                node.prove(Outcome::Draw);
            } else {
                // A side that can make no line gets a draw at best.
                let least = if after.can_win(after.mover) { f32::MIN } else { 0.0 };
                let most = if after.can_win(state.mover) { f32::MAX } else { 0.0 };
                node.estimate = evaluator.lead(step, &after).clamp(least, most);
            }
            self.nodes.push(node);
        }
        // Leads become points in a loop of their own, where their long calculations overlap.
        for node in self.nodes[first..].iter_mut().filter(|node| node.proved.is_none()) {
            node.estimate = points(node.estimate);
        }
        let children = first..self.nodes.len();
        self.nodes[at].adopt(children.clone());
        children
    }

    /// A move is as good as its best reply is bad. It is proved once one reply wins or all are proved.
    fn settle(&mut self, at: usize) {
        let replies = &self.nodes[self.nodes[at].children()];
        let mut top = 0;
        let mut is_open = false;
        for reply in replies {
            // Numbers that are not negative compare as their bits do, which takes no branch.
            top = top.max(reply.estimate.to_bits());
            is_open |= reply.proved.is_none();
        }
        let top = f32::from_bits(top);
        let is_proved = top == 1.0 || !is_open;
        let best =
            if is_proved { replies.iter().filter_map(|reply| reply.proved).max() } else { None };
        let node = &mut self.nodes[at];
        // The newest estimate is the least checked, so the old one moves only half way to it.
        node.estimate = (node.estimate + 1.0 - top) / 2.0;
        node.visits += 1.0;
        if let Some(best) = best {
            node.prove(best.one_ply_earlier());
        }
    }

    /// Of the `replies` that are not proved, the best, with a bonus that fades as it is tried.
    fn most_promising(
        &self,
        at: usize,
        replies: impl Iterator<Item = usize>,
        noise: impl Fn(&Node) -> f32,
    ) -> Option<usize> {
        let exploration = EXPLORATION * ((self.nodes[at].visits as u32 + 2).ilog2() as f32).sqrt();
        // With the reply in the low half of each promise, the best is found without a branch.
        let mut best: u64 = 0;
        for child in replies {
            let reply = &self.nodes[child];
            let promise = reply.estimate + noise(reply) + exploration / reply.visits.sqrt();
            let key = u64::from(promise.to_bits()) << 32 | u64::from(!(child as u32));
            best = best.max(key * u64::from(reply.proved.is_none()));
        }
        (best != 0).then_some(!(best as u32) as usize)
    }

    /// Whether the `share` of the search that is left could hardly make another move the most tried.
    fn is_choice_settled(&self, share: f32) -> bool {
        let mut most = 0.0_f32;
        let mut second = 0.0_f32;
        for node in self.first_moves().iter().filter(|node| node.proved.is_none()) {
            second = second.max(most.min(node.visits));
            most = most.max(node.visits);
        }
        (most - second) * (1.0 - share) > CATCH_UP_SHARE * self.nodes[ROOT].visits * share
    }

    /// The best `count` replies to `at`, from those that are proved and those that were tried most.
    fn ranked(&self, at: usize, count: usize) -> Vec<usize> {
        let noise = |node: &Node| {
            if at == ROOT && node.proved.is_none() {
                self.limits.noise.on(node.step.cell())
            } else {
                0.0
            }
        };
        let trust = |node: &Node| node.visits + (node.estimate + noise(node)) * ESTIMATE_IN_VISITS;
        let (mut replies, mut open): (Vec<usize>, Vec<usize>) =
            self.nodes[at].children().partition(|&at| self.nodes[at].proved.is_some());
        open.sort_by(|&a, &b| trust(&self.nodes[b]).total_cmp(&trust(&self.nodes[a])));
        replies.extend(open.into_iter().take(count));
        let worth = |&at: &usize| {
            let node = &self.nodes[at];
            std::cmp::Reverse((
                node.proved > Some(Outcome::Draw),
                node.proved.is_none_or(|proved| proved >= Outcome::Draw),
                node.estimate.to_bits(),
                node.proved,
                self.first_impressions.get(at).map(|estimate| estimate.to_bits()),
            ))
        };
        replies.sort_by_key(worth);
        replies.truncate(count);
        replies
    }

    /// Keeps the branches that were tried most, and of a proof only its line.
    fn shed(&mut self) {
        let mut visits: Vec<f32> =
            self.nodes.iter().filter(|node| node.children != 0).map(|node| node.visits).collect();
        let most_tried = visits.len() / 4;
        let least = *visits.select_nth_unstable_by(most_tried, |a, b| b.total_cmp(a)).1;
        let mut kept = vec![(ROOT, self.nodes[ROOT])];
        for next in 0.. {
            let (first, Some(&(at, node))) = (kept.len(), kept.get(next)) else { break };
            let copy = |child: usize| (child, self.nodes[child]);
            match node.proved {
                Some(_) => kept.extend(self.ranked(at, 1).into_iter().map(copy)),
                None if node.visits > least || at == ROOT => kept.extend(node.children().map(copy)),
                None => {}
            }
            let children = first..kept.len();
            kept[next].1.adopt(if children.is_empty() { 0..0 } else { children });
        }
        self.nodes.clear();
        self.nodes.extend(kept.into_iter().map(|(_, node)| node));
    }
}

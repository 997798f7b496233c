//! Every outcome of the vanishing game, worked out backwards when the first one is asked for.

use std::{collections::HashMap, sync::OnceLock};

use super::Outcome;
use crate::game::{Mark, Position, Rules, Variant, vanishing::MAX_PLIES};

/// The wins and losses of the game without its limit on moves, by [`name`].
static DECIDED: OnceLock<HashMap<u32, Outcome>> = OnceLock::new();

pub(super) fn is_ready() -> bool {
    DECIDED.get().is_some()
}

/// Each distance is the least that can be forced, so one that passes the limit is a draw.
pub(super) fn outcome(position: &Position) -> Outcome {
    let in_time = |outcome: &Outcome| outcome.plies() <= Some(MAX_PLIES - position.trail.plies);
    let decided = DECIDED.get_or_init(solve).get(&name(position));
    decided.copied().filter(in_time).unwrap_or(Outcome::Draw)
}

/// The last six moves are the whole board and the order in which it will vanish.
fn name(position: &Position) -> u32 {
    position.trail.newest_first().fold(0, |name, cell| name << 4 | u32::from(cell.number()))
}

struct Node {
    name: u32,
    wins_at_once: bool,
    /// The positions that its other moves lead to.
    next: Vec<u32>,
}

/// Round `n` finds the positions that are decided in `n` plies.
fn solve() -> HashMap<u32, Outcome> {
    let nodes = every_position();
    let won = |node: &Node| node.wins_at_once.then_some(Outcome::Win { plies: 1 });
    let mut outcomes: Vec<Option<Outcome>> = nodes.iter().map(won).collect();
    for plies in 2.. {
        let expected = Outcome::from_code(plies);
        let best = |node: &Node| {
            let outcome = |&next: &u32| outcomes[next as usize].unwrap_or(Outcome::Draw);
            node.next.iter().map(|next| outcome(next).one_ply_earlier()).max()
        };
        let is_new = |&at: &usize| outcomes[at].is_none() && best(&nodes[at]) == Some(expected);
        let found: Vec<usize> = (0..nodes.len()).filter(is_new).collect();
        if found.is_empty() {
            break;
        }
        found.into_iter().for_each(|at| outcomes[at] = Some(expected));
    }
    nodes.iter().zip(outcomes).filter_map(|(node, outcome)| Some((node.name, outcome?))).collect()
}

/// Any position is reached within six moves, as the sequence of its last six.
fn every_position() -> Vec<Node> {
    fn visit(position: &Position, nodes: &mut Vec<Node>) {
        let mut wins_at_once = false;
        let mut next = Vec::new();
        for (_, after) in position.successors() {
            if after.turn().is_none() {
                wins_at_once = true;
                continue;
            }
            next.push(name(&after));
            if after.trail.plies <= 6 {
                visit(&after, nodes);
            }
        }
        nodes.push(Node { name: name(position), wins_at_once, next });
    }

    let mut nodes = Vec::new();
    visit(&Position::empty(Rules::CLASSIC.played_as(Variant::Vanishing), Mark::X), &mut nodes);
    let places: HashMap<u32, u32> = nodes.iter().map(|node| node.name).zip(0..).collect();
    nodes.iter_mut().flat_map(|node| &mut node.next).for_each(|next| *next = places[next]);
    nodes
}

//! Shares one budget among the positions of an unsolved game.
//!
//! It goes from the end backwards, so that late proofs inform early moves. Each position gets a
//! glance, and the rest of the budget goes where the game turned.

use super::estimator::Estimator;
use crate::{
    coach::{
        deciding_move::DecidingMove,
        facts::Facts,
        grade::{FAIR_CHANCE, Grade},
        params::SHARES,
    },
    game::Rules,
    nodes::Stopped,
    search::Budget,
};

/// A deeper look could put a score that is this near to a fair chance on its other side.
const CLOSE_CALL: f64 = 0.15;

/// A position that deserves so many closer looks.
struct Doubt {
    index: usize,
    looks: usize,
}

pub(super) fn look_at_every_position(
    estimator: &mut Estimator,
    budget: Budget,
    rules: Rules,
) -> Result<(), Stopped> {
    let positions = estimator.open_positions();
    let glance = Budget(budget.share(SHARES.glances).0 / positions as u64);
    for index in (0..positions).rev() {
        estimator.look(index, glance)?;
    }

    let mut looks = vec![0; positions];
    loop {
        let spare =
            estimator.nodes_left().saturating_sub(budget.share(SHARES.comparisons).nodes(rules));
        let next_look = |Doubt { index, looks: deserved }| {
            let is_open = estimator.is_unproved(index) && looks[index] < deserved;
            let look = budget.share(*SHARES.closer_looks.get(*looks.get(index)?)?);
            (is_open && look.nodes(rules) < spare).then_some((index, look))
        };
        let Some((index, look)) = doubts(&estimator.facts_so_far()).into_iter().find_map(next_look)
        else {
            return Ok(());
        };
        estimator.look(index, look)?;
        estimator.pass_on_proof(index, budget.share(SHARES.passing_on))?;
        looks[index] += 1;
    }
}

/// The most urgent first.
fn doubts(moves: &[Facts]) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    let mut doubt = |index, looks| doubts.push(Doubt { index, looks });
    // The last position says who has lost, and so which move can have decided.
    doubt(moves.len(), 1);
    if moves.last().is_some_and(|last| last.grade_by_score() > Grade::Good || may_still_win(last)) {
        doubt(moves.len(), 2);
    }
    if let Some(DecidingMove { index: deciding, .. }) = DecidingMove::of(moves) {
        for index in [deciding + 2, deciding + 1, deciding] {
            doubt(index, 1);
        }
        for looks in [1, 2] {
            for index in close_calls(moves, deciding) {
                doubt(index, looks);
            }
        }
        doubt(deciding, 2);
    }
    let mut slips: Vec<usize> =
        (0..moves.len()).filter(|&index| moves[index].grade_by_score() > Grade::Good).collect();
    slips.sort_by_key(|&index| std::cmp::Reverse(moves[index].grade_by_score()));
    for index in (0..moves.len()).filter(|&index| may_still_win(&moves[index])) {
        doubt(index + 1, 1);
    }
    for index in slips {
        doubt(index + 1, 1);
        doubt(index, 1);
    }
    doubts
}

/// Whether the move passes over a proved win, and a closer look may show that it wins too.
fn may_still_win(played: &Facts) -> bool {
    played.winning_move.is_some() && played.outcome_after.is_none()
}

/// From the deciding move on, where the loser's chance is about fair; the closest first.
fn close_calls(moves: &[Facts], deciding: usize) -> Vec<usize> {
    let distance = |index: usize| {
        let played = &moves[index];
        let is_losers = played.mark == moves[deciding].mark;
        let chance = if is_losers { played.score_before } else { 1.0 - played.score_before };
        (chance - FAIR_CHANCE).abs()
    };
    let mut indexes: Vec<usize> =
        (deciding..moves.len()).filter(|&index| distance(index) < CLOSE_CALL).collect();
    indexes.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    indexes
}

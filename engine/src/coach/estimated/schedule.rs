//! Shares one budget among the positions of an unsolved game.
//!
//! It goes from the end backwards, so that late proofs inform early moves. Each position gets a
//! glance, and the rest of the budget goes where the game turned.

use super::estimator::Estimator;
use crate::coach::{
    Grade,
    facts::Facts,
    grade::{FAIR_CHANCE, deciding_index},
};
use crate::{engine::Search, game::Game, nodes::Stopped, search::Budget};

/// A report's many short looks cost more time for each node than one search does. With this much of
/// its effort, two in a row fit the server's usual deadline.
const PERCENT_USED: u64 = 50;
// Shares of the rest, in thousandths: for all the glances together, for a second and a third
// look at one position, for passing on a proof, and for all comparisons of proved lengths.
const GLANCES: u64 = 200;
const CLOSER_LOOKS: [u64; 2] = [40, 220];
const PASSING_ON: u64 = 4;
const COMPARISONS: u64 = 40;
/// A deeper look could put a score that is this near to a fair chance on its other side.
const CLOSE_CALL: f64 = 0.15;

/// A position that deserves so many closer looks.
struct Doubt {
    index: usize,
    looks: usize,
}

pub(in crate::coach) fn judge_all(
    game: &Game,
    budget: Budget,
    search: &mut Search,
) -> Result<Vec<Facts>, Stopped> {
    if game.moves().is_empty() {
        return Ok(Vec::new());
    }
    let rules = game.position().rules();
    let budget = Budget(budget.0 * PERCENT_USED / 100);
    let share = |thousandths: u64| Budget(budget.0 * thousandths / 1000);
    let search = search.for_many_positions(budget, budget.nodes(rules));
    let mut estimator = Estimator::new(game.steps().collect(), search);
    let positions = estimator.positions();
    let glance = Budget(share(GLANCES).0 / positions as u64);
    for index in (0..positions).rev() {
        estimator.look(index, glance)?;
    }

    let mut looks = vec![0; positions];
    loop {
        let spare = estimator.nodes_left().saturating_sub(share(COMPARISONS).nodes(rules));
        let next_look = |Doubt { index, looks: deserved }| {
            let is_open = estimator.is_unproved(index) && looks[index] < deserved;
            let budget = share(*CLOSER_LOOKS.get(*looks.get(index)?)?);
            (is_open && budget.nodes(rules) < spare).then_some((index, budget))
        };
        let Some((index, budget)) = doubts(&estimator.story()).into_iter().find_map(next_look)
        else {
            return estimator.finish();
        };
        estimator.look(index, budget)?;
        estimator.pass_on_proof(index, share(PASSING_ON))?;
        looks[index] += 1;
    }
}

/// The most urgent first.
fn doubts(moves: &[Facts]) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    let mut doubt = |index, looks| doubts.push(Doubt { index, looks });
    // The last position says who has lost, and so which move can have decided.
    doubt(moves.len(), 1);
    if moves.last().is_some_and(|last| last.grade > Grade::Good || may_still_win(last)) {
        doubt(moves.len(), 2);
    }
    if let Some(deciding) = deciding_index(moves) {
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
        (0..moves.len()).filter(|&index| moves[index].grade > Grade::Good).collect();
    slips.sort_by_key(|&index| std::cmp::Reverse(moves[index].grade));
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

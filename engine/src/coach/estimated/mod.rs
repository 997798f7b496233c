//! The facts of moves in a game that is not solved.

mod estimator;
mod hindsight;
mod schedule;

use super::{facts::Facts, moves::Move, params::SHARES};
use crate::{engine::Search, nodes::Stopped, search::Budget};
use estimator::{Estimator, Looks};

pub(super) fn of_every_move(
    moves: Vec<Move>,
    budget: Budget,
    search: &mut Search,
) -> Result<Vec<Facts>, Stopped> {
    let Some(first) = moves.first() else { return Ok(Vec::new()) };
    let rules = first.before.rules();
    let budget = budget.share(SHARES.report);
    let search = search.for_many_positions(budget, budget.nodes(rules));
    let mut estimator = Estimator::new(moves, search);
    let moves = schedule::look_at_every_position(&mut estimator, budget, rules)?;
    estimator.finish(moves)
}

pub(super) fn of_one_move(
    played: Move,
    budget: Budget,
    search: &mut Search,
) -> Result<Facts, Stopped> {
    let each = budget.share(SHARES.explained_position);
    let search = search.for_many_positions(each, 2 * each.nodes(played.before.rules()));
    let mut estimator = Estimator::new(vec![played], search);
    // The position before comes first, so that its best move is that of its evaluation at effort 1.
    for index in 0..estimator.open_positions() {
        estimator.look(index, each)?;
    }
    estimator
        .pass_on_proof(estimator.open_positions() - 1, each.share(SHARES.explained_passing_on))?;
    loop {
        let moves = estimator.facts_so_far(Looks { closer: each, full: each })?;
        // A loss is soon proved, which leaves work to see that the advice does not lose too.
        let advice = moves[0].best_move;
        if !moves[0].loses()
            || estimator.nodes_left() == 0
            || !estimator.needs_a_try(0, advice, each)
        {
            return Ok(estimator.finish(moves)?.remove(0));
        }
        estimator.try_advice(0, advice, each, each)?;
    }
}

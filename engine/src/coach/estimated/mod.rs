//! The facts of moves in a game that is not solved.

mod estimator;
mod hindsight;
mod schedule;

use super::{facts::Facts, params::SHARES};
use crate::{
    engine::Search,
    game::{Cell, Game, Position},
    nodes::Stopped,
    search::Budget,
};
use estimator::Estimator;

pub(super) fn of_every_move(
    game: &Game,
    budget: Budget,
    search: &mut Search,
) -> Result<Vec<Facts>, Stopped> {
    if game.moves().is_empty() {
        return Ok(Vec::new());
    }
    let rules = game.position().rules();
    let budget = budget.share(SHARES.report);
    let search = search.for_many_positions(budget, budget.nodes(rules));
    let mut estimator = Estimator::new(*game.start(), game.moves(), search);
    schedule::look_at_every_position(&mut estimator, budget, rules)?;
    estimator.finish()
}

pub(super) fn of_one_move(
    before: &Position,
    cell: Cell,
    budget: Budget,
    search: &mut Search,
) -> Result<Facts, Stopped> {
    let each = budget.share(SHARES.explained_position);
    let search = search.for_many_positions(each, 2 * each.nodes(before.rules()));
    let moves = [cell];
    let mut estimator = Estimator::new(*before, &moves, search);
    // The position before comes first, so that its best move is that of its evaluation at effort 1.
    for index in 0..estimator.open_positions() {
        estimator.look(index, each)?;
    }
    estimator
        .pass_on_proof(estimator.open_positions() - 1, each.share(SHARES.explained_passing_on))?;
    Ok(estimator.finish()?.remove(0))
}

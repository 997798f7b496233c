//! The reasons of the vanishing game.

use super::{Check, Facts, Reason, common};

pub(super) const CHECKS: &[Check] = &[
    common::wins,
    common::missed_win,
    common::missed_block,
    block_vanishes,
    common::already_lost,
    common::allows_fork,
    common::allows_win,
    common::gives_up_win,
    common::slower_win,
    common::fork,
    common::blocks,
    common::threatens,
    aims_at_vanishing,
    common::keeps_win,
];

fn block_vanishes(played: &Facts) -> Option<Reason> {
    let cell = played.before.vanishing_cell()?;
    let was_a_block = played.after.wins_at_once(played.opponent()).contains(cell);
    was_a_block.then_some(Reason::BlockVanishes { cell })
}

fn aims_at_vanishing(played: &Facts) -> Option<Reason> {
    let cell = played.after.vanishing_cell()?;
    let next = played.after.after(*played.line.first()?);
    let aims = played.wins() && next.wins_at_once(played.mark).contains(cell);
    aims.then_some(Reason::AimsAtVanishing { cell })
}

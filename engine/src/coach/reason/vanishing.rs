//! The reasons of the vanishing game.

use super::{
    Check::{self, Deed, Finding},
    Facts, Move, Reason, common,
};

pub(super) const CHECKS: &[Check] = &[
    Deed(common::wins),
    Finding(common::missed_win),
    Finding(common::missed_block),
    Finding(common::gives_up_win),
    Finding(common::slower_win),
    Finding(block_vanishes),
    Finding(common::already_lost),
    Finding(common::allows_fork),
    Finding(common::allows_win),
    Deed(common::fork),
    Deed(common::blocks),
    Deed(common::threatens),
    Deed(aims_at_vanishing),
    Finding(common::keeps_win),
    Deed(awaits_vanishing),
    Deed(common::blocks_lines),
    Deed(common::takes_room),
];

fn block_vanishes(facts: &Facts) -> Option<Reason> {
    let cell = facts.played.before.vanishing_cell()?;
    facts.played.dangers().contains(cell).then_some(Reason::BlockVanishes { cell })
}

fn aims_at_vanishing(played: &Move) -> Option<Reason> {
    let cell = played.after.vanishing_cell()?;
    let mut replies = played.after.successors();
    let aims = replies.all(|(_, next)| next.wins_at_once(played.mark).contains(cell));
    aims.then_some(Reason::AimsAtVanishing { cell })
}

fn awaits_vanishing(played: &Move) -> Option<Reason> {
    Some(Reason::AwaitsVanishing { cell: played.after.vanishing_cell()? })
}

//! The reasons of misère, where nobody has a winning cell.

use super::{Check, Facts, Reason, common};
use crate::solver::Outcome;

pub(super) const CHECKS: &[Check] = &[
    completes_line,
    common::already_lost,
    driven_to_line,
    common::allows_win,
    common::gives_up_win,
    common::slower_win,
    forces_line,
    common::keeps_win,
];

fn completes_line(played: &Facts) -> Option<Reason> {
    played.after.winner().map(|_| Reason::CompletesLine { line: played.after.winning_cells() })
}

fn driven_to_line(played: &Facts) -> Option<Reason> {
    let reply = *played.line.first()?;
    let is_driven = played.outcome_after == Some(Outcome::Loss { plies: 3 });
    is_driven.then(|| Reason::DrivenToLine { reply, line: played.end_of_line().winning_cells() })
}

fn forces_line(played: &Facts) -> Option<Reason> {
    let forces = played.outcome_after == Some(Outcome::Win { plies: 2 });
    forces.then(|| Reason::ForcesLine { line: played.end_of_line().winning_cells() })
}

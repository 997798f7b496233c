//! The reasons of misère, where nobody has a winning cell.

use super::{
    Check::{self, Deed, Finding},
    Facts, Move, Reason, common,
};
use crate::{coach::moves::safe_cells, solver::Outcome};

pub(super) const CHECKS: &[Check] = &[
    Deed(completes_line),
    Finding(common::gives_up_win),
    Finding(common::slower_win),
    Finding(common::already_lost),
    Finding(driven_to_line),
    Finding(common::allows_win),
    Deed(forces_line),
    Finding(common::keeps_win),
    Deed(leaves_safe_cells),
];

fn completes_line(played: &Move) -> Option<Reason> {
    played.after.winner().map(|_| Reason::CompletesLine { line: played.after.winning_cells() })
}

fn driven_to_line(facts: &Facts) -> Option<Reason> {
    let reply = *facts.line.first()?;
    let is_driven = facts.outcome_after == Some(Outcome::Loss { plies: 3 });
    is_driven.then(|| Reason::DrivenToLine { reply, line: facts.end_of_line().winning_cells() })
}

fn forces_line(played: &Move) -> Option<Reason> {
    let reply = played.after.legal_moves().first()?;
    let forces = safe_cells(&played.after, played.opponent()).is_empty();
    forces.then(|| Reason::ForcesLine { line: played.after.after(reply).winning_cells() })
}

fn leaves_safe_cells(played: &Move) -> Option<Reason> {
    let cells = safe_cells(&played.after, played.after.turn()?);
    (!cells.is_empty()).then_some(Reason::LeavesSafeCells { cells })
}

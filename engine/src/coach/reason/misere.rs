//! The reasons of misère, where nobody has a winning cell.

use super::{
    Check::{self, Deed, Finding},
    Facts, Move, Reason, common,
};
use crate::{coach::moves::safe_cells, game::CellSet, solver::Outcome};

/// The symmetry that flips both the rows and the columns.
const HALF_TURN: u8 = 3;

pub(super) const CHECKS: &[Check] = &[
    Deed(completes_line),
    Finding(common::gives_up_win),
    Finding(common::slower_win),
    Finding(common::already_lost),
    Finding(driven_to_line),
    Finding(common::allows_win),
    Deed(forces_line),
    Finding(common::keeps_win),
    Deed(mirrors),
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

/// A line of the mirror's would be the image of an earlier one of the opponent's.
fn mirrors(played: &Move) -> Option<Reason> {
    let shape = played.after.rules().shape();
    let board = played.after.board();
    let opposite = |cells| shape.image(cells, HALF_TURN);
    let centre = CellSet::from(shape.middle()).those(|cell| opposite(cell.into()) == cell.into());
    let is_mirrored =
        board.cells_of(played.mark) == opposite(board.cells_of(played.opponent())) | centre;
    (is_mirrored && played.after.turn().is_some()).then_some(Reason::Mirrors)
}

fn leaves_safe_cells(played: &Move) -> Option<Reason> {
    let cells = safe_cells(&played.after, played.after.turn()?);
    (!cells.is_empty()).then_some(Reason::LeavesSafeCells { cells })
}

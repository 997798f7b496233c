//! The reasons that games share. Each finding counts on the checks before it in the list having failed.

use super::{Facts, Move, Reason};
use crate::{game::CellSet, solver::Outcome};

pub(super) fn wins(played: &Move) -> Option<Reason> {
    let has_won = played.after.winner() == Some(played.mark);
    has_won.then(|| Reason::Wins { line: played.after.winning_cells() })
}

pub(super) fn missed_win(facts: &Facts) -> Option<Reason> {
    let cells = facts.played.before.wins_at_once(facts.played.mark);
    (!cells.is_empty()).then_some(Reason::MissedWin { cells })
}

pub(super) fn missed_block(facts: &Facts) -> Option<Reason> {
    let cells = facts.played.dangers();
    let was_avoidable = !cells.is_empty() && !facts.played.before.parries().is_empty();
    was_avoidable.then_some(Reason::MissedBlock { cells })
}

pub(super) fn gives_up_win(facts: &Facts) -> Option<Reason> {
    let first = facts.winning_move?;
    let is_gone = facts.is_proved_worse || facts.outcome_after.is_some();
    (is_gone && !facts.wins()).then_some(Reason::GivesUpWin { first })
}

pub(super) fn slower_win(facts: &Facts) -> Option<Reason> {
    let first = facts.winning_move?;
    facts.is_proved_worse.then_some(Reason::SlowerWin { first })
}

pub(super) fn overlooks_win(facts: &Facts) -> Option<Reason> {
    let first = facts.winning_move?;
    facts.is_slip().then_some(Reason::OverlooksWin { first })
}

pub(super) fn already_lost(facts: &Facts) -> Option<Reason> {
    let cells = facts.played.dangers();
    (facts.was_lost() || !cells.is_empty()).then_some(Reason::AlreadyLost { cells })
}

pub(super) fn allows_fork(facts: &Facts) -> Option<Reason> {
    if facts.outcome_after != Some(Outcome::Loss { plies: 4 }) {
        return None;
    }
    let reply = facts.reply()?;
    let cells = reply.threats();
    cells.has_several().then_some(Reason::AllowsFork { reply: reply.cell, cells })
}

pub(super) fn allows_win(facts: &Facts) -> Option<Reason> {
    let first = *facts.line.first()?;
    facts.loses().then_some(Reason::AllowsWin { first })
}

pub(super) fn fork(played: &Move) -> Option<Reason> {
    let cells = played.threats();
    cells.has_several().then_some(Reason::Fork { cells })
}

/// In caro the block need not lie on the winning cell.
pub(super) fn blocks(played: &Move) -> Option<Reason> {
    let cells = played.before.wins_at_once(played.opponent()) - played.dangers();
    (!cells.is_empty()).then_some(Reason::Blocks { cells })
}

pub(super) fn threatens(played: &Move) -> Option<Reason> {
    Some(Reason::Threatens { cell: played.threats().only()? })
}

pub(super) fn keeps_win(facts: &Facts) -> Option<Reason> {
    facts.wins().then(|| Reason::KeepsWin { next: facts.line.get(1).copied() })
}

pub(super) fn blocks_lines(played: &Move) -> Option<Reason> {
    let marks: CellSet = played.lines_of(played.after.turn()?).collect();
    (!marks.is_empty()).then_some(Reason::BlocksLines { marks })
}

pub(super) fn takes_room(played: &Move) -> Option<Reason> {
    let lines = played.lines_of(played.mark).count() as u8;
    (lines > 0 && played.after.turn().is_some()).then_some(Reason::TakesRoom { lines })
}

//! The reasons that games share. Each check counts on those before it in the list having failed.

use super::{Facts, Reason};
use crate::{coach::grade::Grade, game::CellSet, solver::Outcome};

pub(super) fn wins(played: &Facts) -> Option<Reason> {
    let has_won = played.after.winner() == Some(played.mark);
    has_won.then(|| Reason::Wins { line: played.after.winning_cells() })
}

pub(super) fn missed_win(played: &Facts) -> Option<Reason> {
    let cells = played.before.wins_at_once(played.mark);
    (!cells.is_empty()).then_some(Reason::MissedWin { cells })
}

pub(super) fn missed_block(played: &Facts) -> Option<Reason> {
    let cells = played.after.wins_at_once(played.opponent());
    let was_avoidable = !cells.is_empty() && !played.before.parries().is_empty();
    was_avoidable.then_some(Reason::MissedBlock { cells })
}

pub(super) fn already_lost(played: &Facts) -> Option<Reason> {
    let cells = played.after.wins_at_once(played.opponent());
    (played.was_lost() || !cells.is_empty()).then_some(Reason::AlreadyLost { cells })
}

pub(super) fn allows_fork(played: &Facts) -> Option<Reason> {
    if played.outcome_after != Some(Outcome::Loss { plies: 4 }) {
        return None;
    }
    let reply = *played.line.first()?;
    let cells = played.after.after(reply).wins_at_once(played.opponent());
    cells.has_several().then_some(Reason::AllowsFork { reply, cells })
}

pub(super) fn allows_win(played: &Facts) -> Option<Reason> {
    let first = *played.line.first()?;
    played.loses().then_some(Reason::AllowsWin { first })
}

pub(super) fn gives_up_win(played: &Facts) -> Option<Reason> {
    let first = played.winning_move?;
    let is_gone = played.is_proved_worse || played.outcome_after == Some(Outcome::Draw);
    (is_gone && !played.wins()).then_some(Reason::GivesUpWin { first })
}

pub(super) fn slower_win(played: &Facts) -> Option<Reason> {
    let first = played.winning_move?;
    played.is_proved_worse.then_some(Reason::SlowerWin { first })
}

pub(super) fn fork(played: &Facts) -> Option<Reason> {
    let cells = played.after.wins_at_once(played.mark);
    cells.has_several().then_some(Reason::Fork { cells })
}

pub(super) fn blocks(played: &Facts) -> Option<Reason> {
    let is_block = played.before.wins_at_once(played.opponent()).contains(played.cell);
    is_block.then_some(Reason::Blocks { cells: CellSet::from(played.cell) })
}

pub(super) fn threatens(played: &Facts) -> Option<Reason> {
    let cell = played.after.wins_at_once(played.mark).only()?;
    Some(Reason::Threatens { cell })
}

pub(super) fn keeps_win(played: &Facts) -> Option<Reason> {
    played.wins().then(|| Reason::KeepsWin { next: played.line.get(1).copied() })
}

pub(super) fn overlooks_win(played: &Facts) -> Option<Reason> {
    let first = played.winning_move?;
    (played.grade_by_score() >= Grade::Mistake).then_some(Reason::OverlooksWin { first })
}

pub(super) fn weaker(played: &Facts) -> Option<Reason> {
    (played.grade_by_score() >= Grade::Mistake).then_some(Reason::Weaker { best: played.best_move })
}

//! The reasons of the ultimate game. A good move may hand something over too, so only a slip is
//! blamed for that.

use super::{Check, Facts, Reason, common};
use crate::{coach::grade::Grade, game::ultimate};

pub(super) const CHECKS: &[Check] = &[
    common::wins,
    common::missed_win,
    common::missed_block,
    common::already_lost,
    common::allows_fork,
    common::allows_win,
    common::gives_up_win,
    common::slower_win,
    common::fork,
    common::blocks,
    common::threatens,
    common::keeps_win,
    common::overlooks_win,
    gives_free_choice,
    gives_board,
    wins_board,
    missed_board,
    gives_two,
    common::weaker,
];

fn is_slip(played: &Facts) -> bool {
    played.grade_by_score() >= Grade::Inaccuracy
}

fn gives_free_choice(played: &Facts) -> Option<Reason> {
    let sub_board = ultimate::freeing_sub_board(&played.after)?;
    is_slip(played).then_some(Reason::GivesFreeChoice { sub_board })
}

fn gives_board(played: &Facts) -> Option<Reason> {
    let cells = ultimate::sub_board_wins(&played.after, played.opponent());
    (is_slip(played) && !cells.is_empty()).then_some(Reason::GivesBoard { cells })
}

fn wins_board(played: &Facts) -> Option<Reason> {
    let line = ultimate::sub_board_line(played.after.board().cells_of(played.mark), played.cell);
    (!line.is_empty()).then_some(Reason::WinsBoard { line })
}

fn missed_board(played: &Facts) -> Option<Reason> {
    let best = played.best_move;
    let was_missed = ultimate::sub_board_wins(&played.before, played.mark).contains(best);
    (is_slip(played) && was_missed).then_some(Reason::MissedBoard { best })
}

fn gives_two(played: &Facts) -> Option<Reason> {
    let reply = *played.line.first()?;
    let board = played.after.board();
    let theirs = board.cells_of(played.opponent()) | reply;
    let sub = ultimate::locate(reply).0;
    let completes = |cell| {
        let is_beside = ultimate::locate(cell).0 == sub;
        is_beside && ultimate::sub_board_line(theirs | cell, cell).contains(reply)
    };
    let makes_two = (board.free() - reply).iter().any(completes);
    (is_slip(played) && makes_two).then_some(Reason::GivesTwo { reply })
}

//! The reasons of the ultimate game. A good move may hand something over too, so only a slip is
//! blamed for that.

use super::{
    Check::{self, Deed, Finding},
    Facts, Move, Reason, common,
};
use crate::game::{CellSet, ultimate};

pub(super) const CHECKS: &[Check] = &[
    Deed(common::wins),
    Finding(common::missed_win),
    Finding(common::missed_block),
    Finding(common::gives_up_win),
    Finding(common::slower_win),
    Finding(common::overlooks_win),
    Finding(common::already_lost),
    Finding(common::allows_fork),
    Finding(common::allows_win),
    Deed(common::fork),
    Deed(blocks),
    Deed(common::threatens),
    Finding(common::keeps_win),
    Finding(gives_free_choice),
    Finding(gives_board),
    Deed(wins_board),
    Finding(missed_board),
    Finding(ignores_board),
    Finding(gives_two),
    Deed(blocks_board),
    Deed(threatens_board),
    Deed(sends_to_board),
];

/// A winning cell that the opponent is not sent to is not blocked.
fn blocks(played: &Move) -> Option<Reason> {
    let is_block = played.before.wins_at_once(played.opponent()).contains(played.cell);
    is_block.then_some(Reason::Blocks { cells: played.cell.into() })
}

fn gives_free_choice(facts: &Facts) -> Option<Reason> {
    let sub_board = ultimate::freeing_sub_board(&facts.played.after)?;
    facts.is_slip().then_some(Reason::GivesFreeChoice { sub_board })
}

fn gives_board(facts: &Facts) -> Option<Reason> {
    let cells = ultimate::sub_board_wins(&facts.played.after, facts.played.opponent());
    (facts.is_slip() && !cells.is_empty()).then_some(Reason::GivesBoard { cells })
}

fn wins_board(played: &Move) -> Option<Reason> {
    let line = ultimate::sub_board_line(played.after.board().cells_of(played.mark), played.cell);
    (!line.is_empty()).then_some(Reason::WinsBoard { line })
}

fn missed_board(facts: &Facts) -> Option<Reason> {
    let was_missed = facts.is_slip() && wins_board(&facts.best()).is_some();
    was_missed.then_some(Reason::MissedBoard { best: facts.best_move })
}

fn ignores_board(facts: &Facts) -> Option<Reason> {
    let marks = twos_blocked(&facts.best());
    let is_ignored = !marks.is_empty() && twos_blocked(&facts.played).is_empty();
    (facts.is_slip() && is_ignored).then_some(Reason::IgnoresBoard { marks })
}

fn gives_two(facts: &Facts) -> Option<Reason> {
    let reply = facts.reply()?;
    let makes_two = threatens_board(&reply).is_some();
    (facts.is_slip() && makes_two).then_some(Reason::GivesTwo { reply: reply.cell })
}

fn blocks_board(played: &Move) -> Option<Reason> {
    let marks = twos_blocked(played);
    (!marks.is_empty()).then_some(Reason::BlocksBoard { marks })
}

fn twos_blocked(played: &Move) -> CellSet {
    let theirs = played.before.board().cells_of(played.opponent());
    ultimate::sub_board_line(theirs | played.cell, played.cell) - played.cell
}

fn threatens_board(played: &Move) -> Option<Reason> {
    let twos = ultimate::twos(&played.after, played.mark, ultimate::locate(played.cell).0);
    let marks: CellSet = twos.into_iter().filter(|two| two.contains(played.cell)).collect();
    (!marks.is_empty()).then_some(Reason::ThreatensBoard { marks })
}

fn sends_to_board(played: &Move) -> Option<Reason> {
    let sub_board = ultimate::cells_of(ultimate::locate(played.cell).1);
    played.after.turn().map(|_| Reason::SendsToBoard { sub_board })
}

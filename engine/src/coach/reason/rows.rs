//! The reasons of the standard game, exactly five, caro and renju.

use super::{
    Check::{self, Deed, Finding},
    Facts, Move, Reason, common,
};
use crate::{
    coach::moves::{forking_runs, open_threes},
    game::CellSet,
};

/// A move with no mark within so many cells is far from the play.
const NEAR: u8 = 2;

pub(super) const CHECKS: &[Check] = &[
    Deed(common::wins),
    Deed(fouls),
    Finding(common::missed_win),
    Finding(common::missed_block),
    Deed(run_does_not_count),
    Finding(common::gives_up_win),
    Finding(common::slower_win),
    Finding(common::overlooks_win),
    Finding(common::already_lost),
    Finding(ignores_three),
    Finding(common::allows_fork),
    Finding(common::allows_win),
    Deed(common::fork),
    Deed(forces_foul),
    Deed(common::blocks),
    Deed(common::threatens),
    Deed(open_three),
    Deed(blocks_three),
    Finding(common::keeps_win),
    Finding(far_away),
    Finding(near_edge),
    Finding(allows_attack),
    Finding(ignores_two),
    Finding(builds_less),
    Finding(fewer_lines),
    Deed(open_two),
    Deed(blocks_two),
    Deed(joins_lines),
    Deed(common::blocks_lines),
    Finding(weaker),
    Deed(common::takes_room),
];

/// Whether the opponent has a winning cell or a run that can fork, and the move neither meets one nor
/// forces a reply. A cell that only a foul could block is not ignored.
pub(in crate::coach) fn ignores_threats(played: &Move) -> bool {
    if !played.dangers().is_empty() {
        return common::blocks(played).is_none() && !played.before.fouls().covers(played.dangers());
    }
    let is_threatened = !forking_runs(&played.after, played.opponent()).is_empty();
    let is_met = common::blocks(played).is_some() || !played.forking_runs_spoilt().is_empty();
    is_threatened && !is_met && played.threats().is_empty()
}

fn fouls(played: &Move) -> Option<Reason> {
    Some(Reason::Fouls { foul: played.after.foul()?, marks: played.after.winning_cells() })
}

fn forces_foul(played: &Move) -> Option<Reason> {
    let block = played.forbidden_block()?;
    let (_, runs) = played.after.foul_on(block)?;
    Some(Reason::ForcesFoul { block, marks: marks_of(runs)? - block })
}

fn run_does_not_count(played: &Move) -> Option<Reason> {
    let own = played.after.board().cells_of(played.mark);
    let run = played.after.rules().lines_through(played.cell, own);
    (!run.is_empty() && played.after.winner().is_none()).then_some(Reason::RunDoesNotCount { run })
}

fn ignores_three(facts: &Facts) -> Option<Reason> {
    let Reason::AllowsFork { reply, cells } = common::allows_fork(facts)? else { return None };
    let after = &facts.played.after;
    let lines = after.rules().lines();
    let is_the_fork = |&three: &CellSet| {
        let completes = |cell| lines.contains(&(three | reply | cell));
        cells.those(completes).has_several()
    };
    let three = open_threes(after, facts.played.opponent()).into_iter().find(is_the_fork)?;
    Some(Reason::IgnoresThree { reply, three })
}

/// The marks of all `runs` together, if there are any.
fn marks_of(runs: impl IntoIterator<Item = CellSet>) -> Option<CellSet> {
    Some(runs.into_iter().collect()).filter(|marks: &CellSet| !marks.is_empty())
}

fn open_three(played: &Move) -> Option<Reason> {
    Some(Reason::OpenThree { three: marks_of(played.threes_made())? })
}

fn blocks_three(played: &Move) -> Option<Reason> {
    Some(Reason::BlocksThree { three: marks_of(played.threes_spoilt())? })
}

fn open_two(played: &Move) -> Option<Reason> {
    Some(Reason::OpenTwo { twos: marks_of(played.twos_made())? })
}

fn blocks_two(played: &Move) -> Option<Reason> {
    Some(Reason::BlocksTwo { twos: marks_of(played.twos_spoilt())? })
}

fn joins_lines(played: &Move) -> Option<Reason> {
    Some(Reason::JoinsLines { marks: marks_of(played.lines_of(played.mark))? | played.cell })
}

/// A slip is measured against this.
fn better_move(facts: &Facts) -> Option<Move> {
    facts.is_slip().then(|| facts.best())
}

fn far_away(facts: &Facts) -> Option<Reason> {
    let best = better_move(facts)?.cell;
    let before = &facts.played.before;
    let marks = before.board().taken();
    let is_far = |cell| marks.iter().all(|mark| before.rules().shape().distance(mark, cell) > NEAR);
    (is_far(facts.played.cell) && !is_far(best)).then_some(Reason::FarAway { best })
}

fn near_edge(facts: &Facts) -> Option<Reason> {
    let best = better_move(facts)?;
    let is_cramped = 3 * facts.played.all_lines() <= 2 * best.all_lines();
    is_cramped.then_some(Reason::NearEdge { best: best.cell })
}

fn allows_attack(facts: &Facts) -> Option<Reason> {
    let reply = facts.reply().filter(|_| facts.is_slip())?;
    let fours = reply.after.winning_runs(reply.mark, reply.threats());
    let marks = marks_of(fours.into_iter().chain(reply.threes_made()))? - reply.cell;
    Some(Reason::AllowsAttack { reply: reply.cell, marks })
}

fn ignores_two(facts: &Facts) -> Option<Reason> {
    let ignored = facts.played.twos_left_for(&better_move(facts)?);
    Some(Reason::IgnoresTwo { twos: marks_of(ignored)? })
}

fn builds_less(facts: &Facts) -> Option<Reason> {
    let best = better_move(facts)?;
    let builds_more =
        !best.threes_made().is_empty() || best.twos_made().len() > facts.played.twos_made().len();
    builds_more.then_some(Reason::BuildsLess { best: best.cell })
}

fn fewer_lines(facts: &Facts) -> Option<Reason> {
    let best = better_move(facts)?;
    let has_fewer = facts.played.begun_lines() < best.begun_lines();
    has_fewer.then_some(Reason::FewerLines { best: best.cell })
}

fn weaker(facts: &Facts) -> Option<Reason> {
    Some(Reason::Weaker { best: better_move(facts)?.cell })
}

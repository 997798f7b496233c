//! The reasons of the standard game, exactly five and caro.

use super::{Check, Facts, Reason, common};
use crate::{
    coach::grade::{FAIR_CHANCE, Grade},
    game::CellSet,
};

/// A move with no mark within so many cells is far from the play.
const NEAR: u8 = 2;
/// A threat that comes later in the expected play is too uncertain to name.
const ATTACK_PLIES: usize = 11;

pub(super) const CHECKS: &[Check] = &[
    common::wins,
    common::missed_win,
    common::missed_block,
    run_does_not_count,
    common::already_lost,
    ignores_three,
    common::allows_fork,
    common::allows_win,
    common::gives_up_win,
    common::slower_win,
    common::fork,
    blocks,
    common::threatens,
    allows_attack,
    open_three,
    blocks_three,
    common::keeps_win,
    common::overlooks_win,
    far_away,
    common::weaker,
];

fn run_does_not_count(played: &Facts) -> Option<Reason> {
    let own = played.after.board().cells_of(played.mark);
    let run = played.after.rules().lines_through(played.cell, own);
    (!run.is_empty()).then_some(Reason::RunDoesNotCount { run })
}

fn ignores_three(played: &Facts) -> Option<Reason> {
    let Reason::AllowsFork { reply, cells } = common::allows_fork(played)? else { return None };
    let lines = played.after.rules().lines();
    let is_the_fork = |&three: &CellSet| {
        let completes = |cell| lines.contains(&(three | reply | cell));
        cells.those(completes).has_several()
    };
    let three = played.after.open_threes(played.opponent()).into_iter().find(is_the_fork)?;
    Some(Reason::IgnoresThree { reply, three })
}

/// In caro the block need not lie on the winning cell.
fn blocks(played: &Facts) -> Option<Reason> {
    let cells = played.before.wins_at_once(played.opponent());
    (!cells.is_empty()).then_some(Reason::Blocks { cells })
}

fn open_three(played: &Facts) -> Option<Reason> {
    let threes = played.after.open_threes(played.mark).into_iter();
    let three: CellSet = threes.filter(|three| three.contains(played.cell)).collect();
    (!three.is_empty()).then_some(Reason::OpenThree { three })
}

fn blocks_three(played: &Facts) -> Option<Reason> {
    let three: CellSet = played.before.open_threes(played.opponent()).into_iter().collect();
    let is_block = !three.is_empty() && played.after.open_threes(played.opponent()).is_empty();
    is_block.then_some(Reason::BlocksThree { three })
}

fn far_away(played: &Facts) -> Option<Reason> {
    let shape = played.before.rules().shape();
    let nearest =
        played.before.board().taken().iter().map(|mark| shape.distance(mark, played.cell)).min()?;
    (played.grade_by_score() >= Grade::Mistake && nearest > NEAR)
        .then_some(Reason::FarAway { best: played.best_move })
}

fn allows_attack(played: &Facts) -> Option<Reason> {
    // Scores flatten near 0, so there any move but the best may be what lets the attack in.
    let least = if played.score_after < FAIR_CHANCE { Grade::Good } else { Grade::Inaccuracy };
    if played.winning_move.is_some() || played.grade_by_score() < least {
        return None;
    }
    let opponent = played.opponent();
    let reply = *played.line.first()?;
    let mut position = played.after;
    for &cell in played.line.iter().take(ATTACK_PLIES) {
        position = position.after(cell);
        let makes_three = position.open_threes(opponent).iter().any(|three| three.contains(cell));
        let makes_four =
            position.turn() == Some(played.mark) && !position.wins_at_once(opponent).is_empty();
        if makes_three || makes_four {
            return Some(Reason::AllowsAttack { reply, threat: cell });
        }
    }
    None
}

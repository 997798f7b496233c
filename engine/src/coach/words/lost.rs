//! What stands against a player who has no way out.

use super::{
    Account,
    names::{Names, list},
    ultimate::boards,
};
use crate::{
    coach::{
        moves::{Move, forbidden_block, forking_runs, safe_cells},
        reason::{self, Reason},
    },
    game::{CellSet, Position, Variant, ultimate},
};

pub(super) fn sentence(account: &Account, names: Names) -> String {
    let played = &account.played();
    let me = played.mark;
    let you = played.opponent();
    let before = &played.before;
    if let Reason::BlockVanishes { cell } = account.reason {
        return format!("{me}'s {} vanishes, and it was blocking a line", names.0.label(cell));
    }
    let standing = match names.0.variant() {
        Variant::Standard
        | Variant::ExactFive
        | Variant::Caro
        | Variant::Renju
        | Variant::Vanishing => threats(played, names),
        Variant::Misere => {
            let safe = names.safe_cells(before.board().free(), safe_cells(before, me));
            Some(format!("{me} had {safe}, but {you} could already force a win"))
        }
        Variant::Ultimate => {
            let mut needed = ultimate::deciding_sub_boards(before, you);
            needed.truncate(2);
            let only = boards(&needed, "or");
            (!needed.is_empty()).then(|| format!("{me} was already lost: {you} needs only {only}"))
        }
    };
    standing.unwrap_or(format!("{you} could already force a win, whatever {me} played"))
}

/// `None` if the opponent had neither a winning cell nor a run that can fork.
fn threats(played: &Move, names: Names) -> Option<String> {
    let me = played.mark;
    let you = played.opponent();
    let here = names.cell(played.cell);
    let before = &played.before;
    let cells = before.wins_at_once(you);
    let winning = before.winning_runs(you, cells);
    if let Some(block) = forbidden_block(before) {
        let no_block = names.forbidden_block(before, block);
        return Some(format!("{you} has {}, and {no_block}", names.in_a_line(&winning)));
    }
    let open = forking_runs(before, you);
    let a_run = *winning.first().or(open.first())?;

    let is_a_fork = cells.has_several() && before.parries().is_empty();
    let mut threats = Vec::new();
    if is_a_fork {
        threats.push(format!("{} {}", names.ways_to_win(cells), names.runs(&winning)));
    } else if !winning.is_empty() {
        threats.push(names.in_a_line(&winning));
    }
    if !is_a_fork && !open.is_empty() {
        threats.push(names.open_runs(&open));
    }
    let has = format!("{you} has {}", list(&threats, "and"));
    let count = if is_a_fork { cells.len() } else { winning.len() + open.len() };
    let all = if count == 2 { "both" } else { "them all" };

    let is_ignored = reason::ignores_threats(played);
    let is_delayed = winning.is_empty() && played.forking_runs_spoilt().is_empty();
    Some(if count > 1 && !can_stop_all(before, a_run) {
        let none = if count == 2 { "neither" } else { "none" };
        let ignored = if is_ignored { format!("; {here} stops {none}") } else { String::new() };
        format!("{has}, and {me} cannot stop {all}{ignored}")
    } else if is_ignored {
        format!("{me} was already lost, but {has}, and {here} does nothing about that")
    } else if is_delayed {
        format!("{has}, and {me}'s own threat only puts off the loss")
    } else {
        format!("{has}, and blocking at {here} does not save {me}, who was already lost")
    })
}

/// Whether some move leaves the opponent neither a winning cell nor a run that can fork, such as `a_run`.
fn can_stop_all(position: &Position, a_run: CellSet) -> bool {
    let you = position.mover().opponent();
    let rules = position.rules();
    // In caro a mark just past the end of a line can spoil it too.
    let with_ends = |&line: &CellSet| {
        line | rules.shape().past_the_ends(line).into_iter().flatten().collect::<CellSet>()
    };
    let blocks: CellSet =
        rules.lines().iter().filter(|line| line.covers(a_run)).map(with_ends).collect();
    (blocks & position.fair_moves()).iter().any(|cell| {
        let after = position.after(cell);
        after.wins_at_once(you).is_empty() && forking_runs(&after, you).is_empty()
    })
}

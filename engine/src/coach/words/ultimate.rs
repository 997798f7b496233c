//! The words of the ultimate game, where a move also says where the next one goes.

use super::names::{Names, list, number};
use crate::{
    coach::moves::Move,
    game::{CellSet, Mark, Position, ultimate},
};

const PLACES: [&str; 9] = [
    "top left",
    "top",
    "top right",
    "left",
    "centre",
    "right",
    "bottom left",
    "bottom",
    "bottom right",
];

fn board(sub: u8) -> String {
    format!("the {} board", PLACES[usize::from(sub)])
}

/// "the top board and the centre board"
pub(super) fn boards(subs: &[u8], conjunction: &str) -> String {
    list(&subs.iter().map(|&sub| board(sub)).collect::<Vec<_>>(), conjunction)
}

/// The sub-boards among `cells` that `side` has yet to win.
pub(super) fn boards_to_win(position: &Position, side: Mark, cells: CellSet) -> Vec<u8> {
    let won = ultimate::won_sub_boards(position, side);
    (0..9).filter(|&sub| cells.covers(ultimate::cells_of(sub)) && won >> sub & 1 == 0).collect()
}

/// What the move does in its own sub-board, and where it sends the opponent.
pub(super) fn deeds(names: Names, played: &Move) -> String {
    let phrases: Vec<String> = at_home(names, played).into_iter().chain(sends(played)).collect();
    if phrases.is_empty() { "ends the game in a draw".into() } else { list(&phrases, "and") }
}

/// The same, with what waits there.
pub(super) fn effect(names: Names, played: &Move) -> String {
    let deeds = deeds(names, played);
    if played.after.turn().is_none() { deeds } else { format!("{deeds}, {}", waits(names, played)) }
}

/// Winning the sub-board says it all. Otherwise a move can both block and build.
fn at_home(names: Names, played: &Move) -> Vec<String> {
    let Move { before, after, mark: me, cell } = played;
    let you = played.opponent();
    let sub = ultimate::locate(*cell).0;
    let home = board(sub);
    if after.winner().is_some() {
        return vec![format!("wins {home}, and the game with three boards in a row")];
    }
    if ultimate::won_sub_boards(after, *me) != ultimate::won_sub_boards(before, *me) {
        let needed = ultimate::deciding_sub_boards(before, *me);
        let is_second =
            ultimate::deciding_sub_boards(after, *me).iter().any(|sub| !needed.contains(sub));
        let gain = if is_second { " (for two boards in a row)" } else { "" };
        return vec![format!("wins {home}{gain}")];
    }

    let mut phrases = Vec::new();
    let mut blocked = ultimate::twos(before, you, sub);
    let left = ultimate::twos(after, you, sub);
    blocked.retain(|two| !left.contains(two));
    if !blocked.is_empty() {
        phrases.push(format!("blocks {you}'s two in a row {}", names.runs(&blocked)));
    }
    let mut made = ultimate::twos(after, *me, sub);
    made.retain(|two| two.contains(*cell));
    if !made.is_empty() {
        phrases.push(format!("makes two in a row {}", names.runs(&made)));
    }
    phrases
}

pub(super) fn sends(played: &Move) -> Option<String> {
    let you = played.after.turn()?;
    Some(match only_board(&played.after) {
        Some(sub) => format!("sends {you} to {}", board(sub)),
        None => format!("sends {you} to a finished board"),
    })
}

/// The one in which the next move must be played.
fn only_board(position: &Position) -> Option<u8> {
    let legal = position.legal_moves();
    let sub = ultimate::locate(legal.first()?).0;
    ultimate::cells_of(sub).covers(legal).then_some(sub)
}

fn waits(names: Names, played: &Move) -> String {
    let Move { after, mark: me, .. } = played;
    let you = played.opponent();
    let sub = only_board(after);
    let there =
        if sub.is_some() { "where".into() } else { format!("so {you} may play anywhere, and") };
    if let Some(cell) = played.dangers().first() {
        return format!("{there} {} wins the game", names.cell(cell));
    }
    if after.parries().is_empty() {
        return format!("{there} every move lets {me} win the game");
    }
    if let Some(cell) = ultimate::sub_board_wins(after, you).first() {
        let home = ultimate::locate(cell).0;
        let twos = ultimate::twos(after, you, home);
        let two =
            twos.into_iter().find(|&two| !ultimate::sub_board_line(two | cell, cell).is_empty());
        let line = names.run(two.unwrap_or(CellSet::EMPTY) | cell);
        let won = if sub.is_some() { "it".into() } else { board(home) };
        return format!("{there} {} completes {line} and wins {won}", names.cell(cell));
    }
    let Some(sub) = sub else { return format!("so {you} may play anywhere") };
    let mine = ultimate::twos(after, *me, sub);
    let makes_two = |(_, next): (_, Position)| !ultimate::twos(&next, you, sub).is_empty();
    if !mine.is_empty() {
        format!("where {me} has two in a row {}", names.runs(&mine))
    } else if after.successors().any(makes_two) {
        format!("where {you} can make two in a row")
    } else if (ultimate::cells_of(sub) & after.board().cells_of(you)).is_empty() {
        format!("where {you} has no mark yet")
    } else {
        format!("where {you} cannot make two in a row")
    }
}

pub(super) fn ignored_two(names: Names, played: &Move) -> String {
    let you = played.opponent();
    let twos = ultimate::twos(&played.after, you, ultimate::locate(played.cell).0);
    format!(
        "{} leaves {you}'s two in a row {} unblocked",
        names.cell(played.cell),
        names.runs(&twos)
    )
}

/// Where the `best` move gives a sub-board away too, but one that is on fewer lines.
pub(super) fn lesser_board(played: &Move, best: &Move) -> Option<String> {
    let you = played.opponent();
    let given = |made: &Move| {
        let sub = only_board(&made.after)?;
        let can_be_won = !ultimate::sub_board_wins(&made.after, you).is_empty();
        can_be_won.then(|| (sub, ultimate::open_lines_through(&made.after, you, sub)))
    };
    let (_, more) = given(played)?;
    let (sub, fewer) = given(best)?;
    (fewer < more).then(|| {
        let lines = format!("{} of {you}'s rows of boards and not {}", number(fewer), number(more));
        format!("gives up only {}, which lies on {lines}", board(sub))
    })
}

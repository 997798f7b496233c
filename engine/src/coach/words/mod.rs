//! A judged move in up to three short sentences, for a child or a beginner.
//!
//! They name no cell that depends on a move which they have not told.

// Each of these imports only from those before it: names, paragraph, ultimate, deeds, lost, wins, slips.
mod deeds;
mod lost;
mod names;
mod paragraph;
mod slips;
mod ultimate;
mod wins;

use super::{
    moves::{Move, safe_cells},
    plan::Plan,
    reason::Reason,
};
use crate::{
    game::{Cell, Position, Rules},
    solver::Outcome,
};
use names::Names;
use paragraph::{Need, Paragraph};
use wins::Win;

/// All that is told of one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Account {
    pub before: Position,
    pub cell: Cell,
    pub reason: Reason,
    pub plan: Plan,
}

impl Account {
    pub fn played(&self) -> Move {
        Move::new(&self.before, self.cell)
    }
}

/// What an inaccuracy or worse is measured against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slip {
    /// The best move, as if it had been played.
    pub better: Account,
    pub alternative: Alternative,
}

/// What is known of the best move, unless it wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Alternative {
    OnlyDraw,
    Draws,
    LastsLonger,
    BestTry,
    LooksBetter,
}

/// Of a move that was played, in the cell names of the board's picture.
pub(super) fn judged(account: &Account, slip: Option<&Slip>, rules: Rules) -> String {
    let names = Names(rules);
    let mut text = Paragraph::default();
    if let Some(slip) = slip {
        slips::tell(account, slip, names, &mut text);
    } else {
        tell(account, names, &mut text);
        if let Some(lesson) = lesson(account, names) {
            text.add(Need::Detail, lesson);
        }
    }
    if let Some(gone) = account.before.vanishing_cell() {
        text.make_sure_of(format!("{}'s {} vanishes", account.before.mover(), rules.label(gone)));
    }
    text.finish()
}

/// Of one that is only shown.
pub(super) fn shown(account: &Account, rules: Rules) -> String {
    let mut text = Paragraph::default();
    tell(account, Names(rules), &mut text);
    text.finish()
}

/// What a move does, and any forced win after it.
fn tell(account: &Account, names: Names, text: &mut Paragraph) {
    let played = &account.played();
    if let Reason::AlreadyLost { .. } | Reason::BlockVanishes { .. } = account.reason {
        text.add(Need::Core, lost::sentence(account, names));
        if let Some(win) = Win::against(account) {
            win.tell(&format!("Now {} can win", played.opponent()), Need::Core, names, text);
        }
    } else if let Some(win) = Win::by(account).filter(|_| played.after.turn().is_some()) {
        win.tell(&format!("This wins for {}", played.mark), Need::Core, names, text);
    } else {
        text.add(Need::Core, names.plays(played));
    }
}

/// Why a sound move's reason matters, for one who does not know the word.
fn lesson(account: &Account, names: Names) -> Option<String> {
    let played = account.played();
    let free = played.before.board().free();
    Some(match account.reason {
        _ if account.plan.outcome > Some(Outcome::Draw) => return None,
        Reason::OpenThree { .. } => {
            "Left alone, an open three grows to four with both ends free".into()
        }
        Reason::BlocksThree { .. } => "It would have grown to four with both ends free".into(),
        Reason::OpenTwo { .. } | Reason::BlocksTwo { .. } => {
            "Left alone, an open two grows to three with both ends free".into()
        }
        Reason::Fouls { .. } if played.before.fouls() == free => {
            format!("{} had only fouls left", played.mark)
        }
        Reason::LeavesSafeCells { .. } => {
            let own = safe_cells(&played.after, played.mark);
            format!("{} has {}", played.mark, names.safe_cells(free - played.cell, own))
        }
        Reason::CompletesLine { .. } if safe_cells(&played.before, played.mark).is_empty() => {
            format!("{} had no safe cell left", played.mark)
        }
        _ => return None,
    })
}

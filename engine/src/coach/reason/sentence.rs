//! A reason in one sentence, for a child or a beginner.

use super::Reason;
use crate::game::{Cell, CellSet, Mark, Rules, Variant};

/// A sentence names at most so many cells of a set.
const MOST_NAMED: usize = 3;

/// In plain English, with the cell names of the board's picture. A reason that sounds like praise
/// goes on to name any `stronger` move.
pub(in crate::coach) fn sentence(
    reason: Reason,
    rules: Rules,
    me: Mark,
    played: Cell,
    stronger: Option<Cell>,
) -> String {
    let clause = clause(reason, rules, me, played);
    let sounds_good = matches!(
        reason,
        Reason::Fork { .. }
            | Reason::Blocks { .. }
            | Reason::Threatens { .. }
            | Reason::OpenThree { .. }
            | Reason::BlocksThree { .. }
            | Reason::WinsBoard { .. }
            | Reason::Quiet
    );
    match stronger {
        Some(cell) if sounds_good => format!("{clause}, but {} looks stronger.", name(rules, cell)),
        _ => format!("{clause}."),
    }
}

fn clause(reason: Reason, rules: Rules, me: Mark, played: Cell) -> String {
    let you = me.opponent();
    let at = |cell| name(rules, cell);
    let any = |cells| any_of(rules, cells);
    let here = at(played);
    let is_ultimate = rules.variant() == Variant::Ultimate;
    match reason {
        Reason::Wins { .. } if is_ultimate => format!("{me} won with three small boards in a row"),
        Reason::Wins { .. } => format!("{me} won by completing a line at {here}"),
        Reason::MissedWin { cells } => format!("{me} could have won right away at {}", any(cells)),
        Reason::MissedBlock { cells } if is_ultimate => {
            format!("{me} sent {you} where {you} can win the game, at {}", any(cells))
        }
        Reason::MissedBlock { cells } => {
            format!("{me} did not block at {}, where {you} now wins", any(cells))
        }
        Reason::AlreadyLost { cells } if cells.is_empty() => {
            format!("{you} could already force a win, whatever {me} played")
        }
        Reason::AlreadyLost { cells } => {
            format!("No move could save {me}, and {you} now wins at {}", any(cells))
        }
        Reason::AllowsFork { reply, cells } => {
            format!("Now {you} can play {} and have two ways to win, at {}", at(reply), any(cells))
        }
        Reason::AllowsWin { first } => {
            format!("Now {you} can force a win, starting at {}", at(first))
        }
        Reason::GivesUpWin { first } => {
            format!("{me} missed a sure win that starts at {}", at(first))
        }
        Reason::SlowerWin { first } => {
            format!("{me} can still force a win, but {} wins sooner", at(first))
        }
        Reason::Fork { cells } => {
            format!("{me} now has more than one way to win, at {}", any(cells))
        }
        Reason::Blocks { cells } => format!("{me} stopped {you} from winning at {}", any(cells)),
        Reason::Threatens { cell } => format!("{me} now threatens to win at {}", at(cell)),
        Reason::KeepsWin { .. } => format!("{me} can force a win from here, whatever {you} does"),
        Reason::OverlooksWin { first } => {
            format!("{me} had a sure win that starts at {}, and this move looks weaker", at(first))
        }
        Reason::Weaker { best } => {
            format!("This move looks weak, and {} was probably better", at(best))
        }
        Reason::Quiet if rules.variant() == Variant::Misere => {
            format!("{me} played {here} and safely made no line")
        }
        Reason::Quiet => format!("{me} played {here}, which does not threaten to win yet"),
        Reason::RunDoesNotCount { run } if run.len() == usize::from(rules.win_length()) => {
            format!("{me} has five in a row, but they do not win because both ends are blocked")
        }
        Reason::RunDoesNotCount { .. } => {
            format!("{me}'s long row does not win, because only a clean row of exactly five counts")
        }
        Reason::IgnoresThree { reply, .. } => {
            format!(
                "{me} did not stop {you}'s open three, so {you} can make an unstoppable four at {}",
                at(reply)
            )
        }
        Reason::OpenThree { .. } => {
            format!("{me} made an open three, which can grow to four with both ends free")
        }
        Reason::BlocksThree { .. } => format!("{me} blocked {you}'s open three"),
        Reason::AllowsAttack { reply, threat } if reply == threat => {
            format!("Now {you} can attack with a threat at {}, and that looks dangerous", at(reply))
        }
        Reason::AllowsAttack { reply, threat } => {
            format!(
                "Now {you} can play {}, and will likely go on to a threat at {}",
                at(reply),
                at(threat)
            )
        }
        Reason::FarAway { best } => {
            format!("{me} played far from the other marks, and {} was probably better", at(best))
        }
        Reason::CompletesLine { .. } => {
            format!("{me} completed a line at {here}, which loses this game")
        }
        Reason::DrivenToLine { reply, .. } => {
            format!(
                "Now {you} can play {}, and then every move of {me}'s completes a line",
                at(reply)
            )
        }
        Reason::ForcesLine { .. } => {
            format!("Now every move of {you}'s completes a line, so {me} wins")
        }
        Reason::BlockVanishes { cell } => {
            format!("{me}'s mark on {} vanished, so {you} can now win there", at(cell))
        }
        Reason::AimsAtVanishing { cell } => {
            format!("{you}'s mark on {} vanishes next, and then {me} wins there", at(cell))
        }
        Reason::GivesFreeChoice { .. } => {
            format!("{me} sent {you} to a finished small board, so {you} may choose any open one")
        }
        Reason::GivesBoard { cells } => {
            format!("Now {you} can win a small board at {}", any(cells))
        }
        Reason::MissedBoard { best } => {
            format!("{me} could have won a small board at {}", at(best))
        }
        Reason::WinsBoard { .. } => format!("{me} won a small board at {here}"),
        Reason::GivesTwo { reply } => {
            format!(
                "This move looks weak, because {you} can get two in a row on a small board at {}",
                at(reply)
            )
        }
    }
}

/// A bare number would read as a count.
fn name(rules: Rules, cell: Cell) -> String {
    let label = rules.label(cell);
    if label == cell.to_string() { format!("cell {label}") } else { label }
}

fn any_of(rules: Rules, cells: CellSet) -> String {
    let names: Vec<String> = cells.iter().take(MOST_NAMED).map(|cell| name(rules, cell)).collect();
    names.join(" or ")
}

//! A slip in words: what it missed, how that is punished, and what was better.

use super::{
    Account, Alternative, Slip, lost,
    names::{Names, counted, number},
    paragraph::{Need, Paragraph},
    ultimate,
    wins::Win,
};
use crate::{
    coach::{
        moves::{Move, forking_runs},
        reason::{self, Reason},
    },
    game::Variant,
    solver::Outcome,
};

pub(super) fn tell(account: &Account, slip: &Slip, names: Names, text: &mut Paragraph) {
    if let Some(win) = Win::by(&slip.better) {
        return after_a_win(&win, account, names, text);
    }
    if let Some(fault) = fault(account, slip, names) {
        text.add(Need::Core, fault);
    }
    punishment(account, names, text);
    advice(account, slip, names, text);
}

/// A player who had a win is told that first.
fn after_a_win(win: &Win, account: &Account, names: Names, text: &mut Paragraph) {
    let played = account.played();
    let me = played.mark;
    let here = names.cell(played.cell);
    win.tell(&format!("{me} could have won"), Need::Advice, names, text);
    match (account.reason, account.plan.outcome) {
        (
            Reason::RunDoesNotCount { .. } | Reason::CompletesLine { .. } | Reason::Fouls { .. },
            _,
        ) => {
            text.add(Need::Core, format!("Instead {}", names.plays(&played)));
        }
        (_, Some(Outcome::Win { .. })) => {
            text.add(Need::Core, format!("{here} still wins, but later"))
        }
        (_, Some(Outcome::Loss { .. })) => match Win::against(account) {
            Some(win) => {
                win.tell(&format!("Now {} can win", me.opponent()), Need::Advice, names, text)
            }
            None => text.add(Need::Core, format!("Now {} can force a win", me.opponent())),
        },
        (_, Some(Outcome::Draw)) => {
            text.add(Need::Core, format!("Playing {here} instead only draws"));
        }
        (Reason::OverlooksWin { .. }, None) => {
            text.add(Need::Core, format!("{here} seems to let the win go"));
        }
        (_, None) => text.add(Need::Core, format!("After {here} there is no win as quick")),
    }
}

/// `None` where the punishment says it all.
fn fault(account: &Account, slip: &Slip, names: Names) -> Option<String> {
    let played = &account.played();
    let best = &slip.better.played();
    let me = played.mark;
    let you = played.opponent();
    let here = names.subject(played);
    let is_ultimate = names.0.variant() == Variant::Ultimate;
    Some(match account.reason {
        Reason::AlreadyLost { .. } | Reason::BlockVanishes { .. } => lost::sentence(account, names),
        Reason::AllowsFork { .. } | Reason::AllowsWin { .. }
            if slip.alternative == Alternative::BestTry =>
        {
            format!("{me}'s position already looked lost")
        }
        Reason::IgnoresBoard { .. } => ultimate::ignored_two(names, played),
        Reason::AllowsFork { .. } | Reason::AllowsWin { .. } | Reason::GivesTwo { .. }
            if is_ultimate =>
        {
            format!("{me} plays {here}, which {}", ultimate::sends(played)?)
        }
        _ if is_ultimate => names.plays(played),
        Reason::AllowsFork { reply, .. } | Reason::IgnoresThree { reply, .. } => {
            let fork = Move::new(&played.after, reply);
            let grown = fork.after.winning_runs(you, fork.threats());
            let mut ignored = forking_runs(&played.after, you);
            ignored.retain(|&run| grown.contains(&(run | reply)));
            format!("{me} did not stop {you}'s {}", names.kind_of_open_runs(ignored.get(..1)?))
        }
        Reason::AllowsWin { .. } | Reason::DrivenToLine { .. } => return None,
        Reason::MissedBlock { cells } => {
            format!("{me} did not block at {}, where {you} now wins", names.any(cells))
        }
        Reason::FarAway { .. } => {
            format!("{here} is far from the other marks, so it neither builds nor blocks much")
        }
        Reason::NearEdge { .. } => {
            let length = number(names.0.win_length().into());
            format!(
                "{here} is too near the edge: it lies on only {} of {length}, and {} on {}",
                counted(played.all_lines(), "line"),
                names.cell(best.cell),
                number(best.all_lines()),
            )
        }
        Reason::IgnoresTwo { .. } => {
            let twos = played.twos_left_for(best);
            format!("{here} leaves {you}'s {} free to grow", names.kind_of_open_runs(&twos))
        }
        Reason::BuildsLess { .. } => match &played.twos_made()[..] {
            [] => format!("{here} builds little: it makes no open two"),
            twos => {
                format!("{here} builds less than it could: it makes only {}", names.open_runs(twos))
            }
        },
        Reason::FewerLines { .. } => format!(
            "{here} joins or spoils {} that a side has begun, where {} does that for {}",
            counted(played.begun_lines(), "line"),
            names.cell(best.cell),
            number(best.begun_lines()),
        ),
        _ => format!("{me} plays {here}, which {}", names.deeds(played)),
    })
}

fn punishment(account: &Account, names: Names, text: &mut Paragraph) {
    let played = account.played();
    let you = played.opponent();
    match account.reason {
        Reason::MissedBlock { cells } if names.0.variant() != Variant::Ultimate => {
            let runs = played.after.winning_runs(you, cells);
            return text.add(Need::Core, format!("{you} has {}", names.in_a_line(&runs)));
        }
        Reason::MissedBlock { .. } | Reason::GivesBoard { .. } => return,
        _ => {}
    }
    if let Some(win) = Win::against(account) {
        win.tell(&format!("Now {you} can win"), Need::Core, names, text);
    } else if account.plan.outcome.is_none()
        && let Some(reply) = account.plan.moves(played.after).first()
    {
        let (lead, need) = match (account.reason, reason::deeds(reply).next()) {
            (Reason::Threatens { .. } | Reason::OpenThree { .. }, _) => ("But", Need::Core),
            (Reason::AllowsAttack { .. } | Reason::GivesTwo { .. }, _) => ("Now", Need::Core),
            (
                _,
                Some(
                    Reason::BlocksLines { .. }
                    | Reason::TakesRoom { .. }
                    | Reason::SendsToBoard { .. },
                )
                | None,
            ) => return,
            _ => ("Now", Need::Detail),
        };
        let answer = format!("{}, which {}", names.cell(reply.cell), names.deeds(reply));
        text.add(need, format!("{lead} {you} can answer at {answer}"));
    }
}

fn advice(account: &Account, slip: &Slip, names: Names, text: &mut Paragraph) {
    let best = &slip.better.played();
    let is_told = match (account.reason, slip.better.reason) {
        (Reason::NearEdge { .. }, Reason::TakesRoom { .. }) => true,
        (Reason::MissedBlock { cells }, _) => {
            cells.contains(best.cell) && names.0.variant() != Variant::Ultimate
        }
        _ => false,
    };
    if is_told {
        return;
    }
    let there = names.cell(best.cell);
    let verdict = match slip.alternative {
        Alternative::OnlyDraw => format!("Only {there} holds the draw"),
        Alternative::Draws => format!("{there} holds the draw"),
        Alternative::LastsLonger => format!("{there} holds out longer"),
        Alternative::BestTry => format!("{there} looks like the best try"),
        Alternative::LooksBetter => format!("{there} looks better"),
    };
    let lesser_evil = match account.reason {
        Reason::GivesBoard { .. } => ultimate::lesser_board(&account.played(), best),
        _ => None,
    };
    text.advise(verdict, format!("it {}", lesser_evil.unwrap_or_else(|| names.effect(best))));
}

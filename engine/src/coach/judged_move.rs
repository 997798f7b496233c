//! The one record of a judged move. The review, the report and the explanation are views of it.

use super::{
    facts::Facts,
    grade::{Grade, HOPELESS},
    moves::Move,
    plan::Plan,
    reason::{self, Reason},
    words::{Account, Alternative, Slip},
};
use crate::solver::Outcome;

pub(super) struct JudgedMove {
    pub facts: Facts,
    pub grade: Grade,
    pub account: Account,
    /// For an inaccuracy or worse.
    pub slip: Option<Slip>,
}

impl JudgedMove {
    pub fn new(facts: Facts) -> Self {
        let account = account_of(&facts);
        let is_worse = facts.is_proved_worse || is_oversight(&facts, account.reason);
        let least = if is_worse { Grade::Inaccuracy } else { Grade::Best };
        let grade = facts.grade_by_score().max(least);
        let slip = (grade >= Grade::Inaccuracy).then(|| Slip {
            better: account_of(&facts.of_the_best_move()),
            alternative: alternative(&facts),
        });
        Self { facts, grade, account, slip }
    }
}

/// These need no search, so they count however little budget there was.
fn is_oversight(facts: &Facts, reason: Reason) -> bool {
    match reason {
        Reason::MissedWin { .. } | Reason::MissedBlock { .. } => true,
        Reason::Fouls { .. } => !facts.best_moves.contains(facts.played.cell),
        Reason::AlreadyLost { .. } => {
            !facts.best_moves.contains(facts.played.cell) && reason::ignores_threats(&facts.played)
        }
        _ => false,
    }
}

fn account_of(facts: &Facts) -> Account {
    let Move { before, cell, .. } = facts.played;
    let plan = Plan::new(&facts.played, facts.outcome_after, &facts.line);
    Account { before, cell, reason: reason::of(facts), plan }
}

fn alternative(facts: &Facts) -> Alternative {
    let is_exact = facts.played.before.rules().is_solved();
    match facts.outcome_before {
        Some(Outcome::Draw) if is_exact && !facts.best_moves.has_several() => Alternative::OnlyDraw,
        Some(Outcome::Draw) if is_exact => Alternative::Draws,
        Some(Outcome::Loss { .. }) if facts.is_proved_worse => Alternative::LastsLonger,
        _ if facts.score_before < HOPELESS => Alternative::BestTry,
        _ => Alternative::LooksBetter,
    }
}

use super::{
    moves::Move,
    plan::Plan,
    reason::{self, Reason},
    words::{self, Account},
};
use crate::game::{Cell, Mark, Rules};

/// A move that the coach shows: one of a line, or the one that would have been better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Who plays.
    pub mark: Mark,
    /// The move.
    pub cell: Cell,
    /// What it does. [`Self::text`] says it in words.
    pub reason: Reason,
    account: Account,
}

impl Step {
    pub(super) fn new(account: Account) -> Self {
        Self { mark: account.before.mover(), cell: account.cell, reason: account.reason, account }
    }

    /// By the rules alone, since the steps after it tell the rest.
    pub(super) fn of_a_line(played: Move) -> Self {
        let reason = reason::deeds(&played).next().unwrap_or(Reason::Quiet);
        Self::new(Account {
            before: played.before,
            cell: played.cell,
            reason,
            plan: Plan::default(),
        })
    }

    /// The reason in plain English, with the cell names of the board's picture.
    pub fn text(&self, rules: Rules) -> String {
        words::shown(&self.account, rules)
    }
}

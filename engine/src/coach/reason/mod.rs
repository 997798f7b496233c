//! Says why. Each kind of game has a list of checks, and the first that fits gives the reason.

mod common;
mod kinds;
mod misere;
mod rows;
mod ultimate;
mod vanishing;

use super::{facts::Facts, moves::Move};
use crate::game::Variant;
pub use kinds::Reason;
pub(super) use rows::ignores_threats;

#[derive(Clone, Copy)]
enum Check {
    /// What a move does, by the rules alone.
    Deed(fn(&Move) -> Option<Reason>),
    /// What the search or the solver says of it.
    Finding(fn(&Facts) -> Option<Reason>),
}

fn checks(played: &Move) -> &'static [Check] {
    match played.before.rules().variant() {
        Variant::Standard | Variant::ExactFive | Variant::Caro | Variant::Renju => rows::CHECKS,
        Variant::Misere => misere::CHECKS,
        Variant::Vanishing => vanishing::CHECKS,
        Variant::Ultimate => ultimate::CHECKS,
    }
}

pub(super) fn of(facts: &Facts) -> Reason {
    let fits = |check: &Check| match check {
        Check::Deed(deed) => deed(&facts.played),
        Check::Finding(finding) => finding(facts),
    };
    checks(&facts.played).iter().find_map(fits).unwrap_or(Reason::Quiet)
}

/// All that a move does, the most important first.
pub(super) fn deeds(played: &Move) -> impl Iterator<Item = Reason> {
    checks(played).iter().filter_map(|check| match check {
        Check::Deed(deed) => deed(played),
        Check::Finding(_) => None,
    })
}

//! Says why. Each kind of game has a list of checks, and the first that fits gives the reason.

mod common;
mod kinds;
mod misere;
mod rows;
mod sentence;
mod ultimate;
mod vanishing;

use super::facts::Facts;
use crate::game::Variant;
pub use kinds::Reason;
pub(super) use sentence::sentence;

type Check = fn(&Facts) -> Option<Reason>;

pub(super) fn of(played: &Facts) -> Reason {
    let checks = match played.before.rules().variant() {
        Variant::Standard | Variant::ExactFive | Variant::Caro => rows::CHECKS,
        Variant::Misere => misere::CHECKS,
        Variant::Vanishing => vanishing::CHECKS,
        Variant::Ultimate => ultimate::CHECKS,
    };
    checks.iter().find_map(|check| check(played)).unwrap_or(Reason::Quiet)
}

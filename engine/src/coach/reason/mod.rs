//! Says why. Each kind of game has a list of checks, and the first that fits gives the reason.

mod common;
mod kinds;
mod misere;
mod rows;
mod sentence;
mod ultimate;
mod vanishing;

use super::judgement::Judgement;
use crate::game::Lessons;
pub use kinds::Reason;

type Check = fn(&Judgement) -> Option<Reason>;

pub(super) fn of(played: &Judgement) -> Reason {
    let checks = match played.before.rules().approach().lessons {
        Lessons::Rows => rows::CHECKS,
        Lessons::Misere => misere::CHECKS,
        Lessons::Vanishing => vanishing::CHECKS,
        Lessons::Ultimate => ultimate::CHECKS,
    };
    checks.iter().find_map(|check| check(played)).unwrap_or(Reason::Quiet)
}

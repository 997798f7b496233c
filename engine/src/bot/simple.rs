//! The moves that the levels without search hold to be equally good.

use super::lines;
use crate::{
    game::{CellSet, Position, Tactics},
    solver::Outcome,
};

pub(super) fn medium(position: &Position) -> CellSet {
    match position.rules().approach().tactics {
        Tactics::Lines => {
            let (own, theirs) = position.sides();
            let steps = (1..=3).flat_map(|marks| [(own, marks), (theirs, marks)]);
            let mut choices = steps.map(|(side, marks)| lines::lacking(position, side, marks));
            choices.find(|cells| !cells.is_empty()).unwrap_or(position.legal_moves())
        }
        Tactics::Trial => wins(position).or(safe_moves(position)),
    }
}

/// The level plays the lowest of these.
pub(super) fn classic(position: &Position) -> CellSet {
    match position.rules().approach().tactics {
        Tactics::Lines => {
            let (own, theirs) = position.sides();
            let useful = lines::open(position, own).collect::<CellSet>().or(position.legal_moves());
            wins(position).or(lines::lacking(position, theirs, 1)).or(useful)
        }
        Tactics::Trial => medium(position),
    }
}

/// The moves that win at once.
pub(super) fn wins(position: &Position) -> CellSet {
    position.turn().map_or(CellSet::EMPTY, |mover| position.wins_at_once(mover))
}

/// The moves that do not lose at once, or all if each does.
pub(super) fn harmless_moves(position: &Position) -> CellSet {
    let all = position.legal_moves();
    match position.rules().approach().tactics {
        Tactics::Lines => all,
        Tactics::Trial => (all - ending_in(position, Outcome::Loss { plies: 1 })).or(all),
    }
}

/// The harmless moves that do not let the opponent win next, or the best try if there is none.
pub(super) fn safe_moves(position: &Position) -> CellSet {
    let harmless = harmless_moves(position);
    match position.rules().approach().tactics {
        Tactics::Lines => lines::lacking(position, position.sides().1, 1).or(harmless),
        Tactics::Trial => {
            harmless.those(|cell| wins(&position.after(cell)).is_empty()).or(harmless)
        }
    }
}

fn ending_in(position: &Position, outcome: Outcome) -> CellSet {
    position
        .legal_moves()
        .those(|cell| Outcome::of_last_move(position, &position.after(cell)) == Some(outcome))
}

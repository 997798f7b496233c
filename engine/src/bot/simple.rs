//! The moves that the levels without search hold to be equally good.

use super::genre::Scan;
use crate::{
    game::{CellSet, Position},
    solver::Outcome,
};

pub(super) fn medium(position: &Position) -> CellSet {
    match Scan::of(position.rules()) {
        Scan::Lines => {
            let mover = position.mover();
            let fair = position.fair_moves();
            let steps = (1..=3).flat_map(|marks| [(mover, marks), (mover.opponent(), marks)]);
            let mut choices =
                steps.map(|(side, marks)| position.gaps_of_lines_lacking(side, marks) & fair);
            choices.find(|cells| !cells.is_empty()).unwrap_or(fair)
        }
        Scan::Trial => wins(position).or(safe_moves(position)),
    }
}

/// The level plays the lowest of these.
pub(super) fn classic(position: &Position) -> CellSet {
    match Scan::of(position.rules()) {
        Scan::Lines => {
            let useful: CellSet = position.gaps_of_open_lines(position.mover()).collect();
            let fair = position.fair_moves();
            wins(position).or(blocks(position) & fair).or(useful & fair).or(fair)
        }
        Scan::Trial => medium(position),
    }
}

/// The moves that win at once.
pub(super) fn wins(position: &Position) -> CellSet {
    position.turn().map_or(CellSet::EMPTY, |mover| position.wins_at_once(mover))
}

/// The moves that do not lose at once, or all if each does.
pub(super) fn harmless_moves(position: &Position) -> CellSet {
    let all = position.fair_moves();
    match Scan::of(position.rules()) {
        Scan::Lines => all,
        Scan::Trial => (all - ending_in(position, Outcome::Loss { plies: 1 })).or(all),
    }
}

/// The harmless moves that do not let the opponent win next, or the best try if there is none.
pub(super) fn safe_moves(position: &Position) -> CellSet {
    let harmless = harmless_moves(position);
    match Scan::of(position.rules()) {
        Scan::Lines => (blocks(position) & harmless).or(harmless),
        Scan::Trial => harmless.those(|cell| wins(&position.after(cell)).is_empty()).or(harmless),
    }
}

fn blocks(position: &Position) -> CellSet {
    position.gaps_of_lines_lacking(position.mover().opponent(), 1)
}

fn ending_in(position: &Position, outcome: Outcome) -> CellSet {
    position
        .legal_moves()
        .those(|cell| Outcome::of_last_move(position, &position.after(cell)) == Some(outcome))
}

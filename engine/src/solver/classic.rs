//! Every 3×3 outcome, worked out in a millisecond or two when the first one is asked for.

use std::sync::LazyLock;

use super::Outcome;
use crate::game::{Mark, Position, Rules};

const CELLS: u32 = 9;
pub(crate) const SLOTS: usize = 1 << (2 * CELLS);

/// An [`Outcome::code`] plus one for each position; zero where none is known.
static CODES: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut codes = vec![0; SLOTS];
    solve(&mut codes, &Position::empty(Rules::CLASSIC, Mark::X));
    codes
});

pub(super) fn look_up(position: &Position) -> Option<Outcome> {
    slot(position).and_then(|slot| known(CODES[slot]))
}

/// A number below [`SLOTS`] for each 3×3 position. It goes by mover and opponent, not by X and O,
/// so one slot serves either opener.
pub(crate) fn slot(position: &Position) -> Option<usize> {
    let (mover, waiter) = position.sides();
    (position.rules() == Rules::CLASSIC)
        .then(|| (mover.narrow() << CELLS | waiter.narrow()) as usize)
}

fn known(code: u8) -> Option<Outcome> {
    code.checked_sub(1).map(Outcome::from_code)
}

fn solve(codes: &mut [u8], position: &Position) -> Option<Outcome> {
    let slot = slot(position)?;
    known(codes[slot]).or_else(|| {
        let outcome = Outcome::of_best_move(position, |after| solve(codes, after))?;
        codes[slot] = outcome.code() + 1;
        Some(outcome)
    })
}

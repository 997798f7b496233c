//! Every 3×3 outcome, worked out in under a millisecond when the first one is asked for.

use std::sync::LazyLock;

use super::{Analysis, Outcome};
use crate::game::{Mark, Position, Rules};

const CELLS: u32 = 9;
pub(crate) const SLOTS: usize = 1 << (2 * CELLS);

/// An [`Outcome::code`] plus one for each position; zero where none is known.
static CODES: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut codes = vec![0; SLOTS];
    solve(&mut codes, &Position::empty(Rules::CLASSIC, Mark::X), Mark::X);
    codes
});

pub(super) fn look_up(position: &Position, turn: Mark) -> Option<Outcome> {
    slot(position, turn).and_then(|slot| known(CODES[slot]))
}

/// A number below [`SLOTS`] for each 3×3 position. It goes by mover and opponent, not by X and O,
/// so one slot serves either opener.
pub(crate) fn slot(position: &Position, turn: Mark) -> Option<usize> {
    let cells_of = |mark| position.board().cells_of(mark).0 as usize;
    (position.rules() == Rules::CLASSIC)
        .then(|| cells_of(turn) << CELLS | cells_of(turn.opponent()))
}

fn known(code: u8) -> Option<Outcome> {
    code.checked_sub(1).map(Outcome::from_code)
}

fn solve(codes: &mut [u8], position: &Position, turn: Mark) -> Option<Outcome> {
    let slot = slot(position, turn)?;
    known(codes[slot]).or_else(|| {
        let analysis = Analysis::by(position, &mut |next, turn| solve(codes, next, turn).ok_or(()));
        let outcome = analysis.ok()?.outcome()?;
        codes[slot] = outcome.code() + 1;
        Some(outcome)
    })
}

//! Every 3×3 outcome, worked out in under a millisecond when the first one is asked for.

use std::sync::LazyLock;

use super::{Analysis, Outcome};
use crate::game::{Mark, Position, Rules};

const CELLS: u32 = 9;

/// An [`Outcome::code`] plus one for each position; zero where none is known.
static CODES: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut codes = vec![0; 1 << (2 * CELLS)];
    solve(&mut codes, &Position::empty(Rules::CLASSIC, Mark::X), Mark::X);
    codes
});

pub(super) fn look_up(position: &Position, turn: Mark) -> Option<Outcome> {
    if position.rules() == Rules::CLASSIC { known(&CODES, position, turn) } else { None }
}

/// Indexes by mover and opponent, not by X and O, so one entry serves either opener.
fn slot(position: &Position, turn: Mark) -> usize {
    let board = position.board();
    (board.cells_of(turn).0 << CELLS | board.cells_of(turn.opponent()).0) as usize
}

fn known(codes: &[u8], position: &Position, turn: Mark) -> Option<Outcome> {
    codes[slot(position, turn)].checked_sub(1).map(Outcome::from_code)
}

fn solve(codes: &mut [u8], position: &Position, turn: Mark) -> Option<Outcome> {
    known(codes, position, turn).or_else(|| {
        let analysis = Analysis::by(position, &mut |next, turn| solve(codes, next, turn).ok_or(()));
        let outcome = analysis.ok()?.outcome()?;
        codes[slot(position, turn)] = outcome.code() + 1;
        Some(outcome)
    })
}

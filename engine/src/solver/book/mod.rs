//! The opening book: the outcome of every 5×5, four-in-a-row position of up to seven marks.
//!
//! `book.bin` holds one [`Outcome::code`] in five bits per position, lowest bit first, in the
//! order of [`index`]. It has no keys. `tictactoe book` writes it.

mod index;

use std::{num::NonZero, thread};

use super::{Outcome, Solver};
use crate::game::{Position, Rules};

pub(super) const RULES: Rules = Rules::of(5, 4);
pub(super) const MAX_MARKS: usize = 7;
const CODE_BITS: usize = 5;
static BOOK: &[u8] = include_bytes!("book.bin");

pub(super) fn look_up(position: &Position) -> Option<Outcome> {
    let bit = index::of(position)? * CODE_BITS;
    let word = u16::from_le_bytes(*BOOK.get(bit / 8..)?.first_chunk()?);
    Some(Outcome::from_code((word >> (bit % 8)) as u8 & ((1 << CODE_BITS) - 1)))
}

/// Solves the whole book on all cores, and returns the contents of `book.bin`.
pub fn generate() -> Vec<u8> {
    let mut codes = vec![0; index::len()];
    let share = codes.len().div_ceil(thread::available_parallelism().map_or(1, NonZero::get));
    thread::scope(|scope| {
        for (part, codes) in codes.chunks_mut(share).enumerate() {
            scope.spawn(move || {
                let mut solver = Solver::without_book();
                for (code, position) in codes.iter_mut().zip(index::positions().skip(part * share))
                {
                    *code = solve(&mut solver, &position);
                }
            });
        }
    });
    pack(&codes)
}

/// A finished game is never looked up, so its entry is left at zero.
fn solve(solver: &mut Solver, position: &Position) -> u8 {
    position.turn().map_or(0, |turn| {
        let Ok(outcome) = solver.oracle()(position, turn);
        outcome.code()
    })
}

fn pack(codes: &[u8]) -> Vec<u8> {
    // A spare byte lets a reader always take two.
    let mut bytes = vec![0; (codes.len() * CODE_BITS).div_ceil(8) + 1];
    for (bit, &code) in (0..).step_by(CODE_BITS).zip(codes) {
        let [low, high] = (u16::from(code) << (bit % 8)).to_le_bytes();
        bytes[bit / 8] |= low;
        bytes[bit / 8 + 1] |= high;
    }
    bytes
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn the_book_has_an_entry_for_each_position_and_fits_in_two_mebibytes() {
        assert_eq!(index::positions().count(), index::len());
        assert_eq!(BOOK.len(), pack(&vec![0; index::len()]).len());
        assert!(BOOK.len() <= 2 << 20);
    }

    #[test]
    fn a_seeded_sample_of_entries_matches_the_search() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut solver = Solver::without_book();
        let mut checked = [0; MAX_MARKS + 1];
        for position in index::positions() {
            let marks = position.board().taken().len();
            // Early positions are few, so they are drawn more often.
            if rng.random_ratio(1, [1, 3, 20, 100, 200, 300, 500, 1000][marks]) {
                let entry = look_up(&position).unwrap();
                assert_eq!(entry.code(), solve(&mut solver, &position), "\n{}", position.board());
                checked[marks] += 1;
            }
        }
        assert!(checked.iter().all(|&count| count > 0), "{checked:?}");
    }
}

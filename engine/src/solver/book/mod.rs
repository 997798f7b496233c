//! The opening book: the outcome of every early position on the boards that are slow to solve.
//!
//! `book.bin` holds one [`Outcome::code`] in five bits per position, board after board and each in
//! the order of its [`Index`]. It has no keys. The low four bits of all codes come first, and then
//! their fifth bits, which gzip shrinks a fifth more than whole codes. `tictactoe book` writes it.

pub(super) mod generate;
mod index;

use std::sync::LazyLock;

use super::Outcome;
use crate::game::{Position, Rules, Shape};
use index::Index;

/// Each board, with the most marks that its positions have.
const BOARDS: [(Rules, usize); 4] = [
    (Rules::of(5, 4), 7),
    (Rules::on(Shape { width: 6, height: 5 }, 4), 5),
    (Rules::of(6, 4), 5),
    (Rules::on(Shape { width: 6, height: 4 }, 4), 6),
];
static BOOK: &[u8] = include_bytes!("book.bin");
static INDEXES: LazyLock<[Index; BOARDS.len()]> =
    LazyLock::new(|| BOARDS.map(|(rules, max_marks)| Index::new(rules, max_marks)));

pub(super) fn covers(rules: Rules, marks: usize) -> bool {
    board_for(rules, marks).is_some()
}

pub(super) fn look_up(position: &Position) -> Option<Outcome> {
    let board = board_for(position.rules(), position.board().taken().len())?;
    let before: usize = INDEXES[..board].iter().map(|index| index.len).sum();
    Some(Outcome::from_code(code_at(BOOK, before + INDEXES[board].of(position)?)?))
}

fn board_for(rules: Rules, marks: usize) -> Option<usize> {
    let turned =
        Rules::on(rules.shape().transposed(), rules.win_length()).played_as(rules.variant());
    BOARDS.iter().position(|&(own, most)| marks <= most && (own == rules || own == turned))
}

fn code_at(book: &[u8], nth: usize) -> Option<u8> {
    let (nibbles, fifth_bits) = book.split_at(book.len() / 5 * 4);
    let low = nibbles.get(nth / 2)? >> (nth % 2 * 4) & 15;
    let high = fifth_bits.get(nth / 8)? >> (nth % 8) & 1;
    Some(high << 4 | low)
}

fn pack(codes: &[u8]) -> Vec<u8> {
    let mut fifth_bits = vec![0; codes.len().div_ceil(8)];
    let mut nibbles = vec![0; 4 * fifth_bits.len()];
    for (nth, code) in codes.iter().enumerate() {
        nibbles[nth / 2] |= (code & 15) << (nth % 2 * 4);
        fifth_bits[nth / 8] |= (code >> 4) << (nth % 8);
    }
    [nibbles, fifth_bits].concat()
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

    use super::*;

    #[test]
    fn the_book_has_an_entry_for_each_position_and_fits_in_six_mebibytes() {
        for (index, (_, most)) in INDEXES.iter().zip(BOARDS) {
            let with = |marks| {
                let openings = index.openings(marks).iter();
                openings.flat_map(move |&opening| index.positions(marks, opening))
            };
            let entries = (0..=most).flat_map(with).map(|position| index.of(&position).unwrap());
            assert!(entries.eq(0..index.len));
        }
        let entries = INDEXES.iter().map(|index| index.len).sum();
        assert_eq!(BOOK.len(), pack(&vec![0; entries]).len());
        assert!(BOOK.len() <= 6 << 20);
        let codes: Vec<u8> = (0..entries).map(|nth| code_at(BOOK, nth).unwrap()).collect();
        assert!(pack(&codes) == BOOK);
    }

    #[test]
    fn a_seeded_sample_of_entries_matches_the_search() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut table = None;
        for (index, (_, most)) in INDEXES.iter().zip(BOARDS) {
            for marks in (0..=most).flat_map(|marks| vec![marks; 1 + marks * marks * marks]) {
                let opening = *index.openings(marks).choose(&mut rng).unwrap();
                let positions: Vec<_> = index.positions(marks, opening).collect();
                let position = positions[rng.random_range(0..positions.len())];
                if position.turn().is_some() {
                    let searched = Some(generate::search(&position, &mut table));
                    assert_eq!(look_up(&position), searched, "\n{}", position.board());
                }
            }
        }
    }
}

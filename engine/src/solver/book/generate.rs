//! Solves the book: the positions with the most marks by search, and the others from those.

use std::{
    num::NonZero,
    sync::{Mutex, mpsc},
    thread,
};

use super::{BOARDS, INDEXES, index::Index, pack};
use crate::solver::{Outcome, Solver};

/// Solves the whole book on all cores, and returns the contents of `book.bin`.
pub fn generate_book() -> Vec<u8> {
    generate_book_with(|_, _| ())
}

/// As [`generate_book`], and tells `progress` how many steps are done, of how many.
pub fn generate_book_with(mut progress: impl FnMut(usize, usize)) -> Vec<u8> {
    let boards = || INDEXES.iter().zip(BOARDS.map(|(_, most)| most));
    let mut done = 0;
    let steps = boards().map(|(index, most)| index.openings(most).len()).sum();
    let mut step = || {
        done += 1;
        progress(done, steps);
    };
    pack(&boards().flat_map(|(index, most)| solve(index, most, &mut step)).collect::<Vec<_>>())
}

/// A finished game is never looked up, so its entry is left at zero.
fn solve(index: &Index, most: usize, step: &mut impl FnMut()) -> Vec<u8> {
    let mut codes = vec![0; index.len];
    let openings = Mutex::new(index.openings(most).iter());
    let (solved, results) = mpsc::channel();
    thread::scope(|scope| {
        for solved in vec![solved; thread::available_parallelism().map_or(1, NonZero::get)] {
            let openings = &openings;
            scope.spawn(move || {
                let mut solver = Solver::without_book();
                while let Some(&opening) = openings.lock().ok().and_then(|mut left| left.next()) {
                    let positions = index.positions(most, opening).filter(|at| at.turn().is_some());
                    let entry =
                        |at| Some((index.of(&at)?, solver.exact().outcome(&at).ok()?.code()));
                    let _ = solved.send(positions.filter_map(entry).collect::<Vec<_>>());
                }
            });
        }
        for entries in results {
            entries.into_iter().for_each(|(entry, code)| codes[entry] = code);
            step();
        }
    });
    for marks in (0..most).rev() {
        for position in index.openings(marks).iter().flat_map(|&at| index.positions(marks, at)) {
            let known = |after: &_| Some(Outcome::from_code(codes[index.of(after)?]));
            if let Some((entry, best)) =
                index.of(&position).zip(Outcome::of_best_move(&position, known))
            {
                codes[entry] = best.code();
            }
        }
    }
    codes
}

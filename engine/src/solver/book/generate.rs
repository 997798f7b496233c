//! Solves the book: the positions with the most marks by search, and the others from those.

use std::{
    num::NonZero,
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc,
    },
    thread,
};

use super::{BOARDS, INDEXES, index::Index, pack};
use crate::{
    game::Position,
    nodes::NodeCounter,
    solver::{ExactSolver, Outcome, SolverKind, TranspositionTable},
};

/// Solves the whole book on all cores, and returns the contents of `book.bin`. It tells `progress`
/// how many steps are done, of how many.
pub fn generate_book(mut progress: impl FnMut(usize, usize)) -> Vec<u8> {
    let boards = || INDEXES.iter().zip(BOARDS.map(|(_, most_marks)| most_marks));
    let steps = boards().map(|(index, most_marks)| index.openings(most_marks).len()).sum();
    let mut done = 0;
    let mut book = Vec::new();
    for (index, most_marks) in boards() {
        // A finished game is never looked up, so its entry is left at zero.
        let mut codes = vec![0; index.len];
        search_all(index, most_marks, &mut codes, || {
            done += 1;
            progress(done, steps);
        });
        for marks in (0..most_marks).rev() {
            back_up(index, marks, &mut codes);
        }
        book.extend(codes);
    }
    pack(&book)
}

/// The outcome of a position that is on, without the book.
pub(super) fn search(position: &Position, table: &mut Option<TranspositionTable>) -> Outcome {
    let mut nodes = 0;
    let counter = NodeCounter::new(&mut nodes, &|| true);
    let mut exact = ExactSolver::new(SolverKind::Standard, table, false, counter);
    exact.outcome(position).expect("this counter has no limit")
}

/// Fills in the positions of `marks` marks by search. Each of their openings is one `step`.
fn search_all(index: &Index, marks: usize, codes: &mut [u8], mut step: impl FnMut()) {
    let next_opening = AtomicUsize::new(0);
    let (sender, results) = mpsc::channel();
    let work = |sender: mpsc::Sender<Vec<(usize, u8)>>| {
        let mut table = None;
        while let Some(&opening) =
            index.openings(marks).get(next_opening.fetch_add(1, Ordering::Relaxed))
        {
            let open = index.positions(marks, opening).filter(|position| position.turn().is_some());
            let entry =
                |position| Some((index.of(&position)?, search(&position, &mut table).code()));
            let _ = sender.send(open.filter_map(entry).collect());
        }
    };
    thread::scope(|scope| {
        for sender in vec![sender; thread::available_parallelism().map_or(1, NonZero::get)] {
            scope.spawn(|| work(sender));
        }
        for entries in results {
            for (entry, code) in entries {
                codes[entry] = code;
            }
            step();
        }
    });
}

/// Fills in the positions of `marks` marks from those of one more.
fn back_up(index: &Index, marks: usize, codes: &mut [u8]) {
    for &opening in index.openings(marks) {
        for position in index.positions(marks, opening) {
            let known = |after: &_| Some(Outcome::from_code(codes[index.of(after)?]));
            if let Some(best) = Outcome::of_best_move(&position, known)
                && let Some(entry) = index.of(&position)
            {
                codes[entry] = best.code();
            }
        }
    }
}

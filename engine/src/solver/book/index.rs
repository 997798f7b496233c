//! Numbers the positions of the book without gaps.
//!
//! Positions are ordered by their count of marks, then by the opener's cells, then by the other
//! player's. Of the eight rotations and reflections of the opener's cells, only the lowest has
//! entries, which makes the book nearly eight times smaller.

use std::sync::LazyLock;

use super::{MAX_MARKS, RULES};
use crate::game::{Cell, CellSet, Mark, Position};

const SIZE: u8 = 5;
const CELLS: usize = 25;
const SYMMETRIES: u8 = 8;

/// The positions with one count of marks.
struct Section {
    first_entry: usize,
    /// The opener's cells, each set the lowest of its images; ascending.
    openings: Vec<CellSet>,
    /// How many ways the other player's marks fit around one opening.
    replies: usize,
}

static SECTIONS: LazyLock<Vec<Section>> = LazyLock::new(|| {
    let mut entries = 0;
    let section = |marks: usize| {
        let opening_marks = marks.div_ceil(2);
        let is_lowest = |&cells: &CellSet| image(cells, lowering(cells)) == cells;
        let openings: Vec<_> = subsets(RULES.cells(), opening_marks).filter(is_lowest).collect();
        let (first_entry, replies) = (entries, binomial(CELLS - opening_marks, marks / 2));
        entries += openings.len() * replies;
        Section { first_entry, openings, replies }
    };
    (0..=MAX_MARKS).map(section).collect()
});

pub(super) fn len() -> usize {
    SECTIONS.iter().map(|section| section.openings.len() * section.replies).sum()
}

/// The entry for `position`, if the book covers it.
pub(super) fn of(position: &Position) -> Option<usize> {
    if position.rules() != RULES {
        return None;
    }
    let board = position.board();
    let section = SECTIONS.get(board.taken().len())?;
    let opening = board.cells_of(position.first());
    let symmetry = lowering(opening);
    let (opening, reply) = (image(opening, symmetry), image(board.taken() - opening, symmetry));

    // The combinatorial number system, over the cells that the opening leaves free.
    let place = |cell: Cell| cell.index() - opening.iter().filter(|&taken| taken < cell).count();
    let rank: usize = (1..).zip(reply.iter()).map(|(nth, cell)| binomial(place(cell), nth)).sum();
    Some(
        section.first_entry
            + section.openings.binary_search(&opening).ok()? * section.replies
            + rank,
    )
}

/// The position of each entry, in order.
pub(super) fn positions() -> impl Iterator<Item = Position> {
    SECTIONS.iter().enumerate().flat_map(|(marks, section)| {
        section.openings.iter().flat_map(move |&opening| {
            let replies = subsets(RULES.cells() - opening, marks / 2);
            replies.filter_map(move |reply| played_in_turn(opening, reply))
        })
    })
}

fn played_in_turn(opening: CellSet, reply: CellSet) -> Option<Position> {
    let mut cells = [opening.iter(), reply.iter()];
    let mut moves = (0..).map_while(|ply: usize| cells[ply % 2].next());
    moves.try_fold(Position::empty(RULES, Mark::X), |position, cell| position.play(cell).ok())
}

/// Every choice of `count` of `cells`, ascending.
fn subsets(cells: CellSet, count: usize) -> Box<dyn Iterator<Item = CellSet>> {
    if count == 0 {
        return Box::new(std::iter::once(CellSet::EMPTY));
    }
    Box::new(cells.iter().flat_map(move |highest| {
        let below = cells.iter().filter(|&cell| cell < highest).collect();
        subsets(below, count - 1).map(move |rest| rest | highest)
    }))
}

fn binomial(n: usize, k: usize) -> usize {
    (0..k).fold(1, |ways, chosen| ways * n.saturating_sub(chosen) / (chosen + 1))
}

/// The symmetry under which `cells` have their lowest image.
fn lowering(cells: CellSet) -> u8 {
    (0..SYMMETRIES).min_by_key(|&symmetry| image(cells, symmetry)).unwrap_or(0)
}

/// The three bits of `symmetry` flip the rows, flip the columns and swap the two.
fn image(cells: CellSet, symmetry: u8) -> CellSet {
    let flipped = |along: u8, bit: u8| if symmetry & bit == 0 { along } else { SIZE - 1 - along };
    let moved = |cell: Cell| {
        let (row, col) = (flipped(cell.0 / SIZE, 1), flipped(cell.0 % SIZE, 2));
        Cell(if symmetry & 4 == 0 { row * SIZE + col } else { col * SIZE + row })
    };
    cells.iter().map(moved).collect()
}

//! Numbers the positions of one board's book without gaps.
//!
//! Positions are ordered by their count of marks, then by the opener's cells, then by the other
//! player's. Of the rotations and reflections of the opener's cells, only the lowest has entries,
//! which makes the book nearly eight times smaller, or four on a board that is not square.

use crate::game::{Cell, CellSet, Mark, Position, Rules, Shape};

const TRANSPOSITION: u8 = 4;

pub(super) struct Index {
    rules: Rules,
    sections: Vec<Section>,
    pub len: usize,
}

/// The positions with one count of marks.
struct Section {
    first_entry: usize,
    /// The opener's cells, each set the lowest of its images; ascending.
    openings: Vec<CellSet>,
    /// How many ways the other player's marks fit around one opening.
    replies: usize,
}

impl Index {
    pub fn new(rules: Rules, max_marks: usize) -> Self {
        let shape = rules.shape();
        let mut len = 0;
        let section = |marks: usize| {
            let opening_marks = marks.div_ceil(2);
            let is_lowest = |&cells: &CellSet| shape.image(cells, lowering(shape, cells)) == cells;
            let openings: Vec<_> =
                subsets(rules.cells(), opening_marks).filter(is_lowest).collect();
            let replies = binomial(usize::from(shape.area()) - opening_marks, marks / 2);
            let first_entry = len;
            len += openings.len() * replies;
            Section { first_entry, openings, replies }
        };
        Self { rules, sections: (0..=max_marks).map(section).collect(), len }
    }

    /// The entry for `position`, which is on this board or on the same one turned on its side.
    pub fn of(&self, position: &Position) -> Option<usize> {
        let board = position.board();
        let shape = self.rules.shape();
        let section = self.sections.get(board.taken().len())?;
        let mut sides =
            [position.first(), position.first().opponent()].map(|mark| board.cells_of(mark));
        if board.shape() != shape {
            sides = sides.map(|cells| board.shape().image(cells, TRANSPOSITION));
        }
        let symmetry = lowering(shape, sides[0]);
        let [opening, reply] = sides.map(|cells| shape.image(cells, symmetry));

        // The combinatorial number system, over the cells that the opening leaves free.
        let place =
            |cell: Cell| cell.index() - opening.iter().filter(|&taken| taken < cell).count();
        let rank: usize =
            (1..).zip(reply.iter()).map(|(nth, cell)| binomial(place(cell), nth)).sum();
        Some(
            section.first_entry
                + section.openings.binary_search(&opening).ok()? * section.replies
                + rank,
        )
    }

    /// The opener's cells in the positions of `marks` marks.
    pub fn openings(&self, marks: usize) -> &[CellSet] {
        &self.sections[marks].openings
    }

    /// The positions of `marks` marks with this `opening`, in the order of their entries.
    pub fn positions(&self, marks: usize, opening: CellSet) -> impl Iterator<Item = Position> {
        subsets(self.rules.cells() - opening, marks / 2).map(move |reply| {
            let mut cells = [opening.iter(), reply.iter()];
            let moves = (0..).map_while(|ply: usize| cells[ply % 2].next());
            moves.fold(Position::empty(self.rules, Mark::X), |position, cell| position.after(cell))
        })
    }
}

/// Every choice of `count` of `cells`, ascending.
fn subsets(cells: CellSet, count: usize) -> Box<dyn Iterator<Item = CellSet>> {
    if count == 0 {
        return Box::new(std::iter::once(CellSet::EMPTY));
    }
    Box::new(cells.iter().flat_map(move |highest| {
        subsets(cells & CellSet::up_to(highest.0), count - 1).map(move |rest| rest | highest)
    }))
}

fn binomial(n: usize, k: usize) -> usize {
    (0..k).fold(1, |ways, chosen| ways * n.saturating_sub(chosen) / (chosen + 1))
}

/// The symmetry under which `cells` have their lowest image.
fn lowering(shape: Shape, cells: CellSet) -> u8 {
    // Most of a look-up's time goes here, so all images are made in one pass, each in one word.
    let mut images = [0_u64; 8];
    for cell in cells.iter() {
        for (image, moved) in images.iter_mut().zip(shape.images_of(cell)) {
            *image |= 1 << moved.0;
        }
    }
    (0..shape.symmetries()).min_by_key(|&symmetry| images[usize::from(symmetry)]).unwrap_or(0)
}

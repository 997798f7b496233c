//! The strongest play there is: perfect where the game is solved, and a search elsewhere.

use crate::{
    engine::MoveRng,
    game::{CRAMPED_BOARD, Cell, CellSet, Position},
    nodes::{NodeCounter, Stopped},
    search::{Budget, Noise, SearchKind, SearchLimits, Searcher},
};

// How much worse than the best, in expected points, a move may look and still be chosen. A rote
// player needs the opening to repeat, so that varies most.
pub(super) const OPENING_VARIETY: f32 = 0.14;
const EARLY_VARIETY: f32 = 0.07;
const LATE_VARIETY: f32 = 0.012;
/// The opening ends with this many marks, and the early game with the next.
const OPENING_MARKS: usize = 4;
const EARLY_MARKS: usize = 10;

pub(super) fn variety(position: &Position) -> f32 {
    match position.board().taken().len() {
        ..OPENING_MARKS => OPENING_VARIETY,
        OPENING_MARKS..EARLY_MARKS => EARLY_VARIETY,
        EARLY_MARKS.. => LATE_VARIETY,
    }
}

/// The variety of `hard` itself, which should cost no more than it must. After the opening, a large
/// board has so many moves that are nearly as good that half is enough.
pub(super) fn least_variety(position: &Position) -> f32 {
    let is_large = position.rules().shape().area() > CRAMPED_BOARD;
    let is_opening = position.board().taken().len() < OPENING_MARKS;
    if is_large && !is_opening { variety(position) / 2.0 } else { variety(position) }
}

/// The search's move, or one of its images where the board is symmetric.
pub(super) fn searched(
    position: &Position,
    kind: SearchKind,
    budget: Budget,
    variety: f32,
    rng: &mut MoveRng,
    counter: &mut NodeCounter,
) -> Result<Option<Cell>, Stopped> {
    let noise = Noise { seed: rng.seed(), points: variety };
    let limits = SearchLimits { noise, ..SearchLimits::for_a_move(budget) };
    let best =
        Searcher::new(position.rules(), budget).rank(position, limits, counter).moves[0].cell;
    counter.check()?;
    Ok(match kind {
        SearchKind::Rows => rng.pick(images(position, best)),
        // The marks do not tell the whole state.
        SearchKind::Ultimate => Some(best),
    })
}

/// Where `cell` goes under the symmetries that leave the marks as they are.
fn images(position: &Position, cell: Cell) -> CellSet {
    let shape = position.rules().shape();
    let (own, theirs) = position.sides();
    let holds = |&symmetry: &u8| {
        shape.image(own, symmetry) == own && shape.image(theirs, symmetry) == theirs
    };
    let symmetries = (0..shape.symmetries()).filter(holds);
    symmetries.map(|symmetry| shape.image(cell.into(), symmetry)).collect()
}

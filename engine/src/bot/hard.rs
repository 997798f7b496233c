//! The strongest play there is: perfect where the game is solved, and a search elsewhere.

use std::sync::LazyLock;

use super::{lines, rng::MoveRng};
use crate::{
    game::{
        CRAMPED_BOARD, Cell, CellSet, Mark, Position, Rules, SMALL_BOARD, SearchKind, SolverKind,
        Tactics,
    },
    nodes::{NodeCounter, Stopped},
    search::{Budget, Noise, SearchLimits, Searcher},
    solver::{ExactSolver, Outcome, classic},
};

/// Beyond a small board a trap counts only if it is this short; longer ones cost too much to find.
const SHORT_TRAP: Outcome = Outcome::Loss { plies: 8 };

// How much worse than the best, in expected points, a move may look and still be chosen. A rote
// player needs the opening to repeat, so that varies most.
pub(super) const OPENING_VARIETY: f32 = 0.14;
const EARLY_VARIETY: f32 = 0.07;
const LATE_VARIETY: f32 = 0.012;
/// The opening ends with this many marks, and the early game with the next.
const OPENING_MARKS: usize = 4;
const EARLY_MARKS: usize = 10;

/// The choices in each 3×3 position, by [`classic::slot`]. Most games are on 3×3, and working
/// them out afresh would take as long as the rest of a request.
static CLASSIC_CHOICES: LazyLock<Vec<u16>> = LazyLock::new(|| {
    let mut table = None;
    let mut nodes = 0;
    let counter = NodeCounter::new(&mut nodes, &|| true);
    let mut exact = ExactSolver::new(SolverKind::Standard, &mut table, true, counter);
    let mut choices = vec![0; classic::SLOTS];
    let mut unseen = vec![Position::empty(Rules::CLASSIC, Mark::X)];
    while let Some(position) = unseen.pop() {
        if let Some(slot) = classic::slot(&position)
            && position.turn().is_some()
            && choices[slot] == 0
        {
            let cells = trickiest(&position, &mut exact).expect("this counter has no limit");
            choices[slot] = cells.narrow() as u16;
            unseen.extend(position.successors().map(|(_, after)| after));
        }
    }
    choices
});

/// The moves that `hard` holds to be equally good in a solved game that is on.
pub(super) fn choices(position: &Position, exact: &mut ExactSolver) -> Result<CellSet, Stopped> {
    match classic::slot(position) {
        Some(slot) => Ok(CellSet::from_narrow(CLASSIC_CHOICES[slot].into())),
        None => trickiest(position, exact),
    }
}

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
    let best = Searcher::new(kind, budget).rank(position, limits, counter).moves[0].cell;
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

/// The best moves, and of those the ones that give the opponent most room to go wrong.
fn trickiest(position: &Position, exact: &mut ExactSolver) -> Result<CellSet, Stopped> {
    let (outcome, best) = exact.best_moves(position)?;
    match outcome {
        _ if !best.has_several() => Ok(best),
        Outcome::Win { .. } | Outcome::Loss { plies: 1 } => Ok(best),
        Outcome::Draw => most_traps(position, best, exact),
        Outcome::Loss { plies } => {
            fewest_wins(position, best, Outcome::Win { plies: plies - 1 }, exact)
        }
    }
}

/// Those of `moves` that leave the most losing replies, and then build most towards a line.
fn most_traps(
    position: &Position,
    moves: CellSet,
    exact: &mut ExactSolver,
) -> Result<CellSet, Stopped> {
    let rules = position.rules();
    let escape = if rules.shape().area() > SMALL_BOARD { SHORT_TRAP } else { Outcome::Draw };
    let mut trickiest = CellSet::EMPTY;
    let mut top = (0, 0);
    for cell in moves.iter() {
        let after = position.after(cell);
        let mut traps = 0;
        for reply in after.legal_moves().iter() {
            traps += u32::from(!exact.move_reaches(&after, reply, escape)?);
        }
        let promise = match rules.approach().tactics {
            Tactics::Lines => (traps, lines::progress(position, position.sides().0, cell)),
            Tactics::Trial => (traps, 0),
        };
        if promise > top {
            trickiest = cell.into();
            top = promise;
        } else if promise == top {
            trickiest = trickiest | cell;
        }
    }
    Ok(trickiest)
}

/// Those of `moves` that leave the opponent the fewest ways to its fastest `win`.
fn fewest_wins(
    position: &Position,
    moves: CellSet,
    win: Outcome,
    exact: &mut ExactSolver,
) -> Result<CellSet, Stopped> {
    let mut stubbornest = CellSet::EMPTY;
    let mut fewest = usize::MAX;
    // A reply that wins against one move mostly wins against the next, so it is tried first.
    let mut known_wins = CellSet::EMPTY;
    for cell in moves.iter() {
        let after = position.after(cell);
        let mut wins = 0;
        let replies = after.legal_moves();
        for reply in (replies & known_wins).iter().chain((replies - known_wins).iter()) {
            if wins <= fewest && exact.move_reaches(&after, reply, win)? {
                wins += 1;
                known_wins = known_wins | reply;
            }
        }
        if wins < fewest {
            stubbornest = cell.into();
            fewest = wins;
        } else if wins == fewest {
            stubbornest = stubbornest | cell;
        }
    }
    Ok(stubbornest)
}

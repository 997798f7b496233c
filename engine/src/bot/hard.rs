//! The strongest play there is: perfect where the game is solved, and a search elsewhere.

use std::sync::LazyLock;

use super::{lines, rng::MoveRng};
use crate::{
    game::{Cell, CellSet, Mark, Position, Rules, Tactics},
    nodes::{NodeCounter, Stopped},
    search::{Budget, Limits, Noise, Searcher},
    solver::{ExactSolver, Outcome, Solver, classic},
};

/// On more than 25 cells a trap counts only if it is this short; longer ones cost too much to find.
const SHORT_TRAP: Outcome = Outcome::Loss { plies: 8 };

/// The choices in each 3×3 position, by [`classic::slot`]. Most games are on 3×3, and working
/// them out afresh would take as long as the rest of a request.
static CLASSIC_CHOICES: LazyLock<Vec<u16>> = LazyLock::new(|| {
    let mut choices = vec![0; classic::SLOTS];
    let mut solver = Solver::for_look_ups();
    let mut unseen = vec![Position::empty(Rules::CLASSIC, Mark::X)];
    while let Some(position) = unseen.pop() {
        if let Some(slot) = classic::slot(&position).filter(|&slot| choices[slot] == 0) {
            choices[slot] = solver.unhurried(|exact| trickiest(&position, exact)).narrow() as u16;
            unseen.extend(
                position
                    .successors()
                    .map(|(_, after)| after)
                    .filter(|after| after.turn().is_some()),
            );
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

/// How much worse than the best, in expected points, a move may look and still be chosen. A rote
/// player needs the opening to repeat, so that varies most.
pub(super) fn variety(position: &Position) -> f32 {
    match position.board().taken().len() {
        ..4 => 0.14,
        4..10 => 0.07,
        10.. => 0.012,
    }
}

/// The variety of `hard` itself, which should cost no more than it must. A large board has so many
/// moves that are nearly as good that half is enough.
pub(super) fn least_variety(position: &Position) -> f32 {
    variety(position) / if position.rules().shape().area() > 100 { 2.0 } else { 1.0 }
}

/// The search's move, or one of its images where the board is symmetric.
pub(super) fn searched(
    position: &Position,
    budget: Budget,
    variety: f32,
    rng: &mut MoveRng,
    counter: &mut NodeCounter,
) -> Result<Option<Cell>, Stopped> {
    let limits =
        Limits { noise: Noise { seed: rng.seed(), points: variety }, ..Limits::for_a_move(budget) };
    let best = Searcher::new(position.rules(), budget)
        .map(|mut searcher| searcher.rank(position, limits, counter).moves[0].cell);
    counter.check()?;
    match position.rules().approach().tactics {
        Tactics::Lines => {}
        // The marks may not tell the whole state.
        Tactics::Trial => return Ok(best),
    }
    let shape = position.rules().shape();
    let (own, theirs) = position.sides();
    let holds =
        |&symmetry: &u8| [own, theirs].iter().all(|&cells| shape.image(cells, symmetry) == cells);
    let images = (0..shape.symmetries())
        .filter(holds)
        .map(|symmetry| shape.image(best.into_iter().collect(), symmetry));
    Ok(rng.pick(images.collect()))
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
    let escape = if rules.shape().area() > 25 { SHORT_TRAP } else { Outcome::Draw };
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

//! Perfect play in a solved game, and the choice among moves that are equally good.

use std::sync::LazyLock;

use super::MoveRng;
use crate::{
    game::{Cell, CellSet, Mark, Position, Rules, SMALL_BOARD},
    nodes::{NodeCounter, Stopped},
    search::{Candidate, Ranking},
    solver::{Analysis, ExactSolver, Outcome, SolverKind, classic},
};

/// Beyond a small board a trap counts only if it is this short; longer ones cost too much to find.
const SHORT_TRAP: Outcome = Outcome::Loss { plies: 8 };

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

pub(super) fn ranking(
    position: &Position,
    top: usize,
    exact: &mut ExactSolver,
) -> Result<Ranking, Stopped> {
    let outcome = exact.outcome(position)?;
    let best = best_move(position, exact)?;
    let mut ranked = Vec::from_iter(best.map(|cell| (cell, outcome)));
    if top > 1 {
        let analysis = Analysis::of(position, exact)?;
        let others = analysis.moves().iter().filter(|other| Some(other.cell) != best);
        ranked.extend(others.take(top - 1).map(|other| (other.cell, other.outcome)));
    }
    let mut moves = Vec::new();
    for (cell, outcome) in ranked {
        let line = line_from(position, cell, outcome, exact)?;
        moves.push(Candidate { cell, outcome: Some(outcome), score: outcome.score(), line });
    }
    Ok(Ranking { moves, outcome: Some(outcome) })
}

/// The play from `first`, which has this `outcome`, to the end of a win or a loss.
fn line_from(
    position: &Position,
    first: Cell,
    outcome: Outcome,
    exact: &mut ExactSolver,
) -> Result<Vec<Cell>, Stopped> {
    let mut position = position.after(first);
    let mut line = vec![first];
    for _ in 1..outcome.plies().unwrap_or(1) {
        let Some(cell) = best_move(&position, exact)? else { break };
        line.push(cell);
        position = position.after(cell);
    }
    Ok(line)
}

pub(super) fn best_move(
    position: &Position,
    exact: &mut ExactSolver,
) -> Result<Option<Cell>, Stopped> {
    Ok(MoveRng::new(position, 0).pick(choices(position, exact)?))
}

/// The same as [`best_move`], for one who knows the `outcome` and the `best` moves.
pub(crate) fn best_of(
    position: &Position,
    outcome: Outcome,
    best: CellSet,
    exact: &mut ExactSolver,
) -> Result<Option<Cell>, Stopped> {
    let choices = match classic::slot(position) {
        Some(_) => choices(position, exact)?,
        None => trickiest_of(position, outcome, best, exact)?,
    };
    Ok(MoveRng::new(position, 0).pick(choices))
}

/// The best moves, and of those the ones that give the opponent most room to go wrong.
fn trickiest(position: &Position, exact: &mut ExactSolver) -> Result<CellSet, Stopped> {
    let (outcome, best) = exact.best_moves(position)?;
    trickiest_of(position, outcome, best, exact)
}

fn trickiest_of(
    position: &Position,
    outcome: Outcome,
    best: CellSet,
    exact: &mut ExactSolver,
) -> Result<CellSet, Stopped> {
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
    let builds_lines = SolverKind::of(rules) == Some(SolverKind::Standard);
    let mut trickiest = CellSet::EMPTY;
    let mut top = (0, 0);
    for cell in moves.iter() {
        let after = position.after(cell);
        let mut traps = 0;
        for reply in after.legal_moves().iter() {
            traps += u32::from(!exact.move_reaches(&after, reply, escape)?);
        }
        let promise = (traps, if builds_lines { progress(position, cell) } else { 0 });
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

/// Counts the open lines through `cell`, each twice over for every mark that it already has.
fn progress(position: &Position, cell: Cell) -> u32 {
    let length = usize::from(position.rules().win_length());
    let open = position.gaps_of_open_lines(position.mover());
    let through = open.filter(|lacking| lacking.contains(cell));
    through.map(|lacking| 1 << (length - lacking.len())).sum()
}

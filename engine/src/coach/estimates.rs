//! Estimates how an unsolved game stood at each move, on one budget for all of it.
//!
//! It goes from the end backwards with one [`Searcher`], so that late proofs inform early moves.
//! Each position gets a glance, and the rest of the budget goes where the game turned.

use super::{
    Grade, ReportedMove,
    grade::{FAIR_CHANCE, deciding_index},
};
use crate::{
    game::{Cell, Game, Position, SearchKind},
    nodes::{NodeCounter, Stopped},
    search::{Budget, SearchLimits, Searcher},
    solver::Outcome,
};

/// For all the glances together.
const GLANCES: Budget = Budget(2000);
/// For a second and a third look at one position.
const CLOSER_LOOKS: [Budget; 2] = [Budget(400), Budget(2500)];
/// A deeper look could put a score that is this near to a fair chance on its other side.
const CLOSE_CALL: f64 = 0.15;

/// How a position stands for the side on turn.
#[derive(Clone, Copy)]
struct Estimate {
    score: f64,
    outcome: Option<Outcome>,
    best_move: Cell,
}

/// A position that deserves so many closer looks.
struct Doubt {
    index: usize,
    looks: usize,
}

pub(super) fn judge(
    game: &Game,
    kind: SearchKind,
    budget: Budget,
    counter: &mut NodeCounter,
) -> Result<Vec<ReportedMove>, Stopped> {
    if game.moves().is_empty() {
        return Ok(Vec::new());
    }
    let rules = game.position().rules();
    let mut positions: Vec<Position> = game.steps().map(|(position, _)| position).collect();
    if game.position().turn().is_some() {
        positions.push(*game.position());
    }
    let mut searcher = Searcher::new(kind, budget);
    let mut counter = counter.within(budget.nodes(rules));

    let glance = Budget(GLANCES.0 / positions.len() as u64);
    let mut estimates = Vec::new();
    for position in positions.iter().rev() {
        estimates.push(look(position, glance, &mut searcher, &mut counter)?);
    }
    estimates.reverse();

    let mut looks = vec![0; positions.len()];
    loop {
        let moves = reconcile(game, &estimates);
        let next_look = |Doubt { index, looks: deserved }| {
            let is_open = estimates.get(index)?.outcome.is_none() && looks[index] < deserved;
            let budget = *CLOSER_LOOKS.get(looks[index])?;
            let is_affordable = budget.nodes(rules) < counter.left() * 9 / 10;
            (is_open && is_affordable).then_some((index, budget))
        };
        let Some((index, budget)) = doubts(&moves).into_iter().find_map(next_look) else {
            return Ok(moves);
        };
        estimates[index] = look(&positions[index], budget, &mut searcher, &mut counter)?;
        looks[index] += 1;
    }
}

fn look(
    position: &Position,
    budget: Budget,
    searcher: &mut Searcher,
    counter: &mut NodeCounter,
) -> Result<Estimate, Stopped> {
    let ranking = searcher.rank(position, SearchLimits::explaining(budget, 1), counter);
    counter.check()?;
    Ok(Estimate {
        score: ranking.score(),
        outcome: ranking.outcome,
        best_move: ranking.moves[0].cell,
    })
}

/// The most urgent first.
fn doubts(moves: &[ReportedMove]) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    let mut doubt = |index, looks| doubts.push(Doubt { index, looks });
    if let Some(deciding) = deciding_index(moves) {
        for index in [deciding + 2, deciding + 1, deciding] {
            doubt(index, 1);
        }
        for looks in [1, 2] {
            for index in close_calls(moves, deciding) {
                doubt(index, looks);
            }
        }
        doubt(deciding, 2);
    }
    let mut slips: Vec<usize> =
        (0..moves.len()).filter(|&index| moves[index].grade > Grade::Good).collect();
    slips.sort_by_key(|&index| std::cmp::Reverse(moves[index].grade));
    for index in slips {
        doubt(index + 1, 1);
        doubt(index, 1);
    }
    doubt(moves.len(), 1);
    doubts
}

/// From the deciding move on, where the loser's chance is about fair; the closest first.
fn close_calls(moves: &[ReportedMove], deciding: usize) -> Vec<usize> {
    let distance = |index: usize| {
        let played = &moves[index];
        let is_losers = played.mark == moves[deciding].mark;
        let chance = if is_losers { played.score_before } else { 1.0 - played.score_before };
        (chance - FAIR_CHANCE).abs()
    };
    let mut indexes: Vec<usize> =
        (deciding..moves.len()).filter(|&index| distance(index) < CLOSE_CALL).collect();
    indexes.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    indexes
}

/// Makes one story of the separate looks.
fn reconcile(game: &Game, estimates: &[Estimate]) -> Vec<ReportedMove> {
    let steps: Vec<(Position, Cell)> = game.steps().collect();
    let mut estimates = estimates.to_vec();
    carry_proofs_forward(game.moves(), &mut estimates);
    let mut moves = Vec::new();
    for (index, &(position, cell)) in steps.iter().enumerate().rev() {
        let after = match estimates.get(index + 1) {
            Some(next) => {
                of_move(cell, 1.0 - next.score, next.outcome.map(Outcome::one_ply_earlier))
            }
            None => of_move(cell, 0.0, Outcome::of_last_move(&position, game.position())),
        };
        let before = at_least(estimates[index], after);
        estimates[index] = before;
        let score_after = after.score.min(before.score);
        let grade = if before.best_move == cell {
            Grade::Best
        } else {
            Grade::of_fall(before.score - score_after)
        };
        moves.extend(position.turn().map(|mark| ReportedMove {
            mark,
            cell,
            score_before: before.score,
            score_after,
            outcome_before: before.outcome,
            outcome_after: after.outcome,
            best_move: before.best_move,
            grade,
        }));
    }
    moves.reverse();
    moves
}

/// A proof holds for the next position too, if the move was its own or all moves lose.
fn carry_proofs_forward(moves: &[Cell], estimates: &mut [Estimate]) {
    for (index, &cell) in moves.iter().enumerate().take(estimates.len() - 1) {
        let outcome = match estimates[index].outcome {
            Some(Outcome::Loss { plies }) => Outcome::Win { plies: plies - 1 },
            _ if estimates[index].best_move != cell => continue,
            Some(Outcome::Win { plies }) => Outcome::Loss { plies: plies - 1 },
            Some(Outcome::Draw) => Outcome::Draw,
            None => continue,
        };
        let next = &mut estimates[index + 1];
        next.score = outcome.score();
        next.outcome = next.outcome.or(Some(outcome));
    }
}

fn of_move(cell: Cell, score: f64, outcome: Option<Outcome>) -> Estimate {
    let rounded = (1000.0 * score).round() / 1000.0;
    Estimate { score: outcome.map_or(rounded, Outcome::score), outcome, best_move: cell }
}

/// A position is at least as good as the move that was `played` in it.
fn at_least(own: Estimate, played: Estimate) -> Estimate {
    match own.outcome {
        Some(outcome) if played.outcome >= Some(outcome) => played,
        // Another move may still be better, so only a win is proved for the position too.
        None if played.score >= own.score => Estimate {
            outcome: played.outcome.filter(|&outcome| outcome > Outcome::Draw),
            ..played
        },
        Some(_) | None => own,
    }
}

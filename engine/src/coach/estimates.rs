//! Estimates how an unsolved game stood at each move, on one budget for all of it.
//!
//! It goes from the end backwards with one [`Searcher`], so that late proofs inform early moves. Each
//! position gets a glance, and the rest of the budget goes where the game turned.

use super::{
    Grade, ReportedMove,
    report::{FAIR_CHANCE, turning_point},
    report_effort,
};
use crate::{
    game::{Cell, Game, Position},
    nodes::{NodeCounter, Stopped},
    search::{Budget, Limits, Searcher},
    solver::Outcome,
};

/// For all the glances together.
const GLANCES: Budget = Budget(2000);
/// For a second and a third look at one position.
const CLOSER_LOOKS: [Budget; 2] = [Budget(400), Budget(2500)];

/// How a position stands for the side on turn.
#[derive(Clone, Copy)]
struct Standing {
    score: f64,
    outcome: Option<Outcome>,
    best_move: Cell,
}

pub(super) fn judge(game: &Game, counter: &mut NodeCounter) -> Result<Vec<ReportedMove>, Stopped> {
    let end = *game.position();
    let whole = Budget::times(report_effort(game));
    let Some(mut searcher) = Searcher::new(end.rules(), whole).filter(|_| !game.moves().is_empty())
    else {
        return Ok(Vec::new());
    };
    let mut positions: Vec<Position> = game.steps().map(|(position, _)| position).collect();
    positions.extend(end.turn().and(Some(end)));
    let nodes = |budget| Searcher::nodes(end.rules(), budget);
    let mut counter = counter.within(nodes(whole));
    let mut look = |at: usize, budget, counter: &mut NodeCounter| {
        let ranking = searcher.rank(&positions[at], Limits::explaining(budget, 1), counter);
        let best = &ranking.moves[0];
        let outcome = ranking.outcome;
        counter.check().and(Ok(Standing { score: ranking.score(), outcome, best_move: best.cell }))
    };

    let glance = Budget(GLANCES.0 / positions.len() as u64);
    let glances = (0..positions.len()).rev().map(|at| look(at, glance, &mut counter));
    let mut seen = glances.collect::<Result<Vec<_>, _>>()?;
    seen.reverse();
    let mut looks = vec![0; seen.len()];
    loop {
        let moves = tell(game, &seen);
        let is_affordable = |budget: &Budget| nodes(*budget) < counter.left() * 9 / 10;
        let next = doubts(&moves).into_iter().find_map(|(at, deserved)| {
            let is_open = seen.get(at)?.outcome.is_none() && looks[at] < deserved;
            Some((
                at,
                CLOSER_LOOKS.get(looks[at]).copied().filter(is_affordable).filter(|_| is_open)?,
            ))
        });
        let Some((at, budget)) = next else { return Ok(moves) };
        seen[at] = look(at, budget, &mut counter)?;
        looks[at] += 1;
    }
}

/// The positions that deserve so many closer looks, the most urgent first.
fn doubts(moves: &[ReportedMove]) -> Vec<(usize, usize)> {
    let mut doubts = Vec::new();
    if let Some(turn) = turning_point(moves) {
        doubts.extend([turn + 2, turn + 1, turn].map(|at| (at, 1)));
        let chance = |at: usize| match moves.get(at) {
            Some(played) if played.mark == moves[turn].mark => played.score_before,
            Some(played) => 1.0 - played.score_before,
            None => 0.0,
        };
        let mut close_calls: Vec<_> =
            (turn..moves.len()).filter(|&at| (chance(at) - FAIR_CHANCE).abs() < 0.15).collect();
        close_calls.sort_by_key(|&at| (chance(at) - FAIR_CHANCE).abs().to_bits());
        doubts.extend(
            [1, 2].iter().flat_map(|&looks| close_calls.iter().map(move |&at| (at, looks))),
        );
        doubts.push((turn, 2));
    }
    let mut slips: Vec<_> = (0..moves.len()).filter(|&at| moves[at].grade > Grade::Good).collect();
    slips.sort_by_key(|&at| std::cmp::Reverse(moves[at].grade));
    doubts.extend(slips.into_iter().flat_map(|at| [(at + 1, 1), (at, 1)]));
    doubts.push((moves.len(), 1));
    doubts
}

/// Makes one story of the separate looks.
fn tell(game: &Game, seen: &[Standing]) -> Vec<ReportedMove> {
    let (steps, mut standings): (Vec<_>, _) = (game.steps().collect(), seen.to_vec());
    let after = |at: usize, standings: &[Standing]| {
        let (position, best_move) = steps[at];
        let (score, outcome) = match standings.get(at + 1) {
            Some(next) => (1.0 - next.score, next.outcome.map(Outcome::one_ply_earlier)),
            None => (0.0, Outcome::of_last_move(&position, game.position())),
        };
        let score = outcome.map_or((1000.0 * score).round() / 1000.0, Outcome::score);
        Standing { score, outcome, best_move }
    };
    // A proof holds for the next position too, if the move was its own or all moves lose.
    for (at, &(_, cell)) in steps.iter().enumerate().take(seen.len() - 1) {
        let outcome = match standings[at].outcome {
            Some(Outcome::Loss { plies }) => Outcome::Win { plies: plies - 1 },
            _ if standings[at].best_move != cell => continue,
            Some(Outcome::Win { plies }) => Outcome::Loss { plies: plies - 1 },
            Some(Outcome::Draw) => Outcome::Draw,
            None => continue,
        };
        let next = &mut standings[at + 1];
        next.score = outcome.score();
        next.outcome = next.outcome.or(Some(outcome));
    }
    // A position is at least as good as the move that was played in it.
    for at in (0..steps.len()).rev() {
        let played = after(at, &standings);
        let own = standings[at];
        match own.outcome {
            Some(outcome) if played.outcome >= Some(outcome) => standings[at] = played,
            None if played.score >= own.score => {
                let outcome = played.outcome.filter(|&outcome| outcome > Outcome::Draw);
                standings[at] = Standing { outcome, ..played };
            }
            Some(_) | None => {}
        }
    }
    let reported = |(at, &(position, cell)): (usize, &(Position, Cell))| {
        let before = standings[at];
        let after = after(at, &standings);
        let score_after = after.score.min(before.score);
        Some(ReportedMove {
            mark: position.turn()?,
            cell,
            score_before: before.score,
            score_after,
            outcome_before: before.outcome,
            outcome_after: after.outcome,
            best_move: before.best_move,
            grade: match before.best_move == cell {
                true => Grade::Best,
                false => Grade::of_fall(before.score - score_after),
            },
        })
    };
    steps.iter().enumerate().filter_map(reported).collect()
}

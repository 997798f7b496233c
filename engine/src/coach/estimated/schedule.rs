//! Shares one budget among the positions of an unsolved game.
//!
//! It goes from the end backwards, so that late proofs inform early moves. Each position gets a
//! glance. The rest of the budget checks the blame: that the position held, that the move was worse,
//! and that the advice does not lose too.

use super::estimator::{Estimator, Looks};
use crate::{
    coach::{
        deciding_move::DecidingMove,
        facts::Facts,
        grade::{FAIR_CHANCE, Grade, HOPELESS},
        params::SHARES,
    },
    game::{Cell, Rules},
    nodes::{Share, Stopped},
    search::Budget,
};

/// A deeper look could put a score that is this near to a fair chance on its other side.
const CLOSE_CALL: f64 = 0.15;

/// What deserves a look, and with what budget.
#[derive(Clone, Copy)]
enum Doubt {
    Position(usize, Budget),
    Advice(usize, Cell, Budget),
}

pub(super) fn look_at_every_position(
    estimator: &mut Estimator,
    budget: Budget,
    rules: Rules,
) -> Result<Vec<Facts>, Stopped> {
    let positions = estimator.open_positions();
    let glance = Budget(budget.share(SHARES.glances).0 / positions as u64);
    for index in (0..positions).rev() {
        estimator.look(index, glance)?;
    }

    let full = budget.share(SHARES.full_look).max(Budget::HARD);
    let looks = Looks {
        closer: budget.share(SHARES.closer_look),
        full: full.min(budget.share(SHARES.most_for_a_full_look)),
    };
    loop {
        let moves = estimator.facts_so_far(looks)?;
        let first_open = |doubts: Vec<Doubt>, kept: Share| {
            let spare = estimator.nodes_left().saturating_sub(budget.share(kept).nodes(rules));
            doubts.into_iter().find(|&doubt| is_open(doubt, estimator, spare, rules))
        };
        let doubt = first_open(about_the_blame(&moves, looks), SHARES.comparisons)
            .or_else(|| first_open(about_the_rest(&moves, looks), SHARES.kept_for_the_blame))
            .or_else(|| first_open(about_lost_causes(&moves, looks), SHARES.comparisons));
        let Some(doubt) = doubt else { return Ok(moves) };
        match doubt {
            Doubt::Position(index, look) => estimator.look(index, look)?,
            Doubt::Advice(index, cell, look) => {
                estimator.try_advice(index, cell, look, looks.closer)?
            }
        }
        let (Doubt::Position(index, _) | Doubt::Advice(index, ..)) = doubt;
        estimator.pass_on_proof(index, budget.share(SHARES.passing_on))?;
    }
}

/// Whether it has not been settled yet, and so many `spare` nodes can settle it.
fn is_open(doubt: Doubt, estimator: &Estimator, spare: u64, rules: Rules) -> bool {
    let fits = |look: Budget| look.share(SHARES.usual_part_of_a_look).nodes(rules) < spare;
    match doubt {
        Doubt::Position(index, look) => fits(look) && estimator.needs_a_look(index, look),
        Doubt::Advice(index, cell, look) => fits(look) && estimator.needs_a_try(index, cell, look),
    }
}

/// What could clear a mistake or a blunder, the most urgent first.
fn about_the_blame(moves: &[Facts], Looks { closer, full }: Looks) -> Vec<Doubt> {
    let mut blamed: Vec<usize> =
        (0..moves.len()).rev().filter(|&index| is_blamed(&moves[index])).collect();
    let deciding = DecidingMove::of(moves).map(|deciding| deciding.index);
    // The last position says who has lost, and so which move can have decided.
    let mut doubts = vec![Doubt::Position(moves.len(), closer)];
    // The last move is the one that a learner asks to have explained.
    if moves.last().is_some_and(Facts::loses) {
        doubts.push(Doubt::Position(moves.len() - 1, full));
    }
    for &index in deciding.iter().chain(&blamed) {
        doubts.push(Doubt::Position(index + 1, closer));
        doubts.push(Doubt::Position(index, closer));
        doubts.push(Doubt::Advice(index, moves[index].best_move, closer));
    }
    blamed.sort_by(|&a, &b| margin(&moves[a]).total_cmp(&margin(&moves[b])));
    for &index in &blamed {
        let facts = &moves[index];
        if facts.score_after < HOPELESS {
            // Advice that holds shows that the position did too.
            doubts.push(Doubt::Advice(index, facts.best_move, full));
        } else {
            doubts.push(Doubt::Position(index, full));
        }
        if facts.grade_by_score() == Grade::Mistake {
            doubts.push(Doubt::Position(index + 1, full));
        }
    }
    for &index in deciding.iter().chain(&blamed) {
        doubts.push(Doubt::Position(index, full));
        doubts.push(Doubt::Position(index + 1, full));
    }
    doubts
}

/// What could show another slip, or another deciding move.
fn about_the_rest(moves: &[Facts], Looks { closer, full }: Looks) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    let close_calls =
        DecidingMove::of(moves).map_or(Vec::new(), |deciding| close_calls(moves, deciding.index));
    doubts.extend(close_calls.iter().map(|&index| Doubt::Position(index, closer)));
    for (index, facts) in moves.iter().enumerate().rev() {
        if facts.is_slip() || may_still_win(facts) {
            doubts.push(Doubt::Position(index + 1, closer));
            doubts.push(Doubt::Position(index, closer));
            doubts.push(Doubt::Advice(index, facts.best_move, closer));
        }
    }
    doubts.extend((0..moves.len()).rev().map(|index| Doubt::Position(index, closer)));
    doubts.extend(close_calls.iter().map(|&index| Doubt::Position(index, full)));
    doubts
}

/// Where a move is proved to lose from a position that looked lost, what could prove that too.
fn about_lost_causes(moves: &[Facts], looks: Looks) -> Vec<Doubt> {
    let losing = (0..moves.len()).rev().filter(|&index| moves[index].loses());
    losing.map(|index| Doubt::Position(index, looks.full)).collect()
}

/// Or it would be, after a deeper look.
fn is_blamed(facts: &Facts) -> bool {
    let by_fall = Grade::of_fall(facts.score_before - facts.score_after);
    by_fall >= Grade::Mistake || facts.loses() && facts.score_before >= HOPELESS
}

/// How far the scores would have to be off for the move to be blameless.
fn margin(facts: &Facts) -> f64 {
    let fall = facts.score_before - facts.score_after;
    // Where one move is proved to lose, a deeper look often proves that of the others too.
    if facts.loses() { fall / 3.0 } else { fall }
}

/// Whether the move passes over a proved win, and a closer look may show that it wins too.
fn may_still_win(facts: &Facts) -> bool {
    facts.winning_move.is_some() && facts.outcome_after.is_none()
}

/// From the deciding move on, where the loser's chance is about fair; the closest first.
fn close_calls(moves: &[Facts], deciding: usize) -> Vec<usize> {
    let distance = |index: usize| {
        let score = moves[index].score_before;
        let chance = if (index - deciding).is_multiple_of(2) { score } else { 1.0 - score };
        (chance - FAIR_CHANCE).abs()
    };
    let mut indexes: Vec<usize> =
        (deciding..moves.len()).filter(|&index| distance(index) < CLOSE_CALL).collect();
    indexes.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    indexes
}

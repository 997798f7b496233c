//! Reconciles separate looks at the positions of a game: what a later one shows counts for the earlier too.

use crate::{
    coach::{facts::Facts, moves::Move},
    game::{Cell, Position},
    search::Budget,
    solver::Outcome,
};

/// Two estimates that are this near say the same.
const NO_FALL: f64 = 0.05;

/// How a position stands for the side on turn.
#[derive(Clone)]
pub(super) struct Estimate {
    pub score: f64,
    pub outcome: Option<Outcome>,
    pub best_move: Cell,
    /// From `best_move` on. It is empty if the outcome is known, but not the way to it.
    pub line: Vec<Cell>,
    /// How deep the look was.
    pub budget: Budget,
}

impl Estimate {
    pub fn is_loss(&self) -> bool {
        matches!(self.outcome, Some(Outcome::Loss { .. }))
    }
}

/// There is an estimate for the position before each move, and for that after the last if the game is on.
pub(super) fn reconcile(game: &[Move], mut estimates: Vec<Estimate>) -> Vec<Facts> {
    for index in 1..estimates.len() {
        let (earlier, later) = estimates.split_at_mut(index);
        carry_proof(&earlier[index - 1], game[index - 1].cell, &mut later[0]);
    }
    let mut moves = Vec::new();
    let mut own_look_after = None;
    for (index, &Move { before: position, cell, .. }) in game.iter().enumerate().rev() {
        let played = of_move(&position, cell, estimates.get(index + 1));
        let before = with_hindsight(&position, estimates[index].clone(), &played);
        let knows_a_win = before.outcome > Some(Outcome::Draw) && !before.line.is_empty();
        moves.push(Facts {
            played: game[index],
            score_before: before.score,
            score_after: played.score.min(before.score),
            outcome_before: before.outcome,
            outcome_after: played.outcome,
            best_move: before.best_move,
            best_moves: before.best_move.into(),
            winning_move: knows_a_win.then_some(before.best_move),
            is_proved_worse: false,
            had_a_shorter_look: played.budget < before.budget,
            is_disputed: own_look_after.is_some_and(|own: Estimate| {
                let finds_no_fall = for_the_opponent(own.score) >= before.score - NO_FALL;
                played.outcome.is_none() && own.budget >= played.budget && finds_no_fall
            }),
            is_advice_doubtful: false,
            line: played.line[1..].to_vec(),
            best_line: before.line.iter().skip(1).copied().collect(),
        });
        own_look_after = Some(std::mem::replace(&mut estimates[index], before));
    }
    moves.reverse();
    moves
}

/// A proof holds for the `next` position too, if the move was its own or all moves lose.
fn carry_proof(estimate: &Estimate, cell: Cell, next: &mut Estimate) {
    let Some(outcome) = estimate.outcome else { return };
    let follows_the_line = estimate.line.first() == Some(&cell);
    if next.outcome.is_some() || (outcome >= Outcome::Draw && !follows_the_line) {
        return;
    }
    next.outcome = Some(outcome.one_ply_later());
    next.score = 1.0 - outcome.score();
    next.line = if follows_the_line { estimate.line[1..].to_vec() } else { Vec::new() };
    next.best_move = next.line.first().copied().unwrap_or(next.best_move);
}

/// How the position stands if `cell` is played, by the estimate of the `next`.
pub(super) fn of_move(position: &Position, cell: Cell, next: Option<&Estimate>) -> Estimate {
    let outcome = match next {
        Some(next) => next.outcome.map(Outcome::one_ply_earlier),
        None => Outcome::of_last_move(position, &position.after(cell)),
    };
    let estimate = next.map_or(0.0, |next| for_the_opponent(next.score));
    let mut line = vec![cell];
    line.extend(next.iter().flat_map(|next| &next.line));
    Estimate {
        score: outcome.map_or(estimate, Outcome::score),
        outcome,
        best_move: cell,
        line,
        budget: next.map_or(Budget::ENDLESS, |next| next.budget),
    }
}

/// What the position's `own` estimate learns from that of the move that was `played` in it.
fn with_hindsight(position: &Position, own: Estimate, played: &Estimate) -> Estimate {
    let cell = played.best_move;
    match own.outcome {
        // The search's defence is one that a person would play, and so is any block that lasts as long.
        Some(Outcome::Loss { .. }) => {
            let opponent = position.mover().opponent();
            let lasts = played.outcome >= own.outcome;
            if lasts && position.wins_at_once(opponent).contains(cell) {
                played.clone()
            } else {
                own
            }
        }
        Some(_) if played.outcome >= own.outcome => played.clone(),
        Some(Outcome::Win { .. })
            if own.line.is_empty() && played.outcome > Some(Outcome::Draw) =>
        {
            played.clone()
        }
        Some(_) => own,
        None if position.fouls().contains(cell) => own,
        None if played.is_loss() && (position.parries() - cell).is_empty() => played.clone(),
        // Another move may still be better, so only a win is proved for the position too.
        None if played.score >= own.score => Estimate {
            outcome: played.outcome.filter(|&outcome| outcome > Outcome::Draw),
            budget: played.budget.max(own.budget),
            ..played.clone()
        },
        None => own,
    }
}

fn for_the_opponent(score: f64) -> f64 {
    (1000.0 * (1.0 - score)).round() / 1000.0
}

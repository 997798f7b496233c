//! Turns the search's scores into a ranking: it proves what it can of them, and finds the lines.

use super::{
    alpha_beta::{DECIDED, WON},
    board::PatternBoard,
    pattern::{PatternCode, Threat},
    prover::Prover,
    tactics::Situation,
    transposition::TranspositionTable,
    weights::POINTS_PER_LOGIT,
};
use crate::{
    game::Cell,
    nodes::Stopped,
    search::{Candidate, Ranking, network::logistic},
    solver::Outcome,
};

/// How long a line is that proves nothing.
const LINE_PLIES: usize = 12;
/// The search skips stubborn defences, so a proof may need up to so many more moves than it saw.
const MOST_EXTRA_MOVES: usize = 7;

/// `scores` has the best move first.
pub(super) fn prove(mut prover: Prover, mut scores: Vec<(Cell, i32)>) -> Ranking {
    let best_score = scores[0].1;
    let is_lost =
        best_score < -DECIDED && first_proof(best_score, |plies| prover.loss(plies)).is_some();
    if is_lost && let Some(longest) = prover.longest_resistance() {
        put_first(&mut scores, longest);
    }
    let is_dead = is_dead(prover.board);
    let mut moves = Vec::new();
    for (cell, score) in scores {
        let outcome =
            if is_dead { Some(Outcome::Draw) } else { prove_move(&mut prover, cell, score) };
        let line = match outcome {
            Some(Outcome::Draw) | None => principal_variation(prover.board, prover.table, cell),
            Some(outcome) => prover.line(cell, outcome > Outcome::Draw),
        };
        moves.push(Candidate::new(
            cell,
            outcome,
            logistic(score as f32 / POINTS_PER_LOGIT as f32),
            line,
        ));
    }
    moves.sort_by(|a, b| b.score.total_cmp(&a.score).then(b.outcome.cmp(&a.outcome)));
    Ranking {
        outcome: moves[0].outcome.filter(|&outcome| is_lost || outcome >= Outcome::Draw),
        moves,
    }
}

/// If `cell` is not among the moves, it takes the place of the last.
fn put_first(scores: &mut [(Cell, i32)], cell: Cell) {
    let at = scores.iter().position(|&(ranked, _)| ranked == cell).unwrap_or(scores.len() - 1);
    scores[at].0 = cell;
    scores[..=at].rotate_right(1);
}

/// Whether no line is open to either side.
fn is_dead(board: &PatternBoard) -> bool {
    board.free().iter().all(|cell| board.codes(cell) == [PatternCode::default(); 2])
}

fn prove_move(prover: &mut Prover, cell: Cell, score: i32) -> Option<Outcome> {
    match prover.recall_move(cell) {
        None if score > DECIDED => {
            Some(Outcome::Win { plies: first_proof(score, |plies| prover.win_by(cell, plies))? })
        }
        None if score < -DECIDED => {
            Some(Outcome::Loss { plies: first_proof(score, |plies| prover.loss_by(cell, plies))? })
        }
        known => known,
    }
}

/// Tries to `prove` the distance that a decided `score` names, and then longer ones.
fn first_proof(score: i32, mut prove: impl FnMut(u8) -> Result<Option<u8>, Stopped>) -> Option<u8> {
    let lengths = (WON - score.abs()..=u8::MAX.into()).step_by(2);
    for plies in lengths.take(MOST_EXTRA_MOVES + 1) {
        if let Some(proved) = prove(plies as u8).ok()? {
            return Some(proved);
        }
    }
    None
}

fn principal_variation(
    board: &mut PatternBoard,
    table: &TranspositionTable,
    first: Cell,
) -> Vec<Cell> {
    let mut line = Vec::new();
    let mut next = Some(first);
    while let Some(cell) = next.filter(|&cell| board.free().contains(cell)) {
        line.push(cell);
        if board.threat(board.mover, cell) == Threat::Five {
            break;
        }
        board.play(Some(cell));
        next = match board.situation() {
            Situation::Wins(_) => board.winning_move(),
            Situation::LosesInTwo | Situation::MustBlock(_) => {
                board.best_tries().and_then(|blocks| blocks.iter().next())
            }
            _ if line.len() >= LINE_PLIES => None,
            _ => table.get(board.hash()).and_then(|entry| entry.best),
        };
    }
    board.rewind_to(0);
    line
}

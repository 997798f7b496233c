//! Turns the search's scores into a ranking: it proves what it can of them, and finds the lines.

use super::{
    alpha_beta::{DECIDED, WON, transposition::TranspositionTable},
    board::{PatternBoard, tactics::Situation},
    evaluation::weights::POINTS_PER_LOGIT,
    params::{PARAMS, SHARES},
    proofs::{
        Proof, Win,
        prover::{Breadth, Prover},
    },
};
use crate::{
    game::{Cell, Position},
    search::{Candidate, Ranking, network::logistic},
    solver::Outcome,
};

/// How long a line is that proves nothing.
const LINE_PLIES: usize = 12;
/// The search skips stubborn defences, so a proof may need up to so many more moves than it saw.
const MOST_EXTRA_MOVES: usize = 7;
/// With so few free cells, trying every move solves the game.
const ENDGAME_CELLS: usize = 12;
/// A win this short is looked for among all moves, since the search may prune its quiet first move.
const SURE_WIN_PLIES: u8 = 5;

/// A move with the search's score.
#[derive(Clone, Copy)]
pub(super) struct Scored {
    pub cell: Cell,
    pub score: i32,
}

/// The ranking of the best move alone, which is the search's unless a proof knows better.
pub(super) fn prove(
    mut prover: Prover,
    position: &Position,
    Scored { cell, score }: Scored,
    is_verified: bool,
) -> Ranking {
    let is_verified_loss = is_verified && score < 0;
    if !is_verified_loss && let Some(win) = find_win(&mut prover, Scored { cell, score }) {
        let Win { cell, plies } = prover.shortest_win(win);
        let outcome = Outcome::Win { plies };
        return Ranking::of(with_outcome(&mut prover, Scored { cell, score }, Some(outcome)));
    }
    if (is_verified_loss || is_lost(&mut prover, score))
        && let Some(cell) = prover.longest_resistance()
    {
        let outcome = prover.recall_move(cell);
        return Ranking::of(with_outcome(&mut prover, Scored { cell, score }, outcome));
    }
    if position.is_dead() || is_drawn_endgame(&mut prover, cell) {
        return Ranking::of(with_outcome(&mut prover, Scored { cell, score }, Some(Outcome::Draw)));
    }
    // The position is not proved lost, so its best move must not be.
    let is_refuted = prover.recall_move(cell).is_some();
    let cell = if is_refuted { prover.unrefuted_defence().unwrap_or(cell) } else { cell };
    Ranking::of(with_outcome(&mut prover, Scored { cell, score }, None))
}

/// For a bot, which needs no proof of a win that the search has seen.
pub(super) fn improve_by_vct(mut prover: Prover, Scored { cell, score }: Scored) -> Ranking {
    if (PARAMS.vct_least_score_for_a_move..=DECIDED).contains(&score)
        && let Ok(Some(win)) = prover.within(Breadth::Vct, SHARES.vct_nodes_for_a_move).vct()
    {
        return unproved(Scored { cell: win.cell, score: WON });
    }
    unproved(Scored { cell, score })
}

pub(super) fn unproved(Scored { cell, score }: Scored) -> Ranking {
    Ranking::of(Candidate::new(cell, None, expected_points(score), vec![cell]))
}

/// A move that is not the best, with what can be proved of it.
pub(super) fn candidate(prover: &mut Prover, Scored { cell, score }: Scored) -> Candidate {
    let outcome = match prover.recall_move(cell) {
        None if score > DECIDED => first_proof(score, |plies| prover.win_by(cell, plies))
            .map(|plies| Outcome::Win { plies }),
        None if score < -DECIDED => first_proof(score, |plies| prover.loss_by(cell, plies))
            .map(|plies| Outcome::Loss { plies }),
        known => known,
    };
    with_outcome(prover, Scored { cell, score }, outcome)
}

fn with_outcome(
    prover: &mut Prover,
    Scored { cell, score }: Scored,
    outcome: Option<Outcome>,
) -> Candidate {
    let line = match outcome {
        Some(Outcome::Draw) | None => principal_variation(prover.board, prover.table, cell),
        Some(outcome) => prover.line(cell, outcome > Outcome::Draw),
    };
    Candidate::new(cell, outcome, expected_points(score), line)
}

fn expected_points(score: i32) -> f32 {
    logistic(score as f32 / POINTS_PER_LOGIT as f32)
}

fn find_win(prover: &mut Prover, Scored { cell, score }: Scored) -> Option<Win> {
    if let Some(known) = prover.recall() {
        return Some(known);
    }
    let plies = if is_endgame(prover.board) { u8::MAX } else { SURE_WIN_PLIES };
    if let Ok(Some(win)) = prover.sharing(Breadth::All, SHARES.every_move).win(plies) {
        return Some(win);
    }
    if score > DECIDED {
        let mut believed = prover.sharing(Breadth::Vct, SHARES.believed_win);
        if let Some(plies) = first_proof(score, |plies| believed.win_by(cell, plies)) {
            return Some(Win { cell, plies });
        }
    }
    if score < PARAMS.vct_least_score {
        return None;
    }
    prover.vct().ok()?
}

fn is_lost(prover: &mut Prover, score: i32) -> bool {
    if is_endgame(prover.board) {
        return matches!(
            prover.sharing(Breadth::All, SHARES.every_move).loss(u8::MAX),
            Ok(Some(_))
        );
    }
    if score < -DECIDED {
        let mut believed = prover.sharing(Breadth::Vct, SHARES.believed_loss);
        if first_proof(score, |plies| believed.loss(plies)).is_some() {
            return true;
        }
    }
    score <= -PARAMS.vct_least_score && matches!(prover.loss_to_vct(), Ok(Some(_)))
}

fn is_endgame(board: &PatternBoard) -> bool {
    board.free().len() <= ENDGAME_CELLS
}

/// Whether no move wins, and `cell` does not lose.
fn is_drawn_endgame(prover: &mut Prover, cell: Cell) -> bool {
    let mut by_all = prover.within(Breadth::All, prover.counter.left());
    is_endgame(by_all.board)
        && by_all.win(u8::MAX) == Ok(None)
        && by_all.loss_by(cell, u8::MAX) == Ok(None)
}

/// Tries to `prove` the distance that a decided `score` names, and then longer ones.
fn first_proof(score: i32, mut prove: impl FnMut(u8) -> Proof) -> Option<u8> {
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
        if board.ends_the_game(cell) {
            break;
        }
        board.play(Some(cell));
        next = match board.situation() {
            Situation::Wins(_) => board.winning_move(),
            Situation::LosesInTwo | Situation::MustBlock(_) => {
                board.best_tries().and_then(|blocks| blocks.iter().next())
            }
            _ if line.len() >= LINE_PLIES => None,
            _ => table.get(board.hash()).and_then(|entry| entry.best()),
        };
    }
    board.rewind_to(0);
    line
}

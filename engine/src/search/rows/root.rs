//! Iterative deepening at the root, with aspiration windows, for one or several best moves.

use super::{
    alpha_beta::{AlphaBeta, DECIDED, MAX_DEPTH, MOST_VALUE, Score, WON, Window},
    board::{pattern::Threat, tactics::Situation},
    evaluation::{policy::PolicyBucket, weights::POINTS_PER_LOGIT},
    params::{PARAMS, PLY},
    proofs::{Proofs, prover::Prover},
};
use crate::{
    game::{Cell, CellSet},
    nodes::Stopped,
    search::{Aim, SearchLimits, network::logistic},
};

#[derive(Clone, Copy)]
pub(super) struct RootMove {
    pub cell: Cell,
    pub score: i32,
    prior: i32,
    /// Added to an estimate when moves are compared.
    noise: i32,
    safety: Safety,
}

/// What a full search for the opponent's VCF has shown.
#[derive(Clone, Copy)]
enum Safety {
    Unchecked,
    Safe,
    Scores(i32),
}

pub(super) struct Root<'a> {
    pub search: AlphaBeta<'a>,
    pub proofs: &'a mut Proofs,
    /// For each search for a VCF.
    pub vcf_nodes: u64,
}

impl Root<'_> {
    /// The best `limits.top` of `cells`, once the budget ends or the game or the choice is decided.
    pub fn rank(mut self, cells: CellSet, limits: SearchLimits) -> Vec<RootMove> {
        let mut moves = self.root_moves(cells, limits);
        let top = limits.top.min(moves.len());
        if top > 0 && self.deepen(&mut moves, top, limits).is_err() {
            self.search.board.rewind_to(0);
        }
        moves.truncate(top);
        moves.sort_by_key(|root_move| -root_move.score);
        moves
    }

    /// In the order of their priors.
    fn root_moves(&mut self, cells: CellSet, limits: SearchLimits) -> Vec<RootMove> {
        let AlphaBeta { board, evaluator, .. } = &mut self.search;
        let score = evaluator.value(board);
        let is_threatened = matches!(board.situation(), Situation::Threatened);
        let mut rated_moves = Vec::new();
        evaluator.rate(
            board,
            cells,
            PolicyBucket::of(score, is_threatened),
            |_| 0,
            &mut rated_moves,
        );
        // The more one-sided the game, the more logits it takes to change the points to expect.
        let expected = logistic(score as f32 / POINTS_PER_LOGIT as f32);
        let steepness = (expected * (1.0 - expected)).max(PARAMS.least_slope).recip();
        let mut moves = Vec::new();
        for rated in rated_moves {
            let cell = rated.cell();
            let noise = (limits.noise.on(cell) * steepness * POINTS_PER_LOGIT as f32) as i32;
            let known_reply = self.proofs.get(&board.hash_after(cell)).and_then(|entry| entry.win);
            let safety = match known_reply {
                _ if board.threat(board.mover, cell) == Threat::Five => Safety::Scores(WON - 1),
                _ if board.is_foul(cell) => Safety::Scores(1 - WON),
                Some(win) => Safety::Scores(i32::from(win.plies) + 1 - WON),
                None => Safety::Unchecked,
            };
            moves.push(RootMove { cell, score, prior: rated.prior() + noise, noise, safety });
        }
        moves.sort_by_key(|root_move| -root_move.prior);
        moves
    }

    fn deepen(
        &mut self,
        moves: &mut [RootMove],
        top: usize,
        limits: SearchLimits,
    ) -> Result<(), Stopped> {
        let budget = self.search.counter.left().max(1);
        let mut decided_iterations = 0;
        let mut repeats = 0;
        for depth in (PLY..MAX_DEPTH).step_by(PLY as usize) {
            let before = moves[0];
            for rank in 0..top {
                self.aspirate(&mut moves[rank..], depth)?;
            }
            let is_repeat = before.cell == moves[0].cell
                && moves[0].score > before.score - PARAMS.worrying_drop;
            repeats = if is_repeat { repeats + 1 } else { 0 };
            let is_decided = moves[..top].iter().all(|root_move| root_move.score.abs() > DECIDED);
            decided_iterations = if is_decided { decided_iterations + 1 } else { 0 };
            let percent_of_nodes = 100 * self.search.counter.left() / budget;
            let percent_of_time = (100.0 * (limits.time_left)()) as u64;
            // The move may stand while a lead is still on its way to a win.
            let may_become_a_win = limits.aim == Aim::Evaluation
                && (PARAMS.vct_least_score..MOST_VALUE).contains(&moves[0].score);
            let is_settled = PARAMS.is_settled(repeats, percent_of_nodes.min(percent_of_time));
            if decided_iterations == PARAMS.decided_iterations || is_settled && !may_become_a_win {
                break;
            }
        }
        Ok(())
    }

    /// Brings the best of `moves` to the front. It starts from a narrow window around the last
    /// score, and widens the side that fails.
    fn aspirate(&mut self, moves: &mut [RootMove], depth: i32) -> Result<(), Stopped> {
        let guess = moves[0].score + moves[0].noise;
        let is_unsteady = depth < PARAMS.aspiration_depth || guess.abs() > DECIDED;
        let mut margin = if is_unsteady { 2 * WON } else { PARAMS.aspiration_window };
        let mut window =
            Window { alpha: (guess - margin).max(-WON), beta: (guess + margin).min(WON) };
        loop {
            let score = self.search_moves(moves, depth, window)?;
            margin *= 2;
            if score <= window.alpha && window.alpha > -WON {
                window.alpha = (score - margin).max(-WON);
            } else if score >= window.beta && window.beta < WON {
                window.beta = (score + margin).min(WON);
            } else {
                return Ok(());
            }
        }
    }

    /// `window` and the result include the noise.
    fn search_moves(&mut self, moves: &mut [RootMove], depth: i32, mut window: Window) -> Score {
        let top_prior = moves.iter().map(|root_move| root_move.prior).max().unwrap_or(0);
        let mut best = -WON;
        for nth in 0..moves.len() {
            let RootMove { cell, prior, noise, safety, .. } = moves[nth];
            let reduction = self.search.reductions.of_move(top_prior - prior, nth, depth, true);
            let plain = Window {
                alpha: with_noise(window.alpha, -noise),
                beta: with_noise(window.beta, -noise),
            };
            let mut score = match safety {
                Safety::Scores(score) => score,
                _ if nth == 0 => self.search.search_first_move(cell, depth - PLY, plain)?,
                _ => self.search.search_later_move(cell, depth - PLY, reduction, plain)?,
            };
            if with_noise(score, noise) > window.alpha && matches!(safety, Safety::Unchecked) {
                moves[nth].safety = self.check_for_vcf(cell);
                if let Safety::Scores(loss) = moves[nth].safety {
                    score = loss;
                }
            }
            let noisy = with_noise(score, noise);
            best = best.max(noisy);
            if noisy > window.alpha {
                window.alpha = noisy;
                moves[nth].score = score;
                moves[..=nth].rotate_right(1);
                if noisy >= window.beta {
                    break;
                }
            }
        }
        Ok(best)
    }

    /// The search itself tries only fours that follow one from another.
    fn check_for_vcf(&mut self, cell: Cell) -> Safety {
        let mut prover = Prover::beside(&mut self.search, self.proofs, self.vcf_nodes);
        match prover.loss_by(cell, u8::MAX) {
            Ok(Some(plies)) => Safety::Scores(i32::from(plies) - WON),
            Ok(None) | Err(Stopped) => Safety::Safe,
        }
    }
}

/// Noise never changes a win or a loss.
fn with_noise(score: i32, noise: i32) -> i32 {
    if score.abs() > DECIDED { score } else { score + noise }
}

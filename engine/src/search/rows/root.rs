//! Ranks the first moves, searching them ever deeper.

use super::{
    alpha_beta::{AlphaBeta, DECIDED, MAX_DEPTH, Score, WON},
    params::{self, PLY},
    pattern::Threat,
    prover::{Breadth, Proofs, Prover},
    tactics::Situation,
    weights::{POINTS_PER_LOGIT, PolicyBucket},
};
use crate::{
    game::{Cell, CellSet},
    nodes::Stopped,
    search::{Limits, network::logistic},
};

/// A score that falls by more than this from one depth to the next calls for a closer look.
const WORRYING_DROP: i32 = 60;

#[derive(Clone, Copy)]
pub(super) struct RootMove {
    pub cell: Cell,
    pub score: i32,
    prior: i32,
    /// Added to an estimate when moves are compared.
    noise: i32,
    safety: Safety,
}

/// What a search by all the opponent's fours has shown.
#[derive(Clone, Copy)]
enum Safety {
    Unchecked,
    Safe,
    Scores(i32),
}

pub(super) struct Root<'a> {
    pub search: AlphaBeta<'a>,
    pub proofs: &'a mut Proofs,
    /// For each search by fours.
    pub vcf_nodes: u64,
}

impl Root<'_> {
    /// The best `limits.top` of `cells`, once the budget ends or the game or the choice is decided.
    pub fn rank(mut self, cells: CellSet, limits: Limits) -> Vec<RootMove> {
        let AlphaBeta { board, evaluator, .. } = &mut self.search;
        let score = evaluator.value(board);
        let policy = evaluator
            .weights
            .policy(PolicyBucket::of(score, matches!(board.situation(), Situation::Threatened)));
        // The more one-sided the game, the more logits it takes to change the points to expect.
        let expected = logistic(score as f32 / POINTS_PER_LOGIT as f32);
        let steepness = (expected * (1.0 - expected)).max(0.08).recip();
        let first_move = |cell| {
            let noise = (limits.noise.on(cell) * steepness * POINTS_PER_LOGIT as f32) as i32;
            let wins = board.threat(board.mover, cell) == Threat::Five;
            let safety = if wins { Safety::Scores(WON - 1) } else { Safety::Unchecked };
            RootMove { cell, score, prior: policy.of(board, cell) + noise, noise, safety }
        };
        let mut moves: Vec<_> = cells.iter().map(first_move).collect();
        moves.sort_by_key(|first| -first.prior);
        let top = limits.top.min(moves.len());
        if top > 0 && self.deepen(&mut moves, top, limits).is_err() {
            self.search.board.rewind_to(0);
        }
        moves.truncate(top);
        moves.sort_by_key(|first| -first.score);
        moves
    }

    fn deepen(
        &mut self,
        moves: &mut [RootMove],
        top: usize,
        limits: Limits,
    ) -> Result<(), Stopped> {
        let mut decided_for = 0;
        let mut repeats = 0;
        let budget = self.search.counter.left().max(1);
        for depth in (PLY..MAX_DEPTH).step_by(PLY as usize) {
            let before = moves[0];
            for rank in 0..top {
                self.iterate(&mut moves[rank..], depth)?;
            }
            let is_repeat =
                before.cell == moves[0].cell && moves[0].score > before.score - WORRYING_DROP;
            repeats = if is_repeat { repeats + 1 } else { 0 };
            // A little more depth often finds a faster win, or a way out.
            let is_decided = moves[..top].iter().all(|first| first.score.abs() > DECIDED);
            decided_for = if is_decided { decided_for + 1 } else { 0 };
            let percent_left = (100 * self.search.counter.left() / budget)
                .min((100.0 * (limits.time_left)()) as u64);
            if decided_for == 4 || params::is_settled(repeats, percent_left) {
                break;
            }
        }
        Ok(())
    }

    /// Brings the best of `moves` to the front. It starts from a narrow window around the last
    /// score, and widens the side that fails.
    fn iterate(&mut self, moves: &mut [RootMove], depth: i32) -> Result<(), Stopped> {
        let guess = moves[0].score + moves[0].noise;
        let mut margin =
            if depth < 4 * PLY || guess.abs() > DECIDED { 2 * WON } else { params::WINDOW };
        let mut alpha = (guess - margin).max(-WON);
        let mut beta = (guess + margin).min(WON);
        loop {
            let score = self.try_each(moves, depth, alpha, beta)?;
            margin *= 2;
            if score <= alpha && alpha > -WON {
                alpha = (score - margin).max(-WON);
            } else if score >= beta && beta < WON {
                beta = (score + margin).min(WON);
            } else {
                return Ok(());
            }
        }
    }

    fn try_each(&mut self, moves: &mut [RootMove], depth: i32, mut alpha: i32, beta: i32) -> Score {
        let top = moves.iter().map(|first| first.prior).max().unwrap_or(0);
        let mut best = -WON;
        for nth in 0..moves.len() {
            let RootMove { cell, prior, noise, safety, .. } = moves[nth];
            let liked = |score: i32, noise: i32| {
                if score.abs() > DECIDED { score } else { score + noise }
            };
            let reduction = params::reduction(top - prior, nth, depth, true);
            let mut score = match safety {
                Safety::Scores(score) => score,
                Safety::Unchecked | Safety::Safe => self.search.try_move(
                    cell,
                    depth - PLY,
                    reduction,
                    nth == 0,
                    liked(alpha, -noise),
                    liked(beta, -noise),
                )?,
            };
            if liked(score, noise) > alpha && matches!(safety, Safety::Unchecked) {
                let loss = self.loss_to_vcf(cell);
                score = loss.unwrap_or(score);
                moves[nth].safety = loss.map_or(Safety::Safe, Safety::Scores);
            }
            best = best.max(liked(score, noise));
            if liked(score, noise) > alpha {
                alpha = liked(score, noise);
                moves[nth].score = score;
                moves[..=nth].rotate_right(1);
                if alpha >= beta {
                    break;
                }
            }
        }
        Ok(best)
    }

    /// The search itself tries only fours that follow one from another.
    fn loss_to_vcf(&mut self, cell: Cell) -> Option<i32> {
        let AlphaBeta { board, evaluator, table, counter, .. } = &mut self.search;
        let counter = counter.within(self.vcf_nodes);
        let mut prover = Prover {
            board,
            weights: evaluator.weights,
            table,
            proofs: self.proofs,
            counter,
            breadth: Breadth::Vcf(0),
        };
        prover.loss_by(cell, u8::MAX).ok().flatten().map(|plies| i32::from(plies) - WON)
    }
}

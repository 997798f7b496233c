//! Alpha-beta that spends its depth on the moves that look best. It prunes by judgement, so what
//! it finds is no proof; see [`proof`](super::prover).

use super::{
    board::PatternBoard,
    params::{self, PLY},
    pattern::Threat,
    tactics::{Blocks, Situation},
    transposition::{Bound, TranspositionTable},
    weights::{Evaluator, PolicyBucket, Weights},
};
use crate::{
    game::Cell,
    nodes::{NodeCounter, Stopped},
};

/// A win in `n` plies from the root scores `WON - n`.
pub(super) const WON: i32 = 30_000;
/// Scores beyond this are wins or losses, and estimates stay within it.
pub(super) const DECIDED: i32 = 20_000;
pub(super) const MAX_DEPTH: i32 = 60 * PLY;

pub(super) struct AlphaBeta<'a> {
    pub board: &'a mut PatternBoard,
    pub evaluator: Evaluator<'a>,
    pub table: &'a mut TranspositionTable,
    pub counter: NodeCounter<'a>,
    /// The moves still to try at every node on the path, each with its prior.
    moves: Vec<(i32, Cell)>,
    /// For each side, how well each cell has refuted moves lately, in units of prior.
    histories: [[i16; 256]; 2],
}

pub(super) type Score = Result<i32, Stopped>;

impl<'a> AlphaBeta<'a> {
    pub fn new(
        board: &'a mut PatternBoard,
        weights: &'a Weights,
        table: &'a mut TranspositionTable,
        counter: NodeCounter<'a>,
    ) -> Self {
        let evaluator = Evaluator::new(weights, board);
        Self { board, evaluator, table, counter, moves: Vec::new(), histories: [[0; _]; _] }
    }

    /// A later move is first searched shallower and with a null window, and again if it surprises.
    pub fn try_move(
        &mut self,
        cell: Cell,
        depth: i32,
        reduction: i32,
        is_first: bool,
        alpha: i32,
        beta: i32,
    ) -> Score {
        self.board.play(Some(cell));
        let mut score = alpha + 1;
        if !is_first {
            score = -self.node(depth - reduction, -alpha - 1, -alpha)?;
            if score > alpha && reduction > 0 && depth > 0 {
                score = -self.node(depth, -alpha - 1, -alpha)?;
            }
        }
        if is_first || alpha < score && score < beta {
            score = -self.node(depth, -beta, -alpha)?;
        }
        self.board.undo();
        Ok(score)
    }

    fn node(&mut self, mut depth: i32, alpha: i32, beta: i32) -> Score {
        self.counter.visit()?;
        let ply = self.board.ply();
        let hash = self.board.hash();
        let threatened = match self.board.situation() {
            Situation::Wins(plies) => return Ok(WON - ply - plies),
            Situation::LosesInTwo => return Ok(ply + 2 - WON),
            Situation::Full => return Ok(0),
            Situation::MustBlock(blocks) => {
                let mut best = -WON;
                for cell in blocks.iter() {
                    if best < beta {
                        best =
                            best.max(self.try_move(cell, depth, 0, true, alpha.max(best), beta)?);
                    }
                }
                return Ok(best);
            }
            Situation::Threatened => true,
            Situation::Quiet => false,
        };
        // Nothing here wins in under five plies, or loses in under four.
        if WON - ply - 5 <= alpha || ply + 4 - WON >= beta {
            return Ok(if alpha > 0 { alpha } else { beta });
        }
        let mut value = self.evaluator.value(self.board).clamp(-DECIDED / 2, DECIDED / 2);
        let bucket = PolicyBucket::of(value, threatened);
        if depth <= 0 {
            return self.leaf(value, beta);
        }
        let is_main_line = beta - alpha > 1;
        let known = self.table.get(hash);
        if let Some(entry) = known {
            let score = shifted(entry.score.into(), -ply);
            let holds =
                |above| entry.bound == Bound::Exact || (entry.bound == Bound::AtLeast) == above;
            let is_deep =
                i32::from(entry.depth) >= depth || score.abs() > DECIDED && holds(score > 0);
            if !is_main_line && is_deep && holds(score >= beta) {
                return Ok(score);
            }
            if holds(score > value) && score.abs() < DECIDED {
                value = score;
            }
        }
        if !is_main_line && beta.abs() < DECIDED {
            if params::greatest_gain(depth).is_some_and(|gain| value + gain < alpha) {
                return self.leaf(value, beta);
            }
            if value - params::greatest_loss(depth, threatened) >= beta {
                return Ok(value);
            }
            let may_pass = !threatened && value >= beta && self.board.last_two()[0].is_some();
            if let Some(depth) = params::depth_after_a_pass(depth).filter(|_| may_pass) {
                self.board.play(None);
                let score = -self.node(depth, -beta, 1 - beta)?;
                self.board.undo();
                if score >= beta {
                    return Ok(score.min(DECIDED / 2).max(beta));
                }
            }
        }
        let first =
            known.and_then(|entry| entry.best).filter(|&cell| self.board.free().contains(cell));
        if first.is_none() {
            if let Some((cell, score)) = self.vcf(None)? {
                self.table.put(hash, shifted(score, ply), MAX_DEPTH, Bound::AtLeast, Some(cell));
                return Ok(score);
            }
            if depth >= 4 * PLY {
                depth -= params::UNSEEN_DISCOUNT;
            }
        }
        let (score, best) = self.try_moves(first, bucket, depth, alpha, beta)?;
        let bound = match best {
            None => Bound::AtMost,
            Some(_) if score >= beta => Bound::AtLeast,
            Some(_) => Bound::Exact,
        };
        self.table.put(hash, shifted(score, ply), depth, bound, best);
        Ok(score)
    }

    /// The score, and the move that raised `alpha` if one did.
    fn try_moves(
        &mut self,
        first: Option<Cell>,
        bucket: PolicyBucket,
        depth: i32,
        mut alpha: i32,
        beta: i32,
    ) -> Result<(i32, Option<Cell>), Stopped> {
        let is_main_line = beta - alpha > 1;
        let threatened = bucket == PolicyBucket::Threatened;
        // With no defence, the fork comes next and the five after it.
        let mut best = self.board.ply() + 4 - WON;
        let mut best_move = None;
        let mut tried = 0;
        let floor = self.moves.len();
        let mut top = 0;
        let mut next = first.map(|cell| (0, cell));
        let mut is_listed = false;
        loop {
            if next.is_none() && !is_listed {
                top = self.list_moves(bucket, first);
                is_listed = true;
            }
            let Some((prior, cell)) = next.take().or_else(|| self.take_best(floor)) else { break };
            let threat = self.board.threat(self.board.mover, cell);
            let reduction = params::reduction(top - prior, tried, depth, is_main_line);
            if best > -DECIDED && params::is_hopeless(tried, depth, reduction) {
                break;
            }
            if best < -DECIDED && !threatened && tried >= params::most_losing_moves(depth) {
                best = -DECIDED / 2;
                break;
            }
            let left = depth - params::cost(threat, threatened);
            let score = self.try_move(cell, left, reduction, tried == 0, alpha, beta)?;
            best = best.max(score);
            tried += 1;
            if !threatened && threat < Threat::BareFour {
                let history = &mut self.histories[self.board.mover & 1][cell.index()];
                *history = params::history(*history, score >= beta, depth);
            }
            if score > alpha {
                alpha = score;
                best_move = Some(cell);
                if score >= beta {
                    break;
                }
            }
        }
        self.moves.truncate(floor);
        Ok((best, best_move))
    }

    /// Adds the moves worth a look to the stack, and returns the highest prior.
    fn list_moves(&mut self, bucket: PolicyBucket, tried: Option<Cell>) -> i32 {
        let board = &*self.board;
        let policy = self.evaluator.weights.policy(bucket);
        let cells =
            if bucket == PolicyBucket::Threatened { board.defences() } else { board.nearby() };
        let mut top = i32::MIN;
        for cell in cells.iter() {
            let prior =
                policy.of(board, cell) + i32::from(self.histories[board.mover & 1][cell.index()]);
            top = top.max(prior);
            if Some(cell) != tried {
                self.moves.push((prior, cell));
            }
        }
        top
    }

    fn take_best(&mut self, floor: usize) -> Option<(i32, Cell)> {
        // With its place in the lowest byte of each prior, the best is found without a branch.
        let keys = self.moves[floor..].iter().zip(0..).map(|(&(prior, _), at)| prior << 8 | at);
        Some(self.moves.swap_remove(floor + usize::from(keys.max()? as u8)))
    }

    fn leaf(&mut self, value: i32, beta: i32) -> Score {
        if value >= beta {
            return Ok(value);
        }
        Ok(self.vcf(None)?.map_or(value, |(_, score)| score))
    }

    /// Looks for a win by fours alone, each in line with the one `before`. The side on turn must
    /// face no five.
    fn vcf(&mut self, before: Option<Cell>) -> Result<Option<(Cell, i32)>, Stopped> {
        let side = self.board.mover;
        for cell in self.board.forcing(side).iter() {
            let follows = before.is_none_or(|before| self.board.are_in_line(before, cell));
            if follows
                && self.board.threat(side, cell) > Threat::BareFour
                && let Some(score) = self.after_four(cell)?
            {
                return Ok(Some((cell, score)));
            }
        }
        Ok(None)
    }

    fn after_four(&mut self, cell: Cell) -> Result<Option<i32>, Stopped> {
        self.counter.visit()?;
        self.board.play(Some(cell));
        let mut slowest = None;
        for block in self.board.best_tries().into_iter().flat_map(Blocks::iter) {
            let score = self.after_block(cell, block)?;
            slowest = score.map(|score| slowest.map_or(score, |slowest| score.min(slowest)));
            if slowest.is_none() {
                break;
            }
        }
        self.board.undo();
        Ok(slowest)
    }

    fn after_block(&mut self, four: Cell, block: Cell) -> Result<Option<i32>, Stopped> {
        self.board.play(Some(block));
        self.counter.visit()?;
        let forcing = self.board.forcing(self.board.mover);
        let score = match self.board.situation() {
            Situation::Wins(plies) => Some(WON - self.board.ply() - plies),
            Situation::MustBlock(blocks) => {
                match blocks.iter().find(|&block| forcing.contains(block)) {
                    Some(block) => self.after_four(block)?,
                    None => None,
                }
            }
            Situation::Threatened | Situation::Quiet => {
                self.vcf(Some(four))?.map(|(_, score)| score)
            }
            Situation::LosesInTwo | Situation::Full => None,
        };
        self.board.undo();
        Ok(score)
    }
}

/// Moves a won or lost score `plies` nearer to its end.
fn shifted(score: i32, plies: i32) -> i32 {
    if score.abs() > DECIDED { score + score.signum() * plies } else { score }
}

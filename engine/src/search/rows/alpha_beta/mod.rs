//! Principal variation search. It prunes by judgement, so what it finds is no proof; see
//! [`proofs`](super::proofs).

mod quiescence;
pub(crate) mod transposition;

use fearless_simd::dispatch;

use super::{
    board::{
        PatternBoard,
        geometry::{SLOTS, slot},
        pattern::Threat,
        tactics::{Blocks, Situation},
    },
    evaluation::{Evaluator, RatedMove, policy::PolicyBucket, weights::Weights},
    params::{PARAMS, PLY, Reductions},
};
use crate::{
    game::Cell,
    nodes::{NodeCounter, Stopped},
    search::Aim,
};
use transposition::{Bound, TranspositionTable};

/// A win in `n` plies from the root scores `WON - n`.
pub(crate) const WON: i32 = 30_000;
/// Scores beyond this are wins or losses.
pub(crate) const DECIDED: i32 = 20_000;
/// Estimates stay within this. A win scores just this if only the likely defences to it were tried.
pub(crate) const MOST_VALUE: i32 = DECIDED / 2;
pub(crate) const MAX_DEPTH: i32 = 60 * PLY;

pub(crate) struct AlphaBeta<'a> {
    pub board: &'a mut PatternBoard,
    pub evaluator: Evaluator<'a>,
    pub table: &'a mut TranspositionTable,
    pub counter: NodeCounter<'a>,
    pub reductions: Reductions,
    /// The moves still to try at every node on the path.
    moves: Vec<RatedMove>,
    /// For each side, how often each cell has caused a cutoff lately. It is added to the prior.
    history: [[i16; SLOTS]; 2],
}

/// The scores between which a node's own matters.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    /// Whether the node may lie on the principal variation, and so needs an exact score.
    fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }

    fn for_the_opponent(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    /// The null window that tells whether a score exceeds `alpha`.
    fn just_above(alpha: i32) -> Self {
        Self { alpha, beta: alpha + 1 }
    }
}

pub(crate) type Score = Result<i32, Stopped>;

impl<'a> AlphaBeta<'a> {
    pub fn new(
        board: &'a mut PatternBoard,
        weights: &'a Weights,
        table: &'a mut TranspositionTable,
        counter: NodeCounter<'a>,
        aim: Aim,
    ) -> Self {
        let evaluator = Evaluator::new(weights, board);
        let reductions = PARAMS.reductions(aim);
        Self {
            board,
            evaluator,
            table,
            counter,
            reductions,
            moves: Vec::new(),
            history: [[0; _]; _],
        }
    }

    /// Searches a node's first move, with the whole window.
    pub fn search_first_move(&mut self, cell: Cell, depth: i32, window: Window) -> Score {
        self.board.play(Some(cell));
        let score = -self.node(depth, window.for_the_opponent())?;
        self.board.undo();
        Ok(score)
    }

    /// A later move is first searched shallower and with a null window, and again if it surprises.
    pub fn search_later_move(
        &mut self,
        cell: Cell,
        depth: i32,
        reduction: i32,
        window: Window,
    ) -> Score {
        let null_window = Window::just_above(window.alpha).for_the_opponent();
        self.board.play(Some(cell));
        let mut score = -self.node(depth - reduction, null_window)?;
        if score > window.alpha && reduction > 0 && depth > 0 {
            score = -self.node(depth, null_window)?;
        }
        if window.alpha < score && score < window.beta {
            score = -self.node(depth, window.for_the_opponent())?;
        }
        self.board.undo();
        Ok(score)
    }

    /// For a side on turn that faces no five.
    pub fn score_and_move(&mut self, depth: i32) -> Result<(i32, Option<Cell>), Stopped> {
        let score = self.node(depth, Window { alpha: -WON, beta: WON })?;
        let best_move = self.table.get(self.board.hash()).and_then(|entry| entry.best());
        Ok((score, best_move.filter(|&cell| self.board.can_play(cell))))
    }

    fn node(&mut self, mut depth: i32, window: Window) -> Score {
        self.counter.visit()?;
        let Window { alpha, beta } = window;
        let ply = self.board.ply();
        let is_threatened = match self.board.situation() {
            Situation::Wins(plies) => return Ok(WON - ply - plies),
            Situation::LosesInTwo => return Ok(ply + 2 - WON),
            Situation::Full => return Ok(0),
            Situation::MustBlock(blocks) => return self.search_blocks(blocks, depth, window),
            Situation::Threatened => true,
            Situation::Quiet => false,
        };
        // Mate distance pruning: nothing here wins in under five plies, or loses in under four.
        if WON - ply - 5 <= alpha || ply + 4 - WON >= beta {
            return Ok(if alpha > 0 { alpha } else { beta });
        }
        let mut value = self.evaluator.value(self.board).clamp(-MOST_VALUE, MOST_VALUE);
        let bucket = PolicyBucket::of(value, is_threatened);
        if depth <= 0 {
            return self.leaf(value, beta);
        }

        let hash = self.board.hash();
        let entry = self.table.get(hash);
        if let Some(entry) = entry {
            let score = shifted(entry.score.into(), -ply);
            let is_decided = score.abs() > DECIDED && entry.bound.allows(score > 0);
            let is_deep = i32::from(entry.depth) >= depth || is_decided;
            if !window.is_pv() && is_deep && entry.bound.allows(score >= beta) {
                return Ok(score);
            }
            if entry.bound.allows(score > value) && score.abs() < DECIDED {
                value = score;
            }
        }
        if !window.is_pv()
            && beta.abs() < DECIDED
            && let Some(score) = self.prune(value, is_threatened, depth, window)?
        {
            return Ok(score);
        }

        let table_move =
            entry.and_then(|entry| entry.best()).filter(|&cell| self.board.can_play(cell));
        if table_move.is_none() {
            if let Some((cell, score)) = self.vcf(None)? {
                self.table.put(hash, shifted(score, ply), MAX_DEPTH, Bound::Lower, Some(cell));
                return Ok(score);
            }
            if depth >= PARAMS.iir_depth {
                depth -= PARAMS.iir_reduction;
            }
        }
        let (score, best) = self.search_moves(table_move, bucket, depth, window)?;
        let bound = match best {
            None => Bound::Upper,
            Some(_) if score >= beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        self.table.put(hash, shifted(score, ply), depth, bound, best);
        Ok(score)
    }

    /// A forced block costs no depth.
    fn search_blocks(&mut self, blocks: Blocks, depth: i32, window: Window) -> Score {
        let mut best = -WON;
        for cell in blocks.iter() {
            if best < window.beta {
                let narrowed = Window { alpha: window.alpha.max(best), ..window };
                best = best.max(self.search_first_move(cell, depth, narrowed)?);
            }
        }
        Ok(best)
    }

    /// The score of a node that razoring, reverse futility pruning or a null move settles.
    #[inline(always)]
    fn prune(
        &mut self,
        value: i32,
        is_threatened: bool,
        depth: i32,
        window: Window,
    ) -> Result<Option<i32>, Stopped> {
        let Window { alpha, beta } = window;
        if PARAMS.razors(value, depth, alpha) {
            return self.leaf(value, beta).map(Some);
        }
        if value - PARAMS.reverse_futility_margin(depth, is_threatened) >= beta {
            return Ok(Some(value));
        }
        let follows_a_move = self.board.last_two()[0].is_some();
        if !is_threatened
            && value >= beta
            && follows_a_move
            && let Some(reduced) = PARAMS.depth_after_null_move(depth)
        {
            self.board.play(None);
            let score = -self.node(reduced, Window::just_above(-beta))?;
            self.board.undo();
            if score >= beta {
                return Ok(Some(score.min(MOST_VALUE).max(beta)));
            }
        }
        Ok(None)
    }

    /// The score, and the move that raised `alpha` if one did.
    fn search_moves(
        &mut self,
        table_move: Option<Cell>,
        bucket: PolicyBucket,
        depth: i32,
        mut window: Window,
    ) -> Result<(i32, Option<Cell>), Stopped> {
        let is_pv = window.is_pv();
        let is_threatened = bucket == PolicyBucket::Threatened;
        // With no defence, the fork comes next and the five after it.
        let mut best = self.board.ply() + 4 - WON;
        let mut best_move = None;
        let first_listed = self.moves.len();
        let mut top_prior = 0;
        for tried in 0.. {
            // The table's move often cuts off, so the others are listed only after it.
            if tried == usize::from(table_move.is_some()) {
                top_prior = self.list_moves(bucket, table_move);
            }
            let next = match table_move {
                Some(cell) if tried == 0 => Some((0, cell)),
                _ => dispatch!(self.board.level, _ => self.take_best(first_listed)),
            };
            let Some((prior, cell)) = next else { break };
            let reduction = self.reductions.of_move(top_prior - prior, tried, depth, is_pv);
            if best > -DECIDED && PARAMS.prunes_late_move(tried, depth, reduction) {
                break;
            }
            if best < -DECIDED && !is_threatened && tried >= PARAMS.most_losing_moves(depth) {
                best = -MOST_VALUE;
                break;
            }

            let threat = self.board.threat(self.board.mover, cell);
            let depth_left = depth - PARAMS.depth_of_move(threat, is_threatened);
            let score = if tried == 0 {
                self.search_first_move(cell, depth_left, window)?
            } else {
                self.search_later_move(cell, depth_left, reduction, window)?
            };
            best = best.max(score);
            if !is_threatened && threat < Threat::BareFour {
                let history = &mut self.history[self.board.mover & 1][slot(cell)];
                *history = PARAMS.updated_history(*history, score >= window.beta, depth);
            }
            if score > window.alpha {
                window.alpha = score;
                best_move = Some(cell);
                if score >= window.beta {
                    break;
                }
            }
        }
        self.moves.truncate(first_listed);
        Ok((best, best_move))
    }

    /// Adds the moves worth a look to the stack, and returns the highest prior.
    fn list_moves(&mut self, bucket: PolicyBucket, tried: Option<Cell>) -> i32 {
        let board = &*self.board;
        let history = &self.history[board.mover & 1];
        let cells =
            if bucket == PolicyBucket::Threatened { board.defences() } else { board.nearby() };
        let first = self.moves.len();
        self.evaluator.rate(
            board,
            cells,
            bucket,
            |cell| history[slot(cell)].into(),
            &mut self.moves,
        );
        let moves = &mut self.moves[first..];
        let top = dispatch!(board.level, _ => best_of(moves));
        if let Some(tried) = tried {
            dispatch!(board.level, _ => cross_out(moves, tried));
        }
        top.prior()
    }

    #[inline(always)]
    fn take_best(&mut self, first_listed: usize) -> Option<(i32, Cell)> {
        let moves = &mut self.moves[first_listed..];
        let best = best_of(moves);
        cross_out(moves, best.cell());
        (best != RatedMove::NONE).then(|| (best.prior(), best.cell()))
    }
}

#[inline(always)]
fn best_of(moves: &[RatedMove]) -> RatedMove {
    moves.iter().fold(RatedMove::NONE, |best, &rated| best.max(rated))
}

/// Overwriting every move takes a few vectors, where finding the one would take a loop.
#[inline(always)]
fn cross_out(moves: &mut [RatedMove], cell: Cell) {
    for rated in moves {
        *rated = if rated.cell() == cell { RatedMove::NONE } else { *rated };
    }
}

/// Moves a won or lost score `plies` nearer to its end.
fn shifted(score: i32, plies: i32) -> i32 {
    if score.abs() > DECIDED { score + score.signum() * plies } else { score }
}

//! The tuned numbers of the search, the rules that use them, and how it shares its budget. They come
//! from self-play, so a change to any needs `make match`.

use super::board::pattern::Threat;
use crate::{nodes::Share, search::Aim};

/// Depth is counted in eighths of a ply.
pub(super) const PLY: i32 = 8;

/// Where no whole is named, a share is of what is left by then.
pub(super) struct Shares {
    /// Of an evaluation, for the other moves, whether or not any are asked for. So its best move
    /// does not depend on `top`.
    pub other_moves: Share,
    /// To search those. The rest proves what it can of them.
    pub search_of_other_moves: Share,
    /// Of the best move's nodes, kept from the search for the proofs after it.
    pub proofs: Share,
    /// For the verifier, if the search believes in a win or a loss.
    pub verifier: Share,
    /// Bounds the memory of the proofs.
    pub most_proof_nodes: u64,

    /// Of a search's nodes, for one look for a VCF, and the most that this takes from a long search.
    vcf: Share,
    most_vcf_nodes: u64,
    /// Of that, for each fresh start and each shortening before the search begins.
    pub vcf_attempt: Share,
    /// The nodes of the quick looks for a VCF: after a reply in the verifier, at a node of the VCT
    /// search, and after a pass, to find a threat.
    pub verifier_vcf_nodes: u64,
    pub vct_vcf_nodes: u64,
    pub threat_nodes: u64,
    /// For a bot's VCT.
    pub vct_nodes_for_a_move: u64,

    /// To try every move: for a short win, or for any win or loss in an endgame.
    pub every_move: Share,
    /// To prove a win that the search believes in, and a loss.
    pub believed_win: Share,
    pub believed_loss: Share,
    /// To shorten a win by threats. The rest tries every move.
    pub shorter_win: Share,
    /// For each of the two ways to tighten the bound of the longest defence.
    pub longest_resistance: Share,
}

pub(super) const SHARES: Shares = Shares {
    other_moves: Share(1, 8),
    search_of_other_moves: Share(3, 4),
    proofs: Share(1, 4),
    verifier: Share(7, 8),
    most_proof_nodes: 800_000,
    vcf: Share(1, 7),
    most_vcf_nodes: 20_000,
    vcf_attempt: Share(1, 2),
    verifier_vcf_nodes: 100,
    vct_vcf_nodes: 20,
    threat_nodes: 80,
    vct_nodes_for_a_move: 40_000,
    every_move: Share(1, 2),
    believed_win: Share(1, 2),
    believed_loss: Share(2, 3),
    shorter_win: Share(2, 3),
    longest_resistance: Share(1, 4),
};

impl Shares {
    /// For one look for a VCF, within a search of so many `nodes`.
    pub fn vcf_nodes(&self, nodes: u64) -> u64 {
        self.vcf.of(nodes).min(self.most_vcf_nodes)
    }
}

/// Depths are in units of [`PLY`], and margins in the evaluator's points.
pub(super) struct Params {
    /// From this depth on, the root looks for its score within an aspiration window.
    pub aspiration_depth: i32,
    pub aspiration_window: i32,

    /// A four, or a defence to a three, leaves few replies and so uses up less depth than a ply.
    forcing_move_depth: i32,
    three_depth: i32,

    /// Late move reduction: one unit for each so many points by which a move's prior trails the best.
    lmr_prior_gap: i32,
    /// An evaluation reduces less, since the wins that it should show often need an unlikely move.
    lmr_prior_gap_in_an_evaluation: i32,
    /// A share of log(move number) × log(depth).
    lmr_lateness_percent: i32,
    lmr_pv_offset: i32,
    lmr_non_pv_offset: i32,

    /// Late move pruning: a move that would be reduced below this depth ends the node.
    lmp_least_depth: i32,
    /// So does a count of moves: so many, one more for each ply, and a part of the depth's square.
    lmp_moves: i32,
    lmp_square_in_512ths: i32,
    /// After so many losing moves, and one more for each unit of depth, a node is bad but not lost.
    losing_moves: usize,

    /// Razoring: up to this depth, a node that is far below alpha gets only a leaf's search.
    razoring_depth: i32,
    razoring_margin_per_depth: i32,

    /// Reverse futility pruning: a node that is this far above beta is not searched.
    rfp_margin: i32,
    rfp_margin_per_depth: i32,
    rfp_margin_if_threatened: i32,

    /// Null move pruning: from this depth on, a side that stands well even after a pass is not searched.
    null_move_depth: i32,
    null_move_reduction: i32,
    null_move_depth_divisor: i32,

    /// Internal iterative reduction, for a node that has no move in the transposition table.
    pub iir_depth: i32,
    pub iir_reduction: i32,

    /// A cell's history moves towards the bonus after a cutoff, and else towards the malus.
    history_bonus: i32,
    history_malus: i32,
    /// It goes so many 256ths of the way, and one more for each unit of depth, up to the most.
    history_rate: i32,
    history_most_rate: i32,

    /// A score that falls by more than this from one iteration to the next unsettles the choice.
    pub worrying_drop: i32,
    /// A settled choice ends the search with this much of the budget left, and with more for each
    /// iteration that it has stood, up to the most.
    settled_percent: u64,
    settled_percent_per_repeat: u64,
    settled_most_repeats: u64,
    /// A little more depth often finds a faster win or a way out, so a decided search goes on so long.
    pub decided_iterations: u32,

    /// The policy has other weights for a side whose value is below the first or above the second.
    pub behind_below: i32,
    pub ahead_above: i32,
    /// A VCT is looked for from this score on: for an evaluation, and with few nodes for a bot's move.
    pub vct_least_score: i32,
    pub vct_least_score_for_a_move: i32,
    /// The work to prove a VCT doubles for each so many points below a sure value, and each rank
    /// of the attack counts as some points. The work to refute it doubles from a hopeless value up.
    vct_sure_value: i32,
    vct_proof_doubling: i32,
    vct_points_per_rank: i32,
    vct_hopeless_value: i32,
    vct_refutation_doubling: i32,
    /// In a one-sided game, noise is scaled as if the score's slope were no flatter than this.
    pub least_slope: f32,
}

pub(super) const PARAMS: Params = Params {
    aspiration_depth: 4 * PLY,
    aspiration_window: 40,
    forcing_move_depth: PLY / 2,
    three_depth: 5,
    lmr_prior_gap: 15,
    lmr_prior_gap_in_an_evaluation: 22,
    lmr_lateness_percent: 250,
    lmr_pv_offset: -9,
    lmr_non_pv_offset: 2,
    lmp_least_depth: -15,
    lmp_moves: 5,
    lmp_square_in_512ths: 7,
    losing_moves: 12,
    razoring_depth: 3 * PLY,
    razoring_margin_per_depth: 30,
    rfp_margin: 10,
    rfp_margin_per_depth: 10,
    rfp_margin_if_threatened: 200,
    null_move_depth: 3 * PLY,
    null_move_reduction: 20,
    null_move_depth_divisor: 4,
    iir_depth: 4 * PLY,
    iir_reduction: PLY / 2,
    history_bonus: 200,
    history_malus: -30,
    history_rate: 20,
    history_most_rate: 128,
    worrying_drop: 60,
    settled_percent: 30,
    settled_percent_per_repeat: 10,
    settled_most_repeats: 4,
    decided_iterations: 4,
    behind_below: -100,
    ahead_above: 150,
    vct_least_score: 30,
    vct_least_score_for_a_move: 300,
    vct_sure_value: 900,
    vct_proof_doubling: 120,
    vct_points_per_rank: 12,
    vct_hopeless_value: -300,
    vct_refutation_doubling: 200,
    least_slope: 0.08,
};

impl Params {
    /// The depth that a move uses up.
    pub fn depth_of_move(&self, threat: Threat, is_defence: bool) -> i32 {
        if threat >= Threat::BareFour || is_defence {
            self.forcing_move_depth
        } else if threat >= Threat::Three {
            self.three_depth
        } else {
            PLY
        }
    }

    pub fn reductions(&self, aim: Aim) -> Reductions {
        match aim {
            Aim::Move => Reductions { prior_gap: self.lmr_prior_gap },
            Aim::Evaluation => Reductions { prior_gap: self.lmr_prior_gap_in_an_evaluation },
        }
    }

    /// Whether the move that comes `nth`, and all after it, can be left out.
    pub fn prunes_late_move(&self, nth: usize, depth: i32, reduction: i32) -> bool {
        let most_moves =
            self.lmp_moves + depth / PLY + depth * depth * self.lmp_square_in_512ths / 512;
        depth - reduction < self.lmp_least_depth || nth as i32 >= most_moves
    }

    pub fn most_losing_moves(&self, depth: i32) -> usize {
        self.losing_moves + depth as usize
    }

    pub fn razors(&self, value: i32, depth: i32, alpha: i32) -> bool {
        depth <= self.razoring_depth && value + self.razoring_margin_per_depth * depth < alpha
    }

    pub fn reverse_futility_margin(&self, depth: i32, is_threatened: bool) -> i32 {
        let for_the_threat = if is_threatened { self.rfp_margin_if_threatened } else { 0 };
        self.rfp_margin + self.rfp_margin_per_depth * depth + for_the_threat
    }

    /// `None` if the node is too shallow for a null move.
    pub fn depth_after_null_move(&self, depth: i32) -> Option<i32> {
        if depth < self.null_move_depth {
            return None;
        }
        Some(depth - self.null_move_reduction - depth / self.null_move_depth_divisor)
    }

    pub fn updated_history(&self, history: i16, has_cut_off: bool, depth: i32) -> i16 {
        let goal = if has_cut_off { self.history_bonus } else { self.history_malus };
        let rate = (self.history_rate + depth).min(self.history_most_rate);
        history + ((goal - i32::from(history)) * rate / 256) as i16
    }

    /// The first proof number of a position in which the attacker has this `value`.
    pub fn work_to_prove(&self, value: i32, rank: u32) -> u32 {
        let points = self.vct_sure_value - value + self.vct_points_per_rank * rank as i32;
        doubled(points, self.vct_proof_doubling, 20)
    }

    /// Its first disproof number.
    pub fn work_to_refute(&self, value: i32) -> u32 {
        doubled(value - self.vct_hopeless_value, self.vct_refutation_doubling, 8)
    }

    /// Whether to stop, once the same move has come out best `repeats` more times.
    pub fn is_settled(&self, repeats: u64, percent_left: u64) -> bool {
        let extra = self.settled_percent_per_repeat * repeats.min(self.settled_most_repeats);
        repeats > 0 && percent_left < self.settled_percent + extra
    }
}

/// The late move reductions of one search.
#[derive(Clone, Copy)]
pub(crate) struct Reductions {
    prior_gap: i32,
}

impl Reductions {
    /// For the move that comes `nth` and whose prior trails the best by `gap`.
    pub fn of_move(self, gap: i32, nth: usize, depth: i32, is_pv: bool) -> i32 {
        if nth == 0 {
            return 0;
        }
        let lateness = (nth + 1).ilog2() as i32 * (depth / PLY + 1).ilog2() as i32;
        let offset = if is_pv { PARAMS.lmr_pv_offset } else { PARAMS.lmr_non_pv_offset };
        (gap / self.prior_gap + lateness * PARAMS.lmr_lateness_percent / 100 + offset).max(0)
    }
}

/// Four, doubled for each `step` of `points` up to `most` times. Whole numbers keep it the same on
/// every machine.
fn doubled(points: i32, step: i32, most: i32) -> u32 {
    let points = points.clamp(0, most * step);
    let between = 4 * (step + points % step) / step;
    (between as u32) << (points / step)
}

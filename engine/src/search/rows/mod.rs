//! The search for marks in a row, on any shape and with any length of line.

// Each of these imports only from those before it: board, params, evaluation, alpha_beta, proofs,
// root, ranking.
mod alpha_beta;
pub(crate) mod board;
pub(crate) mod evaluation;
mod params;
mod proofs;
mod ranking;
mod root;

use super::{Aim, Budget, Claim, Noise, Ranking, SearchLimits};
use crate::{
    game::{CellSet, Position, Rules},
    nodes::{NodeCounter, Stopped},
};
use alpha_beta::{AlphaBeta, MOST_VALUE, WON, transposition::TranspositionTable};
use board::{
    PatternBoard,
    pattern::Threat,
    tactics::{Blocks, Situation},
};
use evaluation::weights::Weights;
use params::SHARES;
pub(crate) use proofs::win_finder::WinFinder;
use proofs::{
    Proofs, Win,
    prover::{Breadth, Prover},
    verifier::Verifier,
};
use ranking::Scored;
use root::Root;

/// The budget of `hard` where patterns come from tables.
pub(super) const HARD_NODES: u64 = 256_000;
/// Patterns of longer lines are worked out afresh.
const LONGEST_TABLED_LINE: u8 = 5;
/// Bounds the memory that proofs keep from one search to the next.
const MOST_PROOFS_KEPT: usize = 50_000;
/// Among many fours, one bad first choice can take all the time, so a VCF starts afresh so often.
const VCF_RESTARTS: u64 = 16;
/// A VCT of up to so many plies may take the place of a longer VCF.
const SHORT_VCT_PLIES: u8 = 9;
/// For variety, the first move may lie one cell off the middle for each so many cells of a side.
const SIDE_PER_CELL_OFF_MIDDLE: u8 = 7;

pub(crate) struct RowSearcher {
    weights: &'static Weights,
    table: TranspositionTable,
    proofs: Proofs,
}

impl RowSearcher {
    pub(super) fn new(rules: Rules, budget: Budget) -> Self {
        let table = TranspositionTable::for_nodes(budget.nodes_at(HARD_NODES));
        Self { weights: Weights::of(rules), table, proofs: Proofs::default() }
    }

    pub(super) fn rank(
        &mut self,
        position: &Position,
        limits: SearchLimits,
        nodes: u64,
        mut counter: NodeCounter,
    ) -> Ranking {
        self.begin_search();
        let board = &mut PatternBoard::new(position);
        let mut ranking = self.best_move(
            position,
            board,
            limits,
            counter.within(limits.nodes_for_the_best_move(nodes, SHARES.other_moves)),
        );
        if limits.top > 1 {
            let mut counter = counter
                .within(limits.most_nodes_for_other_moves(position.rules(), SHARES.other_moves));
            let cells = root_cells(position, board, limits) - ranking.moves[0].cell;
            let others = SearchLimits { top: limits.top - 1, ..limits };
            let search_nodes = SHARES.search_of_other_moves.of(counter.left());
            let scores = self.search(board, cells, others, counter.within(search_nodes));
            let mut prover = self.prover(board, counter);
            ranking.add_others(
                scores.into_iter().map(|scored| ranking::candidate(&mut prover, scored)),
            );
        }
        ranking
    }

    /// Looks for a VCF, then searches, and then proves what it can. None of it depends on `top`.
    fn best_move(
        &mut self,
        position: &Position,
        board: &mut PatternBoard,
        limits: SearchLimits,
        mut counter: NodeCounter,
    ) -> Ranking {
        let limits = SearchLimits { top: 1, ..limits };
        let nodes = counter.left();
        let mut search_counter = counter.within(SHARES.proofs.rest_of(nodes));
        let cells = root_cells(position, board, limits);
        let scored =
            match forced_win(self.prover(board, search_counter.reborrow()), nodes, limits.noise) {
                Some(win) => Scored { cell: win.cell, score: WON - i32::from(win.plies) },
                None if limits.aim == Aim::Evaluation || cells.has_several() => {
                    self.search(board, cells, limits, search_counter)[0]
                }
                None => {
                    return ranking::unproved(
                        self.search(board, cells, limits, counter.within(0))[0],
                    );
                }
            };
        if limits.aim == Aim::Move {
            return ranking::improve_by_vct(self.prover(board, counter), scored);
        }
        let is_verified = scored.score.abs() >= MOST_VALUE && {
            let nodes = SHARES.verifier.of(counter.left()).min(SHARES.most_proof_nodes);
            let search = AlphaBeta::new(
                board,
                self.weights,
                &mut self.table,
                counter.within(nodes),
                limits.aim,
            );
            Verifier { search, proofs: &mut self.proofs }.verify(scored.score > 0)
        };
        ranking::prove(
            self.prover(board, counter.within(SHARES.most_proof_nodes)),
            position,
            scored,
            is_verified,
        )
    }

    /// The best `limits.top` of `cells`, with their scores.
    fn search(
        &mut self,
        board: &mut PatternBoard,
        cells: CellSet,
        limits: SearchLimits,
        counter: NodeCounter,
    ) -> Vec<Scored> {
        let vcf_nodes = SHARES.vcf_nodes(counter.left());
        let search = AlphaBeta::new(board, self.weights, &mut self.table, counter, limits.aim);
        let moves = Root { search, proofs: &mut self.proofs, vcf_nodes }.rank(cells, limits);
        moves
            .iter()
            .map(|root_move| Scored { cell: root_move.cell, score: root_move.score })
            .collect()
    }

    pub(super) fn settle(
        &mut self,
        claim: Claim,
        position: &Position,
        counter: NodeCounter,
    ) -> Result<bool, Stopped> {
        let board = &mut PatternBoard::new(position);
        let mut prover = Prover { breadth: Breadth::All, ..self.prover(board, counter) };
        Ok(match claim {
            Claim::WinsWithin(plies) => prover.win(plies)?.is_some(),
            Claim::LosesWithin(plies) => prover.loss(plies)?.is_some(),
        })
    }

    /// A proof holds for ever, but a failure to find one says little about the next position.
    fn begin_search(&mut self) {
        self.table.age = self.table.age.wrapping_add(1);
        self.proofs.retain(|_, entry| entry.win.is_some());
        if self.proofs.len() > MOST_PROOFS_KEPT {
            self.proofs.clear();
        }
    }

    fn prover<'a>(
        &'a mut self,
        board: &'a mut PatternBoard,
        counter: NodeCounter<'a>,
    ) -> Prover<'a> {
        Prover {
            board,
            weights: self.weights,
            table: &self.table,
            proofs: &mut self.proofs,
            counter,
            breadth: Breadth::Vct,
        }
    }
}

/// In nodes of a line that has tables. The time grows with the length of the line.
pub(super) fn cost_of_a_node(rules: Rules) -> u64 {
    let length = rules.win_length();
    if length <= LONGEST_TABLED_LINE { 1 } else { u64::from(length) + 4 }
}

/// A win that the threats settle, that is proved already or that a VCF forces.
fn forced_win(mut prover: Prover, nodes: u64, noise: Noise) -> Option<Win> {
    let nodes = SHARES.vcf_attempt.of(SHARES.vcf_nodes(nodes));
    if let Situation::Wins(plies) = prover.board.situation() {
        let cell =
            prover.board.winning_moves().iter().min_by_key(|&cell| noise.on(cell).to_bits())?;
        return Some(Win { cell, plies: plies as u8 });
    }
    let attempt = |shuffle| prover.within(Breadth::Vcf { shuffle }, nodes).win(u8::MAX).ok();
    let mut win = (0..VCF_RESTARTS).find_map(attempt).flatten()?;
    for (breadth, most_plies) in [(Breadth::VCF, u8::MAX), (Breadth::Vct, SHORT_VCT_PLIES)] {
        let mut prover = prover.within(breadth, nodes);
        while let Ok(Some(shorter)) = prover.win(most_plies.min(win.plies - 2)) {
            win = shorter;
        }
    }
    Some(win)
}

/// The moves that are worth a look, and at least as many as are to be ranked.
fn root_cells(position: &Position, board: &PatternBoard, limits: SearchLimits) -> CellSet {
    let marks = position.board().taken().len();
    let cells = match board.situation() {
        Situation::LosesInTwo | Situation::MustBlock(_) => {
            board.best_tries().into_iter().flat_map(Blocks::iter).collect()
        }
        Situation::Threatened => {
            let a_fork = board.cell_making(board.mover ^ 1, Threat::Fork);
            board.defences().or(board.fair(a_fork.into_iter().collect()))
        }
        _ if marks == 0 => middle_cells(position, limits.noise),
        // A lone mark by the edge needs no answer.
        _ if marks == 1 => middle_cells(position, limits.noise) | board.nearby(),
        Situation::Wins(_) | Situation::Quiet | Situation::Full => board.nearby(),
    };
    let wider = [cells, cells | board.nearby(), board.moves()];
    wider.into_iter().find(|cells| cells.len() >= limits.top).unwrap_or(board.free())
}

/// The middle, and for variety the cells around it, which are as good where the edge is far.
fn middle_cells(position: &Position, noise: Noise) -> CellSet {
    let shape = position.rules().shape();
    let reach = if noise.points > 0.0 {
        shape.width.min(shape.height) / SIDE_PER_CELL_OFF_MIDDLE
    } else {
        0
    };
    position.legal_moves().those(|cell| shape.distance(cell, shape.middle()) <= reach)
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

    use super::*;
    use crate::{
        engine::Solver,
        game::{Mark, Rules, Shape},
        nodes::NodeCounter,
        search::Searcher,
    };

    #[test]
    fn on_solved_boards_every_claim_agrees_with_the_exact_solver() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut solver = Solver::new();
        let mut claims = [0; 3];
        let boards = [(6, 6, 4), (5, 5, 4), (6, 4, 4), (4, 5, 3), (6, 6, 5), (6, 6, 6)];
        for (round, (width, height, length)) in (0..150).zip(boards.into_iter().cycle()) {
            let mut position = Position::empty(Rules::on(Shape { width, height }, length), Mark::X);
            for _ in 0..(length - 2).pow(2) * 2 + round % 5 {
                position = position
                    .legal_moves()
                    .iter()
                    .choose(&mut rng)
                    .map_or(position, |cell| position.after(cell));
            }
            let analysis = solver.analyse(&position);
            let Some(exact) = analysis.outcome() else { continue };
            let Ranking { outcome: Some(claim), moves } =
                Searcher::new(position.rules(), Budget::HARD).rank(
                    &position,
                    SearchLimits::for_an_evaluation(Budget::HARD, 1),
                    &mut NodeCounter::new(&mut 0, &|| true),
                )
            else {
                continue;
            };
            let played = analysis
                .moves()
                .iter()
                .find(|analysed| analysed.cell == moves[0].cell)
                .unwrap()
                .outcome;
            let is_true = [exact, played]
                .iter()
                .all(|truth| truth.score() == claim.score() && truth.plies() <= claim.plies());
            assert!(is_true, "{claim}, but {exact}\n{}", position.board());
            claims[(2.0 * claim.score()) as usize] += 1;
        }
        assert!(claims.iter().all(|&count| count >= 3), "{claims:?}");
    }
}

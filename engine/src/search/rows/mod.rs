//! The search for marks in a row, on any shape and with any length of line.

mod alpha_beta;
mod board;
mod params;
mod pattern;
mod prover;
mod root;
mod tactics;
mod transposition;
#[cfg(feature = "tuning")]
pub(super) mod tuning;
mod weights;
mod win_finder;

use super::{Budget, Candidate, Limits, Noise, Ranking, network::logistic};
use crate::{
    game::{Cell, CellSet, Position, Rules},
    nodes::{NodeCounter, Stopped},
    solver::Outcome,
};
use alpha_beta::{AlphaBeta, DECIDED, WON};
use board::PatternBoard;
use pattern::{PatternCode, Threat};
use prover::{Breadth, Proofs, Prover};
use root::Root;
use tactics::{Blocks, Situation};
use transposition::TranspositionTable;
pub(super) use weights::WEIGHTS;
use weights::{POINTS_PER_LOGIT, Weights};
pub(crate) use win_finder::WinFinder;

/// The full budget where patterns come from tables. A quarter is kept for proofs.
const FULL_NODES: u64 = 256_000;
// These bound the time that fours can take from a long search, and the table of the proofs.
const MOST_FOUR_NODES: u64 = 20_000;
const MOST_PROOF_NODES: u64 = 400_000;
const MOST_PROOFS_KEPT: usize = 50_000;
/// How long a line is that proves nothing.
const LINE_PLIES: usize = 12;

pub(crate) struct Searcher<'a> {
    weights: &'a Weights,
    table: TranspositionTable,
    proofs: Proofs,
}

impl<'a> Searcher<'a> {
    pub(super) fn new(weights: &'a Weights, budget: Budget) -> Self {
        Self {
            weights,
            table: TranspositionTable::for_nodes(budget.of(FULL_NODES)),
            proofs: Proofs::default(),
        }
    }

    pub(super) fn rank(
        &mut self,
        position: &Position,
        limits: Limits,
        counter: &mut NodeCounter,
    ) -> Ranking {
        self.table.age = self.table.age.wrapping_add(1);
        self.proofs.retain(|_, entry| entry.win.is_some());
        if self.proofs.len() > MOST_PROOFS_KEPT {
            self.proofs.clear();
        }
        let board = &mut PatternBoard::new(position);
        let nodes = nodes(position.rules(), limits.budget);
        let mut counter = counter.within(nodes);
        let vcf_nodes = (nodes / 8).min(MOST_FOUR_NODES);
        let mut search_counter = counter.within(nodes - nodes / 4);
        let sure = sure_win(self.prover(board, search_counter.lend()), vcf_nodes, limits.noise);
        let cells =
            first_moves(position, board, limits) - CellSet::from_iter(sure.map(|(cell, _)| cell));
        let has_no_choice = !limits.explains && !cells.has_several();
        let search = AlphaBeta::new(
            board,
            self.weights,
            &mut self.table,
            search_counter.within(if has_no_choice { 0 } else { nodes }),
        );
        let rest = Limits { top: limits.top - usize::from(sure.is_some()), ..limits };
        let searched = Root { search, proofs: &mut self.proofs, vcf_nodes }.rank(cells, rest);

        let sure = sure.map(|(cell, plies)| (cell, WON - i32::from(plies)));
        let scores: Vec<_> = sure
            .into_iter()
            .chain(searched.iter().map(|first| (first.cell, first.score)))
            .collect();
        let counter = counter.within(if limits.explains { MOST_PROOF_NODES } else { 0 });
        explain(self.prover(board, counter), &scores)
    }

    fn prover<'b>(
        &'b mut self,
        board: &'b mut PatternBoard,
        counter: NodeCounter<'b>,
    ) -> Prover<'b> {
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

/// A node costs more where lines are too long for tables.
pub(super) fn nodes(rules: Rules, budget: Budget) -> u64 {
    match rules.win_length() {
        ..=5 => budget.of(FULL_NODES),
        length => budget.of(FULL_NODES) / u64::from(length + 4),
    }
}

/// A win that the threats settle or that fours force, made as short as a few more `nodes` allow.
fn sure_win(mut prover: Prover, nodes: u64, noise: Noise) -> Option<(Cell, u8)> {
    if let Situation::Wins(plies) = prover.board.situation() {
        let threat = |cell| prover.board.threat(prover.board.mover, cell);
        let winning = threat(prover.board.winning_move()?);
        let equals = prover.board.free().iter().filter(|&cell| threat(cell) == winning);
        return Some((equals.min_by_key(|&cell| noise.on(cell).to_bits())?, plies as u8));
    }
    // Among many fours, one bad first choice can take all the time, so it starts afresh now and then.
    let attempt = |shuffle| prover.within(Breadth::Vcf(shuffle), nodes / 2).win(u8::MAX).ok();
    let mut best = (0..16).find_map(attempt)??;
    for (breadth, most) in [(Breadth::Vcf(0), u8::MAX), (Breadth::Vct, 9)] {
        let mut prover = prover.within(breadth, nodes / 2);
        while let Ok(Some(shorter)) = prover.win(most.min(best.1 - 2)) {
            best = shorter;
        }
    }
    Some(best)
}

/// The moves that are worth a look, and at least as many as are to be ranked.
fn first_moves(position: &Position, board: &PatternBoard, limits: Limits) -> CellSet {
    let shape = position.rules().shape();
    let taken = position.board().taken();
    // For variety, the cells around the middle are as good where the edge is far.
    let reach = if limits.noise.points > 0.0 { shape.width.min(shape.height) / 7 } else { 0 };
    let middle = board
        .free()
        .those(|cell| shape.distance(cell, shape.at(shape.height / 2, shape.width / 2)) <= reach);
    let cells = match board.situation() {
        Situation::LosesInTwo | Situation::MustBlock(_) => {
            board.best_tries().into_iter().flat_map(Blocks::iter).collect()
        }
        Situation::Threatened => board
            .defences()
            .or(board.cell_making(board.mover ^ 1, Threat::Fork).into_iter().collect()),
        _ if taken.is_empty() => middle,
        // A lone mark by the edge needs no answer.
        _ if !taken.has_several() => middle | board.nearby(),
        Situation::Wins(_) | Situation::Quiet | Situation::Full => board.nearby(),
    };
    [cells, cells | board.nearby()]
        .into_iter()
        .find(|cells| cells.len() >= limits.top)
        .unwrap_or(board.free())
}

/// Proves what it can of the search's beliefs, and finds the lines.
fn explain(mut prover: Prover, scores: &[(Cell, i32)]) -> Ranking {
    let is_dead = prover
        .board
        .free()
        .iter()
        .all(|cell| prover.board.codes(cell) == [PatternCode::default(); 2]);
    let is_lost = scores[0].1 < -DECIDED
        && matches!(within_reach(scores[0].1, |plies| prover.loss(plies)), Ok(Some(_)));
    let mut scores = scores.to_vec();
    if let Some(longest) = is_lost.then(|| prover.longest_resistance()).flatten() {
        let at = scores.iter().position(|&(cell, _)| cell == longest).unwrap_or(scores.len() - 1);
        scores[at].0 = longest;
        scores[..=at].rotate_right(1);
    }
    let candidate = |&(cell, score): &(Cell, i32)| {
        let outcome = if is_dead { Some(Outcome::Draw) } else { prove(&mut prover, cell, score) };
        let line = match outcome {
            Some(Outcome::Draw) | None => expected_line(prover.board, prover.table, cell),
            Some(outcome) => prover.line(cell, outcome > Outcome::Draw),
        };
        Candidate::new(cell, outcome, logistic(score as f32 / POINTS_PER_LOGIT as f32), line)
    };
    let mut moves: Vec<Candidate> = scores.iter().map(candidate).collect();
    moves.sort_by(|a, b| b.score.total_cmp(&a.score).then(b.outcome.cmp(&a.outcome)));
    Ranking {
        outcome: moves[0].outcome.filter(|&outcome| is_lost || outcome >= Outcome::Draw),
        moves,
    }
}

fn prove(prover: &mut Prover, cell: Cell, score: i32) -> Option<Outcome> {
    match prover.recall_move(cell) {
        None if score > DECIDED => Some(Outcome::Win {
            plies: within_reach(score, |plies| prover.win_by(cell, plies)).ok()??,
        }),
        None if score < -DECIDED => Some(Outcome::Loss {
            plies: within_reach(score, |plies| prover.loss_by(cell, plies)).ok()??,
        }),
        known => known,
    }
}

/// The search skips stubborn defences, so the true distance can be longer than its `score` says.
fn within_reach(
    score: i32,
    mut prove: impl FnMut(u8) -> Result<Option<u8>, Stopped>,
) -> Result<Option<u8>, Stopped> {
    let lengths = (WON - score.abs()..=u8::MAX.into()).step_by(2).take(8);
    lengths.map(|plies| prove(plies as u8)).find_map(Result::transpose).transpose()
}

fn expected_line(board: &mut PatternBoard, table: &TranspositionTable, first: Cell) -> Vec<Cell> {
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

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

    use super::*;
    use crate::{
        game::{Mark, Rules, Shape},
        solver::Solver,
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
            let Ranking { outcome: Some(claim), moves } = Searcher::new(&WEIGHTS, Budget::FULL)
                .rank(&position, Limits::explaining(Budget::FULL, 1), &mut solver.exact().counter)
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

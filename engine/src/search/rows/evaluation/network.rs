//! The network that values positions of five in a row, and corrects the priors of their moves.
//!
//! ```text
//! each free cell, for each side:  its pattern code + its four vicinities  ->  16 features, none below 0
//! all the cells' features, added up in an accumulator, + the threat mask  ->  32 units
//! accumulator + units  ->  the value
//! units  ->  a weight for each feature of a cell  ->  what the cell's prior gains
//! ```

use fearless_simd::{dispatch, i16x16, i32x8, prelude::*};

use super::{
    policy::PolicyBucket,
    weights::{
        FEATURE_ONE, Layer, NetworkWeights, POINTS_PER_LOGIT, PRIOR_ONE, Pair, SUM_ONE, WEIGHT_ONE,
    },
};
use crate::{
    game::Cell,
    search::{
        network::{Row, Sums},
        rows::board::{
            Change, PatternBoard,
            geometry::{SLOTS, slot},
            vicinity::Vicinity,
        },
    },
};

/// It follows one search from its root. Half of the positions never need a value, so it catches up
/// with the board only when it is asked.
pub(crate) struct Network<'a> {
    weights: &'a NetworkWeights,
    /// The positions from the root to the one that was asked about last.
    path: Vec<Step>,
    /// Every state that a cell has had along the path. The features are by side, and may be
    /// below 0 here.
    features: Vec<Pair>,
    states: Vec<CellState>,
    /// Where each cell's latest state is.
    latest: [u16; SLOTS],
}

#[derive(Clone, Copy)]
struct Step {
    /// The opener's sums and the other side's.
    accumulator: Pair,
    hash: u64,
    /// How many states lead here.
    states: usize,
}

#[derive(Clone, Copy)]
struct CellState {
    vicinities: [Vicinity; 4],
    cell: Cell,
    /// Where its state before this one is.
    previous: u16,
}

impl<'a> Network<'a> {
    /// The board must be at its root.
    pub fn new(weights: &'a NetworkWeights, board: &PatternBoard) -> Self {
        debug_assert_eq!(board.ply(), 0);
        let mut network = Self {
            weights,
            path: Vec::new(),
            features: Vec::new(),
            states: Vec::new(),
            latest: [0; _],
        };
        dispatch!(board.level, simd => network.read_root(simd, board));
        network
    }

    #[inline(always)]
    fn read_root<S: Simd>(&mut self, simd: S, board: &PatternBoard) {
        let mut accumulator = Pair::ZERO.load(simd);
        for cell in board.free().iter() {
            let vicinities = board.vicinities(cell);
            let mut features = self.weights.of_codes(simd, board.codes_by_side(cell));
            for vicinity in vicinities {
                features += self.weights.of_vicinity(simd, vicinity);
            }
            accumulator += features.clamped(i16::MAX);
            self.latest[slot(cell)] = self.states.len() as u16;
            self.features.push(features.store());
            self.states.push(CellState { vicinities, cell, previous: 0 });
        }
        let accumulator = accumulator.store();
        self.path.push(Step { accumulator, hash: board.hash(), states: self.states.len() });
    }

    /// How the side on turn stands, in points.
    pub fn value(&mut self, board: &PatternBoard) -> i32 {
        dispatch!(board.level, simd => self.evaluate(simd, board))
    }

    #[inline(always)]
    fn evaluate<S: Simd>(&mut self, simd: S, board: &PatternBoard) -> i32 {
        let sums = self.catch_up(simd, board);
        let units = self.units(simd, sums, board);
        let of_sums = sums.dot(self.weights.value_of_sums.load(simd));
        let of_units = units.dot(self.weights.value_of_units.load(simd));
        of_sums.wrapping_add(of_units) / WEIGHT_ONE * POINTS_PER_LOGIT / SUM_ONE
    }

    /// What the network adds to the prior of each cell in this position.
    #[inline(always)]
    pub fn corrections<S: Simd>(
        &mut self,
        simd: S,
        board: &PatternBoard,
        bucket: PolicyBucket,
    ) -> Corrections<'_, S> {
        let sums = self.catch_up(simd, board);
        let mut weights = dense(simd, self.units(simd, sums, board), &self.weights.policy);
        weights += self.weights.policy_biases[bucket as usize].load(simd);
        Corrections { simd, network: self, weights: swapped_for(board.mover, weights) }
    }

    #[inline(always)]
    fn units<S: Simd>(&self, simd: S, mut sums: Sums<S, 2>, board: &PatternBoard) -> Sums<S, 2> {
        sums += self.weights.sum_biases.load(simd);
        let mut units = dense(simd, sums.clamped(SUM_ONE as i16), &self.weights.hidden);
        let [own, theirs] = board.threat_masks();
        units += self.weights.unit_biases[0][own].load(simd);
        units += self.weights.unit_biases[1][theirs].load(simd);
        units.clamped(SUM_ONE as i16)
    }

    /// Goes back to the last position that the path shares with the board, and on from there.
    /// Returns the accumulator, with the mover's half first.
    #[inline(always)]
    fn catch_up<S: Simd>(&mut self, simd: S, board: &PatternBoard) -> Sums<S, 2> {
        let ply = board.ply() as usize;
        let deepest = ply.min(self.path.len() - 1);
        let shared =
            (1..=deepest).rfind(|&at| self.path[at].hash == board.hash_at(at)).unwrap_or(0);
        let kept = self.path[shared].states;
        let used = self.path[self.path.len() - 1].states;
        for state in self.states[kept..used].iter().rev() {
            self.latest[slot(state.cell)] = state.previous;
        }
        self.path.truncate(shared + 1);
        for at in shared + 1..=ply {
            let side = (board.mover + ply - at + 1) % 2;
            self.follow(simd, side, board.changes_at(at), board.hash_at(at));
        }
        swapped_for(board.mover, self.path[ply].accumulator.load(simd))
    }

    /// Adds to the path the position with this `hash`, which a move of `side` has led to.
    #[inline(always)]
    fn follow<S: Simd>(&mut self, simd: S, side: usize, changes: &[Change], hash: u64) {
        let before = self.path[self.path.len() - 1];
        let Some((taken, changes)) = changes.split_first() else {
            // A pass changes nothing.
            return self.path.push(Step { hash, ..before });
        };
        let end = before.states + changes.len();
        if self.states.len() < end {
            self.features.resize(end, Pair::ZERO);
            self.states.resize(end, self.states[0]);
        }
        let all_features = &mut self.features[..end];
        let states = &mut self.states[..end];
        let weights = self.weights;

        let mut accumulator = before.accumulator.load(simd);
        let gone = usize::from(self.latest[slot(taken.cell)]);
        accumulator -= all_features[gone].load(simd).clamped(i16::MAX);
        for (at, change) in (before.states..).zip(changes) {
            let previous = self.latest[slot(change.cell)];
            let vicinities = states[usize::from(previous)].vicinities;
            let direction = usize::from(change.direction) % 4;
            let old_vicinity = states[usize::from(previous)].vicinities[direction];
            let new_vicinity = old_vicinity.with_mark(side, change.steps);

            let mut features = all_features[usize::from(previous)].load(simd);
            accumulator -= features.clamped(i16::MAX);
            features += weights.of_codes(simd, change.new);
            features -= weights.of_codes(simd, change.old_codes());
            features += weights.of_vicinity(simd, new_vicinity);
            features -= weights.of_vicinity(simd, old_vicinity);
            accumulator += features.clamped(i16::MAX);

            all_features[at] = features.store();
            states[at] = CellState { vicinities, cell: change.cell, previous };
            states[at].vicinities[direction] = new_vicinity;
            self.latest[slot(change.cell)] = at as u16;
        }
        self.path.push(Step { accumulator: accumulator.store(), hash, states: end });
    }
}

/// The network's opinion of the moves in one position.
pub(crate) struct Corrections<'a, S: Simd> {
    simd: S,
    network: &'a Network<'a>,
    /// For the opener's features and for the other side's.
    weights: Sums<S, 2>,
}

impl<S: Simd> Corrections<'_, S> {
    #[inline(always)]
    pub fn of(&self, cell: Cell) -> i32 {
        let features = &self.network.features[usize::from(self.network.latest[slot(cell)])];
        let total = features.load(self.simd).clamped(i16::MAX).dot(self.weights);
        total >> (FEATURE_ONE * SUM_ONE / PRIOR_ONE).ilog2()
    }
}

/// Turns the opener's half and the other's into the mover's and the waiter's, or back.
#[inline(always)]
fn swapped_for<S: Simd>(mover: usize, halves: Sums<S, 2>) -> Sums<S, 2> {
    Sums([halves.0[mover & 1], halves.0[!mover & 1]])
}

/// A fully connected layer. Its outputs have the scale of its `inputs`.
#[inline(always)]
fn dense<S: Simd>(simd: S, inputs: Sums<S, 2>, layer: &Layer) -> Sums<S, 2> {
    let inputs: Row<2> = inputs.store();
    let mut sums = [i32x8::splat(simd, 0); 4];
    for (&[first, second], row) in inputs.0.as_flattened().as_chunks().0.iter().zip(layer) {
        let pair = i32::from(first as u16) | i32::from(second) << 16;
        let pairs: i16x16<S> = i32x8::splat(simd, pair).bitcast();
        for (sum, weights) in sums.iter_mut().zip(row.load(simd).0) {
            *sum += pairs.pairwise_dot_product(weights);
        }
    }
    for sum in &mut sums {
        *sum >>= WEIGHT_ONE.ilog2();
    }
    Sums([sums[0].saturating_narrow(sums[1]), sums[2].saturating_narrow(sums[3])])
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

    use super::*;
    use crate::{Mark, Position, Preset, search::rows::evaluation::weights::Weights};

    #[test]
    fn a_value_that_was_reached_by_moves_and_undos_is_that_of_the_position_read_afresh() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let fives = Preset::ALL.iter().filter(|preset| preset.rules.win_length() == 5);
        for preset in fives {
            let weights = &Weights::of(preset.rules).network;
            let mut positions = vec![Position::empty(preset.rules, Mark::X)];
            let mut board = PatternBoard::new(&positions[0]);
            let mut network = Network::new(weights, &board);
            for _ in 0..300 {
                let position = positions[positions.len() - 1];
                let next = position.legal_moves().iter().choose(&mut rng);
                match next.filter(|_| positions.len() == 1 || rng.random_bool(0.6)) {
                    Some(cell) => {
                        board.play(Some(cell));
                        positions.push(position.after(cell));
                    }
                    None => {
                        board.undo();
                        positions.pop();
                    }
                }
                let position = positions[positions.len() - 1];
                if position.turn().is_some() && rng.random() {
                    let fresh = PatternBoard::new(&position);
                    let due = Network::new(weights, &fresh).value(&fresh);
                    assert_eq!(network.value(&board), due, "{}", position.board());
                }
            }
        }
    }
}

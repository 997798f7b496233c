//! The network of five in a row, in floating point and with its gradients. The engine's
//! `search/rows/evaluation/network.rs` describes its layers.

use std::array::from_fn;

use tictactoe_engine::internals::{
    WeightReader, logistic,
    rows::{
        FEATURE_ONE, FEATURES, PATTERN_CODES, POINTS_PER_LOGIT, POLICY_BUCKETS, PolicyBucket,
        SUM_ONE, THREAT_MASKS, UNITS, VIEWS, WEIGHT_ONE,
    },
};

use super::{
    factored::Factored,
    lesson::{CellState, Lesson, Turn, into_gradients},
    plain::Plain,
};
use crate::optimiser::{Parameters, add_scaled, dot, loaded, stored};

/// What a cell's feature counts for in the accumulator.
const SHARE: f32 = FEATURE_ONE as f32 / SUM_ONE as f32;
/// How much the policy's errors count against the value's, in the layers that they share.
const POLICY_WEIGHT: f32 = 0.06;
/// So much passes through a clamp towards its range, so that no sum is lost for good.
const LEAK: f32 = 0.02;
/// A choice whose gradient is smaller is not worth the time.
const NEGLIGIBLE: f32 = 2e-4;

/// Features for two sides, or the inputs or outputs of a layer.
type Pair = [f32; UNITS];

pub struct Network {
    codes: Factored<FEATURES>,
    views: Factored<FEATURES>,
    sum_biases: Parameters<UNITS>,
    /// A layer has a row for each input.
    hidden: Parameters<UNITS>,
    /// For each threat mask of the mover's, and then of the opponent's.
    unit_biases: Parameters<UNITS>,
    /// What the sums add to the value, and what the units do.
    value: Parameters<UNITS>,
    policy: Parameters<UNITS>,
    policy_biases: Parameters<UNITS>,
}

/// The features of a lesson's states, by side, and their gradients from the policy.
struct Cells {
    features: Vec<Pair>,
    gradients: Vec<Pair>,
}

impl Network {
    pub fn new() -> Self {
        let mut network = Self {
            codes: Factored::of_codes(0.05, FEATURE_ONE),
            views: Factored::of_rows(VIEWS, FEATURE_ONE),
            sum_biases: Parameters::new(1, 0.0),
            hidden: Parameters::new(UNITS, 0.3),
            unit_biases: Parameters::new(2 * THREAT_MASKS, 0.0),
            value: Parameters::new(2, 0.15),
            policy: Parameters::new(UNITS, 0.02),
            policy_biases: Parameters::new(POLICY_BUCKETS, 0.1),
        };
        // Within the clamps, where there are gradients.
        network.sum_biases.values.fill([0.2; _]);
        network.unit_biases.values.fill([0.2; _]);
        network
    }

    /// Starts from a `file` that [`Self::numbers`] wrote, with the codes of each side apart.
    pub fn for_renju(file: &mut WeightReader) -> Self {
        let mut network = Self::new();
        let codes = loaded(file, PATTERN_CODES, FEATURE_ONE);
        network.codes = network.codes.on_top_of(codes).for_each_side();
        network.views = network.views.on_top_of(loaded(file, VIEWS, FEATURE_ONE));
        network.sum_biases.values = loaded(file, 1, SUM_ONE);
        network.hidden.values = loaded_layer(file);
        network.unit_biases.values = loaded(file, 2 * THREAT_MASKS, SUM_ONE);
        network.value.values = loaded(file, 2, WEIGHT_ONE);
        network.policy.values = loaded_layer(file);
        network.policy_biases.values = loaded(file, POLICY_BUCKETS, SUM_ONE);
        network
    }

    /// The plain policy learns alongside, since the network corrects it and chooses its bucket.
    pub fn study(&mut self, lesson: &Lesson, plain: &mut Plain) {
        let features: Vec<Pair> = lesson.states.iter().map(|state| self.features(state)).collect();
        let accumulators = lesson.sum_by_turn(&features);
        let mut cells = Cells { gradients: vec![[0.0; _]; features.len()], features };
        let mut by_turn = Vec::new();
        for (turn, accumulator) in lesson.turns.iter().zip(&accumulators) {
            let sums = swapped_for(turn.mover, accumulator).map(|sum| sum * SHARE);
            let gradients = self.study_turn(lesson, turn, &sums, &mut cells, plain);
            by_turn.push(swapped_for(turn.mover, &gradients).map(|gradient| gradient * SHARE));
        }
        for (at, mut gradients) in lesson.sum_by_state(&by_turn).into_iter().enumerate() {
            add_scaled(&mut gradients, &cells.gradients[at], 1.0);
            let features = &cells.features[at];
            let gradients: Pair =
                from_fn(|at| if features[at] > 0.0 { gradients[at] } else { 0.0 });
            let state = &lesson.states[at];
            for (side, half) in gradients.as_chunks().0.iter().enumerate() {
                add_scaled(self.codes.gradients(state.codes[side].into()), half, 1.0);
                for view in state.views[side] {
                    add_scaled(self.views.gradients(view.into()), half, 1.0);
                }
            }
        }
    }

    fn features(&self, state: &CellState) -> Pair {
        let mut features: Pair = [0.0; _];
        for (side, half) in features.as_chunks_mut().0.iter_mut().enumerate() {
            *half = self.codes.values[usize::from(state.codes[side])];
            for view in state.views[side] {
                add_scaled(half, &self.views.values[usize::from(view)], 1.0);
            }
        }
        features.map(|feature| if feature > 0.0 { feature } else { 0.0 })
    }

    /// Returns the gradients of the `sums`, which have the mover's half first.
    fn study_turn(
        &mut self,
        lesson: &Lesson,
        turn: &Turn,
        sums: &Pair,
        cells: &mut Cells,
        plain: &mut Plain,
    ) -> Pair {
        let mut biased = *sums;
        add_scaled(&mut biased, &self.sum_biases.values[0], 1.0);
        let inputs = biased.map(|sum| sum.clamp(0.0, 1.0));
        let masks = [turn.threat_masks[0], THREAT_MASKS + turn.threat_masks[1]];
        let mut unclamped = forward(&self.hidden, &inputs);
        for mask in masks {
            add_scaled(&mut unclamped, &self.unit_biases.values[mask], 1.0);
        }
        let units = unclamped.map(|unit| unit.clamp(0.0, 1.0));
        let lead = dot(sums, &self.value.values[0]) + dot(&units, &self.value.values[1]);

        let points = (lead * POINTS_PER_LOGIT as f32) as i32;
        let bucket = PolicyBucket::of(points, turn.is_threatened) as usize;
        let priors = plain.study_choices(lesson, turn, bucket);
        let mut gradients = self.study_choices(turn, priors, &units, bucket, cells);

        let error = logistic(lead) - turn.target;
        add_scaled(&mut self.value.gradients[0], sums, error);
        add_scaled(&mut self.value.gradients[1], &units, error);
        add_scaled(&mut gradients, &self.value.values[1], error);
        let gradients = through_clamp(&unclamped, &gradients);
        for mask in masks {
            add_scaled(&mut self.unit_biases.gradients[mask], &gradients, 1.0);
        }
        let gradients = backward(&mut self.hidden, &inputs, &gradients);
        let mut gradients = through_clamp(&biased, &gradients);
        add_scaled(&mut self.sum_biases.gradients[0], &gradients, 1.0);
        add_scaled(&mut gradients, &self.value.values[0], error);
        gradients
    }

    /// Corrects the plain `priors`. Returns the gradients of the `units`.
    fn study_choices(
        &mut self,
        turn: &Turn,
        mut priors: Vec<f32>,
        units: &Pair,
        bucket: usize,
        cells: &mut Cells,
    ) -> Pair {
        let mut weights = forward(&self.policy, units);
        add_scaled(&mut weights, &self.policy_biases.values[bucket], 1.0);
        let weights = swapped_for(turn.mover, &weights);
        for (prior, choice) in priors.iter_mut().zip(&turn.choices) {
            *prior += dot(&cells.features[usize::from(choice.state)], &weights);
        }
        into_gradients(&mut priors);
        let mut gradients = [0.0; UNITS];
        for (gradient, choice) in priors.into_iter().zip(&turn.choices) {
            if gradient.abs() > NEGLIGIBLE {
                let state = usize::from(choice.state);
                add_scaled(&mut gradients, &cells.features[state], gradient);
                add_scaled(&mut cells.gradients[state], &weights, POLICY_WEIGHT * gradient);
            }
        }
        let gradients = swapped_for(turn.mover, &gradients);
        add_scaled(&mut self.policy_biases.gradients[bucket], &gradients, 1.0);
        backward(&mut self.policy, units, &gradients).map(|gradient| POLICY_WEIGHT * gradient)
    }

    pub fn descend(&mut self, pace: f32) {
        self.codes.descend(0.006 * pace, 0.02);
        self.views.descend(0.004 * pace, 0.04);
        self.sum_biases.descend(0.003 * pace, 0.0);
        self.hidden.descend(0.003 * pace, 0.005);
        self.unit_biases.descend(0.003 * pace, 0.005);
        self.value.descend(0.003 * pace, 0.005);
        self.policy.descend(0.003 * pace, 0.01);
        self.policy_biases.descend(0.006 * pace, 0.005);
    }

    pub fn numbers(&self) -> Vec<i16> {
        let mut numbers: Vec<i16> = stored(&self.codes.values, FEATURE_ONE).collect();
        numbers.extend(stored(&self.views.values, FEATURE_ONE));
        numbers.extend(stored(&self.sum_biases.values, SUM_ONE));
        numbers.extend(stored(&interleaved(&self.hidden), WEIGHT_ONE));
        numbers.extend(stored(&self.unit_biases.values, SUM_ONE));
        numbers.extend(stored(&self.value.values, WEIGHT_ONE));
        numbers.extend(stored(&interleaved(&self.policy), WEIGHT_ONE));
        numbers.extend(stored(&self.policy_biases.values, SUM_ONE));
        numbers
    }
}

/// Turns the opener's half and the other's into the mover's and the waiter's, or back.
fn swapped_for(mover: usize, halves: &Pair) -> Pair {
    if mover == 0 { *halves } else { from_fn(|at| halves[at ^ FEATURES]) }
}

fn forward(layer: &Parameters<UNITS>, inputs: &Pair) -> Pair {
    let mut outputs = [0.0; UNITS];
    for (row, &input) in layer.values.iter().zip(inputs) {
        add_scaled(&mut outputs, row, input);
    }
    outputs
}

/// From the `gradients` of the outputs, adds to the layer's and returns those of the `inputs`.
fn backward(layer: &mut Parameters<UNITS>, inputs: &Pair, gradients: &Pair) -> Pair {
    for (row, &input) in layer.gradients.iter_mut().zip(inputs) {
        add_scaled(row, gradients, input);
    }
    from_fn(|input| dot(&layer.values[input], gradients))
}

/// The gradients of `values`, from those that they have once they are clamped.
fn through_clamp(values: &Pair, gradients: &Pair) -> Pair {
    from_fn(|at| {
        let is_inside = (0.0..1.0).contains(&values[at]);
        let is_heading_back = (values[at] < 0.0) == (gradients[at] < 0.0);
        let outside = if is_heading_back { LEAK } else { 0.0 };
        gradients[at] * if is_inside { 1.0 } else { outside }
    })
}

/// For each two inputs, their two weights in each output, as the engine multiplies them.
fn interleaved(layer: &Parameters<UNITS>) -> Vec<[f32; 2]> {
    let mut pairs = Vec::new();
    for [first, second] in layer.values.as_chunks().0 {
        pairs.extend((0..UNITS).map(|output| [first[output], second[output]]));
    }
    pairs
}

/// Undoes [`interleaved`].
fn loaded_layer(file: &mut WeightReader) -> Vec<Pair> {
    let mut rows = Vec::new();
    for _ in 0..UNITS / 2 {
        let pairs: Vec<[f32; 2]> = loaded(file, UNITS, WEIGHT_ONE);
        rows.push(from_fn(|output| pairs[output][0]));
        rows.push(from_fn(|output| pairs[output][1]));
    }
    rows
}

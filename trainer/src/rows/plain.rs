//! The plain value and the plain policy. They learn by themselves, since the provers and lines of
//! other lengths must do without the network.

use tictactoe_engine::internals::{
    WeightReader, logistic,
    rows::{NEARNESS, PATTERN_CODES, POLICY_BUCKETS, PRIOR_ONE, SUM_ONE, THREAT_MASKS},
};

use super::{
    factored::Factored,
    lesson::{Choice, Lesson, Turn, into_gradients},
};
use crate::optimiser::{Parameters, loaded, stored};

/// A code has a prior for each bucket, and one that all buckets share.
const PRIORS: usize = POLICY_BUCKETS + 1;

pub struct Plain {
    /// For the mover and for the opponent.
    values: Factored<2>,
    threat_masks: Factored<1>,
    /// Of the mover's codes and of the opponent's.
    priors: [Factored<PRIORS>; 2],
    nearness: Parameters<POLICY_BUCKETS>,
}

impl Plain {
    pub fn new() -> Self {
        Self {
            values: Factored::of_codes(0.0, SUM_ONE),
            threat_masks: Factored::of_threat_masks(SUM_ONE),
            priors: [Factored::of_codes(0.0, PRIOR_ONE), Factored::of_codes(0.0, PRIOR_ONE)],
            nearness: Parameters::new(NEARNESS, 0.0),
        }
    }

    /// Starts from a `file` that [`Self::numbers`] wrote, with the codes of each side apart.
    pub fn for_renju(file: &mut WeightReader) -> Self {
        let Self { values, threat_masks, priors: [own, theirs], mut nearness } = Self::new();
        let values = values.on_top_of(loaded(file, PATTERN_CODES, SUM_ONE)).for_each_side();
        let threat_masks = threat_masks.on_top_of(loaded(file, THREAT_MASKS.pow(2), SUM_ONE));
        let mut own_rows = vec![[0.0; PRIORS]; PATTERN_CODES];
        let mut their_rows = own_rows.clone();
        for bucket in 0..POLICY_BUCKETS {
            for (code, [own, theirs]) in
                loaded(file, PATTERN_CODES, PRIOR_ONE).into_iter().enumerate()
            {
                own_rows[code][bucket] = own;
                their_rows[code][bucket] = theirs;
            }
            for (row, [prior]) in nearness.values.iter_mut().zip(loaded(file, NEARNESS, PRIOR_ONE))
            {
                row[bucket] = prior;
            }
        }
        let priors = [own.on_top_of(own_rows), theirs.on_top_of(their_rows)];
        Self { values, threat_masks, priors: priors.map(Factored::for_each_side), nearness }
    }

    pub fn study_values(&mut self, lesson: &Lesson) {
        // What each state is worth with each side on turn.
        let mut worths = Vec::with_capacity(lesson.states.len());
        for state in &lesson.states {
            let [openers, others] = state.codes.map(|code| self.values.values[usize::from(code)]);
            worths.push([openers[0] + others[1], others[0] + openers[1]]);
        }
        let mut errors = vec![[0.0; 2]; lesson.turns.len()];
        for (at, sums) in lesson.sum_by_turn(&worths).into_iter().enumerate() {
            let turn = &lesson.turns[at];
            let masks = turn.threat_masks[0] * THREAT_MASKS + turn.threat_masks[1];
            let error =
                logistic(sums[turn.mover] + self.threat_masks.values[masks][0]) - turn.target;
            self.threat_masks.gradients(masks)[0] += error;
            errors[at][turn.mover] = error;
        }
        for (state, errors) in lesson.states.iter().zip(lesson.sum_by_state(&errors)) {
            for side in 0..2 {
                let gradients = self.values.gradients(state.codes[side].into());
                gradients[0] += errors[side];
                gradients[1] += errors[1 - side];
            }
        }
    }

    /// Returns the priors of the turn's choices.
    pub fn study_choices(&mut self, lesson: &Lesson, turn: &Turn, bucket: usize) -> Vec<f32> {
        // Whose code each table of priors is for.
        let sides = [turn.mover, 1 - turn.mover];
        let code = |choice: &Choice, table: usize| {
            usize::from(lesson.states[usize::from(choice.state)].codes[sides[table]])
        };
        let mut priors = vec![0.0; turn.choices.len()];
        for (prior, choice) in priors.iter_mut().zip(&turn.choices) {
            for table in 0..2 {
                let row = &self.priors[table].values[code(choice, table)];
                *prior += row[bucket] + row[POLICY_BUCKETS];
            }
            for nearness in choice.nearness {
                *prior += self.nearness.values[usize::from(nearness)][bucket];
            }
        }
        let mut gradients = priors.clone();
        into_gradients(&mut gradients);
        for (gradient, choice) in gradients.into_iter().zip(&turn.choices) {
            for table in 0..2 {
                let row = self.priors[table].gradients(code(choice, table));
                row[bucket] += gradient;
                row[POLICY_BUCKETS] += gradient;
            }
            for nearness in choice.nearness {
                self.nearness.gradients[usize::from(nearness)][bucket] += gradient;
            }
        }
        priors
    }

    pub fn descend(&mut self, pace: f32) {
        // A value is summed over every free cell, so a small change goes a long way.
        self.values.descend(0.0002 * pace, 0.5);
        self.threat_masks.descend(0.004 * pace, 0.01);
        for priors in &mut self.priors {
            priors.descend(0.003 * pace, 0.02);
        }
        self.nearness.descend(0.004 * pace, 0.01);
    }

    pub fn numbers(&self) -> Vec<i16> {
        let mut numbers: Vec<i16> = stored(&self.values.values, SUM_ONE).collect();
        numbers.extend(stored(&self.threat_masks.values, SUM_ONE));
        for bucket in 0..POLICY_BUCKETS {
            for (own, theirs) in self.priors[0].values.iter().zip(&self.priors[1].values) {
                let priors = [own, theirs].map(|row| row[bucket] + row[POLICY_BUCKETS]);
                numbers.extend(stored(&[priors], PRIOR_ONE));
            }
            for row in &self.nearness.values {
                numbers.extend(stored(&[[row[bucket]]], PRIOR_ONE));
            }
        }
        numbers
    }
}

//! Solves the endings that are small enough, by asking of each side whether it can force a win.

use fearless_simd::{Simd, dispatch};

use super::{
    evaluator::Weights,
    state::{Move, State},
};
use crate::{
    game::Cell,
    nodes::{NodeCounter, Stopped},
    search::{Known, vectors},
    solver::Outcome,
};

/// The length of a forced win that was found, which need not be the shortest.
type Proof = Result<Option<u8>, Stopped>;

/// What is known of the attacker's chances in one state.
#[derive(Clone, Copy, Default)]
pub(super) struct ProofEntry {
    wins_within: Option<u8>,
    fails_within: u8,
}

/// Longer than any game.
const NO_LIMIT: u8 = u8::MAX;

pub(super) struct Endgame<'a> {
    pub weights: &'a Weights,
    /// Nothing is ever dropped from it during a search, so a proof can be followed to its end.
    pub known: &'a mut Known<ProofEntry>,
    pub counter: NodeCounter<'a>,
}

impl Endgame<'_> {
    /// Whether `step`, which does not end the game at once, wins.
    pub fn win_by(&mut self, state: &State, step: Move) -> Result<Option<Outcome>, Stopped> {
        Ok(self
            .prove(&state.after(step), false, NO_LIMIT)?
            .map(|plies| Outcome::Win { plies: plies + 1 }))
    }

    /// The outcome of a `step` that does not win.
    pub fn draw_or_loss(&mut self, state: &State, step: Move) -> Result<Outcome, Stopped> {
        Ok(self
            .prove(&state.after(step), true, NO_LIMIT)?
            .map_or(Outcome::Draw, |plies| Outcome::Loss { plies: plies + 1 }))
    }

    /// The loss that `step` leads to, if it comes within `plies`.
    pub fn loss_by(
        &mut self,
        state: &State,
        step: Move,
        plies: u8,
    ) -> Result<Option<Outcome>, Stopped> {
        let proof = self.prove(&state.after(step), true, plies.saturating_sub(1))?;
        Ok(proof.map(|plies| Outcome::Loss { plies: plies + 1 }))
    }

    /// The play to the end, if `state` is proved to be won or lost.
    pub fn line(&self, mut state: State, mut is_won: bool) -> Vec<Cell> {
        let mut line = Vec::new();
        while !state.wins_at_once() {
            let proved = state.moves().filter_map(|step| {
                Some((self.recall(&state.after(step), !is_won, NO_LIMIT)??, step))
            });
            let next = if is_won {
                proved.min_by_key(|next| next.0)
            } else {
                proved.max_by_key(|next| next.0)
            };
            let Some((_, step)) = next else { return line };
            line.push(step.cell());
            state = state.after(step);
            is_won = !is_won;
        }
        line.extend(state.winning_move().map(Move::cell));
        line
    }

    /// Whether the attacker can force a win within `plies`. It is on turn if it `attacks`.
    pub fn prove(&mut self, state: &State, attacks: bool, plies: u8) -> Proof {
        if let Some(known) = self.recall(state, attacks, plies) {
            return Ok(known);
        }
        let later = if plies == NO_LIMIT { NO_LIMIT } else { plies - 1 };
        let mut moves = Vec::with_capacity(9);
        let mut longest = 0;
        for step in state.moves() {
            self.counter.visit()?;
            let after = state.after(step);
            match self.recall(&after, !attacks, later) {
                Some(proof) if proof.is_some() == attacks => {
                    return Ok(self.note(state, attacks, plies, proof));
                }
                Some(proof) => longest = longest.max(proof.unwrap_or(0)),
                None => moves.push((0.0, step)),
            }
        }
        dispatch!(vectors::level(), simd => self.sort_by_lead(simd, state, &mut moves));
        for (_, step) in moves {
            let proof = self.prove(&state.after(step), !attacks, later)?;
            if proof.is_some() == attacks {
                return Ok(self.note(state, attacks, plies, proof));
            }
            longest = longest.max(proof.unwrap_or(0));
        }
        Ok(self.note(state, attacks, plies, (!attacks).then_some(longest)))
    }

    #[inline(always)]
    fn sort_by_lead<S: Simd>(&self, simd: S, state: &State, moves: &mut [(f32, Move)]) {
        let evaluator = self.weights.move_evaluator(simd, state);
        for (lead, step) in moves.iter_mut() {
            *lead = evaluator.lead(*step, &state.after(*step));
        }
        moves.sort_by(|a, b| b.0.total_cmp(&a.0));
    }

    /// The answer of [`Self::prove`], if it needs no search.
    fn recall(&self, state: &State, attacks: bool, plies: u8) -> Option<Option<u8>> {
        if state.wins_at_once() {
            return Some((attacks && plies >= 1).then_some(1));
        }
        if plies < 2 || !state.can_win(state.mover ^ usize::from(!attacks)) {
            return Some(None);
        }
        let entry = self.known.get(&(state.hash() ^ u64::from(attacks)))?;
        match entry.wins_within {
            Some(within) if within <= plies => Some(Some(within)),
            _ if plies <= entry.fails_within => Some(None),
            _ => None,
        }
    }

    /// `later` is the proof after the move that settles `state`.
    fn note(&mut self, state: &State, attacks: bool, plies: u8, later: Option<u8>) -> Option<u8> {
        let proof = later.map(|plies| plies + 1);
        let entry = self.known.entry(state.hash() ^ u64::from(attacks)).or_default();
        match proof {
            Some(_) => entry.wins_within = proof,
            None => entry.fails_within = plies,
        }
        proof
    }
}

//! Proves wins against every defence.
//!
//! The three searches differ in which attacks they try. What the defender can reply is said once,
//! in [`defence`], and they all note what they prove in the same [`Proofs`].

mod best_play;
mod defence;
pub(crate) mod prover;
mod threat_zone;
mod vct;
pub(crate) mod verifier;
pub(crate) mod win_finder;

use crate::{game::Cell, nodes::Stopped, search::Known};

/// A forced win of the side on turn.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Win {
    /// The move that begins it.
    pub cell: Cell,
    /// Both sides' moves to the end, at most.
    pub plies: u8,
}

/// What is known of the attacker on turn.
#[derive(Clone, Copy, Default)]
pub(crate) struct ProofEntry {
    pub win: Option<Win>,
    /// For each breadth, the most plies within which no win was found.
    fails: [u8; 3],
}

pub(crate) type Proofs = Known<ProofEntry>;

/// The plies of the win that was found, which need not be the fewest.
pub(crate) type Proof = Result<Option<u8>, Stopped>;

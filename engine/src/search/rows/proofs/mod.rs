//! Proves wins against every defence.

pub(crate) mod prover;
mod threat_zone;
mod vct;
pub(crate) mod verifier;
pub(crate) mod win_finder;

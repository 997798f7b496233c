//! Learns the searches' weights from their own games, and deals openings.

// Each of these imports only from those before it: record, optimiser, self_play, openings, and then
// the two trainers.
mod openings;
mod optimiser;
mod record;
mod rows_fit;
mod rows_play;
mod self_play;
mod ultimate;

pub use openings::opening;
pub use rows_play::RowTrainer;
pub use self_play::{Progress, Round, Trainer, train};
pub use ultimate::UltimateTrainer;

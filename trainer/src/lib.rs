//! Learns the searches' weights from their own games, and deals openings.

mod openings;
mod optimiser;
mod record;
mod rows;
mod self_play;
mod ultimate;

pub use openings::opening;
pub use record::Record;
pub use self_play::Search;

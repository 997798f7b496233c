//! How long a move may take, by the limits that the manager has named.

use std::time::Duration;

/// For a manager that names no limit.
const DEFAULT_TURN: Duration = Duration::from_secs(1);
/// Kept back from every limit, for stopping and for the answer to arrive.
const MARGIN: Duration = Duration::from_millis(15);
/// So is this part of a turn's limit, since a long search is slower to stop.
const TURN_MARGIN_DIVISOR: u32 = 20;
/// Kept back for each move that may remain, since even one with no thought takes a moment.
const HASTY_MOVE: Duration = Duration::from_millis(4);
/// A move takes no more than this part of the rest of the match's time.
const MOVES_TO_PLAN_FOR: u32 = 15;

#[derive(Default)]
pub(super) struct TimeControl {
    pub turn_limit: Option<Duration>,
    pub time_left: Option<Duration>,
    pub is_match_untimed: bool,
}

impl TimeControl {
    pub fn for_a_move(&self, free_cells: usize) -> Duration {
        let turn = self.turn_limit.unwrap_or(DEFAULT_TURN);
        let limit = (turn - turn / TURN_MARGIN_DIVISOR).saturating_sub(MARGIN);
        match self.time_left {
            Some(left) if !self.is_match_untimed => {
                let reserve = MARGIN + HASTY_MOVE * free_cells.div_ceil(2) as u32;
                limit.min(left.saturating_sub(reserve) / MOVES_TO_PLAN_FOR)
            }
            _ => limit,
        }
    }

    pub fn spend(&mut self, time: Duration) {
        self.time_left = self.time_left.map(|left| left.saturating_sub(time));
    }
}

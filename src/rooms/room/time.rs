//! When a turn runs out, and when the room does.

use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use tictactoe_api::rooms::LIFETIME;
use tictactoe_engine::Mark;

use super::Room;
use crate::rooms::{
    clock::after,
    player::Player,
    result::Ending,
    settings::{GameClock, TurnSeconds},
};

/// Below every game clock's allowance, so that it is never more than the moves have earned.
const LEAST_AFTER_A_TAKEBACK: Duration = Duration::from_secs(5);

/// One change of a room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Moment {
    pub version: u64,
    pub at: Timestamp,
}

fn signed(span: Duration) -> SignedDuration {
    span.try_into().unwrap_or(SignedDuration::MAX)
}

impl Room {
    /// A bot has none.
    pub fn turn_deadline(&self) -> Option<Timestamp> {
        let mover = self.player_on_turn().filter(|player| player.occupant.bot().is_none())?;
        let limits =
            [self.turn_seconds.map(TurnSeconds::duration), self.time_before_this_turn(mover)];
        let limit = limits.into_iter().flatten().min()?;
        Some(after(self.turn_began().at, limit + self.grace.duration()))
    }

    /// On the game clock, as of the last change.
    pub fn time_left(&self, player: &Player) -> Option<Duration> {
        let is_running = self.player_on_turn() == Some(player);
        let spent =
            if is_running { self.spent_on_this_turn(self.changed_at) } else { Duration::ZERO };
        Some(self.time_before_this_turn(player)?.saturating_sub(spent))
    }

    pub(super) fn turn_began(&self) -> Moment {
        let last_change = Moment { version: self.version, at: self.changed_at };
        self.offers.as_ref().map_or(last_change, |offers| offers.turn_began)
    }

    /// The change that ends this turn: its time is charged, and its offers lapse.
    pub(super) fn after_this_turn(&self, now: Timestamp) -> Self {
        let mut next = Self { offers: None, ..self.changed(now) };
        if self.game_clock.is_some()
            && let Some(mover) = self.player_on_turn()
        {
            next.charge(mover.mark, signed(self.spent_on_this_turn(now)));
        }
        next
    }

    pub(super) fn add_increment(&mut self, mark: Mark) {
        self.charge(mark, -signed(self.game_clock.map(GameClock::increment).unwrap_or_default()));
    }

    /// Takes back what one move added. A player who has spent it keeps a moment to move in.
    pub(super) fn remove_increment(&mut self, mark: Mark) {
        let Some(clock) = self.game_clock else { return };
        let player = self.players.iter().find(|player| player.mark == mark);
        let Some(left) = player.and_then(|player| self.time_before_this_turn(player)) else {
            return;
        };
        let spare = left.saturating_sub(LEAST_AFTER_A_TAKEBACK);
        self.charge(mark, signed(clock.increment().min(spare)));
    }

    fn charge(&mut self, mark: Mark, time: SignedDuration) {
        for player in self.players.iter_mut().filter(|player| player.mark == mark) {
            player.time_used = player.time_used.saturating_add(time);
        }
    }

    pub(super) fn player_on_turn(&self) -> Option<&Player> {
        if !self.is_playing() {
            return None;
        }
        let turn = self.actor()?;
        self.players.iter().find(|player| player.mark == turn)
    }

    fn time_before_this_turn(&self, player: &Player) -> Option<Duration> {
        let left = signed(self.game_clock?.allowance()).saturating_sub(player.time_used);
        Some(left.try_into().unwrap_or_default())
    }

    /// The grace is free, and so is the time by which this replica's clock runs late.
    fn spent_on_this_turn(&self, now: Timestamp) -> Duration {
        let since = now.duration_since(self.turn_began().at);
        Duration::try_from(since).unwrap_or_default().saturating_sub(self.grace.duration())
    }

    pub fn expires_at(&self) -> Timestamp {
        if self.is_closed() {
            self.changed_at
        } else {
            after(self.turn_deadline().unwrap_or(self.changed_at), LIFETIME)
        }
    }

    /// The room after the player on turn has lost on time, if that is due. It is dated to the
    /// deadline, so it comes out the same whenever and wherever it is noticed.
    pub(in crate::rooms) fn timed_out(&self, now: Timestamp) -> Option<Self> {
        let deadline = self.turn_deadline().filter(|&deadline| deadline <= now)?;
        let winner = self.actor()?.opponent();
        Some(self.after_this_turn(deadline).ended(Ending::Timeout { winner }))
    }
}

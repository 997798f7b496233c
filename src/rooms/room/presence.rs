//! Whether the players of a quick match are still there. A sighting is no change of the room: it
//! leaves the version and the game alone.

use std::time::Duration;

use jiff::Timestamp;

use super::Room;
use crate::rooms::{clock::after, player::Player, token::Token};

const SILENCE_BEFORE_AWAY: Duration = Duration::from_secs(30);
/// Bounds the writes that a client can cause by reading.
const BETWEEN_SIGHTINGS: Duration = Duration::from_secs(1);

impl Player {
    pub fn is_away(&self, now: Timestamp) -> bool {
        self.away_from().is_some_and(|from| from <= now)
    }

    fn away_from(&self) -> Option<Timestamp> {
        Some(after(self.seen_at?, SILENCE_BEFORE_AWAY))
    }
}

impl Room {
    /// The room once it has noted that the holder of `token` is there.
    pub(in crate::rooms) fn seeing(mut self, token: &Token, now: Timestamp) -> Self {
        if self.players.iter().all(|player| player.seen_at.is_none()) {
            return self;
        }
        let seat = self.seat(token);
        let player = self.players.iter_mut().find(|player| Some(player.mark) == seat);
        if let Some(seen_at) = player.and_then(|player| player.seen_at.as_mut())
            && after(*seen_at, BETWEEN_SIGHTINGS) <= now
        {
            *seen_at = now;
        }
        self
    }

    /// When the next player will be away, unless it is seen before.
    pub(in crate::rooms) fn next_absence(&self, now: Timestamp) -> Option<Timestamp> {
        self.players.iter().filter_map(Player::away_from).filter(|&from| now < from).min()
    }

    /// All that clients are told of: the room without its sightings, and who is away.
    pub(in crate::rooms) fn as_shown(&self, now: Timestamp) -> (Self, Vec<bool>) {
        let away = self.players.iter().map(|player| player.is_away(now)).collect();
        let mut room = self.clone();
        for player in &mut room.players {
            player.seen_at = None;
        }
        (room, away)
    }
}

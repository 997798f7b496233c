//! How a game ends, and what follows it: a rematch, or a player who leaves.

use jiff::{SignedDuration, Timestamp};
use tictactoe_engine::Mark;

use super::{Refusal, Room, Stage, Swap2};
use crate::rooms::{
    result::{Ending, GameResult},
    settings::GraceSeconds,
};

const KEPT_RESULTS: usize = 20;

impl Room {
    pub(super) fn leave(
        &self,
        player: Mark,
        version: Option<u64>,
        now: Timestamp,
    ) -> Result<Self, Refusal> {
        if self.players.iter().any(|seated| seated.mark == player && seated.has_left) {
            return Ok(self.clone());
        }
        self.check_version(version, self.turn_began().version)?;
        let mut next = self.after_this_turn(now);
        next.players.iter_mut().for_each(|seated| seated.has_left |= seated.mark == player);
        match &mut next.stage {
            Stage::Waiting => {}
            Stage::Playing { .. } => {
                return Ok(next.ended(Ending::Resignation { winner: player.opponent() }));
            }
            Stage::Finished { wants_rematch, .. } => {
                _ = wants_rematch.take_if(|client| *client == player)
            }
        }
        Ok(next)
    }

    pub(super) fn rematch(
        &self,
        player: Mark,
        version: Option<u64>,
        now: Timestamp,
    ) -> Result<Self, Refusal> {
        match self.stage {
            Stage::Waiting => {
                self.check_version(version, self.version)?;
                Err(Refusal::Waiting)
            }
            Stage::Playing { ref rematch_versions } => {
                if version.is_some_and(|version| rematch_versions.contains(&version)) {
                    return Ok(self.clone());
                }
                self.check_version(version, self.version)?;
                Err(Refusal::GameInProgress)
            }
            Stage::Finished { ending, since_version, wants_rematch } => {
                self.check_version(version, since_version)?;
                if wants_rematch == Some(player) {
                    return Ok(self.clone());
                }
                if wants_rematch.is_some() || self.bot_playing(player.opponent()).is_some() {
                    return self.next_game(since_version, now);
                }
                let stage = Stage::Finished { ending, since_version, wants_rematch: Some(player) };
                Ok(Self { stage, ..self.changed(now) })
            }
        }
    }

    /// The other mark opens, or places first in swap2, with fresh clocks.
    fn next_game(&self, finished_since: u64, now: Timestamp) -> Result<Self, Refusal> {
        let mut next = self.changed(now);
        let mut first = self.game.position().first().opponent();
        if let Some(Swap2 { placer, .. }) = self.swap2 {
            first = placer.opponent();
            next.swap2 = Some(Swap2::begun_by(first));
            next.opening = 0;
        }
        next.game = self.replayed(first, next.opening)?;
        next.stage = Stage::Playing { rematch_versions: finished_since..next.version };
        for player in &mut next.players {
            player.time_used = SignedDuration::ZERO;
        }
        Ok(next)
    }

    pub(super) fn ended(mut self, ending: Ending) -> Self {
        match self.players.iter_mut().find(|player| Some(player.mark) == ending.winner()) {
            Some(winner) => winner.wins += 1,
            None => self.draws += 1,
        }
        self.stage = Stage::Finished { ending, since_version: self.version, wants_rematch: None };
        self.offers = None;
        self.grace = GraceSeconds::default();
        self.note_result();
        self
    }

    /// Adds the finished game to the results, unless it is there.
    pub(in crate::rooms) fn note_result(&mut self) {
        let (Stage::Finished { ending, .. }, number) = (&self.stage, self.game_number()) else {
            return;
        };
        if self.results.last().is_none_or(|last| last.number < number) {
            self.results.drain(..self.results.len().saturating_sub(KEPT_RESULTS - 1));
            self.results.push(GameResult {
                number,
                game_id: self.game.id(),
                opening: self.opening,
                ending: *ending,
                finished_at: self.changed_at,
            });
        }
    }
}

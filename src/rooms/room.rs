//! The room as a pure state machine: a room and the time go in, and the next room comes out.
//!
//! These types are also the stored format; see [`record`](super::record) before changing them.

use std::{ops::Range, time::Duration};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Name, Settings, Token, TurnSeconds, clock::after, record, token::TokenHash};
use tictactoe_engine::{CellRef, Game, Mark, MoveError, Status};

/// How long a room outlives its last change, or its turn deadline if it has one.
pub(crate) const LIFETIME: Duration = Duration::from_hours(24);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Room {
    pub version: u64,
    /// While a game is on, this is also when the current turn began.
    changed_at: Timestamp,
    pub turn_seconds: Option<TurnSeconds>,
    /// The host, and then the guest once one has joined.
    pub players: Vec<Player>,
    pub draws: u32,
    #[serde(with = "record::game_as_id")]
    pub game: Game,
    pub stage: Stage,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Player {
    pub mark: Mark,
    pub name: String,
    pub wins: u32,
    token_hash: TokenHash,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stage {
    Waiting,
    Playing {
        /// The versions at which the game before stood finished. A request for a rematch that
        /// names one of them is a repeat of one that started this game.
        rematch_versions: Range<u64>,
    },
    Finished {
        ending: Ending,
        since_version: u64,
        wants_rematch: Option<Mark>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ending {
    Line { winner: Mark },
    FullBoard,
    Resignation { winner: Mark },
    Timeout { winner: Mark },
}

/// What a seated player can do.
#[derive(Clone, Copy)]
pub(crate) enum Action {
    Move(CellRef),
    Resign,
    Rematch,
}

/// Why a room stays as it is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Refusal {
    Full,
    InvalidToken,
    StaleVersion { current: u64 },
    Waiting,
    GameOver,
    GameInProgress,
    NotYourTurn,
    Move(MoveError),
}

impl Ending {
    pub fn winner(self) -> Option<Mark> {
        match self {
            Self::Line { winner } | Self::Resignation { winner } | Self::Timeout { winner } => {
                Some(winner)
            }
            Self::FullBoard => None,
        }
    }
}

impl Player {
    fn new(mark: Mark, name: &Name, token: &Token) -> Self {
        Self { mark, name: name.or_default_for(mark), wins: 0, token_hash: token.hash() }
    }
}

impl Room {
    pub(super) fn open(settings: &Settings, host: &Token, now: Timestamp) -> Self {
        Self {
            version: 1,
            changed_at: now,
            turn_seconds: settings.turn_seconds,
            players: vec![Player::new(settings.host_mark, &settings.host_name, host)],
            draws: 0,
            game: Game::new(settings.rules, Mark::X),
            stage: Stage::Waiting,
        }
    }

    pub fn turn_deadline(&self) -> Option<Timestamp> {
        let limit = self.turn_seconds.filter(|_| matches!(self.stage, Stage::Playing { .. }))?;
        Some(after(self.changed_at, limit.duration()))
    }

    pub fn expires_at(&self) -> Timestamp {
        after(self.turn_deadline().unwrap_or(self.changed_at), LIFETIME)
    }

    /// The mark of the seat that `token` holds.
    pub(super) fn seat(&self, token: &Token) -> Option<Mark> {
        let hash = token.hash();
        self.players.iter().find(|player| player.token_hash == hash).map(|player| player.mark)
    }

    /// Seats a guest. A token that already holds a seat changes nothing.
    pub(super) fn join(&self, name: &Name, token: &Token, now: Timestamp) -> Result<Self, Refusal> {
        if self.seat(token).is_some() {
            return Ok(self.clone());
        }
        let [host] = self.players.as_slice() else { return Err(Refusal::Full) };
        let players = vec![host.clone(), Player::new(host.mark.opponent(), name, token)];
        Ok(Self { players, stage: Stage::Playing { rematch_versions: 0..0 }, ..self.changed(now) })
    }

    /// The room after the player on turn has lost on time, if that is due. It is dated to the
    /// deadline, so it comes out the same whenever and wherever it is noticed.
    pub(super) fn timed_out(&self, now: Timestamp) -> Option<Self> {
        let deadline = self.turn_deadline().filter(|&deadline| deadline <= now)?;
        let winner = self.game.position().turn()?.opponent();
        Some(self.changed(deadline).ended(Ending::Timeout { winner }))
    }

    pub(super) fn act(
        &self,
        action: Action,
        token: Option<&Token>,
        version: Option<u64>,
        now: Timestamp,
    ) -> Result<Self, Refusal> {
        let player = token.and_then(|token| self.seat(token)).ok_or(Refusal::InvalidToken)?;
        match action {
            Action::Move(cell) => {
                self.check_playing(version)?;
                self.play(player, cell, now)
            }
            Action::Resign => {
                self.check_playing(version)?;
                Ok(self.changed(now).ended(Ending::Resignation { winner: player.opponent() }))
            }
            Action::Rematch => self.rematch(player, version, now),
        }
    }

    fn play(&self, player: Mark, cell: CellRef, now: Timestamp) -> Result<Self, Refusal> {
        if self.game.position().turn() != Some(player) {
            return Err(Refusal::NotYourTurn);
        }
        let next = Self { game: self.game.play(cell).map_err(Refusal::Move)?, ..self.changed(now) };
        Ok(match next.game.position().status() {
            Status::InProgress { .. } => next,
            Status::Won { winner, .. } => next.ended(Ending::Line { winner }),
            Status::Draw => next.ended(Ending::FullBoard),
        })
    }

    fn rematch(&self, player: Mark, version: Option<u64>, now: Timestamp) -> Result<Self, Refusal> {
        match self.stage {
            Stage::Waiting => self.check_version(version, self.version).and(Err(Refusal::Waiting)),
            Stage::Playing { ref rematch_versions } => {
                if version.is_some_and(|version| rematch_versions.contains(&version)) {
                    return Ok(self.clone());
                }
                self.check_version(version, self.version).and(Err(Refusal::GameInProgress))
            }
            Stage::Finished { ending, since_version, wants_rematch } => {
                self.check_version(version, since_version)?;
                let next = self.changed(now);
                Ok(match wants_rematch {
                    Some(asker) if asker == player => self.clone(),
                    Some(_) => {
                        let last = self.game.position();
                        let game = Game::new(last.rules(), last.first().opponent());
                        let stage =
                            Stage::Playing { rematch_versions: since_version..next.version };
                        Self { game, stage, ..next }
                    }
                    None => {
                        let wants_rematch = Some(player);
                        Self {
                            stage: Stage::Finished { ending, since_version, wants_rematch },
                            ..next
                        }
                    }
                })
            }
        }
    }

    fn check_playing(&self, version: Option<u64>) -> Result<(), Refusal> {
        self.check_version(version, self.version)?;
        match self.stage {
            Stage::Waiting => Err(Refusal::Waiting),
            Stage::Playing { .. } => Ok(()),
            Stage::Finished { .. } => Err(Refusal::GameOver),
        }
    }

    fn check_version(&self, named: Option<u64>, oldest: u64) -> Result<(), Refusal> {
        let fresh = named.is_none_or(|named| (oldest..=self.version).contains(&named));
        if fresh { Ok(()) } else { Err(Refusal::StaleVersion { current: self.version }) }
    }

    fn changed(&self, now: Timestamp) -> Self {
        Self { version: self.version + 1, changed_at: now, ..self.clone() }
    }

    fn ended(mut self, ending: Ending) -> Self {
        match self.players.iter_mut().find(|player| Some(player.mark) == ending.winner()) {
            Some(winner) => winner.wins += 1,
            None => self.draws += 1,
        }
        self.stage = Stage::Finished { ending, since_version: self.version, wants_rematch: None };
        self
    }
}

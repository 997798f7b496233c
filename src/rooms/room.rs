//! The room as a pure state machine: a room and the time go in, and the next room comes out.

use std::{ops::Range, time::Duration};

use jiff::Timestamp;
use tictactoe_engine::{Bot, CellRef, Game, Mark, MoveError, Status};

use super::{
    clock::after,
    player::{Occupant, Player},
    result::{Ending, GameResult},
    settings::{GraceSeconds, Name, Settings, TurnSeconds},
    token::Token,
};

const KEPT_RESULTS: usize = 20;

/// How long a room outlives its last change, or its turn deadline if it has one.
pub(crate) const LIFETIME: Duration = Duration::from_hours(24);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Room {
    pub version: u64,
    /// While a game is on, this is also when the current turn began.
    pub changed_at: Timestamp,
    pub turn_seconds: Option<TurnSeconds>,
    /// Zero once the first turn is over.
    pub grace: GraceSeconds,
    /// The host, and then the guest once one has joined.
    pub players: Vec<Player>,
    pub draws: u32,
    pub game: Game,
    pub stage: Stage,
    /// The latest finished games, oldest first.
    pub results: Vec<GameResult>,
}

#[derive(Clone, Debug, PartialEq)]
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

/// What a seated player can do.
#[derive(Clone, Copy)]
pub(crate) enum Action {
    Move(CellRef),
    Resign,
    Rematch,
    Leave,
}

/// Why a room stays as it is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Refusal {
    Full,
    MissingToken,
    InvalidToken,
    StaleVersion { current: u64 },
    Waiting,
    GameOver,
    GameInProgress,
    NotYourTurn,
    PlayerLeft,
    Move(MoveError),
}

impl Room {
    pub(super) fn open(settings: &Settings, host: &Token, now: Timestamp) -> Self {
        let host = Player::person(settings.host_mark, &settings.host_name, host);
        let bot = settings.bot.map(|bot| Player::bot(host.mark.opponent(), bot));
        Self {
            version: 1,
            changed_at: now,
            turn_seconds: settings.turn_seconds,
            grace: settings.grace,
            stage: if bot.is_some() {
                Stage::Playing { rematch_versions: 0..0 }
            } else {
                Stage::Waiting
            },
            players: [host].into_iter().chain(bot).collect(),
            draws: 0,
            game: Game::new(settings.rules, Mark::X),
            results: Vec::new(),
        }
    }

    /// A bot has none.
    pub fn turn_deadline(&self) -> Option<Timestamp> {
        let limit =
            self.turn_seconds.filter(|_| self.is_playing() && self.bot_on_turn().is_none())?;
        Some(after(self.changed_at, limit.duration() + self.grace.duration()))
    }

    pub fn expires_at(&self) -> Timestamp {
        if self.is_closed() {
            self.changed_at
        } else {
            after(self.turn_deadline().unwrap_or(self.changed_at), LIFETIME)
        }
    }

    /// The number of the game that is on, is to come, or was finished last; from 1.
    pub fn game_number(&self) -> u32 {
        self.games_finished() + u32::from(!matches!(self.stage, Stage::Finished { .. }))
    }

    pub(super) fn games_finished(&self) -> u32 {
        self.draws + self.players.iter().map(|player| player.wins).sum::<u32>()
    }

    pub(super) fn is_playing(&self) -> bool {
        matches!(self.stage, Stage::Playing { .. })
    }

    /// Whether the host left before anyone came.
    pub(super) fn is_closed(&self) -> bool {
        self.stage == Stage::Waiting && self.has_lost_a_player()
    }

    pub(super) fn has_lost_a_player(&self) -> bool {
        self.players.iter().any(|player| player.has_left)
    }

    /// The bot that owes a move.
    pub(super) fn bot_on_turn(&self) -> Option<Bot> {
        self.bot_playing(self.game.position().turn().filter(|_| self.is_playing())?)
    }

    /// The mark of the seat that `token` holds.
    pub(super) fn seat(&self, token: &Token) -> Option<Mark> {
        let holder = Occupant::Person(token.hash());
        self.players.iter().find(|player| player.occupant == holder).map(|player| player.mark)
    }

    /// Seats a guest. A token that already holds a seat changes nothing.
    pub(super) fn join(&self, name: &Name, token: &Token, now: Timestamp) -> Result<Self, Refusal> {
        if self.seat(token).is_some() {
            return Ok(self.clone());
        }
        let [host] = self.players.as_slice() else { return Err(Refusal::Full) };
        let players = vec![host.clone(), Player::person(host.mark.opponent(), name, token)];
        Ok(Self { players, stage: Stage::Playing { rematch_versions: 0..0 }, ..self.changed(now) })
    }

    /// The move that the bot chose at `version`. It counts only if nothing has happened since.
    pub(super) fn play_for_bot(
        &self,
        cell: CellRef,
        version: u64,
        now: Timestamp,
    ) -> Result<Self, Refusal> {
        self.check_playing(Some(version))?;
        self.play(self.game.position().turn().ok_or(Refusal::GameOver)?, cell, now)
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
        let player = self.seat(token.ok_or(Refusal::MissingToken)?).ok_or(Refusal::InvalidToken)?;
        match action {
            Action::Move(cell) => {
                self.check_playing(version)?;
                self.play(player, cell, now)
            }
            Action::Resign => {
                self.check_playing(version)?;
                Ok(self.changed(now).ended(Ending::Resignation { winner: player.opponent() }))
            }
            Action::Rematch if self.has_lost_a_player() => Err(Refusal::PlayerLeft),
            Action::Rematch => self.rematch(player, version, now),
            Action::Leave => self.leave(player, version, now),
        }
    }

    fn leave(&self, player: Mark, version: Option<u64>, now: Timestamp) -> Result<Self, Refusal> {
        if self.players.iter().any(|seated| seated.mark == player && seated.has_left) {
            return Ok(self.clone());
        }
        self.check_version(version, self.version)?;
        let mut next = self.changed(now);
        next.players.iter_mut().for_each(|seated| seated.has_left |= seated.mark == player);
        match &mut next.stage {
            Stage::Waiting => {}
            Stage::Playing { .. } => {
                return Ok(next.ended(Ending::Resignation { winner: player.opponent() }));
            }
            Stage::Finished { wants_rematch, .. } => {
                _ = wants_rematch.take_if(|asker| *asker == player)
            }
        }
        Ok(next)
    }

    fn play(&self, player: Mark, cell: CellRef, now: Timestamp) -> Result<Self, Refusal> {
        if self.game.position().turn() != Some(player) {
            return Err(Refusal::NotYourTurn);
        }
        let game = self.game.play(cell).map_err(Refusal::Move)?;
        let next = Self { game, grace: GraceSeconds::default(), ..self.changed(now) };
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
                let wants_rematch = wants_rematch
                    .or(self.bot_playing(player.opponent()).and(Some(player.opponent())));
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

    fn bot_playing(&self, mark: Mark) -> Option<Bot> {
        self.players.iter().find(|player| player.mark == mark)?.occupant.bot()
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
        self.grace = GraceSeconds::default();
        self.note_result();
        self
    }

    /// Adds the finished game to the results, unless it is there.
    pub(super) fn note_result(&mut self) {
        let (Stage::Finished { ending, .. }, number) = (&self.stage, self.game_number()) else {
            return;
        };
        if self.results.last().is_none_or(|last| last.number < number) {
            self.results.drain(..self.results.len().saturating_sub(KEPT_RESULTS - 1));
            let (game_id, finished_at) = (self.game.id(), self.changed_at);
            self.results.push(GameResult { number, game_id, ending: *ending, finished_at });
        }
    }
}

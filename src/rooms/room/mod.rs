//! The room as a pure state machine: a room and the time go in, and the next room comes out.

mod endings;
mod offers;
mod presence;
mod swap2;
#[cfg(test)]
mod tests;
mod time;

use std::ops::Range;

use jiff::Timestamp;
use tictactoe_engine::{Bot, CellRef, Game, Mark, MoveError, Status, Swap2Choice, Swap2Error};

use super::{
    player::{Occupant, Player},
    result::{Ending, GameResult},
    settings::{GameClock, GraceSeconds, Name, Settings, TurnSeconds},
    token::Token,
};
pub(crate) use offers::{Offer, OfferKind, Offers};
pub(crate) use swap2::Swap2;
pub(crate) use time::Moment;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Room {
    pub version: u64,
    pub changed_at: Timestamp,
    pub turn_seconds: Option<TurnSeconds>,
    pub game_clock: Option<GameClock>,
    /// Zero once the host has moved.
    pub grace: GraceSeconds,
    /// The host, and then the guest once one has joined.
    pub players: Vec<Player>,
    pub draws: u32,
    pub game: Game,
    /// How many of the game's moves were played before it started, or placed in swap2.
    pub opening: usize,
    /// `None` if the room's games do not open so.
    pub swap2: Option<Swap2>,
    /// What has been offered during this turn, if anything.
    pub offers: Option<Offers>,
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
    Choose(Swap2Choice),
    Resign,
    /// Makes this offer, or accepts the opponent's.
    Agree(OfferKind),
    /// Declines this offer, or withdraws one's own.
    Disagree(OfferKind),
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
    OfferDeclined,
    NothingToTakeBack,
    Move(MoveError),
    NoSwap2,
    SidesAreChosen,
    Swap2(Swap2Error),
}

impl From<Swap2Error> for Refusal {
    fn from(error: Swap2Error) -> Self {
        Self::Swap2(error)
    }
}

impl Room {
    pub(in crate::rooms) fn open(settings: &Settings, host: &Token, now: Timestamp) -> Self {
        let seen_at = settings.is_quick_match.then_some(now);
        let host = Player::person(settings.host_mark, &settings.host_name, host, seen_at);
        let bot = settings.bot.map(|bot| Player::bot(host.mark.opponent(), bot));
        Self {
            version: 1,
            changed_at: now,
            turn_seconds: settings.turn_seconds,
            game_clock: settings.game_clock,
            grace: settings.grace,
            stage: if bot.is_some() {
                Stage::Playing { rematch_versions: 0..0 }
            } else {
                Stage::Waiting
            },
            players: [host].into_iter().chain(bot).collect(),
            draws: 0,
            game: settings.game,
            opening: settings.game.moves().len(),
            swap2: settings.has_swap2.then(|| Swap2::begun_by(settings.game.position().first())),
            offers: None,
            results: Vec::new(),
        }
    }

    /// The number of the game that is on, is to come, or was finished last; from 1.
    pub fn game_number(&self) -> u32 {
        self.games_finished() + u32::from(!matches!(self.stage, Stage::Finished { .. }))
    }

    pub(in crate::rooms) fn games_finished(&self) -> u32 {
        self.draws + self.players.iter().map(|player| player.wins).sum::<u32>()
    }

    pub(in crate::rooms) fn is_playing(&self) -> bool {
        matches!(self.stage, Stage::Playing { .. })
    }

    /// Whether the host left before anyone came.
    pub(in crate::rooms) fn is_closed(&self) -> bool {
        self.stage == Stage::Waiting && self.has_lost_a_player()
    }

    pub(in crate::rooms) fn has_lost_a_player(&self) -> bool {
        self.players.iter().any(|player| player.has_left)
    }

    /// The bot that owes a move, or its part in swap2.
    pub(in crate::rooms) fn bot_on_turn(&self) -> Option<Bot> {
        self.player_on_turn()?.occupant.bot()
    }

    /// The mark of the seat that `token` holds.
    pub(in crate::rooms) fn seat(&self, token: &Token) -> Option<Mark> {
        let holder = Occupant::Person(token.hash());
        self.players.iter().find(|player| player.occupant == holder).map(|player| player.mark)
    }

    /// Seats a guest. A token that already holds a seat changes nothing.
    pub(in crate::rooms) fn join(
        &self,
        name: &Name,
        token: &Token,
        now: Timestamp,
    ) -> Result<Self, Refusal> {
        if self.seat(token).is_some() {
            return Ok(self.clone());
        }
        let [host] = self.players.as_slice() else { return Err(Refusal::Full) };
        let seen_at = host.seen_at.map(|_| now);
        let guest = Player::person(host.mark.opponent(), name, token, seen_at);
        let players = vec![host.clone(), guest];
        Ok(Self { players, stage: Stage::Playing { rematch_versions: 0..0 }, ..self.changed(now) })
    }

    /// The move that the bot chose at `version`. It counts only if that turn is still on.
    pub(in crate::rooms) fn play_for_bot(
        &self,
        cell: CellRef,
        version: u64,
        now: Timestamp,
    ) -> Result<Self, Refusal> {
        self.check_playing(Some(version))?;
        self.play(self.game.position().turn().ok_or(Refusal::GameOver)?, cell, now)
    }

    pub(in crate::rooms) fn act(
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
            Action::Choose(choice) => {
                self.check_playing(version)?;
                self.choose(player, choice, now)
            }
            Action::Resign => {
                self.check_playing(version)?;
                Ok(self
                    .after_this_turn(now)
                    .ended(Ending::Resignation { winner: player.opponent() }))
            }
            Action::Agree(kind) => self.agree(Offer { kind, by: player }, version, now),
            Action::Disagree(kind) => self.disagree(Offer { kind, by: player }, version, now),
            Action::Rematch if self.has_lost_a_player() => Err(Refusal::PlayerLeft),
            Action::Rematch => self.rematch(player, version, now),
            Action::Leave => self.leave(player, version, now),
        }
    }

    fn play(&self, player: Mark, cell: CellRef, now: Timestamp) -> Result<Self, Refusal> {
        if self.actor() != Some(player) {
            return Err(Refusal::NotYourTurn);
        }
        self.check_no_choice_is_due()?;
        let game = self.game.play(cell).map_err(Refusal::Move)?;
        let mut next = Self { game, ..self.after_acting(player, now) };
        next.add_increment(player);
        next.note_stone();
        Ok(match next.game.position().status() {
            Status::InProgress { .. } => next,
            Status::Won { winner, .. } if next.game.position().foul().is_some() => {
                next.ended(Ending::Foul { winner })
            }
            Status::Won { winner, .. } => next.ended(Ending::Line { winner }),
            Status::Draw => next.ended(Ending::FullBoard),
        })
    }

    /// Who must move, or act in swap2.
    fn actor(&self) -> Option<Mark> {
        match self.swap2_step() {
            Some(step) => Some(step.actor(&self.game)),
            None => self.game.position().turn(),
        }
    }

    /// The change by which the [actor](Self::actor) ends its turn.
    fn after_acting(&self, player: Mark, now: Timestamp) -> Self {
        let mut next = self.after_this_turn(now);
        next.offers = self.offers_after_move(player, next.turn_began());
        if self.players.first().is_some_and(|host| host.mark == player) {
            next.grace = GraceSeconds::default();
        }
        next
    }

    /// The first `length` moves of the game, with `first` opening.
    fn replayed(&self, first: Mark, length: usize) -> Result<Game, Refusal> {
        let start = Game::new(self.game.position().rules(), first);
        let mut cells = self.game.moves().iter().take(length);
        cells.try_fold(start, |game, &cell| game.play(cell)).map_err(Refusal::Move)
    }

    fn bot_playing(&self, mark: Mark) -> Option<Bot> {
        self.players.iter().find(|player| player.mark == mark)?.occupant.bot()
    }

    /// Any version of this turn will do. Otherwise offers could keep a move out until its time is up.
    fn check_playing(&self, version: Option<u64>) -> Result<(), Refusal> {
        self.check_version(version, self.turn_began().version)?;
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
}

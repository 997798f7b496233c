use jiff::Timestamp;
use serde::Serialize;
use tictactoe_api::games::views::GameView;
use tictactoe_engine::Mark;
use utoipa::ToSchema;

use crate::rooms::{
    Ending, GameResult, Offer, OfferKind, Player, Room, RoomCode, Seated, Stage, Token, TurnSeconds,
};

/// An online room. Its `status` and `winner` govern: after a resignation or a timeout, `game` is
/// still in progress.
#[derive(Serialize, ToSchema)]
#[schema(as = Room)]
pub(in crate::api) struct RoomView {
    /// Case-insensitive. Whoever has it may watch, and take a free seat.
    code: String,
    /// Rises by one with each change.
    version: u64,
    status: RoomStatus,
    /// The host, and then the guest once one has joined.
    players: Vec<PlayerView>,
    /// Games drawn in this room.
    draws: u32,
    /// Null unless the current game is finished and not drawn.
    #[schema(required)]
    winner: Option<Mark>,
    /// `line`, `foul`, `full_board`, `resignation`, `timeout` or `agreement`, and more may be added; null
    /// unless finished.
    #[schema(required)]
    ended_by: Option<&'static str>,
    game: GameView,
    /// Which game of this room `game` is, from 1.
    game_number: u32,
    /// The last 20 finished games, oldest first.
    results: Vec<ResultView>,
    /// The time allowed for each move; null if there is no clock.
    #[schema(required)]
    turn_seconds: Option<u32>,
    /// Each player's time for the whole game; null if there is no such clock.
    #[schema(required)]
    game_seconds: Option<u32>,
    /// What each of a player's moves adds to it; null without `game_seconds`.
    #[schema(required)]
    increment_seconds: Option<u32>,
    /// Null unless one stands.
    #[schema(required)]
    offer: Option<OfferView>,
    /// `swap2` if each game opens so, and else null. More may be added.
    #[schema(required)]
    opening: Option<&'static str>,
    /// How many of the first moves of `game` were given, or placed in swap2. A report may start after them.
    opening_moves: usize,
    /// Null unless sides are still to be chosen. Until then it says who must act, and `game.turn` only
    /// whose stone comes next.
    #[schema(required)]
    swap2: Option<Swap2View>,
    /// When the room last changed.
    #[schema(value_type = String, format = DateTime)]
    changed_at: Timestamp,
    /// When the player on turn loses on time; null unless a clock is running.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    turn_deadline: Option<Timestamp>,
    /// When the room goes away, unless it changes first.
    #[schema(value_type = String, format = DateTime)]
    expires_at: Timestamp,
}

/// Whether a room waits for its guest, has a game on, or has finished one.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum RoomStatus {
    Waiting,
    Playing,
    Finished,
}

/// Someone who has a seat.
#[derive(Serialize, ToSchema)]
#[schema(as = Player)]
struct PlayerView {
    mark: Mark,
    /// Any text that the player chose; escape it before putting it in a page.
    name: String,
    /// Games won in this room.
    wins: u32,
    /// Whether this player has asked for a rematch of the finished game.
    wants_rematch: bool,
    /// Whether the server plays this seat.
    bot: bool,
    /// Whether this player has left the room for good.
    left: bool,
    /// In a quick match, whether this seat's token has not been seen for 30 seconds; else false. It
    /// changes without `version`.
    away: bool,
    /// What remained of `game_seconds` at `changed_at`; null if there is no such clock.
    #[schema(required)]
    seconds_left: Option<f64>,
}

/// The step of swap2 that is due.
#[derive(Serialize, ToSchema)]
#[schema(as = Swap2)]
struct Swap2View {
    /// The mark of the seat that must act.
    actor: Mark,
    /// How many stones it still has to place, as moves.
    stones_left: usize,
    /// What it may choose, once it has none to place: `first`, `second` and perhaps `place_two`.
    choices: Vec<&'static str>,
}

/// An offer that awaits its answer.
#[derive(Serialize, ToSchema)]
#[schema(as = Offer)]
struct OfferView {
    /// `draw` or `takeback`; more may be added.
    kind: &'static str,
    by: Mark,
}

impl From<Offer> for OfferView {
    fn from(Offer { kind, by }: Offer) -> Self {
        let kind = match kind {
            OfferKind::Draw => "draw",
            OfferKind::Takeback => "takeback",
        };
        Self { kind, by }
    }
}

/// A game that was finished in a room.
#[derive(Serialize, ToSchema)]
#[schema(as = GameResult)]
struct ResultView {
    /// Its `game_number`.
    number: u32,
    #[schema(max_length = 640)]
    game_id: String,
    /// Null for a draw.
    #[schema(required)]
    winner: Option<Mark>,
    /// As in Room.
    ended_by: &'static str,
    #[schema(value_type = String, format = DateTime)]
    finished_at: Timestamp,
}

/// A room, and your seat in it.
#[derive(Serialize, ToSchema)]
#[schema(as = Seated)]
pub(in crate::api) struct SeatedView {
    room: RoomView,
    seat: Seat,
}

/// A search that was cancelled.
#[derive(Serialize, ToSchema)]
#[schema(as = Cancelled)]
pub(in crate::api) struct CancelledView {
    /// The room as you left it. Null if the search had none, and on a repeat.
    #[schema(required)]
    pub room: Option<RoomView>,
}

/// The right to play one mark in a room.
#[derive(Serialize, ToSchema)]
struct Seat {
    mark: Mark,
    /// Send it as `Authorization: Bearer TOKEN`, or as `token` in a body. Keep it:
    /// the server stores only its hash.
    token: String,
}

impl RoomView {
    pub fn new(code: RoomCode, room: &Room, now: Timestamp) -> Self {
        let (status, ending, wants_rematch) = match room.stage {
            Stage::Waiting => (RoomStatus::Waiting, None, None),
            Stage::Playing { .. } => (RoomStatus::Playing, None, None),
            Stage::Finished { ending, wants_rematch, .. } => {
                (RoomStatus::Finished, Some(ending), wants_rematch)
            }
        };
        let player = |player: &Player| PlayerView {
            mark: player.mark,
            name: player.name.clone(),
            wins: player.wins,
            wants_rematch: wants_rematch == Some(player.mark),
            bot: player.occupant.bot().is_some(),
            left: player.has_left,
            away: player.is_away(now),
            seconds_left: room.time_left(player).map(|left| left.as_millis() as f64 / 1000.0),
        };
        let result = |result: &GameResult| ResultView {
            number: result.number,
            game_id: result.game_id.clone(),
            winner: result.ending.winner(),
            ended_by: result.ending.name(),
            finished_at: result.finished_at,
        };
        Self {
            code: code.to_string(),
            version: room.version,
            status,
            players: room.players.iter().map(player).collect(),
            draws: room.draws,
            winner: ending.and_then(Ending::winner),
            ended_by: ending.map(Ending::name),
            game: GameView::from(&room.game),
            game_number: room.game_number(),
            results: room.results.iter().map(result).collect(),
            turn_seconds: room.turn_seconds.map(TurnSeconds::get),
            game_seconds: room.game_clock.map(|clock| clock.allowance().as_secs() as u32),
            increment_seconds: room.game_clock.map(|clock| clock.increment().as_secs() as u32),
            offer: room.offer().map(OfferView::from),
            opening: room.swap2.map(|_| "swap2"),
            opening_moves: room.opening,
            swap2: room.swap2_step().map(|step| Swap2View {
                actor: step.actor(&room.game),
                stones_left: step.stones_left(&room.game),
                choices: step.choices().iter().map(|choice| choice.name()).collect(),
            }),
            changed_at: room.changed_at,
            turn_deadline: room.turn_deadline(),
            expires_at: room.expires_at(),
        }
    }
}

impl SeatedView {
    pub fn new(Seated { code, room, mark }: Seated, token: Token, now: Timestamp) -> Self {
        Self { room: RoomView::new(code, &room, now), seat: Seat { mark, token: token.reveal() } }
    }
}

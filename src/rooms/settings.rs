//! What players choose for a room.

pub(crate) use tictactoe_api::rooms::{GameClock, GraceSeconds, Name, TurnSeconds};
use tictactoe_engine::{Bot, Game, Mark};

pub(crate) struct Settings {
    /// With its opening played. It is not over.
    pub game: Game,
    /// Only for an empty game whose rules have it.
    pub has_swap2: bool,
    pub host_mark: Mark,
    pub host_name: Name,
    pub turn_seconds: Option<TurnSeconds>,
    pub game_clock: Option<GameClock>,
    pub grace: GraceSeconds,
    /// It takes the other seat.
    pub bot: Option<Bot>,
    /// Strangers are told when the other is away.
    pub is_quick_match: bool,
}

//! The requests that give a seat, or end the search for one.

use std::str::FromStr;

use serde::Deserialize;
use tictactoe_api::{
    games::{
        fields::{RECORD, RecordNumber, RulesChoice, SkillField, one_bot, record},
        moves::{Labels, MoveList, Place},
        schemas,
    },
    input::{BodyRequest, FileField, Parsed, Whole},
    problem::{Code, Problem},
};
use tictactoe_engine::{Game, Level, Mark, Record, Swap2Error};
use utoipa::ToSchema;

use super::extractors::Bearer;
use crate::rooms::{GameClock, GraceSeconds, Name, Settings, Token, TurnSeconds};

type TurnField =
    Whole<{ *TurnSeconds::RANGE.start() as i64 }, { *TurnSeconds::RANGE.end() as i64 }>;

type GameField = Whole<{ *GameClock::RANGE.start() as i64 }, { *GameClock::RANGE.end() as i64 }>;
type IncrementField = Whole<0, { GameClock::MAX_INCREMENT as i64 }>;

fn game_clock(
    seconds: Option<GameField>,
    increment: Option<IncrementField>,
) -> Result<Option<GameClock>, Problem> {
    match (seconds, increment.map_or(0, |increment| increment.0 as u32)) {
        (Some(seconds), increment) => Ok(GameClock::new(seconds.0 as u32, increment)),
        (None, 0) => Ok(None),
        (None, _) => {
            Err(Problem::invalid("game_seconds", "Send `game_seconds` with `increment_seconds`."))
        }
    }
}

/// How a room's games begin, if not with a plain first move.
#[derive(Clone, Copy)]
enum Opening {
    Swap2,
}

impl FromStr for Opening {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_lowercase().replace([' ', '-', '_'], "").as_str() {
            "swap2" => Ok(Self::Swap2),
            _ => Err(
                "the one opening rule is swap2; send the moves of a given opening as `moves` or `labels`",
            ),
        }
    }
}

fn has_swap2(opening: Option<Parsed<Opening>>, game: &Game) -> Result<bool, Problem> {
    let Some(Parsed(Opening::Swap2)) = opening else { return Ok(false) };
    if !game.position().rules().has_swap2() {
        return Err(Problem::from(Swap2Error::OtherGame).in_field("opening"));
    }
    if !game.moves().is_empty() {
        let detail = "In swap2 the players place the first stones; send either `opening` or moves.";
        return Err(Problem::invalid("opening", detail));
    }
    Ok(true)
}

pub(super) fn or_blank(name: Option<Parsed<Name>>) -> Name {
    name.map(|name| name.0).unwrap_or_default()
}

/// Every field is optional.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewRoomRequest {
    #[schema(schema_with = schemas::size)]
    size: Option<Whole>,
    #[schema(schema_with = schemas::width)]
    width: Option<Whole>,
    #[schema(schema_with = schemas::height)]
    height: Option<Whole>,
    #[schema(schema_with = schemas::win_length)]
    win_length: Option<Whole>,
    /// `standard`, `misere`, `vanishing`, `ultimate`, `exact_five`, `caro` or `renju`, and more
    /// may be added. By default `standard`.
    variant: Option<String>,
    /// The host's mark. By default X, which opens the first game.
    #[schema(value_type = Option<Mark>)]
    mark: Option<Parsed<Mark>>,
    /// The host's name. By default "Player X" or "Player O".
    #[schema(value_type = Option<String>, max_length = 40)]
    name: Option<Parsed<Name>>,
    /// A player who takes longer over a move loses. By default there is no clock.
    #[schema(value_type = Option<i32>, minimum = 5, maximum = 86400)]
    turn_seconds: Option<TurnField>,
    /// Lengthens each turn until the host has moved, for a host who is away inviting. By default 0.
    #[schema(value_type = Option<i32>, minimum = 0, maximum = 600)]
    grace_seconds: Option<Whole<0, { GraceSeconds::MAX as i64 }>>,
    /// A bot of this level takes the other seat, and the game starts at once.
    #[schema(value_type = Option<Level>)]
    bot: Option<Parsed<Level>>,
    /// The same by a skill, from 0 (`easy`) to 10 (`hard`), in place of `bot`.
    #[schema(value_type = Option<i32>, minimum = 0, maximum = 10)]
    bot_skill: Option<SkillField>,
    /// Each player's time for the whole game. By default there is no such clock.
    #[schema(value_type = Option<i32>, minimum = 10, maximum = 86400)]
    game_seconds: Option<GameField>,
    /// What each of their moves adds to `game_seconds`. By default 0.
    #[schema(value_type = Option<i32>, minimum = 0, maximum = 600)]
    increment_seconds: Option<IncrementField>,
    /// An opening: cells (from 1) that are already played when each game starts.
    #[schema(value_type = Option<Vec<i64>>)]
    moves: Option<Vec<Place>>,
    /// The same as `moves`, counted from 0.
    #[schema(value_type = Option<Vec<i64>>)]
    indexes: Option<Vec<Place>>,
    /// The same by labels, from `a1` at the top left: an array, or one string such as `h8i9i7`.
    #[schema(value_type = Option<Value>)]
    labels: Option<Labels>,
    /// The text of an SGF file or a Gomocup `.psq` file, which gives the size and the moves. Other
    /// fields win over it.
    record: Option<String>,
    /// Which game to take from a `record` of several, from 1.
    #[schema(value_type = Option<i64>, minimum = 1, maximum = 4294967295_u32)]
    record_number: Option<RecordNumber>,
    /// `swap2` opens each game so, wherever five in a row wins. More may be added.
    #[schema(value_type = Option<String>)]
    opening: Option<Parsed<Opening>>,
}

impl BodyRequest for NewRoomRequest {
    const FILE: Option<FileField> = Some(RECORD);
}

impl NewRoomRequest {
    pub fn settings(self) -> Result<Settings, Problem> {
        let bot = one_bot(("bot", self.bot), ("bot_skill", self.bot_skill))?;
        let sides = [self.size, self.width, self.height];
        let record = record(self.record.as_deref(), self.record_number)?;
        let rules = RulesChoice::new(sides, self.win_length, self.variant.as_deref())
            .rules_of(record.as_ref())?;
        let opening =
            MoveList::new(self.moves.as_deref(), self.indexes.as_deref(), self.labels.as_ref())?;
        let start = Game::new(rules, record.as_ref().map_or(Mark::X, Record::first));
        let (game, field) = match record {
            Some(record) if !opening.was_sent => (record.play(start)?, "record"),
            _ => (opening.play(start)?, opening.field),
        };
        if game.position().turn().is_none() {
            let detail = "This opening ends the game; send fewer moves.";
            return Err(Problem::new(Code::GameOver, detail).in_field(field));
        }
        Ok(Settings {
            bot,
            is_quick_match: false,
            game,
            has_swap2: has_swap2(self.opening, &game)?,
            game_clock: game_clock(self.game_seconds, self.increment_seconds)?,
            host_mark: self.mark.map_or(Mark::X, |mark| mark.0),
            host_name: or_blank(self.name),
            turn_seconds: self.turn_seconds.and_then(|seconds| TurnSeconds::new(seconds.0)),
            grace: self
                .grace_seconds
                .and_then(|seconds| GraceSeconds::new(seconds.0))
                .unwrap_or_default(),
        })
    }
}

/// Every field is optional.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct MatchRequest {
    #[schema(schema_with = schemas::size)]
    size: Option<Whole>,
    #[schema(schema_with = schemas::width)]
    width: Option<Whole>,
    #[schema(schema_with = schemas::height)]
    height: Option<Whole>,
    #[schema(schema_with = schemas::win_length)]
    win_length: Option<Whole>,
    /// `standard`, `misere`, `vanishing`, `ultimate`, `exact_five`, `caro` or `renju`, and more
    /// may be added. By default `standard`.
    variant: Option<String>,
    /// Your name. By default "Player X" or "Player O".
    #[schema(value_type = Option<String>, max_length = 40)]
    name: Option<Parsed<Name>>,
    /// A player who takes longer over a move loses. By default 30, unless you send `game_seconds`.
    #[schema(value_type = Option<i32>, minimum = 5, maximum = 86400)]
    turn_seconds: Option<TurnField>,
    /// Your seat's token, to keep your place. On the first call, a random one of your own makes
    /// that safe to repeat too. By default one is made.
    #[schema(value_type = Option<String>, pattern = "^[A-Za-z0-9._~-]{22,128}$")]
    token: Option<Parsed<Token>>,
    /// Each player's time for the whole game. By default there is no such clock.
    #[schema(value_type = Option<i32>, minimum = 10, maximum = 86400)]
    game_seconds: Option<GameField>,
    /// What each of their moves adds to `game_seconds`. By default 0.
    #[schema(value_type = Option<i32>, minimum = 0, maximum = 600)]
    increment_seconds: Option<IncrementField>,
    /// `swap2` opens each game so, wherever five in a row wins. More may be added.
    #[schema(value_type = Option<String>)]
    opening: Option<Parsed<Opening>>,
}

impl BodyRequest for MatchRequest {
    const SECRET: Option<&str> = Some("token");
}

impl MatchRequest {
    pub fn wish(self) -> Result<(Settings, Token), Problem> {
        let turn_seconds = self.turn_seconds.and_then(|seconds| TurnSeconds::new(seconds.0));
        let sides = [self.size, self.width, self.height];
        let rules = RulesChoice::new(sides, self.win_length, self.variant.as_deref()).rules()?;
        let game_clock = game_clock(self.game_seconds, self.increment_seconds)?;
        let game = Game::new(rules, Mark::X);
        let settings = Settings {
            game,
            has_swap2: has_swap2(self.opening, &game)?,
            game_clock,
            host_mark: Mark::X,
            host_name: or_blank(self.name),
            turn_seconds: turn_seconds
                .or(game_clock.is_none().then_some(TurnSeconds::FOR_STRANGERS)),
            grace: GraceSeconds::default(),
            bot: None,
            is_quick_match: true,
        };
        Ok((settings, self.token.map_or_else(Token::random, |token| token.0)))
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct CancelRequest {
    /// The token of the search, unless you send it as a header.
    #[schema(pattern = "^[A-Za-z0-9._~-]{22,128}$")]
    token: Option<String>,
}

impl BodyRequest for CancelRequest {
    const SECRET: Option<&str> = Some("token");
}

impl CancelRequest {
    pub fn token(self, bearer: Bearer) -> Result<Token, Problem> {
        let missing = || Problem::invalid("token", "Send the `token` of the search to cancel.");
        let sent = bearer.text(self.token)?.ok_or_else(missing)?;
        sent.parse().map_err(|why| Problem::because(Code::InvalidRequest, why).in_field("token"))
    }
}

/// Every field is optional.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct JoinRequest {
    /// The guest's name. By default "Player X" or "Player O".
    #[schema(value_type = Option<String>, max_length = 40)]
    pub name: Option<Parsed<Name>>,
    /// A random token of your own, which makes the join safe to repeat. By default one is made.
    #[schema(value_type = Option<String>, pattern = "^[A-Za-z0-9._~-]{22,128}$")]
    pub token: Option<Parsed<Token>>,
}

impl BodyRequest for JoinRequest {
    const SECRET: Option<&str> = Some("token");
}

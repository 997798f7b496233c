use serde_json::Value;
use tictactoe_engine::{Level, Mark, Skill};
use utoipa::openapi::{KnownFormat, RefOr, Schema};

use crate::{
    api::{
        games::parts::{CellFields, RulesFields, one_bot},
        input::{Kind, Lenient, integer_schema, request, text_schema, whole_number},
        problem::Problem,
        route::Description,
    },
    rooms::{GraceSeconds, Name, Settings, Token, TurnSeconds},
};

request! {
    /// Every field is optional.
    struct NewRoomRequest {
        rules: RulesFields,
        /// The host's mark. By default X, which opens the first game.
        mark: Option<Mark>,
        /// The host's name. By default "Player X" or "Player O".
        name: Option<Name>,
        /// A player who takes longer over a move loses. By default there is no clock.
        turn_seconds: Option<TurnSeconds>,
        /// Lengthens the first turn of the first game, for a host who is away inviting. By default 0.
        grace_seconds: Option<GraceSeconds>,
        /// A bot of this level takes the other seat, and the game starts at once.
        bot: Option<Level>,
        /// The same by a skill, from 0 (`easy`) to 10 (`hard`), in place of `bot`.
        bot_skill: Option<Skill>,
    }
    optional {"size": 3, "name": "Host"}
}

impl NewRoomRequest {
    pub fn settings(self) -> Result<Settings, Problem> {
        Ok(Settings {
            bot: one_bot(("bot", self.bot), ("bot_skill", self.bot_skill))?,
            rules: self.rules.rules()?,
            host_mark: self.mark.unwrap_or_default(),
            host_name: self.name.unwrap_or_default(),
            turn_seconds: self.turn_seconds,
            grace: self.grace_seconds.unwrap_or_default(),
        })
    }
}

request! {
    /// Every field is optional.
    struct MatchRequest {
        rules: RulesFields,
        /// Your name. By default "Player X" or "Player O".
        name: Option<Name>,
        /// A player who takes longer over a move loses. By default 30.
        turn_seconds: Option<TurnSeconds>,
        /// Your seat's token, to keep your place. On the first call, a random one of your own makes
        /// that safe to repeat too. By default one is made.
        token: Option<Token>,
    }
    optional {"size": 3, "name": "Stranger"}
}

impl MatchRequest {
    pub fn wish(self) -> Result<(Settings, Token), Problem> {
        let settings = Settings {
            rules: self.rules.rules()?,
            host_mark: Mark::X,
            host_name: self.name.unwrap_or_default(),
            turn_seconds: self.turn_seconds.or(Some(TurnSeconds::FOR_STRANGERS)),
            grace: GraceSeconds::default(),
            bot: None,
        };
        Ok((settings, self.token.unwrap_or_else(Token::random)))
    }
}

request! {
    /// Every field is optional.
    struct JoinRequest {
        /// The guest's name. By default "Player X" or "Player O".
        pub name: Option<Name>,
        /// A random token of your own, which makes the join safe to repeat. By default one is made.
        pub token: Option<Token>,
    }
    optional {"name": "Guest"}
}

request! {
    /// The field is optional.
    struct VersionRequest {
        /// The room's version as you saw it, so that a retry cannot act twice. By default unchecked.
        pub version: Option<Version>,
    }
    optional {}
}

request! {
    /// Name the cell by `cell`, by `index`, or by `row` and `col`.
    struct RoomMoveRequest {
        pub cell: CellFields,
        pub seen: VersionRequest,
    }
    required {"cell": 5}
}

pub(in crate::api) struct Version(pub u64);

impl Lenient for Version {
    fn read(value: &Value) -> Option<Self> {
        whole_number(value)?.try_into().ok().map(Self)
    }

    fn expected(_: &Value) -> String {
        "the room's `version`, a whole number".into()
    }

    fn schema(_: &mut Description) -> RefOr<Schema> {
        integer_schema(KnownFormat::Int64, Some(0), None)
    }
}

impl Lenient for Name {
    fn read(value: &Value) -> Option<Self> {
        Self::new(value.as_str()?)
    }

    fn expected(_: &Value) -> String {
        format!("text of at most {} characters", Self::MAX_CHARS)
    }

    fn schema(_: &mut Description) -> RefOr<Schema> {
        text_schema().max_length(Some(Self::MAX_CHARS)).into()
    }
}

impl Lenient for Token {
    const KIND: Kind = Kind::Secret;

    fn read(value: &Value) -> Option<Self> {
        Self::parse(value.as_str()?)
    }

    fn expected(_: &Value) -> String {
        let (shortest, longest) = Self::LENGTH.into_inner();
        format!("{shortest} to {longest} random characters from A-Z, a-z, 0-9 and -_.~")
    }

    fn schema(_: &mut Description) -> RefOr<Schema> {
        let (shortest, longest) = Self::LENGTH.into_inner();
        text_schema().pattern(Some(format!("^[A-Za-z0-9._~-]{{{shortest},{longest}}}$"))).into()
    }
}

impl Lenient for TurnSeconds {
    fn read(value: &Value) -> Option<Self> {
        Self::new(whole_number(value)?)
    }

    fn expected(_: &Value) -> String {
        format!("a whole number from {} to {}", Self::RANGE.start(), Self::RANGE.end())
    }

    fn schema(_: &mut Description) -> RefOr<Schema> {
        let (shortest, longest) = Self::RANGE.into_inner();
        integer_schema(KnownFormat::Int32, Some(shortest.into()), Some(longest.into()))
    }
}

impl Lenient for GraceSeconds {
    fn read(value: &Value) -> Option<Self> {
        Self::new(whole_number(value)?)
    }

    fn expected(_: &Value) -> String {
        format!("a whole number from 0 to {}", Self::MAX)
    }

    fn schema(_: &mut Description) -> RefOr<Schema> {
        integer_schema(KnownFormat::Int32, Some(0), Some(Self::MAX.into()))
    }
}

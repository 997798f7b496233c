//! What several requests share: the rules, a board, a bot, and where a report begins.

use serde::Deserialize;
use serde_json::Value;
use tictactoe_engine::{
    Bot, Game, Level, Mark, Position, Reading, Record, Rules, RulesError, Shape, Skill, Variant,
};

use crate::{
    input::{FileField, Parsed, Whole},
    problem::{Code, Problem},
};

pub type SkillField = Whole<0, 10>;
pub type Seed = Whole<0, { u32::MAX as i64 }>;

pub fn seed(field: Seed) -> u32 {
    field.0 as u32
}

/// The fields that choose the rules. Each request lists them itself, because `#[serde(flatten)]`
/// would lose their names in errors and turn the schema into `allOf`.
pub struct RulesChoice<'a> {
    sides: [Option<Whole>; 3],
    win_length: Option<Whole>,
    variant: Option<&'a str>,
}

impl<'a> RulesChoice<'a> {
    /// `sides` are `size`, `width` and `height`.
    pub fn new(
        sides: [Option<Whole>; 3],
        win_length: Option<Whole>,
        variant: Option<&'a str>,
    ) -> Self {
        Self { sides, win_length, variant }
    }

    pub fn rules(&self) -> Result<Rules, Problem> {
        let variant = self.variant()?;
        self.on(self.shape()?.unwrap_or(variant.default_shape()))
    }

    /// The rules of a game file, where the fields do not say otherwise.
    pub fn rules_of(&self, record: Option<&Record>) -> Result<Rules, Problem> {
        let Some(record) = record else { return self.rules() };
        let variant = self.variant.map(variant).transpose()?;
        Ok(record.rules(self.shape()?, self.win_length.map(|length| length.0), variant)?)
    }

    /// The position on a written board, under the rules for its shape.
    pub fn position(
        &self,
        WrittenBoard(written): &WrittenBoard,
        first: Option<Mark>,
        turn: Option<Mark>,
    ) -> Result<Position, Problem> {
        let variant = self.variant()?;
        if !variant.starts_from_a_board() {
            let detail = format!(
                "A board does not tell the whole state of the {variant} game; start one from `moves`."
            );
            return Err(Problem::invalid("board", detail));
        }
        let reading = Reading::of(written, self.shape()?)?;
        let rules = self.on(reading.board.shape())?;
        let is_possible = |board| Position::new(rules, board, None, None).is_ok();
        if reading.if_minus_one_is_empty.is_some_and(is_possible) && !is_possible(reading.board) {
            let detail = "This board seems to have -1 for an empty cell, but -1 is read as O; write 0 for an empty cell, 1 for X and 2 for O.";
            return Err(Problem::new(Code::ImpossibleBoard, detail).in_field("board"));
        }
        Ok(Position::new(rules, reading.board, first, turn)?)
    }

    fn on(&self, shape: Shape) -> Result<Rules, Problem> {
        Ok(Rules::custom(shape, self.win_length.map(|length| length.0), self.variant()?)?)
    }

    fn variant(&self) -> Result<Variant, Problem> {
        self.variant.map_or(Ok(Variant::default()), variant)
    }

    fn shape(&self) -> Result<Option<Shape>, Problem> {
        let refusal =
            |field, detail: &str| Err(Problem::new(Code::InvalidRules, detail).in_field(field));
        let [size, width, height] = self.sides.map(|side| side.map(|side| side.0));
        let (width, height, at_fault) = match (size, width, height) {
            (None, None, None) => return Ok(None),
            (Some(size), ..) if [width, height].into_iter().flatten().any(|side| side != size) => {
                return refusal(
                    "size",
                    "`size` is for a square board; send either it, or `width` and `height`.",
                );
            }
            (Some(size), ..) => (size, size, "size"),
            (None, Some(_), None) => return refusal("height", "Send `height` with `width`."),
            (None, None, Some(_)) => return refusal("width", "Send `width` with `height`."),
            (None, Some(width), Some(height)) if Shape::new(width, width).is_some() => {
                (width, height, "height")
            }
            (None, Some(width), Some(height)) => (width, height, "width"),
        };
        Shape::new(width, height)
            .map(Some)
            .ok_or_else(|| Problem::from(RulesError::Size).in_field(at_fault))
    }
}

pub(super) fn variant(name: &str) -> Result<Variant, Problem> {
    name.parse().map_err(|error| Problem::because(Code::InvalidRules, error).in_field("variant"))
}

pub const RECORD: FileField = FileField {
    name: "record",
    max_body_bytes: Record::MAX_BYTES,
    advice: "POST /v1/records takes a game file as it is, with no escapes.",
    decode: |file| Ok(Record::decode(file)?.into()),
};

pub type RecordNumber = Whole<1, { u32::MAX as i64 }>;

/// The game that the fields `record` and `record_number` name.
pub fn record(text: Option<&str>, number: Option<RecordNumber>) -> Result<Option<Record>, Problem> {
    match (text, number) {
        (Some(text), number) => {
            Ok(Some(Record::read(text, number.map(|number| number.0 as usize))?))
        }
        (None, Some(_)) => Err(Problem::invalid("record", "Send `record` with `record_number`.")),
        (None, None) => Ok(None),
    }
}

/// A board that is read once its shape is known.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub struct WrittenBoard(Value);

impl TryFrom<Value> for WrittenBoard {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let due = "send a string such as \"XO--X---O\", an array of cells or an array of rows";
        (value.is_string() || value.is_array()).then_some(Self(value)).ok_or(due)
    }
}

/// The bot that one of a pair of fields names.
pub fn one_bot(
    level: (&str, Option<Parsed<Level>>),
    skill: (&str, Option<SkillField>),
) -> Result<Option<Bot>, Problem> {
    let by_skill = skill.1.and_then(|skill| Skill::new(skill.0)).map(Bot::Skill);
    match (level.1.map(|level| Bot::Level(level.0)), by_skill) {
        (Some(_), Some(_)) => Err(Problem::invalid(
            skill.0,
            format!("Send `{}` or `{}`, not both.", level.0, skill.0),
        )),
        (level, skill) => Ok(level.or(skill)),
    }
}

/// The next move counts too, so that a game which is all opening has an empty report.
pub fn checked_from(sent: Option<Whole>, game: &Game) -> Result<usize, Problem> {
    let Some(Whole(sent)) = sent else { return Ok(1) };
    let next = game.moves().len() + 1;
    match usize::try_from(sent) {
        Ok(from) if (1..=next).contains(&from) => Ok(from),
        _ => Err(Problem::invalid(
            "from",
            format!("For `from`, send the number of a move of this game, from 1 to {next}."),
        )),
    }
}

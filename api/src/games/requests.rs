use serde::Deserialize;
use tictactoe_engine::{Bot, CellRef, Game, Level, Mark, Position, Record};
use utoipa::ToSchema;

use super::{
    fields::{RECORD, RecordNumber, RulesChoice, Seed, SkillField, WrittenBoard, one_bot, record},
    moves::{Labels, MoveList, Place, named_cell},
    schemas,
};
use crate::{
    input::{BodyRequest, FileField, Parsed, Whole},
    problem::Problem,
};

/// Every field is optional. With none, X is to move on the empty 3×3 board.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewGameRequest {
    #[schema(schema_with = schemas::size_of_a_board)]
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
    /// The mark that opens, or that opened on `board`. By default what the board shows, or X.
    #[schema(value_type = Option<Mark>)]
    first: Option<Parsed<Mark>>,
    // Generators make broken clients of a choice within a choice, so its forms are left open.
    /// A position to start from: a string such as `XO--X---O` or `XO-/-X-/--O`, an array of cells,
    /// or an array of rows. Write all empty cells the same way. It is square unless `width` and
    /// `height` are sent. By default the board is empty.
    #[schema(value_type = Option<Value>)]
    board: Option<WrittenBoard>,
    /// Who moves on `board`. It matters only if both sides have as many marks.
    #[schema(value_type = Option<Mark>)]
    turn: Option<Parsed<Mark>>,
    /// Cells (from 1) to play from the start, in order. If one is illegal, the whole request is
    /// refused.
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
    /// Also let the bot move at this level, unless the game is over. By default no bot moves.
    #[schema(value_type = Option<Level>)]
    bot_move: Option<Parsed<Level>>,
    /// The same by a skill, from 0 (`easy`) to 10 (`hard`), in place of `bot_move`.
    #[schema(value_type = Option<i32>, minimum = 0, maximum = 10)]
    bot_skill: Option<SkillField>,
    /// Makes the bot's choice repeatable. By default it is random.
    #[schema(value_type = Option<i64>, minimum = 0, maximum = 4294967295_u32)]
    pub seed: Option<Seed>,
}

impl BodyRequest for NewGameRequest {
    const FILE: Option<FileField> = Some(RECORD);
}

impl NewGameRequest {
    pub fn bot(&self) -> Result<Option<Bot>, Problem> {
        one_bot(("bot_move", self.bot_move), ("bot_skill", self.bot_skill))
    }

    pub fn game(&self) -> Result<Game, Problem> {
        let moves =
            MoveList::new(self.moves.as_deref(), self.indexes.as_deref(), self.labels.as_ref())?;
        let choice = RulesChoice::new(
            [self.size, self.width, self.height],
            self.win_length,
            self.variant.as_deref(),
        );
        let first = self.first.map(|mark| mark.0);
        let turn = self.turn.map(|mark| mark.0);
        let record = record(self.record.as_deref(), self.record_number)?;
        let start = match &self.board {
            Some(board) => choice.position(board, first, turn)?,
            None => {
                let rules = choice.rules_of(record.as_ref())?;
                let of_the_file = record.as_ref().map(Record::first).filter(|_| turn.is_none());
                let first = first.or(of_the_file);
                Position::new(rules, Position::empty(rules, Mark::X).board(), first, turn)?
            }
        };
        let start = Game::try_from(start)?;
        match record {
            Some(record) if self.board.is_none() && !moves.was_sent => Ok(record.play(start)?),
            _ => moves.play(start),
        }
    }
}

/// Name the cell by `cell`, by `index`, by `label`, or by `row` and `col`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MoveRequest {
    /// The cell's number, from 1, left to right and top to bottom.
    #[schema(value_type = Option<i64>, minimum = 1)]
    cell: Option<Place>,
    /// The cell's position in `board`, from 0.
    #[schema(value_type = Option<i64>, minimum = 0)]
    index: Option<Place>,
    /// The row, from 1.
    #[schema(value_type = Option<i64>, minimum = 1)]
    row: Option<Place>,
    /// The column, from 1.
    #[schema(value_type = Option<i64>, minimum = 1)]
    col: Option<Place>,
    /// The column's letter and the row's number, from `a1` at the top left.
    #[schema(value_type = Option<String>)]
    label: Option<Labels>,
    /// Also let the bot move at this level, unless the game is over. By default no bot moves.
    #[schema(value_type = Option<Level>)]
    bot_move: Option<Parsed<Level>>,
    /// The same by a skill, from 0 (`easy`) to 10 (`hard`), in place of `bot_move`.
    #[schema(value_type = Option<i32>, minimum = 0, maximum = 10)]
    bot_skill: Option<SkillField>,
    /// Makes the bot's choice repeatable. By default it is random.
    #[schema(value_type = Option<i64>, minimum = 0, maximum = 4294967295_u32)]
    pub seed: Option<Seed>,
}

impl BodyRequest for MoveRequest {}

impl MoveRequest {
    pub fn bot(&self) -> Result<Option<Bot>, Problem> {
        one_bot(("bot_move", self.bot_move), ("bot_skill", self.bot_skill))
    }

    pub fn cell(&self) -> Result<CellRef, Problem> {
        named_cell([self.cell, self.index, self.row, self.col], self.label.as_ref())
    }
}

/// Every field is optional.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BotMoveRequest {
    /// How well the bot plays. By default `easy`.
    #[schema(value_type = Option<Level>)]
    level: Option<Parsed<Level>>,
    /// The same from 0 (`easy`) to 10 (`hard`), in place of `level`.
    #[schema(value_type = Option<i32>, minimum = 0, maximum = 10)]
    skill: Option<SkillField>,
    /// Read as `level`, unless `level` or `skill` is sent.
    #[schema(value_type = Option<Level>)]
    bot_move: Option<Parsed<Level>>,
    /// Read as `skill`, unless `level` or `skill` is sent.
    #[schema(value_type = Option<i32>, minimum = 0, maximum = 10)]
    bot_skill: Option<SkillField>,
    /// Makes the bot's choice repeatable. By default it is random.
    #[schema(value_type = Option<i64>, minimum = 0, maximum = 4294967295_u32)]
    pub seed: Option<Seed>,
}

impl BodyRequest for BotMoveRequest {}

impl BotMoveRequest {
    pub fn bot(&self) -> Result<Bot, Problem> {
        let bot = match one_bot(("level", self.level), ("skill", self.skill))? {
            None => one_bot(("bot_move", self.bot_move), ("bot_skill", self.bot_skill))?,
            named => named,
        };
        Ok(bot.unwrap_or(Bot::Level(Level::default())))
    }
}

use utoipa::ToSchema;

use super::{named_cell, rules};
use crate::{
    api::{
        Problem,
        input::{Field, Fields, FromFields},
    },
    rooms::{Name, Settings, Token, TurnSeconds},
};
use tictactoe_engine::{CellRef, Mark};

/// Every field is optional.
#[derive(ToSchema)]
pub(in crate::api) struct NewRoomRequest {
    /// Cells along one side. By default 3.
    #[schema(minimum = 3, maximum = 5)]
    size: Option<i64>,
    /// Marks in a row that win, at most `size`. By default 3 on 3×3, and 4 on larger boards.
    #[schema(minimum = 3, maximum = 5)]
    win_length: Option<i64>,
    /// The host's mark. By default X, which opens the first game.
    mark: Option<Mark>,
    /// The host's name. By default "Player X" or "Player O".
    #[schema(value_type = Option<String>, max_length = 40)]
    name: Option<Name>,
    /// A player who takes longer over a move loses. By default there is no clock.
    #[schema(value_type = Option<u32>, minimum = 5, maximum = 86_400)]
    turn_seconds: Option<TurnSeconds>,
}

impl FromFields for NewRoomRequest {
    fn from_fields(fields: Fields) -> Result<Self, Problem> {
        let [size, win_length, mark, name, turn_seconds] =
            fields.exactly(["size", "win_length", "mark", "name", "turn_seconds"])?;
        let (shortest, longest) = TurnSeconds::RANGE.into_inner();
        Ok(Self {
            size: size.integer()?,
            win_length: win_length.integer()?,
            mark: mark.mark()?,
            name: read_name(&name)?,
            turn_seconds: turn_seconds.integer_as(
                &format!("a whole number from {shortest} to {longest}"),
                TurnSeconds::new,
            )?,
        })
    }
}

impl NewRoomRequest {
    pub fn settings(self) -> Result<Settings, Problem> {
        Ok(Settings {
            rules: rules(self.size, self.win_length)?,
            host_mark: self.mark.unwrap_or_default(),
            host_name: self.name.unwrap_or_default(),
            turn_seconds: self.turn_seconds,
        })
    }
}

/// Every field is optional.
#[derive(ToSchema)]
pub(in crate::api) struct JoinRequest {
    /// The guest's name. By default "Player X" or "Player O".
    #[schema(value_type = Option<String>, max_length = 40)]
    pub name: Option<Name>,
    /// A random token of your own, which makes the join safe to repeat. By default one is made.
    #[schema(value_type = Option<String>, pattern = "^[A-Za-z0-9._~-]{22,128}$")]
    pub token: Option<Token>,
}

impl FromFields for JoinRequest {
    fn from_fields(fields: Fields) -> Result<Self, Problem> {
        let [name, token] = fields.exactly(["name", "token"])?;
        let (shortest, longest) = Token::LENGTH.into_inner();
        let expected =
            format!("{shortest} to {longest} random characters from A-Z, a-z, 0-9 and -_.~");
        Ok(Self { name: read_name(&name)?, token: token.text_as(&expected, Token::parse)? })
    }
}

/// Name the cell by `cell`, by `index`, or by `row` and `col`.
#[derive(ToSchema)]
pub(in crate::api) struct RoomMoveRequest {
    /// The cell's number, from 1, left to right and top to bottom.
    #[schema(minimum = 1)]
    cell: Option<i64>,
    /// The cell's position in `board`, from 0.
    #[schema(minimum = 0)]
    index: Option<i64>,
    /// The row, from 1.
    #[schema(minimum = 1)]
    row: Option<i64>,
    /// The column, from 1.
    #[schema(minimum = 1)]
    col: Option<i64>,
    /// The room's version as you saw it, so that a retry cannot move twice. By default unchecked.
    pub version: Option<u64>,
}

impl FromFields for RoomMoveRequest {
    fn from_fields(fields: Fields) -> Result<Self, Problem> {
        let [cell, index, row, col, version] =
            fields.exactly(["cell", "index", "row", "col", "version"])?;
        let (cell, index, row, col) =
            (cell.integer()?, index.integer()?, row.integer()?, col.integer()?);
        Ok(Self { cell, index, row, col, version: read_version(&version)? })
    }
}

impl RoomMoveRequest {
    pub fn cell(&self) -> Result<CellRef, Problem> {
        named_cell(self.cell, self.index, self.row, self.col)
    }
}

/// The field is optional.
#[derive(ToSchema)]
pub(in crate::api) struct VersionRequest {
    /// The room's version as you saw it, so that a retry cannot act twice. By default unchecked.
    pub version: Option<u64>,
}

impl FromFields for VersionRequest {
    fn from_fields(fields: Fields) -> Result<Self, Problem> {
        let [version] = fields.exactly(["version"])?;
        Ok(Self { version: read_version(&version)? })
    }
}

fn read_name(field: &Field) -> Result<Option<Name>, Problem> {
    field.text_as(&format!("text of at most {} characters", Name::MAX_CHARS), Name::new)
}

fn read_version(field: &Field) -> Result<Option<u64>, Problem> {
    field.integer_as("the room's `version`, a whole number", |version| version.try_into().ok())
}

use utoipa::{
    IntoParams, ToSchema,
    openapi::{ArrayBuilder, ObjectBuilder, OneOfBuilder, Type, schema::SchemaType},
};

use super::{named_cell, rules};
use crate::api::{
    Code, Problem,
    input::{Fields, FromFields},
};
use tictactoe_engine::{Board, CellRef, Game, Level, Mark, Position};

/// Every field is optional. With none, X is to move on the empty 3×3 board.
#[derive(ToSchema)]
pub(in crate::api) struct NewGameRequest {
    /// Cells along one side. By default that of `board`, or 3.
    #[schema(minimum = 3, maximum = 5)]
    size: Option<i64>,
    /// Marks in a row that win, at most `size`. By default 3 on 3×3, and 4 on larger boards.
    #[schema(minimum = 3, maximum = 5)]
    win_length: Option<i64>,
    /// The mark that opens, or that opened on `board`. By default what the board shows, or X.
    first: Option<Mark>,
    #[schema(schema_with = board_schema, required = false)]
    board: Option<Board>,
    /// Who moves on `board`. It matters only if both sides have as many marks.
    turn: Option<Mark>,
    /// Cells to play from the start, in order. If one is illegal, the whole request is refused.
    moves: Option<Vec<i64>>,
    /// Also play one move at this level, unless the game is over. By default no bot moves.
    pub bot_move: Option<Level>,
    /// Makes the bot's choice repeatable. By default it is random.
    #[schema(format = Int64, maximum = 4_294_967_295_u32)]
    pub seed: Option<u32>,
}

impl FromFields for NewGameRequest {
    fn from_fields(fields: Fields) -> Result<Self, Problem> {
        let [size, win_length, first, board, turn, moves, bot_move, seed] = fields.exactly([
            "size",
            "win_length",
            "first",
            "board",
            "turn",
            "moves",
            "bot_move",
            "seed",
        ])?;
        Ok(Self {
            size: size.integer()?,
            win_length: win_length.integer()?,
            first: first.mark()?,
            turn: turn.mark()?,
            moves: moves.cells()?,
            bot_move: bot_move.level()?,
            seed: seed.seed()?,
            board: board.board()?,
        })
    }
}

impl NewGameRequest {
    pub fn game(&self) -> Result<Game, Problem> {
        let rules =
            rules(self.size.or(self.board.map(|board| board.size().into())), self.win_length)?;
        let board = self.board.unwrap_or(Position::empty(rules, Mark::X).board());
        if board.size() != rules.size() {
            let (found, named) = (board.size(), rules.size());
            let detail =
                format!("The board is {found}×{found} but `size` is {named}; leave `size` out.");
            return Err(Problem::new(Code::InvalidBoard, detail).in_field("board"));
        }
        let start = Game::from(Position::new(rules, board, self.first, self.turn)?);
        (1..).zip(self.moves.iter().flatten()).try_fold(start, |game, (nth, &cell)| {
            game.play(cell).map_err(|error| {
                let detail = format!("Entry {nth} of `moves` cannot be played: {error}.");
                Problem::new(Problem::from(error).code, detail).in_field("moves")
            })
        })
    }
}

fn board_schema() -> OneOfBuilder {
    let of = |types: &[Type]| {
        ObjectBuilder::new().schema_type(types.iter().cloned().collect::<SchemaType>())
    };
    let cell = || of(&[Type::String, Type::Integer, Type::Null]);
    let cell_or_row = OneOfBuilder::new().item(cell()).item(ArrayBuilder::new().items(cell()));
    OneOfBuilder::new()
        .item(ObjectBuilder::new().schema_type(Type::String))
        .item(ArrayBuilder::new().items(cell_or_row))
        .item(ObjectBuilder::new().schema_type(Type::Null))
        .description(Some(
            "A position to start from: a string such as `XO--X---O` or `XO-/-X-/--O`, an array of \
             cells, or an array of rows. Write all empty cells the same way. By default the board is empty.",
        ))
}

/// Name the cell by `cell`, by `index`, or by `row` and `col`.
#[derive(ToSchema)]
pub(in crate::api) struct MoveRequest {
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
    /// Also play the reply at this level, unless the game is over. By default no bot moves.
    pub bot_move: Option<Level>,
    /// Makes the bot's choice repeatable. By default it is random.
    #[schema(format = Int64, maximum = 4_294_967_295_u32)]
    pub seed: Option<u32>,
}

impl FromFields for MoveRequest {
    fn from_fields(fields: Fields) -> Result<Self, Problem> {
        let [cell, index, row, col, bot_move, seed] =
            fields.exactly(["cell", "index", "row", "col", "bot_move", "seed"])?;
        let (cell, index, row, col) =
            (cell.integer()?, index.integer()?, row.integer()?, col.integer()?);
        Ok(Self { cell, index, row, col, bot_move: bot_move.level()?, seed: seed.seed()? })
    }
}

impl MoveRequest {
    pub fn cell(&self) -> Result<CellRef, Problem> {
        named_cell(self.cell, self.index, self.row, self.col)
    }
}

/// Every field is optional.
#[derive(ToSchema)]
pub(in crate::api) struct BotMoveRequest {
    /// How well the bot plays. By default `easy`.
    pub level: Option<Level>,
    /// Makes the bot's choice repeatable. By default it is random.
    #[schema(format = Int64, maximum = 4_294_967_295_u32)]
    pub seed: Option<u32>,
}

impl FromFields for BotMoveRequest {
    fn from_fields(fields: Fields) -> Result<Self, Problem> {
        let [level, seed] = fields.exactly(["level", "seed"])?;
        Ok(Self { level: level.level()?, seed: seed.seed()? })
    }
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub(in crate::api) struct AnalysisQuery {
    /// The board, row by row, with `-` for an empty cell. Other common notations work too.
    #[param(value_type = String, min_length = 1, example = "X---O---X")]
    board: Board,
    /// Marks in a row that win. By default 3 on 3×3, and 4 on larger boards.
    #[param(minimum = 3, maximum = 5)]
    win_length: Option<i64>,
    /// Who moves. It matters only if both sides have as many marks; by default X.
    turn: Option<Mark>,
}

impl FromFields for AnalysisQuery {
    fn from_fields(fields: Fields) -> Result<Self, Problem> {
        let [board, win_length, turn] = fields.exactly(["board", "win_length", "turn"])?;
        let missing = || {
            Problem::new(Code::InvalidRequest, "Name the board, as in ?board=X---O---X")
                .in_field("board")
        };
        Ok(Self {
            win_length: win_length.integer()?,
            turn: turn.mark()?,
            board: board.board()?.ok_or_else(missing)?,
        })
    }
}

impl AnalysisQuery {
    pub fn position(&self) -> Result<Position, Problem> {
        let rules = rules(Some(self.board.size().into()), self.win_length)?;
        Ok(Position::new(rules, self.board, None, self.turn)?)
    }
}

//! Every field is always present, so the nullable ones are `required` too.

use serde::Serialize;
use utoipa::ToSchema;

use tictactoe_engine::{Cell, CellSet, Foul, Game, Mark, Status, SubBoard};

/// A game. Its `id` holds all of it, so every move gives a new id and old ids keep working.
#[derive(Serialize, ToSchema)]
#[schema(as = Game)]
pub struct GameView {
    /// Opaque, and safe in a URL.
    #[schema(max_length = 640)]
    pub id: String,
    /// The id of the game one move earlier; null if there are no moves yet.
    #[schema(required, max_length = 640)]
    previous: Option<String>,
    /// Cells in a row; the same as `width`.
    size: u8,
    /// Cells in a row.
    width: u8,
    /// Cells in a column.
    height: u8,
    /// Marks in a row that make a line.
    win_length: u8,
    /// `standard`, `misere`, `vanishing`, `ultimate`, `exact_five`, `caro` or `renju`; more may be added.
    variant: &'static str,
    /// Whether `hard` is perfect here, and analysis and review are exact.
    solved: bool,
    /// The mark that opened.
    first: Mark,
    /// Left to right and top to bottom; null is an empty cell.
    board: Vec<Option<Mark>>,
    status: GameStatus,
    /// Whether the game is in progress, but nobody can win any more.
    dead_draw: bool,
    /// Who moves next; null once the game is over.
    #[schema(required)]
    turn: Option<Mark>,
    /// Null unless the game is won.
    #[schema(required)]
    winner: Option<Mark>,
    /// The cells (from 1) of every completed line, ascending; in `ultimate`, of its sub-boards.
    /// After a `foul`, its marks.
    #[schema(value_type = Vec<u32>)]
    winning_cells: CellSet,
    /// The same as `winning_cells`, as indexes (from 0) into `board`.
    winning_indexes: Vec<usize>,
    /// The board that the game started from; null if that was empty.
    #[schema(required)]
    start_board: Option<Vec<Option<Mark>>>,
    /// The cells (from 1) played since the start, in order.
    #[schema(value_type = Vec<u32>)]
    moves: Vec<Cell>,
    /// The cells (from 1) that can be played, ascending; none once the game is over.
    #[schema(value_type = Vec<u32>)]
    legal_moves: CellSet,
    /// Null if there are no moves yet.
    #[schema(required)]
    last_move: Option<LastMove>,
    /// In `vanishing`, the cell (from 1) that the next move will clear; otherwise null.
    #[schema(required)]
    vanishing_cell: Option<u16>,
    /// In `ultimate`, who has each sub-board: `X`, `O`, `draw`, or null while it is open. Otherwise null.
    #[schema(required)]
    sub_boards: Option<Vec<Option<&'static str>>>,
    /// In `renju`, while the game is on: the cells (from 1) where the opener would foul, ascending.
    /// They are among the opener's `legal_moves`, and lose at once.
    #[schema(value_type = Vec<u32>)]
    forbidden_cells: CellSet,
    /// In `renju`, the foul that ended the game: `overline`, `double_four` or `double_three`; more
    /// may be added. Otherwise null.
    #[schema(required)]
    foul: Option<&'static str>,
}

/// Whether a game goes on.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum GameStatus {
    InProgress,
    Won,
    Draw,
}

/// The move that was played last.
#[derive(Serialize, ToSchema)]
struct LastMove {
    mark: Mark,
    /// From 1, left to right and top to bottom.
    cell: u16,
    /// The position in `board`, from 0.
    index: usize,
    /// From 1.
    row: u8,
    /// From 1.
    col: u8,
    /// The column's letter and the row's number, from `a1` at the top left.
    label: String,
}

impl From<Status> for GameStatus {
    fn from(status: Status) -> Self {
        match status {
            Status::InProgress { .. } => Self::InProgress,
            Status::Won { .. } => Self::Won,
            Status::Draw => Self::Draw,
        }
    }
}

impl From<&Game> for GameView {
    fn from(game: &Game) -> Self {
        let position = game.position();
        let start = game.start().board();
        let rules = position.rules();
        let last_move = game.last_move().map(|(mark, cell)| {
            let (row, col) = rules.row_col(cell);
            LastMove {
                mark,
                cell: cell.number(),
                index: cell.index(),
                row,
                col,
                label: rules.shape().label(cell),
            }
        });
        Self {
            id: game.id(),
            previous: game.previous_id(),
            size: rules.size(),
            width: rules.shape().width(),
            height: rules.shape().height(),
            win_length: rules.win_length(),
            variant: rules.variant().name(),
            solved: rules.is_solved(),
            first: position.first(),
            board: position.board().marks().collect(),
            status: position.status().into(),
            dead_draw: position.is_dead(),
            turn: position.turn(),
            winner: position.winner(),
            winning_cells: position.winning_cells(),
            winning_indexes: position.winning_cells().iter().map(Cell::index).collect(),
            start_board: (!start.taken().is_empty()).then(|| start.marks().collect()),
            moves: game.moves().to_vec(),
            legal_moves: position.legal_moves(),
            last_move,
            vanishing_cell: position.vanishing_cell().map(Cell::number),
            sub_boards: position.sub_boards().map(|sub_boards| sub_boards.map(owner).into()),
            forbidden_cells: position.forbidden_cells(),
            foul: position.foul().map(Foul::name),
        }
    }
}

fn owner(sub_board: SubBoard) -> Option<&'static str> {
    match sub_board {
        SubBoard::Open => None,
        SubBoard::Won(Mark::X) => Some("X"),
        SubBoard::Won(Mark::O) => Some("O"),
        SubBoard::Drawn => Some("draw"),
    }
}

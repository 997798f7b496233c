//! What callers send. Each type is read from its fields and describes itself to OpenAPI.

mod games;
mod rooms;

pub(super) use games::{AnalysisQuery, BotMoveRequest, MoveRequest, NewGameRequest};
pub(super) use rooms::{JoinRequest, NewRoomRequest, RoomMoveRequest, VersionRequest};

use super::{Code, Problem};
use tictactoe_engine::{CellRef, Rules};

/// A move's cell, which must be named in exactly one of three ways.
fn named_cell(
    cell: Option<i64>,
    index: Option<i64>,
    row: Option<i64>,
    col: Option<i64>,
) -> Result<CellRef, Problem> {
    let refusal = |detail| Problem::new(Code::InvalidRequest, detail);
    match (cell, index, row, col) {
        (Some(cell), None, None, None) => Ok(CellRef::Number(cell)),
        (None, Some(index), None, None) => Ok(CellRef::Index(index)),
        (None, None, Some(row), Some(col)) => Ok(CellRef::RowCol(row, col)),
        (None, None, Some(_), None) => Err(refusal("Send `col` with `row`.").in_field("col")),
        (None, None, None, Some(_)) => Err(refusal("Send `row` with `col`.").in_field("row")),
        (None, None, None, None) => {
            Err(refusal("Name the move by `cell`, by `index`, or by `row` and `col`.")
                .in_field("cell"))
        }
        _ => Err(refusal("Name the move in only one way: `cell`, `index`, or `row` and `col`.")),
    }
}

fn rules(size: Option<i64>, win_length: Option<i64>) -> Result<Rules, Problem> {
    Ok(Rules::new(size.unwrap_or(Rules::CLASSIC.size().into()), win_length)?)
}

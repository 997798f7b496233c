//! The requests of a player who has a seat.

use serde::Deserialize;
use tictactoe_api::{
    games::moves::{Labels, Place, named_cell},
    input::{BodyRequest, Flag, Parsed, Whole},
    problem::Problem,
};
use tictactoe_engine::{CellRef, Swap2Choice};
use utoipa::ToSchema;

use crate::rooms::{Action, OfferKind};

pub(super) type Version = Whole<0>;

/// Every field is optional.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct VersionRequest {
    /// The room's version as you saw it, so that a retry cannot act twice. By default unchecked.
    #[schema(value_type = Option<i64>, minimum = 0)]
    pub version: Option<Version>,
    /// Your seat's token, if you cannot send it as a header.
    pub token: Option<String>,
}

impl BodyRequest for VersionRequest {
    const SECRET: Option<&str> = Some("token");
}

/// Name the cell by `cell`, by `index`, by `label`, or by `row` and `col`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct RoomMoveRequest {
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
    /// The room's version as you saw it, so that a retry cannot act twice. By default unchecked.
    #[schema(value_type = Option<i64>, minimum = 0)]
    pub version: Option<Version>,
    /// Your seat's token, if you cannot send it as a header.
    pub token: Option<String>,
}

impl BodyRequest for RoomMoveRequest {
    const SECRET: Option<&str> = Some("token");
}

impl RoomMoveRequest {
    pub fn cell(&self) -> Result<CellRef, Problem> {
        named_cell([self.cell, self.index, self.row, self.col], self.label.as_ref())
    }
}

/// Every field is optional.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct OfferRequest {
    /// False declines the opponent's offer, or withdraws your own. By default true.
    #[schema(value_type = Option<bool>)]
    accept: Option<Flag>,
    /// The room's version as you saw it, so that a retry cannot act twice. By default unchecked.
    #[schema(value_type = Option<i64>, minimum = 0)]
    pub version: Option<Version>,
    /// Your seat's token, if you cannot send it as a header.
    pub token: Option<String>,
}

impl BodyRequest for OfferRequest {
    const SECRET: Option<&str> = Some("token");
}

impl OfferRequest {
    pub fn action(&self, kind: OfferKind) -> Action {
        if self.accept.is_none_or(|accept| accept.0) {
            Action::Agree(kind)
        } else {
            Action::Disagree(kind)
        }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Swap2Request {
    /// One of the room's `swap2.choices`: `first` takes the opener's side, `second` takes the other,
    /// and `place_two` leaves that choice to the opponent after two more stones.
    #[schema(required, value_type = String)]
    choice: Option<Parsed<Swap2Choice>>,
    /// The room's version as you saw it, so that a retry cannot act twice. By default unchecked.
    #[schema(value_type = Option<i64>, minimum = 0)]
    pub version: Option<Version>,
    /// Your seat's token, if you cannot send it as a header.
    pub token: Option<String>,
}

impl BodyRequest for Swap2Request {
    const SECRET: Option<&str> = Some("token");
}

impl Swap2Request {
    pub fn action(&self) -> Result<Action, Problem> {
        let missing =
            || Problem::invalid("choice", "Send `choice`: `first`, `second` or `place_two`.");
        Ok(Action::Choose(self.choice.ok_or_else(missing)?.0))
    }
}

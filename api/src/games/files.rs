//! Games from the files of other programs.

use serde::{Deserialize, Serialize};
use tictactoe_engine::{EndedBy, Mark, Record};
use utoipa::{IntoParams, ToSchema};

use super::{
    fields::{RecordNumber, variant},
    views::GameView,
};
use crate::{input::BodyLimit, problem::Problem};

pub const FILE_LIMIT: BodyLimit = BodyLimit::of_a_file(Record::MAX_BYTES);

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct RecordQuery {
    /// The rules, in place of the file's: `standard`, `exact_five`, `caro` or `renju`.
    variant: Option<String>,
    /// Which game to take from a file of several, from 1.
    #[param(value_type = Option<i64>, minimum = 1, maximum = 4294967295_u32)]
    record_number: Option<RecordNumber>,
}

/// What a game file holds.
#[derive(Serialize, ToSchema)]
#[schema(as = GameRecord)]
pub struct RecordView {
    game: GameView,
    /// Who played X; null if the file does not say.
    #[schema(required)]
    x_name: Option<String>,
    /// Who played O; null if the file does not say.
    #[schema(required)]
    o_name: Option<String>,
    /// Who won: by the moves if they end the game, and else by the file. Null in a draw, or if neither says.
    #[schema(required)]
    winner: Option<Mark>,
    /// `line`, `foul`, `full_board`, `agreement`, `resignation`, `timeout` or `forfeit`, and more
    /// may be added; null if the file does not say.
    #[schema(required)]
    ended_by: Option<&'static str>,
    /// As the file writes it, which is usually as in 2026-12-30; null if it does not.
    #[schema(required)]
    date: Option<String>,
    /// How many of the first moves the file sets up or gives as an opening. A report may start after them.
    opening_moves: usize,
}

pub fn read(query: RecordQuery, file: &[u8]) -> Result<RecordView, Problem> {
    let variant = query.variant.as_deref().map(variant).transpose()?;
    let record = Record::read_bytes(file, query.record_number.map(|number| number.0 as usize))?;
    let game = record.game(variant)?;
    let info = record.info(&game);
    Ok(RecordView {
        game: GameView::from(&game),
        x_name: info.x_name,
        o_name: info.o_name,
        winner: info.winner,
        ended_by: info.ended_by.map(EndedBy::name),
        date: info.date,
        opening_moves: record.opening_moves(),
    })
}

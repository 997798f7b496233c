//! Games from the files of other programs.

use actix_web::post;
use serde::{Deserialize, Serialize};
use tictactoe_engine::{EndedBy, Mark, Record};
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use super::{
    fields::{RecordNumber, variant},
    views::GameView,
};
use crate::api::{
    input::{FileBody, Query},
    problem::Code::*,
    reply::{Answer, Reply},
};

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(read_record);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct RecordQuery {
    /// The rules, in place of the file's: `standard`, `exact_five`, `caro` or `renju`.
    variant: Option<String>,
    /// Which game to take from a file of several, from 1.
    #[param(value_type = Option<i64>, minimum = 1, maximum = 4294967295_u32)]
    record_number: Option<RecordNumber>,
}

#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
struct File(#[expect(dead_code, reason = "it only describes a body")] Vec<u8>);

/// What a game file holds.
#[derive(Serialize, ToSchema)]
#[schema(as = GameRecord)]
struct RecordView {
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

/// Read a game file
///
/// The body is an SGF file or a Gomocup `.psq` file as it was saved, of up to 256 KiB. Nothing is
/// stored: keep the game's `id`.
#[utoipa::path(
    tag = "games",
    params(RecordQuery),
    request_body(
        content = inline(File),
        content_type = "application/octet-stream",
        example = "(;GM[4]SZ[15]PB[Black]PW[White]RE[B+R];B[hh];W[ii])",
    ),
    responses((status = 200, body = RecordView, description = "The game, its players and its result.")),
    extensions(("x-problems" = json!([InvalidRules, InvalidRecord]))),
)]
#[post("/v1/records")]
async fn read_record(
    Query(query): Query<RecordQuery>,
    FileBody(file): FileBody<{ Record::MAX_BYTES }>,
) -> Answer {
    let variant = query.variant.as_deref().map(variant).transpose()?;
    let record = Record::read_bytes(&file, query.record_number.map(|number| number.0 as usize))?;
    let game = record.game(variant)?;
    let info = record.info(&game);
    Reply::json(&RecordView {
        game: GameView::from(&game),
        x_name: info.x_name,
        o_name: info.o_name,
        winner: info.winner,
        ended_by: info.ended_by.map(EndedBy::name),
        date: info.date,
        opening_moves: record.opening_moves(),
    })
}

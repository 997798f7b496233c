//! Games from the files of other programs, and as files for them.

use actix_web::{get, http::header::CONTENT_DISPOSITION, post};
use serde::{Deserialize, Serialize};
use tictactoe_engine::{EndedBy, Mark, Record};
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use super::{
    GameInPath,
    fields::{RecordNumber, variant},
    views::GameView,
};
use crate::api::{
    input::{FileBody, Query},
    problem::{Code::*, Problem},
    reply::{Answer, Reply, TEXT},
};

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(read_record);
    config.service(get_game_sgf);
    config.service(get_game_psq);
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
    })
}

#[derive(IntoParams)]
#[into_params(names("id"), parameter_in = Path)]
struct FiveInARowId(
    /// The `id` of a game. In the example X took h8 and O took i9, on 15×15.
    #[param(example = "AgX_AAJwgNC2WVE", max_length = 640, pattern = "^[A-Za-z0-9_-]+$")]
    #[expect(dead_code, reason = "it describes what `GameInPath` reads")]
    String,
);

/// Save the game as SGF
///
/// For five in a row that began on the empty board. The opener is Black.
#[utoipa::path(
    tag = "games",
    params(FiveInARowId),
    responses((status = 200, body = String, content_type = "text/plain", description = "The file.")),
    extensions(("x-problems" = json!([NoRecord]))),
)]
#[get("/v1/games/{id}/game.sgf")]
async fn get_game_sgf(GameInPath(game): GameInPath) -> Answer {
    file(game.sgf(), "attachment; filename=\"game.sgf\"")
}

/// Save the game as PSQ
///
/// Gomocup's format, for five in a row that began on the empty board. Its last line names any
/// variant but `standard`.
#[utoipa::path(
    tag = "games",
    params(FiveInARowId),
    responses((status = 200, body = String, content_type = "text/plain", description = "The file.")),
    extensions(("x-problems" = json!([NoRecord]))),
)]
#[get("/v1/games/{id}/game.psq")]
async fn get_game_psq(GameInPath(game): GameInPath) -> Answer {
    file(game.psq(), "attachment; filename=\"game.psq\"")
}

fn file(text: Option<String>, disposition: &'static str) -> Answer {
    let detail =
        "A game file holds only five in a row from the empty board; keep this game's `id` instead.";
    let text = text.ok_or_else(|| Problem::new(NoRecord, detail))?;
    Ok(Reply::new(TEXT, text).with_header(CONTENT_DISPOSITION, disposition).cacheable())
}

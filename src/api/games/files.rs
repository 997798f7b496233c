//! A game as a file for other programs.

use actix_web::{get, http::header::CONTENT_DISPOSITION};
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use super::GameInPath;
use crate::api::{
    problem::{Code::*, Problem},
    reply::{Answer, Reply, TEXT},
};

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(get_game_sgf);
    config.service(get_game_psq);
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

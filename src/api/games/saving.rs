//! Games as files for other programs.

use actix_web::{get, http::header::CONTENT_DISPOSITION};
use tictactoe_api::{
    games::saving::{PsqQuery, SgfQuery},
    problem::Code::*,
};
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::api::{
    client::Client,
    extract::{GameInPath, Query},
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
    params(FiveInARowId, SgfQuery),
    responses((status = 200, body = String, content_type = "text/plain", description = "The file.")),
    extensions(("x-problems" = json!([NoRecord, Overloaded]))),
)]
#[get("/v1/games/{id}/game.sgf")]
async fn get_game_sgf(
    client: Client,
    GameInPath(game): GameInPath,
    Query(query): Query<SgfQuery>,
) -> Answer {
    Ok(sgf_reply(query.file(&client, &game).await?).cacheable())
}

pub(in crate::api) fn sgf_reply(file: String) -> Reply {
    Reply::new(TEXT, file).with_header(CONTENT_DISPOSITION, "attachment; filename=\"game.sgf\"")
}

/// Save the game as PSQ
///
/// Gomocup's format, for five in a row that began on the empty board. Its last line names any
/// variant but `standard`.
#[utoipa::path(
    tag = "games",
    params(FiveInARowId, PsqQuery),
    responses((status = 200, body = String, content_type = "text/plain", description = "The file.")),
    extensions(("x-problems" = json!([NoRecord]))),
)]
#[get("/v1/games/{id}/game.psq")]
async fn get_game_psq(GameInPath(game): GameInPath, Query(query): Query<PsqQuery>) -> Answer {
    let reply = Reply::new(TEXT, query.file(&game)?);
    Ok(reply.with_header(CONTENT_DISPOSITION, "attachment; filename=\"game.psq\"").cacheable())
}

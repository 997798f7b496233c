//! A game drawn: as text, as SVG and as PNG.

use actix_web::{HttpRequest, get};
use tictactoe_api::{
    games::pictures::{PictureQuery, TextQuery},
    problem::Code::*,
};
use tictactoe_engine::question::PictureQuestion;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::api::{
    client::Client,
    extract::{GameId, GameInPath, Query},
    reply::{Answer, Reply, TEXT},
};

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(get_board_text);
    config.service(get_board_svg);
    config.service(get_board_png);
}

/// Draw the board as text
#[utoipa::path(
    tag = "games",
    params(GameId, TextQuery),
    responses((status = 200, body = String, content_type = "text/plain", description = "The board, with its free cells numbered, or its rows and columns if it is large.")),
)]
#[get("/v1/games/{id}/board.txt")]
async fn get_board_text(GameInPath(game): GameInPath, Query(query): Query<TextQuery>) -> Reply {
    Reply::new(TEXT, query.draw(&game)).cacheable()
}

/// Draw the board as a picture
#[utoipa::path(
    tag = "games",
    params(GameId, PictureQuery),
    responses((status = 200, body = String, content_type = "image/svg+xml", description = "The board, with the last move and any winning line.")),
    extensions(("x-problems" = json!([CellOutOfRange]))),
)]
#[get("/v1/games/{id}/board.svg")]
async fn get_board_svg(GameInPath(game): GameInPath, Query(query): Query<PictureQuery>) -> Answer {
    let svg = game.annotated_svg(query.annotations(&game)?);
    Ok(Reply::new("image/svg+xml", svg).cacheable())
}

#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
struct Png(#[expect(dead_code, reason = "it only describes an answer")] Vec<u8>);

/// Draw the board for a chat
#[utoipa::path(
    tag = "games",
    params(GameId, PictureQuery),
    responses((status = 200, body = inline(Png), content_type = "image/png", description = "The same picture as `board.svg`.")),
    extensions(("x-problems" = json!([CellOutOfRange, Overloaded]))),
)]
#[get("/v1/games/{id}/board.png")]
async fn get_board_png(
    client: Client,
    request: HttpRequest,
    GameInPath(game): GameInPath,
    Query(query): Query<PictureQuery>,
) -> Answer {
    let question = PictureQuestion { game: *game, annotations: query.annotations(&game)? };
    client.ask_once(&request, question, "image/png", |_, png| Ok(png.into())).await
}

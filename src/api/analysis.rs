//! What a solved game is worth, exactly.

use actix_web::{HttpRequest, get};
use tictactoe_api::{
    analysis::{
        AnalysisQuery,
        views::{AnalysisView, ReviewView},
    },
    problem::Code::*,
};
use tictactoe_engine::question::{AnalysisQuestion, ReviewQuestion};
use utoipa_actix_web::service_config::ServiceConfig;

use super::{
    client::Client,
    extract::{GameId, GameInPath, Query},
    reply::Answer,
};

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(analyse_game);
    config.service(analyse_board);
    config.service(review_game);
}

/// Analyse a game
///
/// The exact outcome of every legal move in a `solved` game. A finished game has a null `outcome`
/// and no moves.
#[utoipa::path(
    tag = "analysis",
    params(GameId),
    responses((status = 200, body = AnalysisView, description = "The analysis.")),
    extensions(("x-problems" = json!([NotSolved, Overloaded]))),
)]
#[get("/v1/games/{id}/analysis")]
async fn analyse_game(
    client: Client,
    request: HttpRequest,
    GameInPath(game): GameInPath,
) -> Answer {
    client.view_once(&request, AnalysisQuestion(*game.position())).await
}

/// Analyse a board
///
/// The exact outcome of every legal move, on a board that you keep yourself.
#[utoipa::path(
    tag = "analysis",
    params(AnalysisQuery),
    responses((status = 200, body = AnalysisView, description = "The analysis.")),
    extensions(("x-problems" = json!([InvalidRules, InvalidBoard, ImpossibleBoard, NotSolved, Overloaded]))),
)]
#[get("/v1/analysis")]
async fn analyse_board(
    client: Client,
    request: HttpRequest,
    Query(query): Query<AnalysisQuery>,
) -> Answer {
    client.view_once(&request, query.question()?).await
}

/// Review a game
///
/// A verdict on each move of a `solved` game, and the moves that would have been best.
#[utoipa::path(
    tag = "analysis",
    params(GameId),
    responses((status = 200, body = ReviewView, description = "The review.")),
    extensions(("x-problems" = json!([NotSolved, Overloaded]))),
)]
#[get("/v1/games/{id}/review")]
async fn review_game(client: Client, request: HttpRequest, GameInPath(game): GameInPath) -> Answer {
    client.view_once(&request, ReviewQuestion(*game)).await
}

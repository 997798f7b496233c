use actix_web::web::Data;

use crate::api::{
    State,
    input::{GameId, Query},
    openapi::GamePath,
    reply::{Answer, Reply},
    requests::AnalysisQuery,
    views::{AnalysisView, ReviewView},
};
use tictactoe_engine::{
    Position,
    question::{Analyse, Review},
};

/// Analyse a game
///
/// The exact outcome of every legal move. A finished game has a null `outcome` and no moves.
#[utoipa::path(
    get, path = "/v1/games/{id}/analysis", tag = "analysis", params(GamePath),
    responses((status = 200, description = "The analysis.", body = AnalysisView)),
)]
pub async fn analyse_game(state: Data<State>, GameId(game): GameId) -> Answer {
    analyse(&state, *game.position()).await
}

/// Analyse a board
///
/// The exact outcome of every legal move, on a board that you keep yourself.
#[utoipa::path(
    get, path = "/v1/analysis", tag = "analysis", params(AnalysisQuery),
    responses((status = 200, description = "The analysis.", body = AnalysisView)),
)]
pub async fn analyse_board(state: Data<State>, Query(query): Query<AnalysisQuery>) -> Answer {
    analyse(&state, query.position()?).await
}

/// Review a game
///
/// A verdict on each move played, and the moves that would have been best.
#[utoipa::path(
    get, path = "/v1/games/{id}/review", tag = "analysis", params(GamePath),
    responses((status = 200, description = "The review.", body = ReviewView)),
)]
pub async fn review_game(state: Data<State>, GameId(game): GameId) -> Answer {
    let moves = state.pool.ask(Review(game)).await?;
    Ok(Reply::json(&ReviewView::new(game.position().rules(), &moves))?.cacheable())
}

async fn analyse(state: &State, position: Position) -> Answer {
    let analysis = state.pool.ask(Analyse(position)).await?;
    Ok(Reply::json(&AnalysisView::new(&position, &analysis))?.cacheable())
}

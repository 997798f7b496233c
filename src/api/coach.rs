//! What explains any game, solved or not: ranked moves, reasons, a report, and puzzles.

use actix_web::{HttpRequest, get};
use tictactoe_api::{
    asking::{Asker, Viewed},
    coach::{
        EvaluationQuery, ExplanationQuery, PuzzleQuery, ReportQuery,
        views::{EvaluationView, ExplanationView, PuzzleView, ReportView},
    },
    problem::Code::*,
};
use utoipa_actix_web::service_config::ServiceConfig;

use super::{
    client::Client,
    extract::{GameId, GameInPath, Query},
    reply::{Answer, Reply},
};

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(evaluate_game);
    config.service(explain_move);
    config.service(report_game);
    config.service(get_puzzle);
}

/// Evaluate a game
///
/// Who is ahead, the best moves and the expected play, in any game.
#[utoipa::path(
    tag = "analysis",
    params(GameId, EvaluationQuery),
    responses((status = 200, body = EvaluationView, description = "The evaluation.")),
    extensions(("x-problems" = json!([Overloaded]))),
)]
#[get("/v1/games/{id}/evaluation")]
async fn evaluate_game(
    client: Client,
    request: HttpRequest,
    GameInPath(game): GameInPath,
    Query(query): Query<EvaluationQuery>,
) -> Answer {
    let question = query.question(&game, client.max_effort())?;
    match EvaluationView::if_finished(game.position()) {
        Some(view) => Ok(Reply::json(&view)?.cacheable()),
        None => client.view_once(&request, question).await,
    }
}

/// Explain the last move
///
/// Why the last move of any game is good or bad, with the play that shows it.
#[utoipa::path(
    tag = "analysis",
    params(GameId, ExplanationQuery),
    responses((status = 200, body = ExplanationView, description = "The explanation.")),
    extensions(("x-problems" = json!([NoMoveYet, Overloaded]))),
)]
#[get("/v1/games/{id}/explanation")]
async fn explain_move(
    client: Client,
    request: HttpRequest,
    GameInPath(game): GameInPath,
    Query(query): Query<ExplanationQuery>,
) -> Answer {
    client.view_once(&request, query.question(&game, client.max_effort())?).await
}

/// Report on a game
///
/// A verdict and a reason for each move of any game, finished or not, and the move that decided it.
#[utoipa::path(
    tag = "analysis",
    params(GameId, ReportQuery),
    responses((status = 200, body = ReportView, description = "The report.")),
    extensions(("x-problems" = json!([Overloaded]))),
)]
#[get("/v1/games/{id}/report")]
async fn report_game(
    client: Client,
    request: HttpRequest,
    GameInPath(game): GameInPath,
    Query(query): Query<ReportQuery>,
) -> Answer {
    client.view_once(&request, query.question(&game, client.max_effort())?).await
}

/// Get a puzzle
///
/// A position from a game of any kind, in which just one move wins in time.
#[utoipa::path(
    tag = "analysis",
    params(PuzzleQuery),
    responses((status = 200, body = PuzzleView, description = "The puzzle.")),
    extensions(("x-problems" = json!([InvalidRules, NoPuzzle, Overloaded]))),
)]
#[get("/v1/puzzle")]
async fn get_puzzle(
    client: Client,
    request: HttpRequest,
    Query(query): Query<PuzzleQuery>,
) -> Answer {
    let question = query.question()?;
    if query.is_random() {
        return Reply::json(&question.view(client.ask(question).await?));
    }
    client.view_once(&request, question).await
}

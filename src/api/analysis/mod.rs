//! What a solved game is worth, exactly.

pub(super) mod views;

use actix_web::{HttpRequest, get};
use serde::Deserialize;
use tictactoe_engine::{
    Mark, Position,
    question::{AnalysisQuestion, ReviewQuestion},
};
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use super::{
    client::Client,
    games::{
        GameId, GameInPath,
        fields::{RulesChoice, WrittenBoard},
        schemas,
    },
    input::{Parsed, Query, Whole},
    problem::{Code::*, Problem},
    reply::{Answer, JSON, json_body},
};
use views::{AnalysisView, ReviewView};

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(analyse_game);
    config.service(analyse_board);
    config.service(review_game);
}

// Generated clients take parameters by position, so new ones go at the end.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct AnalysisQuery {
    /// The board, row by row, with `-` for an empty cell. Other common notations work too.
    #[param(value_type = String, required = true, min_length = 1, example = "X---O---X")]
    board: Option<WrittenBoard>,
    /// Marks in a row that win. By default 3 on 3×3, and 4 on larger boards up to 6×6; then 5.
    #[param(value_type = Option<schemas::Side>, inline)]
    win_length: Option<Whole>,
    /// Who moves. It matters only if both sides have as many marks; by default X.
    #[param(value_type = Option<Mark>)]
    turn: Option<Parsed<Mark>>,
    /// Cells along each side of a square board. By default what a `board` shows, or the variant's
    /// own: 3 in `standard`.
    #[param(value_type = Option<schemas::Side>, inline)]
    size: Option<Whole>,
    /// Cells in a row. Send it with `height`, in place of `size`.
    #[param(value_type = Option<schemas::Side>, inline)]
    width: Option<Whole>,
    /// Cells in a column. The shorter side sets the default `win_length`, and the longer its limit.
    #[param(value_type = Option<schemas::Side>, inline)]
    height: Option<Whole>,
    /// `standard`, `misere`, `vanishing`, `ultimate`, `exact_five`, `caro` or `renju`, and more
    /// may be added. By default `standard`.
    variant: Option<String>,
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
    analyse(&client, &request, *game.position()).await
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
    let missing = || Problem::invalid("board", "Name the board, as in ?board=X---O---X");
    let choice = RulesChoice::new(
        [query.size, query.width, query.height],
        query.win_length,
        query.variant.as_deref(),
    );
    let board = query.board.ok_or_else(missing)?;
    let position = choice.position(&board, None, query.turn.map(|turn| turn.0))?;
    analyse(&client, &request, position).await
}

async fn analyse(client: &Client, request: &HttpRequest, position: Position) -> Answer {
    let render = |AnalysisQuestion(position): &_, analysis| {
        json_body(&AnalysisView::new(position, &analysis))
    };
    client.ask_once(request, AnalysisQuestion(position), JSON, render).await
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
    let render =
        |ReviewQuestion(game): &_, moves: Vec<_>| json_body(&ReviewView::new(game, &moves));
    client.ask_once(&request, ReviewQuestion(*game), JSON, render).await
}

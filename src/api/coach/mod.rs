//! What explains any game, solved or not: ranked moves, reasons, a report, and puzzles.

mod views;

use actix_web::{HttpRequest, get};
use serde::Deserialize;
use tictactoe_engine::question::{
    EvaluationQuestion, ExplanationQuestion, PartialReportQuestion, PuzzleQuestion, ReportQuestion,
};
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use super::{
    client::Client,
    games::{
        GameId, GameInPath,
        fields::{RulesChoice, Seed, checked_from, seed},
        schemas,
    },
    input::{Query, Whole},
    problem::{Code::*, Problem},
    reply::{Answer, JSON, Reply, json_body},
};
use views::{EvaluationView, ExplanationView, PuzzleView, ReportView};

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(evaluate_game);
    config.service(explain_move);
    config.service(report_game);
    config.service(get_puzzle);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct EvaluationQuery {
    /// How many moves to rank. By default 1.
    #[param(value_type = Option<i64>, minimum = 1, maximum = 10)]
    top: Option<Whole<1, 10>>,
    /// The work for the whole answer, in moves of `hard`: by default 1, and at most
    /// `limits.max_effort`. A solved game needs none.
    #[param(value_type = Option<i64>, minimum = 1)]
    effort: Option<Whole>,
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
    let position = *game.position();
    let top = query.top.map_or(1, |top| top.0 as u8);
    let effort = checked_effort(query.effort, 1, client.state.max_effort)?;
    if position.turn().is_none() {
        return Ok(Reply::json(&EvaluationView::of_a_finished_game(&position))?.cacheable());
    }
    let render = |question: &EvaluationQuestion, evaluation| {
        json_body(&EvaluationView::new(&question.position, evaluation))
    };
    client.ask_once(&request, EvaluationQuestion { position, top, effort }, JSON, render).await
}

fn checked_effort(sent: Option<Whole>, default: u8, most: u8) -> Result<u8, Problem> {
    let Some(Whole(sent)) = sent else { return Ok(default.min(most)) };
    match u8::try_from(sent) {
        Ok(effort) if (1..=most).contains(&effort) => Ok(effort),
        _ => Err(Problem::invalid(
            "effort",
            format!("For `effort`, send a whole number from 1 to {most}."),
        )),
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ExplanationQuery {
    /// By default 1, and at most `limits.max_effort`. The positions before and after the move share
    /// the work of one more than so many moves of `hard`. A solved game needs none.
    #[param(value_type = Option<i64>, minimum = 1)]
    effort: Option<Whole>,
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
    let effort = checked_effort(query.effort, 1, client.state.max_effort)?;
    let render = |question: &ExplanationQuestion, explanation| {
        json_body(&ExplanationView::new(&question.game, explanation))
    };
    client.ask_once(&request, ExplanationQuestion { game: *game, effort }, JSON, render).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ReportQuery {
    /// The most work for the whole answer, in moves of `hard`: at most `limits.max_effort`, and by
    /// default 10 or that limit if it is less. A solved game needs none.
    #[param(value_type = Option<i64>, minimum = 1)]
    effort: Option<Whole>,
    /// The number of the first move to judge, by default 1. Earlier moves are a given opening: they
    /// are not listed, and none of them decides the game.
    #[param(value_type = Option<i64>, minimum = 1)]
    from: Option<Whole>,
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
    let effort =
        checked_effort(query.effort, ReportQuestion::USUAL_EFFORT, client.state.max_effort)?;
    let question =
        ReportQuestion { game: *game, effort }.from_move(checked_from(query.from, &game)?);
    let render = |question: &PartialReportQuestion, report| {
        json_body(&ReportView::new(&question.report.game, &report))
    };
    client.ask_once(&request, question, JSON, render).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct PuzzleQuery {
    /// How many moves of its own the winner needs. By default 2.
    #[param(value_type = Option<i64>, minimum = 1, maximum = 5)]
    win_in: Option<Whole<1, 5>>,
    /// Chooses the puzzle; a date such as 20261225 makes a daily one. By default random.
    #[param(value_type = Option<i64>, minimum = 0, maximum = 4294967295_u32)]
    seed: Option<Seed>,
    /// Marks in a row that win. By default 3 on 3×3, and 4 on larger boards up to 6×6; then 5.
    #[param(value_type = Option<schemas::Side>, inline)]
    win_length: Option<Whole>,
    /// Cells along each side of a square board. By default the variant's own: 3 in `standard`.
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
    let sides = [query.size, query.width, query.height];
    let rules = RulesChoice::new(sides, query.win_length, query.variant.as_deref()).rules()?;
    let win_in = query.win_in.map_or(2, |win_in| win_in.0 as u8);
    let seed = query.seed.map_or_else(rand::random, seed);
    let question = PuzzleQuestion { rules, win_in, seed };
    if query.seed.is_none() {
        return Reply::json(&PuzzleView::new(&question, client.ask(question).await?));
    }
    let render = |question: &PuzzleQuestion, puzzle| json_body(&PuzzleView::new(question, puzzle));
    client.ask_once(&request, question, JSON, render).await
}

//! Games, which are values: nothing here is stored.

pub(super) mod fields;
mod files;
pub(super) mod moves;
mod pictures;
mod requests;
pub(super) mod saving;
pub(super) mod schemas;
mod swap2;
pub(super) mod views;

use actix_web::{get, post};
use tictactoe_engine::{Bot, Game, MoveError, question::MoveQuestion};
use utoipa_actix_web::service_config::ServiceConfig;

use super::{
    client::Client,
    input::Body,
    problem::{Code::*, Problem},
    reply::{Answer, Reply},
};
use fields::seed;
use requests::{BotMoveRequest, MoveRequest, NewGameRequest};
pub(super) use requests::{GameId, GameInPath};
use views::GameView;

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(create_game);
    config.service(get_game);
    config.service(play_move);
    config.service(play_bot_move);
    config.configure(swap2::routes).configure(pictures::routes);
    config.configure(files::routes).configure(saving::routes);
}

/// Start a game
///
/// From the empty board, from a `board` of your own, from a list of `moves`, or from a game file.
/// With `bot_move` or
/// `bot_skill`, the bot then plays one move. Nothing is stored: keep the `id`.
#[utoipa::path(
    tag = "games",
    request_body(content = NewGameRequest, example = json!({"size": 3})),
    responses((status = 201, body = GameView, description = "The new game.")),
    extensions(("x-problems" = json!([InvalidRules, InvalidBoard, InvalidRecord, ImpossibleBoard, Overloaded, CellOutOfRange, CellTaken, WrongSubBoard, GameOver]))),
)]
#[post("/v1/games")]
async fn create_game(client: Client, Body(request): Body<NewGameRequest>) -> Answer {
    let bot = request.bot()?;
    let game = Box::new(request.game()?);
    let view = with_bot_move(&client, game, bot, request.seed.map(seed)).await?;
    Ok(Reply::json(&view)?.created_at(format!("{}/v1/games/{}", client.state.base_path, view.id)))
}

/// Read a game
#[utoipa::path(
    tag = "games",
    params(GameId),
    responses((status = 200, body = GameView, description = "The game.")),
)]
#[get("/v1/games/{id}")]
async fn get_game(GameInPath(game): GameInPath) -> Answer {
    Ok(Reply::json(&GameView::from(&*game))?.cacheable())
}

/// Play a move
///
/// Moves for the side on `turn`. With `bot_move` or `bot_skill`, the bot replies in the same call.
/// The answer is a new game with a new `id`, so a retry cannot move twice.
#[utoipa::path(
    tag = "games",
    params(GameId),
    request_body(content = MoveRequest, example = json!({"cell": 9, "bot_move": "hard"})),
    responses((status = 200, body = GameView, description = "The game after the move.")),
    extensions(("x-problems" = json!([CellOutOfRange, CellTaken, WrongSubBoard, GameOver, Overloaded]))),
)]
#[post("/v1/games/{id}/moves")]
async fn play_move(
    client: Client,
    GameInPath(mut game): GameInPath,
    Body(request): Body<MoveRequest>,
) -> Answer {
    let bot = request.bot()?;
    let cell = request.cell()?;
    *game = game.play(cell)?;
    Reply::json(&with_bot_move(&client, game, bot, request.seed.map(seed)).await?)
}

/// Let the bot move
///
/// The bot moves for the side on `turn`.
#[utoipa::path(
    tag = "games",
    params(GameId),
    request_body(content = BotMoveRequest, example = json!({"level": "hard"})),
    responses((status = 200, body = GameView, description = "The game after the bot's move.")),
    extensions(("x-problems" = json!([GameOver, Overloaded]))),
)]
#[post("/v1/games/{id}/bot-move")]
async fn play_bot_move(
    client: Client,
    GameInPath(game): GameInPath,
    Body(request): Body<BotMoveRequest>,
) -> Answer {
    let bot = request.bot()?;
    game.position().turn().ok_or(MoveError::GameOver)?;
    Reply::json(&with_bot_move(&client, game, Some(bot), request.seed.map(seed)).await?)
}

/// The game after the bot's move; as it was if there is no bot or the game is over.
async fn with_bot_move(
    client: &Client,
    mut game: Box<Game>,
    bot: Option<Bot>,
    seed: Option<u32>,
) -> Result<GameView, Problem> {
    if let Some(bot) = bot
        && game.position().turn().is_some()
    {
        let cell = client.ask(MoveQuestion::new(*game.position(), bot, seed)).await?;
        *game = game.play(cell)?;
    }
    Ok(GameView::from(&*game))
}

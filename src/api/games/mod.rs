//! Games, which are values: nothing here is stored.

mod files;
mod pictures;
pub(super) mod saving;
mod swap2;

use actix_web::{get, post};
use tictactoe_api::{
    games::{
        self,
        requests::{BotMoveRequest, MoveRequest, NewGameRequest},
        views::GameView,
    },
    problem::Code::*,
};
use utoipa_actix_web::service_config::ServiceConfig;

use super::{
    client::Client,
    extract::{Body, GameId, GameInPath},
    reply::{Answer, Reply},
};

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
    let view = games::create(&client, request).await?;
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
    GameInPath(game): GameInPath,
    Body(request): Body<MoveRequest>,
) -> Answer {
    Reply::json(&games::play_move(&client, game, request).await?)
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
    Reply::json(&games::play_bot_move(&client, game, request).await?)
}

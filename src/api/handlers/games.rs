use actix_web::web::Data;

use crate::api::{
    Problem, State,
    input::{Body, GameId},
    openapi::GamePath,
    reply::{Answer, Reply, TEXT},
    requests::{BotMoveRequest, MoveRequest, NewGameRequest},
    views::GameView,
};
use tictactoe_engine::{Game, Level, MoveError, question::Choose};

/// Start a game
///
/// From the empty board, from a `board` of your own, or from a list of `moves`. With `bot_move`,
/// the bot then plays one move. Nothing is stored: keep the `id`.
#[utoipa::path(
    post, path = "/v1/games", tag = "games",
    request_body(content = NewGameRequest, example = json!({"size": 3})),
    responses((status = 201, description = "The new game.", body = GameView)),
)]
pub async fn create_game(state: Data<State>, Body(request): Body<NewGameRequest>) -> Answer {
    let game = with_bot_move(&state, request.game()?, request.bot_move, request.seed).await?;
    let view = GameView::from(&game);
    Ok(Reply::json(&view)?.created_at(format!("{}/v1/games/{}", state.base_path, view.id)))
}

/// Read a game
#[utoipa::path(
    get, path = "/v1/games/{id}", tag = "games", params(GamePath),
    responses((status = 200, description = "The game.", body = GameView)),
)]
pub async fn get_game(GameId(game): GameId) -> Answer {
    Ok(Reply::json(&GameView::from(&game))?.cacheable())
}

/// Play a move
///
/// Moves for the side on `turn`. With `bot_move`, the bot replies in the same call. The answer is
/// a new game with a new `id`, so a retry cannot move twice.
#[utoipa::path(
    post, path = "/v1/games/{id}/moves", tag = "games", params(GamePath),
    request_body(content = MoveRequest, example = json!({"cell": 9, "bot_move": "hard"})),
    responses((status = 200, description = "The game after the move.", body = GameView)),
)]
pub async fn play_move(
    state: Data<State>,
    GameId(game): GameId,
    Body(request): Body<MoveRequest>,
) -> Answer {
    let game = game.play(request.cell()?)?;
    Reply::json(&GameView::from(
        &with_bot_move(&state, game, request.bot_move, request.seed).await?,
    ))
}

/// Let the bot move
///
/// The bot moves for the side on `turn`.
#[utoipa::path(
    post, path = "/v1/games/{id}/bot-move", tag = "games", params(GamePath),
    request_body(content = BotMoveRequest, example = json!({"level": "hard"})),
    responses((status = 200, description = "The game after the bot's move.", body = GameView)),
)]
pub async fn play_bot_move(
    state: Data<State>,
    GameId(game): GameId,
    Body(request): Body<BotMoveRequest>,
) -> Answer {
    game.position().turn().ok_or(MoveError::GameOver)?;
    let level = request.level.unwrap_or_default();
    Reply::json(&GameView::from(&with_bot_move(&state, game, Some(level), request.seed).await?))
}

/// Draw the board as text
#[utoipa::path(
    get, path = "/v1/games/{id}/board.txt", tag = "games", params(GamePath),
    responses((status = 200, description = "The board, with its free cells numbered.", body = String, content_type = "text/plain")),
)]
pub async fn get_board_text(GameId(game): GameId) -> Reply {
    Reply::new(TEXT, game.position().board().to_string()).cacheable()
}

/// Draw the board as a picture
#[utoipa::path(
    get, path = "/v1/games/{id}/board.svg", tag = "games", params(GamePath),
    responses((status = 200, description = "The board, with the last move and any winning line.", body = String, content_type = "image/svg+xml")),
)]
pub async fn get_board_svg(GameId(game): GameId) -> Reply {
    Reply::new("image/svg+xml", game.svg()).cacheable()
}

/// The game after the bot's move; as it was if no level is given or the game is over.
async fn with_bot_move(
    state: &State,
    game: Game,
    level: Option<Level>,
    seed: Option<u32>,
) -> Result<Game, Problem> {
    let Some(level) = level else { return Ok(game) };
    let position = *game.position();
    let choice = state.pool.ask(Choose { position, bot: level, seed }).await?;
    Ok(choice.map_or(Ok(game), |cell| game.play(cell))?)
}

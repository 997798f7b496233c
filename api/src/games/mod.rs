//! Games, which are values: nothing here is stored. They come boxed, because a future is moved often.

pub mod fields;
pub mod files;
pub mod moves;
pub mod pictures;
pub mod requests;
pub mod saving;
pub mod schemas;
pub mod swap2;
pub mod views;

use tictactoe_engine::{Bot, Game, MoveError, question::MoveQuestion};

use crate::{asking::Asker, problem::Problem};
use fields::seed;
use requests::{BotMoveRequest, MoveRequest, NewGameRequest};
use views::GameView;

pub async fn create(asker: &impl Asker, request: NewGameRequest) -> Result<GameView, Problem> {
    let bot = request.bot()?;
    let game = Box::new(request.game()?);
    with_bot_move(asker, game, bot, request.seed.map(seed)).await
}

pub async fn play_move(
    asker: &impl Asker,
    mut game: Box<Game>,
    request: MoveRequest,
) -> Result<GameView, Problem> {
    let bot = request.bot()?;
    let cell = request.cell()?;
    *game = game.play(cell)?;
    with_bot_move(asker, game, bot, request.seed.map(seed)).await
}

pub async fn play_bot_move(
    asker: &impl Asker,
    game: Box<Game>,
    request: BotMoveRequest,
) -> Result<GameView, Problem> {
    let bot = request.bot()?;
    game.position().turn().ok_or(MoveError::GameOver)?;
    with_bot_move(asker, game, Some(bot), request.seed.map(seed)).await
}

/// The game after the bot's move; as it was if there is no bot or the game is over.
async fn with_bot_move(
    asker: &impl Asker,
    mut game: Box<Game>,
    bot: Option<Bot>,
    seed: Option<u32>,
) -> Result<GameView, Problem> {
    if let Some(bot) = bot
        && game.position().turn().is_some()
    {
        let cell = asker.ask(MoveQuestion::new(*game.position(), bot, seed)).await?;
        *game = game.play(cell)?;
    }
    Ok(GameView::from(&*game))
}

//! The bots' part in swap2.

use serde::Serialize;
use tictactoe_engine::{Game, question::Swap2Question};
use utoipa::ToSchema;

use super::{fields::seed, requests::BotMoveRequest, views::GameView};
use crate::{asking::Asker, problem::Problem};

/// What the bot does in swap2.
#[derive(Serialize, ToSchema)]
#[schema(as = Swap2Decision)]
pub struct DecisionView {
    /// `place_three` on the empty board. Else `first` if it takes the opener's side, `second` if it
    /// takes the other, or `place_two` if it leaves that choice to you.
    choice: &'static str,
    /// With any stones that it placed, and no further move.
    game: GameView,
}

pub async fn decide(
    asker: &impl Asker,
    mut game: Box<Game>,
    request: BotMoveRequest,
) -> Result<DecisionView, Problem> {
    let question = Swap2Question::new(*game.position(), request.bot()?, request.seed.map(seed))?;
    let decision = asker.ask(question).await?;
    for stone in decision.stones {
        *game = game.play(stone)?;
    }
    Ok(DecisionView { choice: decision.choice.name(), game: GameView::from(&*game) })
}

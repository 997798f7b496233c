//! The bots' part in swap2, for a client that keeps the opening itself.

use actix_web::post;
use serde::Serialize;
use tictactoe_engine::question::Swap2Question;
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use super::{GameInPath, fields::seed, requests::BotMoveRequest, views::GameView};
use crate::api::{
    client::Client,
    input::Body,
    problem::Code::*,
    reply::{Answer, Reply},
};

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(decide_swap2);
}

#[derive(IntoParams)]
#[into_params(names("id"), parameter_in = Path)]
struct OpeningId(
    /// The `id` of a game. The example is the empty board of `exact_five`.
    #[param(example = "AgX_BACmpchR", max_length = 640, pattern = "^[A-Za-z0-9_-]+$")]
    #[expect(dead_code, reason = "it describes what `GameInPath` reads")]
    String,
);

/// What the bot does in swap2.
#[derive(Serialize, ToSchema)]
#[schema(as = Swap2Decision)]
struct DecisionView {
    /// `place_three` on the empty board. Else `first` if it takes the opener's side, `second` if it
    /// takes the other, or `place_two` if it leaves that choice to you.
    choice: &'static str,
    /// With any stones that it placed, and no further move.
    game: GameView,
}

/// Let the bot act in swap2
///
/// For five in a row. On the empty board the bot places three stones. After three it takes a side or
/// places two more, and after five it takes a side.
#[utoipa::path(
    tag = "games",
    params(OpeningId),
    request_body(content = BotMoveRequest, example = json!({"level": "hard"})),
    responses((status = 200, body = DecisionView, description = "The bot's choice, and the game after it.")),
    extensions(("x-problems" = json!([NoSwap2, WrongSwap2Step, Overloaded]))),
)]
#[post("/v1/games/{id}/swap2")]
async fn decide_swap2(
    client: Client,
    GameInPath(mut game): GameInPath,
    Body(request): Body<BotMoveRequest>,
) -> Answer {
    let question = Swap2Question::new(*game.position(), request.bot()?, request.seed.map(seed))?;
    let decision = client.ask(question).await?;
    for stone in decision.stones {
        *game = game.play(stone)?;
    }
    Reply::json(&DecisionView { choice: decision.choice.name(), game: GameView::from(&*game) })
}

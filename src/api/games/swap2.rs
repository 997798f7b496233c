//! The bots' part in swap2, for a client that keeps the opening itself.

use actix_web::post;
use tictactoe_api::{
    games::{
        requests::BotMoveRequest,
        swap2::{DecisionView, decide},
    },
    problem::Code::*,
};
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::api::{
    client::Client,
    extract::{Body, GameInPath},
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
    GameInPath(game): GameInPath,
    Body(request): Body<BotMoveRequest>,
) -> Answer {
    Reply::json(&decide(&client, game, request).await?)
}

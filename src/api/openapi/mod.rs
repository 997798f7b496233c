//! The OpenAPI document. Handlers describe their success; `conventions` adds what they share.

mod conventions;

use utoipa::{IntoParams, OpenApi};

use super::{
    handlers::{analysis, events, games, rooms, service},
    problem::ProblemView,
};
use conventions::Conventions;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "tictactoe",
        description = "Tic-tac-toe on 3×3 to 5×5, with four bot levels, exact analysis and online rooms.

A game is a value, and its `id` is the game: a move returns a new game with a new id, and nothing \
is stored. Cells count from 1, left to right and top to bottom.

Ignore fields and events that you don't know. Every error is `application/problem+json`, with a \
stable `code`.",
        license(name = "MIT", identifier = "MIT"),
    ),
    servers((url = "/", description = "The server that serves this document")),
    tags(
        (name = "games", description = "Play against a friend or a bot. These routes keep no state."),
        (name = "analysis", description = "Exact results, always for the player who makes the move."),
        (name = "rooms", description = "Two players on different devices, with the server as referee. \
            In Swagger UI, try these from top to bottom: the example code stands for the room that \
            you opened last, and its host's token is sent unless you authorize with another."),
        (name = "service", description = "Options, probes and metrics."),
    ),
    paths(
        games::create_game,
        games::get_game,
        games::play_move,
        games::play_bot_move,
        games::get_board_text,
        games::get_board_svg,
        analysis::analyse_game,
        analysis::analyse_board,
        analysis::review_game,
        rooms::create_room,
        rooms::join_room,
        rooms::get_room,
        events::watch_room,
        rooms::play_room_move,
        rooms::resign,
        rooms::request_rematch,
        service::get_options,
        service::get_health,
        service::get_readiness,
        service::get_metrics,
    ),
    components(schemas(ProblemView)),
    modifiers(&Conventions),
)]
struct Document;

/// The document as JSON, for a server that is reached under `base_path`.
pub(crate) fn document(base_path: &str) -> String {
    let mut document = Document::openapi();
    for server in document.servers.iter_mut().flatten().filter(|_| !base_path.is_empty()) {
        base_path.clone_into(&mut server.url);
    }
    document.to_pretty_json().expect("a document has only text keys") + "\n"
}

#[derive(IntoParams)]
#[into_params(names("id"), parameter_in = Path)]
#[expect(dead_code, reason = "it only describes the parameter")]
pub(super) struct GamePath(
    /// The `id` of a game. In the example X took cell 5, O took cell 1, and X is to move.
    #[param(example = "ARsCBABZH7Ib", max_length = 512, pattern = "^[A-Za-z0-9_-]+$")]
    String,
);

#[derive(IntoParams)]
#[into_params(names("code"), parameter_in = Path)]
#[expect(dead_code, reason = "it only describes the parameter")]
pub(super) struct RoomPath(
    /// The `code` of a room, in any case.
    #[param(example = "K7QF2M9X")]
    String,
);

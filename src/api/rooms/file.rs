//! A room's game as a file, with what only the room knows of it.

use actix_web::get;
use serde::Deserialize;
use tictactoe_api::{
    games::saving::{day_of, sgf},
    input::{Flag, Whole},
    problem::{Code::*, Problem},
};
use tictactoe_engine::{Game, Mark, Notes};
use utoipa::IntoParams;

use super::extractors::{CodeInPath, RoomInPath};
use crate::{
    api::{client::Client, extract::Query, games::saving::sgf_reply, reply::Answer},
    rooms::{GameResult, Room},
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct RoomFileQuery {
    /// The `number` of a game in `results`. By default the room's `game`, finished or not.
    #[param(value_type = Option<i64>, minimum = 1)]
    number: Option<Whole>,
    /// `true` writes the report into the file, from the first move after the opening.
    #[param(value_type = Option<bool>)]
    comments: Option<Flag>,
}

/// Save a room's game as SGF
///
/// For five in a row, with the room's names, result, date and clock. The opener is Black.
#[utoipa::path(
    tag = "rooms",
    params(CodeInPath, RoomFileQuery),
    responses((status = 200, body = String, content_type = "text/plain", description = "The file.")),
    extensions(("x-problems" = json!([NoRecord, Overloaded]))),
)]
#[get("/v1/rooms/{code}/game.sgf")]
pub(super) async fn get_room_sgf(
    client: Client,
    RoomInPath { rooms, code }: RoomInPath,
    Query(query): Query<RoomFileQuery>,
) -> Answer {
    let room = rooms.get(code).await?;
    let number = query.number.map_or(room.game_number().into(), |number| number.0);
    let result = room.results.iter().find(|result| i64::from(result.number) == number);
    let (game, opening) = match result {
        Some(result) => (Game::from_id(&result.game_id)?, result.opening),
        None if number == i64::from(room.game_number()) => (room.game, room.opening),
        None => return Err(no_such_game(&room).into()),
    };
    let has_comments = query.comments.is_some_and(|Flag(is_on)| is_on);
    let comments_from = has_comments.then_some(opening + 1);
    Ok(sgf_reply(sgf(&client, &game, notes(&room, result), comments_from).await?))
}

fn no_such_game(room: &Room) -> Problem {
    let latest = room.game_number();
    let oldest = room.results.first().map_or(latest, |result| result.number);
    let detail = format!("For `number`, send a game that the room has, from {oldest} to {latest}.");
    Problem::invalid("number", detail)
}

/// There is no `result` while the game is on.
fn notes(room: &Room, result: Option<&GameResult>) -> Notes {
    let name_of = |mark| {
        let player = room.players.iter().find(|player| player.mark == mark)?;
        Some(player.name.clone())
    };
    let played_at = result.map_or(room.changed_at, |result| result.finished_at);
    let mut notes = Notes::default();
    notes.info.x_name = name_of(Mark::X);
    notes.info.o_name = name_of(Mark::O);
    notes.info.winner = result.and_then(|result| result.ending.winner());
    notes.info.ended_by = result.map(|result| result.ending.cause());
    notes.info.date = Some(day_of(played_at).to_string());
    notes.game_seconds = room.game_clock.map(|clock| clock.allowance().as_secs());
    notes.overtime = overtime(room);
    notes
}

fn overtime(room: &Room) -> Option<String> {
    let increment = room.game_clock.map_or(0, |clock| clock.increment().as_secs());
    let mut rules = Vec::new();
    if increment > 0 {
        rules.push(format!("{increment} fischer"));
    }
    if let Some(seconds) = room.turn_seconds {
        rules.push(format!("at most {} seconds a move", seconds.get()));
    }
    (!rules.is_empty()).then(|| rules.join(", "))
}

//! Games as files for other programs.

use std::str::FromStr;

use actix_web::{get, http::header::CONTENT_DISPOSITION};
use jiff::{Timestamp, civil::Date, tz::TimeZone};
use serde::Deserialize;
use tictactoe_engine::{EndedBy, Game, GameInfo, Mark, Notes, question::ReportQuestion};
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use super::{GameInPath, fields::checked_from};
use crate::{
    api::{
        client::Client,
        input::{Flag, Parsed, Query, Whole},
        problem::{Code::*, Problem},
        reply::{Answer, Reply, TEXT},
    },
    rooms::Name,
};

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(get_game_sgf);
    config.service(get_game_psq);
}

#[derive(IntoParams)]
#[into_params(names("id"), parameter_in = Path)]
struct FiveInARowId(
    /// The `id` of a game. In the example X took h8 and O took i9, on 15×15.
    #[param(example = "AgX_AAJwgNC2WVE", max_length = 640, pattern = "^[A-Za-z0-9_-]+$")]
    #[expect(dead_code, reason = "it describes what `GameInPath` reads")]
    String,
);

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct SgfQuery {
    /// Who played X.
    #[param(value_type = Option<String>, max_length = 40)]
    x_name: Option<Parsed<Name>>,
    /// Who played O.
    #[param(value_type = Option<String>, max_length = 40)]
    o_name: Option<Parsed<Name>>,
    /// Who won a game that its moves do not end.
    #[param(value_type = Option<Mark>, inline)]
    winner: Option<Parsed<Mark>>,
    /// How such a game ended: by `resignation`, `timeout` or `forfeit`, with a `winner`, or by
    /// `agreement`. For any other game, this and `winner` must agree with the moves.
    #[param(value_type = Option<String>)]
    ended_by: Option<Parsed<EndedBy>>,
    /// When it was played: 2026-12-30, or only 2026-12 or 2026, or a time such as a room's `finished_at`.
    #[param(value_type = Option<String>)]
    date: Option<Parsed<FileDate>>,
    /// `true` writes the report into the file: a comment on each slip, and the better move as a variation.
    #[param(value_type = Option<bool>)]
    comments: Option<Flag>,
    /// The number of the first move to comment on, by default 1.
    #[param(value_type = Option<i64>, minimum = 1)]
    from: Option<Whole>,
}

/// A day, a month or a year, as SGF writes it.
struct FileDate(String);

impl FromStr for FileDate {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let (day, length) = match text.len() {
            4 => (format!("{text}-01-01").parse(), 4),
            7 => (format!("{text}-01").parse(), 7),
            _ => (text.parse().or_else(|_| text.parse().map(day_of)), 10),
        };
        match day {
            Ok(day) if Date::year(day) > 0 => Ok(Self(day.to_string()[..length].to_owned())),
            _ => Err("write a date as 2026-12-30, 2026-12 or 2026"),
        }
    }
}

pub(in crate::api) fn day_of(time: Timestamp) -> Date {
    TimeZone::UTC.to_datetime(time).date()
}

impl SgfQuery {
    fn info(self, game: &Game) -> Result<GameInfo, Problem> {
        let mut info = players(self.x_name, self.o_name);
        info.date = self.date.map(|Parsed(FileDate(date))| date);
        info.winner = self.winner.map(|winner| winner.0);
        info.ended_by = self.ended_by.map(|ending| ending.0);
        check_result(&info, game)?;
        Ok(info)
    }
}

fn players(x_name: Option<Parsed<Name>>, o_name: Option<Parsed<Name>>) -> GameInfo {
    let mut info = GameInfo::default();
    info.x_name = x_name.and_then(|name| name.0.unless_blank());
    info.o_name = o_name.and_then(|name| name.0.unless_blank());
    info
}

fn check_result(said: &GameInfo, game: &Game) -> Result<(), Problem> {
    let played = GameInfo::default().with_the_result_of(game);
    let refusal = |field, detail: &str| Err(Problem::invalid(field, detail));
    if let Some(ending) = played.ended_by {
        let result = played.winner.map_or("a draw".to_owned(), |mark| format!("a win for {mark}"));
        let detail = format!("The moves end this game by `{}`, in {result}.", ending.name());
        if said.winner.is_some() && said.winner != played.winner {
            return refusal("winner", &detail);
        }
        if said.ended_by.is_some_and(|said| said != ending) {
            return refusal("ended_by", &detail);
        }
        return Ok(());
    }
    match (said.ended_by, said.winner) {
        (None, _) | (Some(EndedBy::Agreement), None) => Ok(()),
        (Some(EndedBy::Agreement), Some(_)) => {
            refusal("winner", "A draw by agreement has no `winner`.")
        }
        (Some(EndedBy::Resignation | EndedBy::Timeout | EndedBy::Forfeit), winner) => {
            match winner {
                Some(_) => Ok(()),
                None => refusal("winner", "Send `winner` with this `ended_by`."),
            }
        }
        (Some(_), _) => refusal(
            "ended_by",
            "The moves do not end this game; send `resignation`, `timeout`, `forfeit` or `agreement`.",
        ),
    }
}

/// Save the game as SGF
///
/// For five in a row that began on the empty board. The opener is Black.
#[utoipa::path(
    tag = "games",
    params(FiveInARowId, SgfQuery),
    responses((status = 200, body = String, content_type = "text/plain", description = "The file.")),
    extensions(("x-problems" = json!([NoRecord, Overloaded]))),
)]
#[get("/v1/games/{id}/game.sgf")]
async fn get_game_sgf(
    client: Client,
    GameInPath(game): GameInPath,
    Query(query): Query<SgfQuery>,
) -> Answer {
    let from = checked_from(query.from, &game)?;
    let has_comments = query.comments.is_some_and(|Flag(is_on)| is_on);
    let mut notes = Notes::default();
    notes.info = query.info(&game)?;
    Ok(sgf(&client, &game, notes, has_comments.then_some(from)).await?.cacheable())
}

/// The file, with the usual report as its comments from the move that `comments_from` names.
pub(in crate::api) async fn sgf(
    client: &Client,
    game: &Game,
    mut notes: Notes,
    comments_from: Option<usize>,
) -> Answer {
    // No search is spent on a game that the format cannot hold.
    if let Some(from) = comments_from.filter(|_| game.sgf().is_some()) {
        let effort = ReportQuestion::USUAL_EFFORT.min(client.state.max_effort);
        let report = client.ask(ReportQuestion { game: *game, effort }.from_move(from)).await?;
        notes.comments = report.comments(game.position().rules());
    }
    file(game.annotated_sgf(&notes), "attachment; filename=\"game.sgf\"")
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct PsqQuery {
    /// Who played X.
    #[param(value_type = Option<String>, max_length = 40)]
    x_name: Option<Parsed<Name>>,
    /// Who played O.
    #[param(value_type = Option<String>, max_length = 40)]
    o_name: Option<Parsed<Name>>,
}

/// Save the game as PSQ
///
/// Gomocup's format, for five in a row that began on the empty board. Its last line names any
/// variant but `standard`.
#[utoipa::path(
    tag = "games",
    params(FiveInARowId, PsqQuery),
    responses((status = 200, body = String, content_type = "text/plain", description = "The file.")),
    extensions(("x-problems" = json!([NoRecord]))),
)]
#[get("/v1/games/{id}/game.psq")]
async fn get_game_psq(GameInPath(game): GameInPath, Query(query): Query<PsqQuery>) -> Answer {
    let text = game.annotated_psq(&players(query.x_name, query.o_name));
    Ok(file(text, "attachment; filename=\"game.psq\"")?.cacheable())
}

fn file(text: Option<String>, disposition: &'static str) -> Answer {
    let detail =
        "A game file holds only five in a row from the empty board; keep this game's `id` instead.";
    let text = text.ok_or_else(|| Problem::new(NoRecord, detail))?;
    Ok(Reply::new(TEXT, text).with_header(CONTENT_DISPOSITION, disposition))
}

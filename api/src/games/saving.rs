//! Games as files for other programs.

use std::str::FromStr;

use jiff::{Timestamp, civil::Date, tz::TimeZone};
use serde::Deserialize;
use tictactoe_engine::{EndedBy, Game, GameInfo, Mark, Notes, question::ReportQuestion};
use utoipa::IntoParams;

use super::fields::checked_from;
use crate::{
    asking::Asker,
    input::{Flag, Parsed, Whole},
    problem::{Code, Problem},
    rooms::Name,
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct SgfQuery {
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

pub fn day_of(time: Timestamp) -> Date {
    TimeZone::UTC.to_datetime(time).date()
}

impl SgfQuery {
    pub async fn file(self, asker: &impl Asker, game: &Game) -> Result<String, Problem> {
        let from = checked_from(self.from, game)?;
        let has_comments = self.comments.is_some_and(|Flag(is_on)| is_on);
        let mut notes = Notes::default();
        notes.info = self.info(game)?;
        sgf(asker, game, notes, has_comments.then_some(from)).await
    }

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

/// The file, with the usual report as its comments from the move that `comments_from` names.
pub async fn sgf(
    asker: &impl Asker,
    game: &Game,
    mut notes: Notes,
    comments_from: Option<usize>,
) -> Result<String, Problem> {
    // No search is spent on a game that the format cannot hold.
    if let Some(from) = comments_from.filter(|_| game.sgf().is_some()) {
        let effort = ReportQuestion::USUAL_EFFORT.min(asker.max_effort());
        let report = asker.ask(ReportQuestion { game: *game, effort }.from_move(from)).await?;
        notes.comments = report.comments(game.position().rules());
    }
    game.annotated_sgf(&notes).ok_or_else(no_record)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct PsqQuery {
    /// Who played X.
    #[param(value_type = Option<String>, max_length = 40)]
    x_name: Option<Parsed<Name>>,
    /// Who played O.
    #[param(value_type = Option<String>, max_length = 40)]
    o_name: Option<Parsed<Name>>,
}

impl PsqQuery {
    pub fn file(self, game: &Game) -> Result<String, Problem> {
        game.annotated_psq(&players(self.x_name, self.o_name)).ok_or_else(no_record)
    }
}

fn no_record() -> Problem {
    let detail =
        "A game file holds only five in a row from the empty board; keep this game's `id` instead.";
    Problem::new(Code::NoRecord, detail)
}

//! A game drawn: as text, as SVG and as PNG.

use std::str::FromStr;

use actix_web::{HttpRequest, get};
use serde::Deserialize;
use serde_json::Value;
use tictactoe_engine::{Annotations, CellRef, Game, MoveError, question::PictureQuestion};
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use super::{GameId, GameInPath};
use crate::api::{
    client::Client,
    input::{Flag, Parsed, Query},
    problem::{Code::*, Problem},
    reply::{Answer, Reply, TEXT},
};

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(get_board_text);
    config.service(get_board_svg);
    config.service(get_board_png);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct TextQuery {
    /// `emoji` draws the board in ❌, ⭕ and ⬜. By default it is `plain`.
    #[param(value_type = Option<Style>, inline)]
    style: Option<Parsed<Style>>,
}

#[derive(ToSchema)]
#[schema(rename_all = "snake_case")]
enum Style {
    Plain,
    Emoji,
}

impl FromStr for Style {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().to_lowercase().as_str() {
            "plain" => Ok(Self::Plain),
            "emoji" => Ok(Self::Emoji),
            _ => Err("the styles are plain and emoji"),
        }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct PictureQuery {
    /// `true` prints each move's number on its mark.
    #[param(value_type = Option<bool>)]
    numbers: Option<Flag>,
    /// Cells (from 1) to point at, such as the `cells` of a reason. Labels work too.
    #[param(value_type = Option<Vec<i64>>, explode = false)]
    highlight: Option<Vec<Value>>,
}

impl PictureQuery {
    fn annotations(&self, game: &Game) -> Result<Annotations, Problem> {
        let rules = game.position().rules();
        let mut annotations = Annotations::default();
        annotations.numbers = self.numbers.is_some_and(|Flag(is_on)| is_on);
        for item in self.highlight.iter().flatten() {
            let advice = "For `highlight`, send cells such as 113,114 or labels such as h8,i8.";
            let named = cell_in(item).ok_or_else(|| Problem::invalid("highlight", advice))?;
            let off_board = || Problem::from(MoveError::OffBoard { named, shape: rules.shape() });
            let cell = rules.cell(named).ok_or_else(|| off_board().in_field("highlight"))?;
            annotations.highlight = annotations.highlight | cell;
        }
        Ok(annotations)
    }
}

fn cell_in(item: &Value) -> Option<CellRef> {
    let Some(text) = item.as_str() else { return item.as_i64().map(CellRef::Number) };
    match CellRef::from_labels(text).as_deref() {
        Some(&[label]) => Some(label),
        _ => text.parse().ok().map(CellRef::Number),
    }
}

/// Draw the board as text
#[utoipa::path(
    tag = "games",
    params(GameId, TextQuery),
    responses((status = 200, body = String, content_type = "text/plain", description = "The board, with its free cells numbered, or its rows and columns if it is large.")),
)]
#[get("/v1/games/{id}/board.txt")]
async fn get_board_text(GameInPath(game): GameInPath, Query(query): Query<TextQuery>) -> Reply {
    let text = match query.style.map(|style| style.0) {
        Some(Style::Emoji) => game.position().emoji(),
        Some(Style::Plain) | None => game.position().text(),
    };
    Reply::new(TEXT, text).cacheable()
}

/// Draw the board as a picture
#[utoipa::path(
    tag = "games",
    params(GameId, PictureQuery),
    responses((status = 200, body = String, content_type = "image/svg+xml", description = "The board, with the last move and any winning line.")),
    extensions(("x-problems" = json!([CellOutOfRange]))),
)]
#[get("/v1/games/{id}/board.svg")]
async fn get_board_svg(GameInPath(game): GameInPath, Query(query): Query<PictureQuery>) -> Answer {
    let svg = game.annotated_svg(query.annotations(&game)?);
    Ok(Reply::new("image/svg+xml", svg).cacheable())
}

#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
struct Png(#[expect(dead_code, reason = "it only describes an answer")] Vec<u8>);

/// Draw the board for a chat
#[utoipa::path(
    tag = "games",
    params(GameId, PictureQuery),
    responses((status = 200, body = inline(Png), content_type = "image/png", description = "The same picture as `board.svg`.")),
    extensions(("x-problems" = json!([CellOutOfRange, Overloaded]))),
)]
#[get("/v1/games/{id}/board.png")]
async fn get_board_png(
    client: Client,
    request: HttpRequest,
    GameInPath(game): GameInPath,
    Query(query): Query<PictureQuery>,
) -> Answer {
    let question = PictureQuestion { game: *game, annotations: query.annotations(&game)? };
    client.ask_once(&request, question, "image/png", |_, png| Ok(png.into())).await
}

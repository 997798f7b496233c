//! How a game is to be drawn.

use std::str::FromStr;

use serde::Deserialize;
use serde_json::Value;
use tictactoe_engine::{Annotations, CellRef, Game, MoveError};
use utoipa::{IntoParams, ToSchema};

use crate::{
    input::{Flag, Parsed},
    problem::Problem,
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct TextQuery {
    /// `emoji` draws the board in ❌, ⭕ and ⬜. By default it is `plain`.
    #[param(value_type = Option<Style>, inline)]
    style: Option<Parsed<Style>>,
}

impl TextQuery {
    pub fn draw(self, game: &Game) -> String {
        match self.style.map(|style| style.0) {
            Some(Style::Emoji) => game.position().emoji(),
            Some(Style::Plain) | None => game.position().text(),
        }
    }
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
pub struct PictureQuery {
    /// `true` prints each move's number on its mark.
    #[param(value_type = Option<bool>)]
    numbers: Option<Flag>,
    /// Cells (from 1) to point at, such as the `cells` of a reason. Labels work too.
    #[param(value_type = Option<Vec<i64>>, explode = false)]
    highlight: Option<Vec<Value>>,
}

impl PictureQuery {
    pub fn annotations(&self, game: &Game) -> Result<Annotations, Problem> {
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

//! What a solved game is worth, exactly.

pub mod views;

use serde::{Deserialize, Serialize};
use tictactoe_engine::{
    Mark,
    question::{AnalysisQuestion, ReviewQuestion},
};
use utoipa::IntoParams;

use crate::{
    asking::Viewed,
    games::{
        fields::{RulesChoice, WrittenBoard},
        schemas,
    },
    input::{Parsed, Whole},
    problem::Problem,
};
use views::{AnalysisView, ReviewView};

// Generated clients take parameters by position, so new ones go at the end.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct AnalysisQuery {
    /// The board, row by row, with `-` for an empty cell. Other common notations work too.
    #[param(value_type = String, required = true, min_length = 1, example = "X---O---X")]
    board: Option<WrittenBoard>,
    /// Marks in a row that win. By default 3 on 3×3, and 4 on larger boards up to 6×6; then 5.
    #[param(value_type = Option<schemas::Side>, inline)]
    win_length: Option<Whole>,
    /// Who moves. It matters only if both sides have as many marks; by default X.
    #[param(value_type = Option<Mark>)]
    turn: Option<Parsed<Mark>>,
    /// Cells along each side of a square board. By default what a `board` shows, or the variant's
    /// own: 3 in `standard`.
    #[param(value_type = Option<schemas::Side>, inline)]
    size: Option<Whole>,
    /// Cells in a row. Send it with `height`, in place of `size`.
    #[param(value_type = Option<schemas::Side>, inline)]
    width: Option<Whole>,
    /// Cells in a column. The shorter side sets the default `win_length`, and the longer its limit.
    #[param(value_type = Option<schemas::Side>, inline)]
    height: Option<Whole>,
    /// `standard`, `misere`, `vanishing`, `ultimate`, `exact_five`, `caro` or `renju`, and more
    /// may be added. By default `standard`.
    variant: Option<String>,
}

impl AnalysisQuery {
    pub fn question(self) -> Result<AnalysisQuestion, Problem> {
        let missing = || Problem::invalid("board", "Name the board, as in ?board=X---O---X");
        let choice = RulesChoice::new(
            [self.size, self.width, self.height],
            self.win_length,
            self.variant.as_deref(),
        );
        let board = self.board.ok_or_else(missing)?;
        let position = choice.position(&board, None, self.turn.map(|turn| turn.0))?;
        Ok(AnalysisQuestion(position))
    }
}

impl Viewed for AnalysisQuestion {
    fn view(&self, analysis: Self::Answer) -> impl Serialize {
        AnalysisView::new(&self.0, &analysis)
    }
}

impl Viewed for ReviewQuestion {
    fn view(&self, moves: Self::Answer) -> impl Serialize {
        ReviewView::new(&self.0, &moves)
    }
}

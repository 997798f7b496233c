//! What explains any game, solved or not: ranked moves, reasons, a report, and puzzles.

pub mod views;

use serde::{Deserialize, Serialize};
use tictactoe_engine::{
    Game,
    question::{
        EvaluationQuestion, ExplanationQuestion, PartialReportQuestion, PuzzleQuestion,
        ReportQuestion,
    },
};
use utoipa::IntoParams;

use crate::{
    asking::Viewed,
    games::{
        fields::{RulesChoice, Seed, checked_from, seed},
        schemas,
    },
    input::Whole,
    problem::Problem,
};
use views::{EvaluationView, ExplanationView, PuzzleView, ReportView};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct EvaluationQuery {
    /// How many moves to rank. By default 1.
    #[param(value_type = Option<i64>, minimum = 1, maximum = 10)]
    top: Option<Whole<1, 10>>,
    /// The work for the whole answer, in moves of `hard`: by default 1, and at most
    /// `limits.max_effort`. A solved game needs none.
    #[param(value_type = Option<i64>, minimum = 1)]
    effort: Option<Whole>,
}

impl EvaluationQuery {
    pub fn question(self, game: &Game, max_effort: u8) -> Result<EvaluationQuestion, Problem> {
        let top = self.top.map_or(1, |top| top.0 as u8);
        let effort = checked_effort(self.effort, 1, max_effort)?;
        Ok(EvaluationQuestion { position: *game.position(), top, effort })
    }
}

impl Viewed for EvaluationQuestion {
    fn view(&self, evaluation: Self::Answer) -> impl Serialize {
        EvaluationView::new(&self.position, evaluation)
    }
}

fn checked_effort(sent: Option<Whole>, default: u8, most: u8) -> Result<u8, Problem> {
    let Some(Whole(sent)) = sent else { return Ok(default.min(most)) };
    match u8::try_from(sent) {
        Ok(effort) if (1..=most).contains(&effort) => Ok(effort),
        _ => Err(Problem::invalid(
            "effort",
            format!("For `effort`, send a whole number from 1 to {most}."),
        )),
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ExplanationQuery {
    /// By default 1, and at most `limits.max_effort`. The positions before and after the move share
    /// the work of one more than so many moves of `hard`. A solved game needs none.
    #[param(value_type = Option<i64>, minimum = 1)]
    effort: Option<Whole>,
}

impl ExplanationQuery {
    pub fn question(self, game: &Game, max_effort: u8) -> Result<ExplanationQuestion, Problem> {
        Ok(ExplanationQuestion { game: *game, effort: checked_effort(self.effort, 1, max_effort)? })
    }
}

impl Viewed for ExplanationQuestion {
    fn view(&self, explanation: Self::Answer) -> impl Serialize {
        ExplanationView::new(&self.game, explanation)
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ReportQuery {
    /// The most work for the whole answer, in moves of `hard`: at most `limits.max_effort`, and by
    /// default 10 or that limit if it is less. A solved game needs none.
    #[param(value_type = Option<i64>, minimum = 1)]
    effort: Option<Whole>,
    /// The number of the first move to judge, by default 1. Earlier moves are a given opening: they
    /// are not listed, and none of them decides the game.
    #[param(value_type = Option<i64>, minimum = 1)]
    from: Option<Whole>,
}

impl ReportQuery {
    pub fn question(self, game: &Game, max_effort: u8) -> Result<PartialReportQuestion, Problem> {
        let effort = checked_effort(self.effort, ReportQuestion::USUAL_EFFORT, max_effort)?;
        Ok(ReportQuestion { game: *game, effort }.from_move(checked_from(self.from, game)?))
    }
}

impl Viewed for PartialReportQuestion {
    fn view(&self, report: Self::Answer) -> impl Serialize {
        ReportView::new(&self.report.game, &report)
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct PuzzleQuery {
    /// How many moves of its own the winner needs. By default 2.
    #[param(value_type = Option<i64>, minimum = 1, maximum = 5)]
    win_in: Option<Whole<1, 5>>,
    /// Chooses the puzzle; a date such as 20261225 makes a daily one. By default random.
    #[param(value_type = Option<i64>, minimum = 0, maximum = 4294967295_u32)]
    seed: Option<Seed>,
    /// Marks in a row that win. By default 3 on 3×3, and 4 on larger boards up to 6×6; then 5.
    #[param(value_type = Option<schemas::Side>, inline)]
    win_length: Option<Whole>,
    /// Cells along each side of a square board. By default the variant's own: 3 in `standard`.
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

impl PuzzleQuery {
    pub fn is_random(&self) -> bool {
        self.seed.is_none()
    }

    pub fn question(&self) -> Result<PuzzleQuestion, Problem> {
        let sides = [self.size, self.width, self.height];
        let rules = RulesChoice::new(sides, self.win_length, self.variant.as_deref()).rules()?;
        let win_in = self.win_in.map_or(2, |win_in| win_in.0 as u8);
        let seed = self.seed.map_or_else(rand::random, seed);
        Ok(PuzzleQuestion { rules, win_in, seed })
    }
}

impl Viewed for PuzzleQuestion {
    fn view(&self, puzzle: Self::Answer) -> impl Serialize {
        PuzzleView::new(self, puzzle)
    }
}

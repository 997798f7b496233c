//! The stateless operations of the API, for a host that has no server.

mod request;

use std::cell::RefCell;

use futures_util::FutureExt;
use serde::Serialize;
use tictactoe_api::{
    analysis::AnalysisQuery,
    asking::{Asker, Viewed},
    coach::{EvaluationQuery, ExplanationQuery, PuzzleQuery, ReportQuery, views::EvaluationView},
    games::{
        self, files,
        pictures::{PictureQuery, TextQuery},
        saving::{PsqQuery, SgfQuery},
        swap2,
        views::GameView,
    },
    input::check_query_length,
    problem::Problem,
    service::{HealthView, OptionsView, ReadyView, StoreHealth, Terms},
};
use tictactoe_engine::{
    Solver,
    question::{AnalysisQuestion, Limits, Question, ReviewQuestion},
};
use wasm_bindgen::prelude::wasm_bindgen;

use request::Request;

const TERMS: Terms = Terms { has_rooms: false, ..Terms::DEFAULT };

#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    solver: RefCell<Solver>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives the body that the server would. It throws that of a problem.
    pub fn answer(
        &self,
        operation: &str,
        id: &str,
        query: &str,
        body: &[u8],
    ) -> Result<String, String> {
        let answer = self.route(operation, Request { id, query, body }).now_or_never();
        let answer = answer.unwrap_or_else(|| Err(Problem::internal("no question here waits")));
        answer.map_err(|problem| problem.body(""))
    }
}

impl Engine {
    /// `operation` is an `operationId` of the OpenAPI document.
    async fn route(&self, operation: &str, request: Request<'_>) -> Result<String, Problem> {
        check_query_length(request.query)?;
        match operation {
            "create_game" => json(games::create(self, request.body()?).await?),
            "get_game" => json(GameView::from(&*request.game()?)),
            "play_move" => json(games::play_move(self, request.game()?, request.body()?).await?),
            "play_bot_move" => {
                json(games::play_bot_move(self, request.game()?, request.body()?).await?)
            }
            "decide_swap2" => json(swap2::decide(self, request.game()?, request.body()?).await?),
            "get_board_text" => {
                let game = request.game()?;
                Ok(request.query::<TextQuery>()?.draw(&game))
            }
            "get_board_svg" => {
                let game = request.game()?;
                Ok(game.annotated_svg(request.query::<PictureQuery>()?.annotations(&game)?))
            }
            "read_record" => json(files::read(request.query()?, request.file()?)?),
            "get_game_sgf" => {
                let game = request.game()?;
                request.query::<SgfQuery>()?.file(self, &game).await
            }
            "get_game_psq" => {
                let game = request.game()?;
                request.query::<PsqQuery>()?.file(&game)
            }
            "analyse_game" => self.view(AnalysisQuestion(*request.game()?.position())),
            "analyse_board" => self.view(request.query::<AnalysisQuery>()?.question()?),
            "review_game" => self.view(ReviewQuestion(*request.game()?)),
            "evaluate_game" => {
                let game = request.game()?;
                let question =
                    request.query::<EvaluationQuery>()?.question(&game, TERMS.max_effort)?;
                match EvaluationView::if_finished(game.position()) {
                    Some(view) => json(view),
                    None => self.view(question),
                }
            }
            "explain_move" => {
                let game = request.game()?;
                self.view(request.query::<ExplanationQuery>()?.question(&game, TERMS.max_effort)?)
            }
            "report_game" => {
                let game = request.game()?;
                self.view(request.query::<ReportQuery>()?.question(&game, TERMS.max_effort)?)
            }
            "get_puzzle" => self.view(request.query::<PuzzleQuery>()?.question()?),
            "get_options" => json(OptionsView::new(&TERMS)),
            "get_health" => json(HealthView::ALIVE),
            "get_readiness" => json(ReadyView::new(StoreHealth::Off)),
            _ => Err(Problem::no_such_route()),
        }
    }

    fn view(&self, question: impl Viewed) -> Result<String, Problem> {
        json(question.view(self.solve(&question)?))
    }

    /// There is no deadline. The host stops a search by ending its thread.
    fn solve<Q: Question>(&self, question: &Q) -> Result<Q::Answer, Problem> {
        Ok(question.answer(&mut self.solver.borrow_mut(), Limits::NONE)?)
    }
}

impl Asker for Engine {
    fn max_effort(&self) -> u8 {
        TERMS.max_effort
    }

    async fn ask<Q: Question>(&self, question: Q) -> Result<Q::Answer, Problem> {
        self.solve(&question)
    }
}

fn json(view: impl Serialize) -> Result<String, Problem> {
    serde_json::to_string(&view).map_err(|error| Problem::internal(&error.to_string()))
}

use std::{
    future::{Ready, ready},
    hash::{Hash, Hasher},
};

use actix_web::{
    FromRequest, HttpRequest,
    dev::Payload,
    web::{Bytes, Data},
};
use futures_util::TryFutureExt;
use tictactoe_api::{
    asking::{Asker, Viewed},
    problem::Problem,
};
use tictactoe_engine::{
    Solver,
    question::{Cost, Limits, Question, QuestionError},
};

use super::{
    limiter::subscriber,
    reply::{Answer, EntityTag, JSON, Reply, json_body},
    state::State,
};
use crate::pool::Caller;

type Render<Q> = fn(&Q, <Q as Question>::Answer) -> Result<Bytes, Problem>;

/// Whoever made the request. Its questions take their turns with those of other clients.
pub(in crate::api) struct Client {
    pub state: Data<State>,
    caller: Caller,
}

impl Asker for Client {
    fn max_effort(&self) -> u8 {
        self.state.max_effort
    }

    fn ask<Q>(&self, question: Q) -> impl Future<Output = Result<Q::Answer, Problem>>
    where
        Q: Question<Answer: Clone + Send + Sync> + Send + 'static,
    {
        self.state.pool.ask(self.caller, question).err_into()
    }
}

impl Client {
    /// [`Self::ask_once`], for the question's own view as JSON.
    pub fn view_once<Q>(&self, request: &HttpRequest, question: Q) -> impl Future<Output = Answer>
    where
        Q: Viewed + Hash + Send + 'static,
    {
        self.ask_once(request, question, JSON, |question, answer| json_body(&question.view(answer)))
    }

    /// For a question that always has the same answer, whose body `render` makes. It is not asked
    /// if the client or the cache has that body already.
    pub async fn ask_once<Q>(
        &self,
        request: &HttpRequest,
        question: Q,
        content_type: &'static str,
        render: Render<Q>,
    ) -> Answer
    where
        Q: Question + Hash + Send + 'static,
    {
        let tag = EntityTag::of_question(&question);
        let cache = &self.state.cache;
        let body = if tag.is_named_by(request) {
            Bytes::new()
        } else if cache.is_off() || question.cost() == Cost::LookUp {
            self.ask(Rendering { question, render }).await??
        } else {
            cache.get_or_ask(&self.state.pool, self.caller, Rendering { question, render }).await?
        };
        Ok(Reply::new(content_type, body).cacheable().tagged(tag))
    }
}

impl FromRequest for Client {
    type Error = actix_web::Error;
    type Future = Ready<actix_web::Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(Data::<State>::extract(request).into_inner().map(|state| {
            let caller = Caller::Client(subscriber(state.proxies.client(request.head())));
            Self { state, caller }
        }))
    }
}

/// A question whose answer is the body for the client.
struct Rendering<Q: Question> {
    question: Q,
    render: Render<Q>,
}

impl<Q: Question> Question for Rendering<Q> {
    type Answer = Result<Bytes, Problem>;

    fn cost(&self) -> Cost {
        self.question.cost()
    }

    fn effort(&self) -> u8 {
        self.question.effort()
    }

    fn answer(&self, solver: &mut Solver, limits: Limits) -> Result<Self::Answer, QuestionError> {
        Ok((self.render)(&self.question, self.question.answer(solver, limits)?))
    }
}

impl<Q: Question + Hash> Hash for Rendering<Q> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.question.hash(state);
    }
}

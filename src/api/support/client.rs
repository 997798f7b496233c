use std::{
    future::{Ready, ready},
    hash::Hash,
    sync::Arc,
};

use actix_web::{
    FromRequest, HttpRequest,
    dev::Payload,
    web::{Bytes, Data},
};
use futures_util::{FutureExt, TryFutureExt};
use tictactoe_engine::question::{Cost, Question};

use super::{
    cache::Key,
    limiter::subscriber,
    problem::Problem,
    reply::{Answer, EntityTag, Reply},
    state::State,
};
use crate::pool::Caller;

type Render<Q> = fn(&Q, <Q as Question>::Answer) -> Result<Bytes, Problem>;

/// Whoever made the request. Its questions take their turns with those of other clients.
pub(in crate::api) struct Client {
    pub state: Data<State>,
    caller: Caller,
}

impl Client {
    // An `async fn` would hold the question twice, and every move would allocate room for that.
    pub fn ask<Q>(&self, question: Q) -> impl Future<Output = Result<Q::Answer, Problem>>
    where
        Q: Question<Answer: Send> + Send + 'static,
    {
        self.state.pool.ask(self.caller, question).err_into()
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
        Q: Question<Answer: Send> + Copy + Hash + Send + Sync + 'static,
    {
        let tag = EntityTag::of_question(&question);
        let cache = &self.state.cache;
        let body = if tag.is_named_by(request) {
            Bytes::new()
        } else if cache.is_off() || question.cost() == Cost::LookUp {
            render(&question, self.ask(question).await?)?
        } else {
            let work = || {
                let pool = Arc::clone(&self.state.pool);
                let caller = self.caller;
                async move { render(&question, pool.ask(caller, question).await?) }.boxed()
            };
            cache.get_or_make(Key::of(&question), work).await?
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

use std::future::{Ready, ready};

use actix_web::{FromRequest, HttpRequest, dev::Payload, web::Data};
use futures_util::TryFutureExt;
use tictactoe_engine::question::Question;

use super::{limiter::subscriber, problem::Problem, state::State};
use crate::pool::Caller;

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

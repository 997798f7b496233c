//! The middleware nearest to the handlers: it applies the limits and contains panics.

use std::panic::AssertUnwindSafe;

use actix_web::{
    Error,
    dev::{Service, ServiceRequest, ServiceResponse},
};
use futures_util::{
    FutureExt,
    future::{Either, ok},
};
use tictactoe_api::{input::check_query_length, problem::Problem};

use crate::api::{Failure, State};

pub(super) fn guard<S>(
    state: &State,
    request: ServiceRequest,
    next: &S,
) -> impl Future<Output = Result<ServiceResponse, Error>> + use<S>
where
    S: Service<ServiceRequest, Response = ServiceResponse, Error = Error>,
{
    // The path as the router will see it, so that percent-encoding cannot dodge the limit.
    if let Some(limiter) = &state.request_limiter
        && request.match_info().as_str().starts_with("/v1/")
        && let Err(problem) = limiter.admit(state.proxies.client(request.head()))
    {
        return Either::Left(ok(request.error_response(Failure(problem))));
    }
    if let Err(problem) = check_query_length(request.query_string()) {
        return Either::Left(ok(request.error_response(Failure(problem))));
    }
    let answer = AssertUnwindSafe(next.call(request)).catch_unwind();
    Either::Right(answer.map(|answer| {
        answer.unwrap_or_else(|_| Err(Failure(Problem::internal("a handler panicked")).into()))
    }))
}

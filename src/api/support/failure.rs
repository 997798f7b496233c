//! A problem as an HTTP answer.

use std::fmt;

use actix_web::{
    HttpResponse, ResponseError,
    http::{StatusCode, header},
};
use tictactoe_api::problem::{CONTENT_TYPE, Code, Problem};

use crate::pool::PoolError;

/// What actix-web gets in place of a [`Problem`], which knows nothing of it.
#[derive(Debug)]
pub(crate) struct Failure(pub Problem);

impl<E: Into<Problem>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl ResponseError for Failure {
    fn status_code(&self) -> StatusCode {
        StatusCode::from_u16(self.0.code.status()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
    }

    fn error_response(&self) -> HttpResponse {
        let Self(problem) = self;
        let mut response = HttpResponse::build(self.status_code());
        response.content_type(CONTENT_TYPE).insert_header((header::CACHE_CONTROL, "no-store"));
        if let Some(seconds) = problem.retry_after_seconds {
            response.insert_header((header::RETRY_AFTER, seconds));
        }
        if problem.code == Code::InvalidToken {
            response.insert_header((header::WWW_AUTHENTICATE, "Bearer"));
        }
        response.body(problem.body(""))
    }
}

impl From<PoolError> for Problem {
    fn from(error: PoolError) -> Self {
        match error {
            PoolError::Full | PoolError::OutOfTime => {
                Self::because(Code::Overloaded, format!("{error}; try again in a moment"))
                    .retry_after(1)
            }
            PoolError::Refused(error) => error.into(),
            PoolError::Panicked => Self::internal(&error.to_string()),
        }
    }
}

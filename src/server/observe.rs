//! The outermost middleware: it gives each request an id, counts it and logs it.

use std::{rc::Rc, time::Instant};

use actix_cors::CorsError;
use actix_web::{
    Error, HttpMessage, HttpResponse,
    body::{BoxBody, EitherBody},
    dev::{Service, ServiceRequest, ServiceResponse},
    http::{
        Method, StatusCode, Uri,
        header::{HeaderName, HeaderValue},
    },
    web::Data,
};

use super::{cors::expose_headers, paths::tidy_path, stalls::HeldBody};
use tictactoe_api::problem::{Code, Problem};

use crate::api::{Failure, NoTrailingSlash, RequestMetrics, State, WasHead};

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const MAX_ID_BYTES: usize = 128;

type Response = ServiceResponse<EitherBody<BoxBody>>;

/// Each worker has its own.
pub(super) struct Observer {
    state: Data<State>,
    access_log: bool,
    metrics: RequestMetrics,
}

/// What is kept of a request while it is handled. The query and the headers are left out, so
/// that no token can reach a log.
struct RequestInfo {
    id: HeaderValue,
    method: Method,
    uri: Uri,
    client: std::net::IpAddr,
    began: Instant,
}

impl Observer {
    pub fn new(state: Data<State>, access_log: bool) -> Rc<Self> {
        Rc::new(Self { metrics: state.metrics.for_a_worker(), state, access_log })
    }

    pub fn observe<S>(
        self: &Rc<Self>,
        mut request: ServiceRequest,
        next: &S,
    ) -> impl Future<Output = Result<ServiceResponse, Error>> + use<S>
    where
        S: Service<ServiceRequest, Response = Response, Error = Error>,
    {
        let info = RequestInfo {
            id: request_id(&request),
            method: request.method().clone(),
            uri: request.uri().clone(),
            client: self.state.proxies.client(request.head()),
            began: Instant::now(),
        };
        self.state.pool.traffic.note_request(info.began);
        if info.uri.path() == "/docs" {
            request.extensions_mut().insert(NoTrailingSlash);
        }
        // The routes know only GET. actix still leaves out the body.
        if info.method == Method::HEAD {
            request.head_mut().method = Method::GET;
            request.extensions_mut().insert(WasHead);
        }
        tidy_path(&mut request);
        let held = HeldBody::of(&mut request);
        let observer = Rc::clone(self);
        let answer = next.call(request);
        async move {
            match answer.await {
                Ok(response) => {
                    let response = with_cors_refusal_as_problem(response).map_into_boxed_body();
                    let mut response = with_base_path(response, &observer.state.base_path);
                    if let Some(held) = held {
                        response = response.map_body(|_, body| held.until_sent(body));
                    }
                    let route = response.request().match_pattern();
                    observer.report(&info, route, response.status(), response.response().error());
                    response.headers_mut().insert(REQUEST_ID, info.id);
                    expose_headers(response.headers_mut());
                    Ok(response)
                }
                Err(mut error) => {
                    observer.report(
                        &info,
                        None,
                        error.as_response_error().status_code(),
                        Some(&error),
                    );
                    error.add_response_mapper(move |mut response: HttpResponse| {
                        response.headers_mut().insert(REQUEST_ID, info.id.clone());
                        expose_headers(response.headers_mut());
                        response
                    });
                    Err(error)
                }
            }
        }
    }

    fn report(
        &self,
        info: &RequestInfo,
        route: Option<String>,
        status: StatusCode,
        error: Option<&Error>,
    ) {
        let took = info.began.elapsed();
        self.metrics.record(route, &info.method, status, took);
        if !self.access_log && !status.is_server_error() {
            return;
        }
        let problem = error.and_then(Error::as_error).map(|Failure(problem)| problem);
        let request_id = info.id.to_str().ok();
        let client = tracing::field::display(info.client);
        let method = info.method.as_str();
        let path = shortened(info.uri.path());
        let code = problem.map(|problem| problem.code.name());
        let micros = took.as_micros() as u64;
        if status.is_server_error() {
            let cause = problem.map(|problem| problem.cause.as_ref().unwrap_or(&problem.detail));
            tracing::error!(
                request_id,
                client,
                method,
                path,
                status = status.as_u16(),
                code,
                micros,
                cause,
                "request failed"
            );
        } else {
            tracing::info!(
                request_id,
                client,
                method,
                path,
                status = status.as_u16(),
                code,
                micros,
                "request"
            );
        }
    }
}

/// The caller's id if it is short and plain enough to log, and otherwise a new one.
fn request_id(request: &ServiceRequest) -> HeaderValue {
    let plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.:=/+".contains(byte);
    let acceptable = |id: &&HeaderValue| {
        (1..=MAX_ID_BYTES).contains(&id.len()) && id.as_bytes().iter().all(plain)
    };
    let offered = request.headers().get(REQUEST_ID).filter(acceptable);
    offered.cloned().unwrap_or_else(|| rand::random::<u64>().into())
}

fn shortened(path: &str) -> &str {
    const MAX_LOGGED_BYTES: usize = 200;
    &path[..path.floor_char_boundary(MAX_LOGGED_BYTES)]
}

/// The CORS middleware refuses a preflight in plain text, and every error must be a problem.
fn with_cors_refusal_as_problem(response: Response) -> Response {
    match response.response().error().and_then(Error::as_error::<CorsError>) {
        Some(refusal) => {
            let detail = format!(
                "CORS: {refusal}. The server's --cors-origin says which origins may call it."
            );
            response
                .error_response(Failure(Problem::new(Code::InvalidRequest, detail)))
                .map_into_right_body()
        }
        None => response,
    }
}

/// A problem is written where the server's settings are not at hand.
fn with_base_path(response: ServiceResponse, base_path: &str) -> ServiceResponse {
    if base_path.is_empty() {
        return response;
    }
    let problem = response.response().error().and_then(Error::as_error);
    match problem.map(|Failure(problem)| problem.body(base_path)) {
        Some(body) => response.map_body(|_, _| BoxBody::new(body)),
        None => response,
    }
}

use actix_cors::Cors;
use actix_web::http::{
    Uri,
    header::{ACCESS_CONTROL_ALLOW_ORIGIN, ACCESS_CONTROL_EXPOSE_HEADERS, HeaderMap, HeaderValue},
};

/// What the manual or `api.js` has a client read, beyond those that browsers always show.
const READABLE_HEADERS: HeaderValue = HeaderValue::from_static(
    "Allow, Date, ETag, Location, Retry-After, WWW-Authenticate, X-Request-Id",
);
const ANY: &str = "*";
const ADVICE: &str = "write a scheme and a host with no path, such as https://example.com";
const PREFLIGHT_SECONDS: usize = 86_400;

/// Allows `origins`, or any if there are none. No cookies are used, so no credentials are allowed.
pub(super) fn policy(origins: &[String]) -> Cors {
    let cors = Cors::default().allow_any_method().allow_any_header().max_age(PREFLIGHT_SECONDS);
    if origins.is_empty() || origins.iter().any(|origin| origin == ANY) {
        cors.allow_any_origin().send_wildcard()
    } else {
        origins.iter().fold(cors, |cors, origin| cors.allowed_origin(origin))
    }
}

/// Only for an answer to another origin. actix-cors would send the list with every answer.
pub(super) fn expose_headers(headers: &mut HeaderMap) {
    if headers.contains_key(ACCESS_CONTROL_ALLOW_ORIGIN) {
        headers.insert(ACCESS_CONTROL_EXPOSE_HEADERS, READABLE_HEADERS);
    }
}

/// Spells an origin as browsers send it, since any other spelling would never match.
pub(super) fn parse_origin(text: &str) -> Result<String, &'static str> {
    let origin = text.trim().trim_end_matches('/').to_ascii_lowercase();
    let uri = origin.parse::<Uri>().or(Err(ADVICE))?;
    match (uri.scheme_str(), uri.host(), uri.port_u16()) {
        _ if origin == ANY => Ok(origin),
        (Some(scheme), Some(host), port) if uri.path() == "/" && !host.contains('*') => {
            Ok(match (scheme, port) {
                (_, None) | ("http", Some(80)) | ("https", Some(443)) => {
                    format!("{scheme}://{host}")
                }
                (_, Some(port)) => format!("{scheme}://{host}:{port}"),
            })
        }
        _ => Err(ADVICE),
    }
}

//! Lets a path with doubled or trailing slashes find its route.
//!
//! actix's `NormalizePath` copies every path and runs a regex on it, though hardly any needs that.

use actix_web::{dev::ServiceRequest, http::Uri};

pub(super) fn tidy_path(request: &mut ServiceRequest) {
    let path = request.uri().path();
    if path == "/" || !(path.ends_with('/') || path.contains("//")) {
        return;
    }
    let segments: Vec<&str> = path.split('/').filter(|segment| !segment.is_empty()).collect();
    let query = request.uri().query().map(|query| format!("?{query}")).unwrap_or_default();
    let mut parts = request.uri().clone().into_parts();
    parts.path_and_query = format!("/{}{query}", segments.join("/")).parse().ok();
    if let Ok(uri) = Uri::from_parts(parts) {
        request.match_info_mut().get_mut().update(&uri);
        request.head_mut().uri = uri;
    }
}

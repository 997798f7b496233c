//! What is served for people to read: the web page, shared links, Swagger UI and the entries on errors.

mod link;

use std::sync::{Arc, LazyLock};

use actix_web::{
    HttpMessage, HttpRequest, get,
    http::header::{CONTENT_SECURITY_POLICY, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS},
    web::{Bytes, ServiceConfig},
};
use tictactoe_api::problem::Problem;

use super::reply::{Answer, Reply, TEXT};
use crate::web;

static PAGE_POLICY: LazyLock<String> = LazyLock::new(|| {
    format!(
        "default-src 'none'; script-src 'self' '{}'; style-src 'self'; img-src 'self'; \
        connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
        web::inline_script_hash()
    )
});
/// Swagger UI styles its elements inline, and shows pictures from data and blob URLs.
const DOCS_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' data: blob:; connect-src 'self'; base-uri 'none'; frame-ancestors 'none'";
const ERRORS_MANUAL: &str = include_str!("../../../docs/errors.md");

pub(super) fn routes(config: &mut ServiceConfig) {
    config.service(page).service(asset).service(docs).service(docs_asset).service(problem_entry);
    config.service(link::shared_game);
}

#[get("/")]
async fn page() -> Reply {
    document(web::PAGE.as_str(), &PAGE_POLICY).revalidated()
}

/// Marks a request for `/docs`, from which relative URLs lead elsewhere than from `/docs/`.
pub(crate) struct NoTrailingSlash;

#[get("/docs")]
async fn docs(request: HttpRequest) -> Reply {
    docs_page(&request)
}

fn docs_page(request: &HttpRequest) -> Reply {
    let root = if request.extensions().contains::<NoTrailingSlash>() { "./" } else { "../" };
    document(web::DOCS_PAGE.replace("../", root), DOCS_POLICY).revalidated()
}

#[get("/assets/{build}/{path:.+}")]
async fn asset(request: HttpRequest) -> Answer {
    let path = request.match_info().query("path");
    let bytes = web::asset(request.match_info().query("build"), path);
    Ok(file(path, bytes.ok_or_else(Problem::no_such_route)?.into())?.immutable())
}

/// The crate's own routes would set neither the page's policy nor its relative paths.
#[get("/docs/{name}")]
async fn docs_asset(request: HttpRequest) -> Answer {
    let name = request.match_info().query("name");
    if name == "index.html" {
        return Ok(docs_page(&request));
    }
    let found = utoipa_swagger_ui::serve(name, Arc::new("../openapi.json".into()));
    let found = found.map_err(|error| Problem::internal(&error.to_string()))?;
    Ok(file(name, Bytes::from_owner(found.ok_or_else(Problem::no_such_route)?.bytes))?
        .revalidated())
}

/// Where a problem's `type` leads.
#[get("/problems/{code}")]
async fn problem_entry(request: HttpRequest) -> Answer {
    let entry =
        errors_entry(request.match_info().query("code")).ok_or_else(Problem::no_such_route)?;
    Ok(Reply::new(TEXT, entry).revalidated())
}

fn errors_entry(code: &str) -> Option<&'static str> {
    ERRORS_MANUAL.split("\n## ").skip(1).find(|entry| entry.lines().next() == Some(code))
}

/// The address of the page can hold a room's code, so it is never sent on as a referrer.
fn document(html: impl Into<Bytes>, policy: &'static str) -> Reply {
    Reply::new("text/html; charset=utf-8", html)
        .with_header(CONTENT_SECURITY_POLICY, policy)
        .with_header(REFERRER_POLICY, "no-referrer")
        .with_header(X_CONTENT_TYPE_OPTIONS, "nosniff")
}

fn file(name: &str, bytes: Bytes) -> Answer {
    let content_type = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => return Err(Problem::no_such_route().into()),
    };
    Ok(Reply::new(content_type, bytes).with_header(X_CONTENT_TYPE_OPTIONS, "nosniff"))
}

#[cfg(test)]
mod tests {
    use tictactoe_api::problem::Code;

    use super::*;

    #[test]
    fn the_manual_has_an_entry_for_each_code_with_its_status_and_no_other() {
        for code in Code::ALL {
            let entry = errors_entry(code.name()).unwrap_or_else(|| panic!("{code:?}"));
            assert!(entry.contains(&format!("Status {}.", code.status())), "{entry}");
        }
        assert_eq!(ERRORS_MANUAL.matches("\n## ").count(), Code::ALL.len());
    }
}

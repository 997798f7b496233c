//! The link to share. A chat app reads its Open Graph tags, and a browser goes on to the page.

use actix_web::{
    HttpRequest,
    http::{StatusCode, uri::Authority},
    routes,
    web::Data,
};
use html_escape::encode_double_quoted_attribute as escaped;
use tictactoe_api::problem::{Code, Problem};
use tictactoe_engine::Game;

use super::document;
use crate::api::{
    reply::{Answer, Reply},
    state::State,
};

const POLICY: &str = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'";

/// It is never cached, because the addresses in it come from the request's headers.
#[routes]
#[get("/g/{id:.*}")]
#[get("/g")]
pub(super) async fn shared_game(request: HttpRequest, state: Data<State>) -> Answer {
    match Game::from_id(request.match_info().query("id")) {
        Ok(game) => preview(&game, &request, &state),
        Err(_) => Ok(broken_link(&state).with_status(StatusCode::NOT_FOUND)),
    }
}

/// It leads to the page with an id that is none, so that the page says what is wrong too.
fn broken_link(state: &State) -> Reply {
    let page = format!("{}/?game=-", escaped(&state.base_path));
    let html = format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<title>That link holds no game</title>
<meta http-equiv="refresh" content="0; url={page}">
</head>
<body><a href="{page}">That link holds no game. It may have been cut off; ask for it again.</a></body>
</html>
"#
    );
    document(html, POLICY)
}

fn preview(game: &Game, request: &HttpRequest, state: &State) -> Answer {
    let id = game.id();
    let rules = game.position().rules();
    let root = format!("{}{}", origin(request)?, state.base_path);
    let root = escaped(&root);
    let page = format!("{}/?{}", state.base_path, page_query(&id, request.query_string()));
    let page = escaped(&page);
    let title = game.caption();
    let title = escaped(&title);
    let description =
        format!("Move {} of a {} game on {}.", game.moves().len(), rules.variant(), rules.shape());
    let html = format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<title>{title}</title>
<meta property="og:type" content="website">
<meta property="og:title" content="{title}">
<meta property="og:description" content="{description}">
<meta property="og:url" content="{root}/g/{id}">
<meta property="og:image" content="{root}/v1/games/{id}/board.png">
<meta name="twitter:card" content="summary">
<meta http-equiv="refresh" content="0; url={page}">
</head>
<body><a href="{page}">{title}</a></body>
</html>
"#
    );
    Ok(document(html, POLICY))
}

/// What the link has beside the id, such as the bot or the names, is for the page to read.
fn page_query(id: &str, sent: &str) -> String {
    let settings = form_urlencoded::parse(sent.as_bytes()).filter(|(name, _)| name != "game");
    let mut query = form_urlencoded::Serializer::new(String::new());
    query.append_pair("game", id).extend_pairs(settings).finish()
}

/// The scheme and the host by which the client reached us, through any proxy.
fn origin(request: &HttpRequest) -> Result<String, Problem> {
    let connection = request.connection_info();
    let scheme = if connection.scheme().eq_ignore_ascii_case("https") { "https" } else { "http" };
    let no_host = |_| Problem::new(Code::InvalidRequest, "The Host header names no host.");
    let host: Authority = connection.host().parse().map_err(no_host)?;
    Ok(format!("{scheme}://{host}"))
}

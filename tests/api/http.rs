use reqwest::Method;
use serde_json::json;

use crate::{
    client::{Answer, Api, Ask, text},
    service::Service,
};

const GAME: &str = "/v1/games/ARsCBABZH7Ib";
const ORIGIN: &str = "https://ui.example";

fn from(origin: &str, api: &Api, path: &str) -> Answer {
    api.request(Method::GET, path).header("origin", origin).answer()
}

fn preflight(origin: &str, api: &Api) -> Answer {
    api.request(Method::OPTIONS, "/v1/rooms/K7QF2M9X/moves")
        .header("origin", origin)
        .header("access-control-request-method", "POST")
        .header("access-control-request-headers", "authorization, content-type")
        .answer()
}

#[test]
fn stateless_reads_are_cacheable_and_answer_head() {
    let api = Service::start();
    let routes = ["", "/board.txt", "/board.svg", "/analysis", "/review"]
        .map(|rest| format!("{GAME}{rest}"));
    for path in routes.iter().map(String::as_str).chain(["/v1/analysis?board=X---O---X"]) {
        let full = api.get(path);
        assert_eq!(full.header("cache-control"), "public, max-age=3600");
        let tag = full.header("etag");

        let revalidate =
            |known| api.request(Method::GET, path).header("if-none-match", known).answer();
        for known in [tag.to_owned(), format!("\"other\", W/{tag}")] {
            let unchanged = revalidate(known);
            assert_eq!(
                (unchanged.status, unchanged.header("etag"), &*unchanged.text),
                (304, tag, "")
            );
        }
        assert_eq!(revalidate("\"other\"".into()).text, full.text);

        let head = api.request(Method::HEAD, path).answer();
        assert_eq!((head.status, head.header("etag"), &*head.text), (200, tag, ""));
        assert_eq!(head.header("content-length"), full.text.len().to_string());
    }
}

#[test]
fn probes_are_never_stored_and_pages_are_revalidated() {
    let api = Service::start();
    for (policy, paths) in [
        ("no-store", &["/health", "/ready", "/metrics"][..]),
        ("no-cache", &["/v1/options", "/openapi.json", "/", "/docs", "/docs/"]),
    ] {
        for path in paths {
            let answer = api.get(path);
            assert_eq!((answer.status, answer.header("cache-control")), (200, policy), "{path}");
        }
    }
}

#[test]
fn the_routers_errors_are_problems_too() {
    let api = Service::start();
    for path in [
        "/v2/games",
        "/v1/games/a/b",
        "/assets/another-build/app.js",
        "/docs/none.js",
        "/assets/..%2FCargo.toml",
    ] {
        api.get(path).problem(404, "not_found");
    }
    for (method, path, allowed) in [
        (Method::GET, "/v1/games", "POST"),
        (Method::DELETE, GAME, "GET, HEAD"),
        (Method::POST, "/health", "GET, HEAD"),
        (Method::GET, "/v1/rooms/match", "POST"),
        (Method::PUT, "/v1/games/x/moves/", "POST"),
        (Method::PUT, "/docs/", "GET, HEAD"),
    ] {
        let answer = api.request(method, path).answer();
        answer.problem(405, "method_not_allowed");
        assert_eq!(answer.header("allow"), allowed);
    }
}

#[test]
fn a_problems_type_leads_to_its_entry_in_the_manual() {
    let api = Service::start();
    let problem = api.post("/v1/games", json!({"size": 21})).problem(422, "invalid_rules");
    let entry = api.get(text(&problem["type"])).text;
    assert!(entry.starts_with("invalid_rules\n") && entry.contains("Status 422"), "{entry}");
}

#[test]
fn any_origin_may_call_and_read_errors_and_headers() {
    let api = Service::start();
    for path in [GAME, "/v1/games/damaged", "/nowhere"] {
        let answer = from(ORIGIN, &api, path);
        assert_eq!(answer.header("access-control-allow-origin"), "*");
        assert_eq!(answer.header("access-control-allow-credentials"), "");
        let exposed = answer.header("access-control-expose-headers").to_lowercase();
        for name in ["allow", "date", "etag", "location", "retry-after", "x-request-id"] {
            assert!(exposed.contains(name), "{exposed}");
        }
    }
    let plain = api.get(GAME);
    assert_eq!(plain.header("access-control-expose-headers"), "");
    assert!(plain.header("vary").contains("Origin"), "a cache must not give this to a browser");
    let allowed = preflight(ORIGIN, &api);
    assert_eq!((allowed.status, allowed.header("access-control-allow-origin")), (200, "*"));
    let headers = allowed.header("access-control-allow-headers").to_lowercase();
    assert!(headers.contains("authorization") && headers.contains("content-type"));
    assert!(allowed.header("access-control-allow-methods").contains("POST"));
}

#[test]
fn cors_can_be_narrowed_to_named_origins() {
    let api = Service::with(&["--cors-origin", "https://UI.example:443/,http://localhost:5173"]);
    let allowed = from(ORIGIN, &api, GAME);
    assert_eq!(allowed.header("access-control-allow-origin"), ORIGIN);
    assert_eq!(preflight(ORIGIN, &api).header("access-control-allow-origin"), ORIGIN);
    for answer in [allowed, api.get(GAME)] {
        assert!(
            answer.header("vary").to_lowercase().contains("origin"),
            "a cache must tell them apart"
        );
    }

    assert_eq!(from("https://other.example", &api, GAME).header("access-control-allow-origin"), "");
    preflight("https://other.example", &api).problem(400, "invalid_request");
}

#[test]
fn the_page_may_load_only_its_own_files() {
    let page = Service::start().get("/");
    let policy = page.header("content-security-policy");
    assert!(policy.contains("default-src 'none'") && policy.contains("script-src 'self' 'sha256-"));
    assert!(!policy.contains("unsafe") && !policy.contains('*'));
}

#[test]
fn a_request_id_is_accepted_or_made() {
    let api = Service::start();
    let id_for = |offered: &str| {
        let answer = api.request(Method::GET, "/nowhere").header("x-request-id", offered).answer();
        answer.header("x-request-id").to_owned()
    };
    assert_eq!(id_for("trace-42"), "trace-42");
    for unfit in ["", "two \"words\"", &"a".repeat(200)] {
        let made = id_for(unfit);
        assert!(!made.is_empty() && made != unfit && made != id_for(unfit));
    }
}

#[test]
fn a_base_path_leads_every_url_that_the_server_names() {
    let api = Service::with(&["--base-path", "games/ttt/", "--store", "sqlite://:memory:"]);
    for path in ["/v1/games", "/v1/rooms"] {
        assert!(
            api.post(path, json!({})).header("location").starts_with(&format!("/games/ttt{path}/"))
        );
    }
    assert!(api.get("/nowhere").text.contains(r#""type":"/games/ttt/problems/not_found""#));
    assert_eq!(api.get("/openapi.json").json()["servers"][0]["url"], "/games/ttt");
}

#[test]
fn the_metrics_are_hidden_from_proxies_and_from_other_networks() {
    let api = Service::start();
    assert_eq!(api.get("/metrics").status, 200);
    for (name, value) in [("x-forwarded-for", "10.0.0.1"), ("forwarded", "for=10.0.0.1")] {
        api.request(Method::GET, "/metrics").header(name, value).answer().problem(404, "not_found");
    }
    Service::with(&["--metrics-from", "192.0.2.0/24"]).get("/metrics").problem(404, "not_found");
    assert_eq!(
        Service::with(&["--metrics-from", "192.0.2.0/24,127.0.0.1"]).get("/metrics").status,
        200
    );
}

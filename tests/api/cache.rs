//! A costly answer is worked out once.

use std::thread;

use reqwest::Method;
use serde_json::json;

use crate::{
    client::{Ask, path},
    service::Service,
};

const NODES: &str = "tictactoe_solver_nodes_total";

#[test]
fn a_repeated_question_and_its_304_search_nothing_and_the_cache_changes_no_answer() {
    let [cached, uncached] = [Service::start(), Service::with(&["--cache-mib", "0"])];
    let game = cached.game(json!({"size": 9, "labels": "e5 d4"}));
    let routes = ["/evaluation", "/evaluation?top=2", "/explanation", "/report?effort=1"]
        .map(|route| path(&game, route));
    let mut tags = Vec::new();
    for route in routes
        .iter()
        .map(String::as_str)
        .chain(["/v1/puzzle?size=9&seed=1", "/v1/puzzle?size=9&seed=2"])
    {
        let first = cached.get(route);
        let tag = first.header("etag");
        let nodes = cached.metric(NODES);
        assert_eq!(cached.get(route).text, first.text);
        assert_eq!(cached.metric(NODES), nodes, "{route}");

        let nodes = uncached.metric(NODES);
        let unchanged = uncached.request(Method::GET, route).header("if-none-match", tag).answer();
        assert_eq!((unchanged.status, uncached.metric(NODES)), (304, nodes), "{route}");
        assert_eq!(uncached.get(route).text, first.text);
        assert!(uncached.metric(NODES) > nodes && !tags.contains(&tag.to_owned()), "{route}");
        tags.push(tag.to_owned());
    }
    assert_eq!(cached.metric("tictactoe_cache_hits_total"), 6.0);
    assert!(cached.metric("tictactoe_cache_bytes") > 0.0);
}

#[test]
fn fifty_equal_reports_at_once_are_one_search() {
    let api = Service::with(&["--solver-queue", "0", "--solver-deadline-ms", "60000"]);
    let route = path(&api.game(json!({"size": 15, "labels": "h8 i9 i7 g9"})), "/report");
    let client = &*api;
    let statuses = thread::scope(|scope| {
        let asking: Vec<_> = (0..50).map(|_| scope.spawn(|| client.get(&route).status)).collect();
        asking.into_iter().map(|asking| asking.join().unwrap()).collect::<Vec<_>>()
    });
    assert_eq!((statuses, api.metric("tictactoe_cache_misses_total")), (vec![200; 50], 1.0));
}

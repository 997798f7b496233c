//! Swap2 for a stateless client.

use serde_json::json;

use crate::{
    client::{path, text},
    service::Service,
};

#[test]
fn the_bot_places_three_stones_by_its_seed() {
    let api = Service::start();
    let route = path(&api.game(json!({"variant": "exact_five", "first": "O"})), "/swap2");
    let placed = |seed| api.post(&route, json!({"skill": 8, "seed": seed})).json();
    assert_eq!(placed(1)["choice"], "place_three");
    assert_eq!(placed(1)["game"]["moves"].as_array().unwrap().len(), 3);
    assert_eq!(placed(1)["game"]["turn"], "X");
    assert!(placed(1) == placed(1) && placed(1) != placed(2));
}

#[test]
fn hard_takes_the_better_side_and_plays_no_move() {
    let api = Service::start();
    for (labels, choice) in
        [("h8 a1 i8", "first"), ("a1 h8 o15", "second"), ("a1 h8 o15 i8 a15", "second")]
    {
        let game = api.game(json!({"variant": "renju", "labels": labels}));
        let decision = api.post(&path(&game, "/swap2"), json!({"level": "hard"})).json();
        assert_eq!(decision, json!({"choice": choice, "game": game}), "{labels}");
    }
}

#[test]
fn where_neither_side_is_better_hard_places_two() {
    let api = Service::start();
    let drawn = api.game(json!({"size": 5, "win_length": 5, "moves": [1, 2, 3]}));
    let decision = api.post(&path(&drawn, "/swap2"), json!({"level": "hard"})).json();
    assert_eq!(decision["choice"], "place_two");
    assert_eq!(decision["game"]["moves"].as_array().unwrap().len(), 5);
    let last = api.post(&path(&decision["game"], "/swap2"), json!({"level": "hard"})).json();
    assert_eq!(last["game"], decision["game"]);
}

#[test]
fn another_game_or_step_is_refused_with_its_cause() {
    let api = Service::start();
    let refusal = |game, status, code| {
        let problem = api.post(&path(&api.game(game), "/swap2"), json!({})).problem(status, code);
        text(&problem["detail"]).to_owned()
    };
    assert!(refusal(json!({"size": 5}), 422, "no_swap2").contains("five in a row"));
    assert!(refusal(json!({"variant": "ultimate"}), 422, "no_swap2").contains("five in a row"));
    assert!(
        refusal(json!({"size": 15, "moves": [1, 2]}), 409, "wrong_swap2_step").contains("has 2")
    );
}

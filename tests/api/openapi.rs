use std::collections::BTreeSet;

use reqwest::Method;
use serde_json::{Value, json};

use crate::{
    client::{Api, Ask, text},
    processes::{Replica, tictactoe},
};

const COMMITTED: &str = include_str!("../../openapi/openapi.json");

fn document() -> Value {
    serde_json::from_str(COMMITTED).unwrap()
}

/// Each operation, with its method and its path as the examples fill it in.
fn operations() -> Vec<(Method, String, Value)> {
    let mut operations = Vec::new();
    for (pattern, item) in document()["paths"].as_object().unwrap() {
        for (method, operation) in item.as_object().unwrap() {
            let mut path = pattern.clone();
            for parameter in operation["parameters"].as_array().into_iter().flatten() {
                match (text(&parameter["name"]), parameter["example"].as_str()) {
                    (name, Some(example)) if parameter["in"] == "query" => {
                        path += &format!("?{name}={example}")
                    }
                    (name, Some(example)) => path = path.replace(&format!("{{{name}}}"), example),
                    (_, None) => assert_eq!(parameter["required"], false),
                }
            }
            operations.push((method.to_uppercase().parse().unwrap(), path, operation.clone()));
        }
    }
    operations
}

#[test]
fn the_committed_document_is_the_one_served_and_printed() {
    let replica = Replica::start(&[]);
    let printed = tictactoe().arg("openapi").output().unwrap().stdout;
    assert!(printed == COMMITTED.as_bytes(), "the document has drifted; run `make openapi`");
    assert!(Api::at(&replica.address).get("/openapi.json").text == COMMITTED);
    assert!(text(&document()["openapi"]).starts_with("3.1"));
}

/// The browser tests try the examples of rooms, which need an open room.
#[test]
fn every_stateless_example_succeeds_as_it_stands() {
    let replica = Replica::start(&[]);
    let api = Api::at(&replica.address);
    let mut tried = 0;
    for (method, path, operation) in operations() {
        if !path.starts_with("/v1/rooms/") {
            let content = &operation["requestBody"]["content"];
            let request = api.request(method, &path);
            let answer = match (
                &content["application/json"]["example"],
                &content["application/octet-stream"]["example"],
            ) {
                (_, Value::String(file)) => request.body(file.clone()).answer(),
                (Value::Null, _) => request.answer(),
                (example, _) => request.json(example).answer(),
            };
            assert!([200, 201].contains(&answer.status), "{path}: {}", answer.text);
            tried += 1;
        }
    }
    assert_eq!(tried, 23);
}

#[test]
fn each_route_takes_exactly_the_fields_of_its_schema() {
    let (replica, document) = (Replica::start(&[]), document());
    let api = Api::at(&replica.address);
    for (method, path, operation) in &operations() {
        if method != Method::POST || path == "/v1/records" {
            continue;
        }
        let schema = &operation["requestBody"]["content"]["application/json"]["schema"];
        let schema = document.pointer(&text(&schema["$ref"])[1..]).unwrap();
        let described: BTreeSet<_> =
            schema["properties"].as_object().unwrap().keys().map(String::as_str).collect();

        let problem = api.post(path, json!({"unknown": 1})).problem(400, "invalid_request");
        let (_, taken) = text(&problem["detail"]).trim_end_matches('.').rsplit_once(": ").unwrap();
        assert_eq!(taken.split(", ").collect::<BTreeSet<_>>(), described, "{path}");

        // The schema's bounds are written apart from the code that enforces them.
        for (field, property) in schema["properties"].as_object().unwrap() {
            let refuses = |value: i64| {
                let answer = api.post(path, json!({field: value}));
                let blamed: Value = serde_json::from_str(&answer.text).unwrap();
                answer.status == 400 && blamed["field"] == *field
            };
            assert!(
                api.post(path, json!({field: {}})).problem(400, "invalid_request")["field"]
                    == *field
            );
            let is_of_the_rules =
                ["size", "width", "height", "win_length"].contains(&field.as_str());
            if let Some(most) = property["maximum"].as_i64().filter(|_| !is_of_the_rules) {
                let least = property["minimum"].as_i64().unwrap();
                let refused = [least - 1, least, most, most + 1].map(refuses);
                assert_eq!(refused, [true, false, false, true], "{path} {field}");
            }
        }
    }
}

#[test]
fn every_list_can_be_repeated_in_a_form_and_no_token_is_read_from_a_query() {
    let (replica, document) = (Replica::start(&[]), document());
    let api = Api::at(&replica.address);
    let (mut lists, mut tokens) = (0, 0);
    for (_, path, operation) in &operations() {
        let schema = &operation["requestBody"]["content"]["application/json"]["schema"];
        let Some(name) = schema["$ref"].as_str() else { continue };
        let properties = document.pointer(&name[1..]).unwrap()["properties"].as_object().unwrap();
        let blamed = |query: &str, form: String| {
            let answer = api.request(Method::POST, &format!("{path}?{query}")).body(form).answer();
            serde_json::from_str::<Value>(&answer.text).unwrap()["field"].take()
        };
        for (field, property) in properties {
            let is_a_list = property.get("items").is_some() || field == "labels";
            let twice = match field.as_str() {
                "labels" => "labels=a1&labels[]=b2".to_owned(),
                _ => format!("{field}=1&{field}[]=2"),
            };
            assert_eq!(blamed("", twice) != *field, is_a_list, "{path} {field}");
            lists += usize::from(is_a_list);
        }
        if properties.contains_key("token") {
            // Were it read, it would be refused as repeated.
            let in_the_body = format!("token={}", "c".repeat(22));
            assert_ne!(blamed("token=a&token=b", in_the_body), "token", "{path}");
            tokens += 1;
        }
    }
    assert_eq!((lists, tokens), (6, 10));
}

#[test]
fn answers_require_every_field_and_requests_have_no_defaults() {
    for (name, schema) in document()["components"]["schemas"].as_object().unwrap() {
        for (field, property) in schema["properties"].as_object().into_iter().flatten() {
            let required =
                schema["required"].as_array().is_some_and(|all| all.contains(&json!(field)));
            let optional = (name.ends_with("Request") && field != "choice")
                || (name == "Problem" && field == "field");
            assert_eq!(required, !optional, "{name}.{field}");
            assert!(property.get("default").is_none(), "{name}.{field}");
            if field == "seed" {
                crate::assert_has(property, json!({"format": "int64", "maximum": u32::MAX}));
            }
        }
    }
}

"""Gives schemathesis real games and rooms, so that its requests get past the 404s."""

import os
import random
from urllib.parse import parse_qsl, urlsplit

import requests
import schemathesis

URL, TOKEN = os.environ["SERVER_URL"], os.environ["SEAT_TOKEN"]
REAL_SHARE = 0.8
FREE_TEXT = ["x_name", "o_name"]
GAMES = [
    {},
    {"moves": [5, 1]},
    {"moves": [1, 4, 2, 5, 3]},
    {"board": "XOXXOOOXX"},
    {"size": 4, "first": "O", "moves": [6]},
    {"size": 5, "moves": [13, 1, 7, 19, 9, 17, 8, 6]},
    {"width": 7, "height": 3, "moves": [11]},
    {"size": 20, "labels": "t20 j10"},
    {"variant": "renju", "labels": "h6 a1 h7 c1 f8 e1 g8 g1"},
    {"size": 7, "labels": "d4 a1 e4"},
    {"variant": "misere", "moves": [5]},
    {"variant": "vanishing", "moves": [1, 2, 3, 5, 4, 7]},
    {"variant": "ultimate", "moves": [41]},
]

rng, session = random.Random(1), requests.Session()


def post(path, body):
    response = session.post(URL + path, json=body, headers={"Authorization": f"Bearer {TOKEN}"}, timeout=10)
    response.raise_for_status()
    return response.json()


def new_room(route):
    """A room that waits, is under way or is over; mostly whichever `route` needs. TOKEN plays X."""
    needed = {"join": 0, "rematch": 2}.get(route.rsplit("/")[-1], 1)
    code = post("/v1/rooms", {"mark": "O", "turn_seconds": rng.choice([None, 600])})["room"]["code"]
    for action, body in [("join", {"token": TOKEN}), ("resign", {})][: rng.choice([0, 1, 2, *[needed] * 5])]:
        post(f"/v1/rooms/{code}/{action}", body)
    if route.endswith("takeback"):
        post(f"/v1/rooms/{code}/join", {"token": TOKEN})
        session.post(f"{URL}/v1/rooms/{code}/moves", json={"cell": 5, "token": TOKEN}, timeout=10)
    return code


def swap2_room():
    """A room of five in a row in which TOKEN must choose a side."""
    host = post("/v1/rooms", {"size": 7, "opening": "swap2"})
    code = host["room"]["code"]
    post(f"/v1/rooms/{code}/join", {"token": TOKEN})
    for cell in [25, 1, 26]:
        session.post(f"{URL}/v1/rooms/{code}/moves", json={"cell": cell, "token": host["seat"]["token"]}, timeout=10)
    return code


def has_bad_path(case):
    """Whether the fuzzer spoilt the path on purpose. A real id there could make the whole request valid."""
    mutations = getattr(case.meta.phase.data, "mutations", None) or []
    return any(mutation.parameter_location == "path" for mutation in mutations)


def is_sent_blank(value):
    """Whether nothing of `value` is left in a query, as with `{}`, `[]` or `[""]`."""
    url = requests.Request("GET", URL, params={"name": value}).prepare().url
    return not any(text.strip() for _, text in parse_qsl(urlsplit(url).query))


@schemathesis.hook
def before_load_schema(context, document):
    """OpenAPI 3.1 can only call a stream a string, so this adds what each event must hold."""
    stream = document["paths"]["/v1/rooms/{code}/events"]["get"]["responses"]["200"]["content"]["text/event-stream"]
    room = {"contentMediaType": "application/json", "contentSchema": {"$ref": "#/components/schemas/Room"}}
    stream["itemSchema"] = {"required": ["event", "id", "data"], "properties": {"data": room}}


@schemathesis.hook
def before_call(context, case, kwargs):
    # An empty value counts as absent, as forms send it. This keeps such a case as invalid as it is meant to be.
    is_meant_to_fail = case.meta.generation.mode.is_negative
    for name, value in (case.query or {}).items():
        is_absent = value == "" or (is_meant_to_fail and is_sent_blank(value))
        if is_absent and name not in FREE_TEXT:
            case.query[name] = "?"
    if rng.random() < REAL_SHARE and not has_bad_path(case):
        if "id" in case.path_parameters:
            case.path_parameters["id"] = post("/v1/games", rng.choice(GAMES))["id"]
        if "code" in case.path_parameters:
            case.path_parameters["code"] = (
                swap2_room() if case.path.endswith(("swap2", ".sgf")) else new_room(case.path)
            )
            if isinstance(case.body, dict) and isinstance(case.body.get("token"), str) and "join" not in case.path:
                case.body["token"] = TOKEN


@schemathesis.hook
def after_call(context, case, response):
    if response.status_code < 300:
        with open("succeeded.txt", "a") as succeeded:
            print(case.operation.label, file=succeeded)

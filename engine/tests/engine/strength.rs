//! The bench for changes to the searches. A change that is meant to leave play alone keeps these
//! counts. Any other needs `make match`.

use tictactoe_engine::{
    Bot, Level, Position, Solver,
    question::{Limits, Question, TimedMoveQuestion},
};

use crate::positions::{game, preset};

/// Here the rules part ways: X can make six in its row, and O has blocked its column at one end.
const CROWDED: &[i64] = &[109, 67, 110, 126, 112, 98, 114, 141, 82, 128];

const CASES: [(&str, &[i64]); 10] = [
    ("6x6", &[1, 15, 8, 22, 16, 21]),
    ("misere", &[5]),
    ("15x15", &[182, 154, 139, 197, 137]),
    ("9x9", &[41, 31, 42, 43]),
    ("ultimate", &[41, 31]),
    ("ultimate", &[41, 49, 55, 1, 3, 9, 25, 75, 70, 29, 24, 72, 53, 77, 67, 37, 39, 35, 15, 43]),
    ("20x20", &[190, 211, 191, 189]),
    ("exact_five", CROWDED),
    ("caro", CROWDED),
    ("renju", CROWDED),
];

/// For each case, the move that `choose` takes and the nodes that it visits.
fn choices(choose: impl Fn(&Position, &mut Solver) -> u16) -> [(u16, u64); CASES.len()] {
    CASES.map(|(name, moves)| {
        let mut solver = Solver::new();
        let cell = choose(game(preset(name), moves.iter().copied()).position(), &mut solver);
        (cell, solver.nodes())
    })
}

fn choices_of(bot: Bot) -> [(u16, u64); CASES.len()] {
    choices(|position, solver| bot.choose(position, Some(1), solver).unwrap().number())
}

#[test]
fn an_evaluation_visits_the_same_nodes_on_fixed_positions() {
    let found = choices(|position, solver| solver.evaluate(position).unwrap().line[0].number());
    assert_eq!(
        found,
        [
            (27, 369),
            (2, 320),
            (155, 65360),
            (50, 168015),
            (12, 249898),
            (30, 381377),
            (209, 168015),
            (124, 166422),
            (83, 224000),
            (124, 224000)
        ]
    );
}

#[test]
fn hard_visits_the_same_nodes_on_fixed_positions() {
    assert_eq!(
        choices_of(Bot::Level(Level::Hard)),
        [
            (27, 324),
            (2, 317),
            (140, 124756),
            (48, 84018),
            (2, 241528),
            (30, 433687),
            (209, 68330),
            (124, 40342),
            (83, 185489),
            (124, 67131)
        ]
    );
}

#[test]
fn a_skill_visits_the_same_nodes_on_fixed_positions() {
    assert_eq!(
        choices_of(Bot::Skill("9".parse().unwrap())),
        [
            (9, 60),
            (9, 253),
            (155, 7792),
            (33, 576),
            (10, 37154),
            (48, 26392),
            (230, 9600),
            (124, 12800),
            (83, 7196),
            (124, 9600)
        ]
    );
}

#[test]
fn play_by_the_clock_visits_the_same_nodes_on_fixed_positions() {
    let found = choices(|position, solver| {
        // A clock that moves only when it is read.
        let readings = std::cell::Cell::new(0_u16);
        let time_left = || 1.0 - f32::from(readings.replace(readings.get() + 1)) / 200.0;
        let question = TimedMoveQuestion { position: *position, time_left: &time_left };
        question.answer(solver, Limits::NONE).unwrap().number()
    });
    assert_eq!(
        found,
        [
            (9, 324),
            (1, 317),
            (125, 190464),
            (50, 59332),
            (12, 65881),
            (48, 24684),
            (209, 62243),
            (124, 40337),
            (83, 147409),
            (124, 67342)
        ]
    );
}

//! The bench for changes to the searches.

use tictactoe_engine::Solver;

use crate::positions::{game, preset};

/// A change that is meant to leave play alone keeps these counts. Any other needs `make match`.
#[test]
fn each_search_visits_the_same_nodes_on_fixed_positions() {
    let cases: [(&str, &[i64]); 6] = [
        ("6x6", &[1, 15, 8, 22, 16, 21]),
        ("misere", &[5]),
        ("15x15", &[182, 154, 139, 197, 137]),
        ("9x9", &[41, 31, 42, 43]),
        ("ultimate", &[41, 31]),
        (
            "ultimate",
            &[41, 49, 55, 1, 3, 9, 25, 75, 70, 29, 24, 72, 53, 77, 67, 37, 39, 35, 15, 43],
        ),
    ];
    let nodes = cases.map(|(name, moves)| {
        let mut solver = Solver::new();
        solver.evaluate(game(preset(name), moves.iter().copied()).position());
        solver.nodes()
    });
    assert_eq!(nodes, [369, 320, 65360, 168015, 249898, 381377]);
}

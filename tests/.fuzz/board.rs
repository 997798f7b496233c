//! No text makes the board parser panic, and whatever it accepts reads back from its own picture.

#![no_main]

mod harness;

use tictactoe_engine::{Board, Game, Position, Rules, Shape};

/// The most that the reader tries its conventions on, and the most that a request can give it.
const LIMITS: [usize; 2] = [6000, 16 * 1024];

fn check(text: &str) {
    assert!(Board::read(text, Shape::new(4, 3)).ok().is_none_or(|board| board.size() == 4));
    let Ok(board) = text.parse::<Board>() else { return };
    assert_eq!(board.to_string().parse(), Ok(board));
    for position in Rules::ALL.iter().flat_map(|&rules| Position::new(rules, board, None, None)) {
        let game = Game::try_from(position).unwrap();
        assert_eq!(Game::from_id(&game.id()), Ok(game));
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let bytes = harness::stretched(input, LIMITS[input.len() % 2]);
    harness::as_a_worker(|| check(&String::from_utf8_lossy(&bytes)));
});

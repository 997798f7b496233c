//! No bytes make the readers of game files panic, and whatever they accept reads back.

#![no_main]

mod harness;

use tictactoe_engine::{Game, Record, RecordError};

const STARTS: [(&str, &str); 3] = [("", ""), ("(;GM[4]", ")"), ("Piskvorky 20x20, 0:0, 0\n", "")];
const LONGEST_REFUSAL: usize = 400;

fn open(file: &[u8]) -> Result<Game, RecordError> {
    Record::read_bytes(file, Some(1))?.game(None)
}

fn check(file: &[u8]) {
    match open(file) {
        Ok(game) => {
            for saved in [game.sgf(), game.psq()].into_iter().flatten() {
                assert_eq!(open(saved.as_bytes()), Ok(game));
            }
        }
        Err(error) => {
            let refusal = error.to_string();
            assert!(refusal.len() <= LONGEST_REFUSAL && !refusal.contains('\n'), "{refusal}");
        }
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, input)) = input.split_first() else { return };
    let (start, end) = STARTS[usize::from(choice) % STARTS.len()];
    let middle = harness::stretched(input, Record::MAX_BYTES - start.len() - end.len());
    let file = [start.as_bytes(), &middle, end.as_bytes()].concat();
    harness::as_a_worker(|| check(&file));
});

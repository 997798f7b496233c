//! No text makes the readers of game files panic, and whatever they accept reads back.

#![no_main]

use tictactoe_engine::{Game, Mark, Record, RecordError};

fn open(text: &str) -> Result<Game, RecordError> {
    let record = Record::read(text, Some(1))?;
    record.play(Game::new(record.rules(None, None, None)?, Mark::X))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for start in ["", "(;GM[4]", "Piskvorky 20x20, 0:0, 0\n"] {
        let Ok(game) = open(&format!("{start}{}", String::from_utf8_lossy(bytes))) else {
            continue;
        };
        if let Some(sgf) = game.sgf() {
            assert_eq!(open(&sgf), Ok(game));
        }
    }
});

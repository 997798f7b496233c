//! Made-up game ids, for the property tests and the fuzzer.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use tictactoe_engine::{Game, Position};

/// Gives `content` a right checksum, so that the checks behind it are reached.
pub fn sealed(content: &[u8]) -> String {
    let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(content);
    BASE64.encode([content, &checksum.to_le_bytes()].concat())
}

pub fn assert_legal_and_canonical(id: &str) {
    let Ok(game) = Game::from_id(id) else { return };
    assert_eq!(game.id(), id);
    let now = game.position();
    if !now.rules().variant().starts_from_a_board() {
        return assert!(game.start().board().taken().is_empty());
    }
    // A board does not show which mark came last, and so no foul.
    if now.foul().is_none() {
        assert_eq!(
            Position::new(now.rules(), now.board(), Some(now.first()), now.turn()),
            Ok(*now)
        );
    }
    assert_eq!(now.board().taken().len(), game.start().board().taken().len() + game.moves().len());
}

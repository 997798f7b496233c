use std::fmt;

use rand::RngExt;

/// Crockford's base 32, which leaves out the letters that pass for digits or for each other.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH: usize = 8;

/// Names a room with 40 random bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RoomCode([u8; LENGTH]);

impl RoomCode {
    pub fn random() -> Self {
        let mut rng = rand::rng();
        Self(std::array::from_fn(|_| ALPHABET[rng.random_range(0..ALPHABET.len())]))
    }

    /// Reads a code as it is typed by ear: in any case, grouped, or with O for 0 and I or L for 1.
    pub fn parse(text: &str) -> Option<Self> {
        let symbols = text.bytes().filter(|byte| !b" -".contains(byte)).map(|byte| {
            match byte.to_ascii_uppercase() {
                b'O' => Some(b'0'),
                b'I' | b'L' => Some(b'1'),
                symbol => ALPHABET.contains(&symbol).then_some(symbol),
            }
        });
        symbols.collect::<Option<Vec<u8>>>()?.try_into().ok().map(Self)
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.0))
    }
}

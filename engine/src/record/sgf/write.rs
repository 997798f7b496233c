use crate::{
    game::{Game, Shape, Variant},
    record::fits_a_file,
};

impl Game {
    /// The game as an SGF file, if it is five in a row from the empty board. The opener is Black.
    pub fn sgf(&self) -> Option<String> {
        if !fits_a_file(self) {
            return None;
        }
        let rules = self.position().rules();
        let Shape { width, height } = rules.shape();
        let size = if width == height { width.to_string() } else { format!("{width}:{height}") };
        let rule =
            if rules.variant() == Variant::Standard { "freestyle" } else { rules.variant().name() };
        let mut text = format!("(;FF[4]GM[4]SZ[{size}]RU[{rule}]");
        match self.position().winner() {
            Some(winner) if winner == self.position().first() => text += "RE[B+]",
            Some(_) => text += "RE[W+]",
            None if self.position().turn().is_none() => text += "RE[0]",
            None => {}
        }
        for (&cell, colour) in self.moves().iter().zip(['B', 'W'].into_iter().cycle()) {
            let (row, col) = rules.shape().place(cell);
            text += &format!("\n;{colour}[{}{}]", char::from(b'a' + col), char::from(b'a' + row));
        }
        Some(text + ")\n")
    }
}

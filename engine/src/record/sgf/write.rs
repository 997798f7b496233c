use crate::{
    game::{Game, Mark, Shape},
    record::rule_name,
};

impl Game {
    /// The game as an SGF file, if it is five in a row from the empty board. The opener is Black.
    pub fn sgf(&self) -> Option<String> {
        let rule = rule_name(self)?;
        let shape = self.position().rules().shape();
        let Shape { width, height } = shape;
        let size = if width == height { width.to_string() } else { format!("{width}:{height}") };
        let mut text = format!("(;FF[4]GM[4]SZ[{size}]RU[{rule}]");
        if self.position().first() == Mark::O {
            text += "FIRST[O]";
        }
        match self.position().winner() {
            Some(winner) if winner == self.position().first() => text += "RE[B+]",
            Some(_) => text += "RE[W+]",
            None if self.position().turn().is_none() => text += "RE[0]",
            None => {}
        }
        for (&cell, colour) in self.moves().iter().zip(['B', 'W'].into_iter().cycle()) {
            let (row, col) = shape.place(cell);
            text += &format!("\n;{colour}[{}{}]", char::from(b'a' + col), char::from(b'a' + row));
        }
        Some(text + ")\n")
    }
}

use crate::{
    game::{Cell, Game, Mark, Shape},
    record::{EndedBy, GameInfo, Notes, info::on_one_line, notes::Remark, rule_name},
};

impl Game {
    /// The game as an SGF file, if it is five in a row from the empty board. The opener is Black.
    pub fn sgf(&self) -> Option<String> {
        self.annotated_sgf(&Notes::default())
    }

    /// The same with `notes`. The better move of each comment is a variation.
    pub fn annotated_sgf(&self, notes: &Notes) -> Option<String> {
        let shape = self.position().rules().shape();
        let mut text = format!("(;{}", self.root(notes)?);
        let mut variations = Vec::new();
        for (index, &cell) in self.moves().iter().enumerate() {
            let colour = ['B', 'W'][index % 2];
            let node = |cell| format!(";{colour}[{}]", point(shape, cell));
            let Some(comment) = notes.comments.iter().find(|comment| comment.number == index + 1)
            else {
                text += &format!("\n{}", node(cell));
                continue;
            };
            let badness = if comment.is_blunder { 2 } else { 1 };
            text += &format!("\n({}BM[{badness}]{}", node(cell), remark(shape, &comment.remark));
            let advice = remark(shape, &comment.on_the_better_move);
            variations.push(format!(")\n({}{advice})", node(comment.better_move)));
        }
        // The game itself is the first branch at every fork, so the last fork closes first.
        text.extend(variations.into_iter().rev());
        Some(text + ")\n")
    }

    fn root(&self, notes: &Notes) -> Option<String> {
        let rule = rule_name(self)?;
        let Shape { width, height } = self.position().rules().shape();
        let size = if width == height { width.to_string() } else { format!("{width}:{height}") };
        let black = self.position().first();
        let white = black.opponent();
        let info = notes.info.clone().with_the_result_of(self);
        let legend = format!(
            "{black} is Black and {white} is White. Cells are named from a1 at the top left."
        );
        let properties = [
            ("FIRST", (black == Mark::O).then(|| black.to_string())),
            ("PB", info.name_of(black).map(str::to_owned)),
            ("PW", info.name_of(white).map(str::to_owned)),
            ("DT", info.date.clone()),
            ("TM", notes.game_seconds.map(|seconds| seconds.to_string())),
            ("OT", notes.overtime.clone()),
            ("RE", result(&info, black)),
            ("C", (!notes.comments.is_empty()).then_some(legend)),
        ];
        let mut said = String::new();
        for (name, value) in properties {
            said.extend(value.map(|value| format!("{name}[{}]", escaped(&value))));
        }
        let charset = if *notes == Notes::default() { "" } else { "CA[UTF-8]" };
        Some(format!("FF[4]GM[4]{charset}SZ[{size}]RU[{rule}]{said}"))
    }
}

fn result(info: &GameInfo, black: Mark) -> Option<String> {
    let Some(winner) = info.winner else {
        let is_drawn = matches!(info.ended_by, Some(EndedBy::Agreement | EndedBy::FullBoard));
        return is_drawn.then(|| "0".to_owned());
    };
    let colour = if winner == black { 'B' } else { 'W' };
    let cause = match info.ended_by {
        Some(EndedBy::Resignation) => "R",
        Some(EndedBy::Timeout) => "T",
        Some(EndedBy::Forfeit | EndedBy::Foul) => "F",
        Some(EndedBy::Line | EndedBy::FullBoard | EndedBy::Agreement) | None => "",
    };
    Some(format!("{colour}+{cause}"))
}

/// Most viewers count rows from the bottom, so the cells that the text names carry those names.
fn remark(shape: Shape, remark: &Remark) -> String {
    let mut text = format!("C[{}]", escaped(&remark.text));
    if !remark.labels.is_empty() {
        text += "LB";
    }
    for (cell, label) in &remark.labels {
        text += &format!("[{}:{label}]", point(shape, *cell));
    }
    text
}

fn point(shape: Shape, cell: Cell) -> String {
    let (row, col) = shape.place(cell);
    format!("{}{}", char::from(b'a' + col), char::from(b'a' + row))
}

/// An opening bracket needs no escape, but with one it cannot be taken for the start of a property.
fn escaped(text: &str) -> String {
    on_one_line(text).replace('\\', r"\\").replace(']', r"\]").replace('[', r"\[")
}

//! A report as the comments of a game file.

use super::{Grade, Report};
use crate::{
    game::{CellSet, Rules},
    record::{Comment, Remark},
};

impl Report {
    /// One for each inaccuracy or worse, for the [`Notes`](crate::Notes) of a file.
    pub fn comments(&self, rules: Rules) -> Vec<Comment> {
        let mut comments = Vec::new();
        for (number, played) in (self.from..).zip(&self.moves) {
            let Some(better) = played.better() else { continue };
            let mut grade = played.grade.name().to_owned();
            grade[..1].make_ascii_uppercase();
            comments.push(Comment {
                number,
                is_blunder: played.grade == Grade::Blunder,
                remark: remark(format!("{grade}. {}", played.text(rules)), rules),
                better_move: better.cell,
                on_the_better_move: remark(better.text(rules), rules),
            });
        }
        comments
    }
}

fn remark(text: String, rules: Rules) -> Remark {
    let words = text.split(|char: char| !char.is_ascii_alphanumeric());
    let labels = words.filter(|word| word.ends_with(|last: char| last.is_ascii_digit()));
    let cells: CellSet = labels.filter_map(|label| rules.labelled(label)).collect();
    Remark { labels: cells.iter().map(|cell| (cell, rules.label(cell))).collect(), text }
}

//! The Smart Game Format, in which five in a row is game 4. A cell is two letters, its column and
//! its row from `aa` at the top left.

use std::collections::{BTreeSet, HashSet};

use sgf_parse::{Color, GameTree, SgfNode, unknown_game::Prop};

use super::{Record, RecordError, Rule, fits_a_file};
use crate::game::{CellRef, Game, Shape, Variant};

const FIVE_IN_A_ROW: i64 = 4;
const GO: i64 = 1;
const USUAL_SIDE: u8 = 15;
/// On a board no larger than Go's, `tt` is a pass.
const GO_SIDE: u8 = 19;
const MOST_SHOWN_CHARS: usize = 24;

/// A row and a column, from 1.
type Point = (i64, i64);

/// The stones of the main line.
#[derive(Default)]
struct Stones {
    black_set_up: BTreeSet<Point>,
    white_set_up: BTreeSet<Point>,
    moves: Vec<(Color, Point)>,
}

pub(super) fn read(game: &str) -> Result<Record, RecordError> {
    // Below a root of game 4, the parser leaves cells as text even if the file calls itself Go.
    let trees = sgf_parse::parse(&format!("(;GM[4]{game})"));
    let trees = trees.map_err(|error| RecordError::Damaged(error.to_string().to_lowercase()))?;
    let Some(GameTree::Unknown(wrapper)) = trees.first() else {
        return Err(RecordError::NotARecord);
    };
    let root = wrapper.children().next().ok_or(RecordError::NotARecord)?;
    let (width, height) = size(root)?;
    let has_tt = width.max(height) > GO_SIDE.into();
    let mut stones = Stones::default();
    for property in root.main_variation().flat_map(SgfNode::properties) {
        stones.add(property, has_tt)?;
    }
    Ok(Record { width, height, rule: rule(root), moves: stones.in_turns()? })
}

fn size(root: &SgfNode<Prop>) -> Result<(i64, i64), RecordError> {
    let side = match (root.get_property("SZ"), root.get_property("GM")) {
        (Some(&Prop::SZ((width, height))), _) => return Ok((width.into(), height.into())),
        (Some(other), _) => {
            return Err(RecordError::Damaged(format!("{} is no size of a board", shown(other))));
        }
        (None, Some(Prop::GM(GO))) => GO_SIDE,
        (None, _) => USUAL_SIDE,
    };
    Ok((side.into(), side.into()))
}

fn rule(root: &SgfNode<Prop>) -> Rule {
    if let Some(game) = root.get_property("GM").filter(|&game| *game != Prop::GM(FIVE_IN_A_ROW)) {
        return Rule::Other(shown(game));
    }
    let Some(property @ Prop::RU(name)) = root.get_property("RU") else {
        return Rule::Ours(Variant::Standard);
    };
    let name: String =
        name.text.to_lowercase().chars().filter(char::is_ascii_alphanumeric).collect();
    // The numbers are those of Gomocup's protocol, whose "standard" is exactly five.
    match name.as_str() {
        "" | "0" | "freestyle" | "gomoku" => Rule::Ours(Variant::Standard),
        "1" | "standard" | "exactfive" | "exactlyfive" => Rule::Ours(Variant::ExactFive),
        "9" | "caro" => Rule::Ours(Variant::Caro),
        _ => Rule::Other(shown(property)),
    }
}

fn shown(property: &Prop) -> String {
    property.to_string().chars().take(MOST_SHOWN_CHARS).collect()
}

impl Stones {
    fn add(&mut self, property: &Prop, has_tt: bool) -> Result<(), RecordError> {
        let number = self.black_set_up.len() + self.white_set_up.len() + self.moves.len() + 1;
        let no_cell = || {
            RecordError::Damaged(format!("{}, at move {number}, names no cell", shown(property)))
        };
        match property {
            Prop::B(cell) | Prop::W(cell) => {
                if cell.trim().is_empty() || cell == "tt" && !has_tt {
                    return Err(RecordError::Pass(number));
                }
                let colour =
                    if matches!(property, Prop::B(_)) { Color::Black } else { Color::White };
                self.moves.push((colour, point(cell).ok_or_else(no_cell)?));
            }
            Prop::AB(_) | Prop::AW(_) if !self.moves.is_empty() => return Err(RecordError::SetUp),
            Prop::AB(_) | Prop::AW(_) if number > Shape::MAX_CELLS => {
                return Err(RecordError::SetUp);
            }
            Prop::AB(cells) => self.black_set_up.extend(points(cells).ok_or_else(no_cell)?),
            Prop::AW(cells) => self.white_set_up.extend(points(cells).ok_or_else(no_cell)?),
            Prop::AE(_) => return Err(RecordError::SetUp),
            Prop::Invalid(name, _) if ["B", "W", "AB", "AW"].contains(&name.as_str()) => {
                return Err(no_cell());
            }
            _ => {}
        }
        Ok(())
    }

    /// The set-up stones as if played in turns, and then the moves.
    fn in_turns(self) -> Result<Vec<CellRef>, RecordError> {
        let white_opens = match self.black_set_up.len().cmp(&self.white_set_up.len()) {
            std::cmp::Ordering::Equal => matches!(self.moves.first(), Some((Color::White, _))),
            order => order.is_lt(),
        };
        let (first, second) = match white_opens {
            true => (self.white_set_up, self.black_set_up),
            false => (self.black_set_up, self.white_set_up),
        };
        if first.len() > second.len() + 1 {
            return Err(RecordError::SetUp);
        }
        let mut points = Vec::new();
        let mut replies = second.into_iter();
        for point in first {
            points.push(point);
            points.extend(replies.next());
        }
        let set_up = points.len();
        for (colour, point) in self.moves {
            let is_whites_turn = white_opens == points.len().is_multiple_of(2);
            if (colour == Color::White) != is_whites_turn {
                return Err(if points.len() == set_up {
                    RecordError::SetUp
                } else {
                    RecordError::OutOfTurn(points.len() + 1)
                });
            }
            points.push(point);
        }
        Ok(points.into_iter().map(|(row, col)| CellRef::RowCol(row, col)).collect())
    }
}

fn point(text: &str) -> Option<Point> {
    let number = |letter: u8| letter.is_ascii_lowercase().then(|| i64::from(letter - b'a') + 1);
    let &[col, row] = text.trim().as_bytes() else { return None };
    Some((number(row)?, number(col)?))
}

/// Single cells, and rectangles such as `aa:cb`. `None` too if they are more than any board has.
fn points(list: &HashSet<String>) -> Option<Vec<Point>> {
    let mut points = Vec::new();
    for item in list {
        let (from, to) = item.split_once(':').unwrap_or((item, item));
        let (top, left) = point(from)?;
        let (bottom, right) = point(to)?;
        points.extend((top..=bottom).flat_map(|row| (left..=right).map(move |col| (row, col))));
        if points.len() > Shape::MAX_CELLS {
            return None;
        }
    }
    Some(points)
}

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

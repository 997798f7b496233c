//! The one description of a game's picture, which SVG and PNG both follow.

use super::{Annotations, column_letter, is_labelled};
use crate::game::{Cell, CellSet, Game, Mark, Position, Status, SubBoard, Variant, ultimate};

/// Red, green, blue and opacity.
pub(super) type Colour = [u8; 4];
pub(super) type Point = (f32, f32);

const X_COLOUR: Colour = [0xc8, 0x40, 0x2b, 255];
const O_COLOUR: Colour = [0x0f, 0x6f, 0x86, 255];
const INK: Colour = [0x26, 0x22, 0x1c, 255];
const FAINT_INK: Colour = [0x7a, 0x72, 0x63, 255];
const PAPER: Colour = [0xe9, 0xe2, 0xd3, 255];
const TILE: Colour = [0xff, 0xfd, 0xf8, 255];
const CLOSED_TILE: Colour = [0xf1, 0xec, 0xe0, 255];
const WINNING_TILE: Colour = [0xff, 0xe9, 0xa8, 255];
const LOSING_TILE: Colour = [0xf6, 0xc9, 0xc0, 255];
const INVITING: Colour = [0x3f, 0x9a, 0x4c, 255];
const FORBIDDING: Colour = [0x8c, 0x1d, 0x18, 255];
const HIGHLIGHT: Colour = [0x8a, 0x3f, 0xd0, 255];
/// A mark under a number is this opaque, so that the number can be read.
const NUMBERED_OPACITY: u8 = 80;
const MARGIN: f32 = 10.0;

pub(super) struct Drawing {
    pub size: Point,
    pub caption: String,
    /// Back to front.
    pub figures: Vec<Figure>,
}

pub(super) struct Figure {
    /// What it shows, for a stylesheet. It may be empty.
    pub class: &'static str,
    pub form: Form,
    pub colour: Colour,
    /// The width of its outline; without one it is filled.
    pub stroke: Option<f32>,
}

pub(super) enum Form {
    Box {
        centre: Point,
        size: Point,
        radius: f32,
    },
    Ring {
        centre: Point,
        radius: f32,
    },
    Segments(Vec<[Point; 2]>),
    /// Digits, or one of the letters a to t.
    Label {
        centre: Point,
        height: f32,
        text: String,
    },
}

#[derive(Clone, Copy)]
enum Layout {
    Grid,
    SubBoards,
}

impl Layout {
    fn of(variant: Variant) -> Self {
        match variant {
            Variant::Standard
            | Variant::Misere
            | Variant::Vanishing
            | Variant::ExactFive
            | Variant::Caro
            | Variant::Renju => Self::Grid,
            Variant::Ultimate => Self::SubBoards,
        }
    }
}

struct Artist<'a> {
    position: &'a Position,
    /// From one cell to the next.
    pitch: f32,
    /// Where the first cell begins.
    inset: f32,
    /// What every third row and column adds.
    gutter: f32,
    figures: Vec<Figure>,
}

impl Drawing {
    pub fn of(game: &Game, annotations: Annotations) -> Self {
        let position = game.position();
        let shape = game.position().rules().shape();
        let pitch = if is_labelled(shape) {
            (660 / u32::from(shape.longer_side())).min(64) as f32
        } else {
            100.0
        };
        let inset = if is_labelled(shape) { MARGIN + 24.0 } else { MARGIN };
        let gutter = match Layout::of(position.rules().variant()) {
            Layout::Grid => 0.0,
            Layout::SubBoards => 12.0,
        };
        let mut artist = Artist { position, pitch, inset, gutter, figures: Vec::new() };
        let [width, height] =
            [shape.width, shape.height].map(|side| artist.along(side - 1) + pitch / 2.0 + MARGIN);
        let paper =
            Form::Box { centre: (width / 2.0, height / 2.0), size: (width, height), radius: 22.0 };
        artist.add("", paper, PAPER, None);
        let numbered = if annotations.numbers { game.moves() } else { &[] };
        artist.draw_cells(numbered);
        if is_labelled(shape) {
            artist.draw_labels();
        }
        artist.draw_sub_boards();
        artist.draw_forbidden_cells();
        if let Some(&last) = game.moves().last() {
            artist.add(
                "last-move",
                square(artist.centre(last), 0.92 * pitch),
                INK,
                Some(0.02 * pitch + 1.0),
            );
        }
        artist.draw_ending_lines();
        artist.draw_numbers(numbered);
        artist.draw_highlight(annotations.highlight);
        Self { size: (width, height), caption: game.caption(), figures: artist.figures }
    }
}

impl Game {
    /// One line that says how the game stands, as its picture's title does.
    pub fn caption(&self) -> String {
        let standing = match self.position().status() {
            Status::InProgress { turn } => format!("{turn} to move"),
            Status::Won { winner, .. } => match self.position().foul() {
                Some(foul) => format!("{foul}, so {winner} wins"),
                None => format!("{winner} wins"),
            },
            Status::Draw => "a draw".to_owned(),
        };
        match self.last_move() {
            Some((mark, cell)) => format!(
                "Tic-tac-toe: {mark} took cell {}, {standing}",
                self.position().rules().label(cell)
            ),
            None => format!("Tic-tac-toe: {standing}"),
        }
    }
}

fn square(centre: Point, side: f32) -> Form {
    Form::Box { centre, size: (side, side), radius: (0.14 * side).min(13.0) }
}

fn faded([red, green, blue, _]: Colour, opacity: u8) -> Colour {
    [red, green, blue, opacity]
}

impl Artist<'_> {
    fn draw_cells(&mut self, numbered: &[Cell]) {
        let position = self.position;
        let pitch = self.pitch;
        let playable = position.legal_moves().or(position.board().free());
        for cell in position.rules().cells().iter() {
            let centre = self.centre(cell);
            let mark = position.board().mark_at(cell);
            let tile = match mark {
                _ if !position.winning_cells().contains(cell) => {
                    if mark.is_some() || playable.contains(cell) { TILE } else { CLOSED_TILE }
                }
                Some(_) if mark != position.winner() && position.sub_boards().is_none() => {
                    LOSING_TILE
                }
                _ => WINNING_TILE,
            };
            self.add("", square(centre, 0.92 * pitch), tile, None);
            let is_vanishing = position.vanishing_cell() == Some(cell);
            if let Some(mark) = mark {
                let opacity = if numbered.contains(&cell) { NUMBERED_OPACITY } else { u8::MAX };
                let class = if mark == Mark::X { "x" } else { "o" };
                self.draw_mark(
                    mark,
                    centre,
                    pitch,
                    if is_vanishing { ("vanishing", 70) } else { (class, opacity) },
                );
            } else if !is_labelled(position.rules().shape()) {
                self.add(
                    "",
                    Form::Label { centre, height: 22.0, text: cell.to_string() },
                    FAINT_INK,
                    None,
                );
            }
        }
    }

    fn draw_mark(
        &mut self,
        mark: Mark,
        (x, y): Point,
        size: f32,
        (class, opacity): (&'static str, u8),
    ) {
        let arm = 0.22 * size;
        let cross = vec![
            [(x - arm, y - arm), (x + arm, y + arm)],
            [(x + arm, y - arm), (x - arm, y + arm)],
        ];
        let (form, colour) = match mark {
            Mark::X => (Form::Segments(cross), X_COLOUR),
            Mark::O => (Form::Ring { centre: (x, y), radius: 0.25 * size }, O_COLOUR),
        };
        self.add(class, form, faded(colour, opacity), Some(0.11 * size.min(200.0)));
    }

    /// In the vanishing game a cell shows the number of its latest move, if that mark still stands.
    fn draw_numbers(&mut self, moves: &[Cell]) {
        let mut unnumbered = self.position.board().taken();
        for (index, &cell) in moves.iter().enumerate().rev() {
            if unnumbered.contains(cell) {
                unnumbered = unnumbered - cell;
                let text = (index + 1).to_string();
                let label =
                    Form::Label { centre: self.centre(cell), height: 0.45 * self.pitch, text };
                self.add("number", label, INK, None);
            }
        }
    }

    fn draw_highlight(&mut self, cells: CellSet) {
        for cell in (cells & self.position.rules().cells()).iter() {
            let side = 0.86 * self.pitch;
            self.add("", square(self.centre(cell), side), faded(HIGHLIGHT, 40), None);
            self.add(
                "highlight",
                square(self.centre(cell), side),
                HIGHLIGHT,
                Some(0.05 * self.pitch + 1.0),
            );
        }
    }

    fn draw_labels(&mut self) {
        let shape = self.position.rules().shape();
        let edge = self.inset / 2.0 + 1.0;
        let columns =
            (0..shape.width).map(|col| ((self.along(col), edge), column_letter(col).to_string()));
        let rows = (0..shape.height).map(|row| ((edge, self.along(row)), (row + 1).to_string()));
        let labels: Vec<_> = columns.chain(rows).collect();
        for (centre, text) in labels {
            self.add("", Form::Label { centre, height: 18.0, text }, FAINT_INK, None);
        }
    }

    fn draw_sub_boards(&mut self) {
        let legal = self.position.legal_moves();
        for (sub, standing) in (0..).zip(self.position.sub_boards().into_iter().flatten()) {
            let centre = self.centre(ultimate::cell_at(sub, 4));
            let side = 3.0 * self.pitch;
            if standing != SubBoard::Open {
                self.add("", square(centre, side), faded(TILE, 170), None);
            }
            if let SubBoard::Won(mark) = standing {
                self.draw_mark(mark, centre, 1.3 * side, ("sub-board-winner", 230));
            } else if ultimate::places(legal, sub) != 0 {
                self.add("playable", square(centre, side + 3.0), INVITING, Some(4.0));
            }
        }
    }

    /// As a no-entry sign, since a cross or a ring would read as a mark.
    fn draw_forbidden_cells(&mut self) {
        for cell in self.position.forbidden_cells().iter() {
            let centre = self.centre(cell);
            let side = 0.46 * self.pitch;
            let disc = Form::Box { centre, size: (side, side), radius: side / 2.0 };
            let bar = Form::Box { centre, size: (0.7 * side, 0.2 * side), radius: 1.0 };
            self.add("forbidden", disc, FORBIDDING, None);
            self.add("", bar, TILE, None);
        }
    }

    fn draw_ending_lines(&mut self) {
        let position = self.position;
        let ending = self.position.winning_cells();
        let lines: Vec<CellSet> = match Layout::of(position.rules().variant()) {
            Layout::Grid => position.rules().lines().to_vec(),
            Layout::SubBoards => {
                let middles = |line: u16| {
                    (0..9)
                        .filter(move |sub| line >> sub & 1 == 1)
                        .map(|sub| ultimate::cell_at(sub, 4))
                };
                ultimate::LINES.into_iter().map(|line| middles(line).collect()).collect()
            }
        };
        for line in lines.into_iter().filter(|&line| ending.covers(line)) {
            let Some((from, to)) = line.first().zip(line.iter().last()) else { continue };
            let stroke = Form::Segments(vec![[self.centre(from), self.centre(to)]]);
            self.add(
                "winning-line",
                stroke,
                INK,
                Some(0.04 * self.pitch + 2.0 + self.gutter / 2.0),
            );
        }
    }

    fn centre(&self, cell: Cell) -> Point {
        let (row, col) = self.position.rules().shape().place(cell);
        (self.along(col), self.along(row))
    }

    fn along(&self, step: u8) -> f32 {
        self.inset + (f32::from(step) + 0.5) * self.pitch + f32::from(step / 3) * self.gutter
    }

    fn add(&mut self, class: &'static str, form: Form, colour: Colour, stroke: Option<f32>) {
        self.figures.push(Figure { class, form, colour, stroke });
    }
}

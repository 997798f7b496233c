//! The fouls of renju. The referee and the search both ask here.

use std::fmt;

use super::{Cell, CellSet, DIRECTIONS, Shape};

/// A move of renju's opener that loses at once. If several apply, the first of these names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours at once.
    DoubleFour,
    /// Two threes at once, each of which could become a straight four.
    DoubleThree,
}

impl Foul {
    /// Its name for programs, such as `double_three`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double_four",
            Self::DoubleThree => "double_three",
        }
    }
}

/// As in a sentence: `a double three`.
impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Overline => "an overline",
            Self::DoubleFour => "a double four",
            Self::DoubleThree => "a double three",
        })
    }
}

/// How far from a move a mark can matter: the four others of a five, and the cell past its end.
const REACH: usize = 5;
const MIDDLE: u16 = 1 << REACH;

/// The cells around a move of the opener's along one direction, as bits with the move at [`MIDDLE`].
#[derive(Clone, Copy)]
pub(crate) struct Line {
    pub own: u16,
    pub free: u16,
}

impl Line {
    /// The unbroken marks through the middle.
    fn run(self) -> u16 {
        let after = (self.own >> REACH).trailing_ones();
        let before = (self.own << (16 - REACH)).leading_ones();
        ((1 << (before + after)) - 1) << (REACH as u32 - before)
    }

    fn is_five(self) -> bool {
        self.run().count_ones() == 5
    }

    pub fn is_overline(self) -> bool {
        self.run().count_ones() > 5
    }

    /// The marks of each four. Both ends of a straight one give it once.
    pub fn fours(self) -> impl Iterator<Item = u16> {
        let mut previous = 0;
        (1..=REACH).filter_map(move |at| {
            let five = 0b11111 << at;
            let past_the_ends = 0b1000001 << (at - 1);
            let marks = five & self.own;
            let is_four = self.lacks_one_of(five) && past_the_ends & self.own == 0;
            (is_four && std::mem::replace(&mut previous, marks) != marks).then_some(marks)
        })
    }

    /// Each straight four that one more mark would make.
    pub fn straight_fours(self) -> impl Iterator<Item = u16> {
        (2..=REACH).filter_map(move |at| {
            let four = 0b1111 << at;
            let ends = 0b100001 << (at - 1);
            let past_the_ends = 0b10000001 << (at - 2);
            let is_straight = ends & !self.free == 0 && past_the_ends & self.own == 0;
            (self.lacks_one_of(four) && is_straight).then_some(four)
        })
    }

    fn lacks_one_of(self, cells: u16) -> bool {
        let lacking = cells & !self.own;
        lacking.is_power_of_two() && lacking & self.free != 0
    }
}

/// A board of renju, before a move of the opener's.
#[derive(Clone, Copy)]
pub(crate) struct Umpire {
    pub shape: Shape,
    pub opener: CellSet,
    pub other: CellSet,
}

impl Umpire {
    /// The free cells on which the opener would foul.
    pub fn forbidden_cells(&self) -> CellSet {
        self.crowded_cells().those(|cell| self.foul(cell).is_some())
    }

    /// The foul that a mark on the free `cell` would be.
    pub fn foul(&self, cell: Cell) -> Option<Foul> {
        self.foul_among(cell, self.lines(cell))
    }

    /// The marks of each overline, four or three that makes `cell` this `foul`, with `cell` itself.
    pub fn runs(&self, cell: Cell, foul: Foul) -> Vec<CellSet> {
        let mut runs = Vec::new();
        for (line, direction) in self.lines(cell).into_iter().zip(DIRECTIONS) {
            let cells = |bits| self.cells_of(bits, cell, direction);
            match foul {
                Foul::Overline => runs.extend(line.is_overline().then(|| cells(line.run()))),
                Foul::DoubleFour => runs.extend(line.fours().map(cells)),
                Foul::DoubleThree => runs.extend(self.three(cell, line, direction).map(cells)),
            }
        }
        runs
    }

    fn foul_among(&self, cell: Cell, lines: [Line; 4]) -> Option<Foul> {
        if lines.into_iter().any(Line::is_five) {
            None
        } else if lines.into_iter().any(Line::is_overline) {
            Some(Foul::Overline)
        } else if lines.into_iter().flat_map(Line::fours).count() > 1 {
            Some(Foul::DoubleFour)
        } else if self.has_two_threes(cell, lines) {
            Some(Foul::DoubleThree)
        } else {
            None
        }
    }

    /// It recurses only while the answer is open.
    fn has_two_threes(&self, cell: Cell, lines: [Line; 4]) -> bool {
        let seems_a_three = |line: &Line| line.straight_fours().next().is_some();
        let mut unchecked = lines.into_iter().filter(seems_a_three).count();
        let mut threes = 0;
        for (line, direction) in lines.into_iter().zip(DIRECTIONS) {
            if threes < 2 && threes + unchecked >= 2 && seems_a_three(&line) {
                unchecked -= 1;
                threes += usize::from(self.three(cell, line, direction).is_some());
            }
        }
        threes == 2
    }

    /// The marks of the three on this line, if a move that is neither a foul nor a five makes it a
    /// straight four.
    fn three(&self, cell: Cell, line: Line, direction: (i8, i8)) -> Option<u16> {
        let after = Self { opener: self.opener | cell, ..*self };
        let is_plain = |gap: Cell| {
            let lines = after.lines(gap);
            !lines.into_iter().any(Line::is_five) && after.foul_among(gap, lines).is_none()
        };
        let can_be_made =
            |four: &u16| self.cells_of(four & line.free, cell, direction).iter().all(is_plain);
        line.straight_fours().find(can_be_made).map(|four| four & line.own)
    }

    fn lines(&self, cell: Cell) -> [Line; 4] {
        DIRECTIONS.map(|(down, right)| {
            let mut line = Line { own: MIDDLE, free: 0 };
            let mut add = |bit: u16, at: Cell| match self.opener.contains(at) {
                true => line.own |= bit,
                false => line.free |= bit,
            };
            for (steps, at) in (1..).zip(self.arm(cell, (down, right))) {
                add(MIDDLE << steps, at);
            }
            for (steps, at) in (1..).zip(self.arm(cell, (-down, -right))) {
                add(MIDDLE >> steps, at);
            }
            line
        })
    }

    /// The cells in reach of `cell`, up to the first opposing mark.
    fn arm(&self, cell: Cell, step: (i8, i8)) -> impl Iterator<Item = Cell> {
        self.shape.ray(cell, step).take(REACH).take_while(|&at| !self.other.contains(at))
    }

    /// The cells that the `bits` of a [`Line`] stand for.
    fn cells_of(&self, bits: u16, middle: Cell, (down, right): (i8, i8)) -> CellSet {
        let step = i16::from(down) * i16::from(self.shape.width) + i16::from(right);
        let reach = REACH as i16;
        let steps = (-reach..=reach).filter(|steps| bits >> (steps + reach) & 1 == 1);
        steps.map(|steps| Cell(middle.0.wrapping_add_signed(steps * step))).collect()
    }

    /// The few free cells that have enough marks in line for a foul: two on two lines, or four on one.
    fn crowded_cells(&self) -> CellSet {
        let mut in_line = [[0_u8; 4]; Shape::MAX_CELLS];
        for mark in self.opener.iter() {
            for (nth, (down, right)) in DIRECTIONS.into_iter().enumerate() {
                for step in [(down, right), (-down, -right)] {
                    for at in self.arm(mark, step).take(REACH - 1) {
                        in_line[at.index()][nth] += 1;
                    }
                }
            }
        }
        let pairs = |cell: Cell| in_line[cell.index()].iter().map(|marks| marks / 2).sum::<u8>();
        (self.shape.cells() - self.opener - self.other).those(|cell| pairs(cell) >= 2)
    }
}

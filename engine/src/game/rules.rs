use std::sync::OnceLock;

use super::{Cell, CellRef, CellSet, DIRECTIONS, MEDIUM_BOARD, Shape, Variant};

/// The shape of the board, how many marks in a row make a line on it, and what is played there.
///
/// ```
/// use tictactoe_engine::{Rules, Shape, Variant};
///
/// let wide = Rules::custom(Shape::new(7, 6).unwrap(), None, Variant::Standard)?;
/// assert_eq!((wide.win_length(), wide.is_solved()), (4, false));
/// # Ok::<(), tictactoe_engine::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    shape: Shape,
    win_length: u8,
    variant: Variant,
}

/// Why there are no such rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// A side is not within [`Shape::SIDES`].
    #[error("each side of the board must be from {} to {} cells", Shape::MIN_SIDE, Shape::MAX_SIDE)]
    Size,
    /// The line is shorter than 3, or longer than the board.
    #[error("the win length must be at least 3 and at most the board's longer side, {size}")]
    WinLength {
        /// The longer side that was asked for.
        size: u8,
    },
    /// This variant is not played on such a board, or with such a line.
    #[error("{0} is played {boards}", boards = .0.referee().boards())]
    Variant(Variant),
}

impl Rules {
    /// Three in a row on 3×3.
    pub const CLASSIC: Self = Self::of(3, 3);

    /// The square boards up to 5×5, smallest first. [`Self::custom`] makes the others.
    pub const ALL: &[Self] = &[
        Self::CLASSIC,
        Self::of(4, 3),
        Self::of(4, 4),
        Self::of(5, 3),
        Self::of(5, 4),
        Self::of(5, 5),
    ];

    pub(crate) const fn of(size: u8, win_length: u8) -> Self {
        Self::on(Shape::square(size), win_length)
    }

    pub(crate) const fn on(shape: Shape, win_length: u8) -> Self {
        Self { shape, win_length, variant: Variant::Standard }
    }

    pub(crate) const fn played_as(self, variant: Variant) -> Self {
        Self { variant, ..self }
    }

    /// The standard game on a square board. See [`Self::custom`] for the default `win_length`.
    ///
    /// # Errors
    ///
    /// If `size` is not within [`Shape::SIDES`], or the line does not fit.
    pub fn new(size: i64, win_length: Option<i64>) -> Result<Self, RulesError> {
        Self::custom(Shape::new(size, size).ok_or(RulesError::Size)?, win_length, Variant::Standard)
    }

    /// Any game. Without a `win_length` the shorter side decides: 3 on 3, 4 on 4 to 6, and 5 from
    /// 7 on.
    ///
    /// # Errors
    ///
    /// If the line does not fit the board, or the variant is not played on it.
    pub fn custom(
        shape: Shape,
        win_length: Option<i64>,
        variant: Variant,
    ) -> Result<Self, RulesError> {
        let referee = variant.referee();
        let size = shape.longer_side();
        let win_length = win_length.unwrap_or(referee.default_win_length(shape).into());
        if !(3..=size.into()).contains(&win_length) {
            return Err(RulesError::WinLength { size });
        }
        let rules = Self { shape, win_length: win_length as u8, variant };
        if referee.allows(rules) { Ok(rules) } else { Err(RulesError::Variant(variant)) }
    }

    /// Cells in a row.
    pub fn size(self) -> u8 {
        self.shape.width
    }

    /// The width and the height of the board.
    pub fn shape(self) -> Shape {
        self.shape
    }

    /// Marks in a row that make a line.
    pub fn win_length(self) -> u8 {
        self.win_length
    }

    /// What is played.
    pub fn variant(self) -> Variant {
        self.variant
    }

    /// Every cell of the board.
    pub fn cells(self) -> CellSet {
        self.shape.cells()
    }

    /// Every run of `win_length` cells along a row, a column or a diagonal.
    pub fn lines(self) -> &'static [CellSet] {
        const LENGTHS: usize = (Shape::MAX_SIDE - Shape::MIN_SIDE + 1) as usize;
        static LINES: [OnceLock<Box<[CellSet]>>; LENGTHS.pow(3)] = [const { OnceLock::new() }; _];
        let sides = [self.shape.width, self.shape.height, self.win_length];
        let slot = sides
            .iter()
            .fold(0, |slot, &side| slot * LENGTHS + usize::from(side - Shape::MIN_SIDE));
        LINES[slot].get_or_init(|| self.find_lines())
    }

    /// The row and the column of `cell`, both from 1.
    pub fn row_col(self, cell: Cell) -> (u8, u8) {
        let (row, col) = self.shape.place(cell);
        (row + 1, col + 1)
    }

    /// The cell that is meant, if it lies on the board.
    pub fn cell(self, named: impl Into<CellRef>) -> Option<Cell> {
        self.shape.cell(named.into())
    }

    /// The cells of every line of `held` that runs through `cell`, which is one of them.
    pub(crate) fn lines_through(self, cell: Cell, held: CellSet) -> CellSet {
        if self.shape.area() <= MEDIUM_BOARD {
            // Few lines, and one word each: quicker than a walk, whose branches cannot be foreseen.
            let is_held = |line: &u64| line & !held.narrow() == 0 && line >> cell.0 & 1 == 1;
            let lines = self.lines().iter().map(|line| line.narrow()).filter(is_held);
            return CellSet::from_narrow(lines.fold(0, |all, line| all | line));
        }
        let run = |(down, right): (i8, i8)| {
            let arm = |step| self.shape.ray(cell, step).take_while(move |&at| held.contains(at));
            arm((down, right)).chain(arm((-down, -right)))
        };
        let is_line = |&direction: &_| run(direction).count() + 1 >= self.win_length.into();
        let lines = DIRECTIONS.into_iter().filter(is_line);
        lines.map(|direction| run(direction).collect::<CellSet>() | cell).collect()
    }

    fn find_lines(self) -> Box<[CellSet]> {
        let length = usize::from(self.win_length);
        let line = move |start: Cell, direction| {
            let rest: CellSet = self.shape.ray(start, direction).take(length - 1).collect();
            Some(rest | start).filter(|line| line.len() == length)
        };
        DIRECTIONS
            .into_iter()
            .flat_map(|direction| self.cells().iter().filter_map(move |at| line(at, direction)))
            .collect()
    }
}

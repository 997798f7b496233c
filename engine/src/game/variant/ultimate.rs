//! Nine 3×3 sub-boards. A move's place in its sub-board names the sub-board of the next move.
//!
//! Sub-boards, and the places within one, count 0 to 8 along the rows. A set of either is nine bits.

use super::{Cell, CellSet, Mark, Position, Referee, Rules, Shape, Variant};

const SHAPE: Shape = Shape::square(9);
pub(crate) const ALL_NINE: u16 = 0o777;
pub(crate) const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// How a sub-board of the ultimate game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SubBoard {
    /// It can still be played in.
    Open,
    /// This mark has a line in it.
    Won(Mark),
    /// It is full, and counts for nobody.
    Drawn,
}

pub(super) struct Ultimate;

impl Referee for Ultimate {
    fn name(&self) -> &'static str {
        "ultimate"
    }

    fn boards(&self) -> &'static str {
        "on 9×9, with a win length of 3"
    }

    fn allows(&self, rules: Rules) -> bool {
        rules.shape() == SHAPE && rules.win_length() == 3
    }

    fn default_shape(&self) -> Shape {
        SHAPE
    }

    fn default_win_length(&self, _: Shape) -> u8 {
        3
    }

    fn starts_from_a_board(&self) -> bool {
        false
    }

    fn legal_moves(&self, position: &Position) -> CellSet {
        let is_open = |&sub: &u8| standing(position, sub) == SubBoard::Open;
        let cells = match sent_to(position).filter(is_open) {
            Some(sub) => cells_of(sub),
            None => (0..9).filter(is_open).map(cells_of).collect(),
        };
        cells - position.board.taken()
    }

    fn place(&self, position: &mut Position, mover: Mark, cell: Cell) {
        position.board = position.board.with(mover, cell);
        position.trail.keep_only(cell);
    }

    fn parries(&self, position: &Position, _: Mark) -> CellSet {
        position.parries_among(position.legal_moves())
    }

    fn wins_at_once(&self, position: &Position, side: Mark) -> CellSet {
        sub_board_wins(position, side).those(|cell| {
            let mut after = *position;
            self.place(&mut after, side, cell);
            !self.ending_cells(&after, side, cell).is_empty()
        })
    }

    fn has_hope(&self, position: &Position, mark: Mark) -> bool {
        let theirs = position.board.cells_of(mark.opponent());
        let is_hopeful = |&sub: &u8| match standing(position, sub) {
            SubBoard::Open => lines_within(ALL_NINE & !places(theirs, sub)).next().is_some(),
            closed => closed == SubBoard::Won(mark),
        };
        lines_within((0..9).filter(is_hopeful).fold(0, |all, sub| all | 1 << sub)).next().is_some()
    }

    fn ending_cells(&self, position: &Position, mover: Mark, cell: Cell) -> CellSet {
        if standing(position, locate(cell).0) != SubBoard::Won(mover) {
            return CellSet::EMPTY;
        }
        let won = won_sub_boards(position, mover);
        let in_line = lines_within(won).fold(0, |all, line| all | line);
        (0..9).filter(|sub| in_line >> sub & 1 == 1).map(cells_of).collect()
    }
}

impl Position {
    /// In the ultimate game, how each sub-board stands, left to right and top to bottom.
    pub fn sub_boards(&self) -> Option<[SubBoard; 9]> {
        let is_ultimate = self.rules().variant() == Variant::Ultimate;
        is_ultimate.then(|| std::array::from_fn(|sub| standing(self, sub as u8)))
    }
}

/// The legal moves with which `side` would win a sub-board if it were on turn.
pub(crate) fn sub_board_wins(position: &Position, side: Mark) -> CellSet {
    let own = position.board.cells_of(side);
    position.legal_moves().those(|cell| !sub_board_line(own | cell, cell).is_empty())
}

/// The marks of each two in a row that `side` could still complete in the sub-board `sub`.
pub(crate) fn twos(position: &Position, side: Mark, sub: u8) -> Vec<CellSet> {
    if standing(position, sub) != SubBoard::Open {
        return Vec::new();
    }
    let own = places(position.board.cells_of(side), sub);
    let theirs = places(position.board.cells_of(side.opponent()), sub);
    let held = lines_within(ALL_NINE & !theirs).map(|line| line & own);
    held.filter(|held| held.count_ones() == 2).map(|held| cells_at(sub, held)).collect()
}

/// The open sub-boards that would each give `side` three in a row.
pub(crate) fn deciding_sub_boards(position: &Position, side: Mark) -> Vec<u8> {
    let won = won_sub_boards(position, side);
    let decides = |&sub: &u8| {
        standing(position, sub) == SubBoard::Open && lines_within(won | 1 << sub).next().is_some()
    };
    (0..9).filter(decides).collect()
}

/// How many lines of sub-boards through `sub` hold none that is lost to `side` or drawn.
pub(crate) fn open_lines_through(position: &Position, side: Mark, sub: u8) -> usize {
    let is_open = |&sub: &u8| standing(position, sub) == SubBoard::Open;
    let open = (0..9).filter(is_open).fold(0, |all, sub| all | 1 << sub);
    lines_within(open | won_sub_boards(position, side)).filter(|line| line >> sub & 1 == 1).count()
}

pub(crate) fn won_sub_boards(position: &Position, side: Mark) -> u16 {
    let is_won = |&sub: &u8| standing(position, sub) == SubBoard::Won(side);
    (0..9).filter(is_won).fold(0, |won, sub| won | 1 << sub)
}

/// The lines of `held` in the sub-board of `cell`.
pub(crate) fn sub_board_line(held: CellSet, cell: Cell) -> CellSet {
    let sub = locate(cell).0;
    let in_line = lines_within(places(held, sub)).fold(0, |all, line| all | line);
    cells_at(sub, in_line)
}

fn cells_at(sub: u8, places: u16) -> CellSet {
    (0..9).filter(|place| places >> place & 1 == 1).map(|place| cell_at(sub, place)).collect()
}

/// The cells of the sub-board that the last move named, if it is closed and several others are open.
pub(crate) fn freeing_sub_board(position: &Position) -> Option<CellSet> {
    let open = (0..9).filter(|&sub| standing(position, sub) == SubBoard::Open).count();
    let sub = sent_to(position)?;
    (standing(position, sub) != SubBoard::Open && open > 1).then(|| cells_of(sub))
}

/// The sub-board that the last move named, open or not.
pub(crate) fn sent_to(position: &Position) -> Option<u8> {
    Some(locate(position.trail.newest_first().next()?).1)
}

/// The sub-board of `cell`, and its place there.
pub(crate) fn locate(cell: Cell) -> (u8, u8) {
    let (row, col) = SHAPE.place(cell);
    (row / 3 * 3 + col / 3, row % 3 * 3 + col % 3)
}

pub(crate) fn cell_at(sub: u8, place: u8) -> Cell {
    SHAPE.at(sub / 3 * 3 + place / 3, sub % 3 * 3 + place % 3)
}

/// The places in `sub` that are among `cells`.
pub(crate) fn places(cells: CellSet, sub: u8) -> u16 {
    let from_corner = as_bits(cells) >> cell_at(sub, 0).0;
    (from_corner & 0o7 | from_corner >> 6 & 0o70 | from_corner >> 12 & 0o700) as u16
}

pub(crate) fn lines_within(nine: u16) -> impl Iterator<Item = u16> {
    LINES.into_iter().filter(move |line| line & !nine == 0)
}

fn as_bits(cells: CellSet) -> u128 {
    u128::from(cells.0[1]) << 64 | u128::from(cells.0[0])
}

pub(crate) fn cells_of(sub: u8) -> CellSet {
    CellSet::from_wide(0o007_007_007 << cell_at(sub, 0).0)
}

fn standing(position: &Position, sub: u8) -> SubBoard {
    let has_line =
        |&mark: &Mark| lines_within(places(position.board.cells_of(mark), sub)).next().is_some();
    match [Mark::X, Mark::O].into_iter().find(has_line) {
        Some(winner) => SubBoard::Won(winner),
        None if places(position.board.taken(), sub) == ALL_NINE => SubBoard::Drawn,
        None => SubBoard::Open,
    }
}

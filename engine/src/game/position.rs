use std::cmp::Ordering;

use super::{Board, Cell, CellRef, CellSet, Foul, Mark, Role, Rules, Shape, Trail, Variant};

/// A board that some legal game reaches, with its rules and the mark that opened.
///
/// ```
/// use tictactoe_engine::{Mark, Position, Rules};
///
/// let position = Position::new(Rules::CLASSIC, "XX-/OO-/---".parse()?, None, Some(Mark::O))?;
/// assert_eq!(position.play(6)?.winner(), Some(Mark::O));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    rules: Rules,
    pub(super) board: Board,
    first: Mark,
    status: Status,
    pub(super) foul: Option<Foul>,
    pub(crate) trail: Trail,
}

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// The game goes on.
    InProgress {
        /// Who moves next.
        turn: Mark,
    },
    /// A line has ended it, or in renju a foul.
    Won {
        /// Who has the line; in misère and after a foul, the other side.
        winner: Mark,
        /// Every cell of every completed line, or the marks of the foul.
        cells: CellSet,
    },
    /// No move is left, and nobody has a line.
    Draw,
}

/// Why no legal game reaches a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ImpossibleBoard {
    /// The board is not of the size that the rules name.
    #[error("the board is not of the size that the rules name")]
    WrongSize,
    /// One side has two or more marks more than the other.
    #[error("{0} is more than one mark ahead, but players take turns")]
    TooFarAhead(Mark),
    /// Both sides have a line.
    #[error("both X and O have a line, but the first line ends the game")]
    TwoWinners,
    /// This side has a line, and the other has more marks.
    #[error("{0} has a line and fewer marks, so the game went on after that line")]
    PlayedOnAfterWin(Mark),
    /// No one move completes all of this side's lines.
    #[error("{0} has lines that share no cell, so the game went on after the first of them")]
    SeparateLines(Mark),
    /// The board shows that this mark opened, and the other was named.
    #[error("the board shows that {0} opened")]
    WrongFirst(Mark),
    /// It is this mark's turn, and the other was named.
    #[error("it is {0}'s turn on this board")]
    WrongTurn(Mark),
    /// The board has marks, and in this variant they do not tell the whole state.
    #[error("a board does not tell the whole state of the {0} game, so it starts from its moves")]
    NeedsMoves(Variant),
    /// In renju, whichever mark this side placed last was a foul.
    #[error(
        "{0} opened, and only a foul could have led to this board: an overline, a double four or a double three"
    )]
    OnlyByAFoul(Mark),
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The game is won or drawn.
    #[error("the game is over")]
    GameOver,
    /// The cell holds a mark.
    #[error("cell {0} is taken; choose a free cell")]
    Taken(Cell),
    /// The cell lies off the board.
    #[error("{named} is off the board; choose {}", valid_range(*named, *shape))]
    OffBoard {
        /// The cell as it was named.
        named: CellRef,
        /// The shape of the board.
        shape: Shape,
    },
    /// The cell is free, but its sub-board is closed or is not the one that the last move named.
    #[error("cell {0} is not in a sub-board where this move may go")]
    WrongSubBoard(Cell),
}

fn valid_range(named: CellRef, shape: Shape) -> String {
    let Shape { width, height } = shape;
    let area = u32::from(shape.width) * u32::from(shape.height);
    match named {
        CellRef::Number(_) => format!("a cell from 1 to {area}"),
        CellRef::Index(_) => format!("an index from 0 to {}", area.saturating_sub(1)),
        CellRef::Label(..) => {
            format!("a label from a1 to {}{height}", char::from(b'a' + width.clamp(1, 26) - 1))
        }
        CellRef::RowCol(..) if width == height => format!("a row and a col from 1 to {width}"),
        CellRef::RowCol(..) => format!("a row from 1 to {height} and a col from 1 to {width}"),
    }
}

impl Position {
    /// The empty board, with `first` to move.
    pub fn empty(rules: Rules, first: Mark) -> Self {
        let status = Status::InProgress { turn: first };
        let board = Board::empty(rules.shape());
        Self { rules, board, first, status, foul: None, trail: Trail::EMPTY }
    }

    /// Checks that a legal game reaches `board`.
    ///
    /// `first` (who opened) and `turn` (who moves now) matter only where the board leaves them
    /// open; then X opened by default. `turn` is ignored on a finished board.
    ///
    /// # Errors
    ///
    /// If no legal game does, or the board contradicts `first` or `turn`.
    pub fn new(
        rules: Rules,
        board: Board,
        first: Option<Mark>,
        turn: Option<Mark>,
    ) -> Result<Self, ImpossibleBoard> {
        if board.shape() != rules.shape() {
            return Err(ImpossibleBoard::WrongSize);
        }
        if !rules.variant().starts_from_a_board() && !board.taken().is_empty() {
            return Err(ImpossibleBoard::NeedsMoves(rules.variant()));
        }
        let ahead = mark_ahead(board)?;
        let maker = sole_line_maker(rules, board, ahead)?;
        let finished = maker.is_some() || board.free().is_empty();
        let turn = if finished { None } else { turn };

        let evident_first = ahead.or(maker.map(Mark::opponent));
        let opener = evident_first.or(first).or(turn).unwrap_or_default();
        let referee = rules.variant().referee();
        referee.check_board(board, ahead.or(first).unwrap_or(opener))?;
        if first.is_some_and(|first| first != opener) {
            return Err(ImpossibleBoard::WrongFirst(opener));
        }
        let next = ahead.map_or(opener, Mark::opponent);
        if turn.is_some_and(|turn| turn != next) {
            return Err(ImpossibleBoard::WrongTurn(next));
        }
        let position = Self { board, ..Self::empty(rules, opener) };
        let lines = position.lines_lacking(next.opponent(), 0).collect();
        let status = referee.status(&position, next.opponent(), lines);
        Ok(Self { status, ..position })
    }

    /// The position after the side on turn takes `cell`.
    ///
    /// # Errors
    ///
    /// If the game is over, or `cell` is not one of [`Self::legal_moves`].
    pub fn play(&self, cell: impl Into<CellRef>) -> Result<Self, MoveError> {
        let mut next = *self;
        next.advance(cell.into())?;
        Ok(next)
    }

    /// Plays in place, and returns the cell that was meant.
    pub(super) fn advance(&mut self, named: CellRef) -> Result<Cell, MoveError> {
        let mover = self.turn().ok_or(MoveError::GameOver)?;
        let shape = self.rules.shape();
        match shape.cell(named) {
            Some(cell) if self.legal_moves().contains(cell) => {
                self.place(mover, cell);
                Ok(cell)
            }
            Some(cell) if self.board.taken().contains(cell) => Err(MoveError::Taken(cell)),
            Some(cell) => Err(MoveError::WrongSubBoard(cell)),
            None => Err(MoveError::OffBoard { named, shape }),
        }
    }

    /// Each legal move, with the position that it leads to.
    pub(crate) fn successors(&self) -> impl Iterator<Item = (Cell, Self)> {
        self.legal_moves().iter().map(|cell| (cell, self.after(cell)))
    }

    /// The position after `cell`, which the caller knows to be legal.
    pub(crate) fn after(&self, cell: Cell) -> Self {
        let mut next = *self;
        if let Some(mover) = self.turn() {
            next.place(mover, cell);
        }
        next
    }

    fn place(&mut self, mover: Mark, cell: Cell) {
        let referee = self.rules.variant().referee();
        referee.place(self, mover, cell);
        self.status = referee.status(self, mover, referee.ending_cells(self, mover, cell));
    }

    /// The side on turn; once the game is over, X.
    pub(crate) fn mover(&self) -> Mark {
        self.turn().unwrap_or_default()
    }

    /// The cells of the [mover](Self::mover), and those of the other side.
    pub(crate) fn sides(&self) -> (CellSet, CellSet) {
        let mover = self.mover();
        (self.board.cells_of(mover), self.board.cells_of(mover.opponent()))
    }

    /// How many marks `side` would still place if the board were filled.
    pub(super) fn moves_left_to(&self, side: Mark) -> usize {
        (self.board.free().len() + usize::from(self.turn() == Some(side))) / 2
    }

    /// The rules of the game.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The marks.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The mark that opened.
    pub fn first(&self) -> Mark {
        self.first
    }

    /// How the game stands.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Who moves next, unless the game is over.
    pub fn turn(&self) -> Option<Mark> {
        match self.status {
            Status::InProgress { turn } => Some(turn),
            Status::Won { .. } | Status::Draw => None,
        }
    }

    /// Who has won, if anyone.
    pub fn winner(&self) -> Option<Mark> {
        match self.status {
            Status::Won { winner, .. } => Some(winner),
            Status::InProgress { .. } | Status::Draw => None,
        }
    }

    /// Every cell of every completed line, or the marks of a [foul](Self::foul).
    pub fn winning_cells(&self) -> CellSet {
        match self.status {
            Status::Won { cells, .. } => cells,
            Status::InProgress { .. } | Status::Draw => CellSet::EMPTY,
        }
    }

    /// Whether the game is on, but nobody can win with the moves that are left.
    pub fn is_dead(&self) -> bool {
        let has_hope = |mark| self.rules.variant().referee().has_hope(self, mark);
        self.turn().is_some() && !has_hope(Mark::X) && !has_hope(Mark::O)
    }

    /// The cells that may be played: none if the game is over.
    pub fn legal_moves(&self) -> CellSet {
        if self.turn().is_none() {
            return CellSet::EMPTY;
        }
        self.rules.variant().referee().legal_moves(self)
    }
}

/// The side that has one mark more than the other.
fn mark_ahead(board: Board) -> Result<Option<Mark>, ImpossibleBoard> {
    let x = board.cells_of(Mark::X).len();
    let o = board.cells_of(Mark::O).len();
    let ahead = match x.cmp(&o) {
        Ordering::Greater => Mark::X,
        Ordering::Less => Mark::O,
        Ordering::Equal => return Ok(None),
    };
    if x.abs_diff(o) > 1 { Err(ImpossibleBoard::TooFarAhead(ahead)) } else { Ok(Some(ahead)) }
}

/// The side with a line, provided that the last move can have made all the lines there are.
fn sole_line_maker(
    rules: Rules,
    board: Board,
    ahead: Option<Mark>,
) -> Result<Option<Mark>, ImpossibleBoard> {
    let shared_cells = |mark| {
        // The line of a side that is not ahead can only be that of the side that did not open.
        let role = if ahead == Some(mark) { Role::Opener } else { Role::Other };
        rules.open_lines(board, mark, role, CellSet::is_empty).reduce(|a, b| a & b)
    };
    let (maker, shared) = match (shared_cells(Mark::X), shared_cells(Mark::O)) {
        (None, None) => return Ok(None),
        (Some(_), Some(_)) => return Err(ImpossibleBoard::TwoWinners),
        (Some(shared), None) => (Mark::X, shared),
        (None, Some(shared)) => (Mark::O, shared),
    };
    if ahead == Some(maker.opponent()) {
        Err(ImpossibleBoard::PlayedOnAfterWin(maker))
    } else if shared.is_empty() {
        Err(ImpossibleBoard::SeparateLines(maker))
    } else {
        Ok(Some(maker))
    }
}

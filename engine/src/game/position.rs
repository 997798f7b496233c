use std::cmp::Ordering;

use super::{Board, Cell, CellRef, CellSet, Mark, Rules};

/// A board that some legal game reaches, with its rules and the mark that opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    rules: Rules,
    board: Board,
    first: Mark,
    status: Status,
}

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// The game goes on.
    InProgress {
        /// Who moves next.
        turn: Mark,
    },
    /// One side has a line.
    Won {
        /// Who has it.
        winner: Mark,
        /// Every cell of every completed line.
        cells: CellSet,
    },
    /// The board is full and nobody has a line.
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
    /// The loser has more marks than this winner.
    #[error("{0} has a line and fewer marks, so the game went on after {0} had won")]
    PlayedOnAfterWin(Mark),
    /// No one move completes all of this winner's lines.
    #[error("{0} has lines that share no cell, so the game went on after the first of them")]
    SeparateLines(Mark),
    /// The board shows that this mark opened, and the other was named.
    #[error("the board shows that {0} opened")]
    WrongFirst(Mark),
    /// It is this mark's turn, and the other was named.
    #[error("it is {0}'s turn on this board")]
    WrongTurn(Mark),
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The game is won or drawn.
    #[error("the game is over")]
    GameOver,
    /// The cell lies off the board.
    #[error("{named} is off the board; choose {}", valid_range(*named, *size))]
    OutOfRange {
        /// The cell as it was named.
        named: CellRef,
        /// The size of the board.
        size: u8,
    },
    /// The cell holds a mark.
    #[error("cell {0} is taken; choose a free cell")]
    Taken(Cell),
}

fn valid_range(named: CellRef, size: u8) -> String {
    match named {
        CellRef::Number(_) => format!("a cell from 1 to {}", size * size),
        CellRef::Index(_) => format!("an index from 0 to {}", size * size - 1),
        CellRef::RowCol(..) => format!("a row and a col from 1 to {size}"),
    }
}

impl Position {
    /// The empty board, with `first` to move.
    pub fn empty(rules: Rules, first: Mark) -> Self {
        let status = Status::InProgress { turn: first };
        Self { rules, board: Board::empty(rules.size()), first, status }
    }

    /// Checks that a legal game reaches `board`.
    ///
    /// `first` (who opened) and `turn` (who moves now) matter only where the board leaves them
    /// open; then X opened by default. `turn` is ignored on a finished board.
    pub fn new(
        rules: Rules,
        board: Board,
        first: Option<Mark>,
        turn: Option<Mark>,
    ) -> Result<Self, ImpossibleBoard> {
        if board.size() != rules.size() {
            return Err(ImpossibleBoard::WrongSize);
        }
        let ahead = mark_ahead(board)?;
        let winner = sole_winner(rules, board, ahead)?;
        let finished = winner.is_some() || board.taken() == rules.cells();
        let turn = turn.filter(|_| !finished);

        let evident_first = ahead.or(winner.map(Mark::opponent));
        let opener = evident_first.or(first).or(turn).unwrap_or_default();
        if first.is_some_and(|first| first != opener) {
            return Err(ImpossibleBoard::WrongFirst(opener));
        }
        let next = ahead.map_or(opener, Mark::opponent);
        if turn.is_some_and(|turn| turn != next) {
            return Err(ImpossibleBoard::WrongTurn(next));
        }
        let status = status_after(rules, board, next.opponent());
        Ok(Self { rules, board, first: opener, status })
    }

    /// The position after the side on turn takes `cell`.
    pub fn play(&self, cell: impl Into<CellRef>) -> Result<Self, MoveError> {
        let mover = self.turn().ok_or(MoveError::GameOver)?;
        let (named, size) = (cell.into(), self.rules.size());
        let cell = self.rules.cell(named).ok_or(MoveError::OutOfRange { named, size })?;
        if self.board.taken().contains(cell) {
            return Err(MoveError::Taken(cell));
        }
        Ok(self.after(mover, cell))
    }

    /// Each legal move, with the position that it leads to.
    pub(crate) fn successors(&self) -> impl Iterator<Item = (Cell, Self)> {
        self.legal_moves().iter().filter_map(|cell| Some((cell, self.after(self.turn()?, cell))))
    }

    fn after(&self, mover: Mark, cell: Cell) -> Self {
        let board = self.board.with(mover, cell);
        Self { board, status: status_after(self.rules, board, mover), ..*self }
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

    /// Every cell of every completed line.
    pub fn winning_cells(&self) -> CellSet {
        match self.status {
            Status::Won { cells, .. } => cells,
            Status::InProgress { .. } | Status::Draw => CellSet::EMPTY,
        }
    }

    /// The free cells, or none if the game is over.
    pub fn legal_moves(&self) -> CellSet {
        self.turn().map_or(CellSet::EMPTY, |_| self.rules.cells() - self.board.taken())
    }
}

pub(crate) fn completed_lines(rules: Rules, held: CellSet) -> impl Iterator<Item = CellSet> {
    rules.lines().iter().copied().filter(move |&line| held.covers(line))
}

fn status_after(rules: Rules, board: Board, mover: Mark) -> Status {
    let cells: CellSet = completed_lines(rules, board.cells_of(mover)).collect();
    if !cells.is_empty() {
        Status::Won { winner: mover, cells }
    } else if board.taken() == rules.cells() {
        Status::Draw
    } else {
        Status::InProgress { turn: mover.opponent() }
    }
}

/// The side that has one mark more than the other.
fn mark_ahead(board: Board) -> Result<Option<Mark>, ImpossibleBoard> {
    let (x, o) = (board.cells_of(Mark::X).len(), board.cells_of(Mark::O).len());
    let ahead = match x.cmp(&o) {
        Ordering::Greater => Mark::X,
        Ordering::Less => Mark::O,
        Ordering::Equal => return Ok(None),
    };
    if x.abs_diff(o) > 1 { Err(ImpossibleBoard::TooFarAhead(ahead)) } else { Ok(Some(ahead)) }
}

/// The side with a line, provided that the last move can have made all the lines there are.
fn sole_winner(
    rules: Rules,
    board: Board,
    ahead: Option<Mark>,
) -> Result<Option<Mark>, ImpossibleBoard> {
    let shared_cells = |mark| completed_lines(rules, board.cells_of(mark)).reduce(|a, b| a & b);
    let (winner, shared) = match (shared_cells(Mark::X), shared_cells(Mark::O)) {
        (None, None) => return Ok(None),
        (Some(_), Some(_)) => return Err(ImpossibleBoard::TwoWinners),
        (Some(shared), None) => (Mark::X, shared),
        (None, Some(shared)) => (Mark::O, shared),
    };
    if ahead == Some(winner.opponent()) {
        Err(ImpossibleBoard::PlayedOnAfterWin(winner))
    } else if shared.is_empty() {
        Err(ImpossibleBoard::SeparateLines(winner))
    } else {
        Ok(Some(winner))
    }
}

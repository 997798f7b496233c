use std::hash::{Hash, Hasher};

use super::{Cell, CellRef, ImpossibleBoard, Mark, MoveError, Position, Rules, Shape, Variant};

/// A starting position and the moves played from it.
///
/// A game is a value: [`play`](Self::play) returns a new one and leaves this one as it is.
///
/// ```
/// use tictactoe_engine::{CellRef, Game, Mark, Rules};
///
/// let opened = Game::new(Rules::CLASSIC, Mark::X).play(5)?;
/// let answered = opened.play(CellRef::RowCol(1, 1))?;
/// assert_eq!((answered.previous(), answered.id().as_str()), (Some(opened), "ARsCBABZH7Ib"));
/// # Ok::<(), tictactoe_engine::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Game {
    start: Position,
    position: Position,
    moves: [Cell; Shape::MAX_CELLS],
    played: u16,
}

impl Game {
    /// A game on the empty board, with `first` to move.
    pub fn new(rules: Rules, first: Mark) -> Self {
        Self::starting_at(Position::empty(rules, first))
    }

    fn starting_at(start: Position) -> Self {
        Self { start, position: start, moves: [Cell(0); Shape::MAX_CELLS], played: 0 }
    }

    /// The game after the side on turn takes `cell`.
    ///
    /// # Errors
    ///
    /// As [`Position::play`].
    pub fn play(&self, cell: impl Into<CellRef>) -> Result<Self, MoveError> {
        let mut next = *self;
        next.advance(cell.into())?;
        Ok(next)
    }

    pub(super) fn advance(&mut self, named: CellRef) -> Result<(), MoveError> {
        let cell = self.position.advance(named)?;
        self.record(cell);
        Ok(())
    }

    /// Plays `cell`, which the caller knows to be legal.
    pub(crate) fn push(&mut self, cell: Cell) {
        self.position = self.position.after(cell);
        self.record(cell);
    }

    fn record(&mut self, cell: Cell) {
        self.moves[usize::from(self.played)] = cell;
        self.played += 1;
    }

    /// Where the game began.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Where the game stands.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The cells played since the start, in order.
    pub fn moves(&self) -> &[Cell] {
        &self.moves[..self.played.into()]
    }

    /// The cell played last and its mark, unless nothing was played since the start.
    pub fn last_move(&self) -> Option<(Mark, Cell)> {
        let cell = *self.moves().last()?;
        Some((self.position.board().mark_at(cell)?, cell))
    }

    /// The game one move earlier, unless it stands at its start.
    pub fn previous(&self) -> Option<Self> {
        Some(self.truncated(self.moves().len().checked_sub(1)?))
    }

    /// The game after at most `count` of its moves.
    pub fn truncated(&self, count: usize) -> Self {
        let mut game = Self::starting_at(self.start);
        for &cell in self.moves().iter().take(count) {
            game.push(cell);
        }
        game
    }

    /// For a game of five in a row that is over too soon: a variant of it in which the `later`
    /// moves can all be played too.
    pub fn variant_that_goes_on(&self, later: &[CellRef]) -> Option<Variant> {
        let rules = self.start.rules();
        let replay = |variant| {
            let rules =
                Rules::custom(rules.shape(), Some(rules.win_length().into()), variant).ok()?;
            let first = Some(self.start.first());
            let start = Position::new(rules, self.start.board(), first, None).ok()?;
            let mut moves =
                self.moves().iter().map(|&cell| cell.into()).chain(later.iter().copied());
            moves.try_fold(start, |position, named: CellRef| position.play(named).ok())
        };
        // A line that wins in one of these wins in the standard game and ends renju too, so neither
        // goes on longer.
        [Variant::ExactFive, Variant::Caro].into_iter().find(|&variant| replay(variant).is_some())
    }

    /// Each move, with the position in which it was played.
    pub(crate) fn steps(&self) -> impl Iterator<Item = (Position, Cell)> {
        self.moves().iter().scan(self.start, |position, &cell| {
            let before = *position;
            *position = before.after(cell);
            Some((before, cell))
        })
    }
}

/// The start and the moves tell all, and are a small part of a game's bytes.
impl Hash for Game {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.start.hash(state);
        self.moves().hash(state);
    }
}

/// A game that starts from this position. It fails in the middle of a game whose [board does not
/// tell all of it](super::Variant::starts_from_a_board) and after a foul, since no id could hold that start.
impl TryFrom<Position> for Game {
    type Error = ImpossibleBoard;

    fn try_from(start: Position) -> Result<Self, Self::Error> {
        let variant = start.rules().variant();
        if !variant.starts_from_a_board() && !start.board().taken().is_empty() {
            return Err(ImpossibleBoard::NeedsMoves(variant));
        }
        if start.foul().is_some() {
            return Err(ImpossibleBoard::OnlyByAFoul(start.first()));
        }
        Ok(Self::starting_at(start))
    }
}

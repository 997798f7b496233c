//! Five in a row in which the opener wins only with exactly five, and loses by a [`Foul`].

use super::{
    Cell, CellSet, Mark, Position, Referee, Rules, Shape, Status, Variant, Winning, five,
    five::EXACT_FIVE,
};
use crate::game::{Board, Foul, ImpossibleBoard, Role, foul::Umpire};

pub(super) struct Renju;

impl Referee for Renju {
    fn name(&self) -> &'static str {
        "renju"
    }

    fn boards(&self) -> &'static str {
        EXACT_FIVE.boards()
    }

    fn allows(&self, rules: Rules) -> bool {
        EXACT_FIVE.allows(rules)
    }

    fn default_shape(&self) -> Shape {
        EXACT_FIVE.default_shape()
    }

    /// It looks back one move of the opener's. A longer look would have to try every order of moves.
    fn check_board(&self, board: Board, opener: Mark) -> Result<(), ImpossibleBoard> {
        let umpire = umpire(board, opener);
        let rules = Rules::on(board.shape(), 5);
        let fives = rules.lines().iter().copied().filter(|&line| umpire.opener.covers(line));
        // Only the last move can have made five or more in a row.
        let latest = fives.reduce(|shared, line| shared & line).unwrap_or(umpire.opener);
        let has_a_fair_latest = |other: CellSet| {
            let before = |cell| Umpire { opener: umpire.opener - cell, other, ..umpire };
            latest.iter().any(|cell| before(cell).foul(cell).is_none())
        };
        let is_answered = umpire.opener.len() == umpire.other.len();
        let is_fair = match is_answered {
            true => umpire.other.iter().any(|answer| has_a_fair_latest(umpire.other - answer)),
            false => has_a_fair_latest(umpire.other),
        };
        match is_fair || umpire.opener.is_empty() {
            true => Ok(()),
            false => Err(ImpossibleBoard::OnlyByAFoul(opener)),
        }
    }

    fn place(&self, position: &mut Position, mover: Mark, cell: Cell) {
        if mover == position.first() {
            position.foul = umpire(position.board, mover).foul(cell);
        }
        position.board = position.board.with(mover, cell);
    }

    fn winning(&self, role: Role) -> Winning {
        match role {
            Role::Opener => EXACT_FIVE.winning(role),
            Role::Other => Winning::ANY_RUN,
        }
    }

    fn ending_cells(&self, position: &Position, mover: Mark, cell: Cell) -> CellSet {
        match position.foul {
            Some(foul) => umpire(position.board, mover).runs(cell, foul).into_iter().collect(),
            None => five::winning_lines(position, mover, cell),
        }
    }

    fn parries(&self, position: &Position, mover: Mark) -> CellSet {
        EXACT_FIVE.parries(position, mover) - position.fouls()
    }

    /// The opener's overline wins for the other side. Any other foul leaves it a five to complete.
    fn has_hope(&self, position: &Position, mark: Mark) -> bool {
        let opener = position.first();
        let umpire = umpire(position.board, opener);
        let can_be_filled = |&six: &CellSet| {
            (six & umpire.other).is_empty()
                && (six - umpire.opener).len() <= position.moves_left_to(opener)
        };
        EXACT_FIVE.has_hope(position, mark)
            || mark != opener && Rules::on(umpire.shape, 6).lines().iter().any(can_be_filled)
    }

    fn status(&self, position: &Position, mover: Mark, ending_cells: CellSet) -> Status {
        match position.foul {
            Some(_) => Status::Won { winner: mover.opponent(), cells: ending_cells },
            None => EXACT_FIVE.status(position, mover, ending_cells),
        }
    }
}

impl Position {
    /// In renju, the foul that ended the game. [`Self::winning_cells`] then holds its marks.
    pub fn foul(&self) -> Option<Foul> {
        self.foul
    }

    /// In renju, while the game is on: the cells where the opener would foul, whoever is on turn.
    pub fn forbidden_cells(&self) -> CellSet {
        self.umpire().map_or(CellSet::EMPTY, |umpire| umpire.forbidden_cells())
    }

    /// The moves with which the side on turn would foul.
    pub(crate) fn fouls(&self) -> CellSet {
        if self.turn() == Some(self.first()) { self.forbidden_cells() } else { CellSet::EMPTY }
    }

    /// The legal moves that are no foul, or all if each is one.
    pub(crate) fn fair_moves(&self) -> CellSet {
        let legal = self.legal_moves();
        (legal - self.fouls()).or(legal)
    }

    /// The foul that the opener's mark on `cell` would be, and the marks of each run that makes it one.
    pub(crate) fn foul_on(&self, cell: Cell) -> Option<(Foul, Vec<CellSet>)> {
        let umpire = self.umpire()?;
        let foul = umpire.foul(cell)?;
        Some((foul, umpire.runs(cell, foul)))
    }

    /// In a game of renju that is on.
    fn umpire(&self) -> Option<Umpire> {
        let has_fouls = self.rules().variant() == Variant::Renju && self.turn().is_some();
        has_fouls.then(|| umpire(self.board, self.first()))
    }
}

fn umpire(board: Board, opener: Mark) -> Umpire {
    let other = board.cells_of(opener.opponent());
    Umpire { shape: board.shape(), opener: board.cells_of(opener), other }
}

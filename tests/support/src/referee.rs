//! Each variant's rules as the manual words them. It shares no code with the engine, which it checks.

use std::collections::BTreeSet;

use tictactoe_engine::{Foul, Mark, Rules, Variant};

use crate::renju::Renju;

/// Cells are indexes.
#[derive(Clone)]
pub struct Referee {
    variant: Variant,
    width: usize,
    length: usize,
    pub board: Vec<Option<Mark>>,
    pub moves: Vec<usize>,
    pub first: Mark,
    pub turn: Mark,
}

/// The cells of every run of `length` equal marks that counts, and that mark.
fn runs(
    board: &[Option<Mark>],
    width: usize,
    length: usize,
    variant: Variant,
) -> (Option<Mark>, BTreeSet<usize>) {
    let (mut owner, mut cells) = (None, BTreeSet::new());
    for start in (0..board.len()).filter(|&start| board[start].is_some()) {
        for (down, right) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
            let at = |nth: isize| {
                let col =
                    (start % width).checked_add_signed(right * nth).filter(|&col| col < width)?;
                Some((start / width).checked_add_signed(down * nth)? * width + col)
                    .filter(|&at| at < board.len())
            };
            let ends = || [-1, length as isize].map(|nth| at(nth).and_then(|at| board[at]));
            let counts = || match variant {
                Variant::ExactFive => !ends().contains(&board[start]),
                Variant::Caro => !ends().contains(&board[start]) && ends().contains(&None),
                _ => true,
            };
            let step = |nth| at(nth).filter(|&at| board[at] == board[start]);
            if let Some(run) =
                (0..length as isize).map(step).collect::<Option<Vec<_>>>().filter(|_| counts())
            {
                owner = board[start];
                cells.extend(run);
            }
        }
    }
    (owner, cells)
}

fn sub_board_of(cell: usize) -> usize {
    cell / 27 * 3 + cell % 9 / 3
}

impl Referee {
    pub fn new(rules: Rules, first: Mark) -> Self {
        let (variant, width, length) =
            (rules.variant(), rules.size().into(), rules.win_length().into());
        Self {
            variant,
            width,
            length,
            board: vec![None; rules.cells().len()],
            moves: Vec::new(),
            first,
            turn: first,
        }
    }

    pub fn play(&mut self, cell: usize) {
        if self.variant == Variant::Vanishing && self.moves.len() >= 6 {
            self.board[self.moves[self.moves.len() - 6]] = None;
        }
        self.board[cell] = Some(self.turn);
        self.moves.push(cell);
        self.turn = self.turn.opponent();
    }

    /// In renju, the foul that the opener's mark on `cell` is or would be, and its runs of marks.
    pub fn foul_on(&self, cell: usize) -> Option<(Foul, BTreeSet<BTreeSet<usize>>)> {
        let renju = || Renju { board: self.board.clone(), width: self.width, opener: self.first };
        if self.variant == Variant::Renju { renju().foul(cell) } else { None }
    }

    /// The same for the last move, if it was the opener's.
    pub fn foul(&self) -> Option<(Foul, BTreeSet<BTreeSet<usize>>)> {
        self.foul_on(*self.moves.last().filter(|_| self.turn != self.first)?)
    }

    /// The cells on which `side` would win at once if it were on turn.
    pub fn winning_cells(&self, side: Mark) -> Vec<usize> {
        let wins = |&cell: &usize| {
            let mut after = self.clone();
            if self.variant == Variant::Vanishing {
                let own = self.moves.iter().rev().skip(usize::from(side == self.turn)).step_by(2);
                own.skip(2).take(1).for_each(|&oldest| after.board[oldest] = None);
            }
            after.board[cell] = Some(side);
            after.moves.push(cell);
            after.turn = side.opponent();
            after.ending().0 == Some(side)
        };
        // A new line has a mark of its own next to the cell, which spares trying most cells.
        let has_neighbour = |&cell: &usize| {
            let steps = [1, self.width - 1, self.width, self.width + 1];
            let around = steps.into_iter().flat_map(|step| [cell + step, cell.wrapping_sub(step)]);
            around.into_iter().any(|at| self.board.get(at) == Some(&Some(side)))
        };
        self.legal_moves().into_iter().filter(has_neighbour).filter(wins).collect()
    }

    pub fn after(&self, cell: usize) -> Self {
        let mut after = self.clone();
        after.play(cell);
        after
    }

    /// The winner, and the cells that ended the game.
    pub fn ending(&self) -> (Option<Mark>, BTreeSet<usize>) {
        if self.variant == Variant::Ultimate {
            let (winner, subs) =
                runs(&(0..9).map(|sub| self.owner(sub)).collect::<Vec<_>>(), 3, 3, self.variant);
            return (winner, (0..81).filter(|&cell| subs.contains(&sub_board_of(cell))).collect());
        }
        if let Some((_, runs)) = self.foul() {
            return (Some(self.turn), runs.into_iter().flatten().collect());
        }
        let variant = match self.variant {
            Variant::Renju if self.turn != self.first => Variant::ExactFive,
            variant => variant,
        };
        let (maker, cells) = runs(&self.board, self.width, self.length, variant);
        (
            maker.map(
                |maker| if self.variant == Variant::Misere { maker.opponent() } else { maker },
            ),
            cells,
        )
    }

    pub fn legal_moves(&self) -> Vec<usize> {
        if self.ending().0.is_some() || self.variant == Variant::Vanishing && self.moves.len() == 60
        {
            return Vec::new();
        }
        let mut free: Vec<usize> =
            (0..self.board.len()).filter(|&cell| self.board[cell].is_none()).collect();
        if self.variant == Variant::Ultimate {
            free.retain(|&cell| self.owner(sub_board_of(cell)).is_none());
            let named = self.moves.last().map(|last| last / 9 % 3 * 3 + last % 3);
            if free.iter().any(|&cell| Some(sub_board_of(cell)) == named) {
                free.retain(|&cell| Some(sub_board_of(cell)) == named);
            }
        }
        free
    }

    /// Who has won a sub-board of the ultimate game.
    pub fn owner(&self, sub: usize) -> Option<Mark> {
        let cells = (0..81).filter(|&cell| sub_board_of(cell) == sub);
        runs(&cells.map(|cell| self.board[cell]).collect::<Vec<_>>(), 3, 3, self.variant).0
    }
}

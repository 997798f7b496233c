//! Minimax with no pruning. It shares no rules and no search with the engine, which it checks.

use std::collections::HashMap;

use tictactoe_engine::{Cell, Game, Mark, Outcome, Position, Rules, Status, Variant};

/// Remembers positions, and does nothing else that is clever.
pub struct Naive {
    variant: Variant,
    size: i32,
    height: i32,
    /// What completing a line scores.
    line: i32,
    win_length: i32,
    known: HashMap<(Vec<Option<Mark>>, Mark), i32>,
}

/// A win in `n` plies scores `WON - n`, a loss the negative of that, and a draw zero.
const WON: i32 = 100;

impl Naive {
    pub fn new(rules: Rules) -> Self {
        let (size, win_length) = (rules.size().into(), rules.win_length().into());
        let line = if rules.variant() == Variant::Misere { 1 - WON } else { WON - 1 };
        Self {
            variant: rules.variant(),
            size,
            height: rules.shape().height().into(),
            line,
            win_length,
            known: HashMap::new(),
        }
    }

    /// For each cell, the outcome of taking it; `None` where it is taken.
    pub fn outcomes(&mut self, position: &Position) -> Vec<Option<Outcome>> {
        let mut board: Vec<_> = position.board().marks().collect();
        let turn = position.turn().unwrap();
        let outcome = |score: i32| match (score.signum(), (WON - score.abs()) as u8) {
            (1, plies) => Outcome::Win { plies },
            (-1, plies) => Outcome::Loss { plies },
            _ => Outcome::Draw,
        };
        (0..board.len()).map(|index| self.score(&mut board, index, turn).map(outcome)).collect()
    }

    fn score(&mut self, board: &mut [Option<Mark>], index: usize, turn: Mark) -> Option<i32> {
        if board[index].is_some() {
            return None;
        }
        board[index] = Some(turn);
        let score = if self.has_run_through(board, index as i32) {
            self.line
        } else {
            let reply = self.best(board, turn.opponent());
            reply.signum() - reply
        };
        board[index] = None;
        Some(score)
    }

    fn best(&mut self, board: &mut [Option<Mark>], turn: Mark) -> i32 {
        let key = (board.to_vec(), turn);
        if let Some(&score) = self.known.get(&key) {
            return score;
        }
        let best = (0..board.len()).filter_map(|index| self.score(board, index, turn)).max();
        *self.known.entry(key).or_insert(best.unwrap_or(0))
    }

    fn has_run_through(&self, board: &[Option<Mark>], index: i32) -> bool {
        let (row, col, side) = (index / self.size, index % self.size, 0..self.size);
        let mark = |(down, right): (i32, i32), steps: i32| {
            let (row, col) = (row + steps * down, col + steps * right);
            ((0..self.height).contains(&row) && side.contains(&col))
                .then(|| board[(row * self.size + col) as usize])?
        };
        [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().any(|way| {
            let [back, on] = [-1, 1].map(|sign| {
                (1..).take_while(|n| mark(way, sign * n) == mark(way, 0)).count() as i32
            });
            let (run, is_blocked) =
                (back + 1 + on, mark(way, -back - 1).is_some() && mark(way, on + 1).is_some());
            match self.variant {
                Variant::ExactFive => run == 5,
                Variant::Caro => run == 5 && !is_blocked,
                _ => run >= self.win_length,
            }
        })
    }
}

/// One game for each 3×3 position that X's opening can lead to, finished ones included.
pub fn every_classic_position() -> Vec<Game> {
    let mut games = vec![Game::new(Rules::CLASSIC, Mark::X)];
    let mut seen = std::collections::HashSet::new();
    let mut expanded = 0;
    while let Some(&game) = games.get(expanded) {
        let next = game.position().legal_moves().iter().map(|cell| game.play(cell).unwrap());
        games.extend(next.filter(|next| seen.insert(*next.position())));
        expanded += 1;
    }
    games
}

/// Minimax over the engine's own rules, for any game that has few moves left.
#[derive(Default)]
pub struct Minimax(HashMap<Position, Outcome>);

impl Minimax {
    /// The outcome for the side on turn.
    pub fn outcome(&mut self, position: &Position) -> Outcome {
        if let Some(&known) = self.0.get(position) {
            return known;
        }
        let outcomes = position.legal_moves().iter().map(|cell| self.outcome_of(position, cell));
        let best = outcomes.max().unwrap();
        self.0.insert(*position, best);
        best
    }

    pub fn outcome_of(&mut self, position: &Position, cell: Cell) -> Outcome {
        let after = position.play(cell).unwrap();
        match after.status() {
            Status::Draw => Outcome::Draw,
            Status::Won { winner, .. } if position.turn() == Some(winner) => {
                Outcome::Win { plies: 1 }
            }
            Status::Won { .. } => Outcome::Loss { plies: 1 },
            Status::InProgress { .. } => match self.outcome(&after) {
                Outcome::Win { plies } => Outcome::Loss { plies: plies + 1 },
                Outcome::Loss { plies } => Outcome::Win { plies: plies + 1 },
                Outcome::Draw => Outcome::Draw,
            },
        }
    }
}

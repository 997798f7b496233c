//! Finds puzzles near the ends of games between two middling players.

use std::ops::RangeInclusive;

use super::win_search::WinSearch;
use crate::{
    bot::{self, MoveRng},
    engine::Solver,
    entrance::{Cost, Limits, Question, QuestionError},
    game::{Cell, Game, Mark, Position, Rules, SMALL_BOARD},
    nodes::Stopped,
    search::{Budget, WinFinder},
};

/// A puzzle costs at most as much as this many moves of `hard`.
const EFFORT: u8 = 10;
/// Few marks make for few different puzzles, so from a small board up the first games must give one
/// with this many. Each game lowers the demand by one with this chance.
const WANTED_MARKS: usize = 12;
const RELAXING_PERCENT: u8 = 15;
/// A game is given up after so many positions in a row with no win in sight.
const MOST_BARREN_POSITIONS: u8 = 6;
/// The share of games in which a puzzle may begin with the only move that does not lose at once.
const FORCED_PERCENT: u8 = 8;

/// A position in which the side on turn can force a win, in just one way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The moves that lead to it from the empty board.
    pub game: Game,
    /// The winner's moves and the longest defence in turn, to the end of the game. At each of the
    /// winner's turns but the last, no other move wins as soon.
    pub solution: Vec<Cell>,
}

impl Puzzle {
    /// In moves of the winner.
    pub const LENGTHS: RangeInclusive<u8> = 2..=5;
}

/// Asks for a [`Puzzle`]. Within a release, it always gets the same one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PuzzleQuestion {
    /// The game.
    pub rules: Rules,
    /// The side on turn wins with this many moves of its own, and not with fewer.
    pub win_in: u8,
    /// Chooses the puzzle.
    pub seed: u32,
}

impl Question for PuzzleQuestion {
    type Answer = Puzzle;

    /// Even on 3×3 it takes the whole budget to give up.
    fn cost(&self) -> Cost {
        Cost::LongSearch
    }

    fn effort(&self) -> u8 {
        EFFORT
    }

    fn answer(&self, solver: &mut Solver, limits: Limits) -> Result<Puzzle, QuestionError> {
        if !Puzzle::LENGTHS.contains(&self.win_in) {
            return Err(QuestionError::PuzzleLength);
        }
        let mut engine = solver.engine(self.rules, limits.keep_going);
        let counter = engine.counter().within(Budget::of_effort(EFFORT).nodes(self.rules));
        let found = self.find(&mut WinSearch { counter, rows: WinFinder::default() });
        engine.counter().check()?;
        // The caller still waits, so it was the budget that ran out.
        found.map_err(|Stopped| QuestionError::NoPuzzle)
    }
}

impl PuzzleQuestion {
    fn find(&self, win_search: &mut WinSearch) -> Result<Puzzle, Stopped> {
        let plies = 2 * self.win_in - u8::from(self.rules.variant().is_won_by_the_last_mover());
        let start = Game::new(self.rules, Mark::X);
        let mut rng = MoveRng::new(start.position(), self.seed);
        let mut fewest_marks =
            if self.rules.shape().area() >= SMALL_BOARD { WANTED_MARKS } else { 0 };
        loop {
            if rng.percent() < RELAXING_PERCENT {
                fewest_marks = fewest_marks.saturating_sub(1);
            }
            if let Some(puzzle) = from_one_game(start, plies, fewest_marks, &mut rng, win_search)? {
                return Ok(puzzle);
            }
            win_search.rows = WinFinder::default();
        }
    }
}

fn from_one_game(
    mut game: Game,
    plies: u8,
    fewest_marks: usize,
    rng: &mut MoveRng,
    win_search: &mut WinSearch,
) -> Result<Option<Puzzle>, Stopped> {
    let mut earlier = Vec::new();
    while let Some(cell) = bot::middling_move(game.position(), rng, &mut win_search.counter)? {
        if game.moves().len() >= fewest_marks {
            earlier.push(game);
        }
        game.push(cell);
    }
    let may_be_forced = rng.percent() < FORCED_PERCENT;
    let mut barren = 0;
    while barren < MOST_BARREN_POSITIONS
        && let Some(game) = earlier.pop()
    {
        let position = game.position();
        if win_search.sees_a_win(position, plies - 2)? {
            barren = 0;
        } else if !win_search.sees_a_win(position, plies)? {
            barren += 1;
        } else if (may_be_forced || bot::obvious_moves(position).has_several())
            && let Some(solution) = only_way(position, plies, win_search)?
        {
            return Ok(Some(Puzzle { game, solution }));
        }
    }
    Ok(None)
}

/// The play to the end, if the fastest win takes just `plies` and its moves are the only ones.
fn only_way(
    position: &Position,
    plies: u8,
    win_search: &mut WinSearch,
) -> Result<Option<Vec<Cell>>, Stopped> {
    let is_last_turn = plies <= 2;
    let wins = win_search.wins(position, plies, if is_last_turn { 1 } else { 2 })?;
    let Some(cell) = wins.only() else { return Ok(None) };
    let after = position.after(cell);
    if is_last_turn {
        // In misère the loser has the last move.
        return Ok(Some([cell].into_iter().chain(after.legal_moves().first()).collect()));
    }
    let obvious = bot::obvious_moves(&after) & after.legal_moves();
    for reply in obvious.iter().chain((after.legal_moves() - obvious).iter()) {
        let next = after.after(reply);
        let lasts = next.turn().is_some()
            && (plies <= 4 || win_search.wins(&next, plies - 4, 1)?.is_empty());
        if lasts && let Some(rest) = only_way(&next, plies - 2, win_search)? {
            return Ok(Some([vec![cell, reply], rest].concat()));
        }
    }
    Ok(None)
}

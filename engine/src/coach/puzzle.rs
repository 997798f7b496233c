//! Finds puzzles near the ends of games between two middling players.

use std::ops::RangeInclusive;

use super::{EFFORT, win_search::WinSearch};
use crate::{
    bot::{self, MoveRng},
    game::{Cell, Game, Mark, Position, Rules},
    nodes::{NodeCounter, Stopped},
    search::{Budget, Searcher, WinFinder},
    solver::Solver,
};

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

/// Why there is no puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoPuzzle {
    /// The length is not in [`Puzzle::LENGTHS`].
    #[error("a puzzle is won in 2 to 5 moves")]
    Length,
    /// The game has none of this length, or this seed led to none.
    #[error("no puzzle of this length was found; try a shorter win, another seed or another board")]
    NotFound,
}

impl Solver {
    /// A puzzle that the side on turn wins with `win_in` moves of its own, and not with fewer.
    /// Within a release, the same `seed` gives the same puzzle.
    ///
    /// ```
    /// use tictactoe_engine::{Rules, Solver};
    ///
    /// let puzzle = Solver::new().puzzle(Rules::new(9, None)?, 3, 20261225)?;
    /// assert_eq!(puzzle.solution.len(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If none is found in the time of ten moves of `hard`.
    pub fn puzzle(&mut self, rules: Rules, win_in: u8, seed: u32) -> Result<Puzzle, NoPuzzle> {
        self.unhurried(|exact| Puzzle::find(rules, win_in, seed, &mut exact.counter))
    }
}

impl Puzzle {
    /// In moves of the winner.
    pub const LENGTHS: RangeInclusive<u8> = 2..=5;

    pub(crate) fn find(
        rules: Rules,
        win_in: u8,
        seed: u32,
        counter: &mut NodeCounter,
    ) -> Result<Result<Self, NoPuzzle>, Stopped> {
        if !Self::LENGTHS.contains(&win_in) {
            return Ok(Err(NoPuzzle::Length));
        }
        let plies = 2 * win_in - u8::from(rules.variant().is_won_by_the_last_mover());
        let start = Game::new(rules, Mark::X);
        let mut rng = MoveRng::new(start.position(), seed);
        let nodes = Searcher::nodes(rules, Budget::times(EFFORT));
        let mut win_search =
            WinSearch { counter: counter.within(nodes), rows: WinFinder::default() };
        // Few marks make for few different puzzles, so the first games must give one with more.
        let mut fewest_marks: usize = if rules.cells().len() >= 25 { 12 } else { 0 };
        loop {
            fewest_marks = fewest_marks.saturating_sub(usize::from(rng.percent() < 15));
            match from_one_game(start, plies, fewest_marks, &mut rng, &mut win_search) {
                Ok(Some(puzzle)) => return win_search.counter.check().and(Ok(Ok(puzzle))),
                Ok(None) => win_search.rows = WinFinder::default(),
                Err(Stopped) => return win_search.counter.check().and(Ok(Err(NoPuzzle::NotFound))),
            }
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
        earlier.extend(Some(game).filter(|game| game.moves().len() >= fewest_marks));
        game.push(cell);
    }
    let may_be_forced = rng.percent() < FORCED_PERCENT;
    let mut barren = 0;
    while let Some(game) = earlier.pop().filter(|_| barren < MOST_BARREN_POSITIONS) {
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
    let Some(cell) = wins.first().filter(|_| !wins.has_several()) else { return Ok(None) };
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

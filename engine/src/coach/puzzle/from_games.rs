//! Finds puzzles near the ends of games between two middling players.

use super::{Puzzle, PuzzleQuestion, catalogue::up_to_symmetry, solution};
use crate::{
    bot,
    coach::params::SHARES,
    engine::{Engine, MoveRng, WinSearch},
    game::{Game, Mark, Position, SMALL_BOARD, TINY_BOARD},
    nodes::Stopped,
};

/// Few marks make for few different puzzles, so from a small board up the first games must give one
/// with this many. Each game lowers the demand by one with this chance.
const WANTED_MARKS: usize = 12;
const RELAXING_PERCENT: u8 = 15;
/// A game is given up after so many positions in a row with no win in sight.
const MOST_BARREN_POSITIONS: u8 = 6;
/// The share of games in which a puzzle may begin with the only move that does not lose at once.
const FORCED_PERCENT: u8 = 8;

/// A few positions would take the whole budget to settle, and another game is cheaper. Most of the
/// work goes into pairs of moves that do not win, so the limit grows with the square of the board.
const NODES_PER_PAIR_OF_CELLS: u64 = 3;
const LEAST_NODES_PER_POSITION: u64 = 100_000;

/// Games on a tiny board often end alike. Its positions fall into so many classes, and each seed in
/// a row looks in the next class, for as long as its share of the budget lasts.
const CLASSES: u64 = 32;

/// What a position must have besides its win.
struct Demands {
    plies: u8,
    fewest_marks: usize,
    class: Option<u64>,
}

/// What a position turns out to hold.
enum Finding {
    Puzzle(Box<Puzzle>),
    ShorterWin,
    /// A win of the right length, which is not the only one or is too plain.
    OtherWin,
    NoWin,
}

pub(super) fn find(question: &PuzzleQuestion, engine: &mut Engine) -> Result<Puzzle, Stopped> {
    let area = question.rules.shape().area();
    let start = Game::new(question.rules, Mark::X);
    let mut rng = MoveRng::from_seed(u64::from(question.seed) << 8 | u64::from(question.win_in));
    let nodes_for_any_class = SHARES.puzzle_in_its_class.rest_of(engine.nodes_left());
    let mut demands = Demands {
        plies: question.plies(),
        fewest_marks: if area >= SMALL_BOARD { WANTED_MARKS } else { 0 },
        class: (area <= TINY_BOARD).then(|| u64::from(question.number()) % CLASSES),
    };
    loop {
        if rng.percent() < RELAXING_PERCENT {
            demands.fewest_marks = demands.fewest_marks.saturating_sub(1);
        }
        if engine.nodes_left() < nodes_for_any_class {
            demands.class = None;
        }
        if let Some(puzzle) = from_one_game(start, &demands, &mut rng, engine)? {
            return Ok(puzzle);
        }
    }
}

fn from_one_game(
    mut game: Game,
    demands: &Demands,
    rng: &mut MoveRng,
    engine: &mut Engine,
) -> Result<Option<Puzzle>, Stopped> {
    let mut earlier = Vec::new();
    while let Some(cell) = bot::middling_move(game.position(), rng, engine)? {
        let is_in_class = demands.class.is_none_or(|class| class == class_of(game.position()));
        if game.moves().len() >= demands.fewest_marks && is_in_class {
            earlier.push(game);
        }
        game.push(cell);
    }
    let plies = demands.plies;
    let may_be_forced = rng.percent() < FORCED_PERCENT || plies <= 2;
    let area = u64::from(game.position().rules().shape().area());
    let most_nodes = (NODES_PER_PAIR_OF_CELLS * area * area).max(LEAST_NODES_PER_POSITION);
    let mut barren = 0;
    while barren < MOST_BARREN_POSITIONS
        && let Some(game) = earlier.pop()
    {
        let examining =
            |engine: &mut Engine| examine(&game, plies, may_be_forced, &mut engine.win_search());
        match engine.attempt(most_nodes, examining)? {
            Some(Finding::Puzzle(puzzle)) => return Ok(Some(*puzzle)),
            Some(Finding::ShorterWin) => barren = 0,
            Some(Finding::OtherWin) => {}
            Some(Finding::NoWin) => barren += 1,
            None => break,
        }
    }
    Ok(None)
}

fn examine(
    game: &Game,
    plies: u8,
    may_be_forced: bool,
    win_search: &mut WinSearch,
) -> Result<Finding, Stopped> {
    let position = game.position();
    if win_search.sees_a_win(position, plies.saturating_sub(2))? {
        return Ok(Finding::ShorterWin);
    }
    if !win_search.sees_a_win(position, plies)? {
        return Ok(Finding::NoWin);
    }
    if !may_be_forced && !bot::obvious_moves(position).has_several() {
        return Ok(Finding::OtherWin);
    }
    let puzzle = solution::puzzle(game, plies, win_search)?;
    Ok(puzzle.map_or(Finding::OtherWin, |puzzle| Finding::Puzzle(Box::new(puzzle))))
}

/// A hasher would not do, since its result differs between 32 and 64 bits.
fn class_of(position: &Position) -> u64 {
    let mix = |mixed: u64, cells: u64| (mixed ^ cells).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mixed = up_to_symmetry(position).into_iter().fold(0, mix);
    mixed >> (u64::BITS - CLASSES.ilog2())
}

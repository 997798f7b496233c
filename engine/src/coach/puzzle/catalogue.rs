//! Every puzzle of a game that has few positions, so that none comes twice before all have come.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, LazyLock, Mutex, PoisonError},
};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use super::{Puzzle, PuzzleQuestion, solution};
use crate::{
    engine::Engine,
    game::{Cell, CellSet, Game, Mark, Position, Rules},
    nodes::Stopped,
    solver::Outcome,
};

/// A board of up to so many cells has some ten thousand positions.
const MOST_CELLS: usize = 12;

/// The moves that lead to each puzzle.
type Catalogue = Arc<Vec<Vec<Cell>>>;

/// By the rules and the plies of the win. Each is made when it is first needed.
static CATALOGUES: LazyLock<Mutex<HashMap<(Rules, u8), Catalogue>>> = LazyLock::new(Mutex::default);

pub(super) fn covers(rules: Rules) -> bool {
    rules.cells().len() <= MOST_CELLS
}

pub(super) fn pick(
    question: &PuzzleQuestion,
    engine: &mut Engine,
) -> Result<Option<Puzzle>, Stopped> {
    let plies = question.plies();
    let catalogue = catalogue(question.rules, plies, engine)?;
    let Some(at) = (question.number() as usize).checked_rem(catalogue.len()) else {
        return Ok(None);
    };
    let game = replayed(question.rules, &catalogue[at]);
    solution::puzzle(&game, plies, &mut engine.win_search())
}

fn catalogue(rules: Rules, plies: u8, engine: &mut Engine) -> Result<Catalogue, Stopped> {
    let catalogues = || CATALOGUES.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(catalogue) = catalogues().get(&(rules, plies)) {
        return Ok(catalogue.clone());
    }
    let mut puzzles = Vec::new();
    let mut boards = HashSet::new();
    for moves in every_position(rules) {
        let game = replayed(rules, &moves);
        // In the vanishing game, positions that look alike can differ in the order of their marks.
        let board = up_to_symmetry(game.position());
        if !boards.contains(&board) && is_puzzle(&game, plies, engine)? {
            boards.insert(board);
            puzzles.push(moves);
        }
    }
    puzzles.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(plies.into()));
    let catalogue = Arc::new(puzzles);
    catalogues().insert((rules, plies), catalogue.clone());
    Ok(catalogue)
}

/// The game must be solved.
pub(super) fn is_puzzle(game: &Game, plies: u8, engine: &mut Engine) -> Result<bool, Stopped> {
    let Some(exact) = engine.exact() else { return Ok(false) };
    if exact.outcome(game.position())? != (Outcome::Win { plies }) {
        return Ok(false);
    }
    let is_single = plies <= 2 || !exact.best_moves(game.position())?.1.has_several();
    Ok(is_single && solution::puzzle(game, plies, &mut engine.win_search())?.is_some())
}

/// The fewest moves that lead to each position in which the game is on, up to symmetry.
pub(super) fn every_position(rules: Rules) -> Vec<Vec<Cell>> {
    let mut games = vec![Vec::new()];
    let mut seen = HashSet::new();
    let mut expanded = 0;
    while let Some(moves) = games.get(expanded).cloned() {
        for (cell, after) in replayed(rules, &moves).position().successors() {
            if after.turn().is_some() && seen.insert(state(&after)) {
                games.push([moves.as_slice(), &[cell]].concat());
            }
        }
        expanded += 1;
    }
    games
}

pub(super) fn replayed(rules: Rules, moves: &[Cell]) -> Game {
    let mut game = Game::new(rules, Mark::X);
    for &cell in moves {
        game.push(cell);
    }
    game
}

/// The least image of the marks, the mover's first. The board has at most 64 cells.
pub(super) fn up_to_symmetry(position: &Position) -> Vec<u64> {
    let (own, theirs) = position.sides();
    least_image(position, &[own, theirs])
}

/// The same with the order of the marks, where the game remembers it.
fn state(position: &Position) -> Vec<u64> {
    let (own, theirs) = position.sides();
    let mut parts = vec![own, theirs];
    parts.extend(position.trail.newest_first().map(CellSet::from));
    least_image(position, &parts)
}

fn least_image(position: &Position, parts: &[CellSet]) -> Vec<u64> {
    let shape = position.rules().shape();
    let image = |symmetry| parts.iter().map(|&part| shape.image(part, symmetry).narrow()).collect();
    (0..shape.symmetries()).map(image).min().unwrap_or_default()
}

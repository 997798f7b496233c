//! Judges moves, from exact facts where the game is solved and from estimates elsewhere.

use super::{deciding_move::DecidingMove, estimated, exact, judged_move::JudgedMove};
use crate::{engine::Engine, game::Game, nodes::Stopped, search::Budget};

pub(super) struct JudgedGame {
    /// In the order played. A line is only as long as its reason needs.
    pub moves: Vec<JudgedMove>,
    pub deciding_move: Option<DecidingMove>,
}

pub(super) fn whole_game(
    game: &Game,
    budget: Budget,
    engine: &mut Engine,
) -> Result<JudgedGame, Stopped> {
    let facts = match engine {
        Engine::Exact(solver) => exact::of_every_move(game, solver)?,
        Engine::Search(search) => estimated::of_every_move(game, budget, search)?,
    };
    let deciding_move = DecidingMove::of(&facts);
    Ok(JudgedGame { moves: facts.into_iter().map(JudgedMove::new).collect(), deciding_move })
}

/// With the whole of its line. `None` if the game has no move.
pub(super) fn last_move(
    game: &Game,
    budget: Budget,
    engine: &mut Engine,
) -> Result<Option<JudgedMove>, Stopped> {
    let Some((before, cell)) = game.steps().last() else { return Ok(None) };
    let facts = match engine {
        Engine::Exact(solver) => exact::of_one_move(&before, cell, solver)?,
        Engine::Search(search) => estimated::of_one_move(&before, cell, budget, search)?,
    };
    Ok(Some(JudgedMove::new(facts)))
}

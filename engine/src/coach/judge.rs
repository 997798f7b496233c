//! Judges moves, from exact facts where the game is solved and from estimates elsewhere.

use super::{deciding_move::DecidingMove, estimated, exact, judged_move::JudgedMove, moves::Move};
use crate::{engine::Engine, game::Game, nodes::Stopped, search::Budget};

pub(super) struct JudgedGame {
    /// In the order played.
    pub moves: Vec<JudgedMove>,
    pub deciding_move: Option<DecidingMove>,
}

/// All but the first `skipped` moves.
pub(super) fn game(
    game: &Game,
    skipped: usize,
    budget: Budget,
    engine: &mut Engine,
) -> Result<JudgedGame, Stopped> {
    let moves = Move::sequence(*game.start(), game.moves()).skip(skipped);
    let facts = match engine {
        Engine::Exact(solver) => {
            moves.map(|played| exact::of_a_move(played, solver)).collect::<Result<_, _>>()?
        }
        Engine::Search(search) => estimated::of_every_move(moves.collect(), budget, search)?,
    };
    let deciding_move = DecidingMove::of(&facts);
    Ok(JudgedGame { moves: facts.into_iter().map(JudgedMove::new).collect(), deciding_move })
}

/// `None` if the game has no move.
pub(super) fn last_move(
    game: &Game,
    budget: Budget,
    engine: &mut Engine,
) -> Result<Option<JudgedMove>, Stopped> {
    let Some((before, cell)) = game.steps().last() else { return Ok(None) };
    let played = Move::new(&before, cell);
    let facts = match engine {
        Engine::Exact(solver) => exact::with_replies(played, solver)?,
        Engine::Search(search) => estimated::of_one_move(played, budget, search)?,
    };
    Ok(Some(JudgedMove::new(facts)))
}

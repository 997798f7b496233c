//! Which positions are puzzles.

use super::Puzzle;
use crate::{
    bot,
    engine::WinSearch,
    game::{Cell, Game, Position},
    nodes::Stopped,
};

/// The puzzle, if the fastest win in `game` takes just `plies` and its moves are the only ones.
pub(super) fn puzzle(
    game: &Game,
    plies: u8,
    win_search: &mut WinSearch,
) -> Result<Option<Puzzle>, Stopped> {
    let Some(solution) = only_way(game.position(), plies, win_search)? else { return Ok(None) };
    let last_plies = 2 - plies % 2;
    let earlier = &solution[..solution.len() - usize::from(last_plies)];
    let last_turn = earlier.iter().fold(*game.position(), |position, &cell| position.after(cell));
    let finishing_moves = win_search.wins(&last_turn, last_plies, usize::MAX)?;
    Ok(Some(Puzzle { game: *game, solution, finishing_moves }))
}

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

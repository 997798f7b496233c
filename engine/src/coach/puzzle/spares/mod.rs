//! Puzzles that were found beforehand, for the seeds whose own search runs out of budget. So each
//! preset has a puzzle for every seed.
//!
//! A line of `spares.txt` has a preset, a length, and the id of a puzzle's game with its solution
//! played. `make spare-puzzles` writes it.

#[cfg(feature = "internals")]
pub(super) mod generate;

use super::{Puzzle, PuzzleQuestion};
use crate::game::{Game, Preset};

const SPARES: &str = include_str!("spares.txt");

/// Seeds and dates in a row go through them all before one comes again.
pub(super) fn pick(question: &PuzzleQuestion) -> Option<Puzzle> {
    let ids = ids(question.preset()?, question.win_in);
    let at = (question.number() as usize).checked_rem(ids.len())?;
    puzzle(ids[at], question.plies())
}

fn ids(preset: &Preset, win_in: u8) -> Vec<&'static str> {
    let start = format!("{} {win_in} ", preset.name);
    SPARES.lines().filter_map(|line| line.strip_prefix(&start)).collect()
}

fn puzzle(id: &str, plies: u8) -> Option<Puzzle> {
    let solved = Game::from_id(id).ok()?;
    let (moves, solution) = solved.moves().split_at(solved.moves().len() - usize::from(plies));
    let (winner, _) = solved.last_move()?;
    Some(Puzzle {
        game: solved.truncated(moves.len()),
        solution: solution.to_vec(),
        finishing_moves: solved.previous()?.position().wins_at_once(winner),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        coach::puzzle::{catalogue, solution},
        engine::Solver,
    };

    /// Proves the first `most` spares of each preset and length afresh.
    fn check(most: usize) {
        for preset in Preset::ALL.iter().filter(|preset| !catalogue::covers(preset.rules)) {
            for win_in in Puzzle::lengths(preset.rules) {
                let plies = PuzzleQuestion { rules: preset.rules, win_in, seed: 0 }.plies();
                let ids = ids(preset, win_in);
                assert!(ids.len() >= 4, "{} has too few wins in {win_in}", preset.name);
                for id in ids.into_iter().take(most) {
                    let spare = puzzle(id, plies).unwrap();
                    assert_eq!(spare.game.position().rules(), preset.rules);
                    let mut solver = Solver::for_look_ups();
                    let mut engine = solver.engine(preset.rules, &|| true);
                    let win_search = &mut engine.win_search();
                    assert_eq!(solution::puzzle(&spare.game, plies, win_search), Ok(Some(spare)));
                }
            }
        }
    }

    #[test]
    fn every_preset_has_spares_of_every_length() {
        check(1);
    }

    #[test]
    #[ignore = "it takes minutes; run `make test-slow`"]
    fn every_spare_is_a_puzzle() {
        check(usize::MAX);
    }
}

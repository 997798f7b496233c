//! Finds the spares.

use crate::{
    coach::puzzle::{Puzzle, PuzzleQuestion, catalogue},
    engine::Solver,
    game::{Preset, TINY_BOARD},
};

/// No date is among these seeds.
const FIRST_SEED: u32 = 3_000_000_000;
const FEWEST_SEEDS: usize = 50;
const FEWEST_SPARES: usize = 4;
const MOST_SPARES: usize = 128;

/// The lines of `spares.txt` for one preset and length.
pub fn spare_puzzles(preset: &Preset, win_in: u8) -> String {
    let question = PuzzleQuestion { rules: preset.rules, win_in, seed: FIRST_SEED };
    let puzzles = if catalogue::covers(preset.rules) {
        Vec::new()
    } else if preset.rules.shape().area() <= TINY_BOARD {
        from_the_catalogue(question)
    } else {
        from_seeds(question)
    };
    let mut lines = String::new();
    for Puzzle { mut game, solution, .. } in puzzles {
        solution.into_iter().for_each(|cell| game.push(cell));
        lines += &format!("{} {win_in} {}\n", preset.name, game.id());
    }
    lines
}

/// Too slow for a request, but it finds the rarest.
fn from_the_catalogue(question: PuzzleQuestion) -> Vec<Puzzle> {
    let mut solver = Solver::new();
    let mut engine = solver.engine(question.rules, &|| true);
    let is_rare = question.win_in == *Puzzle::lengths(question.rules).end();
    let mut puzzles = Vec::new();
    for seed in 0..if is_rare { MOST_SPARES } else { FEWEST_SPARES } {
        let question = PuzzleQuestion { seed: seed as u32, ..question };
        let puzzle = catalogue::pick(&question, &mut engine).expect("nothing stops it");
        puzzles.extend(puzzle.filter(|puzzle| !puzzles.contains(puzzle)));
    }
    puzzles
}

/// Enough for two years of the days on which the search fails.
fn from_seeds(mut question: PuzzleQuestion) -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    let mut seeds = 0;
    let mut failures = 0;
    loop {
        let found = question.search(&mut Solver::for_look_ups().engine(question.rules, &|| true));
        match found.expect("nothing stops it") {
            Some(puzzle) => puzzles.push(puzzle),
            None => failures += 1,
        }
        seeds += 1;
        question.seed += 1;
        let wanted = (2 * 365 * failures / seeds).clamp(FEWEST_SPARES, MOST_SPARES);
        if seeds >= FEWEST_SEEDS && puzzles.len() >= wanted {
            puzzles.truncate(wanted);
            return puzzles;
        }
    }
}

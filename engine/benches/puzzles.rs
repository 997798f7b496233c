//! A year of daily puzzles, for every preset and length. An argument picks the presets whose name
//! holds it.

use std::{collections::HashSet, process::ExitCode, time::Instant};

use test_support::{
    positions::openings,
    puzzles::{assert_sound, up_to_symmetry},
    report::{DEADLINE_SECONDS, Report, Target::*, is_wanted, percentile},
};
use tictactoe_engine::{Level, Position, Preset, Puzzle, Solver};

const DAYS_OF_THE_MONTHS: [u32; 12] = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

fn main() -> ExitCode {
    let mut report = Report::default();
    let hard_move = seconds_for_a_move_of_hard();
    println!("A move of hard takes {:.0} ms", 1000.0 * hard_move);
    for preset in Preset::ALL.iter().filter(|preset| is_wanted(preset.name)) {
        for win_in in Puzzle::lengths(preset.rules) {
            check_a_year(preset, win_in, hard_move, &mut report);
        }
        assert_some_are_sound(preset);
    }
    report.finish()
}

fn seconds_for_a_move_of_hard() -> f64 {
    let began = Instant::now();
    for game in &openings()[..20] {
        Level::Hard.choose(game.position(), Some(1), &mut Solver::for_look_ups());
    }
    began.elapsed().as_secs_f64() / 20.0
}

fn dates() -> impl Iterator<Item = u32> {
    let days = |(month, days): (u32, u32)| (1..=days).map(move |day| 20270000 + 100 * month + day);
    (1..).zip(DAYS_OF_THE_MONTHS).flat_map(days)
}

fn check_a_year(preset: &Preset, win_in: u8, hard_move: f64, report: &mut Report) {
    let mut seconds = Vec::new();
    let mut positions = Vec::new();
    for seed in dates() {
        let began = Instant::now();
        let puzzle = Solver::for_look_ups().puzzle(preset.rules, win_in, seed);
        seconds.push(began.elapsed().as_secs_f64());
        positions.extend(puzzle.map(|puzzle| *puzzle.game.position()));
    }
    let different = positions.iter().map(up_to_symmetry).collect::<HashSet<_>>().len();
    let blocks = positions.iter().filter(|position| is_forced(position)).count();
    let median = percentile(seconds.clone(), 50);
    let longest = percentile(seconds, 100);
    println!(
        "{}, win in {win_in}: {different} differ, {blocks} begin with a forced block, and the median takes {:.0} ms",
        preset.name,
        1000.0 * median
    );
    report.check("  dates of 365 with a puzzle", positions.len() as f64, AtLeast(365.0));
    report.check("  the longest, in default deadlines", longest / DEADLINE_SECONDS, AtMost(0.67));
    if (2..=3).contains(&win_in) {
        report.check("  median time, in moves of hard", median / hard_move, AtMost(3.0));
        if preset.rules.cells().len() >= 25 {
            report.check("  % that differ", different as f64 / 3.65, AtLeast(95.0));
        }
    }
}

fn assert_some_are_sound(preset: &Preset) {
    let (longest, seeds) = match preset.rules.cells().len() {
        ..=25 => (4, 5),
        26..=100 => (3, 5),
        _ => (3, 1),
    };
    for win_in in Puzzle::lengths(preset.rules).take(longest).skip(1) {
        for seed in 0..seeds {
            assert_sound(&Solver::new().puzzle(preset.rules, win_in, seed).unwrap(), win_in.into());
        }
    }
    println!("    ok  {}: puzzles are sound by a naive search", preset.name);
}

/// Whether all moves but one let the opponent win at once.
fn is_forced(position: &Position) -> bool {
    let ends = |at: &Position| {
        at.legal_moves().iter().map(|cell| at.play(cell).unwrap()).collect::<Vec<_>>()
    };
    let is_safe = |after: &&Position| ends(after).iter().all(|end| end.winner() != after.turn());
    ends(position).iter().filter(is_safe).count() == 1
}

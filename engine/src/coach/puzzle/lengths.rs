//! How long a puzzle can be. The end of a puzzle is a puzzle too, so every shorter length has one.

use super::Puzzle;
use crate::game::{Rules, Variant};

/// For each game of up to 16 cells: the variant, the sides, the win length and the longest puzzle.
const SMALL_GAMES: &[(Variant, [u8; 2], u8, u8)] = &[
    (Variant::Standard, [3, 3], 3, 3),
    (Variant::Standard, [3, 4], 3, 4),
    (Variant::Standard, [3, 4], 4, 1),
    (Variant::Standard, [3, 5], 3, 5),
    (Variant::Standard, [3, 5], 4, 3),
    (Variant::Standard, [3, 5], 5, 1),
    (Variant::Standard, [4, 4], 3, 5),
    (Variant::Standard, [4, 4], 4, 4),
    (Variant::Misere, [3, 3], 3, 3),
    (Variant::Misere, [3, 4], 3, 5),
    (Variant::Misere, [3, 4], 4, 2),
    (Variant::Misere, [4, 4], 3, 5),
    (Variant::Misere, [4, 4], 4, 4),
    (Variant::Vanishing, [3, 3], 3, 5),
];

pub(super) fn longest(rules: Rules) -> u8 {
    let shape = rules.shape();
    let sides = [shape.width.min(shape.height), shape.longer_side()];
    let is_this = |game: &&(Variant, [u8; 2], u8, u8)| {
        (game.0, game.1, game.2) == (rules.variant(), sides, rules.win_length())
    };
    if let Some(game) = SMALL_GAMES.iter().find(is_this) {
        return game.3;
    }
    // Where each row is one line and nothing crosses it, no move makes two threats.
    let has_separate_lines = rules.win_length() == sides[1] && sides[0] < sides[1];
    if has_separate_lines { 1 } else { *Puzzle::LENGTHS.end() }
}

#[cfg(test)]
mod tests {
    use super::{super::catalogue, *};
    use crate::{engine::Solver, game::Shape};

    /// Tries every position of the games whose count of cells is in `areas`.
    fn check(areas: std::ops::RangeInclusive<u8>) {
        let mut solver = Solver::new();
        let mut found = Vec::new();
        let mut listed = Vec::new();
        for &(variant, [height, width], length, longest) in SMALL_GAMES {
            if !areas.contains(&(width * height)) {
                continue;
            }
            let rules = Rules::on(Shape { width, height }, length).played_as(variant);
            let mut engine = solver.engine(rules, &|| true);
            let positions = catalogue::every_position(rules);
            let has_puzzle = |win_in: &u8| {
                let plies = 2 * win_in - u8::from(variant.is_won_by_the_last_mover());
                positions.iter().any(|moves| {
                    catalogue::is_puzzle(&catalogue::replayed(rules, moves), plies, &mut engine)
                        .unwrap()
                })
            };
            found.push(Puzzle::LENGTHS.rev().find(has_puzzle).unwrap_or(0));
            listed.push(longest);
        }
        assert_eq!(found, listed);
    }

    #[test]
    fn the_lengths_hold_on_up_to_twelve_cells() {
        check(9..=12);
    }

    #[test]
    #[ignore = "it tries millions of positions; run `make test-slow`"]
    fn the_lengths_hold_on_up_to_sixteen_cells() {
        check(13..=16);
    }
}

//! Exactly five, and caro.

use rand::{RngExt, SeedableRng};
use tictactoe_engine::{
    Bot, Cell, CellSet, Level, Mark, Outcome, Position, Skill, Solver, Variant,
};

use crate::{
    naive::Naive,
    numbers,
    positions::{Rng, assert_line_ends_in, crowded, game, position_in, rows, rules},
    referee::Referee,
};

const BOTH: [Variant; 2] = [Variant::ExactFive, Variant::Caro];

#[test]
fn the_cases_are_refereed_rightly_from_their_moves_and_from_their_last_board() {
    let cases: Vec<_> = rows(include_str!("../../../tests/data/five-rules.txt")).collect();
    assert_eq!(cases.len(), 26);
    for case in cases {
        let [variant, side, moves, winner, cells] = case[..] else { panic!("{case:?}") };
        let rules =
            rules(side.parse().unwrap(), side.parse().unwrap(), 5, variant.parse().unwrap());
        let end = *game(rules, moves.split(',').map(|cell| cell.parse().unwrap())).position();
        let cells: Vec<u16> = cells.split(',').filter_map(|cell| cell.parse().ok()).collect();
        assert_eq!(
            (end.winner(), numbers(end.winning_cells())),
            (winner.parse().ok(), cells),
            "{moves}"
        );
        assert_eq!(Position::new(rules, end.board(), Some(Mark::X), None), Ok(end));
    }
}

#[test]
fn every_move_on_boards_full_of_false_fives_is_judged_as_a_naive_referee_does() {
    let (mut rng, mut false_fives) = (Rng::seed_from_u64(1), 0);
    for variant in BOTH.into_iter().cycle().take(120) {
        let rules = rules(rng.random_range(7..=10), rng.random_range(7..=10), 5, variant);
        let game = crowded(rules, 14, &mut rng);
        for cell in game.position().legal_moves().iter() {
            let (after, mut naive) = (game.play(cell).unwrap(), Referee::new(rules, Mark::X));
            after.moves().iter().for_each(|cell| naive.play(cell.index()));
            let end = after.position();
            assert_eq!(
                (end.winner(), end.winning_cells().iter().map(Cell::index).collect()),
                naive.ending()
            );
            assert_eq!(Position::new(rules, end.board(), Some(Mark::X), None), Ok(*end));
            let own = end.board().cells_of(game.position().turn().unwrap());
            let is_run = |&line: &CellSet| line.contains(cell) && (line - own).is_empty();
            false_fives += usize::from(end.winner().is_none() && rules.lines().iter().any(is_run));
        }
    }
    assert!(false_fives > 40, "{false_fives}");
}

#[test]
fn on_crowded_boards_no_claim_is_false_and_hard_keeps_the_result() {
    let (mut rng, mut solver, mut claims) = (Rng::seed_from_u64(2), Solver::new(), [0; 3]);
    for variant in BOTH.into_iter().cycle().take(800) {
        let position = *crowded(
            rules(7, rng.random_range(7..=9), 5, variant),
            rng.random_range(5..=9),
            &mut rng,
        )
        .position();
        let exact = Naive::new(position.rules()).outcomes(&position);
        let evaluation = solver.evaluate(&position).unwrap();
        let (best, played) =
            (exact.iter().max().unwrap().unwrap(), exact[evaluation.line[0].index()].unwrap());
        assert_eq!(played.score(), best.score(), "{variant}\n{}", position.board());
        if let Some(claim) = evaluation.outcome {
            let holds =
                |truth: Outcome| truth.score() == claim.score() && truth.plies() <= claim.plies();
            assert!(
                holds(best) && holds(played),
                "{claim}, but {best} in {variant}\n{}",
                position.board()
            );
            assert_line_ends_in(claim, &evaluation.line, &position);
            claims[(2.0 * claim.score()) as usize] += 1;
        }
    }
    assert!(claims.iter().all(|&count| count >= 10), "{claims:?}");
}

#[test]
fn every_bot_that_looks_takes_a_true_win_blocks_a_true_threat_and_passes_over_false_ones() {
    let bots = [Level::Medium, Level::Classic, Level::Hard]
        .map(Bot::Level)
        .into_iter()
        .chain((5..10).map(|skill| Bot::Skill(Skill::new(skill).unwrap())));
    for (variant, board, cells) in [
        // Cell 4 would make six.
        (Variant::ExactFive, "XXX-XX-/O-O-O-O/-------/XXXX--O/O------/--O---O/O------", &[26][..]),
        (Variant::ExactFive, "OOO-OO-/X-X-X-X/-------/OOOO--X/X------/--X---X/X------", &[26]),
        // Cell 4 would make five between two opposing marks.
        (Variant::Caro, "OXX-XXO/-------/O-O----/XXXX---/-----O-/--O----/O-----O", &[26]),
        (Variant::Caro, "XOO-OOX/-------/X-X----/OOOO---/-----X-/--X----/X-----X", &[26]),
        // A mark past the gap stops this four too.
        (Variant::Caro, "-------/-------/X------/XOOOO--/-------/--X----/------X", &[27, 28]),
    ] {
        let position = position_in(variant, board, 5, Mark::X);
        for bot in bots.clone() {
            let cell = bot.choose(&position, Some(1), &mut Solver::new()).unwrap();
            assert!(cells.contains(&cell.number()), "{bot:?} plays {cell} on {board}");
        }
    }
}

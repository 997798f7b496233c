use std::collections::BTreeSet;

use tictactoe_engine::{
    Level::{self, Classic, Easy, Hard, Medium},
    Mark::{self, O, X},
    Position, Rules, Solver,
};

use crate::positions::position;

/// Every cell that `level` picks over many seeds.
fn choices(level: Level, position: &Position) -> Vec<u16> {
    let mut solver = Solver::new();
    let pick = |seed| level.choose(position, Some(seed), &mut solver).unwrap().number();
    (0..400).map(pick).collect::<BTreeSet<_>>().into_iter().collect()
}

/// Wins of X and of O in seeded games that X opens.
fn wins(rules: Rules, x: Level, o: Level, games: u32) -> [u32; 2] {
    let (mut solver, mut wins) = (Solver::new(), [0; 2]);
    for seed in 0..games {
        let mut position = Position::empty(rules, X);
        while let Some(turn) = position.turn() {
            let level = if turn == X { x } else { o };
            position =
                position.play(level.choose(&position, Some(seed), &mut solver).unwrap()).unwrap();
        }
        if let Some(winner) = position.winner() {
            wins[usize::from(winner == O)] += 1;
        }
    }
    wins
}

/// Whether some sequence of moves beats `level`, which plays `bot`.
fn can_be_beaten(level: Level, bot: Mark, position: Position, solver: &mut Solver) -> bool {
    match position.turn() {
        None => position.winner() == Some(bot.opponent()),
        Some(turn) if turn == bot => {
            let cell = level.choose(&position, Some(0), solver).unwrap();
            can_be_beaten(level, bot, position.play(cell).unwrap(), solver)
        }
        Some(_) => position
            .legal_moves()
            .iter()
            .any(|cell| can_be_beaten(level, bot, position.play(cell).unwrap(), solver)),
    }
}

#[test]
fn easy_picks_free_cells_evenly() {
    let (position, mut solver, mut picks) = (position("XX-OO----", 3, X), Solver::new(), [0; 9]);
    for seed in 0..5_000 {
        picks[Easy.choose(&position, Some(seed), &mut solver).unwrap().index()] += 1;
    }
    assert!([2, 5, 6, 7, 8].iter().all(|&index| (900..1100).contains(&picks[index])), "{picks:?}");
}

#[test]
fn medium_follows_its_steps_in_order() {
    for (step, board, win_length, expected) in [
        ("win before block", "XX-OO-X--", 3, &[6][..]),
        ("block", "XX--O----", 3, &[3]),
        ("own line lacking two", "XO-------", 3, &[4, 5, 7, 9]),
        ("opposing line lacking two", "X--------", 3, &[2, 3, 4, 5, 7, 9]),
        ("own line lacking three", "X---/----/----/---O", 4, &[2, 3, 4, 5, 9, 13]),
        ("opposing line lacking three", "-X--/----/----/----", 4, &[1, 3, 4, 6, 10, 14]),
        ("no open line", "XOXXOOOX-", 3, &[9]),
    ] {
        assert_eq!(choices(Medium, &position(board, win_length, X)), expected, "{step}");
    }
    assert_eq!(choices(Medium, &Position::empty(Rules::new(4, None).unwrap(), X)).len(), 16);
}

#[test]
fn classic_follows_its_steps_and_never_varies() {
    for (step, board, expected) in [
        ("win before block", "XX-OO-X--", 6),
        ("block", "O-----XX-", 9),
        ("lowest cell", "----X----", 1),
        ("skips a cell on no open line", "X---O--X-", 3),
        ("no open line", "XOXXOOOX-", 9),
    ] {
        assert_eq!(choices(Classic, &position(board, 3, X)), [expected], "{step}");
    }
}

#[test]
fn hard_wins_at_once_and_varies_among_equals() {
    assert_eq!(choices(Hard, &position("-X--O-OXX", 3, X)), [3]);
    assert_eq!(choices(Hard, &position("X---O---X", 3, X)), [2, 4, 6, 8]);
}

#[test]
fn no_level_moves_in_a_finished_game() {
    for level in Level::ALL {
        assert_eq!(level.choose(&position("XXXOO----", 3, X), None, &mut Solver::new()), None);
    }
}

#[test]
fn hard_never_loses_a_game_that_can_be_held() {
    for &rules in Rules::ALL {
        // Three in a row on a larger board is a forced win for the opener.
        let opener_wins = rules.win_length() == 3 && rules.size() > 3;
        for &level in Level::ALL {
            let [won, lost] = wins(rules, Hard, level, 10);
            assert!(lost == 0 && (won == 10 || !opener_wins), "{rules:?} against {level}");
            assert!(
                opener_wins || wins(rules, level, Hard, 10)[0] == 0,
                "{rules:?} against {level}"
            );
        }
    }
}

#[test]
fn hard_beats_easy_nearly_always() {
    let five = Rules::new(5, None).unwrap();
    for (rules, games, as_opener, as_second) in
        [(Rules::CLASSIC, 5_000, 98, 85), (five, 200, 95, 95)]
    {
        let [won, lost] = wins(rules, Hard, Easy, games);
        let [lost_second, won_second] = wins(rules, Easy, Hard, games);
        println!("{rules:?}: of {games} games, {won} won as opener and {won_second} as second");
        assert_eq!((lost, lost_second), (0, 0));
        assert!(won * 100 >= games * as_opener && won_second * 100 >= games * as_second);
    }
}

#[test]
fn medium_beats_easy_more_often_than_the_reverse() {
    let [won, lost] = wins(Rules::CLASSIC, Medium, Easy, 1_000);
    let [lost_second, won_second] = wins(Rules::CLASSIC, Easy, Medium, 1_000);
    assert!(won > lost && won_second > lost_second, "{won}:{lost} and {won_second}:{lost_second}");
}

#[test]
fn medium_and_classic_can_be_beaten_and_hard_cannot() {
    let (start, mut solver) = (Position::empty(Rules::CLASSIC, X), Solver::new());
    assert!(can_be_beaten(Medium, O, start, &mut solver));
    assert!(can_be_beaten(Classic, O, start, &mut solver));
    assert!(!can_be_beaten(Hard, O, start, &mut solver));
    assert!(!can_be_beaten(Hard, X, start, &mut solver));
}

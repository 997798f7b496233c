use std::collections::HashSet;

use tictactoe_engine::{Board, CellRef, Game, Mark, MoveError, Position, Rules, Status};

use crate::{naive::every_classic_position, numbers, positions::position};

/// Games won by X, won by O, and drawn.
fn count_games(position: Position) -> [u32; 3] {
    match position.status() {
        Status::Won { winner: Mark::X, .. } => [1, 0, 0],
        Status::Won { winner: Mark::O, .. } => [0, 1, 0],
        Status::Draw => [0, 0, 1],
        Status::InProgress { .. } => position.legal_moves().iter().fold([0; 3], |sum, cell| {
            let more = count_games(position.play(cell).unwrap());
            std::array::from_fn(|kind| sum[kind] + more[kind])
        }),
    }
}

#[test]
fn three_by_three_has_the_published_numbers_of_games_and_positions() {
    let games = count_games(Position::empty(Rules::CLASSIC, Mark::X));
    assert_eq!(games, [131_184, 77_904, 46_080]);
    assert_eq!(games.iter().sum::<u32>(), 255_168);
    assert_eq!(count_games(Position::empty(Rules::CLASSIC, Mark::O)), [77_904, 131_184, 46_080]);
    assert_eq!(every_classic_position().len(), 5_478);
}

#[test]
fn each_board_has_its_number_of_lines_and_each_line_wins() {
    for (&rules, count) in Rules::ALL.iter().zip([8, 24, 10, 48, 28, 12]) {
        assert_eq!(rules.lines().iter().collect::<HashSet<_>>().len(), count, "{rules:?}");
        for &line in rules.lines() {
            let mut game = Game::new(rules, Mark::X);
            // O gets one move fewer than a line needs.
            let mut replies = (rules.cells() - line).iter();
            for cell in line.iter() {
                game = game.play(cell).unwrap();
                game = game.play(replies.next().unwrap()).unwrap_or(game);
            }
            assert_eq!(game.position().status(), Status::Won { winner: Mark::X, cells: line });
        }
    }
}

#[test]
fn a_run_that_wraps_round_the_edge_is_no_line() {
    assert_eq!(position("---XX/XX---/-----/O-O--/O----", 4, Mark::X).winner(), None);
}

#[test]
fn a_longer_run_and_a_double_line_win_with_all_their_cells() {
    let five = position("XX-XX/-----/O-O-O/-----/O----", 4, Mark::X).play(3).unwrap();
    assert_eq!(numbers(five.winning_cells()), [1, 2, 3, 4, 5]);
    let double = position("-XX/XOO/XOO", 3, Mark::X).play(1).unwrap();
    assert_eq!(numbers(double.winning_cells()), [1, 2, 3, 4, 7]);
}

#[test]
fn a_win_on_the_last_free_cell_is_no_draw() {
    let last = position("XOOXOX-XO", 3, Mark::X).play(7).unwrap();
    assert_eq!(last.winner(), Some(Mark::X));
    assert_eq!(numbers(last.winning_cells()), [1, 4, 7]);
}

#[test]
fn a_board_is_accepted_exactly_when_a_legal_game_reaches_it() {
    let reached: HashSet<Board> =
        every_classic_position().iter().map(|game| game.position().board()).collect();
    for code in 0..3_usize.pow(9) {
        let text: String = (0..9).map(|n| ['-', 'X', 'O'][code / 3_usize.pow(n) % 3]).collect();
        let board = text.parse().unwrap();
        let accepted = Position::new(Rules::CLASSIC, board, Some(Mark::X), None).is_ok();
        assert_eq!(accepted, reached.contains(&board), "{text}");
    }
}

#[test]
fn an_illegal_move_says_why() {
    let game = Game::new(Rules::CLASSIC, Mark::X).play(5).unwrap();
    assert!(matches!(game.play(5), Err(MoveError::Taken(cell)) if cell.number() == 5));
    for named in [
        CellRef::Number(0),
        CellRef::Number(10),
        CellRef::Number(257),
        CellRef::Index(-1),
        CellRef::Index(i64::MAX),
        CellRef::RowCol(1, 4),
        CellRef::RowCol(i64::MIN, i64::MAX),
    ] {
        assert_eq!(
            game.play(named),
            Err(MoveError::OffBoard { named, shape: Rules::CLASSIC.shape() })
        );
    }
    assert_eq!(position("XXXOO----", 3, Mark::X).play(9), Err(MoveError::GameOver));
}

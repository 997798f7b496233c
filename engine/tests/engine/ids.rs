use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use proptest::{collection::vec, prelude::*, sample::Index};
use tictactoe_engine::{Game, GameIdError};

use crate::{
    any::any_game,
    forgery::{assert_legal_and_canonical, sealed},
    positions::{position, position_in, rows, solved_vanishing},
    seeded,
};

const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn an_id_is_short_and_reads_back(game in any_game()) {
        let id = game.id();
        let shape = game.position().rules().shape();
        let most = match (game.position().rules().cells().len(), shape.width().max(shape.height())) {
            (..=25, ..=15) => 52,
            (_, ..=15) => 512,
            _ => 640,
        };
        prop_assert!(id.len() <= most && id.chars().all(|symbol| ALPHABET.contains(symbol)));
        prop_assert_eq!(Game::from_id(&id), Ok(game));
    }

    #[test]
    fn every_way_to_make_a_game_gives_an_id_that_opens(game in any_game(), count in 0..12_usize) {
        let restarted = Game::try_from(*game.position()).ok();
        for made in [restarted, game.previous(), Some(game.truncated(count))].into_iter().flatten() {
            prop_assert_eq!(Game::from_id(&made.id()), Ok(made));
        }
        for (count, id) in (1..).zip(game.ids_after_each_move()).take(12) {
            prop_assert_eq!(Game::from_id(&id), Ok(game.truncated(count)));
        }
    }

    #[test]
    fn a_cut_off_or_mistyped_id_is_refused(game in any_game(), at: Index) {
        let id = game.id();
        for end in 0..id.len() {
            prop_assert!(Game::from_id(&id[..end]).is_err());
        }
        let at = at.index(id.len());
        for symbol in ALPHABET.chars() {
            let (before, after) = (&id[..at], &id[at + 1..]);
            for typed in [format!("{before}{symbol}{after}"), format!("{id}{symbol}")] {
                prop_assert!(typed == id || Game::from_id(&typed).is_err(), "{}", typed);
            }
        }
    }

    #[test]
    fn arbitrary_text_is_no_id(text in "(?s).{0,80}|[A-Za-z0-9_=-]{0,80}") {
        prop_assert!(Game::from_id(&text).is_err());
    }

    #[test]
    fn no_forged_id_decodes_to_an_illegal_game(
        game in any_game(),
        edits in vec((any::<Index>(), prop_oneof![0..32_u8, any::<u8>()]), 1..8),
    ) {
        let mut content = BASE64.decode(game.id()).unwrap();
        content.truncate(content.len() - 4);
        for (at, byte) in edits {
            let mut forged = content.clone();
            *at.get_mut(&mut forged) = byte;
            assert_legal_and_canonical(&sealed(&forged));
            assert_legal_and_canonical(&sealed(&forged[..at.index(forged.len())]));
        }
    }
}

#[test]
fn an_intact_id_that_breaks_the_rules_is_refused() {
    const CLASSIC: u8 = 3 | 3 << 3;
    const BOARD: u8 = CLASSIC | 1 << 7;
    for (fault, content) in [
        ("a cell twice", &[1, CLASSIC, 2, 4, 4][..]),
        ("off the board", &[1, CLASSIC, 1, 9]),
        ("a move after the win", &[1, CLASSIC, 6, 0, 3, 1, 4, 2, 5]),
        ("no such rules", &[1, 3 | 4 << 3, 0]),
        ("both marks on a cell", &[1, BOARD, 1, 0, 0, 0, 1, 0, 0, 0, 0]),
        ("an empty board spelled out", &[1, BOARD, 0, 0, 0, 0, 0, 0, 0, 0, 0]),
        ("format 2 for what format 1 holds", &[2, 3, 0x33, 0, 0]),
        ("format 1 for what it never held", &[1, 6 | 4 << 3, 0]),
        ("no such variant", &[2, 3, 0x33, 99, 0]),
        ("exactly five on 3×3", &[2, 3, 0x33, 4, 0]),
        ("format 3 for what format 2 holds", &[3, 15, 15, 5, 0, 0, 0, 0, 0, 0]),
        ("a spare bit in use", &[3, 20, 20, 5, 0, 0, 0, 0, 0, 128]),
        ("a spare half byte in use", &[2, 3, 0x33, 1, 1, 0x14]),
        ("a board in the vanishing game", &[2, 3 | 1 << 7, 0x33, 2, 1, 0, 0, 0, 0]),
    ] {
        assert_eq!(Game::from_id(&sealed(content)), Err(GameIdError::Illegal), "{fault}");
    }
    assert_eq!(Game::from_id(&sealed(&[4, CLASSIC, 0])), Err(GameIdError::UnknownVersion(4)));
}

#[test]
fn golden_ids_open_as_the_games_they_were_made_from() {
    let lines = include_str!("../../../tests/data/game-ids.txt")
        .lines()
        .filter(|line| !line.starts_with('#'));
    let mut count = 0;
    for line in lines {
        let words: Vec<_> = line.split(' ').collect();
        let [id, win_length, first, board, moves @ ..] = &words[..] else { panic!("{line}") };
        let start = position(board, win_length.parse().unwrap(), first.parse().unwrap());
        let play = |game: Game, cell: &&str| game.play(cell.parse::<i64>().unwrap()).unwrap();
        let game = moves.iter().fold(Game::try_from(start).unwrap(), play);
        assert_eq!(Game::from_id(id), Ok(game));
        assert_eq!(game.id(), *id);
        count += 1;
    }
    assert_eq!(count, 10);
}

#[test]
fn golden_ids_of_formats_2_and_3_open_as_the_games_they_were_made_from() {
    let files = [
        include_str!("../../../tests/data/game-ids-format-2.txt"),
        include_str!("../../../tests/data/game-ids-format-3.txt"),
    ];
    let samples: Vec<_> = files.into_iter().flat_map(rows).collect();
    assert_eq!(samples.len(), 10 + 5);
    for sample in samples {
        let [id, variant, win_length, first, board, moves @ ..] = &sample[..] else { panic!() };
        let start = position_in(
            variant.parse().unwrap(),
            board,
            win_length.parse().unwrap(),
            first.parse().unwrap(),
        );
        let play = |game: Game, cell: &&str| game.play(cell.parse::<i64>().unwrap()).unwrap();
        let game = moves.iter().fold(Game::try_from(start).unwrap(), play);
        assert_eq!((Game::from_id(id), game.id()), (Ok(game), id.to_string()));
    }
}

#[test]
fn a_vanishing_game_of_sixty_moves_is_a_draw_with_an_id_of_52_characters() {
    let case = solved_vanishing().into_iter().find(|case| case.board.len() == 59).unwrap();
    let moves = case.board.bytes().map(|digit| i64::from(digit - b'0'));
    let drawing =
        case.outcomes.iter().position(|outcome| outcome.is_some_and(|o| o.plies().is_none()));
    let game =
        crate::positions::game(case.position.rules(), moves.chain([drawing.unwrap() as i64 + 1]));
    assert_eq!(game.position().status(), tictactoe_engine::Status::Draw);
    assert_eq!((game.id().len(), Game::from_id(&game.id())), (52, Ok(game)));
}

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use proptest::{collection::vec, prelude::*, sample::Index};
use tictactoe_engine::{Game, GameIdError, Mark, Rules};

use crate::{
    forgery::{assert_legal_and_canonical, sealed},
    positions::position,
    seeded,
};

const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// Any game on any board, from the empty board or from a position.
pub fn any_game() -> impl Strategy<Value = Game> {
    let play = |game: Game, picks: &[Index]| {
        picks.iter().fold(game, |game, pick| {
            let free: Vec<_> = game.position().legal_moves().iter().collect();
            if free.is_empty() { game } else { game.play(*pick.get(&free)).unwrap() }
        })
    };
    let picks = || vec(any::<Index>(), 0..=25);
    let first = prop_oneof![Just(Mark::X), Just(Mark::O)];
    (prop::sample::select(Rules::ALL), first, prop_oneof![Just(vec![]), picks()], picks()).prop_map(
        move |(rules, first, before, after)| {
            play(Game::from(*play(Game::new(rules, first), &before).position()), &after)
        },
    )
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn an_id_is_short_and_reads_back(game in any_game()) {
        let id = game.id();
        prop_assert!(id.len() <= 64 && id.chars().all(|symbol| ALPHABET.contains(symbol)));
        prop_assert_eq!(Game::from_id(&id), Ok(game));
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
    ] {
        assert_eq!(Game::from_id(&sealed(content)), Err(GameIdError::Illegal), "{fault}");
    }
    assert_eq!(Game::from_id(&sealed(&[2, CLASSIC, 0])), Err(GameIdError::UnknownVersion(2)));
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
        let game = moves.iter().fold(Game::from(start), play);
        assert_eq!(Game::from_id(id), Ok(game));
        assert_eq!(game.id(), *id);
        count += 1;
    }
    assert_eq!(count, 10);
}

//! Game files.

use proptest::prelude::*;
use tictactoe_engine::{Game, Mark, Record, RecordError, Variant};

use crate::{any::any_game, seeded};

fn open(text: &str, number: Option<usize>, variant: Option<Variant>) -> Result<Game, RecordError> {
    let record = Record::read(text, number)?;
    record.play(Game::new(record.rules(None, None, variant)?, Mark::X))
}

fn labels(game: &Game) -> String {
    game.moves().iter().map(|&cell| game.position().rules().shape().label(cell)).collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_game_that_has_a_file_reads_back(game in any_game()) {
        let rules = game.position().rules();
        let fits = rules.win_length() == 5 && game.start().board().taken().is_empty();
        prop_assert_eq!([game.sgf().is_some(), game.psq().is_some()], [fits; 2]);
        for (text, variant) in [(game.sgf(), None), (game.psq(), Some(rules.variant()))] {
            let Some(text) = text else { continue };
            let again = open(&text, None, variant).unwrap();
            prop_assert_eq!((again.position().rules(), again.moves()), (rules, game.moves()));
        }
    }

    #[test]
    fn a_damaged_file_is_refused_or_plays_legally(text in r"(\(;|Piskvorky 9x9\n)([;()\[\]\\,:\n]|[BW]\[[a-t]{0,3}\]|A[BW]\[aa:..\]|SZ\[.\]|[0-9]|é){0,30}\)") {
        if let Ok(game) = open(&text, None, None) {
            prop_assert_eq!(Game::from_id(&game.id()), Ok(game));
        }
    }
}

#[test]
fn files_as_programs_write_them_give_the_same_game() {
    let files = [
        "(;GM[4]SZ[15];B[hh];W[ia];B[ao])",
        "\u{feff}(\r\n;FF[4]GM[4]RU[0]SZ[15]TE[won]\r\n;B[hh]C[a (;note\\] é]\r\n;W[ia];B[ao])\r\n(c) the club\r\n",
        "(;GM[4];B[hh](;W[ia](;B[ao])(;B[bb]))(;W[cc]))",
        "(;GM[4]SZ[15]B[hh]W[ia]B[ao])",
        "(;GM[4]AB[hh]AW[ia];B[ao])",
        "(;GM[4];W[hh];B[ia];W[ao])",
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,1,1250\n1,15,7\n",
        "\u{feff}Piskvorky 15x15, 11:11, 1\r\n8,8,0\r\n9,1\r\n1,15,7\r\none.zip\r\nPiskvorky.exe\r\n-1\r\n1,Standard1\r\n",
        "Piskvorky 15x15, 0:0, 0\n8,8,0\n9,1,0\n1,15,0\n-1\n1,2\n",
    ];
    for file in files {
        let game = open(file, None, None).unwrap_or_else(|error| panic!("{file}: {error}"));
        assert_eq!(
            (labels(&game).as_str(), game.position().rules().size()),
            ("h8i1a15", 15),
            "{file}"
        );
    }
}

#[test]
fn the_rule_and_the_game_come_from_the_file_unless_they_are_given() {
    for (rule, variant) in [
        ("Freestyle", Variant::Standard),
        ("1", Variant::ExactFive),
        ("exact_five", Variant::ExactFive),
        ("Caro", Variant::Caro),
    ] {
        let game = open(&format!("(;GM[4]RU[{rule}])"), None, None).unwrap();
        assert_eq!(game.position().rules().variant(), variant);
    }
    for (root, named) in [("GM[1]", "GM[1]"), ("GM[4]RU[Soosyrv-8]", "RU[Soosyrv-8]")] {
        let file = format!("(;{root}SZ[15];B[hh])");
        assert_eq!(open(&file, None, None), Err(RecordError::OtherGame(named.into())));
        assert_eq!(labels(&open(&file, None, Some(Variant::Caro)).unwrap()), "h8");
    }
    for two in
        ["(;GM[4];B[aa])\n(;GM[4]SZ[20];B[tt])", "Piskvorky 9x9\n1,1,0\nPiskvorky 20x20\n20,20,0"]
    {
        assert_eq!(labels(&open(two, Some(2), None).unwrap()), "t20");
        assert_eq!(
            [open(two, None, None), open(two, Some(3), None)],
            [const { Err(RecordError::WhichGame(2)) }; 2]
        );
    }
}

#[test]
fn a_file_that_cannot_be_played_is_told_why() {
    let five = ";B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea]";
    let cases = [
        ("h8 i9".to_owned(), "neither SGF"),
        ("(;GM[4]SZ[21])".into(), "21×21"),
        ("(;GM[4]SZ[big])".into(), "SZ[big] is no size"),
        ("(;GM[4];B[hh];W[])".into(), "move 2 is a pass"),
        ("(;GM[4];B[hh];W[tt])".into(), "move 2 is a pass"),
        ("(;GM[4]AB[aa:ac]AW[hh])".into(), "set-up stones"),
        ("(;GM[4]AB[aa];B[hh])".into(), "set-up stones"),
        ("(;GM[4];B[aa];B[hh])".into(), "move 2 is out of turn"),
        ("(;GM[4];B[hh];W[hh])".into(), "move 2 is on h8, which is taken"),
        ("(;GM[4];B[pa])".into(), "move 1 cannot be played"),
        (format!("(;GM[4]{five};W[hh])"), "move 10 comes after the end"),
        ("(;GM[4];B[hh]".into(), "ends before"),
        ("Piskvorky 15x15\n1,1,0\n2,?,0\n3,3,0".into(), "move 2 is not written"),
        (format!("(;GM[4]{})", ";".repeat(100_000)), "nested"),
        (format!("(;GM[4]{}", "(".repeat(100_000)), "nested"),
        (format!("(;C[{}])", "x".repeat(Record::MAX_BYTES)), "at most 262144 bytes"),
    ];
    for (file, cause) in cases {
        let error = open(&file, None, None).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

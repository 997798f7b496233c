//! Game files.

use proptest::prelude::*;
use tictactoe_engine::{EndedBy, Game, Mark, Notes, Record, RecordError, Variant};

use crate::{
    any::any_game,
    positions::{labelled, preset},
    seeded,
};

fn open(text: &str, number: Option<usize>, variant: Option<Variant>) -> Result<Game, RecordError> {
    Record::read(text, number)?.game(variant)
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
        for text in [game.sgf(), game.psq()].into_iter().flatten() {
            prop_assert_eq!(open(&text, None, None).unwrap().id(), game.id());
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
        "Round 3 (replayed) [board 2]\n(;GM[4];B[hh];W[ia];B[ao])",
        "(;GM[4];B[hh];W[ia];B[ao];W[];B[tt])",
        r"(;GM[4];B[hh]C[é;W[aa\]]C[not\];W[bb];W[ia];B[ao])",
        "(;GaMe[4]SiZe[15]AddBlack[hh]aw[ia];b[ao]C[\\];W[bb]PL[W])",
        "(;GM[4]AB[]RU[];SZ[ 15 ]SZ[15];QPR[hh,ia];QSLB[ao])",
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,1,1250\n1,15,7\n",
        "\u{feff}Piskvorky 15x15, 11:11, 1\r\n8,8,0\r\n9,1\r\n1,15,7\r\none.zip\r\nPiskvorky.exe\r\n-1\r\n1,Standard1\r\n",
        "Round 3\r\rPiskvorky 15x15, 0:0, 0\r 8, 8, 0\r9,1,0\r1,15,0\rone (;\rtwo\r",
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
        ("4", Variant::Renju),
        ("Renju", Variant::Renju),
        ("連珠", Variant::Renju),
        ("RIF", Variant::Renju),
        ("Soosyrv-8", Variant::Renju),
        ("Taraguchi-10", Variant::Renju),
        ("Yamaguchi", Variant::Renju),
        ("renju (Soosyrv 8)", Variant::Renju),
    ] {
        for file in [format!("(;GM[4]RU[{rule}])"), format!("(;GM[4];B[hh];RU[{rule}])")] {
            assert_eq!(open(&file, None, None).unwrap().position().rules().variant(), variant);
        }
    }
    for (root, named) in [
        ("GM[1]", "GM[1]"),
        (";GM[1]", "GM[1]"),
        ("GM[4]RU[Connect6]", "RU[Connect6]"),
        ("GM[4]RU[六子棋]", "RU[六子棋]"),
        ("GM[4];RU[Pente]", "RU[Pente]"),
    ] {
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
        (" \n".into(), "empty"),
        ("(;GM[4]FIRST[B])".into(), "FIRST[B] names no mark"),
        ("Piskvorky 15x15, 0:0, 01,1,02,2,0-1".into(), "line breaks were lost"),
        ("Piskvorky 15x15\n1,1,0\n2,".into(), "move 2 is not written"),
        ("Piskvorky 15x15\n1;1;0\n2;2;0\n-1".into(), "move 1 is not written"),
        ("Piskvorky 15x15\n1,1,0\nnote\n2,2,0".into(), "move 2 is not written"),
        ("(;GM[4]SZ[21])".into(), "21×21"),
        ("(;GM[4]SZ[big])".into(), "SZ[big] is no size"),
        ("(;GM[4];B[hh];W[];B[ii])".into(), "move 2 is a pass"),
        ("(;GM[4];B[hh];W[tt];B[ii])".into(), "move 2 is a pass"),
        ("(;GM[4]AB[aa]PL[B])".into(), "set-up stones"),
        ("(;GM[4];B[aa];PL[B])".into(), "move 2 is out of turn"),
        ("(;GM[4]PL[red])".into(), "PL[red] names no player"),
        ("(;GM[4]AB[cc:aa])".into(), "set-up stones"),
        ("(;GM[4];B[hh][ii])".into(), "move 2 is out of turn"),
        ("(;GM[4];B[h8])".into(), "B[h8], at move 1, names no cell"),
        ("(;GM[4]SZ[15];SZ[19])".into(), "both SZ[15] and SZ[19]"),
        ("(;GM[4]RU[0];RU[1])".into(), "both RU[0] and RU[1]"),
        ("(;GM[4];B[hh]);W[ii])".into(), "moves outside"),
        ("(;GM[4];B[hh](;W[aa]);W[ii])".into(), "\";W[ii])\" is out of place"),
        ("(;GM[4]C[a [b] c];B[hh])".into(), "\"c];B[hh])\" is out of place"),
        ("(;GM[4]PB[\u{fffd}\\];B[hh];W[ii])".into(), "CA does not name the charset"),
        ("(;GM[4]AB[aa:ac]AW[hh])".into(), "set-up stones"),
        ("(;GM[4]AB[aa];B[hh])".into(), "set-up stones"),
        ("(;GM[4];B[aa];B[hh])".into(), "move 2 is out of turn"),
        ("(;GM[4];B[hh];W[hh])".into(), "move 2 is on h8, which is taken"),
        ("(;GM[4];B[pa])".into(), "move 1 cannot be played"),
        (format!("(;GM[4]{five};W[hh])"), "move 10 comes after the end"),
        ("(;GM[4];B[hh]".into(), "ends before"),
        ("Piskvorky 15x15\n1,1,0\n2,?,0\n3,3,0".into(), "move 2 is not written"),
        (format!("(;GM[4]{}", "(".repeat(100_000)), "ends before"),
        (format!("(;GM[4]{})", format!("C([]{}C)[]", ";".repeat(990)).repeat(24)), "out of place"),
        (format!("(;GM[4]{})", "AB[aa:ts]".repeat(29_000)), "set-up stones"),
        (format!("(;C[{}])", "x".repeat(Record::MAX_BYTES)), "at most 262144 bytes"),
    ];
    for (file, cause) in cases {
        let error = open(&file, None, None).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_file_says_who_is_on_turn_after_set_up_stones() {
    for (player, moves) in [("W", "a1h8b1i8c1j8d1k8"), ("B", "h8a1i8b1j8c1k8d1")] {
        let file = format!("(;GM[4]SZ[15]PL[{player}]AB[hh][ih][jh][kh]AW[aa][ba][ca][da])");
        assert_eq!(labels(&open(&file, None, None).unwrap()), moves);
    }
}

#[test]
fn the_opening_of_gomoku_quest_is_played() {
    let game = open("(;GM[4]SZ[15];QPR[hh,hg,jf];QSLW[ig];B[gg])", None, None).unwrap();
    assert_eq!(labels(&game), "h8h7j6i7g7");
}

#[test]
fn the_deepest_file_needs_little_stack() {
    let depth = (Record::MAX_BYTES - 20) / 3;
    let file = format!("{}B[hh]{}", "(;".repeat(depth), ")".repeat(depth));
    let reader = std::thread::Builder::new().stack_size(128 * 1024);
    let game = reader.spawn(move || open(&file, None, None)).unwrap().join().unwrap();
    assert_eq!(labels(&game.unwrap()), "h8");
}

#[test]
fn our_own_files_give_the_same_id_in_every_rule_and_with_either_opener() {
    for (name, rule) in
        [("15x15", "freestyle"), ("exact_five", "Standard"), ("caro", "Caro"), ("renju", "Renju")]
    {
        for first in [Mark::X, Mark::O] {
            // The last move makes six in a row, which wins only in freestyle.
            let cells = [1, 31, 2, 33, 3, 35, 5, 37, 6, 39, 4];
            let start = Game::new(preset(name), first);
            let game = cells.into_iter().try_fold(start, |game, cell| game.play(cell)).unwrap();
            let sgf = game.sgf().unwrap();
            assert!(sgf.contains(&format!("RU[{rule}]")) && sgf.contains("\n;B[aa]"), "{sgf}");
            for file in [sgf, game.psq().unwrap()] {
                assert_eq!(open(&file, None, None).unwrap().id(), game.id(), "{file}");
            }
        }
    }
}

#[test]
fn the_league_of_a_psq_file_is_its_rule() {
    let variant = |league: &str| {
        let file = format!("Piskvorky 15x15, 11:11, 0\n8,8,0\none.zip\ntwo.zip\n-1\n{league}\n");
        open(&file, None, None).map(|game| game.position().rules().variant())
    };
    assert_eq!(variant("1,Freestyle15_2"), Ok(Variant::Standard));
    assert_eq!(variant("0,Fastgame"), Ok(Variant::Standard));
    assert_eq!(variant("1,Standard1"), Ok(Variant::ExactFive));
    assert_eq!(variant("2,Caro"), Ok(Variant::Caro));
    assert_eq!(variant("1,Renju2"), Ok(Variant::Renju));
    for name in ["Pente", "Final"] {
        let refusal = RecordError::OtherGame(format!("league \"{name}\""));
        assert_eq!(variant(&format!("1,{name}")), Err(refusal));
    }
}

#[test]
fn bytes_are_read_in_the_charset_that_the_file_names() {
    // In Shift_JIS the last letter ends in the byte of a backslash.
    let name = b"PB[\x8e\x52\x93\x63\x88\xea\x94\x5c]";
    let file = |before: &[u8], after: &[u8]| {
        [b"(;GM[4]", before, name, after, b";B[hh];W[ii];B[jj])"].concat()
    };
    let utf16 = "\u{feff}(;GM[4]PB[山田一能];B[hh];W[ii];B[jj])".encode_utf16();
    let utf16 = utf16.flat_map(u16::to_le_bytes).collect();
    for file in [file(b"CA[Shift_JIS]", b""), file(b"", b"CA[sjis]"), utf16] {
        let record = Record::read_bytes(&file, None).unwrap();
        let game = record.game(None).unwrap();
        assert_eq!(labels(&game), "h8i9j10");
        assert_eq!(record.info(&game).x_name.unwrap(), "山田一能");
    }
    // Saved again in UTF-8, with its old CA: this name's last byte now takes the bracket with it.
    let resaved = "(;GM[4]CA[Shift_JIS]PB[山田一郎];B[hh];W[ii])";
    let error = Record::read_bytes(resaved.as_bytes(), None).unwrap_err().to_string();
    assert!(error.contains("CA does not name"), "{error}");
    assert_eq!(labels(&open(resaved, None, None).unwrap()), "h8i9");

    for (before, cause) in [(&b""[..], "CA does not name"), (b"CA[Klingon]", "CA[Klingon]")] {
        let error = Record::read_bytes(&file(before, b""), None).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_game_that_goes_on_after_its_end_is_told_a_variant_that_can_play_it() {
    let blocked = "(;GM[4]SZ[15];B[ba];W[aa];B[ca];W[ga];B[da];W[ac];B[ea];W[cc];B[fa];W[ec])";
    for sent in [None, Some(Variant::ExactFive)] {
        let advice = RecordError::OtherVariant { number: 10, variant: Variant::Caro };
        assert_eq!(open(blocked, None, sent), Err(advice));
    }
    assert!(open(blocked, None, Some(Variant::Caro)).is_ok());

    let six = "(;B[aa];W[ac];B[ba];W[cc];B[ca];W[ec];B[ea];W[gc];B[fa];W[ic];B[da];W[kc])";
    let advice = RecordError::OtherVariant { number: 12, variant: Variant::ExactFive };
    assert_eq!(open(six, None, None), Err(advice));

    let five = "(;B[aa];W[ac];B[ba];W[cc];B[ca];W[ec];B[da];W[gc];B[ea];W[ic])";
    assert_eq!(open(five, None, None), Err(RecordError::AfterTheEnd(10)));
}

#[test]
fn names_and_results_follow_the_marks_and_the_board_outranks_the_file() {
    use {EndedBy::*, Mark::*};
    let five = ";B[aa];W[ac];B[ba];W[cc];B[ca];W[ec];B[da];W[gc];B[ea]";
    let psq = |opener| format!("Piskvorky 9x9, 1:1, {opener}\n1,1,0\nb\nw\n-1\n2,Freestyle1");
    for (file, x_name, winner, ended_by) in [
        ("(;PB[b]PW[w]RE[W+R];B[aa])".to_owned(), "b", Some(O), Some(Resignation)),
        ("(;PB[b]PW[w]RE[W+Time];W[aa])".into(), "w", Some(X), Some(Timeout)),
        ("(;PB[b]PW[w]RE[B+F]FIRST[O];B[aa])".into(), "w", Some(O), Some(Forfeit)),
        ("(;PB[ a\\]\nb ]RE[Draw])".into(), "a] b", None, Some(Agreement)),
        ("(;PB[b]RE[?])".into(), "b", None, None),
        (format!("(;PB[b]RE[W+R]{five})"), "b", Some(X), Some(Line)),
        (psq(0), "b", Some(O), None),
        (psq(1), "w", Some(O), None),
    ] {
        let record = Record::read(&file, None).unwrap();
        let info = record.info(&record.game(None).unwrap());
        let found = (info.x_name.as_deref(), info.winner, info.ended_by);
        assert_eq!(found, (Some(x_name), winner, ended_by), "{file}");
    }
}

#[test]
fn a_foul_ends_a_file_of_renju_and_is_named_if_the_file_goes_on() {
    let moves = "(;RU[Renju];B[hf];W[aa];B[hg];W[ca];B[fh];W[ea];B[gh];W[ga];B[hh]";
    let record = Record::read(&format!("{moves})"), None).unwrap();
    let info = record.info(&record.game(None).unwrap());
    assert_eq!((info.winner, info.ended_by), (Some(Mark::O), Some(EndedBy::Foul)));
    let refusal = open(&format!("{moves};W[ia])"), None, None).unwrap_err().to_string();
    assert!(refusal.starts_with("move 9 is a double three") && refusal.ends_with("exact_five"));
}

/// Pieces of text that mean something in a file.
fn any_name() -> impl Strategy<Value = String> {
    const PIECES: &[&str] = &[
        "]",
        "[",
        "\\",
        ";B[aa]",
        "(;",
        ")",
        " CA[GBK]",
        "é B[",
        "山",
        "\"",
        "-1",
        "7",
        ",",
        "3,3,0",
        "1,Renju",
        "first=O",
        "Piskvorky 9x9",
        "\n",
        "\r",
        "\u{1b}",
        "\u{feff}",
        " ",
        "Name",
    ];
    prop::collection::vec(prop::sample::select(PIECES), 0..4).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, ..seeded() })]

    #[test]
    fn any_name_stays_text_in_both_formats(x in any_name(), o in any_name(), o_opens: bool) {
        let first = if o_opens { Mark::O } else { Mark::X };
        let game = Game::new(preset("15x15"), first).play(113).unwrap().play(1).unwrap();
        let mut notes = Notes::default();
        notes.info.x_name = Some(x.clone());
        notes.info.o_name = Some(o.clone());
        let on_one_line = |name: &str| {
            let words: Vec<_> = name.split([' ', '\n', '\r', '\u{1b}']).filter(|word| !word.is_empty()).collect();
            (!words.is_empty()).then(|| words.join(" "))
        };
        for file in [game.annotated_sgf(&notes).unwrap(), game.annotated_psq(&notes.info).unwrap()] {
            let record = Record::read_bytes(file.as_bytes(), None).unwrap();
            prop_assert!(record.game(None) == Ok(game), "{}", file);
            let info = record.info(&game);
            prop_assert_eq!((info.x_name, info.o_name), (on_one_line(&x), on_one_line(&o)), "{}", file);
        }
    }
}

#[test]
fn every_result_that_the_moves_do_not_show_reads_back() {
    let game = labelled(preset("renju"), "h8 i9");
    let causes = [None, Some(EndedBy::Resignation), Some(EndedBy::Timeout), Some(EndedBy::Forfeit)];
    let wins =
        causes.into_iter().flat_map(|cause| [(Some(Mark::X), cause), (Some(Mark::O), cause)]);
    for result in wins.chain([(None, Some(EndedBy::Agreement)), (None, None)]) {
        let mut notes = Notes::default();
        (notes.info.winner, notes.info.ended_by) = result;
        notes.info.date = Some("2026-12-30".into());
        let record = Record::read(&game.annotated_sgf(&notes).unwrap(), None).unwrap();
        assert_eq!(record.info(&game), notes.info);
    }
}

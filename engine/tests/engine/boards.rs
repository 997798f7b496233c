use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::json;
use tictactoe_engine::{Board, Mark, ParseBoardError};

use crate::{any::any_game, seeded};

/// What boards are made of, so that random text gets past the parser's first checks.
const PIECES: &[&str] = &[
    "X",
    "O",
    "x",
    "o",
    "-",
    "-",
    ".",
    "_",
    " ",
    " ",
    ",",
    "|",
    "/",
    "\n",
    "\r\n",
    "\t",
    "0",
    "1",
    "2",
    "-1",
    "9",
    "25",
    "null",
    "[",
    "]",
    "\"",
    "---",
    "é",
    "❌",
    ":o:",
    "'",
    "+",
    "│",
    "```",
    "\u{feff}",
    "99999999999999999999",
];

fn cells(board: Board, [x, o, blank]: [&str; 3]) -> Vec<String> {
    let symbol = |mark| mark_symbol(mark, x, o).unwrap_or(blank).to_owned();
    board.marks().map(symbol).collect()
}

fn mark_symbol<T>(mark: Option<Mark>, x: T, o: T) -> Option<T> {
    mark.map(|mark| if mark == Mark::X { x } else { o })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_text_panics_and_whatever_is_read_reads_back(
        text in prop_oneof!["(?s).{0,60}", vec(select(PIECES), 0..60).prop_map(|text| text.concat())],
    ) {
        if let Ok(board) = text.parse::<Board>() {
            prop_assert_eq!(board.to_string().parse(), Ok(board));
        }
    }

    #[test]
    fn a_board_reads_the_same_in_every_notation(
        game in any_game(),
        symbols in select(&[["X", "O", "-"], ["x", "o", "."], ["X", "O", "_"], ["1", "2", "0"]][..]),
        between_cells in select(&["", " ", ",", ", "][..]),
        between_rows in select(&["/", "|", "\n", "\r\n", " / "][..]),
    ) {
        let board = game.position().board();
        let cells = cells(board, symbols);
        let rows: Vec<_> = cells.chunks(board.size().into()).collect();
        let row_texts: Vec<_> = rows.iter().map(|row| row.join(between_cells)).collect();
        let numbers: Vec<_> = board.marks().map(|mark| mark_symbol(mark, 1, -1).unwrap_or(0)).collect();
        for text in [
            cells.join(between_cells),
            row_texts.join(between_rows),
            json!(cells).to_string(),
            json!(rows).to_string(),
            json!(row_texts).to_string(),
            json!(numbers).to_string(),
            json!(board.marks().collect::<Vec<_>>()).to_string(),
            board.to_string(),
        ] {
            prop_assert_eq!(read(&text, board), Ok(board), "{:?}", text);
        }
    }

    #[test]
    fn lists_tables_and_drawings_read_on_every_size(game in any_game()) {
        let board = game.position().board();
        let rows = |symbols, between, [before, after]: [&str; 2]| -> Vec<String> {
            let rows = cells(board, symbols);
            rows.chunks(board.size().into()).map(|row| format!("{before}{}{after}", row.join(between))).collect()
        };
        let rule = |cell: &str, cross: &str| format!("{cross}{}", format!("{cell}{cross}").repeat(board.size().into()));
        let table = rows(["X", "O", " "], " | ", ["| ", " |"]);
        let (bar, markdown) = ("-".repeat(2 * usize::from(board.size()) + 3), rule(":-:", "|"));
        for text in [
            format!("[{}]", rows(["'X'", "'O'", "None"], ", ", ["[", "]"]).join(", ")),
            format!("[{}]", rows(["'X'", "'O'", "' '"], " ", ["[", "]"]).join("\n ")),
            format!("[{}]", rows(["X", "O", " "], ", ", ["[", "]"]).join(", ")),
            format!("[{}]", rows([" 1", "-1", " 0"], " ", ["[", "]"]).join("\n ")),
            format!("array([{}], dtype=float32)", rows(["1.", "2.", "0."], ", ", ["[", "]"]).join(",\n  ")),
            format!("[\n  {}\n]", rows(["'X'", "'O'", "null"], ", ", ["[ ", " ]"]).join(",\n  ")),
            rows(["X", "O", " "], "][", ["[", "]"]).join("\n"),
            format!("{bar}\n{}\n{bar}", rows(["X", "O", " "], " ", ["| ", " |"]).join("\n")),
            table.join(&format!("\n{}\n", rule("---", "+"))),
            format!("{}\n{}", rule("───", "┬"), table.join(&format!("\n{}\n", rule("───", "┼"))).replace('|', "│")),
            table.join("\n-+-\n"),
            format!("{}\n{markdown}\n{}", table[0], table[1..].join("\n")),
            format!("{}\n{markdown}\n{}", rule(" ", "|"), table.join("\n")),
            format!("```text\n{}\n```", rows(["X", "O", "."], " ", ["", ""]).join("\n")),
            rows(["_X_", "_O_", "___"], "|", ["", ""]).join("\n"),
            rows(["❌", "⭕\u{fe0f}", "⬜"], "", ["", ""]).join("\n"),
            rows([":x:", ":o:", ":white_large_square:"], "", ["", ""]).join("\n"),
            cells(board, ["x", "o", "b"]).join(","),
            game.position().emoji().replace('⬛', "⬜"),
        ] {
            prop_assert_eq!(read(&text, board), Ok(board), "\n{}", text);
        }
    }
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { cases: 4 * seeded().cases, ..seeded() })]

    #[test]
    fn however_it_is_decorated_a_board_is_itself_or_refused_and_plain_rows_are_read(
        game in any_game(),
        symbols in select(&[["X", "O", " "], ["X", "O", "-"], ["x", "o", "_"], ["❌", "⭕", "⬜"], ["1", "2", "0"]][..]),
        between_cells in select(&["", " ", "  ", "|", " | ", ",", "\t"][..]),
        between_rows in select(&["\n", "\r\n", "\n\n", "/", " / ", " ", "|", "\n-----\n", "\n-+-+-\n"][..]),
        frame in select(&[["", ""], ["|", "|"], ["| ", " |"], [" ", " "], ["  ", ""], ["[", "]"]][..]),
        wrapping in select(&[["", ""], ["", "\n"], ["```\n", "\n```"], ["-------\n", "\n-------"], ["[", "]"]][..]),
    ) {
        let board = game.position().board();
        let rows: Vec<_> = cells(board, symbols).chunks(board.size().into()).map(|row| format!("{}{}{}", frame[0], row.join(between_cells), frame[1])).collect();
        let text = format!("{}{}{}", wrapping[0], rows.join(between_rows), wrapping[1]);
        let is_plain = symbols[2] != " " && between_rows.contains('\n') && !between_rows.contains('-') && frame[0] != "[" && wrapping[0].is_empty();
        match read(&text, board) {
            Ok(found) => prop_assert_eq!(found, board, "{:?}", text),
            Err(error) => prop_assert!(!is_plain, "{:?}: {}", text, error),
        }
    }
}

/// Names the shape only where a caller has to.
fn read(text: &str, board: Board) -> Result<Board, ParseBoardError> {
    Board::read(text, Some(board.shape()).filter(|shape| shape.width() != shape.height()))
}

#[test]
fn every_three_by_three_position_reads_from_a_frame_with_spaces_for_empty_cells() {
    for board in crate::naive::every_classic_position().iter().map(|game| game.position().board()) {
        let rows: String = cells(board, ["X", "O", " "])
            .chunks(3)
            .map(|row| format!("| {} |\n", row.join(" ")))
            .collect();
        assert_eq!(format!("---------\n{rows}---------").parse(), Ok(board));
    }
}

#[test]
fn a_refusal_names_its_cause() {
    for (text, cause) in [
        ("X   X     O     X O O O   O X", "spaces"),
        ("X O X O X O X O X              ", "reads both as"),
        (" \tO\t \tO\t  X\t \tX\t \t   \t \t \tO\t  X\t \t \t \t  X\tO\t \t \t ", "3 to 20"),
        ("X O X\nO X\nO X O", "row 2 has 2 cells"),
        ("XO-\n---\n-X-\nO--", "each of 4 rows"),
        ("XO--X---", "found 8 cells"),
        ("X,O,,,X,,,O", "found 8 cells"),
        ("XO--Z---O", "\"Z\" is no mark"),
        ("X0-/-X-/--O", "digit 0"),
        ("0XOXXOOOX", "both as -XO/XXO/OOX and as OXO/XXO/OOX"),
        ("X O X\nX 0 O\nO X X", "both as XOX/X-O/OXX and as XOX/XOO/OXX"),
        (&"X O -\n".repeat(65), "64 lines"),
        (&"XO-\n".repeat(81), "64 lines"),
        ("[[X, 0, X], [0, X, 0], [0, X, 0]]", "digit 0"),
        ("XO-/.X./--O", "both \"-\" and \".\""),
    ] {
        let found = text.parse::<Board>().map_err(|error| error.to_string());
        assert!(found.as_ref().is_err_and(|error| error.contains(cause)), "{text:?}: {found:?}");
    }
}

#[test]
fn coordinates_are_read_on_any_side() {
    let board = crate::positions::game(crate::positions::preset("15x15"), [113, 1, 225, 30])
        .position()
        .board();
    let cells = cells(board, ["X", "O", "."]);
    let from = |first: usize| (first..first + 15).map(|n| n.to_string()).collect::<Vec<_>>();
    let letters = |all: &str| all.chars().map(String::from).collect::<Vec<_>>();
    let counts = [
        from(0),
        from(1),
        from(1).into_iter().rev().collect(),
        letters("012345678901234"),
        letters("ABCDEFGHJKLMNOP"),
        letters("bcdefghijklmnop"),
    ];
    for (columns, rows) in
        counts.iter().flat_map(|columns| counts.iter().map(move |rows| (columns, rows)))
    {
        for sides in 1..16 {
            let on =
                |side: u8, text: String| if sides >> side & 1 == 1 { text } else { String::new() };
            let heading = format!("   {}\n", columns.join(" "));
            let row = |(row, label): (&[String], &String)| {
                format!(
                    "{}{}{}\n",
                    on(0, format!("{label:>2} ")),
                    row.join(" "),
                    on(1, format!(" {label}"))
                )
            };
            let body: String = cells.chunks(15).zip(rows).map(row).collect();
            let text = format!("{}{body}{}", on(2, heading.clone()), on(3, heading));
            assert_eq!(text.parse(), Ok(board), "\n{text}");
        }
    }
}

#[test]
fn a_record_of_moves_and_a_flood_are_named() {
    for text in ["(;FF[4]GM[4]SZ[15];B[hh];W[ii])", "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,15\n-1"]
    {
        assert_eq!(text.parse::<Board>(), Err(ParseBoardError::GameFile), "{text}");
    }
    for text in ["h8i9i7", "1. H8 I9 2. I7"] {
        assert_eq!(text.parse::<Board>(), Err(ParseBoardError::MoveRecord), "{text}");
    }
    for text in [format!("|{}/;|,-|", "z".repeat(16_000)), "- ".repeat(4000), "X\n".repeat(700)] {
        assert_eq!(text.parse::<Board>(), Err(ParseBoardError::TooLarge));
    }
}

#[test]
fn a_mark_that_a_line_break_cut_from_its_row_is_never_dropped() {
    assert!("X\t \tO\n---+---\n \t \tO\n---+---\n \t \t\nX".parse::<Board>().is_err());
}

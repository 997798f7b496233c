use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::json;
use tictactoe_engine::{Board, Mark};

use crate::{ids::any_game, seeded};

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
            prop_assert_eq!(text.parse(), Ok(board), "{:?}", text);
        }
    }
}

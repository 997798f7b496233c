use std::{io::Write, process::Stdio};

use serde_json::json;

use crate::{
    client::{path, text},
    command::complaint,
    processes::tictactoe,
    service::Service,
};

/// What `tictactoe play` prints for `input`. It must succeed, with no colour in a pipe.
fn play(flags: &str, input: impl AsRef<[u8]>) -> String {
    converse(&format!("play {flags}"), input)
}

pub fn converse(arguments: &str, input: impl AsRef<[u8]>) -> String {
    let mut command = tictactoe();
    command.args(arguments.split_whitespace());
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    assert!(!output.stdout.contains(&0x1b));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn two_players_reach_each_ending_and_see_the_board_before_each_turn() {
    for (moves, ending) in
        [("1 4 2 5 3", "X wins"), ("1 3 2 5 9 7", "O wins"), ("1 2 3 5 4 6 8 7 9", "Tie Game!")]
    {
        let output = play("--mode friend", moves.replace(' ', "\n"));
        assert!(output.starts_with("\n-------------\n| 1 | 2 | 3 |\n"), "{output}");
        assert!(output.ends_with(&format!("-------------\n{ending}\n")), "{output}");
        assert_eq!(output.matches("-------------\n").count(), 4 * (moves.split(' ').count() + 1));
    }
}

#[test]
fn with_no_flags_it_explains_asks_and_plays_classic_as_o() {
    let output = play("", "maybe\n1\n1\n4\n");
    assert!(output.starts_with("Tic-tac-toe: get 3 in a row"));
    assert_eq!(output.matches("How many players").count(), 2);
    assert!(
        output.contains("The computer (O) plays 2.") && output.contains("(O) plays 7."),
        "{output}"
    );
    assert!(play("", "2\n5\n").contains("O to move"));
}

#[test]
fn bad_answers_get_a_one_line_reason_and_cost_no_turn() {
    let output =
        play("--mode friend", b" 5 \r\n5\n0\n10\nfive\n\n99999999999999999999\n\xff\n1\r\n");
    let reasons: Vec<_> = output.split("O to move: \n").skip(1).collect();
    let causes = [
        "taken",
        "off the board",
        "off the board",
        "not a number",
        "Nothing",
        "off the board",
        "not a number",
    ];
    for (reason, cause) in reasons.iter().zip(causes) {
        assert!(reason.contains(cause) && reason.lines().count() == 1, "{reason}");
    }
    assert!(reasons[causes.len()].contains("| O | 2 | 3 |\n-------------\n| 4 | X | 6 |"));
}

#[test]
fn hint_undo_and_quit_work() {
    assert!(
        play("--mode friend", "1\nhint\n").contains("Hint: play 5. With best play that is a draw.")
    );

    let output = play("--mode bot", "undo\n5\nUNDO\nquit\n9\n");
    assert!(output.contains("There is no move of yours to undo."));
    assert_eq!(output.matches("| 1 | 2 | 3 |\n-------------\n| 4 | 5 | 6 |").count(), 2);
    assert!(!output.contains("| 7 | 8 | X |"));
}

#[test]
fn the_flags_choose_the_board_the_mark_and_a_repeatable_bot() {
    let flags = "--mode bot --level hard --mark o --size 4 --win-length 3 --seed 7";
    let output = play(flags, "1\n2\n3\n4\n13\n16\n");
    assert!(output.contains("The computer (X) plays") && output.ends_with("X wins\n"), "{output}");

    let opening =
        |seed| play(&format!("--mode bot --level easy --mark O --size 5 --seed {seed}"), "");
    assert_eq!(opening(1), opening(1));
    assert!((2..8).any(|seed| opening(seed) != opening(1)));
}

#[test]
fn the_end_of_input_is_a_clean_exit_and_bad_rules_are_not() {
    assert!(play("", "").ends_with("[1] \n"));
    let output = tictactoe().args(["play", "--size", "21"]).output().unwrap();
    assert!(complaint(output).contains("3 to 20"));
}

#[test]
fn an_endless_line_is_one_bad_answer() {
    let output = play("--mode friend", format!("5{}1\n9\n", " ".repeat(1 << 20)));
    assert_eq!(output.matches("type a").count(), 1);
    assert!(output.contains("| 4 | 5 | 6 |\n-------------\n| 7 | 8 | X |"), "{output}");
}

#[test]
fn a_large_board_takes_cells_as_they_are_labelled() {
    let output = play("--mode bot --size 15 --skill 3 --seed 1", "113\nH8\nh8\nhint\n");
    for expected in ["from a1 to o15", "h8 is taken", "I estimate your chances at"] {
        assert!(output.contains(expected), "{output}");
    }
    assert!(output.lines().any(|line| line.starts_with(" 8 ") && line.as_bytes()[17] == b'X'));
}

#[test]
fn each_variant_and_a_rectangle_are_played() {
    assert!(play("--mode friend --variant misere", "1\n4\n2\n5\n3\n").ends_with("O wins\n"));
    assert!(
        play("--mode friend --variant vanishing", "1\n2\n3\n5\n4\n7\n").contains("cell 1 vanishes")
    );
    assert!(play("--mode friend --variant ultimate", "e5\na1\n").contains("may not go on a1"));
    let six = "a1 a3 b1 c3 c1 e3 e1 g3 f1 a5 d1".replace(' ', "\n");
    assert!(play("--mode friend --variant caro --size 7", &six).ends_with("O to move: \n"));
    assert!(play("--mode friend --size 7", six).ends_with("X wins\n"));
    assert!(play("--mode friend", "b2\n").contains("| 4 | X | 6 |"));
    assert!(play("--mode friend --width 4 --height 3", "1\n2\n5\n3\n9\n").ends_with("X wins\n"));
}

#[test]
fn a_hint_has_three_moves_and_a_lost_game_names_its_deciding_move() {
    let output = play("--mode friend", "1\nhint\n2\n5\n9\n7\n4\n3\n");
    assert_eq!(output.matches("  Or play ").count(), 2, "{output}");
    let api = Service::start();
    let told = api.get(&path(&api.game(json!({"moves": [1, 2]})), "/explanation")).json();
    let remark = format!("Move 2 decided the game: O on 2. {}\n", text(&told["text"]));
    assert!(output.contains(&remark), "{output}");
}

#[test]
fn a_puzzle_refuses_a_wrong_move_and_is_solved_by_the_right_ones() {
    for (flags, name, win_in) in [
        ("--puzzle", "3x3", 2),
        ("--puzzle 3 --size 9", "9x9", 3),
        ("--puzzle --variant misere", "misere", 2),
    ] {
        let rules = crate::positions::preset(name);
        let puzzle = tictactoe_engine::Solver::new().puzzle(rules, win_in, 7).unwrap();
        let wrong =
            puzzle.game.position().legal_moves().iter().find(|&cell| cell != puzzle.solution[0]);
        let cells = wrong.into_iter().chain(puzzle.solution.iter().copied().step_by(2));
        let typed: String = cells.map(|cell| rules.label(cell) + "\n").collect();
        let output = play(&format!("{flags} --seed 7"), typed);
        assert_eq!(output.matches("That does not win in time").count(), 1, "{output}");
        assert!(!output.contains("could have won"), "{output}");
        assert!(output.starts_with("Puzzle 7: ") && output.ends_with("Solved!\n"), "{output}");
    }
}

#[test]
fn why_gives_reasons_and_a_dead_game_can_be_ended() {
    let output = play("--mode friend", "why\n1\n5\n2\n9\nwhy\ndraw\n");
    assert!(output.contains("There is no move to explain yet."), "{output}");
    assert!(output.contains("Move 4: O did not block at cell 3, where X now wins."), "{output}");
    assert!(output.contains("The game can still be won") && !output.contains("Nobody can win"));
    let output = play("--mode friend", "1\n2\n3\n5\n8\n7\n4\n9\ndraw\n");
    assert!(
        output.contains("Nobody can win any more.") && output.ends_with("Tie Game!\n"),
        "{output}"
    );
}

#[test]
fn a_foul_is_played_only_if_it_is_typed_twice() {
    let moves = "h6\na1\nh7\nc1\nf8\ne1\ng8\ng1\nh8\n";
    let warned = play("--mode friend --variant renju", moves);
    assert!(warned.contains("X X ! ") && warned.contains("That is a double three, which loses."));
    assert!(warned.ends_with("X to move: \n"));
    let insisted = play("--mode friend --variant renju", format!("{moves}h8\n"));
    assert!(insisted.ends_with("X made a double three, which is a foul.\nO wins\n"), "{insisted}");
}

#[test]
fn swap2_is_played_between_two_players_and_cannot_be_undone() {
    let input = "h8\nfirst\nh9\ni8\nh7\nplace two\na1\nb1\nplace two\nSecond\nundo\n";
    let output = play("--mode friend --variant exact_five --opening swap2", input);
    let mut rest = output.as_str();
    for part in [
        "X places stone 2 of 3, an O: ",
        "Type a free cell's",
        "O chooses first (the X stones), second (the O stones, which move next) or place two: ",
        "not one of the choices",
        "O places stone 5 of 5, an X: ",
        "not one of the choices",
        "O has the opener's side, so the stones change their marks.",
        " 1 X O .",
        "X to move: ",
        "no move of yours to undo",
    ] {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in {output}")).1;
    }
    assert!(
        complaint(tictactoe().args(["play", "--opening", "swap2"]).output().unwrap())
            .contains("five in a row")
    );
}

#[test]
fn the_computer_places_and_chooses_in_swap2() {
    let flags = "--mode bot --skill 9 --size 15 --opening swap2 --seed 1";
    let chosen = play(flags, "h8\na1\ni8\n");
    assert!(chosen.contains("The computer (O) takes the opener's side."), "{chosen}");
    assert!(chosen.ends_with("X to move: \n"));
    let placed = play(&format!("{flags} --mark O"), "first\n");
    assert!(
        placed.contains("The computer (X) places ") && placed.contains("The computer (X) plays ")
    );
}

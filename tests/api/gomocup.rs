use crate::console::converse;

fn answers(commands: &str) -> Vec<String> {
    let input =
        format!("INFO timeout_turn 100\r\n{}\r\nEND\r\nABOUT\r\n", commands.replace(';', "\r\n"));
    converse("gomocup", input).lines().map(String::from).collect()
}

#[test]
fn it_opens_takes_back_and_restarts() {
    let opened = answers("ABOUT;START 15;BEGIN;TAKEBACK 7,7;BEGIN;RESTART;rectstart 9,5;BEGIN");
    assert!(opened[0].starts_with("name=\"tictactoe\""));
    assert_eq!(opened[1..], ["OK", "7,7", "OK", "7,7", "OK", "OK", "4,2"]);
}

#[test]
fn it_blocks_and_wins_on_a_board_that_it_is_given() {
    let board = "START 15;BOARD;0,3,2;9,9,1;1,3,2;9,10,1;2,3,2;9,11,1;3,3,2;DONE";
    assert_eq!(answers(board), ["OK", "4,3"]);
    assert_eq!(
        answers(&format!("{board};PLAY 9,12;PLAY 14,0;TAKEBACK 14,0;TAKEBACK 4,3;TURN 9,13"))[6],
        "9,8"
    );
}

#[test]
fn the_clock_of_the_match_bounds_a_turn_that_has_no_other_limit() {
    let reply = answers(
        "START 15;INFO timeout_turn 999999999;INFO timeout_match 9000;INFO time_left 900;TURN 7,7",
    );
    assert!(reply[1].split(',').all(|part| (4..=10).contains(&part.parse().unwrap())), "{reply:?}");
}

#[test]
fn what_it_cannot_do_gets_an_error_and_ends_nothing() {
    for (commands, cause) in [
        ("BEGIN", "START first"),
        ("START 21", "5 to 20"),
        ("RECTSTART 3,15", "5 to 20"),
        ("START 15;TURN 15,0", "on the board"),
        ("START 15;BEGIN;TURN 7,7", "7,7 is taken"),
        ("START 15;INFO rule 2;BEGIN", "freestyle"),
        ("SWAP2BOARD;DONE", "START first"),
        ("START 15;SWAP2BOARD;7,7;DONE", "0, 3 or 5"),
        ("START 15;SWAP2BOARD;7,7;8,8;7,7;DONE", "7,7 cannot be played"),
        ("START 15;BOARD;1,1,7;DONE", "x,y,1 or x,y,2"),
        ("START 15;BOARD;1,1,2;2,2,2;DONE", "players take turns"),
    ] {
        let replies = answers(&format!("{commands};DANCE;START 5"));
        let [.., error, unknown, ok] = &replies[..] else { panic!("{replies:?}") };
        assert!(error.starts_with("ERROR") && error.contains(cause), "{error}");
        assert!(unknown.starts_with("UNKNOWN") && ok == "OK");
    }
}

#[test]
fn a_refused_command_changes_nothing_and_start_takes_two_sides() {
    let replies = answers("START 15 15;INFO rule 2;TURN 7,7;INFO rule 0;START 21;TURN 7,7");
    let kinds: Vec<_> = replies.iter().map(|reply| reply.starts_with("ERROR")).collect();
    assert_eq!(kinds, [false, true, true, false], "{replies:?}");
}

#[test]
fn the_rule_decides_what_must_be_blocked() {
    // The gap in row 0 makes six, and that in row 2 five between two of ours. We have three in row 8.
    let theirs = "0,0,2;1,0,2;2,0,2;4,0,2;5,0,2;1,2,2;2,2,2;4,2,2;5,2,2";
    let ours = "0,2,1;6,2,1;4,8,1;5,8,1;6,8,1;14,14,1;12,14,1;14,12,1";
    let reply =
        |rule| answers(&format!("START 15;INFO rule {rule};BOARD;{theirs};{ours};DONE")).remove(1);
    assert_eq!([reply(0), reply(1)], ["3,0", "3,2"]);
    assert!(reply(9).ends_with(",8"));
}

#[test]
fn an_unknown_command_of_several_lines_gets_one_answer() {
    let replies = answers("START 15;YXBOARD;7,7,1;8,7,2;DONE;YXBOARD;DONE;BEGIN");
    assert_eq!(replies, ["OK", "UNKNOWN command", "UNKNOWN command", "7,7"]);
}

#[test]
fn it_plays_on_twenty_by_twenty() {
    let replies = answers(
        "START 20;INFO timeout_turn 20;BOARD;19,19,1;0,0,2;19,18,1;0,2,2;19,17,1;0,4,2;19,16,1;0,6,2;DONE",
    );
    assert_eq!(replies, ["OK", "19,15"]);
}

#[test]
fn in_renju_it_forces_a_foul_and_makes_none() {
    // The opener's mark on 7,7 would be a double three, and the other side has three towards it.
    let board = |opener, other, more: &str| {
        let openers = ["7,5", "7,6", "5,7", "6,7", "2,2"].map(|cell| format!("{cell},{opener};"));
        let others = ["3,3", "4,4", "5,5", "0,14"].map(|cell| format!("{cell},{other};"));
        format!("START 15;INFO rule 4;BOARD;{}{}{more}DONE", openers.concat(), others.concat())
    };
    assert_eq!(answers(&board(2, 1, "")), ["OK", "6,6"]);
    let trapped = answers(&board(1, 2, "6,6,2;")).remove(1);
    assert!(trapped != "7,7" && trapped.split(',').all(|part| part.parse::<u8>().is_ok()));
}

#[test]
fn in_swap2_it_places_three_swaps_or_stays_and_plays_on() {
    let placed = answers("START 15;INFO rule 1;SWAP2BOARD;DONE").remove(1);
    assert_eq!(placed.split(' ').collect::<std::collections::HashSet<_>>().len(), 3, "{placed}");
    // It has the opener's open three, and so makes four.
    let swapped = answers("START 15;SWAP2BOARD;7,7;0,0;8,7;0,14;6,7;DONE;TURN 14,0");
    assert!(swapped[1] == "SWAP" && ["5,7", "9,7"].contains(&&*swapped[2]), "{swapped:?}");
    let stayed = answers("START 15;SWAP2BOARD;0,0;7,7;14,14;DONE;TURN 7,7");
    assert!(
        stayed[1].split(',').all(|part| (4..=10).contains(&part.parse().unwrap())),
        "{stayed:?}"
    );
    assert_eq!(stayed[2], "ERROR 7,7 is taken");
}

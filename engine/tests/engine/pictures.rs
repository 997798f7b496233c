use rand::SeedableRng;

use crate::positions::{Rng, game, preset, random_game};

fn count(svg: &str, class: &str) -> usize {
    svg.matches(&format!("class=\"{class}\"")).count()
}

#[test]
fn the_mark_about_to_vanish_is_shown() {
    let game = game(preset("vanishing"), [1, 2, 3, 5, 4, 7]);
    assert_eq!(["vanishing", "x"].map(|class| count(&game.svg(), class)), [1, 2]);
    assert!(game.position().text().contains("|(X)| O | X |"));
}

#[test]
fn the_line_that_loses_a_misere_game_is_drawn() {
    assert_eq!(count(&game(preset("misere"), [1, 4, 2, 5, 3]).svg(), "winning-line"), 1);
}

#[test]
fn ultimate_shows_who_won_a_sub_board_and_where_to_move() {
    let game = random_game(preset("ultimate"), 40, &mut Rng::seed_from_u64(1));
    let (svg, text) = (game.svg(), game.position().text());
    let won = game
        .position()
        .sub_boards()
        .unwrap()
        .iter()
        .filter(|sub| matches!(sub, tictactoe_engine::SubBoard::Won(_)))
        .count();
    assert!(won > 0 && count(&svg, "sub-board-winner") == won && count(&svg, "playable") > 0);
    assert_eq!(text.matches('*').count(), game.position().legal_moves().len() + 1);
    assert_eq!(text.matches("has won").count(), won);
}

#[test]
fn a_large_board_is_labelled_as_it_is_typed() {
    let (rules, text) = (preset("15x15"), game(preset("15x15"), [113]).position().text());
    assert!(
        text.starts_with("   a b c d e f g h i j k l m n o\n 1 . ")
            && text.contains("\n 8 . . . . . . . X ")
    );
    assert_eq!(
        ["h8", "O15", "p1", "113"].map(|label| rules.labelled(label)),
        [113, 225, 0, 0].map(|number| rules.cell(number))
    );
}

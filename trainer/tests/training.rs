use tictactoe_engine::internals::Budget;
use trainer::{Record, Search};

/// With fewer, what renju adds to the weights that it starts from is lost in rounding.
const PASSES: usize = 8;

#[test]
fn games_that_were_saved_give_the_same_weights_as_games_that_are_played_again() {
    for search in [Search::Rows, Search::Renju, Search::Ultimate] {
        let records = search.play(0..12, Budget(2));
        let saved: Vec<Record> =
            records.iter().map(|record| record.to_string().parse().unwrap()).collect();
        let weights = search.fit(&saved, PASSES);
        assert!(weights == search.fit(&search.play(0..12, Budget(2)), PASSES));
        assert!(weights != search.fit(&saved[1..], PASSES));
    }
}

#[test]
fn a_line_that_is_no_game_with_its_scores_is_refused() {
    let line = Search::Rows.play(0..1, Budget(2))[0].to_string();
    for wrong in [String::new(), format!("{line} x"), format!("{line}{}", " 0.5".repeat(9))] {
        assert!(wrong.parse::<Record>().is_err(), "{wrong}");
    }
}

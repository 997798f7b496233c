//! Renju: the referee, the bots and the proofs, against a naive referee.

use std::collections::{BTreeSet, HashMap};

use rand::{RngExt, SeedableRng, seq::IteratorRandom};
use tictactoe_engine::{
    Board, Bot, Cell, CellRef, CellSet, Foul, Game, ImpossibleBoard, Level, Mark, Outcome,
    Position, Rules, Skill, Solver, Variant,
};

use crate::{
    naive::Minimax,
    positions::{
        Rng, assert_line_ends_in, crowded, labelled, position_in, random_game, rows, rules,
    },
    referee::Referee,
};

fn renju(side: i64) -> Rules {
    rules(side, side, 5, Variant::Renju)
}

fn naive(game: &Game) -> Referee {
    let mut naive = Referee::new(game.start().rules(), game.start().first());
    game.moves().iter().for_each(|cell| naive.play(cell.index()));
    naive
}

fn indexes(cells: CellSet) -> BTreeSet<usize> {
    cells.iter().map(Cell::index).collect()
}

/// A game that is still on, in which the opener's marks stand close and the other's are strewn about.
fn dense(rules: Rules, first: Mark, moves: usize, rng: &mut Rng) -> Game {
    let mut game = Game::new(rules, first);
    for _ in 0..10 * moves {
        let is_openers_turn = game.moves().len().is_multiple_of(2);
        let is_inside = |&cell: &Cell| {
            let (row, col) = rules.row_col(cell);
            (2..=9).contains(&row) && (2..=9).contains(&col)
        };
        let free = game.position().legal_moves().iter();
        let cell = free.filter(|cell| is_inside(cell) || !is_openers_turn).choose(rng);
        let next = cell.map_or(game, |cell| game.play(cell).unwrap());
        if next.position().turn().is_some() && game.moves().len() < moves {
            game = next;
        }
    }
    game
}

#[test]
fn the_cases_have_just_their_forbidden_cells_and_each_loses_by_its_foul() {
    let cases: Vec<_> = rows(include_str!("../../../tests/data/renju-fouls.txt")).collect();
    assert_eq!(cases.len(), 100);
    for case in cases {
        let game = labelled(renju(15), case[0]);
        let mut forbidden = CellSet::default();
        for (label, foul) in case[1].split(',').filter_map(|foul| foul.split_once(':')) {
            let cell = renju(15).labelled(label).unwrap();
            let end = *game.play(cell).unwrap().position();
            assert_eq!((end.winner(), end.foul().map(Foul::name)), (Some(Mark::O), Some(foul)));
            assert_eq!(naive(&game).foul_on(cell.index()).map(|(foul, _)| foul), end.foul());
            assert!(end.forbidden_cells().is_empty());
            forbidden = forbidden | cell;
        }
        assert_eq!(game.position().forbidden_cells(), forbidden, "{}", case[0]);
    }
}

#[test]
fn every_move_of_dense_positions_is_judged_as_a_naive_referee_does() {
    let mut rng = Rng::seed_from_u64(1);
    let mut fouls = HashMap::new();
    for first in [Mark::X, Mark::O].into_iter().cycle().take(120) {
        let rules = rules(rng.random_range(9..=16), rng.random_range(9..=16), 5, Variant::Renju);
        let game = dense(rules, first, rng.random_range(16..=60), &mut rng);
        let position = game.position();
        assert_eq!(Position::new(rules, position.board(), Some(first), None), Ok(*position));
        let before = naive(&game);
        let forbidden = before.legal_moves().into_iter().filter(|&at| before.foul_on(at).is_some());
        assert_eq!(indexes(position.forbidden_cells()), forbidden.collect(), "{}", game.id());
        for cell in position.legal_moves().iter() {
            let after = game.play(cell).unwrap();
            let end = after.position();
            let due = before.after(cell.index());
            assert_eq!(
                (end.winner(), indexes(end.winning_cells())),
                due.ending(),
                "{}",
                after.id()
            );
            assert_eq!(end.foul(), due.foul().map(|(foul, _)| foul));
            if end.winner().is_some() {
                assert_eq!(Game::from_id(&after.id()), Ok(after));
            }
            if end.winner().is_some() && end.foul().is_none() {
                assert_eq!(Position::new(rules, end.board(), Some(first), None), Ok(*end));
            }
            *fouls.entry(end.foul()).or_insert(0) += 1;
        }
    }
    assert!(fouls.len() == 4 && fouls.values().all(|&count| count >= 10), "{fouls:?}");
}

#[test]
fn only_the_opener_needs_exactly_five_and_its_five_wins_though_it_is_an_overline_too() {
    let six_of_the_other = labelled(renju(15), "a1 a8 c1 b8 e1 c8 g1 e8 i1 f8 k1 d8");
    assert_eq!(six_of_the_other.position().winner(), Some(Mark::O));
    assert_eq!(six_of_the_other.position().winning_cells().len(), 6);

    let moves = "a8 a1 b8 c1 c8 e1 e8 g1 f8 i1 d4 k1 d5 m1 d6 o1 d7 d3 d8";
    let five_and_six = *labelled(renju(15), moves).position();
    assert_eq!((five_and_six.winner(), five_and_six.foul()), (Some(Mark::X), None));
    assert_eq!(five_and_six.winning_cells().len(), 5);
    assert_eq!(Position::new(renju(15), five_and_six.board(), None, None), Ok(five_and_six));
}

#[test]
fn a_board_that_only_a_foul_could_have_led_to_is_refused() {
    let read = |text: &str, first| {
        let board: Board = text.parse().unwrap();
        Position::new(renju(board.size().into()), board, first, None).map(|read| read.winner())
    };
    let by_a_foul = Err(ImpossibleBoard::OnlyByAFoul(Mark::X));
    let six = "XXXXXX-/-------/O-O-O-O/-------/O------/-------/-------";
    assert_eq!(read(six, None), by_a_foul);
    // With as many marks on each side, the six may be those of the side that did not open.
    let answered = "XXXXXX-/-------/O-O-O-O/-------/O-O----/-------/-------";
    assert_eq!(read(answered, Some(Mark::X)), by_a_foul);
    assert_eq!(read(answered, None), Ok(Some(Mark::X)));
    // Whichever mark of this block came last made two threes.
    let block =
        "O-O-O-O-O/---------/---------/---XXX---/---XXX---/---XXX---/---------/---------/--O-O-O--";
    assert_eq!(read(block, None), by_a_foul);
    let cross =
        "O-O-O-O--/---------/---------/----X----/---XXX---/----X----/---------/---------/---------";
    assert_eq!(read(cross, None), Ok(None));
}

fn every_bot() -> impl Iterator<Item = Bot> {
    let skills = (0..=10).map(|skill| Bot::Skill(Skill::new(skill).unwrap()));
    Level::ALL.iter().copied().map(Bot::Level).chain(skills)
}

#[test]
fn no_bot_fouls_while_it_has_another_move() {
    let mut rng = Rng::seed_from_u64(2);
    let mut solver = Solver::new();
    let endings =
        std::iter::repeat_with(|| crowded(renju(8), 2 * rng.random_range(1..=8), &mut rng));
    let tempting = endings.filter(|game| !game.position().forbidden_cells().is_empty()).take(25);
    // The only block of O's four is a double three.
    let trapped = labelled(renju(15), "h6 d4 h7 e5 f8 f6 g8 a15 c3 g7");
    for game in tempting.chain([trapped]) {
        let position = game.position();
        let fair = position.legal_moves() - position.forbidden_cells();
        for (bot, seed) in every_bot().flat_map(|bot| [(bot, 0), (bot, 1)]) {
            let cell = bot.choose(position, Some(seed), &mut solver).unwrap();
            assert!(fair.contains(cell) || fair.is_empty(), "{bot:?} fouls in {}", game.id());
        }
    }
}

#[test]
fn an_opener_who_has_only_fouls_left_is_lost_and_still_moves() {
    let board = "XXX-XXO/OOXOOXX/XXOXXOO/OOXOOXX/XXOXXOO/OOXOOXO/XOOXOXO";
    let position = position_in(Variant::Renju, board, 5, Mark::X);
    assert!(!position.is_dead());
    let evaluation = Solver::new().evaluate(&position).unwrap();
    assert_eq!(evaluation.outcome, Some(Outcome::Loss { plies: 1 }));
    for bot in every_bot() {
        assert_eq!(bot.choose(&position, Some(1), &mut Solver::new()).unwrap().number(), 4);
    }
}

#[test]
fn the_other_side_finds_a_win_that_forces_a_foul_and_the_opener_none_through_one() {
    let mut solver = Solver::new();
    let trap = labelled(renju(15), "h6 d4 h7 e5 f8 f6 g8 a15 c3");
    let evaluation = solver.evaluate(trap.position()).unwrap();
    assert_eq!(evaluation.outcome, Some(Outcome::Win { plies: 3 }));
    assert_eq!(trap.play(evaluation.line[0]), trap.play(CellRef::Label('g', 7)));
    assert_line_ends_in(Outcome::Win { plies: 3 }, &evaluation.line, trap.position());

    // In exactly five, h8 would win as a double four.
    let moves = "e8 d8 f8 h4 g8 a1 h5 o1 h6 a15 h7 o15";
    let free = solver.evaluate(labelled(rules(15, 15, 5, Variant::ExactFive), moves).position());
    assert_eq!(free.unwrap().outcome, Some(Outcome::Win { plies: 3 }));
    let bound = labelled(renju(15), moves);
    let evaluation = solver.evaluate(bound.position()).unwrap();
    assert!(evaluation.outcome < Some(Outcome::Win { plies: 3 }));
    assert!(!bound.position().forbidden_cells().contains(evaluation.line[0]));
}

#[test]
fn on_crowded_boards_no_claim_is_false_and_hard_keeps_the_result() {
    let mut rng = Rng::seed_from_u64(3);
    let mut solver = Solver::new();
    let mut claims = [0; 3];
    let mut with_fouls = 0;
    for round in 0..600 {
        let free = rng.random_range(4..=9);
        let game = match round % 3 {
            0 => random_game(renju(7), 49 - free, &mut rng),
            _ => crowded(renju(rng.random_range(7..=9)), free, &mut rng),
        };
        let position = game.position();
        let mut exact = Minimax::default();
        let evaluation = solver.evaluate(position).unwrap();
        let best = exact.outcome(position);
        let played = exact.outcome_of(position, evaluation.line[0]);
        assert_eq!(played.score(), best.score(), "{}", game.id());
        if let Some(claim) = evaluation.outcome {
            let holds =
                |truth: Outcome| truth.score() == claim.score() && truth.plies() <= claim.plies();
            assert!(holds(best) && holds(played), "{claim}, but {best} in {}", game.id());
            assert_line_ends_in(claim, &evaluation.line, position);
            claims[(2.0 * claim.score()) as usize] += 1;
            with_fouls += usize::from(!position.forbidden_cells().is_empty());
        }
    }
    assert!(claims.iter().all(|&count| count >= 10) && with_fouls > 50, "{claims:?} {with_fouls}");
}

/// Plays a proved win against every defence, on the naive referee.
struct PlayOut {
    solver: Solver,
    winner: Mark,
    /// How often the defender could stop a five only by a foul.
    forced_fouls: usize,
}

impl PlayOut {
    fn win(&mut self, game: &Game, naive: &Referee, plies: u8) {
        let evaluation = self.solver.evaluate(game.position()).unwrap();
        assert!(evaluation.outcome >= Some(Outcome::Win { plies }), "{plies}: {}", game.id());
        let after = naive.after(evaluation.line[0].index());
        match after.ending().0 {
            Some(winner) => assert_eq!(winner, self.winner),
            None => self.defend(&game.play(evaluation.line[0]).unwrap(), &after, plies - 1),
        }
    }

    fn defend(&mut self, game: &Game, naive: &Referee, plies: u8) {
        let fives = naive.winning_cells(self.winner);
        assert!(plies > 0 && !naive.legal_moves().is_empty(), "{}", game.id());
        for cell in naive.legal_moves() {
            let after = naive.after(cell);
            let is_block = fives == [cell];
            match after.ending().0 {
                Some(winner) => {
                    assert_eq!(winner, self.winner, "{}", game.id());
                    self.forced_fouls += usize::from(is_block);
                }
                None if !fives.is_empty() && !is_block => {}
                None => self.win(&game.play(cell as i64 + 1).unwrap(), &after, plies - 1),
            }
        }
    }
}

#[test]
fn a_proved_win_holds_against_every_defence_on_the_naive_referee() {
    let mut rng = Rng::seed_from_u64(4);
    let mut play_out = PlayOut { solver: Solver::new(), winner: Mark::X, forced_fouls: 0 };
    let mut wins = [0; 2];
    let rounds = std::env::var("PROPTEST_CASES").map_or(80, |cases| cases.parse().unwrap());
    for _ in 0..rounds {
        let mut game = dense(renju(10), Mark::X, rng.random_range(14..=30), &mut rng);
        let mut outcome = None;
        // A fallible bot answers the plain threats, and so leads on to the longer wins.
        while game.position().turn().is_some() {
            outcome = play_out.solver.evaluate(game.position()).unwrap().outcome;
            if matches!(outcome, Some(Outcome::Win { plies: 3..=7 })) {
                break;
            }
            let bot = Bot::Skill(Skill::new(6).unwrap());
            let cell = bot.choose(game.position(), Some(1), &mut play_out.solver).unwrap();
            game = game.play(cell).unwrap();
        }
        let (Some(Outcome::Win { plies }), Some(winner)) = (outcome, game.position().turn()) else {
            continue;
        };
        if !game.position().forbidden_cells().is_empty() {
            play_out.winner = winner;
            play_out.win(&game, &naive(&game), plies);
            wins[usize::from(winner == Mark::O)] += 1;
        }
    }
    let forced_fouls = play_out.forced_fouls;
    assert!(wins.iter().all(|&count| count >= 5) && forced_fouls >= 3, "{wins:?} {forced_fouls}");
}

#[test]
fn pictures_mark_the_forbidden_cells_and_read_back_as_the_same_board() {
    let game = labelled(renju(15), "h6 a1 h7 c1 f8 e1 g8");
    let position = game.position();
    assert!(
        position.text().contains("\n 8 . . . . . X X ! . . . . . . .\n"),
        "{}",
        position.text()
    );
    assert!(position.text().ends_with("A mark on a ! is a foul for X.\n"));
    assert_eq!(position.emoji().matches('🚫').count(), 1);
    assert_eq!(game.svg().matches(r#"class="forbidden""#).count(), 1);
    for picture in [position.text(), position.emoji()] {
        assert_eq!(picture.parse(), Ok(position.board()));
    }
    let fouled = labelled(renju(15), "h6 a1 h7 c1 f8 e1 g8 g1 h8");
    assert_eq!(fouled.caption(), "Tic-tac-toe: X took cell h8, a double three, so O wins");
}

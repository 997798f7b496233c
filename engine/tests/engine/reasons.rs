//! Reasons, against a referee that shares no code with the engine.

use std::collections::BTreeSet;

use test_support::players::{played_out, sub_board_wins};
use tictactoe_engine::{
    Cell, CellRef, Game, Grade, Mark, Outcome, Preset, ReportedMove, Solver, Variant,
    question::{Limits, Question, ReportQuestion},
};

use crate::{
    naive::{Minimax, every_classic_position},
    positions::{assert_line_ends_in, preset},
    referee::Referee,
};

fn labelled(name: &str, labels: &str) -> Game {
    let cells = CellRef::from_labels(labels).unwrap().into_iter();
    cells.fold(Game::new(preset(name), Mark::X), |game, cell| game.play(cell).unwrap())
}

fn indexes(cells: impl IntoIterator<Item = Cell>) -> Vec<usize> {
    cells.into_iter().map(Cell::index).collect()
}

/// Checks what the rules alone can say about the last move of `game`.
fn assert_true(game: &Game, played: &ReportedMove) {
    let rules = game.position().rules();
    let mut before = Referee::new(rules, Mark::X);
    game.previous().unwrap().moves().iter().for_each(|cell| before.play(cell.index()));
    let at = played.cell.index();
    let after = before.after(at);
    let me = played.mark;
    let you = me.opponent();
    let name = played.reason.name();
    let cells = indexes(played.reason.cells());
    let context = format!("{} {played:?}", game.id());

    let threats = after.winning_cells(you);
    let parries = || {
        let mut tries = before.legal_moves().into_iter().map(|cell| before.after(cell));
        tries.any(|next| next.foul().is_none() && next.winning_cells(you).is_empty())
    };
    let urgent = if after.ending().0 == Some(me) {
        Some(("wins", after.ending().1.into_iter().collect()))
    } else if after.foul().is_some() {
        Some(("fouls", after.ending().1.into_iter().collect()))
    } else if !before.winning_cells(me).is_empty() {
        Some(("missed_win", before.winning_cells(me)))
    } else if !threats.is_empty() && parries() {
        Some(("missed_block", threats.clone()))
    } else {
        None
    };
    if let Some(expected) = urgent {
        assert_eq!((name, cells), expected, "{context}");
        return;
    }

    let own = after.winning_cells(me);
    let is_loss = |outcome| matches!(outcome, Some(Outcome::Loss { .. }));
    let is_win = |outcome| matches!(outcome, Some(Outcome::Win { .. }));
    let are = |referee: &Referee, cells: &[usize], mark| {
        cells.iter().all(|&cell| referee.board[cell] == Some(mark))
    };
    let is_best = cells == [played.best_move.index()] && played.best_move != played.cell;
    let is_open_three = |referee: &Referee, side| {
        let forks = |cell| {
            let mut next = referee.clone();
            next.board[cell] = Some(side);
            next.winning_cells(side).len() >= 2
        };
        let is_near =
            |&cell: &usize| cells.iter().any(|&mark| (mark % 15).abs_diff(cell % 15) <= 3);
        let tries =
            referee.legal_moves().into_iter().filter(|cell| rules.size() != 15 || is_near(cell));
        tries.into_iter().any(forks)
    };
    let holds = match name {
        "already_lost" => {
            cells == threats && (is_loss(played.outcome_before) || !threats.is_empty())
        }
        "allows_fork" => {
            is_loss(played.outcome_after)
                && cells.len() > 2
                && after.after(cells[0]).winning_cells(you) == cells[1..]
        }
        "ignores_three" => {
            are(&after, &cells[1..], you) && after.after(cells[0]).winning_cells(you).len() >= 2
        }
        "allows_win" => is_loss(played.outcome_after) && after.legal_moves().contains(&cells[0]),
        "gives_up_win" | "overlooks_win" => {
            is_best && is_win(played.outcome_before) && !is_win(played.outcome_after)
        }
        "slower_win" => {
            is_best && is_win(played.outcome_after) && played.outcome_after < played.outcome_before
        }
        "fork" => cells == own && own.len() >= 2,
        "blocks" => {
            !cells.is_empty()
                && threats.is_empty()
                && cells.iter().all(|cell| before.winning_cells(you).contains(cell))
        }
        "forces_foul" => own == [cells[0]] && after.foul_on(cells[0]).is_some(),
        "threatens" => cells == own && own.len() == 1,
        "keeps_win" => is_win(played.outcome_after) && own.is_empty(),
        "weaker" | "far_away" | "near_edge" | "builds_less" | "fewer_lines" => {
            is_best && played.grade >= Grade::Inaccuracy && !rules.is_solved()
        }
        "open_two" | "joins_lines" | "threatens_board" => {
            cells.len() >= 2 && cells.contains(&at) && are(&after, &cells, me)
        }
        "blocks_two" | "blocks_lines" | "ignores_two" | "blocks_board" | "ignores_board" => {
            !cells.is_empty() && are(&after, &cells, you)
        }
        "takes_room" => cells.is_empty() && played.grade < Grade::Inaccuracy,
        "mirrors" => crate::claims::mirroring_is_safe(&after),
        "awaits_vanishing" => cells == [after.moves[after.moves.len() - 6]],
        "leaves_safe_cells" => {
            let is_safe = |&cell: &usize| after.after(cell).ending().0.is_none();
            cells == Vec::from_iter(after.legal_moves().into_iter().filter(is_safe))
        }
        "sends_to_board" => cells.len() == 9 && cells[4] == 10 + at / 9 % 3 * 27 + at % 3 * 3,
        "quiet" => {
            own.is_empty()
                && played.outcome_after.is_none_or(|outcome| outcome == Outcome::Draw)
                && played.grade < Grade::Mistake
        }
        "open_three" => cells.contains(&at) && are(&after, &cells, me) && is_open_three(&after, me),
        "blocks_three" => are(&before, &cells, you) && is_open_three(&before, you),
        "allows_attack" => {
            let next = after.after(cells[0]);
            are(&after, &cells[1..], you)
                && (is_open_three(&next, you) || !next.winning_cells(you).is_empty())
        }
        "run_does_not_count" => cells.len() >= 5 && cells.contains(&at) && are(&after, &cells, me),
        "completes_line" => after.ending() == (Some(you), BTreeSet::from_iter(cells)),
        "forces_line" => {
            after.legal_moves().iter().all(|&cell| after.after(cell).ending().0 == Some(me))
        }
        "driven_to_line" => {
            let next = after.after(cells[0]);
            next.legal_moves().iter().all(|&cell| next.after(cell).ending().0 == Some(you))
        }
        "block_vanishes" => are(&before, &cells, me) && threats.contains(&cells[0]),
        "aims_at_vanishing" => {
            let aims = |&reply: &usize| after.after(reply).winning_cells(me).contains(&cells[0]);
            are(&after, &cells, you) && after.legal_moves().iter().all(aims)
        }
        "gives_free_choice" => {
            cells.len() == 9 && after.legal_moves().iter().all(|cell| !cells.contains(cell))
        }
        "gives_board" => cells == indexes(sub_board_wins(game.position(), you)),
        "missed_board" => {
            is_best
                && sub_board_wins(game.previous().unwrap().position(), me)
                    .contains(&played.best_move)
        }
        "wins_board" => cells.contains(&at) && after.owner(at / 27 * 3 + at % 9 / 3) == Some(me),
        "gives_two" => {
            after.legal_moves().contains(&cells[0]) && rules.variant() == Variant::Ultimate
        }
        _ => false,
    };
    assert!(holds, "{context}");
}

#[test]
fn every_move_of_every_classic_position_has_a_true_reason() {
    let mut solver = Solver::new();
    let mut minimax = Minimax::default();
    for earlier in every_classic_position() {
        let position = earlier.position();
        for cell in position.legal_moves().iter() {
            let game = earlier.play(cell).unwrap();
            let explanation = solver.explain(&game).unwrap();
            let played = explanation.played;
            let before = minimax.outcome(position);
            let after = minimax.outcome_of(position, cell);
            assert_eq!((played.outcome_before, played.outcome_after), (Some(before), Some(after)));
            assert_eq!(minimax.outcome_of(position, played.best_move), before);
            assert_true(&game, &played);
            assert_line_ends_in(after, &[&[cell], &explanation.line[..]].concat(), position);
            assert_eq!(solver.report(&game).moves.last(), Some(&played));
            assert!(
                played.grade < Grade::Mistake
                    || !["quiet", "weaker"].contains(&played.reason.name())
            );
        }
    }
}

#[test]
fn every_move_of_seeded_games_has_a_true_reason_and_a_sentence() {
    let solver = &mut Solver::new();
    let mut seen = BTreeSet::new();
    for Preset { rules, .. } in Preset::ALL {
        for seed in 0..if rules.cells().len() <= 16 { 30 } else { 3 } {
            let game = played_out(*rules, [2 + seed % 3, 4].map(i64::from), seed, solver);
            let report = ReportQuestion { game, effort: 1 }.answer(solver, Limits::NONE).unwrap();
            for (played, number) in report.moves.iter().zip(1..) {
                assert_true(&game.truncated(number), played);
                assert!(played.text(*rules).ends_with('.'));
                seen.insert(played.reason.name());
            }
        }
    }
    assert!(seen.len() >= 36, "{seen:?}");
}

#[test]
fn the_line_of_an_explanation_that_claims_a_win_ends_in_it() {
    let solver = &mut Solver::new();
    let mut claims = 0;
    for Preset { rules, .. } in Preset::ALL {
        let whole = played_out(*rules, [3, 5], 7, solver);
        for length in (1..=whole.moves().len()).rev().take(6) {
            let game = whole.truncated(length);
            let explanation = solver.explain(&game).unwrap();
            let Some(outcome) = explanation.played.outcome_after else { continue };
            let line = [&[explanation.played.cell], &explanation.line[..]].concat();
            assert_line_ends_in(outcome, &line, game.previous().unwrap().position());
            claims += 1;
        }
    }
    assert!(claims > 40, "{claims}");
}

#[test]
fn plain_oversights_on_a_large_board_are_named_and_marked_down() {
    let cases = [
        ("h8 a1 i8 a3 j8 a5 k8 g8 a15", "missed_win", Grade::Inaccuracy),
        ("h8 g8 i8 a3 j8 a5 k8 o15", "missed_block", Grade::Inaccuracy),
        ("h8 a1 i8 a3 j8 a5 k8 o15", "already_lost", Grade::Inaccuracy),
    ];
    for (labels, reason, least) in cases {
        let game = labelled("15x15", labels);
        let reported = *Solver::new().report(&game).moves.last().unwrap();
        for played in [reported, Solver::new().explain(&game).unwrap().played] {
            assert!(
                played.grade >= least && played.best_move != played.cell,
                "{labels}: {played:?}"
            );
            assert!(played.reason.name() == reason, "{labels}: {played:?}");
        }
    }
}

#[test]
fn where_all_moves_lose_the_best_one_blocks() {
    for (name, labels, blocks) in [
        ("15x15", "h8 a1 i8 a3 j8 a5 k8 o15", ["g8", "l8"]),
        ("3x3", "a1 b1 b2 c3 a3 c2", ["a2", "c1"]),
    ] {
        let best_move =
            Solver::new().report(&labelled(name, labels)).moves.last().unwrap().best_move;
        assert!(blocks.contains(&preset(name).shape().label(best_move).as_str()), "{name}");
    }
}

#[test]
fn a_winning_move_is_no_mistake() {
    let game = labelled("exact_five", "h8h9g10g8i11f9e10f7i10f10f8i9j9h10h11g12k8l7j8l8l11");
    let report = Solver::new().report(&game);
    // Another move is proved to win sooner.
    assert!(report.moves[20].grade <= Grade::Inaccuracy, "{:?}", report.moves[20]);
    assert!(report.deciding_move.is_some_and(|number| number % 2 == 0), "{report:?}");
}

#[test]
fn a_run_that_does_not_count_is_named() {
    let overline = labelled("exact_five", "c8 a1 d8 a3 e8 a5 g8 a7 h8 a9 f8");
    let blocked = labelled("caro", "d8 c8 e8 i8 f8 a1 g8 a3 h8");
    for (game, marks) in [(overline, 6), (blocked, 5)] {
        let reason = Solver::new().explain(&game).unwrap().played.reason;
        assert_eq!((reason.name(), reason.cells().len()), ("run_does_not_count", marks));
    }
}

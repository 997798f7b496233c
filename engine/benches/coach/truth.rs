//! Whether what a report says of a slip holds against the other questions, and has a reason.

use test_support::{
    players::played_out,
    positions::preset,
    report::{Report, Target::*},
};
use tictactoe_engine::{Game, Grade, Outcome, Reason, ReportedMove, Solver};

use crate::FIRST_SEED;

/// In games between the skills from 2 to 9.
pub fn slips(name: &str, games: usize, report: &mut Report) {
    let solver = &mut Solver::for_look_ups();
    let mut slips = Vec::new();
    let (mut contradicted, mut same_reason) = (0, 0);
    for seed in (FIRST_SEED..).take(games) {
        let skills = [2 + seed % 8, 2 + (seed + seed / 8) % 8].map(i64::from);
        let game = played_out(preset(name), skills, seed, solver);
        for (length, played) in solver.report(&game).moves.into_iter().enumerate() {
            if played.grade >= Grade::Inaccuracy {
                slips.push(played);
            }
            if played.grade >= Grade::Mistake {
                let explained = solver.explain(&game.truncated(length + 1)).unwrap().played;
                let before = game.truncated(length);
                contradicted += usize::from(is_contradicted(&played, &explained, &before, solver));
                same_reason += usize::from(explained.reason.name() == played.reason.name());
            }
        }
    }

    let blamed: Vec<_> = slips.iter().filter(|played| played.grade >= Grade::Mistake).collect();
    let percent = |part: usize, whole: usize| 100.0 * part as f64 / whole as f64;
    let is_real = |reason| !matches!(reason, Reason::Quiet | Reason::Weaker { .. });
    let bettered = blamed.iter().filter(|played| is_real(played.better().unwrap().reason)).count();
    let bare = slips.iter().filter(|played| !is_real(played.reason)).count();
    println!(
        "        {name}: {} slips, {} of them mistakes or blunders, {same_reason} with the explanation's reason",
        slips.len(),
        blamed.len()
    );
    report.check(
        &format!("{name}: % of mistakes and blunders that are contradicted"),
        percent(contradicted, blamed.len()),
        AtMost(2.0),
    );
    report.check(
        &format!("{name}: % of them whose better move has a reason"),
        percent(bettered, blamed.len()),
        AtLeast(90.0),
    );
    report.check(
        &format!("{name}: % of slips that only look weak"),
        percent(bare, slips.len()),
        AtMost(3.0),
    );
}

/// At the default effort, the position is proved lost, the advice is proved to lose, or the move is best.
fn is_contradicted(
    played: &ReportedMove,
    explained: &ReportedMove,
    before: &Game,
    solver: &mut Solver,
) -> bool {
    let is_loss = |outcome| matches!(outcome, Some(Outcome::Loss { .. }));
    let evaluation = solver.evaluate(before.position()).unwrap();
    let advised = before.play(played.best_move).unwrap();
    let reply = solver.evaluate(advised.position());
    let advice = solver.explain(&advised).unwrap().played;
    [evaluation.outcome, explained.outcome_before, advice.outcome_after].into_iter().any(is_loss)
        || reply.is_some_and(|reply| reply.outcome > Some(Outcome::Draw))
        || evaluation.line[0] == played.cell
        || explained.grade == Grade::Best
}

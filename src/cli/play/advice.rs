//! What the console says about a position or a game.

use tictactoe_engine::{Candidate, Game, Outcome, Position, Solver};

/// The three best moves.
pub(super) fn hint(position: &Position, solver: &mut Solver) -> String {
    let rules = position.rules();
    let evaluation = solver.rank(position, 3, 1);
    let advice = |(nth, candidate): (usize, &Candidate)| {
        let prospect = match candidate.outcome {
            Some(outcome) if !rules.is_solved() && outcome.plies() > Some(2) => {
                format!("With best play that is {outcome}, or sooner")
            }
            Some(outcome) => format!("With best play that is {outcome}"),
            None => format!("I estimate your chances at {}", percent(candidate.score)),
        };
        let lead = if nth == 0 { "Hint: play" } else { "  Or play" };
        format!("{lead} {}. {prospect}.", rules.label(candidate.cell))
    };
    let candidates = evaluation.iter().flat_map(|evaluation| &evaluation.candidates);
    candidates.enumerate().map(advice).collect::<Vec<_>>().join("\n")
}

/// Where the loser went wrong, once the game is won.
pub(super) fn deciding_move(game: &Game, solver: &mut Solver) -> Option<String> {
    let _ = game.position().winner()?;
    let report = solver.report(game);
    let number = report.deciding_move?;
    let rules = game.position().rules();
    let played = report.moves[number - 1];
    let kept = match played.outcome_before {
        _ if played.best_move == played.cell => None,
        Some(Outcome::Win { .. }) => Some("won".to_owned()),
        Some(Outcome::Draw) => Some("held the draw".to_owned()),
        _ => Some(format!("kept chances of {}", percent(played.score_before))),
    };
    let better =
        kept.map(|kept| format!(" Playing {} would have {kept}.", rules.label(played.best_move)));
    let mark = played.mark;
    let cell = rules.label(played.cell);
    Some(format!("Move {number} decided the game: {mark} on {cell}.{}", better.unwrap_or_default()))
}

fn percent(estimate: f64) -> String {
    format!("{:.0}%", (100.0 * estimate).clamp(1.0, 99.0))
}

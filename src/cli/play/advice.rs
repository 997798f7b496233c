//! What the console says about a position or a game.

use tictactoe_engine::{
    Candidate, Game, Position, Rules, Solver,
    question::{
        EvaluationQuestion, ExplanationQuestion, Limits, Question, QuestionError, ReportQuestion,
    },
};

/// The three best moves.
pub(super) fn hint(position: &Position, solver: &mut Solver) -> Result<String, QuestionError> {
    let rules = position.rules();
    let evaluation = EvaluationQuestion { position: *position, top: 3, effort: 1 }
        .answer(solver, Limits::NONE)?;
    let mut lines = Vec::new();
    for candidate in &evaluation.candidates {
        let lead = if lines.is_empty() { "Hint: play" } else { "  Or play" };
        lines.push(format!(
            "{lead} {}. {}.",
            rules.label(candidate.cell),
            prospect(candidate, rules)
        ));
    }
    Ok(lines.join("\n"))
}

fn prospect(candidate: &Candidate, rules: Rules) -> String {
    match candidate.outcome {
        Some(outcome) if !rules.is_solved() && outcome.plies() > Some(2) => {
            format!("With best play that is {outcome}, or sooner")
        }
        Some(outcome) => format!("With best play that is {outcome}"),
        None => format!("I estimate your chances at {}", percent(candidate.score)),
    }
}

/// Why the last move is good or bad.
fn reason(game: &Game, solver: &mut Solver) -> Result<String, QuestionError> {
    let explanation =
        ExplanationQuestion { game: *game, effort: 1 }.answer(solver, Limits::NONE)?;
    Ok(explanation.played.text(game.position().rules()))
}

/// The opponent's answer to the last move. The move's own reason would give a puzzle's solution away.
pub(super) fn answer(game: &Game, solver: &mut Solver) -> Result<Option<String>, QuestionError> {
    let explanation =
        ExplanationQuestion { game: *game, effort: 1 }.answer(solver, Limits::NONE)?;
    Ok(explanation.steps().first().map(|step| step.text(game.position().rules())))
}

/// The reasons for the last move of each side.
pub(super) fn why(game: &Game, solver: &mut Solver) -> Result<String, QuestionError> {
    let played = game.moves().len();
    if played == 0 {
        return Ok("There is no move to explain yet.".to_owned());
    }
    let mut lines = Vec::new();
    for number in (played - 1).max(1)..=played {
        lines.push(format!("Move {number}: {}", reason(&game.truncated(number), solver)?));
    }
    Ok(lines.join("\n"))
}

/// Where the loser of a won game went wrong, after the moves of the `opening`.
pub(super) fn deciding_move(
    game: &Game,
    opening: usize,
    solver: &mut Solver,
) -> Result<Option<String>, QuestionError> {
    let rules = game.position().rules();
    let report = ReportQuestion::new(*game).from_move(opening + 1).answer(solver, Limits::NONE)?;
    let Some(number) = report.deciding_move else { return Ok(None) };
    let played = &report.moves[number - report.from];
    let lead = if report.gradual {
        format!("The game slipped away around move {number}")
    } else {
        format!("Move {number} decided the game")
    };
    let label = rules.label(played.cell);
    Ok(Some(format!("{lead}: {} on {label}. {}", played.mark, played.text(rules))))
}

fn percent(estimate: f64) -> String {
    format!("{:.0}%", (100.0 * estimate).clamp(1.0, 99.0))
}

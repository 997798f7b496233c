use super::{judge, moves::Move, report::ReportedMove, step::Step};
use crate::{
    engine::Solver,
    entrance::{Cost, Limits, Question, QuestionError},
    game::{Cell, Game},
    search::Budget,
};

const MOST_STEPS: usize = 9;

/// Asks for the [`Explanation`] of a game's last move. It always gets the same answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExplanationQuestion {
    /// It must have a move.
    pub game: Game,
    /// At least 1. The positions before and after the move share one more than so many moves of `hard`.
    pub effort: u8,
}

/// Why one move is good or bad.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The move, as a report tells it.
    pub played: ReportedMove,
    /// The play after the move that shows its reason. That of a win or a loss runs to the end.
    pub line: Vec<Cell>,
    /// The same after the [better move](ReportedMove::better), if there is one.
    pub better_line: Vec<Cell>,
}

impl Explanation {
    /// The first nine moves of `line`, each with its own reason.
    pub fn steps(&self) -> Vec<Step> {
        let moves = Move::sequence(self.played.position_after(), &self.line);
        moves.take(MOST_STEPS).map(Step::of_a_line).collect()
    }
}

impl Question for ExplanationQuestion {
    type Answer = Explanation;

    /// A line can run to the end of the game, and so out of the book.
    fn cost(&self) -> Cost {
        let Some((before, _)) = self.game.steps().last() else { return Cost::LookUp };
        Cost::of(&before, before.rules().cells().len())
    }

    fn effort(&self) -> u8 {
        let asked = if self.game.position().rules().is_solved() { 1 } else { self.effort.max(1) };
        asked.saturating_add(1)
    }

    fn answer(&self, solver: &mut Solver, limits: Limits) -> Result<Explanation, QuestionError> {
        let engine = &mut solver.engine(self.game.position().rules(), limits.keep_going);
        let judged = judge::last_move(&self.game, Budget::of_effort(self.effort()), engine)?;
        let judged = judged.ok_or(QuestionError::NoMoveYet)?;
        let played = ReportedMove::of(&judged);
        let better_line = if judged.slip.is_some() { judged.facts.best_line } else { Vec::new() };
        Ok(Explanation { played, line: judged.facts.line, better_line })
    }
}

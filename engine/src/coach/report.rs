use super::{
    Grade, MoveReview, ReportedMove, ReviewQuestion, estimates, grade::deciding_index,
    review::review,
};
use crate::{
    engine::{Engine, Solver},
    entrance::{Cost, Limits, Question, QuestionError},
    game::Game,
    search::Budget,
    solver::Verdict,
};

/// A report costs at most as much as this many moves of `hard`.
const MOST_EFFORT: usize = 10;

/// Asks for the [`Report`] on any game. It always gets the same answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ReportQuestion(pub Game);

/// The story of a game, finished or not.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// In the order played.
    pub moves: Vec<ReportedMove>,
    /// The number, from 1, of the last move that the side which has lost, or stands lost, made with
    /// a fair chance: a score of at least 0.2.
    pub deciding_move: Option<usize>,
}

impl Question for ReportQuestion {
    type Answer = Report;

    fn cost(&self) -> Cost {
        self.0.steps().map(|(position, _)| Cost::of(&position, 1)).max().unwrap_or(Cost::LookUp)
    }

    fn effort(&self) -> u8 {
        if self.0.position().rules().is_solved() {
            return ReviewQuestion(self.0).effort();
        }
        // No more than a move of `hard` for each position.
        (self.0.moves().len() + 1).min(MOST_EFFORT) as u8
    }

    fn answer(&self, solver: &mut Solver, limits: Limits) -> Result<Report, QuestionError> {
        let game = &self.0;
        let moves = match solver.engine(game.position().rules(), limits.keep_going) {
            Engine::Exact(mut exact) => {
                review(game, &mut exact)?.into_iter().map(from_review).collect()
            }
            Engine::Search(kind, mut counter) => {
                estimates::judge(game, kind, Budget::of_effort(self.effort()), &mut counter)?
            }
        };
        Ok(Report { deciding_move: deciding_index(&moves).map(|index| index + 1), moves })
    }
}

fn from_review(
    MoveReview { mark, cell, verdict, before, after, best_moves }: MoveReview,
) -> ReportedMove {
    ReportedMove {
        mark,
        cell,
        score_before: before.score(),
        score_after: after.score(),
        outcome_before: Some(before),
        outcome_after: Some(after),
        best_move: if best_moves.contains(cell) {
            cell
        } else {
            best_moves.first().unwrap_or(cell)
        },
        grade: match verdict {
            Verdict::Best => Grade::Best,
            Verdict::Inaccuracy => Grade::Inaccuracy,
            Verdict::Blunder => Grade::Blunder,
        },
    }
}

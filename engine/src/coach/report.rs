use super::estimates;
use crate::{
    game::{Cell, Game, Mark},
    nodes::Stopped,
    solver::{self, ExactSolver, MoveReview, Outcome, Solver, Verdict},
};

/// A side that can expect this many points still has a fair chance.
pub(super) const FAIR_CHANCE: f64 = 0.2;
/// With fewer, it stands lost.
const LOST: f64 = 0.1;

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

/// A move that was played. Scores and outcomes are for the player who made it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReportedMove {
    /// Who played.
    pub mark: Mark,
    /// The move.
    pub cell: Cell,
    /// The points to expect with the best move, from 0 to 1.
    pub score_before: f64,
    /// The same after this move.
    pub score_after: f64,
    /// Given only if it is exact or proved.
    pub outcome_before: Option<Outcome>,
    /// Given only if it is exact or proved.
    pub outcome_after: Option<Outcome>,
    /// This move, if no other is known to be better.
    pub best_move: Cell,
    /// How it compares with the best move.
    pub grade: Grade,
}

/// How far a move lowered its player's score. In a solved game it is the review's [`Verdict`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// No better move is known.
    Best,
    /// By less than 0.05.
    Good,
    /// By less than 0.1.
    Inaccuracy,
    /// By less than 0.2.
    Mistake,
    /// By more.
    Blunder,
}

impl Grade {
    /// In lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }

    pub(super) fn of_fall(fall: f64) -> Self {
        match (1000.0 * fall).round() as i32 {
            ..50 => Self::Good,
            50..100 => Self::Inaccuracy,
            100..200 => Self::Mistake,
            200.. => Self::Blunder,
        }
    }
}

impl Solver {
    /// Judges every move of any game. It always gives the same answer.
    ///
    /// ```
    /// use tictactoe_engine::{Game, Mark, Rules, Solver};
    ///
    /// let game = Game::new(Rules::CLASSIC, Mark::X).play(1)?.play(2)?.play(5)?;
    /// assert_eq!(Solver::new().report(&game).deciding_move, Some(2));
    /// # Ok::<(), tictactoe_engine::MoveError>(())
    /// ```
    pub fn report(&mut self, game: &Game) -> Report {
        self.unhurried(|exact| Report::by(game, exact))
    }
}

impl Report {
    pub(crate) fn by(game: &Game, exact: &mut ExactSolver) -> Result<Self, Stopped> {
        let moves = if game.position().rules().is_solved() {
            solver::review(game, exact)?.into_iter().map(from_review).collect()
        } else {
            estimates::judge(game, &mut exact.counter)?
        };
        Ok(Self { deciding_move: turning_point(&moves).map(|at| at + 1), moves })
    }
}

/// The index of the deciding move.
pub(super) fn turning_point(moves: &[ReportedMove]) -> Option<usize> {
    let last = moves.last()?;
    let loser = match last.score_after {
        ..LOST => last.mark,
        score if score > 1.0 - LOST => last.mark.opponent(),
        _ => return None,
    };
    moves.iter().rposition(|played| played.mark == loser && played.score_before >= FAIR_CHANCE)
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
        best_move: best_moves.first().filter(|_| verdict != Verdict::Best).unwrap_or(cell),
        grade: match verdict {
            Verdict::Best => Grade::Best,
            Verdict::Inaccuracy => Grade::Inaccuracy,
            Verdict::Blunder => Grade::Blunder,
        },
    }
}

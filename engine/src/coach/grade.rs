//! How one move is graded.

use super::facts::Facts;

/// A side that can expect this many points still has a fair chance.
pub(super) const FAIR_CHANCE: f64 = 0.2;
/// With so many, it has a won position.
const WON: f64 = 0.9;
pub(super) const EVEN: f64 = 0.5;
/// With fewer, it has too little left to lose for a move to be a mistake.
pub(super) const HOPELESS: f64 = 0.05;

/// How far a move lowered its player's score. In a solved game it is the review's [`Verdict`](crate::Verdict).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// No better move is known.
    Best,
    /// By less than 0.05.
    Good,
    /// By less than 0.1, or it is proved to win later or lose sooner than another.
    Inaccuracy,
    /// By less than 0.2.
    Mistake,
    /// By more, or it is proved to lose where the position still held some hope.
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

impl Facts {
    pub fn is_slip(&self) -> bool {
        self.grade_by_score() >= Grade::Inaccuracy
    }

    /// By the scores, and by a proved loss. The [final grade](super::judged_move::JudgedMove) may be worse.
    pub fn grade_by_score(&self) -> Grade {
        // A shorter look that does not find the win again is no evidence that the move lost it.
        let is_unfair = self.score_before >= WON
            && self.score_after > EVEN
            && self.outcome_after.is_none()
            && self.had_a_shorter_look;
        if self.loses() && !self.was_lost() {
            // A slim chance that rests on doubtful advice is too often none.
            let least = if self.is_advice_doubtful { FAIR_CHANCE } else { HOPELESS };
            if self.score_before < least { Grade::Inaccuracy } else { Grade::Blunder }
        } else if self.best_moves.contains(self.played.cell) {
            Grade::Best
        } else if is_unfair {
            Grade::Good
        } else {
            let worst = if self.is_disputed { Grade::Inaccuracy } else { Grade::Blunder };
            Grade::of_fall(self.score_before - self.score_after).min(worst)
        }
    }
}

//! The one record of a judged move. The review, the report and the explanation are views of it.

use super::{
    facts::Facts,
    grade::Grade,
    reason::{self, Reason},
};

pub(super) struct JudgedMove {
    pub facts: Facts,
    pub grade: Grade,
    pub reason: Reason,
}

impl JudgedMove {
    pub fn new(facts: Facts) -> Self {
        let reason = reason::of(&facts);
        // These need no search, so they count however little budget there was.
        let is_oversight = matches!(reason, Reason::MissedWin { .. } | Reason::MissedBlock { .. });
        let least =
            if facts.is_proved_worse || is_oversight { Grade::Inaccuracy } else { Grade::Best };
        Self { grade: facts.grade_by_score().max(least), reason, facts }
    }
}

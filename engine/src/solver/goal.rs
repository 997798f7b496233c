use super::Outcome;

/// A claim about the side on turn, with a yes or no for an answer. Plies count both sides' moves.
#[derive(Clone, Copy)]
pub(super) enum Goal {
    WinWithin(u8),
    LossWithin(u8),
}

impl Goal {
    pub(super) fn is_met_by(self, outcome: Outcome) -> bool {
        match (self, outcome) {
            (Self::WinWithin(most), Outcome::Win { plies })
            | (Self::LossWithin(most), Outcome::Loss { plies }) => plies <= most,
            _ => false,
        }
    }

    /// No game outlasts the `free` cells, and a search is quicker for knowing that.
    pub(super) fn capped(self, free: u8) -> Self {
        match self {
            Self::WinWithin(plies) => Self::WinWithin(plies.min(free)),
            Self::LossWithin(plies) => Self::LossWithin(plies.min(free)),
        }
    }
}

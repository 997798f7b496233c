//! How the coach shares its budgets.

use crate::nodes::Share;

pub(super) struct Shares {
    /// Of a report's effort. With this much, two in a row fit the server's usual deadline.
    pub report: Share,
    /// Of that, for all the glances together.
    pub glances: Share,
    /// For a closer look at one position, and for a full one. At the usual effort a full look is an
    /// evaluation's, and at a lower one it stays so for as long as it takes no more than its most.
    pub closer_look: Share,
    pub full_look: Share,
    pub most_for_a_full_look: Share,
    /// Most looks end early, so one is begun if this much of it is left.
    pub usual_part_of_a_look: Share,
    /// Only the checks of mistakes and blunders may use this last part.
    pub kept_for_the_blame: Share,
    /// For each look that passes a proof on to an earlier position.
    pub passing_on: Share,
    /// Kept for all comparisons of proved lengths.
    pub comparisons: Share,
    /// Of what is left, for one of those.
    pub one_comparison: Share,

    /// Of an explanation's effort, for each of the positions before and after the move.
    pub explained_position: Share,
    /// Of that, to pass on a proof. It is half of what a ranking of one move spares.
    pub explained_passing_on: Share,

    /// Of a puzzle's effort. A preset has spares, so its search can end well within the deadline.
    pub puzzle_of_a_preset: Share,
    /// Of that, for as long as a puzzle on a tiny board must be of its seed's class.
    pub puzzle_in_its_class: Share,
}

pub(super) const SHARES: Shares = Shares {
    report: Share(4, 5),
    glances: Share(120, 1000),
    closer_look: Share(16, 1000),
    full_look: Share(1, 8),
    most_for_a_full_look: Share(1, 2),
    usual_part_of_a_look: Share(3, 5),
    kept_for_the_blame: Share(1, 2),
    passing_on: Share(3, 1000),
    comparisons: Share(20, 1000),
    one_comparison: Share(1, 2),
    explained_position: Share(1, 2),
    explained_passing_on: Share(1, 16),
    puzzle_of_a_preset: Share(1, 2),
    puzzle_in_its_class: Share(1, 2),
};

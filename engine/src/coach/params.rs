//! How the coach shares its budgets.

use crate::nodes::Share;

pub(super) struct Shares {
    /// Of a report's effort. Its many short looks cost more time for each node than one search does,
    /// and with this much, two in a row fit the server's usual deadline.
    pub report: Share,
    /// Of that, for all the glances together.
    pub glances: Share,
    /// For a second and for a third look at one position.
    pub closer_looks: [Share; 2],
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
    report: Share(1, 2),
    glances: Share(200, 1000),
    closer_looks: [Share(40, 1000), Share(220, 1000)],
    passing_on: Share(4, 1000),
    comparisons: Share(40, 1000),
    one_comparison: Share(1, 2),
    explained_position: Share(1, 2),
    explained_passing_on: Share(1, 16),
    puzzle_of_a_preset: Share(1, 2),
    puzzle_in_its_class: Share(1, 2),
};

use std::fmt;

use super::{Engine, Search, perfect};
use crate::{
    game::{Cell, Position, Rules},
    nodes::{NodeCounter, Stopped},
    search::{Budget, SearchLimits, Searcher},
    solver::{ExactSolver, SolverKind, TranspositionTable},
};

/// What the engine keeps from one question to the next.
///
/// A solver owns a table of 4 MiB, which never grows. Reusing a solver makes related questions
/// faster and never changes an answer, except for moves against a clock.
///
/// ```
/// use tictactoe_engine::{Mark, Outcome, Position, Rules, Solver};
///
/// let after_a_corner = Position::empty(Rules::CLASSIC, Mark::X).play(1)?;
/// let analysis = Solver::new().try_analyse(&after_a_corner)?;
/// assert_eq!(analysis.outcome(), Some(Outcome::Draw));
/// assert_eq!(analysis.best_moves().first(), Rules::CLASSIC.cell(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    table: Option<TranspositionTable>,
    uses_book: bool,
    nodes: u64,
    /// What the moves against a clock have learnt, with the rules that it holds for.
    timed_searcher: Option<Box<(Rules, Searcher)>>,
}

impl Solver {
    /// A solver with an empty table.
    pub fn new() -> Self {
        Self { table: Some(TranspositionTable::new()), ..Self::for_look_ups() }
    }

    /// A solver that costs nothing to make, because it has no table until a search needs one.
    pub fn for_look_ups() -> Self {
        Self { table: None, uses_book: true, nodes: 0, timed_searcher: None }
    }

    /// A solver that searches every standard position instead of looking any up.
    pub fn without_book() -> Self {
        Self { uses_book: false, ..Self::new() }
    }

    /// How many positions this solver has visited or looked up.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Every question goes through here to the exact solver or to a search.
    pub(crate) fn engine<'a>(
        &'a mut self,
        rules: Rules,
        keep_going: &'a dyn Fn() -> bool,
    ) -> Engine<'a> {
        let counter = NodeCounter::new(&mut self.nodes, keep_going);
        match SolverKind::of(rules) {
            Some(kind) => {
                Engine::Exact(ExactSolver::new(kind, &mut self.table, self.uses_book, counter))
            }
            None => Engine::Search(Search::new(rules, counter)),
        }
    }

    /// The best move that is found while there is `time_left`, in a position that is on. `None` if
    /// a solved game is not solved by then.
    pub(crate) fn choose_in_time(
        &mut self,
        position: &Position,
        time_left: &dyn Fn() -> f32,
        keep_going: &dyn Fn() -> bool,
    ) -> Result<Option<Cell>, Stopped> {
        let rules = position.rules();
        let has_time = || time_left() > 0.0 && keep_going();
        let mut kept = self.timed_searcher.take().filter(|kept| kept.0 == rules);
        let cell = match self.engine(rules, &has_time) {
            Engine::Exact(mut exact) => {
                perfect::choices(position, &mut exact).ok().and_then(|choices| choices.first())
            }
            Engine::Search(mut search) => {
                let new = || Box::new((rules, Searcher::new(rules, Budget::ENDLESS)));
                let searcher = &mut kept.get_or_insert_with(new).1;
                let limits =
                    SearchLimits { time_left, ..SearchLimits::for_a_move(Budget::ENDLESS) };
                Some(searcher.rank(position, limits, &mut search.counter).moves[0].cell)
            }
        };
        self.timed_searcher = kept;
        if keep_going() { Ok(cell) } else { Err(Stopped) }
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("nodes", &self.nodes).finish_non_exhaustive()
    }
}

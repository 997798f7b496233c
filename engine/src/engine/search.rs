//! The engine of a game that is not solved.

use super::MoveRng;
use crate::{
    game::{Cell, CellSet, Position, Rules},
    nodes::{NodeCounter, Stopped},
    search::{Budget, Claim, Noise, Ranking, SearchKind, SearchLimits, Searcher},
};

/// It keeps what it learns from one ranking to the next.
pub(crate) struct Search<'a> {
    rules: Rules,
    /// It is made when it is first needed, with a table for that budget.
    searcher: Option<Searcher>,
    pub(super) counter: NodeCounter<'a>,
}

impl<'a> Search<'a> {
    pub(super) fn new(rules: Rules, counter: NodeCounter<'a>) -> Self {
        Self { rules, searcher: None, counter }
    }

    /// For many rankings that share a table for searches of `table`'s size, and so many `nodes` in all.
    pub fn for_many_positions(&mut self, table: Budget, nodes: u64) -> Search<'_> {
        let searcher = Some(Searcher::new(self.rules, table));
        Search { rules: self.rules, searcher, counter: self.counter.within(nodes) }
    }

    pub fn nodes_left(&self) -> u64 {
        self.counter.left()
    }

    /// The `top` best moves of a position that is on, with their lines.
    pub fn rank(
        &mut self,
        position: &Position,
        top: usize,
        budget: Budget,
    ) -> Result<Ranking, Stopped> {
        let searcher = self.searcher.get_or_insert_with(|| Searcher::new(self.rules, budget));
        let limits = SearchLimits::for_an_evaluation(budget, top);
        let ranking = searcher.rank(position, limits, &mut self.counter);
        self.counter.check()?;
        Ok(ranking)
    }

    /// It starts afresh, so that a seeded move depends on the position alone.
    pub(super) fn choose(
        &mut self,
        position: &Position,
        budget: Budget,
        variety: f32,
        rng: &mut MoveRng,
    ) -> Result<Option<Cell>, Stopped> {
        let noise = Noise { seed: rng.seed(), points: variety };
        let limits = SearchLimits { noise, ..SearchLimits::for_a_move(budget) };
        let ranking = Searcher::new(self.rules, budget).rank(position, limits, &mut self.counter);
        self.counter.check()?;
        let best = ranking.moves[0].cell;
        Ok(match SearchKind::of(self.rules) {
            SearchKind::Rows => rng.pick(images(position, best)),
            // The marks do not tell the whole state.
            SearchKind::Ultimate => Some(best),
        })
    }

    /// Whether the `claim` is proved false within so many `nodes`.
    pub fn refutes(
        &mut self,
        claim: Claim,
        position: &Position,
        nodes: u64,
    ) -> Result<bool, Stopped> {
        let searcher = self.searcher.get_or_insert_with(|| Searcher::new(self.rules, Budget::HARD));
        let holds = searcher.settle(claim, position, self.counter.within(nodes));
        self.counter.check()?;
        Ok(holds == Ok(false))
    }
}

/// Where `cell` goes under the symmetries that leave the marks as they are.
fn images(position: &Position, cell: Cell) -> CellSet {
    let shape = position.rules().shape();
    let (own, theirs) = position.sides();
    let holds = |&symmetry: &u8| {
        shape.image(own, symmetry) == own && shape.image(theirs, symmetry) == theirs
    };
    let symmetries = (0..shape.symmetries()).filter(holds);
    symmetries.map(|symmetry| shape.image(cell.into(), symmetry)).collect()
}

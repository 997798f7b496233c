//! Which vector instructions the searches use.
//!
//! Each hot loop is compiled once for each instruction set, and `dispatch!` picks one at run time.
//! Only what is inlined into it gets those instructions, hence the many `#[inline(always)]`.
//! Vectors hold only integers, so every set gives the same answers to the bit.

use fearless_simd::Level;

/// The widest that this processor has.
pub(super) fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = tests::FORCED.get() {
        return level;
    }
    Level::new()
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::{Candidate, Game, Mark, Preset, Solver};

    thread_local! {
        pub static FORCED: Cell<Option<Level>> = const { Cell::new(None) };
    }

    /// The narrowest comes first.
    fn levels_of_this_processor() -> Vec<Level> {
        let mut levels = vec![Level::baseline()];
        #[cfg(target_arch = "x86_64")]
        {
            levels.extend(Level::new().as_sse4_2().map(Level::Sse4_2));
            levels.extend(Level::new().as_avx2().map(Level::Avx2));
            levels.extend(Level::new().as_avx512().map(Level::Avx512));
        }
        levels
    }

    /// Each ranking of the first moves of each searched preset, and the nodes that they all took.
    fn rankings(level: Level) -> (Vec<Vec<Candidate>>, u64) {
        FORCED.set(Some(level));
        let mut solver = Solver::new();
        let mut rankings = Vec::new();
        for preset in Preset::ALL.iter().filter(|preset| !preset.rules.is_solved()) {
            let mut game = Game::new(preset.rules, Mark::X);
            for _ in 0..4 {
                let candidates = solver.rank(game.position(), 3, 1).unwrap().candidates;
                game = game.play(candidates[0].cell).unwrap();
                rankings.push(candidates);
            }
        }
        (rankings, solver.nodes())
    }

    /// The count holds a processor with only one instruction set to the answers of all others.
    #[test]
    fn every_instruction_set_ranks_moves_alike_in_as_many_nodes() {
        let answers: Vec<_> = levels_of_this_processor().into_iter().map(rankings).collect();
        for (rankings, nodes) in &answers {
            assert_eq!((rankings, *nodes), (&answers[0].0, 8_414_043));
        }
    }
}

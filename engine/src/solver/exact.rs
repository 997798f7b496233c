//! Exact answers about a solved game that is still on: from a table, the book, or a search.

use super::{
    Outcome, SolverKind, TranspositionTable, book, classic, goal::Goal, misere, standard, vanishing,
};
use crate::{
    game::{Cell, CellSet, Position, Rules, SMALL_BOARD},
    nodes::{NodeCounter, Stopped},
};

/// Beyond a small board, it pays to look for a win this short before asking whether there is any.
/// On a small one it never does, because most positions are draws.
const SHORT_WIN_PLIES: u8 = 11;

pub(crate) struct ExactSolver<'a> {
    kind: SolverKind,
    /// It is made when a search first needs it.
    table: &'a mut Option<TranspositionTable>,
    uses_book: bool,
    pub counter: NodeCounter<'a>,
}

/// Whether everything up to `plies` moves after `position` is known without a search.
pub(crate) fn is_looked_up(position: &Position, plies: usize) -> bool {
    if position.turn().is_none() {
        return true;
    }
    let rules = position.rules();
    match SolverKind::of(rules) {
        Some(SolverKind::Standard) => {
            rules == Rules::CLASSIC || book::covers(rules, position.board().taken().len() + plies)
        }
        Some(SolverKind::Vanishing) => vanishing::is_ready(),
        Some(SolverKind::Misere) | None => false,
    }
}

impl<'a> ExactSolver<'a> {
    pub fn new(
        kind: SolverKind,
        table: &'a mut Option<TranspositionTable>,
        uses_book: bool,
        counter: NodeCounter<'a>,
    ) -> Self {
        Self { kind, table, uses_book, counter }
    }

    /// The outcome for the side on turn.
    pub fn outcome(&mut self, position: &Position) -> Result<Outcome, Stopped> {
        self.outcome_up_to(position, Outcome::Win { plies: 1 })
    }

    /// The outcome of taking `cell`, which is known to be no worse than `worst`.
    pub fn outcome_of_move(
        &mut self,
        position: &Position,
        cell: Cell,
        worst: Outcome,
    ) -> Result<Outcome, Stopped> {
        let after = position.after(cell);
        if let Some(outcome) = Outcome::of_last_move(position, &after) {
            return Ok(outcome);
        }
        let opponent_at_best = match worst {
            Outcome::Loss { plies } => Outcome::Win { plies: plies - 1 },
            _ => Outcome::Draw,
        };
        Ok(self.outcome_up_to(&after, opponent_at_best)?.one_ply_earlier())
    }

    /// An outcome that no move falls below.
    ///
    /// In the standard game a mark never hurts its owner, so no move loses faster than passing
    /// would. Most moves of a position lose just that fast, and need no proof that they last.
    pub fn worst_case(&mut self, position: &Position) -> Result<Outcome, Stopped> {
        let looked_up = self.uses_book && is_looked_up(position, 1) || position.turn().is_none();
        if looked_up || self.kind != SolverKind::Standard {
            return Ok(Outcome::Loss { plies: 1 });
        }
        let (mover, waiter) = position.sides();
        let after_a_pass = (waiter.narrow(), mover.narrow());
        let free = free_cells(position);
        let table = self.table.get_or_insert_with(TranspositionTable::new);
        let mut wins = |plies| {
            standard::proves(
                Goal::WinWithin(plies),
                position.rules(),
                after_a_pass,
                table,
                &mut self.counter,
            )
        };
        let mut lengths = (1..free).step_by(2).peekable();
        while let Some(plies) = lengths.next_if(|&plies| plies <= short_plies(position.rules())) {
            if wins(plies)? {
                return Ok(Outcome::Loss { plies: plies + 1 });
            }
        }
        let fastest = fewest(lengths, wins)?;
        Ok(fastest.map_or(Outcome::Draw, |plies| Outcome::Loss { plies: plies + 1 }))
    }

    /// The outcome, and the moves that reach it. It costs far less than a full analysis.
    pub fn best_moves(&mut self, position: &Position) -> Result<(Outcome, CellSet), Stopped> {
        let best = self.outcome(position)?;
        let mut moves = CellSet::EMPTY;
        for cell in position.legal_moves().iter() {
            if self.move_reaches(position, cell, best)? {
                moves = moves | cell;
            }
        }
        Ok((best, moves))
    }

    /// The outcome of each of `moves`, if they can be had without a search.
    pub fn looked_up_moves(
        &mut self,
        position: &Position,
        moves: CellSet,
    ) -> Result<Option<Vec<Outcome>>, Stopped> {
        if !self.uses_book || !is_looked_up(position, 1) {
            return Ok(None);
        }
        let outcome = |cell| self.outcome_of_move(position, cell, Outcome::Loss { plies: 1 });
        Ok(Some(moves.iter().map(outcome).collect::<Result<_, _>>()?))
    }

    /// Whether taking `cell` gives at least `wanted`.
    pub fn move_reaches(
        &mut self,
        position: &Position,
        cell: Cell,
        wanted: Outcome,
    ) -> Result<bool, Stopped> {
        let after = position.after(cell);
        if let Some(outcome) = Outcome::of_last_move(position, &after) {
            return Ok(outcome >= wanted);
        }
        Ok(match wanted {
            Outcome::Win { plies } => self.proves(&after, Goal::LossWithin(plies - 1))?,
            Outcome::Draw => !self.proves(&after, Goal::WinWithin(u8::MAX))?,
            Outcome::Loss { plies } => {
                !self.proves(&after, Goal::WinWithin(plies.saturating_sub(2)))?
            }
        })
    }

    fn proves(&mut self, position: &Position, goal: Goal) -> Result<bool, Stopped> {
        match self.look_up(position)? {
            Some(outcome) => Ok(goal.is_met_by(outcome)),
            None => self.search(goal.capped(free_cells(position)), position),
        }
    }

    /// The outcome, which is known to be no better than `best`.
    fn outcome_up_to(&mut self, position: &Position, best: Outcome) -> Result<Outcome, Stopped> {
        if let Some(outcome) = self.look_up(position)? {
            return Ok(outcome);
        }
        let rules = position.rules();
        let free = free_cells(position);
        let (first_win, first_loss) =
            if rules.variant().is_won_by_the_last_mover() { (1, 2) } else { (2, 1) };
        let possible = |&plies: &u8| Outcome::Win { plies } <= best;
        let mut wins = (first_win..=free).step_by(2).filter(possible).peekable();
        let mut losses = (first_loss..=free).step_by(2).peekable();
        for length in 1..=short_plies(rules) {
            if wins.next_if_eq(&length).is_some()
                && self.search(Goal::WinWithin(length), position)?
            {
                return Ok(Outcome::Win { plies: length });
            }
            if losses.next_if_eq(&length).is_some()
                && self.search(Goal::LossWithin(length), position)?
            {
                return Ok(Outcome::Loss { plies: length });
            }
        }
        if let Some(plies) = fewest(wins, |plies| self.search(Goal::WinWithin(plies), position))? {
            return Ok(Outcome::Win { plies });
        }
        let loss = fewest(losses, |plies| self.search(Goal::LossWithin(plies), position))?;
        Ok(loss.map_or(Outcome::Draw, |plies| Outcome::Loss { plies }))
    }

    fn look_up(&mut self, position: &Position) -> Result<Option<Outcome>, Stopped> {
        let known = match self.kind {
            SolverKind::Vanishing => Some(vanishing::outcome(position)),
            SolverKind::Standard if self.uses_book => {
                classic::look_up(position).or_else(|| book::look_up(position))
            }
            SolverKind::Standard | SolverKind::Misere => None,
        };
        if known.is_some() {
            self.counter.visit()?;
        }
        Ok(known)
    }

    fn search(&mut self, goal: Goal, position: &Position) -> Result<bool, Stopped> {
        let proves = match self.kind {
            SolverKind::Standard => standard::proves,
            SolverKind::Misere => misere::proves,
            SolverKind::Vanishing => return Ok(goal.is_met_by(vanishing::outcome(position))),
        };
        let (mover, waiter) = position.sides();
        let table = self.table.get_or_insert_with(TranspositionTable::new);
        proves(goal, position.rules(), (mover.narrow(), waiter.narrow()), table, &mut self.counter)
    }
}

fn short_plies(rules: Rules) -> u8 {
    if rules.shape().area() > SMALL_BOARD { SHORT_WIN_PLIES } else { 0 }
}

fn free_cells(position: &Position) -> u8 {
    position.board().free().len() as u8
}

/// The first of the ascending `lengths` that is enough. The longest is tried first, since it
/// settles a draw.
fn fewest(
    lengths: impl Iterator<Item = u8> + Clone,
    mut is_enough: impl FnMut(u8) -> Result<bool, Stopped>,
) -> Result<Option<u8>, Stopped> {
    let Some(most) = lengths.clone().last() else { return Ok(None) };
    if !is_enough(most)? {
        return Ok(None);
    }
    for plies in lengths.take_while(|&plies| plies < most) {
        if is_enough(plies)? {
            return Ok(Some(plies));
        }
    }
    Ok(Some(most))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Mark;

    #[test]
    fn a_search_that_is_told_to_stop_does_so_early_and_spoils_no_later_answer() {
        let position = Position::empty(Rules::of(5, 4), Mark::X).play(13).unwrap();
        let mut table = None;
        let mut outcome = |nodes: &mut u64, keep_going: &dyn Fn() -> bool| {
            let counter = NodeCounter::new(nodes, keep_going);
            ExactSolver::new(SolverKind::Standard, &mut table, false, counter).outcome(&position)
        };
        let mut nodes = 0;
        assert_eq!(outcome(&mut nodes, &|| false), Err(Stopped));
        assert!(nodes <= 1024);
        assert_eq!(outcome(&mut nodes, &|| true).ok(), book::look_up(&position));
    }
}

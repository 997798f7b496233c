//! Exact answers about a solved game that is still on: from a table, the book, or a search.

use super::{
    Goal, Outcome, book, classic, misere, standard, transposition::TranspositionTable, vanishing,
};
use crate::{
    game::{Cell, CellSet, Position, Rules, SolverKind},
    nodes::{Cost, NodeCounter, Stopped},
};

pub(crate) struct ExactSolver<'a> {
    pub(super) table: &'a mut Option<TranspositionTable>,
    pub(super) uses_book: bool,
    pub counter: NodeCounter<'a>,
}

/// What it takes to learn about everything up to `plies` moves after `position`.
pub(crate) fn cost(position: &Position, plies: usize) -> Cost {
    let rules = position.rules();
    let marks = position.board().taken().len();
    match (rules.approach().solver, rules.shape().area()) {
        _ if is_known(position, plies) => Cost::LookUp,
        // Misère has no book, and nothing to prune by while the board is nearly empty.
        (Some(SolverKind::Misere), 16) if marks < 4 => Cost::LongSearch,
        (Some(_), ..=25) => Cost::Search,
        (Some(_), 26..) | (None, _) => Cost::LongSearch,
    }
}

fn is_known(position: &Position, plies: usize) -> bool {
    let rules = position.rules();
    position.turn().is_none()
        || match rules.approach().solver {
            Some(SolverKind::Standard) => {
                rules == Rules::CLASSIC
                    || book::covers(rules, position.board().taken().len() + plies)
            }
            Some(SolverKind::Vanishing) => vanishing::is_ready(),
            Some(SolverKind::Misere) | None => false,
        }
}

impl ExactSolver<'_> {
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
        let looked_up = self.uses_book && is_known(position, 1) || position.turn().is_none();
        if looked_up || position.rules().approach().solver != Some(SolverKind::Standard) {
            return Ok(Outcome::Loss { plies: 1 });
        }
        let (mover, waiter) = position.sides();
        let free = free_cells(position);
        let mut wins =
            |plies| self.search(Goal::WinWithin(plies), position.rules(), (waiter, mover));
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
        let is_known = self.uses_book && is_known(position, 1);
        let outcome = |cell| self.outcome_of_move(position, cell, Outcome::Loss { plies: 1 });
        is_known.then(|| moves.iter().map(outcome).collect()).transpose()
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
            None => {
                self.search(goal.capped(free_cells(position)), position.rules(), position.sides())
            }
        }
    }

    /// The outcome, which is known to be no better than `best`.
    fn outcome_up_to(&mut self, position: &Position, best: Outcome) -> Result<Outcome, Stopped> {
        if let Some(outcome) = self.look_up(position)? {
            return Ok(outcome);
        }
        let rules = position.rules();
        let sides = position.sides();
        let free = free_cells(position);
        let (first_win, first_loss) =
            if rules.variant().is_won_by_the_last_mover() { (1, 2) } else { (2, 1) };
        let possible = |&plies: &u8| Outcome::Win { plies } <= best;
        let mut wins = (first_win..=free).step_by(2).filter(possible).peekable();
        let mut losses = (first_loss..=free).step_by(2).peekable();
        for length in 1..=short_plies(rules) {
            if wins.next_if_eq(&length).is_some()
                && self.search(Goal::WinWithin(length), rules, sides)?
            {
                return Ok(Outcome::Win { plies: length });
            }
            if losses.next_if_eq(&length).is_some()
                && self.search(Goal::LossWithin(length), rules, sides)?
            {
                return Ok(Outcome::Loss { plies: length });
            }
        }
        if let Some(plies) =
            fewest(wins, |plies| self.search(Goal::WinWithin(plies), rules, sides))?
        {
            return Ok(Outcome::Win { plies });
        }
        let loss = fewest(losses, |plies| self.search(Goal::LossWithin(plies), rules, sides))?;
        Ok(loss.map_or(Outcome::Draw, |plies| Outcome::Loss { plies }))
    }

    fn look_up(&mut self, position: &Position) -> Result<Option<Outcome>, Stopped> {
        let known = match position.rules().approach().solver {
            Some(SolverKind::Vanishing) => Some(vanishing::outcome(position)),
            Some(SolverKind::Standard) if self.uses_book => {
                classic::look_up(position).or_else(|| book::look_up(position))
            }
            Some(SolverKind::Standard | SolverKind::Misere) | None => None,
        };
        known.map(|outcome| self.counter.visit().and(Ok(outcome))).transpose()
    }

    fn search(
        &mut self,
        goal: Goal,
        rules: Rules,
        (mover, waiter): (CellSet, CellSet),
    ) -> Result<bool, Stopped> {
        let proves = match rules.approach().solver {
            Some(SolverKind::Standard) => standard::proves,
            Some(SolverKind::Misere) => misere::proves,
            // The one is always looked up, and the other never asked.
            Some(SolverKind::Vanishing) | None => return Err(Stopped),
        };
        let table = self.table.get_or_insert_with(TranspositionTable::new);
        proves(goal, rules, (mover.narrow(), waiter.narrow()), table, &mut self.counter)
    }
}

/// Up to this distance it pays to look for a short win before asking whether there is any. On up
/// to 25 cells it never does, because most positions are draws.
fn short_plies(rules: Rules) -> u8 {
    if rules.shape().area() > 25 { 11 } else { 0 }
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

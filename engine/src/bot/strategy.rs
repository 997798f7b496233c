//! Which moves each level holds to be equally good. `turn` is always the mark to move.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use crate::{
    game::{Cell, CellSet, Mark, Position},
    solver::{Analysis, Oracle, Outcome, classic},
};

pub(super) fn medium(position: &Position, turn: Mark) -> CellSet {
    let steps = (1..=3).flat_map(|marks| [(turn, marks), (turn.opponent(), marks)]);
    let mut choices = steps.map(|(side, marks)| on_lines_lacking(position, side, marks));
    choices.find(|cells| !cells.is_empty()).unwrap_or(position.legal_moves())
}

pub(super) fn classic(position: &Position, turn: Mark) -> Option<Cell> {
    let win = on_lines_lacking(position, turn, 1);
    let block = on_lines_lacking(position, turn.opponent(), 1);
    let useful = open_lines(position, turn).collect();
    [win, block, useful, position.legal_moves()].into_iter().find_map(CellSet::first)
}

/// Most games are on 3×3, which has few enough positions to work each out only once.
pub(super) fn hard<E>(
    position: &Position,
    turn: Mark,
    oracle: &mut Oracle<E>,
) -> Result<CellSet, E> {
    static KNOWN: [AtomicU16; classic::SLOTS] = [const { AtomicU16::new(0) }; classic::SLOTS];

    let Some(known) = classic::slot(position, turn).map(|slot| &KNOWN[slot]) else {
        return trickiest_best_moves(position, turn, oracle);
    };
    if known.load(Relaxed) == 0 {
        known.store(trickiest_best_moves(position, turn, oracle)?.0 as u16, Relaxed);
    }
    Ok(CellSet(known.load(Relaxed).into()))
}

/// The best moves. Where they all draw, those that leave the opponent the most losing replies,
/// and of those the ones that build most towards a line.
fn trickiest_best_moves<E>(
    position: &Position,
    turn: Mark,
    oracle: &mut Oracle<E>,
) -> Result<CellSet, E> {
    let analysis = Analysis::by(position, oracle)?;
    let best = analysis.best_moves();
    if analysis.outcome() != Some(Outcome::Draw) || !best.has_several() {
        return Ok(best);
    }
    let (mut trickiest, mut top) = (CellSet::EMPTY, (0, 0));
    for (cell, after) in position.successors().filter(|&(cell, _)| best.contains(cell)) {
        let promise = (losing_moves(&after, oracle)?, progress(position, turn, cell));
        if promise > top {
            (trickiest, top) = (cell.into(), promise);
        } else if promise == top {
            trickiest = trickiest | cell;
        }
    }
    Ok(trickiest)
}

fn losing_moves<E>(position: &Position, oracle: &mut Oracle<E>) -> Result<u32, E> {
    let loses = |(_, after)| Ok(u32::from(Outcome::of_move_to(&after, oracle)? < Outcome::Draw));
    position.successors().map(loses).sum()
}

/// Counts the open lines through `cell`, each twice over for every mark that it already has.
fn progress(position: &Position, side: Mark, cell: Cell) -> u32 {
    let length = usize::from(position.rules().win_length());
    let through = open_lines(position, side).filter(|lacking| lacking.contains(cell));
    through.map(|lacking| 1 << (length - lacking.len())).sum()
}

fn on_lines_lacking(position: &Position, side: Mark, marks: usize) -> CellSet {
    open_lines(position, side).filter(|lacking| lacking.len() == marks).collect()
}

/// The free cells of each line that holds no mark of `side`'s opponent.
fn open_lines(position: &Position, side: Mark) -> impl Iterator<Item = CellSet> {
    let (own, opposing) =
        (position.board().cells_of(side), position.board().cells_of(side.opponent()));
    let open = position.rules().lines().iter().filter(move |&&line| (line & opposing).is_empty());
    open.map(move |&line| line - own)
}

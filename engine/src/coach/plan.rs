//! The gist of a line, small enough to keep with a judged move.

use super::moves::{Move, forking_runs};
use crate::{
    game::{Cell, CellSet, Mark, Position, Variant},
    solver::Outcome,
};

/// A win of up to so many moves is told move by move, and a longer one by its idea.
pub(super) const SHORT_WIN: u8 = 3;
const PLIES_KEPT: usize = 2 * SHORT_WIN as usize - 1;

/// What follows a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Plan {
    /// For the player who made the move, if it is exact or proved.
    pub outcome: Option<Outcome>,
    first_moves: [Option<Cell>; PLIES_KEPT],
    /// That of a long win.
    pub idea: Option<Idea>,
}

/// How the winner goes about it against the longest defence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Idea {
    /// Each move makes a winning cell.
    Forcing,
    /// Each makes that, or a run that could become a fork.
    Threats,
    /// Some move threatens neither.
    BuildUp,
    /// The last four can be blocked only by a foul.
    Foul,
    /// The loser runs out of safe cells.
    SafeCells,
    /// The winning cell is one that the loser has just had to give up.
    Vanishing,
    /// The cells of the sub-boards that make the winning line.
    SubBoards(CellSet),
}

impl Plan {
    pub fn new(played: &Move, outcome: Option<Outcome>, line: &[Cell]) -> Self {
        // Nothing is told of the play in a draw.
        let line = if outcome == Some(Outcome::Draw) { &[] } else { line };
        let idea = match outcome {
            Some(Outcome::Win { plies }) if is_long(plies) => Idea::of(played.mark, played, line),
            Some(Outcome::Loss { plies }) if is_long(plies - 1) => {
                Idea::of(played.opponent(), played, line)
            }
            _ => None,
        };
        Self { outcome, first_moves: std::array::from_fn(|ply| line.get(ply).copied()), idea }
    }

    /// The first moves after the one that was played, from the position `after` it.
    pub fn moves(&self, after: Position) -> Vec<Move> {
        let cells: Vec<Cell> = self.first_moves.into_iter().flatten().collect();
        Move::sequence(after, &cells).collect()
    }
}

/// Of a win in so many `plies`, from the winner's turn on.
pub(super) fn own_moves(plies: u8) -> u8 {
    plies.div_ceil(2)
}

fn is_long(plies: u8) -> bool {
    own_moves(plies) > SHORT_WIN
}

impl Idea {
    /// `None` if the `line` after the move that was `played` is not at hand.
    fn of(winner: Mark, played: &Move, line: &[Cell]) -> Option<Self> {
        let mut moves = vec![*played];
        moves.extend(Move::sequence(played.after, line));
        let [.., defence, last] = moves[..] else { return None };
        let mut attacks = moves[..moves.len() - 1].iter().filter(|step| step.mark == winner);
        Some(match played.before.rules().variant() {
            Variant::Misere => Self::SafeCells,
            Variant::Ultimate => Self::SubBoards(last.after.winning_cells()),
            Variant::Vanishing if defence.before.vanishing_cell() == Some(last.cell) => {
                Self::Vanishing
            }
            Variant::Vanishing
            | Variant::Standard
            | Variant::ExactFive
            | Variant::Caro
            | Variant::Renju => {
                if attacks.clone().any(|attack| attack.forbidden_block().is_some()) {
                    Self::Foul
                } else if attacks.clone().all(|attack| !attack.threats().is_empty()) {
                    Self::Forcing
                } else if attacks.all(|attack| !attack.threats().is_empty() || may_fork(attack)) {
                    Self::Threats
                } else {
                    Self::BuildUp
                }
            }
        })
    }
}

fn may_fork(played: &Move) -> bool {
    !forking_runs(&played.after, played.mark).is_empty()
}

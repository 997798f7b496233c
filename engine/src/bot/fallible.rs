//! The skills from 1 to 9, which err as people do.
//!
//! Each move, such a player looks only so far ahead, and so overlooks a fork more often than a
//! threat. Among the moves that then look alike, it takes the best of those that catch its eye.

use super::{Skill, hard, lines, rng::MoveRng, simple};
use crate::{
    game::{Cell, CellSet, Position, SearchKind, SolverKind, Tactics},
    nodes::Stopped,
    search::Budget,
    solver::{ExactSolver, Outcome},
};

/// How many plies each column below looks ahead: to an own win, the opponent's, an own fork, …
const HORIZONS: [u8; 6] = [1, 2, 3, 4, 6, 8];

/// In a solved game, the percentage of moves on which each skill sees that far.
const SIGHT: [[u8; 6]; 9] = [
    [40, 15, 0, 0, 0, 0],
    [75, 33, 0, 0, 0, 0],
    [100, 48, 10, 0, 0, 0],
    [100, 60, 23, 10, 0, 0],
    [100, 73, 40, 25, 8, 0],
    [100, 82, 55, 40, 20, 5],
    [100, 89, 70, 55, 38, 18],
    [100, 94, 84, 72, 58, 40],
    [100, 97, 94, 88, 80, 70],
];

/// The same on up to 16 cells. Most games there are drawn unless a plain threat is overlooked, so
/// it takes more such slips to tell one skill from the next.
const SMALL_SIGHT: [[u8; 6]; 9] = [
    [35, 10, 0, 0, 0, 0],
    [65, 20, 2, 0, 0, 0],
    [100, 29, 6, 2, 0, 0],
    [100, 42, 25, 19, 13, 10],
    [100, 53, 40, 35, 29, 26],
    [100, 63, 53, 48, 42, 39],
    [100, 72, 64, 60, 54, 51],
    [100, 81, 74, 71, 66, 63],
    [100, 90, 85, 82, 78, 75],
];

/// The vanishing game is long, and so are its wins. To be a match for `hard` there, skill 9 sees to
/// the end on this percentage of its moves.
const FAR_SIGHT: u8 = 88;

/// On a board that is not solved, the same for a win and a threat.
const OPEN_SIGHT: [[u8; 2]; 9] =
    [[60, 30], [85, 60], [100, 85], [100, 95], [100; 2], [100; 2], [100; 2], [100; 2], [100; 2]];

/// There, the percentage of moves on which each skill searches, and with what budget.
const SEARCHES: [(u8, u64); 9] =
    [(0, 0), (0, 0), (0, 0), (27, 0), (58, 0), (80, 1), (94, 3), (100, 8), (100, 60)];

/// The same on up to 100 cells, where two careful players mostly draw.
const CRAMPED_SEARCHES: [(u8, u64); 9] =
    [(0, 0), (0, 0), (0, 0), (12, 0), (26, 0), (40, 0), (53, 1), (66, 2), (80, 3)];

/// In the ultimate game no one move is plainly right, so every skill searches a little: with this
/// budget, and blind to a difference of so many points.
const ULTIMATE: [(u64, f32); 9] = [
    (0, 1.6),
    (0, 0.8),
    (0, 0.45),
    (0, 0.25),
    (0, 0.12),
    (1, 0.2),
    (2, 0.1),
    (12, 0.07),
    (100, 0.06),
];

/// The percentage of the cells near the action that catch each skill's eye.
const ATTENTION: [u8; 9] = [8, 14, 20, 28, 36, 45, 55, 68, 85];

/// How a skill looks at one move.
#[derive(Clone, Copy)]
pub(super) enum Look {
    Ahead {
        plies: u8,
        attention: u8,
    },
    /// With how much worse than the best, in expected points, a move may look.
    Search(Budget, f32),
}

impl Look {
    /// `skill` is from 1 to 9.
    pub fn draw(skill: Skill, position: &Position, rng: &mut MoveRng) -> Self {
        let rules = position.rules();
        let row = usize::from(skill.get() - 1);
        let luck = rng.percent();
        match rules.approach().search {
            Some(SearchKind::Ultimate) => {
                return Self::Search(Budget(ULTIMATE[row].0), ULTIMATE[row].1);
            }
            Some(SearchKind::Rows) | None => {}
        }
        if skill.get() == 9
            && luck < FAR_SIGHT
            && rules.approach().solver == Some(SolverKind::Vanishing)
        {
            return Self::Ahead { plies: 18, attention: ATTENTION[row] };
        }
        let area = rules.shape().area();
        let (searching, budget) = if area <= 100 { CRAMPED_SEARCHES[row] } else { SEARCHES[row] };
        let sight: &[u8] = match area {
            ..=16 if rules.is_solved() => &SMALL_SIGHT[row],
            _ if rules.is_solved() => &SIGHT[row],
            _ if luck < searching => return Self::Search(Budget(budget), hard::variety(position)),
            _ => &OPEN_SIGHT[row],
        };
        let mut seen = HORIZONS.into_iter().zip(sight).filter(|&(_, &percent)| luck < percent);
        Self::Ahead {
            plies: seen.next_back().map_or(0, |(plies, _)| plies),
            attention: ATTENTION[row],
        }
    }
}

/// The moves that look best within `plies`. Only more than two need the `exact`.
pub(super) fn candidates(
    position: &Position,
    plies: u8,
    exact: &mut ExactSolver,
) -> Result<CellSet, Stopped> {
    let wins = if plies == 0 { CellSet::EMPTY } else { simple::wins(position) };
    let moves = match plies {
        _ if !wins.is_empty() => return Ok(wins),
        0 => return Ok(position.legal_moves()),
        1 => return Ok(simple::harmless_moves(position)),
        _ => simple::safe_moves(position),
    };
    if plies == 2 || !moves.has_several() {
        return Ok(moves);
    }
    let known = exact.looked_up_moves(position, moves)?;
    let mut reaching = |wanted| {
        let mut good = CellSet::EMPTY;
        for (nth, cell) in moves.iter().enumerate() {
            let reaches = match &known {
                Some(outcomes) => outcomes[nth] >= wanted,
                None => exact.move_reaches(position, cell, wanted)?,
            };
            good = if reaches { good | cell } else { good };
        }
        Ok(good)
    };
    let is_for_a_win =
        |horizon: &u8| (horizon % 2 == 1) == position.rules().variant().is_won_by_the_last_mover();
    // The fastest win in sight, and else the moves that put off a loss the longest.
    for horizon in (3..=plies).filter(is_for_a_win) {
        let wins = reaching(Outcome::Win { plies: horizon })?;
        if !wins.is_empty() {
            return Ok(wins);
        }
    }
    for horizon in (3..=plies).rev().filter(|horizon| !is_for_a_win(horizon)) {
        let lasting = reaching(Outcome::Loss { plies: horizon + 2 })?;
        if !lasting.is_empty() {
            return Ok(lasting);
        }
    }
    Ok(moves)
}

/// The most promising of the `moves` near the action that catch the eye, or any of them.
pub(super) fn by_instinct(
    position: &Position,
    moves: CellSet,
    attention: u8,
    rng: &mut MoveRng,
) -> Option<Cell> {
    match position.rules().approach().tactics {
        Tactics::Lines if moves.has_several() => {}
        Tactics::Lines | Tactics::Trial => return rng.pick(moves),
    }
    let shape = position.rules().shape();
    let taken = position.board().taken();
    let middle = CellSet::from(shape.at(shape.height / 2, shape.width / 2));
    let near = match shape.longer_side() {
        ..=4 => moves,
        _ => moves
            .those(|cell| taken.or(middle).iter().any(|mark| shape.distance(mark, cell) <= 1))
            .or(moves),
    };
    let noticed = near.those(|_| rng.percent() < attention);
    let any = rng.pick(near);
    if !noticed.has_several() {
        return rng.pick(noticed).or(any);
    }
    let length = usize::from(position.rules().win_length());
    let (own, theirs) = position.sides();
    let mut promise = [0_u32; 256];
    for (side, weight) in [(own, 3), (theirs, 2)] {
        // Seeing a win or a threat is a matter of looking ahead, so those lines add nothing here.
        for lacking in lines::open(position, side).filter(|lacking| lacking.has_several()) {
            let worth = weight << (2 * (length - lacking.len()).min(8));
            (lacking & noticed).iter().for_each(|cell| promise[cell.index()] += worth);
        }
    }
    let top = noticed.iter().map(|cell| promise[cell.index()]).max();
    rng.pick(noticed.those(|cell| Some(promise[cell.index()]) == top)).or(any)
}

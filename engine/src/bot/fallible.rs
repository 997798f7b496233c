//! The skills from 1 to 9, which err as people do.
//!
//! Each move, such a player looks only so far ahead, and so overlooks a fork more often than a
//! threat. Among the moves that then look alike, it takes the best of those that catch its eye.

use super::{
    Skill,
    genre::{Genre, Scan},
    simple, variety,
};
use crate::{
    engine::{Engine, MoveRng},
    game::{CRAMPED_BOARD, Cell, CellSet, Position, Shape, TINY_BOARD},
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
    [100, 58, 23, 10, 0, 0],
    [100, 73, 40, 25, 8, 0],
    [100, 82, 55, 40, 20, 5],
    [100, 89, 70, 55, 38, 18],
    [100, 94, 84, 72, 58, 40],
    [100, 97, 94, 88, 80, 70],
];

/// The same on a tiny board. Most games there are drawn unless a plain threat is overlooked, so
/// it takes more such slips to tell one skill from the next.
const TINY_SIGHT: [[u8; 6]; 9] = [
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
/// No win in the vanishing game takes longer.
const FAR_SIGHT_PLIES: u8 = 18;

/// On a board that is not solved, the same for a win and a threat.
const OPEN_SIGHT: [[u8; 2]; 9] =
    [[60, 30], [85, 60], [100, 85], [100, 95], [100; 2], [100; 2], [100; 2], [100; 2], [100; 2]];

/// There, the percentage of moves on which each skill searches, and with what budget.
const SEARCHES: [(u8, u64); 9] =
    [(0, 0), (0, 0), (0, 0), (12, 0), (40, 0), (68, 0), (88, 1), (100, 4), (100, 50)];

/// The same on a cramped board.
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

/// The percentage of moves on which each of the lowest skills plays anywhere, if it sees nothing
/// urgent. Without that, the step up from random play is a cliff on all but a tiny board.
const WANDERING: [u8; 3] = [50, 28, 10];
const CRAMPED_WANDERING: [u8; 4] = [66, 53, 38, 20];
const OPEN_WANDERING: [u8; 6] = [86, 76, 64, 52, 36, 30];
const ULTIMATE_WANDERING: [u8; 3] = [70, 42, 18];

/// The percentage of the cells near the action that catch each skill's eye.
const ATTENTION: [u8; 9] = [8, 14, 20, 28, 36, 45, 55, 68, 85];

/// How much a line of one's own catches the eye, and one of the opponent's. Each mark on it counts
/// four times over, up to so many.
const OWN_LINE_WEIGHT: u32 = 3;
const OPPOSING_LINE_WEIGHT: u32 = 2;
const MOST_MARKS_WEIGHED: usize = 8;
/// On a board no longer than this, every cell is near the action.
const ALL_NEAR_SIDE: u8 = 4;

/// How a skill looks at one move.
#[derive(Clone, Copy)]
pub(super) enum Look {
    Ahead {
        plies: u8,
        /// `None` on a move on which its mind wanders, so that it plays anywhere.
        attention: Option<u8>,
    },
    Search {
        budget: Budget,
        /// How much worse than the best, in expected points, a move may look.
        variety: f32,
    },
}

impl Look {
    /// `skill` is from 1 to 9.
    pub fn draw(skill: Skill, position: &Position, rng: &mut MoveRng) -> Self {
        let row = usize::from(skill.get() - 1);
        let luck = rng.percent();
        let area = position.rules().shape().area();
        let genre = Genre::of(position.rules());
        let wandering: &[u8] = match genre {
            Genre::Ultimate => &ULTIMATE_WANDERING,
            Genre::OpenRows if area <= CRAMPED_BOARD => &CRAMPED_WANDERING,
            Genre::OpenRows => &OPEN_WANDERING,
            Genre::SolvedRows if area > TINY_BOARD => &WANDERING,
            Genre::SolvedRows | Genre::Misere | Genre::Vanishing => &[],
        };
        let wanders = wandering.get(row).is_some_and(|&percent| rng.percent() < percent);
        let plies = match genre {
            Genre::Ultimate if wanders => horizon(&OPEN_SIGHT[row], luck),
            Genre::Ultimate => {
                let (budget, variety) = ULTIMATE[row];
                return Self::Search { budget: Budget(budget), variety };
            }
            Genre::OpenRows => {
                let (percent, budget) =
                    if area <= CRAMPED_BOARD { CRAMPED_SEARCHES[row] } else { SEARCHES[row] };
                if luck < percent {
                    return Self::Search {
                        budget: Budget(budget),
                        variety: variety::of_a_skill(position),
                    };
                }
                horizon(&OPEN_SIGHT[row], luck)
            }
            Genre::Vanishing if skill.get() == 9 && luck < FAR_SIGHT => FAR_SIGHT_PLIES,
            Genre::SolvedRows if area > TINY_BOARD => horizon(&SIGHT[row], luck),
            Genre::SolvedRows | Genre::Misere | Genre::Vanishing => horizon(&TINY_SIGHT[row], luck),
        };
        Self::Ahead { plies, attention: (!wanders).then_some(ATTENTION[row]) }
    }
}

/// How many plies a skill with this `sight` sees on a move with this `luck`.
fn horizon(sight: &[u8], luck: u8) -> u8 {
    sight.iter().rposition(|&percent| luck < percent).map_or(0, |column| HORIZONS[column])
}

/// The moves that look best within `plies`. Only in a solved game does a skill see more than two.
pub(super) fn candidates(
    position: &Position,
    plies: u8,
    engine: &mut Engine,
) -> Result<CellSet, Stopped> {
    if plies == 0 {
        return Ok(position.fair_moves());
    }
    let wins = simple::wins(position);
    if !wins.is_empty() {
        return Ok(wins);
    }
    if plies == 1 {
        return Ok(simple::harmless_moves(position));
    }
    let safe = simple::safe_moves(position);
    match engine.exact() {
        Some(exact) if plies > 2 && safe.has_several() => best_within(position, safe, plies, exact),
        _ => Ok(safe),
    }
}

/// Of `moves`, the fastest wins in sight, and else those that put off a loss the longest.
fn best_within(
    position: &Position,
    moves: CellSet,
    plies: u8,
    exact: &mut ExactSolver,
) -> Result<CellSet, Stopped> {
    let known = exact.looked_up_moves(position, moves)?;
    let wins_are_odd = position.rules().variant().is_won_by_the_last_mover();
    let ends_in_a_win = |horizon: &u8| (horizon % 2 == 1) == wins_are_odd;
    let wins = (3..=plies).filter(ends_in_a_win).map(|plies| Outcome::Win { plies });
    let escapes = (3..=plies).rev().filter(|horizon| !ends_in_a_win(horizon));
    for wanted in wins.chain(escapes.map(|horizon| Outcome::Loss { plies: horizon + 2 })) {
        let mut reaching = CellSet::EMPTY;
        for (nth, cell) in moves.iter().enumerate() {
            let reaches = match &known {
                Some(outcomes) => outcomes[nth] >= wanted,
                None => exact.move_reaches(position, cell, wanted)?,
            };
            if reaches {
                reaching = reaching | cell;
            }
        }
        if !reaching.is_empty() {
            return Ok(reaching);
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
    match Scan::of(position.rules()) {
        Scan::Lines if moves.has_several() => {}
        Scan::Lines | Scan::Trial => return rng.pick(moves),
    }
    let near = near_the_action(position, moves);
    let noticed = near.those(|_| rng.percent() < attention);
    let any = rng.pick(near);
    rng.pick(most_promising(position, noticed)).or(any)
}

/// Those of `moves` that touch a mark, or on the empty board its middle; all if none does.
fn near_the_action(position: &Position, moves: CellSet) -> CellSet {
    let shape = position.rules().shape();
    if shape.longer_side() <= ALL_NEAR_SIDE {
        return moves;
    }
    let action = position.board().taken().or(shape.middle().into());
    moves.those(|cell| action.iter().any(|mark| shape.distance(mark, cell) <= 1)).or(moves)
}

fn most_promising(position: &Position, cells: CellSet) -> CellSet {
    if !cells.has_several() {
        return cells;
    }
    let length = usize::from(position.rules().win_length());
    let mover = position.mover();
    let mut promise = [0_u32; Shape::MAX_CELLS];
    for (side, weight) in [(mover, OWN_LINE_WEIGHT), (mover.opponent(), OPPOSING_LINE_WEIGHT)] {
        // Seeing a win or a threat is a matter of looking ahead, so those lines add nothing here.
        for lacking in position.gaps_of_open_lines(side).filter(|lacking| lacking.has_several()) {
            let marks = (length - lacking.len()).min(MOST_MARKS_WEIGHED);
            for cell in (lacking & cells).iter() {
                promise[cell.index()] += weight << (2 * marks);
            }
        }
    }
    let top = cells.iter().map(|cell| promise[cell.index()]).max();
    cells.those(|cell| Some(promise[cell.index()]) == top)
}

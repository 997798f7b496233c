//! A game, as the inputs and targets that are learnt from it.
//!
//! A move changes few cells. So a lesson lists each state of a cell once, with the turns that it
//! lasts, and the models work on it once too.

use std::ops::Range;

use tictactoe_engine::internals::rows::{PatternBoard, Situation, nearness};

use crate::{optimiser::add_scaled, record::Record};

/// See [`Record::targets`].
const FADING: f32 = 0.3;
/// With less to expect, the search only puts off the end, and its move teaches nothing.
const HOPELESS: f32 = 0.002;

pub struct Lesson {
    pub states: Vec<CellState>,
    /// The positions that the threats do not settle.
    pub turns: Vec<Turn>,
}

/// A free cell as the opener sees it, and as the other side does.
pub struct CellState {
    pub codes: [u16; 2],
    pub views: [[u16; 4]; 2],
    turns: Range<u16>,
}

pub struct Turn {
    pub mover: usize,
    /// The points that the mover can expect.
    pub target: f32,
    pub threat_masks: [usize; 2],
    pub is_threatened: bool,
    /// The moves that the search would try, with the one that it chose first. It may be empty.
    pub choices: Vec<Choice>,
}

pub struct Choice {
    pub state: u16,
    pub nearness: [u8; 2],
}

impl Lesson {
    pub fn new(record: &Record) -> Self {
        let mut lesson = Self { states: Vec::new(), turns: Vec::new() };
        let (opening, played) = record.game.moves().split_at(record.opening());
        let mut board = PatternBoard::new(record.game.start());
        // For each cell, its state while that holds.
        let mut latest = vec![None; board.free().len()];
        for &cell in opening {
            board.play(Some(cell));
        }
        for (&chosen, target) in played.iter().zip(record.targets(FADING)) {
            let situation = board.situation();
            if let Situation::Threatened | Situation::Quiet = situation {
                lesson.add_states(&board, &mut latest);
                let is_threatened = matches!(situation, Situation::Threatened);
                let cells = if is_threatened { board.defences() } else { board.nearby() };
                let mut choices = Vec::new();
                if target > HOPELESS && cells.contains(chosen) {
                    choices.reserve_exact(cells.len());
                    for cell in std::iter::once(chosen).chain((cells - chosen).iter()) {
                        let offsets = board.offsets(cell);
                        choices.push(Choice {
                            state: latest[cell.index()].expect("a free cell has a state"),
                            nearness: [0, 1].map(|age| nearness(age, offsets[age]) as u8),
                        });
                    }
                }
                let threat_masks = board.threat_masks();
                let mover = board.mover;
                lesson.turns.push(Turn { mover, target, threat_masks, is_threatened, choices });
            }
            board.play(Some(chosen));
            for change in board.changes_at(board.ply() as usize) {
                latest[change.cell.index()] = None;
            }
        }
        lesson.states.shrink_to_fit();
        lesson
    }

    /// Makes the state of every free cell last through the next turn.
    fn add_states(&mut self, board: &PatternBoard, latest: &mut [Option<u16>]) {
        let turn = self.turns.len() as u16;
        for cell in board.free().iter() {
            let state = *latest[cell.index()].get_or_insert_with(|| {
                let vicinities = board.vicinities(cell);
                self.states.push(CellState {
                    codes: board.codes_by_side(cell).map(|code| code.number() as u16),
                    views: [0, 1].map(|side| vicinities.map(|vicinity| vicinity.view(side) as u16)),
                    turns: turn..turn,
                });
                self.states.len() as u16 - 1
            });
            self.states[usize::from(state)].turns.end = turn + 1;
        }
    }

    /// From a row for each state, the sum of those on the board at each turn.
    pub fn sum_by_turn<const WIDTH: usize>(&self, rows: &[[f32; WIDTH]]) -> Vec<[f32; WIDTH]> {
        let mut sums = vec![[0.0; WIDTH]; self.turns.len() + 1];
        for (state, row) in self.states.iter().zip(rows) {
            add_scaled(&mut sums[usize::from(state.turns.start)], row, 1.0);
            add_scaled(&mut sums[usize::from(state.turns.end)], row, -1.0);
        }
        accumulate(&mut sums);
        sums.pop();
        sums
    }

    /// From a row for each turn, the sum of those that each state lasts.
    pub fn sum_by_state<const WIDTH: usize>(&self, rows: &[[f32; WIDTH]]) -> Vec<[f32; WIDTH]> {
        let mut before = [&[[0.0; WIDTH]], rows].concat();
        accumulate(&mut before);
        let sum = |state: &CellState| {
            let mut sum = before[usize::from(state.turns.end)];
            add_scaled(&mut sum, &before[usize::from(state.turns.start)], -1.0);
            sum
        };
        self.states.iter().map(sum).collect()
    }
}

/// Adds to each row all those before it.
fn accumulate<const WIDTH: usize>(rows: &mut [[f32; WIDTH]]) {
    let mut total = [0.0; WIDTH];
    for row in rows {
        add_scaled(&mut total, row, 1.0);
        *row = total;
    }
}

/// Turns the priors of a turn's choices into the gradients of their cross-entropy.
pub fn into_gradients(priors: &mut [f32]) {
    let top = priors.iter().copied().fold(f32::MIN, f32::max);
    for prior in priors.iter_mut() {
        // Close to `exp`, whose last bit differs between machines.
        let root = 1.0 + (*prior - top).max(-30.0) / 256.0;
        *prior = (0..8).fold(root, |power, _| power * power);
    }
    let total: f32 = priors.iter().sum();
    for prior in priors.iter_mut() {
        *prior /= total;
    }
    if let Some(chosen) = priors.first_mut() {
        *chosen -= 1.0;
    }
}

//! The exact search for misère: can the *attacker* make the defender complete a line within so
//! many plies, without completing one first?

use std::sync::OnceLock;

use super::{
    bits::{Bits, Cells},
    goal::Goal,
    transposition::{Key, TranspositionTable},
};
use crate::{
    game::{CellSet, Rules},
    nodes::{NodeCounter, Stopped},
};

struct Geometry {
    rules: Rules,
    lines: Vec<Cells>,
    /// For each symmetry, the image of each low byte of a set, and of each high byte.
    images: Vec<[[u16; 256]; 2]>,
}

/// What the lines that are still open mean for one side.
struct Danger {
    /// The free cells that would complete one.
    fatal: Cells,
    /// The cells of all of them.
    exposed: Cells,
    /// The fewest marks that one lacks.
    nearest: u32,
}

struct Search<'a> {
    geometry: &'a Geometry,
    table: &'a mut TranspositionTable,
    counter: NodeCounter<'a>,
}

pub(super) fn proves(
    goal: Goal,
    rules: Rules,
    (mover, waiter): (Cells, Cells),
    table: &mut TranspositionTable,
    counter: &mut NodeCounter,
) -> Result<bool, Stopped> {
    static GEOMETRIES: [OnceLock<Geometry>; 64] = [const { OnceLock::new() }; _];
    let geometry =
        GEOMETRIES[TranspositionTable::board_number(rules)].get_or_init(|| Geometry::new(rules));
    let mut search = Search { geometry, table, counter: counter.reborrow() };
    // A game is lost on the loser's own move.
    match goal {
        Goal::WinWithin(plies) => search.attack(mover, waiter, plies / 2),
        Goal::LossWithin(plies) => search.defend(waiter, mover, plies.div_ceil(2)),
    }
}

impl Search<'_> {
    /// Whether the defender completes a line within `moves` of its own, the attacker moving first.
    fn attack(&mut self, attacker: Cells, defender: Cells, moves: u8) -> Result<bool, Stopped> {
        self.counter.visit()?;
        let geometry = self.geometry;
        let own = geometry.danger(attacker, defender);
        let theirs = geometry.danger(defender, attacker);
        if theirs.nearest > moves.into() {
            return Ok(false);
        }
        let key = geometry.key(attacker, defender, own.exposed | theirs.exposed);
        if let Some(known) = self.table.get(key, moves) {
            return Ok(known);
        }
        let mut wins = false;
        for cell in geometry.safe_moves(attacker, defender, &own, &theirs) {
            wins = self.defend(attacker | 1 << cell, defender, moves)?;
            if wins {
                break;
            }
        }
        self.table.put(key, moves, wins);
        Ok(wins)
    }

    /// The same, with the defender to move.
    fn defend(&mut self, attacker: Cells, defender: Cells, moves: u8) -> Result<bool, Stopped> {
        self.counter.visit()?;
        let geometry = self.geometry;
        let own = geometry.danger(defender, attacker);
        if own.nearest > moves.into() {
            return Ok(false);
        }
        let theirs = geometry.danger(attacker, defender);
        for cell in geometry.safe_moves(defender, attacker, &own, &theirs) {
            if moves == 1 || !self.attack(attacker, defender | 1 << cell, moves - 1)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Geometry {
    fn new(rules: Rules) -> Self {
        let shape = rules.shape();
        let image = |symmetry, shift: u8, byte: usize| {
            let cells = CellSet::from_narrow((byte as u64) << shift) & shape.cells();
            shape.image(cells, symmetry).narrow() as u16
        };
        let images = (0..shape.symmetries()).map(|symmetry| {
            [0, 8].map(|shift| std::array::from_fn(|byte| image(symmetry, shift, byte)))
        });
        let lines = rules.lines().iter().map(|line| line.narrow()).collect();
        Self { rules, lines, images: images.collect() }
    }

    fn danger(&self, own: Cells, opposing: Cells) -> Danger {
        let mut danger = Danger { fatal: 0, exposed: 0, nearest: u32::MAX };
        for line in self.lines.iter().filter(|&line| line & opposing == 0) {
            let lacking = line & !own;
            danger.exposed |= line;
            danger.nearest = danger.nearest.min(lacking.count());
            danger.fatal |= if lacking.has_several() { 0 } else { lacking };
        }
        danger
    }

    /// The moves that complete no line, those that add least to the mover's danger and take
    /// least from the opponent's first. Cells on no open line are all alike, so one stands for all.
    fn safe_moves(
        &self,
        mover: Cells,
        waiter: Cells,
        own: &Danger,
        theirs: &Danger,
    ) -> impl Iterator<Item = usize> + use<> {
        let safe = self.rules.cells().narrow() & !(mover | waiter | own.fatal);
        let dead = safe & !(own.exposed | theirs.exposed);
        let mut left = safe & !dead | dead & dead.wrapping_neg();
        let mut cost = [0; 16];
        for (side, other) in [(mover, waiter), (waiter, mover)] {
            for line in self.lines.iter().filter(|&line| line & other == 0) {
                (line & left)
                    .indexes()
                    .for_each(|cell| cost[cell] += 1 << (2 * (line & side).count()));
            }
        }
        std::iter::from_fn(move || {
            let cell = left.indexes().min_by_key(|&cell| cost[cell])?;
            left &= !(1 << cell);
            Some(cell)
        })
    }

    /// One key for all images of a position. A taken cell on no open line is entered as held by
    /// both, since it no longer matters whose it is.
    fn key(&self, attacker: Cells, defender: Cells, exposed: Cells) -> Key {
        let spent = (attacker | defender) & !exposed;
        let images = self.images.iter().map(|[low, high]| {
            [attacker | spent, defender | spent]
                .map(|cells| Cells::from(low[cells as usize & 255] | high[cells as usize >> 8]))
        });
        let [attacker, defender] = images.fold([Cells::MAX; 2], Ord::min);
        Key::new(self.rules, attacker, defender)
    }
}

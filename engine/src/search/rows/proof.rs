//! Proves a win against every defence. The defender tries every move that
//! [`tactics`](super::tactics) does not refute, and the attacker those of its [`Breadth`].

use super::{
    field::Field,
    memory::Memory,
    pattern::Threat,
    tactics::{Blocks, Situation},
    weights::{Mood, Weights},
};
use crate::{
    effort::{Effort, Stopped},
    game::{Cell, CellSet},
    search::{Known, scramble},
    solver::Outcome,
};

/// Which moves the attacker tries.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Breadth {
    /// In order of appeal, or shuffled by a number other than 0.
    Fours(u64),
    /// Fours, threes, and the move that the search liked.
    Threats,
    /// Every move that could win in time, so that a failure is a proof too.
    All,
}

impl Breadth {
    fn slot(self) -> usize {
        match self {
            Self::Fours(_) => 0,
            Self::Threats => 1,
            Self::All => 2,
        }
    }
}

/// What is known of the attacker on turn.
#[derive(Clone, Copy, Default)]
pub(super) struct Finding {
    pub win: Option<(Cell, u8)>,
    /// For each breadth, the most plies within which no win was found.
    pub fails: [u8; 3],
}

pub(super) type Proofs = Known<Finding>;

/// The plies of the win that was found, which need not be the fewest.
type Proof = Result<Option<u8>, Stopped>;

pub(super) struct Prover<'a> {
    pub field: &'a mut Field,
    pub weights: &'a Weights,
    pub hints: &'a Memory,
    pub proofs: &'a mut Proofs,
    pub effort: Effort<'a>,
    pub breadth: Breadth,
}

impl Prover<'_> {
    pub fn within(&mut self, breadth: Breadth, nodes: u64) -> Prover<'_> {
        Prover {
            field: self.field,
            proofs: self.proofs,
            effort: self.effort.within(nodes),
            breadth,
            ..*self
        }
    }

    /// Whether taking `cell` wins within `plies`, this one included.
    pub fn win_by(&mut self, cell: Cell, plies: u8) -> Proof {
        if self.field.threat(self.field.mover, cell) == Threat::Five {
            return Ok(Some(1));
        }
        self.field.play(Some(cell));
        let proof = self.loss(plies.saturating_sub(1));
        self.field.undo();
        Ok(proof?.map(|plies| plies + 1))
    }

    /// Whether taking `cell`, which makes no five, loses within `plies`.
    pub fn loss_by(&mut self, cell: Cell, plies: u8) -> Proof {
        self.field.play(Some(cell));
        let win = self.win(plies.saturating_sub(1));
        self.field.undo();
        Ok(win?.map(|(_, plies)| plies + 1))
    }

    /// Whether the side on turn loses within `plies`, whatever it does.
    pub fn loss(&mut self, plies: u8) -> Proof {
        self.effort.visit()?;
        let (replies, mut longest) = match self.field.situation() {
            Situation::Wins(_) | Situation::Full => return Ok(None),
            Situation::LosesInTwo => return Ok((plies >= 2).then_some(2)),
            _ if plies < 4 => return Ok(None),
            Situation::MustBlock(blocks) => (blocks.iter().collect(), 2),
            _ if matches!(self.breadth, Breadth::Fours(_)) => return Ok(None),
            Situation::Threatened => (self.field.defences(), 4),
            // The attacker has no fork, and the defender's mark cannot give it one.
            Situation::Quiet if plies < 6 => return Ok(None),
            Situation::Quiet => (self.field.free(), 0),
        };
        for cell in self.by_appeal(replies, Mood::Threatened) {
            let Some(plies) = self.loss_by(cell, plies)? else { return Ok(None) };
            longest = longest.max(plies);
        }
        Ok(Some(longest))
    }

    /// A move with which the side on turn wins within `plies`, and how soon.
    pub fn win(&mut self, plies: u8) -> Result<Option<(Cell, u8)>, Stopped> {
        self.effort.visit()?;
        let (field, situation) = (&*self.field, self.field.situation());
        match situation {
            Situation::Wins(needed) => return Ok(self.recall().filter(|_| needed <= plies.into())),
            Situation::LosesInTwo | Situation::Full => return Ok(None),
            Situation::Threatened | Situation::Quiet if plies < 5 => return Ok(None),
            Situation::MustBlock(_) | Situation::Threatened | Situation::Quiet => {}
        }
        let mut finding = self.proofs.get(&field.hash()).copied().unwrap_or_default();
        let known = finding.win.filter(|&(_, within)| within <= plies);
        if known.is_some() || finding.fails[self.breadth.slot()] >= plies {
            return Ok(known);
        }
        let hint = self
            .hints
            .get(field.hash())
            .filter(|entry| entry.score > 0 && self.breadth == Breadth::Threats);
        let mut hint =
            hint.and_then(|entry| entry.best).filter(|&cell| field.free().contains(cell));
        let is_threat = |cell| field.threat(field.mover, cell) >= Threat::Three;
        let cells = match (situation, self.breadth) {
            (Situation::MustBlock(blocks), _) => {
                hint = None;
                blocks.iter().collect()
            }
            (_, Breadth::Fours(_)) => field.forcing(field.mover),
            (Situation::Threatened, Breadth::Threats) => field.defences().those(is_threat),
            (_, Breadth::Threats) => field.nearby().those(is_threat),
            (Situation::Threatened, Breadth::All) => field.defences(),
            // Only a move that builds towards a four can prepare a fork.
            (_, Breadth::All) if plies < 7 => {
                field.free().those(|cell| field.prepares_a_four(cell))
            }
            (_, Breadth::All) => field.free(),
        };
        let mut win = None;
        for cell in
            hint.into_iter().chain(self.by_appeal(cells - CellSet::from_iter(hint), Mood::Ahead))
        {
            win = self.win_by(cell, plies)?.map(|plies| (cell, plies));
            if win.is_some() {
                break;
            }
        }
        match win {
            Some(_) => finding.win = win,
            None => finding.fails[self.breadth.slot()] = plies,
        }
        self.proofs.insert(self.field.hash(), finding);
        Ok(win)
    }

    /// The moves that win within `plies`, up to `most` of them.
    pub fn wins(&mut self, plies: u8, most: usize) -> Result<CellSet, Stopped> {
        let mut wins = CellSet::EMPTY;
        for cell in self.by_appeal(self.field.free(), Mood::Ahead) {
            if wins.len() < most && self.win_by(cell, plies)?.is_some() {
                wins = wins | cell;
            }
        }
        Ok(wins)
    }

    /// The play from `first` to the end, with the longest defence, once its outcome is proved.
    pub fn line(&mut self, first: Cell, wins: bool) -> Vec<Cell> {
        let (start, mut line, mut next) = (self.field.ply(), Vec::new(), Some(first));
        while let Some(cell) = next {
            line.push(cell);
            if self.field.threat(self.field.mover, cell) == Threat::Five {
                break;
            }
            self.field.play(Some(cell));
            let attacks = wins == line.len().is_multiple_of(2);
            next =
                if attacks { self.recall().map(|(cell, _)| cell) } else { self.longest_defence() };
        }
        self.field.rewind_to(start);
        line
    }

    /// The defence that lasts longest, once the side on turn is proved to lose. A proof only bounds
    /// a defence's length, so the longest bound is tightened until it stands or the budget ends.
    pub fn longest_resistance(&mut self) -> Option<Cell> {
        for breadth in [Breadth::Threats, Breadth::All] {
            let mut prover = self.within(breadth, self.effort.left() / 4);
            while let Some(cell) = prover.longest_defence()
                && let Some(Outcome::Loss { plies }) = prover.recall_move(cell)
                && let Ok(Some(_)) = prover.loss_by(cell, plies - 2)
            {}
        }
        self.longest_defence()
    }

    /// The defence whose proof is longest, once the side on turn is proved to lose.
    fn longest_defence(&mut self) -> Option<Cell> {
        let blocks =
            self.field.best_tries().into_iter().flat_map(Blocks::iter).collect::<CellSet>();
        let replies = self.by_appeal(blocks.or(self.field.free()), Mood::Threatened);
        replies.into_iter().rev().max_by_key(|&cell| {
            self.field.play(Some(cell));
            let win = self.recall();
            self.field.undo();
            win.map(|(_, plies)| plies)
        })
    }

    /// The outcome of taking `cell`, if it is known without a search.
    pub fn recall_move(&mut self, cell: Cell) -> Option<Outcome> {
        if self.field.threat(self.field.mover, cell) == Threat::Five {
            return Some(Outcome::Win { plies: 1 });
        }
        if let Some((_, plies)) = self.recall().filter(|&(winning, _)| winning == cell) {
            return Some(Outcome::Win { plies });
        }
        self.field.play(Some(cell));
        let reply = self.recall();
        self.field.undo();
        reply.map(|(_, plies)| Outcome::Loss { plies: plies + 1 })
    }

    /// The win of the side on turn, if it is known without a search.
    fn recall(&self) -> Option<(Cell, u8)> {
        match self.field.situation() {
            Situation::Wins(plies) => Some((self.field.winning_move()?, plies as u8)),
            _ => self.proofs.get(&self.field.hash())?.win,
        }
    }

    fn by_appeal(&self, cells: CellSet, mood: Mood) -> Vec<Cell> {
        let mut cells: Vec<Cell> = cells.iter().collect();
        cells.sort_by_cached_key(|&cell| match self.breadth {
            Breadth::Fours(shuffle @ 1..) => scramble(shuffle << 8 | u64::from(cell.0)) as i32,
            _ => -self.weights.appeals(mood).of(self.field, cell),
        });
        cells
    }
}

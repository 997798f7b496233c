//! Proves a win depth-first. The attacker tries the moves of its [`Breadth`].

use super::{
    Proof, Proofs, Win,
    defence::{Defence, Replies},
};
use crate::{
    game::{Cell, CellSet},
    nodes::{NodeCounter, Share, Stopped},
    search::{
        rows::{
            alpha_beta::{AlphaBeta, transposition::TranspositionTable},
            board::{PatternBoard, pattern::Threat, tactics::Situation},
            evaluation::{policy::PolicyBucket, weights::Weights},
        },
        scramble,
    },
    solver::Outcome,
};

/// Which moves the attacker tries.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Breadth {
    /// Fours alone: in the order of their priors, or shuffled by a number other than 0.
    Vcf { shuffle: u64 },
    /// Fours, threes, and the move that the search liked.
    Vct,
    /// Every move that could win in time, so that a failure is a proof too.
    All,
}

impl Breadth {
    pub const VCF: Self = Self::Vcf { shuffle: 0 };

    fn slot(self) -> usize {
        match self {
            Self::Vcf { .. } => 0,
            Self::Vct => 1,
            Self::All => 2,
        }
    }
}

pub(crate) struct Prover<'a> {
    pub board: &'a mut PatternBoard,
    pub weights: &'a Weights,
    pub table: &'a TranspositionTable,
    pub proofs: &'a mut Proofs,
    pub counter: NodeCounter<'a>,
    pub breadth: Breadth,
}

impl<'a> Prover<'a> {
    /// One that looks for a VCF on the board of a `search`, with at most so many of its `nodes`.
    pub fn beside(search: &'a mut AlphaBeta, proofs: &'a mut Proofs, nodes: u64) -> Self {
        Self {
            board: search.board,
            weights: search.evaluator.weights,
            table: search.table,
            proofs,
            counter: search.counter.within(nodes),
            breadth: Breadth::VCF,
        }
    }

    pub fn within(&mut self, breadth: Breadth, nodes: u64) -> Prover<'_> {
        Prover {
            board: self.board,
            proofs: self.proofs,
            counter: self.counter.within(nodes),
            breadth,
            ..*self
        }
    }

    /// The same with a `share` of what is left.
    pub fn sharing(&mut self, breadth: Breadth, share: Share) -> Prover<'_> {
        self.within(breadth, share.of(self.counter.left()))
    }

    /// Whether taking `cell` wins within `plies`, this one included.
    pub fn win_by(&mut self, cell: Cell, plies: u8) -> Proof {
        if self.board.threat(self.board.mover, cell) == Threat::Five {
            return Ok(Some(1));
        }
        if self.board.is_foul(cell) {
            return Ok(None);
        }
        self.board.play(Some(cell));
        let proof = self.loss(plies.saturating_sub(1));
        self.board.undo();
        Ok(proof?.map(|plies| plies + 1))
    }

    /// Whether taking `cell`, which makes no five, loses within `plies`.
    pub fn loss_by(&mut self, cell: Cell, plies: u8) -> Proof {
        if self.board.is_foul(cell) {
            return Ok((plies > 0).then_some(1));
        }
        self.board.play(Some(cell));
        let win = self.win(plies.saturating_sub(1));
        self.board.undo();
        Ok(win?.map(|win| win.plies + 1))
    }

    /// Whether the side on turn loses within `plies`, whatever it does.
    pub fn loss(&mut self, plies: u8) -> Proof {
        self.counter.visit()?;
        let Some(replies) = self.replies_to_refute(plies) else { return Ok(None) };
        let mut longest = replies.other_plies;
        for group in self.likeliest_first(replies.cells) {
            for cell in self.by_prior(group, PolicyBucket::Threatened) {
                let Some(plies) = self.loss_by(cell, plies)? else { return Ok(None) };
                longest = longest.max(plies);
            }
        }
        Ok(Some(longest))
    }

    /// `None` if no attack of this breadth can win within `plies`.
    fn replies_to_refute(&mut self, plies: u8) -> Option<Replies> {
        let is_vcf = matches!(self.breadth, Breadth::Vcf { .. });
        // The attacker of a quiet position has no fork, and the defender's mark cannot give it one.
        // In renju it may win as fast without.
        let has_time_for_a_quiet_move = plies >= if self.board.has_fouls { 4 } else { 6 };
        let looks_for_threats = self.breadth == Breadth::Vct && has_time_for_a_quiet_move;
        let replies = match self.defence(looks_for_threats.then_some(plies)) {
            Defence::Holds => return None,
            Defence::Forced(replies) => replies,
            Defence::Free if is_vcf || !has_time_for_a_quiet_move => return None,
            Defence::Free => Replies::all_of(self.board.moves()),
        };
        let follows_a_four = replies.other_plies == Replies::PLIES_AFTER_A_FOUR;
        let fewest_plies = if follows_a_four && replies.cells.is_empty() { 2 } else { 4 };
        (plies >= fewest_plies && (follows_a_four || !is_vcf)).then_some(replies)
    }

    /// Where the attacker tries every move, most are idle. A threat of the defender's then leaves it
    /// few moves to try, and else a block saves ordering all the rest.
    fn likeliest_first(&self, replies: CellSet) -> [CellSet; 3] {
        if self.breadth != Breadth::All {
            return [replies, CellSet::EMPTY, CellSet::EMPTY];
        }
        let board = &*self.board;
        let near = replies & board.nearby();
        let threats = near.those(|cell| board.threat(board.mover, cell) >= Threat::Three);
        let blocks =
            (near - threats).those(|cell| board.threat(board.mover ^ 1, cell) >= Threat::Three);
        [threats, blocks, replies - threats - blocks]
    }

    /// A win of the side on turn within `plies`.
    pub fn win(&mut self, plies: u8) -> Result<Option<Win>, Stopped> {
        self.counter.visit()?;
        let situation = self.board.situation();
        match situation {
            Situation::Wins(needed) if needed <= plies.into() => return Ok(self.recall()),
            Situation::Wins(_) | Situation::LosesInTwo | Situation::Full => return Ok(None),
            Situation::Threatened | Situation::Quiet if plies < 5 => return Ok(None),
            Situation::MustBlock(_) | Situation::Threatened | Situation::Quiet => {}
        }
        let mut entry = self.proofs.get(&self.board.hash()).copied().unwrap_or_default();
        let known = entry.win.filter(|win| win.plies <= plies);
        if known.is_some() || entry.fails[self.breadth.slot()] >= plies {
            return Ok(known);
        }
        let mut win = None;
        for cell in self.attacks(situation, plies) {
            if let Some(plies) = self.win_by(cell, plies)? {
                win = Some(Win { cell, plies });
                break;
            }
        }
        match win {
            Some(_) => entry.win = win,
            None => entry.fails[self.breadth.slot()] = plies,
        }
        self.proofs.insert(self.board.hash(), entry);
        Ok(win)
    }

    /// The moves that the attacker tries for a win within `plies`, the likeliest first.
    fn attacks(&self, situation: Situation, plies: u8) -> Vec<Cell> {
        let board = &*self.board;
        let is_threat = |cell| board.threat(board.mover, cell) >= Threat::Three;
        let cells = match (situation, self.breadth) {
            (Situation::MustBlock(blocks), _) => {
                return self.by_prior(blocks.iter().collect(), PolicyBucket::Ahead);
            }
            (_, Breadth::Vcf { .. }) => board.forcing(board.mover),
            (Situation::Threatened, Breadth::Vct) => board.defences().those(is_threat),
            (_, Breadth::Vct) => board.nearby().those(is_threat),
            (Situation::Threatened, Breadth::All) => board.defences(),
            // Only a move that builds towards a four can prepare a fork. In renju any move can
            // change what is a foul.
            (_, Breadth::All) if plies < 7 && !board.has_fouls => {
                board.free().those(|cell| board.prepares_a_four(cell))
            }
            (_, Breadth::All) => board.free(),
        };
        let Some(first) = self.likeliest_attack() else {
            return self.by_prior(cells, PolicyBucket::Ahead);
        };
        let mut attacks = self.by_prior(cells - first, PolicyBucket::Ahead);
        attacks.insert(0, first);
        attacks
    }

    /// The move of a longer win, or one with which alpha-beta expects to do well. It may be quiet.
    fn likeliest_attack(&self) -> Option<Cell> {
        if self.breadth != Breadth::Vct {
            return None;
        }
        if let Some(win) = self.recall() {
            return Some(win.cell);
        }
        let entry = self.table.get(self.board.hash())?;
        entry.best().filter(|&cell| entry.score > 0 && self.board.can_play(cell))
    }

    /// The moves that win within `plies`, up to `most` of them.
    pub fn wins(&mut self, plies: u8, most: usize) -> Result<CellSet, Stopped> {
        let mut wins = CellSet::EMPTY;
        for cell in self.by_prior(self.board.free(), PolicyBucket::Ahead) {
            if wins.len() < most && self.win_by(cell, plies)?.is_some() {
                wins = wins | cell;
            }
        }
        Ok(wins)
    }

    /// The outcome of taking `cell`, if it is known without a search.
    pub fn recall_move(&mut self, cell: Cell) -> Option<Outcome> {
        if self.board.threat(self.board.mover, cell) == Threat::Five {
            return Some(Outcome::Win { plies: 1 });
        }
        if self.board.is_foul(cell) {
            return Some(Outcome::Loss { plies: 1 });
        }
        if let Some(win) = self.recall().filter(|win| win.cell == cell) {
            return Some(Outcome::Win { plies: win.plies });
        }
        self.board.play(Some(cell));
        let reply = self.recall();
        self.board.undo();
        reply.map(|win| Outcome::Loss { plies: win.plies + 1 })
    }

    /// The win of the side on turn, if it is known without a search.
    pub fn recall(&self) -> Option<Win> {
        match self.board.situation() {
            Situation::Wins(plies) => {
                Some(Win { cell: self.board.winning_move()?, plies: plies as u8 })
            }
            _ => self.proofs.get(&self.board.hash())?.win,
        }
    }

    pub fn note_win(&mut self, win: Win) {
        self.proofs.entry(self.board.hash()).or_default().win = Some(win);
    }

    pub fn by_prior(&self, cells: CellSet, bucket: PolicyBucket) -> Vec<Cell> {
        let mut cells: Vec<Cell> = cells.iter().collect();
        cells.sort_by_cached_key(|&cell| match self.breadth {
            Breadth::Vcf { shuffle: shuffle @ 1.. } => {
                scramble(shuffle << 16 | u64::from(cell.0)) as i32
            }
            _ => -self.weights.policy(bucket).prior(self.board, cell),
        });
        cells
    }
}

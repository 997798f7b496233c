//! Looks for a VCT, a win by continuous threats, with depth-first proof-number search.
//!
//! The attacker tries fours, threes, and quiet moves that threaten a VCF. The defender tries every
//! [reply that matters](super::defence), so a win that is found is proved.

use std::cmp::Reverse;

use super::{
    Win,
    defence::{Defence, Replies},
    prover::{Breadth, Prover},
};
use crate::{
    game::{Cell, CellSet},
    nodes::Stopped,
    search::{
        Known,
        rows::{
            alpha_beta::MOST_VALUE,
            board::{
                pattern::{Pattern, Threat},
                tactics::Situation,
            },
            evaluation::{Evaluator, RatedMove, policy::PolicyBucket},
            params::{PARAMS, SHARES},
        },
    },
};

/// Stands for a side that cannot succeed. Sums stop just short of it.
const INFINITE: u32 = 1 << 30;
/// No proof goes deeper than this.
const MOST_PLIES: i32 = 80;
/// A quiet attack is tried only if its prior is among so many best.
const QUIET_ATTACKS: u32 = 3;

/// How many more positions must at least be settled for the side on turn to succeed, or to fail.
#[derive(Clone, Copy)]
struct ProofNumbers {
    proof: u32,
    disproof: u32,
    /// Once the attacker's win is proved, how long it takes from here.
    plies: u8,
}

impl ProofNumbers {
    fn open(proof: u32, disproof: u32) -> Self {
        Self { proof, disproof, plies: 0 }
    }

    fn success(plies: u8) -> Self {
        Self { proof: 0, disproof: INFINITE, plies }
    }

    fn failure(plies: u8) -> Self {
        Self { proof: INFINITE, disproof: 0, plies }
    }
}

/// A move, with the numbers of the position after it.
struct Child {
    cell: Cell,
    numbers: ProofNumbers,
}

/// What a node is before any move is tried.
enum Expansion {
    Settled(ProofNumbers),
    /// Any other move of the defender's loses within `other_plies`.
    Moves {
        cells: CellSet,
        other_plies: u8,
    },
}

struct ProofNumberSearch<'a, 'b> {
    prover: &'a mut Prover<'b>,
    evaluator: Evaluator<'b>,
    table: Known<ProofNumbers>,
}

impl Prover<'_> {
    /// A VCT of the side on turn.
    pub fn vct(&mut self) -> Result<Option<Win>, Stopped> {
        let numbers = self.search_by_proof_numbers(true)?;
        Ok(if numbers.proof == 0 { self.recall() } else { None })
    }

    /// How soon the side on turn loses, if the opponent's threats go on whatever it does.
    pub fn loss_to_vct(&mut self) -> Result<Option<u8>, Stopped> {
        let numbers = self.search_by_proof_numbers(false)?;
        Ok((numbers.disproof == 0).then_some(numbers.plies))
    }

    fn search_by_proof_numbers(&mut self, attacks: bool) -> Result<ProofNumbers, Stopped> {
        let start = self.board.ply();
        let numbers = ProofNumberSearch {
            evaluator: Evaluator::new(self.weights, self.board),
            prover: self,
            table: Known::default(),
        }
        .node(attacks, INFINITE, INFINITE);
        self.board.rewind_to(start);
        numbers
    }
}

impl ProofNumberSearch<'_, '_> {
    /// Works on this node until one of its numbers reaches its limit.
    fn node(
        &mut self,
        attacks: bool,
        proof_limit: u32,
        disproof_limit: u32,
    ) -> Result<ProofNumbers, Stopped> {
        self.prover.counter.visit()?;
        let expansion = if attacks { self.attacks() } else { self.defences() };
        let (cells, other_plies) = match expansion {
            Expansion::Settled(numbers) => return Ok(self.note(numbers)),
            Expansion::Moves { cells, other_plies } => (cells, other_plies),
        };
        let mut children = self.children(cells, attacks)?;
        loop {
            let Some((best, second_proof)) = most_promising(&children) else {
                return Ok(self.note(ProofNumbers::failure(other_plies)));
            };
            let Child { cell, numbers: child } = children[best];
            let proof = child.disproof;
            let disproof = sum_of_proofs(&children);
            if proof == 0 {
                if attacks {
                    self.prover.note_win(Win { cell, plies: child.plies + 1 });
                }
                return Ok(self.note(ProofNumbers::success(child.plies + 1)));
            }
            if disproof == 0 {
                let longest =
                    children.iter().map(|child| child.numbers.plies + 1).fold(other_plies, u8::max);
                return Ok(self.note(ProofNumbers::failure(longest)));
            }
            if proof >= proof_limit || disproof >= disproof_limit {
                return Ok(self.note(ProofNumbers::open(proof, disproof)));
            }
            // Staying twice as long as the second best allows saves going back and forth.
            let child_disproof_limit = proof_limit.min(2 * second_proof.min(INFINITE / 2) + 1);
            let child_proof_limit = disproof_limit - disproof + child.proof;
            self.prover.board.play(Some(cell));
            children[best].numbers =
                self.node(!attacks, child_proof_limit, child_disproof_limit)?;
            self.prover.board.undo();
        }
    }

    fn attacks(&mut self) -> Expansion {
        if let Ok(Some(win)) = self.prover.within(Breadth::VCF, SHARES.vct_vcf_nodes).win(u8::MAX) {
            return Expansion::Settled(ProofNumbers::success(win.plies));
        }
        let board = &*self.prover.board;
        let builds = |cell| board.makes_at_least(cell, Pattern::NarrowTwo);
        let cells = match board.situation() {
            _ if board.ply() >= MOST_PLIES => CellSet::EMPTY,
            Situation::MustBlock(blocks) => blocks.iter().collect(),
            Situation::Threatened => board.defences(),
            Situation::Quiet => board.nearby().those(builds),
            Situation::Wins(_) | Situation::LosesInTwo | Situation::Full => CellSet::EMPTY,
        };
        Expansion::Moves { cells, other_plies: 0 }
    }

    /// The defender succeeds as soon as it is no longer threatened.
    fn defences(&mut self) -> Expansion {
        match self.prover.defence(Some(MOST_PLIES as u8)) {
            Defence::Holds | Defence::Free => Expansion::Settled(ProofNumbers::success(0)),
            Defence::Forced(Replies { cells, other_plies }) if cells.is_empty() => {
                Expansion::Settled(ProofNumbers::failure(other_plies))
            }
            Defence::Forced(Replies { cells, other_plies }) => {
                Expansion::Moves { cells, other_plies }
            }
        }
    }

    /// In the order of their priors.
    fn children(&mut self, cells: CellSet, attacks: bool) -> Result<Vec<Child>, Stopped> {
        let bucket = if attacks { PolicyBucket::Ahead } else { PolicyBucket::Threatened };
        let mut children = Vec::new();
        let mut moves = Vec::new();
        self.evaluator.rate(self.prover.board, cells, bucket, |_| 0, &mut moves);
        moves.sort_unstable_by_key(|&rated| Reverse(rated));
        for (rank, cell) in (0..).zip(moves.into_iter().map(RatedMove::cell)) {
            let board = &*self.prover.board;
            let is_quiet_attack =
                attacks && cells.has_several() && board.threat(board.mover, cell) < Threat::Three;
            if is_quiet_attack && rank >= QUIET_ATTACKS {
                continue;
            }
            let numbers = match self.table.get(&board.hash_after(cell)) {
                Some(&numbers) => numbers,
                None if !cells.has_several() => ProofNumbers::open(1, 1),
                None => {
                    self.prover.board.play(Some(cell));
                    let numbers = self.guess(!attacks, if attacks { rank } else { 0 })?;
                    let numbers = self.note(numbers);
                    self.prover.board.undo();
                    numbers
                }
            };
            children.push(Child { cell, numbers });
        }
        Ok(children)
    }

    /// The first numbers of a position, from its value and the `rank` of the attack that led to it.
    fn guess(&mut self, attacks: bool, rank: u32) -> Result<ProofNumbers, Stopped> {
        let value = self.value()?;
        let attackers_value = if attacks { value } else { -value };
        let to_prove = PARAMS.work_to_prove(attackers_value, rank);
        let to_refute = PARAMS.work_to_refute(attackers_value);
        Ok(if attacks {
            ProofNumbers::open(to_prove, to_refute)
        } else {
            ProofNumbers::open(to_refute, to_prove)
        })
    }

    /// For the side on turn, once the forced blocks are played.
    fn value(&mut self) -> Result<i32, Stopped> {
        self.prover.counter.visit()?;
        Ok(match self.prover.board.situation() {
            Situation::Wins(_) => MOST_VALUE,
            Situation::LosesInTwo => -MOST_VALUE,
            Situation::Full => 0,
            Situation::MustBlock(blocks) => {
                self.prover.board.play(blocks.iter().next());
                let value = -self.value()?;
                self.prover.board.undo();
                value
            }
            Situation::Threatened | Situation::Quiet => self.evaluator.value(self.prover.board),
        })
    }

    fn note(&mut self, numbers: ProofNumbers) -> ProofNumbers {
        self.table.insert(self.prover.board.hash(), numbers);
        numbers
    }
}

/// The child that is nearest to failing, and how near the next is.
fn most_promising(children: &[Child]) -> Option<(usize, u32)> {
    let disproof = |at: usize| children[at].numbers.disproof;
    let best = (0..children.len()).min_by_key(|&at| disproof(at))?;
    let second = (0..children.len()).filter(|&at| at != best).map(disproof).min();
    Some((best, second.unwrap_or(INFINITE)))
}

fn sum_of_proofs(children: &[Child]) -> u32 {
    children.iter().fold(0, |sum, child| (sum + child.numbers.proof).min(INFINITE - 1))
}

//! The search at alpha-beta's leaves, which tries only fours that follow one from another.

use super::{AlphaBeta, Score, WON};
use crate::{
    game::Cell,
    nodes::Stopped,
    search::rows::board::{
        pattern::Threat,
        tactics::{Blocks, Situation},
    },
};

impl AlphaBeta<'_> {
    /// The static value, unless a short VCF wins.
    pub fn leaf(&mut self, value: i32, beta: i32) -> Score {
        if value >= beta {
            return Ok(value);
        }
        Ok(self.vcf(None)?.map_or(value, |(_, score)| score))
    }

    /// Looks for a VCF, a win by fours alone, each in line with the one `before`. The side on turn must
    /// face no five.
    pub fn vcf(&mut self, before: Option<Cell>) -> Result<Option<(Cell, i32)>, Stopped> {
        let side = self.board.mover;
        for cell in self.board.forcing(side).iter() {
            let follows = before.is_none_or(|before| self.board.are_in_line(before, cell));
            if follows
                && self.board.threat(side, cell) > Threat::BareFour
                && !self.board.is_foul(cell)
                && let Some(score) = self.after_four(cell)?
            {
                return Ok(Some((cell, score)));
            }
        }
        Ok(None)
    }

    fn after_four(&mut self, cell: Cell) -> Result<Option<i32>, Stopped> {
        self.counter.visit()?;
        self.board.play(Some(cell));
        let mut slowest = None;
        for block in self.board.best_tries().into_iter().flat_map(Blocks::iter) {
            let Some(score) = self.after_block(cell, block)? else {
                slowest = None;
                break;
            };
            slowest = Some(score.min(slowest.unwrap_or(WON)));
        }
        self.board.undo();
        Ok(slowest)
    }

    fn after_block(&mut self, four: Cell, block: Cell) -> Result<Option<i32>, Stopped> {
        self.board.play(Some(block));
        self.counter.visit()?;
        let forcing = self.board.forcing(self.board.mover);
        let score = match self.board.situation() {
            Situation::Wins(plies) => Some(WON - self.board.ply() - plies),
            Situation::MustBlock(blocks) => {
                match blocks.iter().find(|&block| forcing.contains(block)) {
                    Some(block) => self.after_four(block)?,
                    None => None,
                }
            }
            Situation::Threatened | Situation::Quiet => {
                self.vcf(Some(four))?.map(|(_, score)| score)
            }
            Situation::LosesInTwo | Situation::Full => None,
        };
        self.board.undo();
        Ok(score)
    }
}

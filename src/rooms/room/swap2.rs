//! A room whose games open by swap2.

use jiff::Timestamp;
use tictactoe_engine::{Mark, Swap2Choice, Swap2Decision, Swap2Error, Swap2Step};

use super::{Refusal, Room, Stage};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Swap2 {
    /// The seat that places first in this game. The game's opener stops telling that once sides are chosen.
    pub placer: Mark,
    /// `None` once they are.
    pub step: Option<Swap2Step>,
}

impl Swap2 {
    pub fn begun_by(placer: Mark) -> Self {
        Self { placer, step: Some(Swap2Step::PlaceThree) }
    }
}

impl Room {
    /// `None` if the room has no swap2, or the sides are chosen, or the game ended before that.
    pub fn swap2_step(&self) -> Option<Swap2Step> {
        self.swap2?.step.filter(|_| !matches!(self.stage, Stage::Finished { .. }))
    }

    /// A stone of the opening is a move only while there is one to place.
    pub(super) fn check_no_choice_is_due(&self) -> Result<(), Refusal> {
        match self.swap2_step() {
            Some(step) if !step.choices().is_empty() => Err(Swap2Error::WrongStep(step).into()),
            _ => Ok(()),
        }
    }

    /// Makes the move that was just played a part of the opening, if swap2 is under way.
    pub(super) fn note_stone(&mut self) {
        if let Some(Swap2 { step: Some(step), .. }) = &mut self.swap2 {
            *step = step.after_a_stone(&self.game);
            self.opening = self.game.moves().len();
        }
    }

    pub(super) fn choose(
        &self,
        player: Mark,
        choice: Swap2Choice,
        now: Timestamp,
    ) -> Result<Self, Refusal> {
        let swap2 = self.swap2.ok_or(Refusal::NoSwap2)?;
        let step = swap2.step.ok_or(Refusal::SidesAreChosen)?;
        if step.actor(&self.game) != player {
            return Err(Refusal::NotYourTurn);
        }
        let (game, step) = step.choose(choice, &self.game)?;
        Ok(Self { game, swap2: Some(Swap2 { step, ..swap2 }), ..self.after_acting(player, now) })
    }

    /// All that the bot decided at `version`, as one change. It counts only if that turn is still on.
    pub(in crate::rooms) fn decide_for_bot(
        &self,
        decision: &Swap2Decision,
        version: u64,
        now: Timestamp,
    ) -> Result<Self, Refusal> {
        self.check_playing(Some(version))?;
        let bot = self.actor().ok_or(Refusal::GameOver)?;
        let mut next = match decision.choice {
            Swap2Choice::PlaceThree => self.clone(),
            choice => self.choose(bot, choice, now)?,
        };
        for &stone in &decision.stones {
            next = next.play(bot, stone.into(), now)?;
        }
        Ok(Self { version: self.version + 1, ..next })
    }
}

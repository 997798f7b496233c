//! Offers of a draw or a take-back.

use jiff::Timestamp;
use tictactoe_engine::{Game, Mark};

use super::{Moment, Refusal, Room};
use crate::rooms::result::Ending;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum OfferKind {
    Draw,
    Takeback,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Offer {
    pub kind: OfferKind,
    pub by: Mark,
}

/// The offers of one turn.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Offers {
    /// Offers change the room, but neither restart the clock nor outdate a move.
    pub turn_began: Moment,
    pub standing: Option<Offer>,
    /// Who may make no other.
    pub declined: Vec<Mark>,
}

impl Room {
    pub fn offer(&self) -> Option<Offer> {
        self.offers.as_ref()?.standing
    }

    /// Makes `wish`, or accepts the same from the opponent. It declines one of the other kind.
    pub(super) fn agree(
        &self,
        wish: Offer,
        version: Option<u64>,
        now: Timestamp,
    ) -> Result<Self, Refusal> {
        self.check_playing(version)?;
        if self.offer() == Some(wish) {
            return Ok(self.clone());
        }
        // A repeat must not revive an offer, nor accept one that its sender has not seen.
        self.check_version(version, self.version)?;
        let opponent = wish.by.opponent();
        if let Some(offer) = self.offer().filter(|offer| offer.kind == wish.kind) {
            return self.grant(offer, now);
        }
        if self.offers.as_ref().is_some_and(|offers| offers.declined.contains(&wish.by)) {
            return Err(Refusal::OfferDeclined);
        }
        if wish.kind == OfferKind::Takeback {
            self.before_last_move_of(wish.by)?;
        }
        match self.bot_playing(opponent) {
            None => {
                let countered = self.offer().map(|offer| offer.by).filter(|&by| by == opponent);
                Ok(self.with_offer(Some(wish), countered, now))
            }
            Some(_) if wish.kind == OfferKind::Draw && self.game.position().is_dead() => {
                self.grant(wish, now)
            }
            Some(_) => Ok(self.with_offer(None, Some(wish.by), now)),
        }
    }

    /// Withdraws `wish`, or declines the same from the opponent.
    pub(super) fn disagree(
        &self,
        wish: Offer,
        version: Option<u64>,
        now: Timestamp,
    ) -> Result<Self, Refusal> {
        self.check_playing(version)?;
        let Some(offer) = self.offer().filter(|offer| offer.kind == wish.kind) else {
            return Ok(self.clone());
        };
        self.check_version(version, self.version)?;
        Ok(self.with_offer(None, Some(offer.by).filter(|&by| by != wish.by), now))
    }

    fn grant(&self, offer: Offer, now: Timestamp) -> Result<Self, Refusal> {
        let mut next = self.after_this_turn(now);
        if offer.kind == OfferKind::Draw {
            return Ok(next.ended(Ending::Agreement));
        }
        next.game = self.before_last_move_of(offer.by)?;
        next.remove_increment(offer.by);
        if self.game.position().turn() == Some(offer.by) {
            next.remove_increment(offer.by.opponent());
        }
        Ok(next)
    }

    /// What outlasts a move by `mover` that begins the turn `next`. By custom a player offers a
    /// draw and then moves, so that offer stands.
    pub(super) fn offers_after_move(&self, mover: Mark, next: Moment) -> Option<Offers> {
        let own_draw = Offer { kind: OfferKind::Draw, by: mover };
        if self.offer() != Some(own_draw) {
            return None;
        }
        Some(Offers { turn_began: next, standing: Some(own_draw), declined: Vec::new() })
    }

    fn before_last_move_of(&self, mark: Mark) -> Result<Game, Refusal> {
        let undone = if self.game.position().turn() == Some(mark) { 2 } else { 1 };
        let kept = self.game.moves().len().checked_sub(undone).filter(|&kept| kept >= self.opening);
        self.replayed(self.game.position().first(), kept.ok_or(Refusal::NothingToTakeBack)?)
    }

    fn with_offer(
        &self,
        standing: Option<Offer>,
        newly_declined: Option<Mark>,
        now: Timestamp,
    ) -> Self {
        let earlier = self.offers.iter().flat_map(|offers| offers.declined.iter().copied());
        let declined = earlier.chain(newly_declined).collect();
        let offers = Offers { turn_began: self.turn_began(), standing, declined };
        Self { offers: Some(offers), ..self.changed(now) }
    }
}

// Offers of a draw or a take-back. Agreeing takes two taps, so that a stray one costs nothing.

import { enable, find, onClick, reveal, write } from "../../shared/dom.js";
import { notify, tip } from "../../shared/notice.js";
import { ask } from "../../shared/question.js";
import { play } from "../../shared/sound.js";

/** @import { Mark, Room } from "../../api.js" */
/** @import { Actions } from "./actions.js" */

export class Offers {
  #hasWithdrawn = false;

  /**
   * @param {Room} room
   * @param {Mark | undefined} you
   * @param {Actions} actions
   * @param {AbortSignal} signal
   */
  constructor(room, you, actions, signal) {
    this.room = room;
    this.you = you;
    // The room may change while a question is open, so each action reads it afterwards.
    const offerDraw = async () => (await ask("Offer a draw?", "Offer")) && actions.offer("draw");
    const accept = async () => {
      const kind = this.room.offer?.kind;
      const question = kind === "draw" ? "End this game in a draw?" : "Let your opponent take back their move?";
      if (!kind || !(await ask(question, "Agree"))) return;
      const { version, game } = this.room;
      if (this.room.offer?.kind !== kind || !this.awaitsYou) return notify("That offer no longer stands.");
      actions.send(
        kind,
        { version },
        (room) => room.ended_by === "agreement" || room.game.moves.length < game.moves.length,
      );
    };
    const refuse = () => {
      const { offer, version } = this.room;
      this.#hasWithdrawn = offer?.by === you;
      if (offer) actions.send(offer.kind, { accept: false, version }, (room) => !room.offer);
    };
    onClick(
      {
        "#offer-draw": offerDraw,
        "#offer-takeback": () => actions.offer("takeback"),
        "#proposal-yes": accept,
        "#proposal-no": refuse,
      },
      signal,
    );
  }

  get awaitsYou() {
    return Boolean(this.you && this.room.offer && this.room.offer.by !== this.you);
  }

  /** @param {Room} room */
  show(room) {
    this.#tellOf(room);
    const { offer, status, game, opening_moves } = (this.room = room);
    const isOwn = offer?.by === this.you;
    const [offers, asks] = isOwn ? ["You offer", "You ask"] : [`${offer?.by} offers`, `${offer?.by} asks`];
    reveal({ "#proposal": offer, "#proposal-yes": this.awaitsYou, "#proposal-no": this.you });
    reveal({ "#offer-draw": this.you && status === "playing", "#offer-takeback": this.you && status === "playing" });
    write("#proposal-text", !offer ? "" : offer.kind === "draw" ? `${offers} a draw.` : `${asks} to take back a move.`);
    write("#proposal-no", isOwn ? "Withdraw" : "Decline");
    enable(find("#offer-draw"), !offer);
    enable(find("#offer-takeback"), !offer && game.moves.length - opening_moves > (game.turn === this.you ? 1 : 0));
  }

  /** @param {Room} next */
  #tellOf({ offer, game, game_number, status }) {
    const before = this.room;
    if (offer && !before.offer && offer.by !== this.you) play("joined");
    if (!before.offer || offer || status !== "playing" || game_number !== before.game_number) return;
    if (game.moves.length < before.game.moves.length) tip("The move was taken back.");
    else if (game.id !== before.game.id)
      tip(`${before.offer.by === this.you ? "Your" : "The"} offer lapsed with that move.`);
    else if (before.offer.by === this.you && !this.#hasWithdrawn) tip("Your offer was declined.");
    this.#hasWithdrawn = false;
  }
}

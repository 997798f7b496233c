// Shows a room at the table, to a player or to a watcher.

import { resultOf } from "../../shared/address.js";
import { enable, find, reveal, showTitle, write } from "../../shared/dom.js";
import { contained, latestNews, opponentOf } from "../../shared/words.js";
import { whyEnded, whyStopped } from "../../table/rules.js";
import { fitsAFile } from "../../table/share.js";
import { offerSides, whoDoesWhat } from "../../table/swap2.js";
import { board, showPanel, showPlayers, showResult } from "../../table/table.js";
import { showClocks } from "./clock.js";
import { isWithStranger, soughtIn } from "./tokens.js";

/** @import { Mark, Room } from "../../api.js" */
/** @import { Keepsake } from "../../table/share.js" */

/** @param {Room} room */
export const hasLostAPlayer = (room) => room.players.some(({ left }) => left);

/**
 * @param {Room} room
 * @returns {Keepsake}
 */
export function keepsakeOf({ code, game, players, opening_moves: given, winner, ended_by }) {
  const names = { X: "", O: "" };
  for (const { mark, name } of players) names[mark] = name;
  const match = { game: game.id, bot: null, names, given, result: resultOf(winner, ended_by) };
  return { game, match, players: names, room: code };
}

export class RoomView {
  /**
   * @param {Room} room
   * @param {Mark | undefined} you
   * @param {number | null} pending The cell of a move that is on its way.
   */
  constructor(room, you, pending) {
    this.room = room;
    this.you = you;
    this.pending = pending;
    this.turn = room.status === "playing" ? (room.swap2?.actor ?? room.game.turn) : null;
    this.isOwnTurn = this.turn === you && !pending;
    this.names = { X: this.#name("X"), O: this.#name("O") };
  }

  /** All that stays in sight during a review. */
  showSurroundings() {
    const { room, you, turn } = this;
    const mayRematch = you && !hasLostAPlayer(room);
    const isAskedForRematch = mayRematch && !this.#absence() && this.#player(opponentOf(you))?.wants_rematch;
    const tally = { X: this.#player("X")?.wins ?? 0, O: this.#player("O")?.wins ?? 0, ties: room.draws };

    showPlayers(this.names, turn, tally);
    showClocks(room);
    if (you && room.offer && room.offer.by !== you) showTitle("An offer");
    else if (this.isOwnTurn) showTitle("Your turn");
    else showTitle(isAskedForRematch ? "Rematch?" : undefined);
    write("#status", this.#status());
    write("#offer-text", this.#aftermath());
    reveal({
      "#resign": you,
      "#rematch": you,
      "#save": fitsAFile(room.game),
      "#offer": this.#aftermath(),
      "#accept": isAskedForRematch,
    });
    write("#absence p", this.#absence());
    reveal({
      "#absence": you && this.#absence(),
      "#new-search": you && (isWithStranger(room.code) || this.#absence()),
    });
    enable(find("#resign"), turn);
    enable(find("#rematch"), mayRematch && !this.#player(you)?.wants_rematch);
    enable(find("#start-review"), room.game.moves.length > room.opening_moves);
  }

  showGame() {
    const { room, you } = this;
    const choices = this.isOwnTurn && room.swap2 ? room.swap2.choices : [];
    board.draw(room.game, { playable: this.isOwnTurn && choices.length === 0, pending: this.pending });
    offerSides(choices, room.game);
    if (room.status === "finished") showResult(room.winner, this.names, you, this.#resultDetail());
    else if (room.status === "playing") showPanel("progress");
    else showPanel(soughtIn(room.code) ? "seeking" : "invite");
  }

  /** @param {Mark} mark */
  #player(mark) {
    return this.room.players.find((seated) => seated.mark === mark);
  }

  /** @param {Mark} mark */
  #name(mark) {
    return contained(this.#player(mark)?.name ?? "Waiting…", mark);
  }

  #status() {
    const { room, you, turn } = this;
    if (!turn) return "";
    const swap2 = room.swap2 && whoDoesWhat(room.swap2, room.game, this);
    if (swap2) return you ? swap2 : `You are watching. ${swap2}`;
    if (!you) return "Both seats are taken, so you are watching. Quit to start a game of your own.";
    if (this.pending) return "Sending your move…";
    const prompt = turn === you ? `Your turn, as ${turn}.` : `${this.names[turn]} to move.`;
    const deadEnd = room.game.dead_draw ? " Nobody can win any more; press Draw to stop here." : "";
    const news = room.game.moves.length > room.opening_moves ? latestNews(room.game) : "";
    return `${news} ${prompt}${deadEnd}`;
  }

  #resultDetail() {
    return [this.#ending(), this.#aftermath(), this.you ? "" : "You are watching."].filter(Boolean).join(" ");
  }

  #ending() {
    const { winner, ended_by, game } = this.room;
    const result = resultOf(winner, ended_by);
    return result ? whyStopped(result, this.names) : whyEnded(game);
  }

  #absence() {
    const absent = this.room.players.find(({ mark, away, left }) => away && !left && mark !== this.you);
    return absent ? `${this.names[absent.mark]} seems to have gone.` : "";
  }

  /** What the players have done since the game ended. */
  #aftermath() {
    const leaver = this.room.players.find(({ left }) => left);
    const asker = this.room.players.find(({ wants_rematch }) => wants_rematch);
    if (leaver) return `${this.names[leaver.mark]} left the room.`;
    if (!asker || this.#absence()) return this.#absence();
    if (asker.mark === this.you) return "Waiting for your opponent to accept…";
    return `${this.names[asker.mark]} wants a rematch.`;
  }
}

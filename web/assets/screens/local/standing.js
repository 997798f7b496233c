// Where a match on this device stands: its game, and all that the address keeps beside it.

import { rulesOf } from "../../api.js";
import { ALL_STONES, FIRST_STONES, hasSwap2 } from "../../table/swap2.js";
import { opponentOf } from "../../shared/words.js";

/** @import { Game, Strength, Swap2 } from "../../api.js" */
/** @import { Match } from "../../shared/address.js" */
/** @import { Client } from "../../shared/connection.js" */

/** A value: each change gives a new one. */
export class Standing {
  /**
   * What an address claims and the game contradicts is dropped.
   *
   * @param {Match} match
   * @param {Game} game
   */
  constructor(match, game) {
    const played = game.moves.length;
    const swap2 = match.swap2 && hasSwap2(game);
    const fewestPlayed = match.stones === ALL_STONES ? FIRST_STONES : 0;
    const isOpening = swap2 && played >= fewestPlayed && played <= (match.stones ?? -1);
    this.game = game;
    /** @type {Match} */
    this.match = {
      ...match,
      game: game.id,
      given: Math.min(match.given ?? 0, played),
      swap2,
      stones: isOpening ? match.stones : undefined,
      result: game.turn ? match.result : undefined,
    };
  }

  /** @returns {Swap2 | null} As a room tells it. */
  get swap2() {
    const { stones, result } = this.match;
    if (!stones || result) return null;
    const { first, moves } = this.game;
    const placer = stones === FIRST_STONES ? first : opponentOf(first);
    if (moves.length < stones) return { actor: placer, stones_left: stones - moves.length, choices: [] };
    const choices = stones === FIRST_STONES ? ["first", "second", "place_two"] : ["first", "second"];
    return { actor: opponentOf(placer), stones_left: 0, choices };
  }

  /** Who must move or choose; null once the game is over. */
  get actor() {
    return this.match.result ? null : (this.swap2?.actor ?? this.game.turn);
  }

  get winner() {
    return this.game.winner ?? this.match.result?.winner ?? null;
  }

  get isBotsTurn() {
    const { bot } = this.match;
    return Boolean(bot && this.actor && this.actor !== bot.human);
  }

  /** The game counts as soon as it is over, and no longer once it is taken back. */
  get tally() {
    const tally = { X: 0, O: 0, ties: 0, ...this.match.earlier };
    if (!this.actor) tally[this.winner ?? "ties"] += 1;
    return tally;
  }

  /** The moves since the opening. */
  get playedMoves() {
    return this.swap2 ? 0 : this.game.moves.length - (this.match.given ?? 0);
  }

  get canUndo() {
    const { match, game, swap2 } = this;
    if (match.result) return true;
    // In swap2, only the stones that are being placed.
    if (swap2) return swap2.stones_left > 0 && game.moves.length > (match.stones === ALL_STONES ? FIRST_STONES : 0);
    return this.playedMoves > (match.bot && game.last_move?.mark !== match.bot.human ? 1 : 0);
  }

  /**
   * @param {number} cell
   * @param {Client} api
   */
  async afterMove(cell, api) {
    return this.#goingOn(await api.move(this.game.id, cell));
  }

  /**
   * @param {string} choice One of swap2's, by its actor.
   * @param {Client} api
   */
  async afterChoice(choice, api) {
    const { game } = this;
    if (choice === "place_two") return this.#goingOn(game, { stones: ALL_STONES });
    const chooser = this.actor ?? game.first;
    const first = choice === "first" ? chooser : opponentOf(chooser);
    const chosen = await api.newGame({ ...rulesOf(game), first, moves: game.moves });
    return this.#goingOn(chosen, { stones: undefined, given: game.moves.length });
  }

  /**
   * @param {Strength} strength
   * @param {Client} api
   */
  async afterBot(strength, api) {
    if (!this.swap2) return this.#goingOn(await api.botMove(this.game.id, strength));
    const { choice, game } = await api.botSwap2(this.game.id, strength);
    if (choice === "first" || choice === "second") return this.afterChoice(choice, api);
    return this.#goingOn(game, { stones: game.moves.length });
  }

  /**
   * Takes back the ending, or else a person's last move with the bot's reply.
   *
   * @param {Client} api
   */
  async afterUndo(api) {
    if (!this.canUndo) return this;
    if (this.match.result) return this.#goingOn(this.game, { result: undefined });
    let standing = this.#goingOn(this.game);
    do standing = this.#goingOn(await api.game(standing.game.previous ?? standing.game.id));
    while (standing.isBotsTurn && standing.game.previous);
    return standing;
  }

  afterTie() {
    return this.#goingOn(this.game, { result: { winner: null, ended_by: "agreement" } });
  }

  /**
   * @param {string} first
   * @param {Client} api
   */
  async nextGame(first, api) {
    const game = await api.newGame({ ...rulesOf(this.game), first });
    return this.#goingOn(game, { earlier: this.tally, result: undefined, stones: FIRST_STONES });
  }

  /**
   * The same moves of a file, by other rules.
   *
   * @param {string} variant
   * @param {Client} api
   */
  async playedAs(variant, api) {
    const { first, moves } = this.game;
    return new Standing(this.match, await api.newGame({ ...rulesOf(this.game), variant, first, moves }));
  }

  /**
   * The game is then no longer a file's.
   *
   * @param {Game} game
   * @param {Partial<Match>} [changes]
   */
  #goingOn(game, changes) {
    return new Standing({ ...this.match, file: undefined, ...changes }, game);
  }
}

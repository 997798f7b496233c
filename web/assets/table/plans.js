// Plays the coach's plans on the board, one step at a time, each with its words and its marks.

import { subBoardOf } from "../board/overlays.js";
import { server } from "../shared/connection.js";
import { enable, find, onClick, write } from "../shared/dom.js";
import { attempt } from "../shared/notice.js";
import { Latest } from "../shared/time.js";
import { cellName } from "../shared/words.js";
import { onKeys } from "./keys.js";
import { board, showPanel } from "./table.js";
import { isFault, upshot } from "./verdicts.js";

/** @import { Explanation, Game, ReportedMove, Step } from "../api.js" */
/** @import { Note } from "../board/board.js" */
/** @import { Client } from "../shared/connection.js" */
/** @import { Voice } from "../shared/voice.js" */
/** @typedef {{title: string, from: Game, steps: Step[], ending: string}} Plan */

export class Plans {
  /** While one is on show, it has the board and the panel to itself. */
  isOpen = false;

  /**
   * @param {Voice} voice
   * @param {AbortSignal} signal
   * @param {() => void} closed The visitor has seen enough.
   */
  constructor(voice, signal, closed) {
    this.voice = voice;
    this.closed = closed;
    this.plans = new Latest(signal);
  }

  /** @param {ReportedMove} move One that was played, and did not end the game. */
  showWhatFollows(move) {
    this.#open(async (api) => {
      const [from, explanation] = await Promise.all([api.game(move.id), api.explanation(move.id)]);
      const title = `After ${cellName(move.cell, from)}`;
      return { title, from, steps: explanation.steps, ending: upshot(explanation) };
    });
  }

  /** @param {ReportedMove} move */
  showBetter({ id, mark, better }) {
    if (!better) return;
    this.#open(async (api) => {
      const from = await api.game((await api.game(id)).previous ?? id);
      const explanation = await api.explanation((await api.move(from.id, better.cell)).id);
      const steps = [{ ...better, mark }, ...explanation.steps];
      return { title: "What was better", from, steps, ending: upshot(explanation) };
    });
  }

  /**
   * @param {Game} from
   * @param {Explanation} hint Of the move that is advised there.
   */
  showHint(from, hint) {
    // A closer look may find fault with an estimate, which is then better left unsaid.
    const first = isFault(hint)
      ? { ...hint, cells: [], text: `${hint.mark} plays ${cellName(hint.cell, from)}.` }
      : hint;
    this.#open(async () => ({ title: "The hint’s plan", from, steps: [first, ...hint.steps], ending: upshot(hint) }));
  }

  /** Drops the plan that is on show or on its way. */
  dismiss() {
    this.plans.next();
    this.isOpen = false;
  }

  /** @param {(api: Client) => Promise<Plan>} load */
  #open(load) {
    const signal = this.plans.next();
    attempt(signal, async () => {
      const plan = await load(server(signal));
      if (plan.steps.length > 0) this.#show(plan, signal);
    });
  }

  /**
   * @param {Plan} plan
   * @param {AbortSignal} signal
   */
  #show(plan, signal) {
    const last = plan.steps.length - 1;
    const drawings = new Latest(signal);
    const games = [plan.from];
    let at = 0;
    /** @param {number} by */
    const go = (by) => {
      at = Math.min(Math.max(at + by, 0), last);
      enable(find("#plan-back"), at > 0);
      enable(find("#plan-on"), at < last);
      const drawing = drawings.next();
      attempt(drawing, async () => {
        for (let known = games.length - 1; known <= at; known++)
          games.push(await server(drawing).move(games[known].id, plan.steps[known].cell));
        this.#draw(plan, at, games[at + 1]);
      });
    };
    const close = () => {
      this.dismiss();
      this.closed();
    };
    this.isOpen = true;
    write("#plan-title", plan.title);
    write("#plan-step", "");
    showPanel("plan");
    go(0);
    onClick({ "#plan-back": () => go(-1), "#plan-on": () => go(1), "#plan-done": close }, signal);
    onKeys("#plan", { ArrowLeft: () => go(-1), ArrowRight: () => go(1), Escape: close }, signal);
  }

  /**
   * @param {Plan} plan
   * @param {number} at The step, from 0.
   * @param {Game} game After it.
   */
  #draw({ steps, ending }, at, game) {
    const { text, cells } = steps[at];
    const stopsShort = at === steps.length - 1 && game.turn;
    board.draw(game, { notes: numbered(steps.slice(0, at + 1), game), pointed: cells, named: true });
    write("#plan-step", `Step ${at + 1} of ${steps.length}: ${this.voice(stopsShort ? `${text} ${ending}` : text)}`);
  }
}

/**
 * @param {Step[]} steps
 * @param {Game} game After them.
 */
function numbered(steps, game) {
  /** @type {Map<number, Note>} */
  const notes = new Map();
  for (const [nth, { cell }] of steps.entries()) {
    // The large mark of a won sub-board lies over its cells.
    const isInSight = game.board[cell - 1] && !game.sub_boards?.[subBoardOf(cell)];
    if (isInSight) notes.set(cell, { text: `step ${nth + 1} of the plan`, badge: String(nth + 1) });
  }
  return notes;
}

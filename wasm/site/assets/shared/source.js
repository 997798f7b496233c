// Where the static site's answers come from: the npm package. It takes the place of the page's own file.

import { ApiError } from "../api.js";
import { ProblemError, load } from "../package/index.js";

/** @import { client as serverClient } from "../api.js" */
/** @import { Engine } from "../package/types.js" */

export const ABOUT_LINKS = "It opens this page with the game.";

/** @param {string} address Of a game on this page. */
export const linkTo = (address) => address;

/** @type {Promise<Engine> | undefined} */
let loading;

function loadEngine() {
  loading ??= load().catch((error) => {
    // On a first visit the network may fail, and the page asks again.
    loading = undefined;
    throw error;
  });
  return loading;
}

/** As a server refuses whose rooms are switched off. */
function noRooms() {
  return Promise.reject(new ApiError({ code: "not_found", status: 404, detail: "" }, 0));
}

/**
 * @param {AbortSignal} signal
 * @param {<T>(send: () => Promise<T>) => Promise<T>} deliver
 * @returns {ReturnType<typeof serverClient>}
 */
export function client(signal, deliver) {
  /** @type {(method: keyof Engine, fields?: any) => Promise<any>} */
  const call = (method, fields) =>
    deliver(async () => {
      try {
        const answer = await (await loadEngine())[method](fields, { signal });
        signal.throwIfAborted();
        return answer;
      } catch (error) {
        throw error instanceof ProblemError ? new ApiError(error, 0) : error;
      }
    });

  return {
    options: () => call("getOptions"),
    newGame: (wish) => call("createGame", wish),
    readRecord: (record, choice) => call("readRecord", { record, ...choice }),
    game: (id) => call("getGame", { id }),
    move: (id, cell) => call("playMove", { id, cell }),
    botMove: (id, strength) => call("playBotMove", { id, ...strength }),
    botSwap2: (id, strength) => call("decideSwap2", { id, ...strength }),
    sgf: (id, notes) => call("getGameSgf", { id, ...notes }),
    psq: (id, names) => call("getGamePsq", { id, ...names }),
    analysis: (id) => call("analyseGame", { id }),
    evaluation: (id, top) => call("evaluateGame", { id, top }),
    explanation: (id) => call("explainMove", { id }),
    report: (id, from) => call("reportGame", { id, from }),
    puzzle: (choice) => call("getPuzzle", choice),

    newRoom: noRooms,
    match: noRooms,
    cancelMatch: noRooms,
    room: noRooms,
    roomSgf: noRooms,
    join: noRooms,
    act: noRooms,
    leaveUnheard: () => false,
    cancelMatchUnheard: () => false,
    follow: async function* () {},
  };
}

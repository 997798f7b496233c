// The tictactoe API in one module with no imports. Copy it, and point SERVER at your server,
// with a slash at the end.

const SERVER = new URL("..", import.meta.url).href;
const PATIENCE_MS = 10_000;
/** The server says something at least every 15 seconds. */
const STREAM_SILENCE_MS = 35_000;

/**
 * Only the fields that this page reads; /docs/ has the rest.
 *
 * @typedef {"X" | "O"} Mark
 * @typedef {"win" | "draw" | "loss"} Outcome
 * @typedef {{cell: number, row: number, col: number}} Place
 *
 * @typedef {object} Game
 * @property {string} id
 * @property {string | null} previous
 * @property {number} size
 * @property {number} win_length
 * @property {Mark} first
 * @property {(Mark | null)[]} board
 * @property {"in_progress" | "won" | "draw"} status
 * @property {Mark | null} turn
 * @property {Mark | null} winner
 * @property {number[]} winning_cells
 * @property {number[]} moves
 * @property {number[]} legal_moves
 * @property {(Place & {mark: Mark}) | null} last_move
 *
 * @typedef {Place & {outcome: Outcome, plies: number | null}} AnalysedMove
 * @typedef {{moves: AnalysedMove[]}} Analysis
 * @typedef {Place & {mark: Mark, verdict: "best" | "inaccuracy" | "blunder",
 *   outcome_before: Outcome, outcome_after: Outcome, best_moves: number[]}} ReviewedMove
 *
 * @typedef {object} Room
 * @property {string} code
 * @property {number} version
 * @property {"waiting" | "playing" | "finished"} status
 * @property {{mark: Mark, name: string, wins: number, wants_rematch: boolean}[]} players
 * @property {number} draws
 * @property {Mark | null} winner
 * @property {string | null} ended_by
 * @property {Game} game
 * @property {number | null} turn_seconds
 * @property {string | null} turn_deadline
 *
 * @typedef {{mark: Mark, token: string}} Seat
 * @typedef {{room: Room, seat: Seat}} Seated
 *
 * @typedef {object} Options
 * @property {{size: number, default_win_length: number}[]} boards
 * @property {{name: string, description: string}[]} levels
 * @property {{size: number, level: string}} defaults
 * @property {{max_name_chars: number}} limits
 * @property {boolean} rooms
 */

/** The server answered, and refused. Any other error means that it did not answer. */
export class ApiError extends Error {
  /** @param {{code: string, status: number, detail: string}} problem */
  constructor({ code, status, detail }) {
    super(detail);
    this.code = code;
    this.status = status;
  }
}

/** @param {Response} response */
async function accepted(response) {
  if (response.ok) return response;
  // An error page from a proxy is not JSON, so it counts as no answer.
  throw new ApiError(await response.json());
}

/**
 * The calls of the API. Once `signal` aborts, they reject, so a late answer is never acted on.
 *
 * @param {AbortSignal} signal
 */
export function client(signal) {
  /**
   * @param {string} path
   * @param {object} [body] Makes it a POST.
   * @param {string} [token]
   */
  async function call(path, body, token) {
    const response = await fetch(`${SERVER}v1${path}`, {
      method: body ? "POST" : "GET",
      body: JSON.stringify(body),
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]),
    });
    const answer = await (await accepted(response)).json();
    signal.throwIfAborted();
    return answer;
  }
  /** @param {string} id */
  const game = (id) => `/games/${encodeURIComponent(id)}`;
  /** @param {string} code */
  const room = (code) => `/rooms/${encodeURIComponent(code)}`;

  return {
    /** @type {() => Promise<Options>} */
    options: () => call("/options"),
    /** @type {(rules: {size?: number, win_length?: number, first?: string}) => Promise<Game>} */
    newGame: (rules) => call("/games", rules),
    /** @type {(id: string) => Promise<Game>} */
    game: (id) => call(game(id)),
    /** @type {(id: string, cell: number) => Promise<Game>} */
    move: (id, cell) => call(`${game(id)}/moves`, { cell }),
    /** @type {(id: string, level: string) => Promise<Game>} */
    botMove: (id, level) => call(`${game(id)}/bot-move`, { level }),
    /** @type {(id: string) => Promise<Analysis>} */
    analysis: (id) => call(`${game(id)}/analysis`),
    /** @type {(id: string) => Promise<{moves: ReviewedMove[]}>} */
    review: (id) => call(`${game(id)}/review`),

    /** @type {(settings: {size?: number, mark?: Mark, name?: string, turn_seconds?: number}) => Promise<Seated>} */
    newRoom: (settings) => call("/rooms", settings),
    /** @type {(code: string) => Promise<Room>} */
    room: (code) => call(room(code)),
    /** @type {(code: string, guest: {name?: string, token?: string}) => Promise<Seated>} */
    join: (code, guest) => call(`${room(code)}/join`, guest),
    /** @type {(seen: Room, seat: Seat, action: "moves" | "resign" | "rematch", cell?: number) => Promise<Room>} */
    act: ({ code, version }, { token }, action, cell) => call(`${room(code)}/${action}`, { version, cell }, token),
    /** @type {(code: string) => AsyncGenerator<{room: Room, clockOffsetMs: number}>} */
    follow: (code) => snapshots(`${SERVER}v1${room(code)}/events`, signal),
  };
}

/**
 * Yields the room as it changes, returns when it expires, and throws when the stream breaks.
 * It uses fetch because EventSource shows neither why a stream failed nor its keep-alives.
 *
 * @param {string} url
 * @param {AbortSignal} signal
 */
async function* snapshots(url, signal) {
  const connection = new AbortController();
  const watchdog = () => setTimeout(() => connection.abort(), STREAM_SILENCE_MS);
  let silence = watchdog();
  try {
    const either = AbortSignal.any([signal, connection.signal]);
    const { body, headers } = await accepted(await fetch(url, { signal: either }));
    const clockOffsetMs = Date.parse(headers.get("Date") ?? "") - Date.now() || 0;
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk; (chunk = (await reader?.read())?.value);) {
      clearTimeout(silence);
      silence = watchdog();
      const events = (unfinished + chunk).split("\n\n");
      unfinished = events.pop() ?? "";
      for (const event of events) {
        /** @param {string} name */
        const field = (name) =>
          event
            .split("\n")
            .find((line) => line.startsWith(`${name}: `))
            ?.slice(name.length + 2);
        if (field("event") === "expired") return;
        if (field("event") === "room") yield { room: JSON.parse(field("data") ?? ""), clockOffsetMs };
      }
    }
    throw new Error("The stream ended.");
  } finally {
    clearTimeout(silence);
    connection.abort();
  }
}

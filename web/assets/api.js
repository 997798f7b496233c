// The tictactoe API in one module with no imports. Copy it, and point SERVER at your server,
// with a slash at the end.

const SERVER = new URL("../..", import.meta.url).href;
const PATIENCE_MS = 10_000;
/** A room answers at once, and its clock does not wait. Only a slow line gets more. */
const ROOM_PATIENCE_MS = { least: 4000, most: 16_000 };
/** The server says something at least every 15 seconds. */
const STREAM_SILENCE_MS = 20_000;

/**
 * Only the fields that this page reads; /docs/ has the rest.
 *
 * @typedef {"X" | "O"} Mark
 * @typedef {"win" | "draw" | "loss"} Outcome
 * @typedef {{variant: string, width: number, height: number, win_length: number}} Rules
 * @typedef {{level: string} | {skill: number}} Strength
 *
 * @typedef {object} GameState
 * @property {string} id
 * @property {string | null} previous
 * @property {boolean} solved
 * @property {Mark} first
 * @property {(Mark | null)[]} board
 * @property {boolean} dead_draw
 * @property {Mark | null} turn
 * @property {Mark | null} winner
 * @property {number[]} winning_cells
 * @property {string | null} foul
 * @property {number[]} forbidden_cells
 * @property {number[]} moves
 * @property {number[]} legal_moves
 * @property {{cell: number, mark: Mark} | null} last_move
 * @property {number | null} vanishing_cell
 * @property {(Mark | "draw" | null)[] | null} sub_boards
 * @typedef {Rules & GameState} Game
 *
 * @typedef {{cell: number, outcome: Outcome, plies: number | null}} AnalysedMove
 * @typedef {{id: string, number: number, cell: number, mark: Mark, verdict: string, score_before: number, score_after: number,
 *   outcome_before: Outcome | null, outcome_after: Outcome | null, best_move: number, reason: string,
 *   cells: number[], text: string, better: {cell: number, cells: number[], text: string} | null}} ReportedMove
 * @typedef {{mark: Mark, cell: number, cells: number[], text: string}} Step
 * @typedef {ReportedMove & {line: number[], steps: Step[]}} Explanation
 * @typedef {{exact: boolean, deciding_move: number | null, gradual: boolean, moves: ReportedMove[]}} Report
 * @typedef {{cell: number, outcome: Outcome | null, plies: number | null, score: number}} Candidate
 * @typedef {{turn: Mark, exact: boolean, outcome: Outcome | null, plies: number | null, score: number,
 *   best_move: number, line: number[], candidates: Candidate[]}} Evaluation Of a game that is on.
 * @typedef {Rules & {win_in: number, seed: number}} PuzzleChoice
 * @typedef {{game: Game, win_in: number, solution: number[], finishing_moves: number[]}} Puzzle
 * @typedef {{record_number?: number, variant?: string}} FileChoice
 * @typedef {{game: Game, x_name: string | null, o_name: string | null, winner: Mark | null,
 *   ended_by: string | null, date: string | null, opening_moves: number}} GameRecord
 * @typedef {{x_name?: string, o_name?: string, winner?: Mark | null, ended_by?: string | null, date?: string,
 *   comments?: boolean, from?: number}} FileNotes
 * @typedef {{actor: Mark, stones_left: number, choices: string[]}} Swap2
 * @typedef {{turn_seconds?: number | null, game_seconds?: number | null, increment_seconds?: number | null}} Clocks
 * @typedef {"moves" | "swap2" | "resign" | "draw" | "takeback" | "rematch" | "leave"} Action
 * @typedef {{version?: number, cell?: number, choice?: string, accept?: boolean}} ActionFields
 *
 * @typedef {object} Room
 * @property {string} code
 * @property {number} version
 * @property {"waiting" | "playing" | "finished"} status
 * @property {{mark: Mark, name: string, wins: number, wants_rematch: boolean, left: boolean, away: boolean,
 *   seconds_left: number | null}[]} players
 * @property {number} draws
 * @property {Mark | null} winner
 * @property {string | null} ended_by
 * @property {Game} game
 * @property {number} game_number
 * @property {string | null} opening
 * @property {number} opening_moves
 * @property {Swap2 | null} swap2
 * @property {{kind: "draw" | "takeback", by: Mark} | null} offer
 * @property {number | null} game_seconds
 * @property {number | null} increment_seconds
 * @property {number | null} turn_seconds
 * @property {string | null} turn_deadline
 *
 * @typedef {{mark: Mark, token: string}} Seat
 * @typedef {{room: Room, seat: Seat}} Seated
 * @typedef {{name?: string, token?: string}} Guest
 * @typedef {Rules & {opening?: string | null}} Wish What two players must agree on.
 * @typedef {Rules & {name: string, title: string, description: string, max_win_in: number}} Preset
 *
 * @typedef {object} Options
 * @property {Preset[]} presets
 * @property {{name: string, description: string}[]} levels
 * @property {{level: string}} defaults
 * @property {{max_name_chars: number, max_record_bytes: number, max_side: number, max_skill: number}} limits
 * @property {boolean} rooms
 */

/** The server answered, and refused. Any other error means that it did not answer. */
export class ApiError extends Error {
  /**
   * @param {{code: string, status: number, detail: string, field?: string}} problem
   * @param {number} retryAfter In seconds; 0 if the server named none.
   */
  constructor({ code, status, detail, field }, retryAfter) {
    super(detail);
    this.code = code;
    this.status = status;
    this.field = field;
    this.retryAfter = retryAfter;
  }
}

/**
 * Aborts when any of `signals` does. `AbortSignal.any` is newer than the oldest browsers served.
 *
 * @param {AbortSignal[]} signals
 */
export function controllerUnder(...signals) {
  const controller = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) controller.abort(signal.reason);
    // Once the controller has aborted, its listeners are gone.
    signal.addEventListener("abort", () => controller.abort(signal.reason), { signal: controller.signal });
  }
  return controller;
}

/** @param {string} id Gives a link that unfolds in chat apps, and leads to the server's page. */
export const previewOf = (id) => `${SERVER}g/${id}`;

/** @param {object} fields One with no value is sent empty, which counts as absent. */
const query = (fields) =>
  new URLSearchParams(Object.entries(fields).map(([name, value]) => [name, String(value ?? "")]));

/** @param {Response} response */
async function accepted(response) {
  if (response.ok) return response;
  // A proxy's error page, JSON or not, counts as no answer.
  const isProblem = response.headers.get("Content-Type")?.startsWith("application/problem+json");
  const problem = isProblem ? await response.json() : null;
  throw problem?.code && problem.detail
    ? new ApiError(problem, Number(response.headers.get("Retry-After")))
    : new Error(`Status ${response.status}.`);
}

let clockOffsetMs = Date.now() - performance.now();

/** The server's time as of the last call to a room, whatever this device's clock says. It errs late. */
export const serverNow = () => performance.now() + clockOffsetMs;

let roomPatienceMs = ROOM_PATIENCE_MS.least;

/** @param {number} milliseconds How long a call to a room took, or was waited for. */
function allowFor(milliseconds) {
  roomPatienceMs = Math.min(Math.max(Math.round(2 * milliseconds), ROOM_PATIENCE_MS.least), ROOM_PATIENCE_MS.most);
}

/**
 * Picks the rules out of a game or a preset.
 *
 * @param {Rules} rules
 * @returns {Rules}
 */
export const rulesOf = ({ variant, width, height, win_length }) => ({ variant, width, height, win_length });

/**
 * The calls of the API. Once `signal` aborts, they reject, so a late answer is never acted on.
 *
 * @param {AbortSignal} signal
 * @param {<T>(send: () => Promise<T>) => Promise<T>} [deliver] May send a call more than once.
 */
export function client(signal, deliver = (send) => send()) {
  /**
   * @param {string} path
   * @param {object} [body] Makes it a POST. A file is sent as it is.
   * @param {string} [token]
   */
  const call = (path, body, token) =>
    deliver(async () => {
      // A room's file may wait for a report.
      const isForRoom = path.startsWith("/rooms") && !path.includes("/game.sgf");
      const sentAt = performance.now();
      const request = controllerUnder(signal, AbortSignal.timeout(isForRoom ? roomPatienceMs : PATIENCE_MS));
      const response = await fetch(`${SERVER}v1${path}`, {
        method: body ? "POST" : "GET",
        body: body instanceof Blob ? body : JSON.stringify(body),
        headers: token ? { Authorization: `Bearer ${token}` } : {},
        signal: request.signal,
      }).finally(() => isForRoom && !signal.aborted && allowFor(performance.now() - sentAt));
      await accepted(response);
      const isFile = response.headers.get("Content-Type")?.startsWith("text/plain");
      const answer = await (isFile ? response.text() : response.json());
      // Other answers may come from a proxy's cache. The header is rounded down to a second.
      const date = Date.parse(response.headers.get("Date") ?? "");
      if (isForRoom && date) clockOffsetMs = date + 1000 - sentAt;
      signal.throwIfAborted();
      return answer;
    });
  /** @param {string} id */
  const game = (id) => `/games/${encodeURIComponent(id)}`;
  /** @param {string} code */
  const room = (code) => `/rooms/${encodeURIComponent(code)}`;

  return {
    /** @type {() => Promise<Options>} */
    options: () => call("/options"),
    /** @type {(wish: Rules & {first?: string, moves?: number[]}) => Promise<Game>} */
    newGame: (wish) => call("/games", wish),
    /** @type {(file: Blob, choice?: FileChoice) => Promise<GameRecord>} */
    readRecord: (file, choice = {}) => call(`/records?${query(choice)}`, file),
    /** @type {(id: string) => Promise<Game>} */
    game: (id) => call(game(id)),
    /** @type {(id: string, cell: number) => Promise<Game>} */
    move: (id, cell) => call(`${game(id)}/moves`, { cell }),
    /** @type {(id: string, strength: Strength) => Promise<Game>} */
    botMove: (id, strength) => call(`${game(id)}/bot-move`, strength),
    /** @type {(id: string, strength: Strength) => Promise<{choice: string, game: Game}>} */
    botSwap2: (id, strength) => call(`${game(id)}/swap2`, strength),
    /** @type {(id: string, notes: FileNotes) => Promise<string>} */
    sgf: (id, notes) => call(`${game(id)}/game.sgf?${query(notes)}`),
    /** @type {(id: string, names: {x_name?: string, o_name?: string}) => Promise<string>} */
    psq: (id, names) => call(`${game(id)}/game.psq?${query(names)}`),
    /** @type {(id: string) => Promise<{moves: AnalysedMove[]}>} */
    analysis: (id) => call(`${game(id)}/analysis`),
    /** @type {(id: string, top?: number) => Promise<Evaluation>} */
    evaluation: (id, top) => call(`${game(id)}/evaluation${top ? `?top=${top}` : ""}`),
    /** @type {(id: string) => Promise<Explanation>} */
    explanation: (id) => call(`${game(id)}/explanation`),
    /** @type {(id: string, from?: number) => Promise<Report>} */
    report: (id, from = 1) => call(`${game(id)}/report${from > 1 ? `?from=${from}` : ""}`),
    /** @type {(choice: PuzzleChoice) => Promise<Puzzle>} */
    puzzle: (choice) => call(`/puzzle?${query(choice)}`),

    /** @type {(wish: Wish & Clocks & {mark: Mark, name: string, grace_seconds: number}) => Promise<Seated>} */
    newRoom: (wish) => call("/rooms", wish),
    /** @type {(wish: Wish & Guest) => Promise<Seated>} */
    match: (wish) => call("/rooms/match", wish),
    /** @type {(token: string) => Promise<unknown>} */
    cancelMatch: (token) => call("/rooms/match/cancel", { token }),
    /** @type {(code: string, seat?: {token: string}) => Promise<Room>} With a seat, it shows that its player is there. */
    room: (code, seat) => call(room(code), undefined, seat?.token),
    /** @type {(code: string, comments: boolean) => Promise<string>} */
    roomSgf: (code, comments) => call(`${room(code)}/game.sgf?comments=${comments}`),
    /** @type {(code: string, guest: Guest) => Promise<Seated>} */
    join: (code, guest) => call(`${room(code)}/join`, guest),
    /** @type {(code: string, seat: {token: string}, action: Action, fields?: ActionFields) => Promise<Room>} */
    act: (code, { token }, action, fields = {}) => call(`${room(code)}/${action}`, fields, token),
    /** @type {(code: string, token: string) => boolean} Works while the page closes. */
    leaveUnheard: (code, token) => navigator.sendBeacon(`${SERVER}v1${room(code)}/leave`, JSON.stringify({ token })),
    /** @type {(token: string) => boolean} So does this. */
    cancelMatchUnheard: (token) => navigator.sendBeacon(`${SERVER}v1/rooms/match/cancel`, JSON.stringify({ token })),
    /** @type {(code: string) => AsyncGenerator<Room>} */
    follow: (code) => snapshots(`${SERVER}v1${room(code)}/events`, signal),
  };
}

/**
 * Yields the room as it changes, until the stream ends or breaks.
 * It uses fetch because EventSource shows neither why a stream failed nor its keep-alives.
 *
 * @param {string} url
 * @param {AbortSignal} signal
 */
async function* snapshots(url, signal) {
  const connection = controllerUnder(signal);
  const watchdog = () => setTimeout(() => connection.abort(), STREAM_SILENCE_MS);
  let silence = watchdog();
  try {
    const { body } = await accepted(await fetch(url, { signal: connection.signal }));
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk; (chunk = (await reader?.read())?.value);) {
      clearTimeout(silence);
      silence = watchdog();
      const events = (unfinished + chunk).split("\n\n");
      unfinished = events.pop() ?? "";
      for (const lines of events.map((event) => event.split("\n"))) {
        const data = lines.find((line) => line.startsWith("data: "));
        if (data && lines.includes("event: room")) yield JSON.parse(data.slice("data: ".length));
      }
    }
  } finally {
    clearTimeout(silence);
    connection.abort();
  }
}

// Starts Swagger UI. No room exists in advance, so the room examples borrow the one opened last.

const EXAMPLE_ROOM = "/v1/rooms/K7QF2M9X";

/** @type {import("./api.js").Seated | undefined} */
let opened;

/**
 * Swagger UI shows an answer only once it is complete, so a stream is cut after its first event.
 *
 * @param {string} url
 * @param {RequestInit} request
 */
async function firstEvent(url, request) {
  const response = await fetch(url, request);
  const reader = response.body?.getReader();
  const first = await reader?.read();
  await reader?.cancel();
  return new Response(first?.value, response);
}

/**
 * A room of five in a row in which a bot has placed three stones, for the examples that the usual room does not fit.
 *
 * @returns {Promise<import("./api.js").Seated>}
 */
async function openClubRoom() {
  const rooms = new URL("../../v1/rooms", import.meta.url);
  const body = JSON.stringify({ variant: "exact_five", opening: "swap2", mark: "O", bot: "easy" });
  const seated = await (await fetch(rooms, { method: "POST", body })).json();
  let room = seated.room;
  while (room?.version === 1) {
    await new Promise((resolve) => setTimeout(resolve, 100));
    room = await (await fetch(`${rooms}/${room.code}`)).json();
  }
  return seated;
}

/** @param {{url: string, method?: string, headers: Record<string, string>, userFetch?: typeof firstEvent}} request */
async function useOpenedRoom(request) {
  if (request.url.endsWith("/events")) request.userFetch = firstEvent;
  if (!request.url.includes(EXAMPLE_ROOM)) return request;
  const needsFive = /\/(swap2|game\.sgf)/.test(request.url) && opened?.room.game.win_length !== 5;
  const seated = needsFive ? await openClubRoom() : opened;
  if (seated?.room) {
    request.url = request.url.replace(EXAMPLE_ROOM, `/v1/rooms/${seated.room.code}`);
    if (/\/(moves|resign|draw|takeback|rematch|leave|swap2)$/.test(request.url))
      request.headers.Authorization ??= `Bearer ${seated.seat.token}`;
  }
  return request;
}

/** @param {{status: number, url: string, text: string}} response */
function noteOpenedRoom(response) {
  if (response.status === 201 && response.url.endsWith("/v1/rooms")) opened = JSON.parse(response.text);
  return response;
}

/** @type {(config: object) => void} */
const startSwaggerUi = Reflect.get(globalThis, "SwaggerUIBundle");

startSwaggerUi({
  url: new URL("../../openapi.json", import.meta.url).href,
  dom_id: "#swagger-ui",
  deepLinking: true,
  // By default the document's address would be sent to an outside validator.
  validatorUrl: "none",
  requestInterceptor: useOpenedRoom,
  responseInterceptor: noteOpenedRoom,
});

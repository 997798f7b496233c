// Plays through openapi-fetch, with types from `openapi-typescript openapi.json --output schema.d.ts`.

import createClient from "openapi-fetch";
import type { components, paths } from "./schema.js";

type Problem = components["schemas"]["Problem"];

const api = createClient<paths>({ baseUrl: process.argv[2] });

function answer<T>({ data, error }: { data?: T; error?: Problem }): T {
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

let game = answer(await api.POST("/v1/games", { body: { size: 3 } }));
while (game.status === "in_progress") {
  const params = { path: { id: game.id } };
  const [cell] = answer(await api.GET("/v1/games/{id}/analysis", { params })).best_moves;
  game = answer(await api.POST("/v1/games/{id}/moves", { params, body: { cell, bot_move: "hard" } }));
}
console.log(`${game.status} after ${game.moves.length} moves`);

const analysis = answer(await api.GET("/v1/analysis", { params: { query: { board: "X---O---X" } } }));
const blunder = analysis.moves.find((move) => move.verdict === "blunder");
console.log("best moves:", ...analysis.best_moves);
console.log(`cell ${blunder?.cell}: ${blunder?.outcome} in ${blunder?.plies}`);

const { error } = await api.POST("/v1/games/{id}/bot-move", { params: { path: { id: game.id } } });
console.log(`refused: ${error?.code}`);

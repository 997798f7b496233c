// The time that is left for a move.

import { serverNow } from "./api.js";
import { find, reveal, write } from "./dom.js";

const URGENT_SECONDS = 5;

/** @param {string | null} deadline */
export function showClock(deadline) {
  reveal({ "#clock": deadline });
  if (!deadline) return;
  const seconds = Math.max(Math.round((Date.parse(deadline) - serverNow()) / 1000), 0);
  const minutes = Math.floor(seconds / 60);
  const text = minutes < 100 ? `${minutes}:${String(seconds % 60).padStart(2, "0")}` : `${Math.round(minutes / 60)} h`;
  write("#clock", text);
  find("#clock").classList.toggle("urgent", seconds <= URGENT_SECONDS);
}

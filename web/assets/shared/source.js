// Where the page's answers come from: the server. The static site has another file in this one's place.

import { previewOf } from "../api.js";

export { client } from "../api.js";

export const ABOUT_LINKS = "In a chat, it shows the board as it stands.";

/** @param {string} address Of a game on this page. */
export function linkTo(address) {
  const { searchParams: settings } = new URL(address);
  const link = new URL(previewOf(settings.get("game") ?? ""));
  settings.delete("game");
  link.search = settings.toString();
  return link.href;
}

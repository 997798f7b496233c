// The server's sentences speak of X and O. To a visitor who plays alone, they are "you" and "the bot".

import { capitalised } from "./words.js";

/** @import { Mark } from "../api.js" */
/** @typedef {(text: string) => string} Voice Never give it a player's name, which may hold an X. */

/** A mark, with what must agree with it. */
const MENTION = /\b([XO])\b(?:(['’]s)|(,? (?:who |now |never )?)(has|was|plays|needs|wins|completes|leads)\b)?/g;

/** @param {string} verb In the third person. */
const saidToYou = (verb) => ({ has: "have", was: "were" })[verb] ?? verb.slice(0, -1);

/**
 * @param {Mark | undefined} you Without one, the marks stay.
 * @param {string} [other]
 * @returns {Voice}
 */
export function voiceFor(you, other = "the bot") {
  if (!you) return (text) => text;
  return (text) =>
    text.replace(MENTION, (_, mark, possessive = "", gap = "", verb = "", offset) => {
      let words = `${other}${possessive}${gap}${verb}`;
      if (mark === you) words = possessive ? "your" : `you${gap}${saidToYou(verb)}`;
      const beginsSentence = /(^|[.!?] )$/.test(text.slice(0, offset));
      return beginsSentence ? capitalised(words) : words;
    });
}

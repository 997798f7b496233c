// The invite that a host sees until the guest arrives.

import { addressOf } from "../../shared/address.js";
import { copyLink } from "../../shared/clipboard.js";
import { find, write } from "../../shared/dom.js";

/** @import { Room } from "../../api.js" */

const link = find("#invite-link", HTMLInputElement);

/** @param {Room} room */
export function fillInvite({ code }) {
  write("#invite-code", code);
  write("#copied", "Send the link, or read out the code.");
  link.value = addressOf({ room: code });
}

find("#copy").addEventListener("click", async () => write("#copied", await copyLink(link)));

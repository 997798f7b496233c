// The engine's thread in a browser.

import { replyTo } from "./replies.js";

onmessage = ({ data }) => postMessage(replyTo(data));

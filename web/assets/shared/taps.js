// Keeps the second half of a double tap, or a held key, from landing on whatever comes next.

const ECHO_MS = 500;
const ECHO_PIXELS = 40;

/** @type {{control: Element, x: number, y: number, at: number} | null} */
let tap = null;
/** @type {{control: EventTarget | null, at: number} | null} */
let stroke = null;

let hasPointed = false;
let settling = 0;

/** For a moment, nothing on a new screen reacts to the pointer. A slider or a field needs no click to react. */
export function settle() {
  if (!hasPointed) return;
  document.body.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => document.body.classList.remove("settling"), ECHO_MS);
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {MouseEvent} event */
function guardTap(event) {
  const { target, clientX: x, clientY: y, timeStamp: at } = event;
  // A click with no count comes from a key.
  if (event.detail === 0 || !(target instanceof Element)) return;
  if (tap && at - tap.at < ECHO_MS && Math.hypot(x - tap.x, y - tap.y) < ECHO_PIXELS) {
    const spotHasChanged = !tap.control.contains(document.elementFromPoint(tap.x, tap.y));
    if (spotHasChanged) return swallow(event);
  }
  tap = { control: target.closest("button, label, a") ?? target, x, y, at };
}

/** @param {MouseEvent} event A press on the bare page would take the focus from the new screen. */
function keepFocus(event) {
  const isBare = event.target === document.body || event.target === document.documentElement;
  if (isBare && document.body.classList.contains("settling")) event.preventDefault();
}

/** @param {KeyboardEvent} event */
function guardKey(event) {
  const { key, target: control, timeStamp: at } = event;
  const presses = key === "Enter" || (key === " " && control instanceof HTMLButtonElement);
  const focusHasMoved = stroke && at - stroke.at < ECHO_MS && control !== stroke.control;
  if (presses && (event.repeat || focusHasMoved)) return swallow(event);
  stroke = presses ? { control, at } : null;
}

addEventListener("pointerdown", () => (hasPointed = true), true);
addEventListener("mousedown", keepFocus, true);
addEventListener("click", guardTap, true);
addEventListener("keydown", guardKey, true);

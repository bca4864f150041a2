// Keyboard shortcuts for the GM, and ignoring accidental double taps.

import { redo, undo } from "../table/log.js";
import { toast } from "./dialogs.js";
import { closest, find } from "./dom.js";
import { view } from "./view.js";
import { t } from "./words.js";

// Milliseconds and pixels.
const DOUBLE_TAP = { within: 400, near: 24 };
// On a button that is meant to be tapped again and again, only a tap this soon is taken for a slip.
const BOUNCE = 120;
/** @type {Record<string, number | undefined>} */
export const ARROWS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** The second tap of two is nothing, whatever the first has moved under the finger. Nor is a held key. */
export function ignoreDoubleTaps() {
  /** @type {MouseEvent | null} */
  let first = null;
  /** @param {Event} event */
  const swallow = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (!event.detail) return;
    const near = first && Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < DOUBLE_TAP.near;
    const button = closest("[data-repeats]", event);
    const again = button && first && button === closest("[data-repeats]", first);
    const soon = first && event.timeStamp - first.timeStamp < (again ? BOUNCE : DOUBLE_TAP.within);
    if (near && soon) {
      swallow(event);
      if (again) toast(t("A double tap counts as one.", "Двойное нажатие считается за одно."));
    } else first = closest("button", event) ? event : null;
  };
  addEventListener("click", onclick, true);
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && swallow(event), true);
}

/** @param {HTMLElement | null | undefined} row Its button. */
function open(row) {
  row?.focus();
  row?.click();
}

/**
 * Open the next row, or the one before.
 * @param {number} step
 */
function toNextRow(step) {
  const all = [...document.querySelectorAll(".roster button")].filter((each) => each instanceof HTMLElement);
  const rows = all.filter((each) => each.matches(".who") && !each.closest("details:not([open])"));
  const place = rows.findIndex((row) => row.getAttribute("aria-pressed") === "true");
  open(rows.at((place + step) % rows.length));
}

/** @type {Record<string, (() => void) | undefined>} By place on the keyboard, so that a Russian layout changes nothing. */
const KEYS = {
  Slash: () => find(".command input")?.focus(),
  // Not the ward's, whose first button is a rest.
  KeyN: () => find(".table .toolbar button")?.click(),
  KeyM: () => open(find(".roster .living h3:not([data-hero]) .who")),
  KeyH: () => find(".roster [data-open] > .square")?.click(),
  KeyA: () => find('.spotlight [data-kind="attacks"] .move:not([data-spent])')?.click(),
  KeyS: () => (find('.spotlight [data-kind="spells"] .move') ?? find(".spotlight .move"))?.focus(),
};

export function listenToKeys() {
  addEventListener("keydown", (event) => {
    if (event.altKey || closest("input, select, textarea", event)) return;
    if (document.querySelector("dialog")) return;
    const [control, step, act] = [event.ctrlKey || event.metaKey, ARROWS[event.code], KEYS[event.code]];
    // In the panel and the log, the arrows scroll.
    if (!control && step && find(".roster") && !closest(".spotlight, .side", event)) toNextRow(step);
    else if (event.repeat || !view.me.gm) return;
    else if (control && event.code === "KeyZ") (event.shiftKey ? redo : undo)();
    else if (!control && act) act();
    else return;
    event.preventDefault();
  });
}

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
const ARROWS = { ArrowRight: 1, ArrowLeft: -1 };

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

/**
 * Move the focus to the first action of the next card, or of the one before.
 * @param {number} step
 */
function toNextCard(step) {
  const cards = [...document.querySelectorAll(".party article")].filter((card) => firstAction(card));
  const place = cards.findIndex((card) => card.contains(document.activeElement));
  firstAction(cards.at(place < 0 ? Math.min(step, 0) : (place + step) % cards.length))?.focus();
}

/** @param {Element} [card] */
const firstAction = (card) => card && find(":scope > .actions button, button.face", card);

export const toMonsters = () => find(".groups button.face")?.focus();

/** The first attack of whoever has the turn. */
function attack() {
  const card = find(".party [aria-current]")?.closest(".card");
  if (card) find(".attacks button", card)?.click();
}

/** They go by place on the keyboard, so that a Russian layout changes nothing. */
export function listenToKeys() {
  addEventListener("keydown", (event) => {
    if (event.repeat || event.altKey || closest("input, select, textarea", event)) return;
    if (document.querySelector("dialog") || !view.me.gm) return;
    const control = event.ctrlKey || event.metaKey;
    if (control && event.code === "KeyZ") (event.shiftKey ? redo : undo)();
    else if (!control && event.code === "Slash") find(".command input")?.focus();
    else if (!control && event.code === "KeyN") find(".toolbar button")?.click();
    else if (!control && event.code === "KeyM") toMonsters();
    else if (!control && event.code === "KeyA") attack();
    else if (!control && ARROWS[event.code] && find(".party")) toNextCard(ARROWS[event.code] ?? 0);
    else return;
    event.preventDefault();
  });
}

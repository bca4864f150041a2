// The list of everyone beside the panel of one of them: whoever acts, until another row is tapped.

import { find, h } from "../base/dom.js";
import { view } from "../base/view.js";
import { drawPanel, openPanel } from "./panel.js";
import { inOrder, isDead, roster } from "./roster.js";

// As in table.css: below this there is room for one column.
const narrow = matchMedia("(max-width: 47.99rem)");

/** @param {boolean} withTurnOnTop Whether a narrow screen has the panel of whoever acts above the list. */
export function board(withTurnOnTop) {
  /** @type {string | undefined} */
  let tapped;
  let moment = "";
  const slot = h(".spotlight");
  const list = roster((name) => {
    if (narrow.matches) return openPanel(name);
    tapped = name;
    update();
  });
  const usual = () => view.table.turn ?? view.me.character ?? inOrder().find((card) => !isDead(card))?.name;
  const update = () => {
    const { cards, things, turn, clock } = view.table;
    // A lone fighter's next turn differs only by the clock.
    const now = turn ? `${turn} ${clock}` : "";
    const isThere = cards.some(({ name }) => name === tapped) || things.some(({ key }) => key === tapped);
    const newTurn = turn !== null && now !== moment;
    if (newTurn || !isThere) tapped = undefined;
    moment = now;
    const open = narrow.matches ? (withTurnOnTop && turn) || undefined : (tapped ?? usual());
    if (find("article", slot)?.getAttribute("aria-label") !== open) slot.scrollTop = 0;
    list.update(open ?? usual());
    drawPanel(slot, open);
    if (newTurn && !narrow.matches) find("[aria-current]", list.element)?.scrollIntoView({ block: "nearest" });
  };
  narrow.addEventListener("change", update);
  return { element: h(".board", list.element, slot), update };
}

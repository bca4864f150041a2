// What hangs on something that only the table knows, as one tap on the form of the roll that it would change.

import { h, patch } from "../base/dom.js";
import { t } from "../base/words.js";
import { chip, group } from "./fields.js";

/** @param {string[]} chosen The keys that count from the start. */
export function circumstances(chosen) {
  const picked = new Set(chosen);
  const chips = h(".chips");
  const element = group(t("Count for this roll", "Учесть в этом броске"), chips);
  element.hidden = true;
  element.dataset.field = "circumstances";
  /** @param {Server.TermView} term */
  const draw = ({ key, label }) => {
    const oninput = () => (input.checked ? picked.add(key) : picked.delete(key));
    /** @type {HTMLInputElement} */
    const input = h("input", { type: "checkbox", value: key, checked: picked.has(key), oninput });
    return chip(input, label);
  };
  /** @param {Server.TermView[]} offered Those already picked are among them. */
  const show = (offered) => {
    element.hidden = !offered.length;
    patch(chips, offered, "key", draw);
  };
  return { element, show, read: () => [...picked] };
}

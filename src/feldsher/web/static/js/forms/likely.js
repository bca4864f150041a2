// A field's likeliest values as buttons, such as the spells on a sheet. Typing narrows them.

import { h, patch } from "../base/dom.js";

/**
 * @param {Record<string, Server.TermView[] | undefined>} likely By the character who acts, or under "" for anyone.
 * @param {HTMLInputElement} input
 * @param {(word: string) => void} onpick
 */
export function likelyList(likely, input, onpick) {
  const element = h(".chips.matches.likely");
  let terms = likely[""] ?? [];
  /** @param {Server.TermView & {pressed: boolean}} term */
  const button = ({ label, pressed }) =>
    h("button.key", { onclick: () => onpick(label), "aria-pressed": String(pressed) }, label.replace(/:$/, ""));
  const draw = () => {
    const typed = input.value.trim().toLowerCase();
    /** @param {Server.TermView} term */
    const isTyped = ({ key, label }) =>
      [key, label.toLowerCase()].includes(typed) || (label.endsWith(":") && typed.startsWith(label.toLowerCase()));
    // After a pick they all stay where they were, so that another is one tap away.
    const all = input.type === "number" || terms.some(isTyped);
    const fitting = terms.filter(({ label }) => all || label.toLowerCase().includes(typed));
    const marked = fitting.map((term) => ({ ...term, pressed: isTyped(term) }));
    patch(element, marked, "key", button);
  };
  input.addEventListener("input", draw);
  draw();
  return {
    element,
    /** @param {string} word */
    has: (word) => terms.some(({ key, label }) => word === key || word === label),
    /** @param {string} name */
    suit: (name) => {
      terms = likely[name] ?? likely[""] ?? [];
      draw();
    },
  };
}

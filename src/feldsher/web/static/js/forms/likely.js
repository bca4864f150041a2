// A field's likeliest values as buttons, such as the spells on a sheet. Typing narrows them.

import { h, patch, signalInput } from "../base/dom.js";
import { capital } from "../base/words.js";

/** @import {Field, Widget} from "./fields.js" */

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

/**
 * Buttons for what hangs on the rest of the form, as a spell's options do. Each fills its field's own box.
 * @param {(Widget & {field: Field})[]} widgets
 */
export function waysList(widgets) {
  const element = h(".fields.matches");
  /** @param {{key: string, terms: Server.TermView[]}} ways */
  const draw = ({ key, terms }) => {
    const made = widgets.find(({ field }) => field.key === key);
    const input = made?.element.querySelector("input");
    if (!made || !input) return h("");
    const list = likelyList({ "": terms }, input, (word) => {
      input.value = word === input.value ? "" : word;
      signalInput(input);
    });
    return h("fieldset.field.wide", h("legend.label", capital(made.field.about)), list.element);
  };
  /** @param {Server.PreviewView["ways"]} ways */
  const show = (ways) => {
    const listed = Object.entries(ways).map(([key, terms]) => ({ key, terms }));
    patch(element, listed, "key", draw);
  };
  return { element, show };
}

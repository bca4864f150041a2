// A list of monsters, each picked from the bestiary as its name is typed, and how many there are of each.

import { iconButton } from "../base/dialogs.js";
import { h, signalInput } from "../base/dom.js";
import { t } from "../base/words.js";
import { group } from "./fields.js";
import { matchList } from "./matches.js";

/** @import {Field, Widget} from "./fields.js" */

/**
 * @param {Field} field
 * @param {string[]} [values] Each as `kind` or `kind:count`.
 * @returns {Widget}
 */
export function foes(field, values = []) {
  /** @type {Map<string, HTMLInputElement>} */
  const counts = new Map();
  const list = h(".stack");
  /** @param {string} value */
  const add = (value) => {
    const [kind, typed = "1"] = value.replaceAll('"', "").split(":");
    const known = counts.get(kind);
    if (known) return known.stepUp();
    const about = t(`How many: ${kind}`, `Сколько: ${kind}`);
    const count = h("input", { type: "number", min: 1, max: 100, value: typed, "aria-label": about });
    const remove = () => {
      counts.delete(kind);
      row.remove();
      signalInput(list);
    };
    const row = h(".foe", h("b", kind), count, iconButton("close", t(`Remove: ${kind}`, `Убрать: ${kind}`), remove));
    counts.set(kind, count);
    list.append(row);
  };
  const placeholder = t("Add a foe: type its name", "Добавить врага по названию");
  const input = h("input", {
    type: "text",
    autocomplete: "off",
    placeholder,
    "aria-label": placeholder,
    oninput: (event) => event.stopPropagation(), // the question has not changed yet
  });
  const matches = matchList(field, input, (word) => {
    add(word);
    signalInput(list);
  });
  for (const value of values) add(value);
  const element = group(t("Foes", "Враги"), list, input, matches);
  element.dataset.field = field.key;
  return { element, read: () => [...counts].map(([kind, count]) => `${kind}:${count.value || 1}`) };
}

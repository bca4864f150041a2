// The widgets of a sheet. Each opens with what the sheet holds, and reads only what has been changed.

import { iconButton } from "../base/dialogs.js";
import { fill, h, labelled, newId, select, signalInput } from "../base/dom.js";
import { capital, t } from "../base/words.js";
import { chip, group, widget } from "./fields.js";

/** @import {Field} from "./fields.js" */
/** @import {Filled} from "./forms.js" */
/** @import {Piece} from "./sheet.js" */
/**
 * @typedef {{field: Field, cell: Server.CellView, dots: number, known: Filled,
 *   values: Server.SheetValues}} Place
 */

const SHORT_LIST = 6;

/**
 * @param {Place} place
 * @returns {Piece}
 */
export function cellWidget(place) {
  const { field, cell } = place;
  const isList = field.many && (field.widget === "choice" || field.lookup);
  const made = (cell.written ? tally : isList ? ticked : field.widget === "switch" ? toggle : single)(place);
  const showChange = () => {
    const changed = Object.values(made.read()).some((typed) => typed.length);
    made.element.toggleAttribute("data-changed", changed && Object.keys(place.values.single).length > 0);
  };
  made.element.dataset.field = field.key;
  made.element.addEventListener("input", showChange);
  showChange();
  return made;
}

/**
 * A value that the form was opened with is sent even if the sheet has it already, as in an amendment.
 * @param {Place} place
 * @param {string[]} typed
 * @param {string} [had]
 * @returns {Filled}
 */
const ifChanged = ({ field, known }, typed, had) => ({
  [field.key]: typed.filter((value) => value !== had || known[field.key]?.includes(value)),
});

/** @param {Place} place */
function toggle(place) {
  const { field, cell, known, values } = place;
  const had = values.single[field.key] ?? "no";
  const box = h("input", { type: "checkbox", checked: (known[field.key]?.[0] ?? had) === "yes" });
  const element = h("label.toggle", { title: capital(field.about) }, box, h("span", cell.caption));
  return { element, read: () => ifChanged(place, [box.checked ? "yes" : "no"], had) };
}

/** @param {Place} place */
function single(place) {
  const { field, cell, dots, known, values } = place;
  const had = values.single[field.key];
  const shown = known[field.key] ?? (had ? [had] : []);
  if (field.widget === "choice") {
    const options = (field.options ?? []).map(({ key, label }) => [key, label]);
    const list = select(had ? options : [["", "—"], ...options], shown[0] ?? "");
    const element = labelled(cell.caption, list);
    element.classList.toggle(
      "broad",
      options.some(([, label]) => label.length > 4),
    );
    return { element, read: () => ifChanged(place, [list.value].filter(Boolean), had) };
  }
  const { element, read } = widget({ ...field, about: cell.caption, default: cell.usual ?? had }, shown);
  const input = element.querySelector("input");
  element.title = capital(field.about);
  element.classList.toggle("with-keys", field.widget === "dice");
  // A figure is replaced far more often than it is added to.
  if (field.widget === "number") input?.addEventListener("focus", () => input.select());
  if (input && dots) input.before(dotsFor(input, dots));
  return { element, read: () => ifChanged(place, read(), had) };
}

/**
 * They are for the eye and the pointer. The box beside them takes the keyboard, and any higher number.
 * @param {HTMLInputElement} input
 * @param {number} length
 */
function dotsFor(input, length) {
  const count = () => Number(input.value || input.placeholder);
  const dots = Array.from({ length }, (_, place) => {
    const onclick = () => {
      input.value = String(count() === place + 1 ? place : place + 1);
      signalInput(input);
    };
    return h("i", { onclick });
  });
  const show = () => {
    for (const [place, dot] of dots.entries()) dot.classList.toggle("on", place < count());
  };
  input.addEventListener("input", show);
  show();
  return h("span.dots", { "aria-hidden": "true" }, dots);
}

/**
 * A list, such as the resistances, in which what the sheet has is ticked. A long one is folded under what is ticked.
 * @param {Place} place
 */
function ticked({ field, cell, known, values }) {
  const held = values.lists[field.key] ?? [];
  const [added, removed] = [known[field.key] ?? [], known[cell.removed_by] ?? []];
  const search = field.lookup ? widget({ ...field, about: cell.caption }, added) : null;
  const listed = search
    ? []
    : [...added.map((key) => [key, key]), ...(field.options ?? []).map((o) => [o.key, o.label])];
  const labels = new Map([...listed, ...held.map(({ key, name }) => [key, name])].map(([key, label]) => [key, label]));
  const has = (/** @type {string} */ key) => held.some((each) => each.key === key);
  const boxes = [...labels.keys()].map((value) =>
    h("input", { type: "checkbox", value, checked: added.includes(value) || (has(value) && !removed.includes(value)) }),
  );
  const chips = h(
    ".chips",
    boxes.map((box) => chip(box, labels.get(box.value))),
  );
  const keys = (/** @type {boolean} */ checked) =>
    boxes.filter((box) => box.checked === checked).map((box) => box.value);
  const read = () => {
    const gained = search?.read() ?? keys(true).filter((key) => !has(key) || added.includes(key));
    const lost = keys(false).filter((key) => has(key) || removed.includes(key));
    const stillRemoved = removed.filter((key) => !labels.has(key));
    return { [field.key]: gained, ...(cell.removed_by && { [cell.removed_by]: [...lost, ...stillRemoved] }) };
  };
  if (search) {
    if (held.length) search.element.querySelector("label")?.after(chips);
    return { element: search.element, read };
  }
  if (boxes.length <= SHORT_LIST) {
    const element = group(cell.caption, chips);
    element.hidden = !boxes.length;
    return { element, read };
  }
  const inWords = h("span.held");
  const show = () =>
    fill(
      inWords,
      keys(true)
        .map((key) => labels.get(key))
        .join(", ") || "—",
    );
  show();
  const summary = h("summary", h("span.label", cell.caption), " ", inWords);
  return { element: h("details.wide.sheet-list", { oninput: show }, summary, chips), read };
}

/**
 * Words that each have a number, such as classes or tokens: a box for each that the sheet has, and rows for more.
 * @param {Place} place
 */
function tally({ field, cell, known, values }) {
  const held = values.lists[field.key] ?? [];
  const offered = (field.options ?? field.likely?.[""] ?? []).filter(({ key }) => !held.some((had) => had.key === key));
  const options = offered.map(({ key, label }) => [key, capital(label.replace(/:$/, ""))]);
  const pattern = new RegExp(
    `^${cell.written.replace("{word}", "(?<word>.+)").replace("{number}", "(?<number>-?\\d*)")}$`,
  );
  const given = (known[field.key] ?? []).map((typed) => typed.match(pattern)?.groups ?? { word: typed, number: "" });
  /** @type {(word: string, number: string) => string} */
  const written = (word, number) => cell.written.replace("{number}", number).replace("{word}", () => word);
  /** @type {(value: string, label?: string) => HTMLInputElement} */
  const numberBox = (value, label) => {
    const { least = 0, most } = field.amount ?? {};
    const inputmode = least < 0 ? null : "numeric";
    return h("input", { type: "number", value, min: least, max: most, inputmode, "aria-label": label });
  };

  /** @type {Set<() => string | false>} */
  const rows = new Set();
  const boxes = held.map(({ key, name, number, most }) => {
    const typed = given.find(({ word }) => word === key);
    const input = numberBox(typed?.number ?? String(number));
    const changed = () => Boolean(typed) || input.value !== String(number);
    rows.add(() => Boolean(input.value) && changed() && written(key, input.value));
    return h("label.counted", h("span", capital(name)), input, most !== null && h("small", `/ ${most}`));
  });

  const [added, suggestions] = [h(".sheet-rows"), newId()];
  const addRow = ({ word = "", number = "" } = {}) => {
    const unlisted = word && !options.some(([key]) => key === word) ? [[word, word]] : [];
    const which = cell.own_words
      ? h("input", { type: "text", value: word, list: suggestions, autocomplete: "off" })
      : select([["", "—"], ...unlisted, ...options], word);
    which.setAttribute("aria-label", cell.caption);
    const amount = numberBox(number, `${cell.caption}: ${t("number", "число")}`);
    // Half a row is the browser's to point out.
    const needBoth = () => {
      amount.required = Boolean(which.value.trim());
      which.required = Boolean(amount.value);
    };
    const read = () => Boolean(which.value.trim() && amount.value) && written(which.value.trim(), amount.value);
    const remove = () => {
      rows.delete(read);
      row.remove();
      signalInput(added);
    };
    const row = h(
      ".sheet-row",
      { oninput: needBoth },
      which,
      amount,
      iconButton("close", t("Remove", "Убрать"), remove),
    );
    rows.add(read);
    added.append(row);
    return which;
  };
  for (const each of given) if (!held.some(({ key }) => key === each.word)) addRow(each);
  // A newcomer's class is the first thing to fill in, so its row stands ready.
  if (!rows.size && field.likely && !Object.keys(values.single).length) addRow();
  const another = h("button.link", { onclick: () => addRow().focus() }, t("+ more", "+ ещё"));
  const datalist =
    cell.own_words &&
    h(
      "datalist",
      { id: suggestions },
      options.map(([, value]) => h("option", { value })),
    );
  const element = group(cell.caption, h(".sheet-tally", boxes, added, options.length > 0 && another), datalist);
  element.hidden = !(rows.size || options.length);
  return { element, read: () => ({ [field.key]: [...rows].flatMap((read) => read() || []) }) };
}

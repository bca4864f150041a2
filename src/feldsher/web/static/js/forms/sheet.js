// The form of `add` or `set`, drawn as a character's sheet with a tab for each section.

import { call, newestOnly, query } from "../base/api.js";
import { complaint } from "../base/dialogs.js";
import { fill, find, h, labelled, select, signalInput } from "../base/dom.js";
import { at } from "../base/view.js";
import { t } from "../base/words.js";
import { cellWidget } from "./cells.js";
import { widget } from "./fields.js";

/** @import {Field} from "./fields.js" */
/** @import {Filled, Inputs} from "./forms.js" */
/** @typedef {{element: HTMLElement, read: () => Filled}} Piece */

/** @type {Server.SheetValues} */
const BLANK = { single: {}, lists: {} };

/**
 * @param {Server.FormView} form
 * @param {Filled} known
 * @param {{extras: Field[], section?: string | null, amend?: number}} more
 *   The page's own fields, the section to open at, and the entry that is being amended.
 * @returns {Inputs}
 */
export function sheet(form, known, { extras, section, amend }) {
  const [tabs, page] = [h(".sheet-tabs", { role: "group", "aria-label": t("Sections", "Разделы") }), h(".content")];
  const subject = form.own ?? "name";
  const whose = form.edits ? form.fields.find(({ key }) => key === subject) : undefined;
  const fields = [...form.fields.filter((field) => field !== whose), ...extras];
  let [given, wanted] = [known, section];
  /** @type {(() => Filled) | null} */
  let readSheet = null;

  /** @param {string | null | undefined} key */
  const mark = (key) => {
    for (const tab of tabs.querySelectorAll("button")) tab.setAttribute("aria-current", String(tab.value === key));
  };
  /** @param {string} key */
  const goTo = (key) => {
    const part = find(`[data-section="${key}"]`, page);
    if (!part) return;
    wanted = key;
    page.scrollTop += part.getBoundingClientRect().top - page.getBoundingClientRect().top;
    // Someone who is going through the names with the arrow keys stays among them.
    if (document.activeElement !== list) part.focus({ preventScroll: true });
    mark(key);
  };
  // The last sections cannot reach the top, so the one that was asked for stays marked while it is wholly in view.
  page.addEventListener("scroll", () => {
    const { top, bottom } = page.getBoundingClientRect();
    const parts = [...page.querySelectorAll("section")].map((part) => ({
      key: part.dataset.section,
      box: part.getBoundingClientRect(),
    }));
    const whole = parts.some(({ key, box }) => key === wanted && box.top > top - 2 && box.bottom < bottom + 2);
    if (!whole) wanted = parts.find(({ box }) => box.bottom > top + 24)?.key ?? wanted;
    mark(wanted);
  });

  /** @param {Server.SheetValues} values */
  const draw = (values) => {
    const drawn = drawSheet(form, fields, given, values);
    readSheet = drawn.read;
    fill(page, drawn.element);
    const tab = (/** @type {Server.SheetSectionView} */ { key, title }) =>
      h("button", { value: key, onclick: () => goTo(key) }, title);
    fill(tabs, form.sections.map(tab));
    mark(form.sections[0].key);
  };
  const load = newestOnly(
    async (/** @type {string} */ name) =>
      name ? call("GET", at(`/sheet-values${query({ action: form.action, name, before: amend })}`)) : null,
    (values, refusal) => {
      if (!values) return void fill(page, refusal && complaint(refusal));
      draw(values);
      if (wanted) goTo(wanted);
      signalInput(page);
    },
  );
  /** @param {string} name */
  const turnTo = (name) => {
    // An amendment may be meant for someone else. Otherwise what was typed belongs to the sheet that it was typed on.
    const { [subject]: _, ...changes } = amend || !readSheet ? read() : {};
    given = { ...changes, ...(name && { [subject]: [name] }) };
    readSheet = null;
    fill(tabs);
    fill(page);
    load(name);
    signalInput(page);
  };
  const read = () => readSheet?.() ?? given;

  const names = (whose?.options ?? []).map(({ key, label }) =>
    whose?.dead?.includes(key) ? [key, label, t("The dead", "Погибшие")] : [key, label],
  );
  names.sort((one, other) => one.length - other.length);
  const nobody = known[subject] ? [] : [["", t("Choose…", "Выберите…")]];
  const list = whose && select([...nobody, ...names], known[subject]?.[0], turnTo);
  const head = list && h(".sheet-head", { "data-field": subject }, labelled(t("Whose sheet", "Чей лист"), list));
  if (!form.edits) draw(BLANK);
  const opened = () => {
    if (!form.edits) return void (wanted && goTo(wanted));
    if (known[subject]) load(known[subject][0]);
    else list?.focus();
  };
  return { element: h(".sheet-body", h(".sheet-side", head, tabs), page), read, offer: () => {}, opened };
}

/**
 * Only what differs from `values` is read, so that a change made meanwhile on another screen is left alone.
 * @param {Server.FormView} form
 * @param {Field[]} fields
 * @param {Filled} known
 * @param {Server.SheetValues} values
 */
function drawSheet(form, fields, known, values) {
  /** @type {Piece[]} */
  const pieces = [];
  const placed = new Set();
  /** @type {(cell: Server.CellView, dots: number) => HTMLElement | undefined} */
  const drawCell = (cell, dots) => {
    const field = fields.find(({ key }) => key === cell.key);
    if (!field) return undefined;
    const piece = cellWidget({ field, cell, dots, known, values });
    pieces.push(piece);
    placed.add(cell.key).add(cell.removed_by);
    return piece.element;
  };
  /** @param {Server.BlockView} block */
  const drawBlock = ({ layout, title, cells, dots }) => {
    const drawn = cells.map((cell) => drawCell(cell, dots));
    if (layout === "dots") return h("fieldset.sheet-dots", h("legend", title), drawn);
    if (layout !== "folded") return [title && h("p.label", title), h(`.sheet-${layout}`, drawn)];
    const open = cells.some(({ key }) => known[key] || values.lists[key]?.length);
    return h("details.sheet-folded", { open }, h("summary.label", title), h(".sheet-lines", drawn));
  };
  const sections = form.sections.map(({ key, title, blocks }) =>
    h("section", { "data-section": key, tabindex: -1, "aria-label": title }, h("h3", title), blocks.map(drawBlock)),
  );

  const rare = fields.filter(({ key }) => !placed.has(key));
  const others = rare.map((field) => {
    const { element, read } = widget({ ...field, edits: form.edits }, known[field.key]);
    pieces.push({ element, read: () => ({ [field.key]: read() }) });
    return element;
  });
  const open = rare.some(({ key }) => known[key]);
  const more = h("details.more", { open }, h("summary", t("More options", "Дополнительно")), h(".fields", others));

  const unasked = Object.entries(known).filter(([key]) => !placed.has(key) && !rare.some((each) => each.key === key));
  const cells = form.sections.flatMap(({ blocks }) => blocks.flatMap((block) => block.cells));
  const read = () => {
    /** @type {Filled} */
    const filled = Object.fromEntries(unasked);
    for (const [key, typed] of pieces.flatMap((piece) => Object.entries(piece.read())))
      filled[key] = [...new Set([...(filled[key] ?? []), ...typed])];
    // What moves between two lists that share a field for removing is not removed.
    for (const { key, removed_by } of cells)
      if (filled[removed_by]) filled[removed_by] = filled[removed_by].filter((word) => !filled[key]?.includes(word));
    return Object.fromEntries(Object.entries(filled).filter(([, typed]) => typed.length));
  };
  return { element: [sections, more], read };
}

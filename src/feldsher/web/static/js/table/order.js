// The order of turns as a list to rearrange, with a box for each one's initiative.

import { button, iconButton } from "../base/dialogs.js";
import { fill, h, signalInput } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { view, whileShown } from "../base/view.js";
import { t } from "../base/words.js";

/** @typedef {{names: string[], roll: boolean, whole: boolean}} Ordered The fields of `order`. A name may have `=TOTAL`. */
/** @typedef {{name: string, total: string}} Row */

const WITH_TOTAL = /^(.+)=(-?\d+)$/;

/**
 * Follow a finger or the mouse. It is the neighbours that move, since a row that left the page would lose the finger.
 * @param {HTMLElement} row
 * @param {PointerEvent} start
 */
function drag(row, start) {
  start.preventDefault();
  const done = new AbortController();
  /** @param {Element} other */
  const middle = (other) => other.getBoundingClientRect().top + other.clientHeight / 2;
  /** @param {PointerEvent} event */
  const follow = ({ clientY }) => {
    while (row.previousElementSibling && clientY < middle(row.previousElementSibling))
      row.after(row.previousElementSibling);
    while (row.nextElementSibling && clientY > middle(row.nextElementSibling)) row.before(row.nextElementSibling);
    row.scrollIntoView({ block: "nearest" });
  };
  const drop = () => {
    done.abort();
    row.classList.remove("dragged");
    signalInput(row);
  };
  row.classList.add("dragged");
  addEventListener("pointermove", follow, { signal: done.signal });
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, drop, { signal: done.signal });
}

/**
 * The rows to open with: the order as it stands, with whatever an entry or a button says on top of it.
 * @param {Server.EntrantView[]} entrants
 * @param {Ordered} given
 * @returns {{rows: Row[], forSome: boolean}} `forSome` is true if the rows are only those to roll for, and no order.
 */
function opening(entrants, { names, roll, whole }) {
  const named = names.map((entry) => {
    const [, name, total] = (entrants.some(({ name }) => name === entry) ? null : entry.match(WITH_TOTAL)) ?? [];
    return { name: name ?? entry, total: total ?? "" };
  });
  const someBare = named.some(({ total }) => !total);
  if (whole || (roll && someBare)) return { rows: named, forSome: !whole };
  const inOrder = entrants.filter((each) => each.takes_turns);
  const afresh = roll && inOrder.every(({ total, dead }) => dead || total !== null);
  /** @param {string} name */
  const row = (name) => {
    const had = afresh ? null : entrants.find((each) => each.name === name)?.total;
    return { name, total: named.find((each) => each.name === name)?.total || String(had ?? "") };
  };
  const listed = someBare ? named : [...inOrder, ...named];
  return { rows: [...new Set(listed.map(({ name }) => name))].map(row), forSome: false };
}

/**
 * Players roll on their phones while the list is open. A total goes into its box and its place, unless the GM typed one.
 * @param {HTMLElement} list
 * @param {Map<string, string>} totals Those of whoever is crossed out.
 */
function followTotals(list, totals) {
  const present = () => new Map(view.table.cards.map(({ name, initiative }) => [name, String(initiative ?? "")]));
  /** @param {string} name */
  const boxOf = (name) => [...list.querySelectorAll("input")].find((input) => input.dataset.name === name);
  let known = present();
  whileShown(list, () => {
    const [was, { order }] = [known, view.table];
    known = present();
    for (const [name, total] of [...known].filter(([name, total]) => total !== was.get(name))) {
      const box = boxOf(name);
      totals.set(name, total);
      if (!box?.parentElement || (box.value && box.value !== was.get(name))) continue;
      box.value = total;
      const next = order
        .slice(order.indexOf(name) + 1)
        .map(boxOf)
        .find(Boolean);
      if (order.includes(name)) list.insertBefore(box.parentElement, next?.parentElement ?? null);
      signalInput(list);
    }
  });
}

/**
 * @param {Server.FieldView} field
 * @param {Server.EntrantView[]} entrants
 * @param {Ordered} given
 * @param {boolean} isNow False if it is of an earlier entry.
 */
export function orderList(field, entrants, given, isNow) {
  const { rows: first, forSome } = opening(entrants, given);
  const [list, outside] = [h("ol.ordering"), h(".chips")];
  const rolls = h("input", { type: "checkbox", checked: given.roll });
  // One who is crossed out and brought back has the total that they had.
  const totals = new Map(entrants.map(({ name, total }) => [name, String(total ?? "")]));
  const rows = () =>
    [...list.querySelectorAll("input")].map((input) => ({ name: input.dataset.name ?? "", total: input.value }));
  /** @param {string} name */
  const comeBack = (name) =>
    button(`+ ${name}`, () => {
      list.append(row({ name, total: totals.get(name) ?? "" }));
      changed();
    });
  const changed = () => {
    const left = forSome ? [] : entrants.filter(({ name, dead }) => !dead && !rows().some((row) => row.name === name));
    const heading = left.length > 0 && h("p.label.due", t("With no turns:", "Без своих ходов:"));
    fill(
      outside,
      heading,
      left.map(({ name }) => comeBack(name)),
    );
    signalInput(list);
  };
  /** @param {Row} entrant */
  const row = ({ name, total }) => {
    /** @type {(drawing: string, words: string, act: () => void) => HTMLElement} */
    const tool = (drawing, words, act) => {
      const button = iconButton(drawing, `${name}: ${words}`, () => {
        act();
        changed();
      });
      button.toggleAttribute("data-repeats", drawing !== "close");
      return button;
    };
    const label = `${name}: ${t("initiative", "инициатива")}`;
    const input = h("input", { type: "number", value: total, "data-name": name, "aria-label": label });
    const leave = () => {
      totals.set(name, input.value);
      item.remove();
    };
    const item = h(
      "li",
      { class: entrants.some((each) => each.name === name && each.dead) && "routine" },
      h("span.handle", { onpointerdown: (event) => drag(item, event) }, icon("menu"), h("b", name)),
      input,
      !forSome && [
        tool(
          "up",
          t("earlier", "раньше"),
          () => item.previousElementSibling && item.after(item.previousElementSibling),
        ),
        tool("down", t("later", "позже"), () => item.nextElementSibling && item.before(item.nextElementSibling)),
        tool("close", t("leave out", "убрать"), leave),
      ],
    );
    return item;
  };
  fill(list, first.map(row));
  changed();
  if (isNow) followTotals(list, totals);
  const clear = () => {
    for (const input of list.querySelectorAll("input")) input.value = "";
    rolls.checked = true;
    changed();
  };
  const rolling = h(
    ".rolling",
    h(
      "label.toggle",
      { "data-field": "roll" },
      rolls,
      t("Roll for those with no total", "Бросить за тех, у кого нет итога"),
    ),
    button(t("Roll afresh for all", "Перебросить всем"), clear, { kind: "link" }),
  );
  const hint = forSome
    ? t("Type a total that you have rolled yourself.", "Если бросали сами, впишите итог.")
    : t(
        "Drag a name into place, or type an initiative: a new total takes its place by itself.",
        "Перетащите имя на нужное место или впишите инициативу: с новым итогом имя встанет на место само.",
      );
  /** @returns {Ordered} */
  const read = () => {
    const untouched = rolls.checked === given.roll && JSON.stringify(rows()) === JSON.stringify(first);
    // An entry that is amended in some other field stays the command that it was.
    if (untouched && (given.roll || given.names.length > 0)) return given;
    const names = rows().map(({ name, total }) => (total ? `${name}=${total}` : name));
    return { names, roll: rolls.checked && rows().some(({ total }) => !total), whole: !forSome };
  };
  const listed = h(".field.wide", { "data-field": field.key }, h("p.label", hint), list, outside);
  return { element: [listed, !forSome && rolling], read };
}

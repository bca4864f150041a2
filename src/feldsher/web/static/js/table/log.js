// The log, newest first, with undo and a filter.

import { call, newestOnly, query } from "../base/api.js";
import { attempt, button, iconButton } from "../base/dialogs.js";
import { h, patchOne, select } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { at, view } from "../base/view.js";
import { t } from "../base/words.js";
import { openForm } from "../forms/forms.js";
import { play } from "../forms/playing.js";
import { drawEntries } from "./entries.js";
import { showRecap } from "./recap.js";

const PAGE = 20;
const LARGEST_PAGE = 200;

export const undo = attempt(() => play({ action: "undo" }));
export const redo = attempt(() => play({ action: "redo" }));

/**
 * The filter by character.
 * @param {(name: string) => void} onfilter The name is empty for everyone.
 */
function filterByName(onfilter) {
  let chosen = "";
  const [filter, words] = [h(".filter"), t("Whose entries", "Чьи записи")];
  /** @param {string} name */
  const choose = (name) => {
    chosen = name;
    onfilter(name);
  };
  /** @param {string[]} names */
  const draw = (names) => {
    const list = select([["", t("Everyone", "Все")], ...names], chosen, choose);
    list.setAttribute("aria-label", words);
    return list;
  };
  const update = () => {
    const names = [...view.table.cards.map(({ name }) => name), ...view.table.things.map(({ key }) => key)];
    if (chosen && !names.includes(chosen)) choose("");
    patchOne(filter, names, draw);
  };
  return { element: filter, update };
}

export function logPanel() {
  let newest = 0;
  /** @type {Server.EntryView[]} */
  let older = [];
  let wanted = 0;
  // While the log is filtered, all of its entries are fetched, and none are the view's.
  let of = "";
  const list = h("ol.entries");
  const showMore = () => {
    wanted += 2 * PAGE;
    update();
  };
  const earlier = h("button", { onclick: showMore }, t("Earlier", "Раньше"));
  const empty = h("p.about", t("Nothing has happened yet.", "Пока ничего не произошло."));
  const draw = () => {
    const entries = of ? older : [...older.filter(({ entry }) => entry < view.log[0]?.entry), ...view.log];
    drawEntries(list, entries);
    earlier.hidden = entries.length < PAGE + wanted || entries[0].entry === 1;
    empty.hidden = entries.length > 0;
  };
  // An amendment can change any later entry, so the older ones on show are read again.
  const fetchOlder = newestOnly(
    async () => {
      /** @type {Server.EntryView[]} */
      const found = [];
      const [most, next] = of ? [PAGE + wanted, undefined] : [wanted, view.log[0]];
      while (found.length < most) {
        const count = Math.min(most - found.length, LARGEST_PAGE);
        const page = await call("GET", at(`/story${query({ count, of, before: (found[0] ?? next)?.entry })}`));
        if (!page.length) break;
        found.unshift(...page);
      }
      return found;
    },
    (found) => {
      older = found ?? older;
      draw();
    },
  );
  const filter = filterByName((name) => {
    [of, wanted, older] = [name, 0, []];
    fetchOlder();
  });
  const update = () => {
    filter.update();
    draw();
    if (wanted || of) fetchOlder();
    // The GM's own action is shown at once. An amendment or a player's action leaves the reader's place alone.
    const last = view.log.at(-1);
    if (last && last.entry > newest && last.kind === "action" && last.author === "GM") scroller.scrollTop = 0;
    newest = last?.entry ?? 0;
  };
  const tools = [
    view.forms.some(({ action }) => action === "note") &&
      button(t("Note", "Заметка"), () => openForm({ action: "note" }), { kind: "quiet" }),
    button(t("Recap", "Сводка"), () => showRecap(false), { kind: "quiet" }),
    view.me.gm && [
      h("button.quiet.undo", { onclick: undo, title: "Ctrl+Z" }, icon("undo"), h("span", t("Undo", "Отменить"))),
      iconButton("redo", t("Redo", "Вернуть"), redo),
    ],
  ];
  const scroller = h(".scroller", list, empty, earlier);
  return {
    element: h("section.log", h(".heading", h("h2.unseen", t("Log", "Журнал")), tools), filter.element, scroller),
    update,
  };
}

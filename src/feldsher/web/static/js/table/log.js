// The log, newest first, with undo and amend.

import { call, newestOnly, query } from "../base/api.js";
import { attempt, button, confirmed, iconButton, tell } from "../base/dialogs.js";
import { find, h, patch, patchOne, select } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { at, view } from "../base/view.js";
import { t } from "../base/words.js";
import { openForm } from "../forms/forms.js";
import { play } from "../forms/playing.js";
import { entryInFull, noteLines, readAloud } from "./notes.js";
import { showRecap } from "./recap.js";

// Pixels, with room for a phone's tabs.
const ENOUGH_TO_READ = 160;
const PAGE = 20;
const LARGEST_PAGE = 200;

export const undo = attempt(() => play({ action: "undo" }));
/** @param {number} entry */
export const undoEntry = (entry) => play({ action: "undo", fields: { entry } });
export const redo = attempt(() => play({ action: "redo" }));

/** @param {number} number */
async function amend(number) {
  const { form, fields, points } = await call("GET", at(`/log/${number}/form`));
  openForm({ action: form.action, fields, points }, { amend: number, form });
}

/** @param {Server.EntryView} entry */
async function strike({ entry, line }) {
  const title = t(`Strike out entry ${entry}?`, `Вычеркнуть запись ${entry}?`);
  const preview = await call("POST", at("/preview"), { action: "undo", fields: { entry } });
  const changes = preview.notes.map(({ who, text }) => (who ? `${who}: ${text}` : text));
  if (await confirmed(title, [line, ...changes], t("Strike out", "Вычеркнуть"))) await undoEntry(entry);
}

/** @param {number} number */
export async function showInFull(number) {
  const entry = await entryInFull(number);
  if (entry) tell(entry.line, noteLines(entry.notes));
  else tell(t(`There is no entry ${number}`, `Записи ${number} нет`));
}

/** @param {Server.EntryView & {undoable: boolean}} entry */
function entryItem(entry) {
  const number = entry.entry;
  const marks = [
    entry.author === "GM" ? null : entry.author,
    !entry.public && [
      icon("hidden"),
      entry.in_part ? t("players see part", "игрокам видна часть") : t("GM only", "только мастеру"),
    ],
    entry.struck && t("struck out", "вычеркнуто"),
    entry.amended_by && t("amended", "исправлено"),
  ];
  const editable = view.me.gm && entry.kind === "action" && !entry.struck;
  const tools = editable && [
    iconButton("edit", t(`Amend entry ${number}`, `Исправить запись ${number}`), () => amend(number)),
    iconButton("close", t(`Strike out entry ${number}`, `Вычеркнуть запись ${number}`), () => strike(entry)),
  ];
  const tags = marks.map((mark) => mark && [" ", h("span.tag", mark)]);
  /** @type {(words: string, handler: () => unknown) => HTMLElement} */
  const link = (words, handler) => button(words, handler, { kind: "link" });
  return h(
    "li.entry",
    { class: entry.struck && "struck", "data-entry": number },
    h(".title", h("span.number", number), h("p.line", h("code", entry.line), tags), tools),
    entry.was && entry.was !== entry.line && h("p.note", h("s", entry.was)),
    !entry.struck && [
      noteLines(entry.notes.slice(0, entry.abridged ? -1 : undefined)),
      entry.abridged && link(t("Every roll", "Все броски"), () => showInFull(number)),
      entry.aloud.length > 0 && link(t("Show the cards", "Показать карточки"), () => readAloud(entry.aloud)),
      entry.undoable &&
        h("button", { onclick: attempt(() => undoEntry(number)) }, icon("undo"), t("Take it back", "Отменить")),
    ],
  );
}

/**
 * @param {Element} list
 * @param {Server.EntryView[]} entries Oldest first.
 */
export function drawEntries(list, entries) {
  const marked = entries.map((entry) => ({ ...entry, undoable: entry.entry === view.undoable }));
  patch(list, marked.reverse(), "entry", entryItem);
}

/**
 * The filter by character, and the buttons for a note and the recap.
 * @param {(name: string) => void} onfilter The name is empty for everyone.
 */
function logTools(onfilter) {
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
  const element = h(
    ".log-tools",
    filter,
    view.forms.some(({ action }) => action === "note") &&
      h("button.quiet", { onclick: () => openForm({ action: "note" }) }, icon("edit"), t("Note", "Заметка")),
    h("button.quiet", { onclick: attempt(() => showRecap(false)) }, icon("ward"), t("Recap", "Сводка")),
  );
  return { element, update };
}

/**
 * Whether the start of an entry can be read just now, with no scrolling.
 * @param {number} number
 */
export function isInView(number) {
  const entry = find(`.entry[data-entry="${number}"]`);
  if (!entry?.offsetParent) return false;
  const { top, height } = entry.getBoundingClientRect();
  const edge = Math.max(
    entry.closest(".scroller")?.getBoundingClientRect().top ?? 0,
    find(".masthead")?.offsetHeight ?? 0,
  );
  return top >= edge - 1 && top + Math.min(height, ENOUGH_TO_READ) <= innerHeight;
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
  const filter = logTools((name) => {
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
  const tools = view.me.gm && [
    h("button.quiet", { onclick: undo, title: "Ctrl+Z" }, icon("undo"), t("Undo", "Отменить")),
    iconButton("redo", t("Redo", "Вернуть"), redo),
  ];
  const scroller = h(".scroller", list, empty, earlier);
  return {
    element: h("section.log", h(".heading", h("h2", t("Log", "Журнал")), tools), filter.element, scroller),
    update,
  };
}

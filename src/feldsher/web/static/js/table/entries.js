// An entry of the log: a sentence, a line for each whom it touched, and the arithmetic a tap away.

import { call } from "../base/api.js";
import { button, confirmed, iconButton, tell } from "../base/dialogs.js";
import { closest, find, h, patch } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { at, view } from "../base/view.js";
import { capital, t } from "../base/words.js";
import { openForm } from "../forms/forms.js";
import { play } from "../forms/playing.js";
import { entryInFull, noteLines, readAloud } from "./notes.js";

// Pixels.
const ENOUGH_TO_READ = 60;
// How many entries back a player's own result is still news.
const RECENT = 4;

/** @param {number} entry */
export const undoEntry = (entry) => play({ action: "undo", fields: { entry } });

/** @param {number} number */
async function amend(number) {
  const { form, fields, points } = await call("GET", at(`/log/${number}/form`));
  openForm({ action: form.action, fields, points }, { amend: number, form });
}

/** @param {Server.EntryView} entry */
async function strike({ entry, title }) {
  const question = t(`Strike out entry ${entry}?`, `Вычеркнуть запись ${entry}?`);
  const preview = await call("POST", at("/preview"), { action: "undo", fields: { entry } });
  const changes = preview.notes.map(({ who, text }) => (who ? `${who}: ${text}` : text));
  if (await confirmed(question, [title, ...changes], t("Strike out", "Вычеркнуть"))) await undoEntry(entry);
}

/** @param {number} number */
export async function showInFull(number) {
  const entry = await entryInFull(number);
  if (entry) tell(entry.title, noteLines(entry.notes));
  else tell(t(`There is no entry ${number}`, `Записи ${number} нет`));
}

/** @param {Server.ResultView} result */
const isOwn = ({ names }) => names.some((name) => name === view.me.character);

/** @type {(entry: Server.EntryView) => Server.ResultView[]} All that came of their own action, or their part in another's. */
const ownResults = ({ author, results }) => (author === view.me.character ? results : results.filter(isOwn));

/**
 * A player's own comes first.
 * @param {Server.ResultView[]} results
 */
export const resultLines = (results) =>
  [...results.filter(isOwn), ...results.filter((each) => !isOwn(each))].map((result) =>
    h(
      "span.result",
      { "data-own": isOwn(result) },
      result.who && [h("b", result.who), " — "],
      result.parts.map(({ text, tone }, place) => [
        h("span", { class: tone }, result.who || place ? text : capital(text)),
        place < result.parts.length - 1 && "\u00a0· ",
      ]),
    ),
  );

/** @param {Server.EntryView} entry */
function marks(entry) {
  const secret = entry.in_part ? t("players see part", "игрокам видна часть") : t("GM only", "только мастеру");
  const tags = [
    entry.author !== "GM" && entry.author,
    entry.struck && t("struck out", "вычеркнуто"),
    entry.amended_by && t("amended", "исправлено"),
  ];
  // Nearly every entry with a monster keeps some figure back, which is no news.
  const hidden = entry.in_part
    ? h("span.in-part", { role: "img", "aria-label": secret, title: secret }, icon("hidden"))
    : h("span.tag", icon("hidden"), secret);
  return [!entry.public && [" ", hidden], tags.map((tag) => tag && [" ", h("span.tag", tag)])];
}

/** @type {(words: string, handler: () => unknown) => HTMLElement} */
const link = (words, handler) => button(words, handler, { kind: "link" });

/**
 * The line is for the GM, who may want to type the like.
 * @param {Server.EntryView} entry
 */
const arithmetic = (entry) =>
  h(
    ".arithmetic",
    noteLines(entry.notes.slice(0, entry.abridged ? -1 : undefined)),
    entry.abridged && link(t("Every roll", "Все броски"), () => showInFull(entry.entry)),
    view.me.gm && h("p.typed", entry.was && entry.was !== entry.line && h("s", entry.was), h("code", entry.line)),
  );

/** @param {Server.EntryView & {undoable: boolean}} entry */
function entryItem(entry) {
  const number = entry.entry;
  const editable = view.me.gm && entry.kind === "action" && !entry.struck;
  const headline = h("span.headline", h("span.number", number), " ", h("strong", entry.title), marks(entry));
  return h(
    "li.entry",
    { class: entry.struck && "struck", "data-entry": number, "data-editable": editable },
    h(
      "details",
      { ontoggle: (event) => closest("details[open]", event)?.lastElementChild?.scrollIntoView({ block: "nearest" }) },
      h(
        "summary",
        { title: t("How it came to that", "Как это вышло") },
        headline,
        !entry.struck && resultLines(entry.results),
      ),
      arithmetic(entry),
    ),
    editable &&
      h(
        ".tools",
        iconButton("edit", t(`Amend entry ${number}`, `Исправить запись ${number}`), () => amend(number)),
        iconButton("close", t(`Strike out entry ${number}`, `Вычеркнуть запись ${number}`), () => strike(entry)),
      ),
    !entry.struck && [
      entry.aloud.length > 0 && link(t("Show the cards", "Показать карточки"), () => readAloud(entry.aloud)),
      entry.undoable && link(t("Take it back", "Отменить"), () => undoEntry(number)),
    ],
  );
}

/**
 * An amendment that changes no sheet may still turn a success into a botch.
 * @param {Server.EntryView} entry
 */
function resultsOf({ entry, results }) {
  const amended = results.every(({ names }) => !names.length) && view.log.find((each) => each.amended_by === entry);
  return amended ? [...amended.results, ...results] : results;
}

/**
 * @param {Element} list
 * @param {Server.EntryView[]} entries Oldest first.
 */
export function drawEntries(list, entries) {
  const marked = entries.map((entry) => ({
    ...entry,
    results: resultsOf(entry),
    undoable: entry.entry === view.undoable,
  }));
  patch(list, marked.reverse(), "entry", entryItem);
}

/** The last entry, for a screen with no log. What has just happened to the player's own character stays with it. */
export function latestEntries() {
  const list = h("ol.entries");
  const element = h("section.latest", { "aria-label": t("What just happened", "Что только что произошло") }, list);
  const update = () => {
    const recent = view.log.slice(-RECENT);
    const last = recent.slice(-1);
    const own = recent.filter((entry) => !entry.struck && ownResults(entry).length > 0).slice(-1);
    const earlier = own
      .filter((entry) => !last.includes(entry))
      .map((entry) => ({ ...entry, results: ownResults(entry) }));
    // The start of the next turn, which has no results, does not push it down.
    const shown = last[0]?.results.length ? [...earlier, ...last] : [...last, ...earlier];
    const before = list.firstElementChild;
    drawEntries(list, shown);
    if (list.firstElementChild !== before) element.scrollTop = 0;
    element.hidden = !shown.length;
  };
  return { element, update };
}

/**
 * Whether the start of an entry can be read just now, with no scrolling.
 * @param {number} number
 */
export function isInView(number) {
  const edge = find(".masthead")?.offsetHeight ?? 0;
  return [...document.querySelectorAll(`.entry[data-entry="${number}"]`)].some((entry) => {
    const { top, height } = entry.getBoundingClientRect();
    return height > 0 && top >= edge - 1 && top + Math.min(height, ENOUGH_TO_READ) <= innerHeight;
  });
}

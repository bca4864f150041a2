// Odds, drawn: figures, bar charts, and tables with a bar behind each number.

import { call, query } from "../base/api.js";
import { tell } from "../base/dialogs.js";
import { h, paragraphs } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { at } from "../base/view.js";
import { capital, t } from "../base/words.js";

const wide = matchMedia("(min-width: 56.01rem)");

/** @param {Server.Figure} figure */
const figure = ({ label, shown, value, tone }) =>
  h("span.figure", { class: value > 0 && tone }, h("span", label), " ", h("b", shown));

/**
 * A line for each character, to stand beside a form.
 * @param {Server.ReportView} report
 */
export const chancesInBrief = ({ sections }) =>
  sections.map(({ who, figures, bars, bars_of }) =>
    h(
      ".brief",
      h("p", icon("odds"), who && h("b", `${who}:`), figures.map(figure)),
      bars.length > 1 &&
        sections.length < 3 &&
        h("details", { open: wide.matches && sections.length === 1 }, h("summary", capital(bars_of)), chart(bars)),
    ),
  );

/** @param {{label: string, shown: string, value: number, tone: string}[]} bars Each `tone` is a class. */
export function chart(bars) {
  const most = Math.max(...bars.map(({ value }) => value)) || 1;
  /** @param {(typeof bars)[number]} bar */
  const row = ({ label, shown, value, tone }) =>
    h("li", { class: tone }, h("span", label), h("span.length", h("i", { "--share": value / most })), h("b", shown));
  return h("ol.bars", bars.map(row));
}

/**
 * Each cell has a bar behind it: a chance out of 100%, and anything else out of the most of its kind.
 * @param {Server.OddsTable} table
 */
export function table({ title, corner, columns, rows }) {
  /** @type {Map<string, number>} */
  const most = new Map();
  for (const { label, value } of rows.flatMap(({ cells }) => cells.filter((cell) => cell !== null)))
    most.set(label, Math.max(most.get(label) ?? 0, value));
  /** @param {Server.Figure | null} each */
  const cell = (each) =>
    each
      ? h("td", { "--share": each.value / (each.is_chance ? 1 : most.get(each.label) || 1) }, each.shown)
      : h("td", "—");
  const headings = columns.map((column) => h("th", { scope: "col" }, column));
  const lines = rows.map(({ label, cells }) => h("tr", h("th", { scope: "row" }, label), cells.map(cell)));
  // An arrow stays on the line of its word.
  const axes = corner.replace(/ ([↓→])/g, "\u00a0$1");
  const head = h("thead", h("tr", h(corner ? "th" : "td", axes), headings));
  return h(
    ".sideways",
    { tabindex: 0, role: "group", "aria-label": title || t("Table", "Таблица") },
    h("table.shaded", title && h("caption", capital(title)), head, h("tbody", lines)),
  );
}

/** @param {Server.ReportView} report */
export const report = ({ title, sections, tables, notes, estimate }) =>
  h(
    ".report",
    h("h3", capital(title)),
    estimate && h("p.estimate", estimate),
    sections.map(({ who, figures, bars, bars_of }) => [
      who && h("h4", who),
      h(".figures", figures.map(figure)),
      bars.length > 0 && [h("p.label", capital(bars_of)), chart(bars)],
    ]),
    tables.map(table),
    paragraphs(notes),
  );

/**
 * The odds of an action, or the answer to a question, ready to draw.
 * @param {"/chances" | "/questions"} path
 * @param {Server.Order | Server.Question} asked
 * @param {boolean} [quick] No advice, and a refusal unless the answer comes at once.
 */
export async function fetchOdds(path, asked, quick = false) {
  const drawn = await call("POST", at(`${path}${query({ format: "drawn", quick: String(quick) })}`), asked);
  return /** @type {Server.ReportView} */ (drawn);
}

/**
 * @param {"/chances" | "/questions"} path
 * @param {Server.Order | Server.Question} asked
 */
export async function showOdds(path, asked) {
  tell(t("Odds", "Шансы"), report(await fetchOdds(path, asked)));
}

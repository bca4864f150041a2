// Odds, drawn: figures, bar charts, and tables with a bar behind each number.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { capital, t } from "./words.js";

const figure = ({ label, shown, tone }) => h("span.figure", { class: tone }, h("span", label), " ", h("b", shown));

/** A line for each character, to stand beside a form. */
export const chancesInBrief = ({ sections }) =>
  sections.map(({ who, figures, bars, bars_of }) =>
    h(
      ".brief",
      h("p", icon("odds"), who && h("b", `${who}:`), figures.map(figure)),
      bars.length > 1 && sections.length < 3 && h("details", h("summary", capital(bars_of)), chart(bars)),
    ),
  );

function chart(bars) {
  const most = Math.max(...bars.map(({ value }) => value)) || 1;
  const row = ({ label, shown, value, tone }) =>
    h("li", { class: tone }, h("span", label), h("span.length", h("i", { "--share": value / most })), h("b", shown));
  return h("ol.bars", bars.map(row));
}

/** Each cell has a bar behind it: a chance out of 100%, and anything else out of the most in its column. */
function table({ title, corner, columns, rows }) {
  const alike = new Set(rows.flatMap(({ cells }) => cells.filter(Boolean).map(({ label }) => label))).size === 1;
  const most = (column) => Math.max(...rows.flatMap(({ cells }) => (alike ? cells : [cells[column]]).map((cell) => cell?.value ?? 0)));
  const cell = (each, column) =>
    each ? h("td", { "--share": each.chance ? each.value : each.value / (most(column) || 1) }, each.shown) : h("td", "—");
  return h(
    ".sideways",
    { tabindex: 0, role: "group", "aria-label": title || t("Table", "Таблица") },
    h(
      "table.shaded",
      title && h("caption", capital(title)),
      h("thead", h("tr", h(corner ? "th" : "td", corner), columns.map((column) => h("th", { scope: "col" }, column)))),
      h("tbody", rows.map(({ label, cells }) => h("tr", h("th", { scope: "row" }, label), cells.map(cell)))),
    ),
  );
}

export const report = ({ title, sections, tables, notes }) =>
  h(
    ".report",
    h("h3", capital(title)),
    sections.map(({ who, figures, bars, bars_of }) => [
      who && h("h4", who),
      h(".figures", figures.map(figure)),
      bars.length > 0 && [h("p.label", capital(bars_of)), chart(bars)],
    ]),
    tables.map(table),
    notes.map((note) => h("p", note)),
  );

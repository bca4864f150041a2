// An injury, an effect, a complication or a stay.

import { button } from "../base/dialogs.js";
import { h } from "../base/dom.js";
import { capital, t } from "../base/words.js";
import { actionButtons } from "./buttons.js";
import { showInFull } from "./entries.js";
import { gauge, track } from "./gauges.js";

/** @param {Server.Fact} line */
const plain = (line) => h("p", { class: line.tone }, capital(line.text), line.meter && gauge(line.meter));

/**
 * A stay's days are drawn as a chart.
 * @param {Server.Fact[]} lines
 * @param {number | null} entry In which it began.
 */
function body(lines, entry) {
  const days = lines.filter((line) => line.key === "day");
  /** @param {Server.Fact} line */
  const day = ({ text, caption, boxes }) =>
    h("li", h("span", capital(caption ?? text)), boxes.length > 0 && track(boxes));
  const origin = t(`How it happened: entry ${entry}`, `Как это случилось: запись ${entry}`);
  return [
    lines.filter((line) => !days.includes(line) && !(entry && line.key === "entry")).map(plain),
    days.length > 0 && h("ol.chart", days.map(day)),
    entry && button(origin, () => showInFull(entry), { kind: "link origin" }),
  ];
}

/** @param {Server.DetailView} detail */
export const detailInFull = ({ key, title, lines, shortcuts, entry }) =>
  h("section.detail", { "data-kind": key }, h("h4", title), body(lines, entry), actionButtons(shortcuts));

/**
 * What it does to them now. Its story and its cure are a tap away.
 * @param {Server.DetailView} detail
 */
export function hindrance({ key, title, lines, shortcuts, entry }) {
  const later = lines.filter(({ tone }) => tone === "routine" || tone === "good");
  return h(
    "section.detail.hindrance",
    { "data-kind": key },
    h(".heading", h("h4", title), actionButtons(shortcuts)),
    lines.filter((line) => !later.includes(line)).map(plain),
    later.length > 0 && h("details", h("summary", t("More", "Подробнее")), body(later, entry)),
  );
}

/**
 * @param {Server.DetailView} past
 * @param {boolean} open
 */
export const pastDetail = (past, open) => h("details.past", { open }, h("summary", past.title), detailInFull(past));

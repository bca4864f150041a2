// Health and countdowns, drawn. The words beside each always give the number too.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { capital, t } from "../base/words.js";

const MOST_PIPS = 12;
const MOST_USES_DRAWN = 6;

/** @param {Server.Meter} meter */
function bar({ value, most, extra }) {
  const whole = Math.max(most, value + extra, 1);
  const level = value * 2 > most ? "high" : value * 4 > most ? "middle" : "low";
  /** @type {(selector: string, amount: number) => HTMLElement | false} */
  const part = (selector, amount) => amount > 0 && h(selector, { "--share": amount / whole });
  return h(".bar", { "aria-hidden": "true", class: level }, part("i", value), part("i.extra", extra));
}

/** @param {Server.Meter | null} meter */
export const isLong = (meter) => (meter?.most ?? 0) > MOST_PIPS;

/** @param {Server.Meter} meter */
export function gauge(meter) {
  if (isLong(meter)) return bar(meter);
  const pips = Array.from({ length: meter.most }, (_, place) => h("i", { class: place < meter.value && "on" }));
  return h("span.pips", { "aria-hidden": "true" }, pips);
}

/** @param {Server.Box[]} boxes */
export function track(boxes) {
  const words = boxes.map((box) => box.mark ?? t("empty", "пусто")).join(", ");
  /** @param {Server.Box} box */
  const penalty = (box) => (box.penalty === null ? "—" : String(box.penalty).replace("-", "−"));
  const drawn = boxes.map((box) =>
    h("span.box", h("b", { "data-sign": box.sign, title: box.mark }, box.sign), h("small", penalty(box))),
  );
  return h(".track", { role: "img", "aria-label": words }, drawn);
}

/** @param {Server.CardView} card */
const barOrTrack = (card) => (card.meter ? bar(card.meter) : card.boxes.length > 0 && track(card.boxes));

/** @param {Server.CardView} card */
export const health = (card) => h(".health", barOrTrack(card), h("span", capital(card.health)));

/**
 * For a row: the bar or the boxes, and a figure.
 * @param {Server.CardView} card
 */
export const healthInBrief = (card) =>
  h(".health", { title: capital(card.health) }, barOrTrack(card), h("span", card.brief));

/** @param {Server.Meter} meter */
export function usesLeft(meter) {
  const words = t(`${meter.value} of ${meter.most}`, `${meter.value} из ${meter.most}`);
  return h(
    "span.left",
    { title: words },
    meter.most > MOST_USES_DRAWN ? words : [gauge(meter), h("span.unseen", words)],
  );
}

/**
 * @param {Server.Fact} each
 * @param {import("../base/dom.js").Child} [buttons]
 */
export const fact = (each, buttons) =>
  h(
    "li.fact",
    { class: each.tone, "data-long": isLong(each.meter) },
    icon(each.tone),
    h("span", capital(each.text)),
    buttons,
    each.meter && gauge(each.meter),
  );

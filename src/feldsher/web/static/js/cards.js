// Characters and things, drawn from the game's own cards.

import { actionButton, openActions } from "./buttons.js";
import { iconButton } from "./dialogs.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { view } from "./view.js";
import { capital, t } from "./words.js";

const MOST_PIPS = 12;

function bar({ value, most, extra }) {
  const whole = Math.max(most, value + extra, 1);
  const level = value * 2 > most ? "high" : value * 4 > most ? "middle" : "low";
  const part = (selector, amount) => amount > 0 && h(selector, { "--share": amount / whole });
  return h(".bar", { "aria-hidden": "true", class: level }, part("i", value), part("i.extra", extra));
}

/** A small count is pips, and a long one a bar. The words beside it always give the number. */
function gauge(meter) {
  if (meter.most > MOST_PIPS) return bar(meter);
  const pips = Array.from({ length: meter.most }, (_, place) => h("i", { class: place < meter.value && "on" }));
  return h("span.pips", { "aria-hidden": "true" }, pips);
}

function track(boxes) {
  const words = boxes.map((box) => box.mark ?? t("empty", "пусто")).join(", ");
  const penalty = (box) => (box.penalty === null ? "—" : String(box.penalty).replace("-", "−"));
  const drawn = boxes.map((box) => h("span.box", h("b", { "data-sign": box.sign, title: box.mark }, box.sign), h("small", penalty(box))));
  return h(".track", { role: "img", "aria-label": words }, drawn);
}

export const health = (card) =>
  h(".health", card.meter ? bar(card.meter) : track(card.boxes), h("span", capital(card.health)));

const fact = (each) =>
  h("li.fact", { class: each.tone }, icon(each.tone), h("span", capital(each.text)), each.meter && gauge(each.meter));

const buttons = (shortcuts, name) =>
  (shortcuts.length > 0 || name) &&
  h(
    ".actions",
    shortcuts.map((shortcut) => actionButton(shortcut)),
    name && iconButton("more", t(`More for ${name}`, `${name}: другие действия`), () => openActions(name)),
  );

/** An injury, a complication or a stay, with its days as a chart. */
export function detail({ key, title, lines, shortcuts }) {
  const days = lines.filter((line) => line.boxes.length);
  const plain = (line) => h("p", { class: line.tone }, capital(line.text), line.meter && gauge(line.meter));
  return h(
    "section.detail",
    { "data-kind": key },
    h("h4", title),
    lines.filter((line) => !line.boxes.length).map(plain),
    days.length > 0 && h("ol.chart", days.map((day) => h("li", h("span", capital(day.text)), track(day.boxes)))),
    buttons(shortcuts),
  );
}

/** `card.turn` marks whose turn it is. In full, the details and the sheet are not folded away. */
export function characterCard(card, inFull) {
  const down = card.status.key !== "conscious";
  const rest = [card.details.map(detail), card.sheet.map((line) => h("p.sheet", capital(line)))];
  const summary = card.details.length ? card.details.map(({ title }) => h("span", title)) : t("Sheet", "Лист");
  return h(
    "article.card",
    { "aria-label": card.name, "data-status": card.status.key, "data-down": down, "aria-current": card.turn && "true" },
    h(".title", h("h3", card.name), h("span.about", card.about), card.turn && h("span.tag.turn", t("turn", "ходит"))),
    health(card),
    (down || card.hidden || card.facts.length > 0) &&
      h(
        "ul.facts",
        down && h("li.tag.status", card.status.label),
        card.hidden && h("li.tag", icon("hidden"), t("hidden", "втайне")),
        card.facts.map(fact),
      ),
    !inFull && rest.flat().length > 0 && h("details", h("summary", { class: card.details.length > 0 && "hurt" }, summary), rest),
    buttons(card.shortcuts, view.me.gm && card.name),
    inFull && rest,
  );
}

export const thingCard = (thing) =>
  h(
    "article.card.thing",
    { "aria-label": thing.title },
    h(".title", h("h3", thing.title)),
    h("ul.facts", thing.lines.map(fact)),
    buttons(thing.shortcuts, view.me.gm && thing.key),
  );

export const cardsNow = () => view.table.cards.map((card) => ({ ...card, turn: card.name === view.table.turn }));

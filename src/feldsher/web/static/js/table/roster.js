// Everyone at a glance: a row each, in the order of turns, with the dead folded away.

import { attempt, iconButton } from "../base/dialogs.js";
import { fill, h, patch } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { view } from "../base/view.js";
import { capital, t } from "../base/words.js";
import { playShortcut } from "../forms/playing.js";
import { openShortcut } from "./buttons.js";
import { healthInBrief } from "./gauges.js";

/** @typedef {{turn: boolean, open: boolean, leftOut: boolean}} Marks `open` is true if its panel is on show. */

/** @param {Server.CardView} card */
export const isDead = (card) => card.status.key === "dead";

/** Those with no turns come last, and the heroes are first among them. */
export function inOrder() {
  const { cards, order } = view.table;
  /** @param {Server.CardView} card */
  const place = ({ name, playable }) => (order.includes(name) ? order.indexOf(name) : order.length + Number(!playable));
  return [...cards].sort((a, b) => place(a) - place(b));
}

/**
 * A condition, a token or a timer, with a cross if one tap ends it.
 * @param {string} name Whose it is.
 * @param {{key: string, brief: string | null, tone: string}} shown
 * @param {string} inFull
 * @param {Server.ShortcutView[]} shortcuts
 */
function sign(name, { key, brief, tone }, inFull, shortcuts) {
  const ending = view.me.gm && shortcuts.find(({ ends }) => ends);
  const words = ending && `${name}, ${brief}: ${ending.label.toLowerCase()}`;
  const cross =
    ending &&
    h(
      "button.cross",
      { onclick: attempt(() => playShortcut(ending)), tabindex: -1, "aria-label": words, title: ending.label },
      icon("close"),
    );
  return (
    brief && h("li.sign", { class: tone, title: capital(inFull) }, key === "bleeding" && icon("bad"), brief, cross)
  );
}

/** @param {Server.CardView & Marks} card */
function signs(card) {
  const { name, status, facts, details, shortcuts } = card;
  /** @param {Server.Fact} fact */
  const ofFact = (fact) =>
    sign(
      name,
      fact,
      fact.text,
      shortcuts.filter(({ beside }) => beside === fact.key),
    );
  return h(
    "ul.signs",
    status.key !== "conscious" && h("li.tag.status", status.label),
    card.hidden && h("li.sign", icon("hidden"), t("hidden", "втайне")),
    card.leftOut && h("li.sign.routine", t("no turns", "без ходов")),
    facts.map(ofFact),
    details.map((detail) => sign(name, detail, detail.title, detail.shortcuts)),
  );
}

/**
 * It covers its whole row. Only the open one takes a Tab, and the arrows go to the rest.
 * @param {string} name
 * @param {boolean} open
 * @param {(name: string) => void} onopen
 */
const opener = (name, open, onopen) =>
  h("button.who", { onclick: () => onopen(name), "aria-pressed": String(open), tabindex: open ? 0 : -1 }, name);

/**
 * @param {Server.CardView & Marks} card
 * @param {(name: string) => void} onopen
 */
function characterRow(card, onopen) {
  const { name, armour, status } = card;
  const [hit] = view.me.gm && !isDead(card) ? card.shortcuts : [];
  const quick = hit && iconButton("blade", `${name}: ${hit.label.toLowerCase()}`, () => openShortcut(hit));
  quick?.setAttribute("tabindex", "-1");
  return h(
    "article.fighter",
    { "aria-label": name, "aria-current": card.turn && "true", "data-status": status.key, "data-open": card.open },
    h("span.total", { title: t("Initiative", "Инициатива") }, card.initiative),
    h("h3", { "data-hero": card.playable }, opener(name, card.open, onopen)),
    healthInBrief(card),
    h("span.armour", { class: armour?.tone, title: armour && capital(armour.text) }, armour?.brief),
    signs(card),
    quick,
  );
}

/**
 * @param {Server.DetailView & {open: boolean}} thing
 * @param {(name: string) => void} onopen
 */
const thingRow = ({ key, title, lines, open }, onopen) =>
  h(
    "article.fighter.thing",
    { "aria-label": title, "data-open": open },
    h("h3", opener(key, open, onopen)),
    h(
      "ul.signs",
      lines.map(({ text, tone }) => h("li.sign", { class: tone }, text)),
    ),
  );

/** @param {(name: string) => void} onopen */
export function roster(onopen) {
  const [living, things, dead, count] = [h(".living"), h(".things"), h(""), h("summary")];
  const [armour, total] = [h("span.armour"), h("span.total", t("Init.", "Иниц."))];
  const headings = h(
    ".fighter.headings",
    { "aria-hidden": "true" },
    total,
    h("h3"),
    h("span.health", t("Health", "Здоровье")),
    armour,
  );
  const fallen = h("details.fallen", count, dead);
  const advice = t(
    "Add a character, or drop a character's file or a spreadsheet of the party on this page.",
    "Добавьте персонажа или перетащите на страницу файл персонажа либо таблицу с партией.",
  );
  const empty = h("p.empty", t("Nobody is here yet. ", "Здесь пока никого. "), view.me.gm && advice);
  const element = h("section.roster", h("h2.unseen", t("Party", "Партия")), empty, headings, living, things, fallen);
  /** @param {string | undefined} open */
  const update = (open) => {
    const { turn, order } = view.table;
    const cards = inOrder().map((card) => ({
      ...card,
      turn: card.name === turn,
      open: card.name === open,
      leftOut: order.length > 0 && !order.includes(card.name) && !isDead(card),
    }));
    // Whoever dies in their own turn keeps their place until it ends.
    const gone = cards.filter((card) => isDead(card) && !card.turn);
    const listed = view.table.things.map((thing) => ({ ...thing, open: thing.key === open }));
    patch(
      living,
      cards.filter((card) => !gone.includes(card)),
      "name",
      (card) => characterRow(card, onopen),
    );
    patch(dead, gone, "name", (card) => characterRow(card, onopen));
    patch(things, listed, "key", (thing) => thingRow(thing, onopen));
    fill(count, t(`The dead: ${gone.length}`, `Погибшие: ${gone.length}`));
    fill(armour, view.table.armour);
    element.classList.toggle(
      "with-totals",
      cards.some(({ initiative }) => initiative !== null),
    );
    fallen.hidden = !gone.length;
    empty.hidden = cards.length > 0;
    headings.hidden = gone.length === cards.length;
  };
  return { element, update };
}

// Characters and things, drawn from the game's own cards.

import { button, iconButton } from "../base/dialogs.js";
import { h, paragraphs } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { view } from "../base/view.js";
import { capital, t } from "../base/words.js";
import { actionButton, attackButtons, openActions } from "./buttons.js";
import { fact, gauge, health, track } from "./gauges.js";
import { showInFull } from "./log.js";
import { recordButtons } from "./recap.js";

/** @typedef {Server.CardView & {turn: boolean}} Card `turn` marks whose turn it is. */

/** @param {Server.ShortcutView[]} shortcuts */
const buttons = (shortcuts) => shortcuts.length > 0 && h(".actions", shortcuts.map(actionButton));

const ONE_ROW = 3;

/**
 * While another has the turn, a long list is folded to its first row, or the monsters would be off the screen.
 * @param {Card} card
 */
function buttonsOf(card) {
  const waiting = view.table.turn && !card.turn && card.shortcuts.length + card.attacks.length > ONE_ROW + 2;
  if (!waiting) return [buttons(card.shortcuts), attackButtons(card)];
  const rest = [buttons(card.shortcuts.slice(ONE_ROW)), attackButtons(card)];
  return [
    buttons(card.shortcuts.slice(0, ONE_ROW)),
    h("details.folded", h("summary", t("Attacks and more", "Атаки и прочее")), rest),
  ];
}

/** @param {string[]} lines */
const sheet = (lines) => lines.length > 0 && h(".sheet", paragraphs(lines.map(capital)));

/**
 * @param {string} name
 * @param {string[]} [lines] Of the sheet.
 */
const more = (name, lines = []) =>
  view.me.gm &&
  iconButton("more", t(`${name}: sheet and more actions`, `${name}: лист и другие действия`), () =>
    openActions(name, [recordButtons(name), sheet(lines)]),
  );

/**
 * An injury, a complication or a stay, with its days as a chart.
 * @param {Server.DetailView} detail
 */
function detail({ key, title, lines, shortcuts, entry }) {
  const days = lines.filter((line) => line.key === "day");
  /** @param {Server.Fact} line */
  const plain = (line) => h("p", { class: line.tone }, capital(line.text), line.meter && gauge(line.meter));
  /** @param {Server.Fact} line */
  const day = ({ text, caption, boxes }) =>
    h("li", h("span", capital(caption ?? text)), boxes.length > 0 && track(boxes));
  const origin = t(`How it happened: entry ${entry}`, `Как это случилось: запись ${entry}`);
  return h(
    "section.detail",
    { "data-kind": key },
    h("h4", title),
    lines.filter((line) => !days.includes(line) && !(entry && line.key === "entry")).map(plain),
    days.length > 0 && h("ol.chart", days.map(day)),
    entry && button(origin, () => showInFull(entry), { kind: "link origin" }),
    buttons(shortcuts),
  );
}

/** @param {Server.DetailView} detail */
function headline({ title, lines }) {
  const ends = lines.find(({ key }) => key === "ends");
  return h("span", title, ends && ` (${ends.text})`);
}

/**
 * @param {Server.DetailView} past
 * @param {boolean} open
 */
const pastDetail = (past, open) => h("details.past", { open }, h("summary", past.title), detail(past));

/**
 * In full, the details are not folded away, and the sheet follows.
 * @param {Card} card
 * @param {boolean} [inFull]
 */
export function characterCard(card, inFull) {
  const down = card.status.key !== "conscious";
  const own = card.name === view.me.character;
  const details = card.details.map(detail);
  const about = h("span.about", card.about);
  const tones = card.facts.map(({ tone }) => tone);
  const tone = down || tones.includes("bad") ? "bad" : (details.length > 0 || tones.includes("due")) && "due";
  return h(
    "article.card",
    {
      "aria-label": card.name,
      "data-status": card.status.key,
      "data-down": down,
      "data-tone": tone,
      "aria-current": card.turn && "true",
    },
    h(
      ".heading",
      h(".title", h("h3", card.name), card.turn ? h("span.tag.turn", t("turn", "ходит")) : about),
      more(card.name, card.sheet),
    ),
    health(card),
    (down || card.hidden || card.facts.length > 0) &&
      h(
        "ul.facts",
        down && h("li.tag.status", card.status.label),
        card.hidden && h("li.tag", icon("hidden"), t("hidden", "втайне")),
        card.facts.map(fact),
      ),
    !inFull && details.length > 0 && h("details", h("summary", card.details.map(headline)), details),
    inFull || own ? [buttons(card.shortcuts), own && attackButtons(card)] : buttonsOf(card),
    own && buttons(card.rolls),
    inFull && [
      details,
      card.history.map((past, place) => pastDetail(past, !place && !card.details.some(({ key }) => key === "stay"))),
      sheet(card.sheet),
    ],
  );
}

/** @param {Server.DetailView} thing */
export const thingCard = (thing) =>
  h(
    "article.card",
    { "aria-label": thing.title },
    h(".heading", h(".title", h("h3", thing.title)), more(thing.key)),
    h("ul.facts", thing.lines.map(fact)),
    buttons(thing.shortcuts),
  );

/** @returns {Card[]} */
export const cardsNow = () => view.table.cards.map((card) => ({ ...card, turn: card.name === view.table.turn }));

// The GM's screen, and its parts that have a tab of their own.

import { call } from "../base/api.js";
import { button } from "../base/dialogs.js";
import { fill, h, paragraphs, patch, patchOne } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { toMonsters } from "../base/input.js";
import { at, view } from "../base/view.js";
import { capital, t } from "../base/words.js";
import { diceChoice } from "../forms/dice.js";
import { commandLine } from "../forms/line.js";
import { actionButton, openActions } from "../table/buttons.js";
import { cardsNow, characterCard, thingCard } from "../table/cards.js";
import { groupCard, groupsOf } from "../table/groups.js";
import { logPanel } from "../table/log.js";
import { promptsPanel } from "../table/prompts.js";

/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {() => void} [enter] Called each time that its tab is opened.
 * @property {() => void} [update] Called after that, and whenever the view changes while it is on show.
 */

/**
 * A screen that is brought up to date by updating its parts.
 * @param {HTMLElement} element
 * @param {...{update: () => void}} parts
 * @returns {Screen}
 */
export function together(element, ...parts) {
  const update = () => {
    for (const part of parts) part.update();
  };
  return { element, update };
}

/** @typedef {{group: string, names: string[], living: number}} Run */

/**
 * Those of one group who move one after another.
 * @param {Server.TableView} table
 */
function runsOf({ order, cards }) {
  /** @type {Run[]} */
  const runs = [];
  for (const { name, group, status } of order.flatMap((mover) => cards.filter((card) => card.name === mover))) {
    if (runs.at(-1)?.group !== group) runs.push({ group, names: [], living: 0 });
    const run = runs[runs.length - 1];
    run.names.push(name);
    if (status.key !== "dead") run.living++;
  }
  return runs;
}

/** The clock, the round and the order of turns. */
export function clockStrip() {
  const element = h(".strip");
  /** @param {Pick<Server.TableView, "clock" | "facts" | "turn"> & {runs: Run[]}} moment */
  const draw = ({ clock, facts, turn, runs }) =>
    h(
      ".moment",
      h("span.clock", { title: t("Game time", "Игровое время") }, icon("clock"), clock),
      facts.map((fact) => h("span.clock", capital(fact.text))),
      runs.length > 0 &&
        h(
          "ol.order",
          { "aria-label": t("Turn order", "Порядок ходов") },
          runs.map(({ group, names, living }) => {
            const words = names.length > 1 ? `${group} ×${living || names.length}` : names[0];
            if (turn && names.includes(turn)) return h("li", { "aria-current": "true" }, turn);
            return h("li", living ? words : h("s", words));
          }),
        ),
    );
  const update = () => {
    const { clock, facts, turn } = view.table;
    patchOne(element, { clock, facts, turn, runs: runsOf(view.table) }, draw);
  };
  return { element, update };
}

function toolbar() {
  const shortcuts = h(".actions");
  const words = t("All actions", "Все действия");
  const all = h("button.quiet", { onclick: () => openActions(), "aria-label": words }, icon("all"), h("span", words));
  const update = () => {
    const listed = view.table.shortcuts.map((shortcut, place) => ({ ...shortcut, kind: place ? null : "primary" }));
    patch(shortcuts, listed, "label", actionButton);
  };
  return { element: h(".toolbar", shortcuts, all), update };
}

function party() {
  const [heroes, others, things] = [h(".cards"), h(".groups"), h(".cards.small")];
  const skip = h("button.skip", { onclick: toMonsters }, t("To the monsters", "К монстрам"));
  const empty = h(
    "p.empty",
    view.me.gm
      ? t(
          "Nobody is here yet. Add a character, or drop a character's file or a spreadsheet of the party on this page.",
          "Здесь пока никого. Добавьте персонажа или перетащите на страницу файл персонажа либо таблицу с партией.",
        )
      : t("Nobody is here yet.", "Здесь пока никого."),
  );
  const update = () => {
    const cards = cardsNow();
    const small = groupsOf(cards.filter((card) => card.name !== view.me.character)).filter(
      ({ members }) => members.length > 1 || !members[0].playable,
    );
    const large = cards.filter((card) => !small.some(({ members }) => members.includes(card)));
    patch(heroes, large, "name", characterCard);
    patch(others, small, "key", groupCard);
    element.classList.toggle("crowded", small.length > 0);
    skip.hidden = !(view.me.gm && small.length);
    patch(things, view.table.things, "key", thingCard);
    empty.hidden = cards.length > 0;
  };
  const element = h("section.party", h("h2.unseen", t("Party", "Партия")), skip, empty, heroes, others, things);
  return { element, update };
}

/** What a migration has changed, until the GM has read it. */
function newsPanel() {
  const [lines, read] = [h(""), button(t("OK", "Понятно"), () => call("DELETE", at("/news")))];
  const element = h(".prompt", lines, h(".actions", read));
  const update = () => {
    element.hidden = !view.campaign.news.length;
    fill(lines, paragraphs(view.campaign.news));
  };
  return { element, update };
}

export function tableScreen() {
  const parts = [clockStrip(), toolbar(), party(), promptsPanel(), logPanel(), newsPanel()];
  const [strip, tools, cards, prompts, log, news] = parts.map((part) => part.element);
  const dice = h("");
  const element = h(
    ".table",
    h(".board", news, h(".top", strip, dice), tools, cards),
    h(".side", commandLine(), prompts, log),
  );
  return { ...together(element, ...parts), enter: () => dice.replaceChildren(diceChoice()) };
}

export function partyScreen() {
  const parts = [clockStrip(), party()];
  return together(h(".page", parts), ...parts);
}

export function logScreen() {
  const log = logPanel();
  return together(h(".page.narrow", commandLine(), log.element), log);
}

// The GM's screen, and its parts that have a tab of their own.

import { call } from "../base/api.js";
import { button, iconButton } from "../base/dialogs.js";
import { fill, h, paragraphs, patch, patchOne } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { at, view } from "../base/view.js";
import { capital, t } from "../base/words.js";
import { diceChoice } from "../forms/dice.js";
import { commandLine } from "../forms/line.js";
import { board } from "../table/board.js";
import { actionButton, openActions } from "../table/buttons.js";
import { latestEntries } from "../table/entries.js";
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

/** The clock, the round, and whose turn it is. */
export function clockStrip() {
  const element = h(".strip");
  /** @param {Pick<Server.TableView, "clock" | "facts" | "turn">} moment */
  const draw = ({ clock, facts, turn }) =>
    h(
      ".moment",
      // The routine ones are about the turn, and stand in its panel.
      facts.map(({ text, tone }) => tone !== "routine" && h("b", capital(text))),
      h("span.clock", { title: t("Game time", "Игровое время") }, icon("clock"), clock),
      turn && h("span.tag.turn.mover", t(`Turn: ${turn}`, `Ходит ${turn}`)),
    );
  const update = () => {
    const { clock, facts, turn } = view.table;
    patchOne(element, { clock, facts, turn }, draw);
  };
  return { element, update };
}

function toolbar() {
  const shortcuts = h(".actions");
  const all = iconButton("all", t("All actions", "Все действия"), () => openActions());
  const update = () => {
    const listed = view.table.shortcuts.map((shortcut, place) => ({ ...shortcut, kind: place ? null : "primary" }));
    patch(shortcuts, listed, "label", actionButton);
  };
  return { element: h(".toolbar", shortcuts, all), update };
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
  const parts = [clockStrip(), toolbar(), board(true), promptsPanel(), logPanel(), newsPanel()];
  const [strip, tools, everyone, prompts, log, news] = parts.map((part) => part.element);
  const dice = h(".dice-slot");
  const element = h(
    ".table",
    h(".field-of-play", news, h(".top", tools, strip), everyone),
    h(".side", log, prompts, commandLine(), dice),
  );
  return { ...together(element, ...parts), enter: () => dice.replaceChildren(diceChoice()) };
}

export function partyScreen() {
  const parts = [clockStrip(), board(false), latestEntries()];
  return together(h(".page.with-latest.party", parts), ...parts);
}

export function logScreen() {
  const log = logPanel();
  return together(h(".page.narrow", commandLine(), log.element), log);
}

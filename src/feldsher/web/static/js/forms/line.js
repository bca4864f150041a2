// The command line: the terminal's own words, with completion and history.

import { call, newestOnly, query } from "../base/api.js";
import { attempt, openDialog } from "../base/dialogs.js";
import { fill, h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { at, view } from "../base/view.js";
import { t } from "../base/words.js";
import { showOdds } from "../odds/reports.js";
import { openActions } from "../table/buttons.js";
import { showInFull } from "../table/entries.js";
import { openPanel } from "../table/panel.js";
import { showLogOf, showRecap } from "../table/recap.js";
import { openForm } from "./forms.js";
import { play } from "./playing.js";

/** @import {Route} from "../base/api.js" */

const MOST_OFFERED = 8;
/** @type {string[]} */
const typedBefore = [];

/**
 * A line that changes nothing asks for a part of the page.
 * @param {NonNullable<Route<"GET", `/campaigns/${number}/reading`>["gives"]>} reading
 */
async function show(reading) {
  switch (reading.look) {
    case "chances":
      return showOdds("/chances", { line: reading.line });
    case "question":
      return showOdds("/questions", { line: reading.line });
    case "help": {
      const form = view.forms.find(({ action }) => action === reading.action);
      return form ? openForm({ action: form.action }) : openActions();
    }
    case "listing":
      return showListing(reading);
    case "log":
      if (reading.entry) return showInFull(reading.entry);
      return reading.of ? showLogOf(reading.of) : location.assign("#log");
    case "recap":
      return showRecap(reading.send);
    case "sheet":
      return reading.name ? openPanel(reading.name) : location.assign("#table");
  }
}

/** @param {Server.ShowListing} listing */
function showListing({ title, found, advice }) {
  /** @param {Server.FoundView} each */
  const row = ({ name, about, lines, label, action }) => {
    const form = view.forms.find((each) => each.action === action);
    const onclick = () => {
      dialog.close();
      if (form) openForm({ action: form.action, fields: { [form.fields[0].key]: [name] } });
    };
    const words = h("div", h("strong", name), h("small", ` ${about}`));
    const button = form && h("button", { onclick, "aria-label": `${label}: ${name}` }, label);
    return [h(".row.found", words, button), lines.map((line) => h("p", line))];
  };
  const dialog = openDialog("drawer", title, h(".content", { tabindex: 0 }, found.map(row), h("small", advice)));
}

export function commandLine() {
  /** @type {Server.Completion[]} */
  let offers = [];
  let recalled = 0;
  const [list, trouble] = [h(".completions"), h(".trouble")];
  /** @param {Server.Completion} offer */
  const complete = ({ word, replaces }) => {
    input.value = `${input.value.slice(0, input.value.length - replaces)}${word} `;
    input.focus();
    suggest(input.value);
  };
  const suggest = newestOnly(
    async (/** @type {string} */ line) => (line.trim() ? call("GET", at(`/completions${query({ line })}`)) : []),
    (found) => {
      offers = found?.slice(0, MOST_OFFERED) ?? [];
      const button = (/** @type {Server.Completion} */ offer) =>
        h("button.key", { tabindex: -1, title: offer.about, onclick: () => complete(offer) }, offer.word);
      fill(list, offers.map(button));
    },
  );
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key === "Tab" && !event.shiftKey && offers[0]?.replaces) complete(offers[0]);
    else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      recalled = Math.max(0, Math.min(typedBefore.length, recalled + (event.key === "ArrowUp" ? 1 : -1)));
      input.value = typedBefore[typedBefore.length - recalled] ?? "";
    } else if (event.key === "Escape") input.blur();
    else return;
    event.preventDefault();
  };
  const input = h("input", {
    type: "text",
    placeholder: view.forms[0]?.example,
    "aria-label": t("Command line", "Командная строка"),
    "aria-keyshortcuts": "/",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "send",
    oninput: () => {
      fill(trouble);
      suggest(input.value);
    },
    onkeydown,
  });
  /** @param {string} line */
  const retype = (line) => {
    input.value ||= line;
    input.focus();
  };
  const onsubmit = attempt(async () => {
    const line = input.value;
    if (!line.trim()) return;
    const reading = await call("GET", at(`/reading${query({ line })}`));
    if (reading) await show(reading);
    else if (!(await play({ line }, () => retype(line)))) return;
    typedBefore.push(line);
    // A fast typist may already be on the next line.
    if (input.value.startsWith(line)) input.value = input.value.slice(line.length);
    recalled = 0;
    suggest(input.value);
  }, trouble);
  const go = h(
    "button.square",
    { type: "submit", "aria-label": t("Run the command", "Выполнить команду") },
    icon("send"),
  );
  return h("form.command", { onsubmit }, h(".row", input, go), trouble, list);
}

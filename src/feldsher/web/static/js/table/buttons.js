// Buttons for actions: shortcuts, the choices of a prompt, and the list of everything else.

import { attempt, openDialog, toast } from "../base/dialogs.js";
import { h, newId } from "../base/dom.js";
import { groupBy } from "../base/fallbacks.js";
import { icon } from "../base/icons.js";
import { formOf, view } from "../base/view.js";
import { capital, t } from "../base/words.js";
import { withoutFlags } from "../forms/complaints.js";
import { openForm } from "../forms/forms.js";
import { playShortcut } from "../forms/playing.js";
import { pickTargets } from "./aiming.js";
import { pickEffect } from "./effects.js";
import { startFight } from "./fights.js";
import { usesLeft } from "./gauges.js";

/** @import {Child} from "../base/dom.js" */
/** @import {Draft} from "../forms/forms.js" */

/** @typedef {Draft & Partial<Server.ShortcutView> & {label: string, kind?: string | null}} Button `kind` is a class. */

/**
 * Whatever asks for the rest of its fields.
 * @param {Button} shortcut
 */
export const openShortcut = (shortcut) =>
  shortcut.effect ? pickEffect(shortcut, shortcut.effect) : openForm(shortcut);

/**
 * An attack, a spell or a feature, with its figures and what is left of it.
 * @param {string} who
 * @param {Server.ShortcutView} move
 */
export function moveButton(who, move) {
  const { aim, label, about, meter, spent } = move;
  const make = () => (move.at_once ? playShortcut(move) : aim ? pickTargets(who, move, aim) : openForm(move));
  const marks = {
    onclick: attempt(make),
    "aria-label": capital(label),
    "data-spent": spent,
    "data-opens-form": !(aim || move.at_once),
  };
  const figures = (about || meter || spent) && h("small", { id: newId() }, about, " ", meter && usesLeft(meter));
  if (figures && spent && !about) figures.append(h("span.unseen", t("spent", "потрачено")));
  return h(
    "button.move",
    { ...marks, "aria-describedby": figures ? figures.id : null },
    h("span", capital(label)),
    figures,
  );
}

/**
 * Taps that come while it is playing are counted on it and played in turn, until one of them needs a person.
 * @param {Button} shortcut
 */
function repeatingButton(shortcut) {
  let taps = 0;
  const count = () =>
    taps > 1 ? button.setAttribute("data-waiting", `${taps - 1}`) : button.removeAttribute("data-waiting");
  const playAll = attempt(async () => {
    try {
      while (taps && (await playShortcut(shortcut))?.entry && button.isConnected) {
        taps--;
        count();
      }
    } finally {
      if (taps > 1) toast(t(`Taps that were not played: ${taps - 1}`, `Нажатий пропущено: ${taps - 1}`));
      taps = 0;
      count();
    }
  });
  const onclick = () => {
    taps++;
    count();
    playAll();
  };
  const button = h("button", { class: shortcut.kind, onclick, "data-repeats": true }, capital(shortcut.label));
  return button;
}

/**
 * One that acts at once has a second half, which opens its form with the options and the odds.
 * @param {Button} shortcut
 */
export function actionButton(shortcut) {
  const { label, action, before, kind } = shortcut;
  const open = () => (before ? startFight(shortcut, before) : openShortcut(shortcut));
  if (!shortcut.at_once) return h("button", { class: kind, onclick: open }, capital(label));
  const atOnce = shortcut.repeats
    ? repeatingButton(shortcut)
    : h("button", { class: kind, onclick: attempt(() => playShortcut(shortcut)) }, capital(label));
  if (shortcut.ends || formOf(action).offers) return atOnce;
  const words = `${capital(label)}: ${t("options and odds", "условия и шансы")}`;
  return h(
    "span.split",
    atOnce,
    h("button", { class: kind, onclick: open, "aria-label": words, title: words }, icon("more")),
  );
}

/** @param {Button[]} shortcuts */
export const actionButtons = (shortcuts) => shortcuts.length > 0 && h(".actions", shortcuts.map(actionButton));

/**
 * Every action, or those that can name this character or thing, with the name filled in.
 * @param {string} [name]
 * @param {Child} [sheet] Shown above the actions.
 */
export function openActions(name, sheet) {
  /** @param {Server.FieldView} field */
  const takes = (field) => field.widget === "name" && field.options?.some(({ key }) => key === name);
  /** @param {Server.FormView} form */
  const placeIn = (form) => {
    const [first, second] = form.fields.filter((field) => takes(field) && field.required);
    // Of a medic and a patient, or a shooter and a target, a card stands for the one it is done to.
    return second?.positional && second === form.fields[1] ? second : first;
  };
  /** @param {Server.FormView} form */
  const button = (form) => {
    const onclick = () => {
      dialog.close();
      openForm({ action: form.action, fields: name ? { [placeIn(form).key]: [name] } : {} });
    };
    const about = withoutFlags(form.about, form.fields);
    return h("button.listed", { onclick }, h("b", capital(form.title)), h("small", about));
  };
  const offered = view.forms.filter((form) => form.listed && !form.offers && (!name || placeIn(form)));
  const groups = groupBy(offered, (form) => form.group);
  const sections = groups.map(([title, forms]) => [h("h3", title), h(".list", forms.map(button))]);
  const dialog = openDialog("drawer", name ?? t("All actions", "Все действия"), h(".content", sheet, sections));
}

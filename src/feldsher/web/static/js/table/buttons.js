// Buttons for actions: shortcuts, the choices of a prompt, and the list of everything else.

import { attempt, openDialog, toast } from "../base/dialogs.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { formOf, view } from "../base/view.js";
import { capital, t } from "../base/words.js";
import { withoutFlags } from "../forms/complaints.js";
import { openForm } from "../forms/forms.js";
import { playShortcut } from "../forms/playing.js";
import { pickTargets } from "./attacks.js";
import { pickEffect } from "./effects.js";
import { startFight } from "./fights.js";

/** @import {Child} from "../base/dom.js" */
/** @import {Draft} from "../forms/forms.js" */

/** @typedef {Draft & Partial<Server.ShortcutView> & {label: string}} Button */

/**
 * Whatever asks for the rest of its fields.
 * @param {Button} shortcut
 */
export const openShortcut = (shortcut) =>
  shortcut.effect ? pickEffect(shortcut, shortcut.effect) : openForm(shortcut);

/**
 * A card's attacks.
 * @param {Server.CardView} card
 * @param {Server.CardView[]} [group] Those who might make the same in its place.
 */
export function attackButtons(card, group = []) {
  /** @param {Server.ShortcutView} attack */
  const button = (attack) => {
    const { aim, label } = attack;
    const able = group.filter(({ attacks }) => attacks.some((each) => each.label === label)).map(({ name }) => name);
    const onclick = attempt(() => (aim ? pickTargets(attack, aim, able) : openForm(attack)));
    return h("button", { onclick }, capital(label));
  };
  return card.attacks.length > 0 && h(".actions.attacks", card.attacks.map(button));
}

/**
 * Taps that come while it is playing are counted on it and played in turn, until one of them needs a person.
 * @param {Button} shortcut
 * @param {string | null} [kind] A class.
 */
function repeatingButton(shortcut, kind) {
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
  const button = h("button", { class: kind, onclick, "data-repeats": true }, capital(shortcut.label));
  return button;
}

/**
 * One that acts at once has a second half, which opens its form with the options and the odds.
 * @param {Button} shortcut
 * @param {string | null} [kind] A class.
 */
export function actionButton(shortcut, kind) {
  const { label, action, before } = shortcut;
  const open = () => (before ? startFight(shortcut, before) : openShortcut(shortcut));
  if (!shortcut.at_once) return h("button", { class: kind, onclick: open }, capital(label));
  const atOnce = shortcut.repeats
    ? repeatingButton(shortcut, kind)
    : h("button", { class: kind, onclick: attempt(() => playShortcut(shortcut)) }, capital(label));
  if (formOf(action).offers) return atOnce;
  const words = `${capital(label)}: ${t("options and odds", "условия и шансы")}`;
  return h(
    "span.split",
    atOnce,
    h("button", { class: kind, onclick: open, "aria-label": words, title: words }, icon("more")),
  );
}

/**
 * Every action, or those that can name this character or thing, with the name filled in.
 * @param {string} [name]
 * @param {Child} [sheet] Shown above the actions.
 */
export function openActions(name, sheet) {
  /** @param {Server.FieldView} field */
  const takes = (field) => field.widget === "name" && field.options?.some(({ key }) => key === name);
  /** @type {Map<string, HTMLElement[]>} */
  const groups = new Map();
  for (const form of view.forms.filter((each) => each.listed && !each.offers)) {
    const places = form.fields.filter((field) => takes(field) && field.required);
    // Of a medic and a patient, or a shooter and a target, a card stands for the one it is done to.
    const field = places[1]?.positional && form.fields.indexOf(places[1]) === 1 ? places[1] : places[0];
    if (name && !field) continue;
    const onclick = () => {
      dialog.close();
      openForm({ action: form.action, fields: name ? { [field.key]: [name] } : {} });
    };
    const button = h(
      "button.listed",
      { onclick },
      h("b", capital(form.title)),
      h("small", withoutFlags(form.about, form.fields)),
    );
    groups.set(form.group, [...(groups.get(form.group) ?? []), button]);
  }
  const sections = [...groups].map(([title, buttons]) => [h("h3", title), h(".list", buttons)]);
  const dialog = openDialog("drawer", name ?? t("All actions", "Все действия"), h(".content", sheet, sections));
}

// Finishing an attack by a tap on its target, with the chances beside each.

import { call, newestOnly, query, Refused } from "../base/api.js";
import { attempt, openDialog } from "../base/dialogs.js";
import { fill, find, h } from "../base/dom.js";
import { at, formOf, view } from "../base/view.js";
import { capital, t } from "../base/words.js";
import { clearMarks, pointAt } from "../forms/complaints.js";
import { readAll, widget } from "../forms/fields.js";
import { openForm } from "../forms/forms.js";
import { play } from "../forms/playing.js";
import { fetchOdds } from "../odds/reports.js";

/** @import {Filled} from "../forms/forms.js" */

/** @type {Map<string, string[]>} What each attack's required options last were, such as its range. */
const lastUsed = new Map();

/**
 * @param {Server.ShortcutView} shortcut
 * @param {Server.AimView} aim
 * @param {string[]} [attackers] Those of a group who could each make it.
 * @param {{fields: Filled, picked: string[]}} [resumed] What it held before its dice were cancelled.
 */
export async function pickTargets(shortcut, aim, attackers = [], resumed = undefined) {
  const { action, label } = shortcut;
  const form = formOf(action);
  const [who] = form.fields;
  const [first] = shortcut.fields[who.key];
  const given = resumed?.fields ?? shortcut.fields;
  const offered = await call("GET", at(`/targets${query({ attacker: first })}`));
  /** @param {Server.FieldView} field */
  const memory = (field) => `${first} ${label} ${field.key}`;
  /** @param {Server.FieldView} field */
  const usual = (field) =>
    field.required ? (lastUsed.get(memory(field)) ?? field.options?.slice(0, 1).map(({ key }) => key)) : [];
  const chooser = { ...who, options: attackers.map((key) => ({ key, label: key })), otherwise: undefined };
  const made = [
    ...(attackers.length > 1 ? [chooser] : []),
    ...form.fields.filter(({ key }) => aim.options.includes(key)),
  ].map((field) => ({ field, ...widget(field, given[field.key] ?? usual(field)) }));
  const picked = resumed?.picked ?? [];
  const trouble = h("");

  /** @type {(targets: string[]) => Filled} */
  const fieldsFor = ([target, ...further]) => ({
    ...shortcut.fields,
    ...readAll(made),
    ...(target && { [aim.target]: [target] }),
    ...(aim.further && further.length > 0 && { [aim.further]: further }),
  });
  const send = attempt(async () => {
    clearMarks(content);
    const fields = fieldsFor(picked);
    const again = attempt(() => pickTargets(shortcut, aim, attackers, { fields, picked }));
    try {
      if (!(await play({ action, fields }, again))) return;
    } catch (refusal) {
      return pointAt(refusal, content);
    }
    for (const { field, read } of made) if (field.required && field !== chooser) lastUsed.set(memory(field), read());
    dialog.close();
  }, trouble);
  /** @param {string} name */
  const pick = (name) => {
    if (!aim.further) picked.splice(0, 1, name);
    else if (aim.rolls) picked.splice(Math.min(picked.length, aim.rolls - 1), 1, name);
    else if (picked.includes(name)) picked.splice(picked.indexOf(name), 1);
    else picked.push(name);
    if (aim.further) showPicked();
    else send();
  };

  /** @param {string[]} names */
  const buttonsFor = (names) =>
    view.table.cards
      .filter(({ name }) => names.includes(name))
      .map(({ name, status, health }) => {
        const [chances, count] = [h("span.chances"), h("span.tag.turn", { hidden: true })];
        const element = h(
          "button.target",
          { onclick: () => pick(name), "data-target": name },
          h("span", h("b", name), " ", count, " ", h("small", status.key === "conscious" ? health : status.label)),
          chances,
        );
        return { name, element, chances, count };
      });
  const likely = buttonsFor(offered.likely);
  // Another of the group may be chosen to attack, and then the first can be a target.
  const others = buttonsFor(attackers.length > 1 ? [first, ...offered.others] : offered.others);
  const targets = [...likely, ...others];

  // One target at a time, and a change of options starts again from the first.
  let asking = 0;
  const fetchChances = newestOnly(
    async (/** @type {number} */ turn) => {
      for (const { name, chances } of folded.open ? targets : likely) {
        if (turn !== asking || !dialog.open) return;
        fill(chances, await chancesAgainst(name, { action, fields: fieldsFor([name]) }, aim)).classList.remove("stale");
      }
    },
    () => {},
  );
  const refresh = () => {
    clearMarks(content);
    for (const { chances } of targets) chances.classList.add("stale");
    fetchChances(++asking);
  };

  const go = h("button.primary", { onclick: send }, t("Attack", "Атаковать"));
  const clear = () => {
    picked.splice(0);
    showPicked();
  };
  const anew = h("button.quiet", { onclick: clear }, t("Clear", "Сбросить"));
  const showPicked = () => {
    for (const { name, element, count } of targets) {
      // The last target takes the attacks that are left.
      const rest = name === picked.at(-1) ? Math.max(aim.rolls - picked.length, 0) : 0;
      const times = picked.filter((each) => each === name).length + rest;
      element.setAttribute("aria-pressed", String(times > 0));
      fill(count, `×${times}`).hidden = !(times && aim.rolls);
    }
    go.disabled = !picked.length;
    anew.hidden = !picked.length;
  };
  const inFull = () => {
    dialog.close();
    openForm({ action, label, fields: fieldsFor(picked) });
  };

  const folded = h(
    "details",
    { hidden: !others.length, ontoggle: refresh },
    h("summary", t("Someone on the same side", "Кого-то из своих")),
    h(".targets", others),
  );
  const options = h(".fields", { oninput: refresh }, made);
  const content = h(
    ".content",
    made.length > 0 && options,
    h("p.label", advice(aim)),
    h(".targets", likely),
    folded,
    trouble,
  );
  const dialog = openDialog("notice", attackers.length > 1 ? capital(label) : `${first}: ${label}`, [
    content,
    h(
      ".footing",
      h("button.quiet", { onclick: inFull }, t("More options", "Дополнительно")),
      aim.further && [anew, go],
    ),
  ]);
  if (aim.further) showPicked();
  (find("input[required]:invalid", dialog) ?? likely[0]?.element)?.focus();
  refresh();
}

/** @param {Server.AimView} aim */
function advice({ further, rolls }) {
  if (!further) return t("Tap the target", "Выберите цель");
  return rolls
    ? t("Tap the target, or one for each attack in turn", "Выберите цель или по цели на каждый удар")
    : t("Tap everyone whom it catches", "Отметьте всех, кого заденет");
}

/**
 * Nothing where the odds are refused, or are not the viewer's to know.
 * @param {string} name
 * @param {Server.Order} attack
 * @param {Server.AimView} aim
 */
async function chancesAgainst(name, attack, aim) {
  try {
    const { sections } = await fetchOdds("/chances", attack, true);
    const figures = sections.find(({ who }) => who === name)?.figures;
    // A report leaves out what cannot happen.
    const shown = (/** @type {string} */ key) => figures?.find((each) => each.key === key)?.shown ?? "0%";
    return figures && aim.figures.map(({ key, label }) => h("span", label, " ", h("b", shown(key))));
  } catch (refusal) {
    if (refusal instanceof Refused) return null;
    throw refusal;
  }
}

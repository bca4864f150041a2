// Finishing an attack or a spell by a tap on its target, with the chances beside each.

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
import { targetList } from "./targets.js";

/** @import {Filled} from "../forms/forms.js" */

/** @type {Map<string, string[]>} What each attack's required options last were, such as its range. */
const lastUsed = new Map();

/**
 * The fields that stand beside the targets.
 * @param {string} who
 * @param {Server.ShortcutView} shortcut
 * @param {string[]} keys
 * @param {Record<string, Server.TermView[] | undefined>} choices For some fields, the only values that are open.
 * @param {Filled} given
 */
function optionsOf(who, { action, label }, keys, choices, given) {
  /** @type {(field: Server.FieldView) => string[]} Their own last, or anyone's, as the rest of a gang will want. */
  const memories = (field) => [`${who} ${label} ${field.key}`, `${label} ${field.key}`];
  /** @param {Server.FieldView} field */
  const usual = (field) => {
    // A thing has a button of its own, and here would be somebody else's.
    const kinds = field.options?.filter(({ key }) => !view.table.things.some((thing) => thing.key === key));
    return (
      memories(field)
        .map((key) => lastUsed.get(key))
        .find(Boolean) ?? kinds?.slice(0, 1).map(({ key }) => key)
    );
  };
  /** @param {Server.FieldView} field */
  const made = (field) => {
    const open = choices[field.key];
    if (!open) return widget(field, given[field.key] ?? (field.required ? usual(field) : []));
    const first = [open[0].key];
    const asked = { key: field.key, name: field.name, about: field.name, options: open, required: true };
    const { element, read } = widget({ ...asked, widget: "choice" }, given[field.key] ?? first);
    return { element, read: () => read().filter((value) => !first.includes(value)) };
  };
  const fields = formOf(action).fields.filter(({ key }) => keys.includes(key) || choices[key]);
  const widgets = fields.map((field) => ({ field, ...made(field) }));
  const remember = () => {
    for (const { field, read } of widgets)
      for (const key of field.required ? memories(field) : []) lastUsed.set(key, read());
  };
  return { element: h(".fields", { hidden: !widgets.length }, widgets), read: () => readAll(widgets), remember };
}

/**
 * @param {string} who
 * @param {Server.ShortcutView} shortcut
 * @param {Server.AimView} aim
 * @param {{fields: Filled, picked: string[]}} [resumed] What it held before its dice were cancelled.
 */
export async function pickTargets(who, shortcut, aim, resumed = undefined) {
  const { action, label } = shortcut;
  /** @param {Filled} fields */
  const ask = (fields) => call("POST", at(`/targets${query({ attacker: who })}`), { action, fields });
  const given = resumed?.fields ?? shortcut.fields;
  const offered = await ask(shortcut.fields);
  const { aiming } = offered;
  const options = optionsOf(who, shortcut, [...aim.options, ...(aiming?.options ?? [])], aiming?.choices ?? {}, given);
  const figures = aiming && !aiming.harms ? [] : aim.figures;
  const [picked, trouble] = [resumed?.picked ?? [], h(".trouble")];
  let rolls = aiming?.rolls ?? aim.rolls;
  const inOneTap = () => !aim.further || (aiming && rolls === 1);

  /** @type {(targets: string[]) => Filled} */
  const fieldsFor = (targets) => {
    const fields = { ...shortcut.fields, ...options.read() };
    targets.forEach((name, place) => {
      const key = (place && aim.further) || aim.target;
      fields[key] = [...(fields[key] ?? []), name];
    });
    return fields;
  };
  const send = attempt(async () => {
    clearMarks(content);
    const fields = fieldsFor(picked);
    const again = attempt(() => pickTargets(who, shortcut, aim, { fields, picked }));
    try {
      if (!(await play({ action, fields }, again))) return;
    } catch (refusal) {
      return pointAt(refusal, content);
    }
    options.remember();
    dialog.close();
  }, trouble);
  /** @param {string} name */
  const pick = (name) => {
    if (rolls) picked.splice(Math.min(picked.length, rolls - 1), 1, name);
    else if (picked.includes(name)) picked.splice(picked.indexOf(name), 1);
    else picked.push(name);
    if (inOneTap()) send();
    else showPicked();
  };
  const list = targetList(offered, pick, !aim.further);

  // One target at a time, and a change of options starts again from the first.
  let asking = 0;
  const fetchChances = newestOnly(
    async (/** @type {number} */ turn) => {
      // A higher slot may give more darts.
      if (aiming && (turn > 1 || resumed)) rolls = (await ask(fieldsFor([]))).aiming?.rolls ?? rolls;
      showPicked();
      for (const { name, chances } of figures.length ? list.inView() : []) {
        if (turn !== asking || !dialog.open) return;
        fill(chances, await chancesAgainst(name, { action, fields: fieldsFor([name]) }, figures)).classList.remove(
          "stale",
        );
      }
    },
    () => {},
  );
  const refresh = () => {
    clearMarks(content);
    for (const { chances } of list.inView()) chances.classList.add("stale");
    fetchChances(++asking);
  };

  const go = h("button.primary", { onclick: send }, aiming ? t("Apply", "Применить") : t("Attack", "Атаковать"));
  const clear = () => {
    picked.splice(0);
    showPicked();
  };
  const anew = h("button", { onclick: clear }, t("Clear", "Сбросить"));
  const hint = h("p.label", { hidden: !list.inView().length });
  const showPicked = () => {
    if (rolls) picked.splice(rolls);
    list.mark(inOneTap() ? [] : picked, rolls);
    fill(hint, advice(rolls));
    go.disabled = !(picked.length || aiming?.optional);
    anew.disabled = !picked.length;
    go.hidden = Boolean(inOneTap()) && !aiming?.optional;
    anew.hidden = Boolean(inOneTap()) || hint.hidden;
  };
  const inFull = () => {
    dialog.close();
    openForm({ action, label, fields: fieldsFor(picked) });
  };

  const content = h(
    ".content",
    { "data-figures": figures.length },
    aiming?.about && h("p.about", capital(aiming.about)),
    options.element,
    hint,
    list.element,
  );
  options.element.addEventListener("input", refresh);
  list.element.addEventListener("toggle", refresh, true);
  // A drawer's size is fixed, so nothing that comes later moves a target from under a finger.
  const dialog = openDialog(hint.hidden ? "notice" : "drawer", `${who}: ${label}`, [
    content,
    trouble,
    h(".footing.aiming", h("button", { onclick: inFull }, t("More options", "Ещё…")), anew, go),
  ]);
  dialog.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    go.click();
  });
  showPicked();
  (find("input[required]:invalid", dialog) ?? find(".target", dialog) ?? go).focus();
  refresh();
}

/** @param {number} rolls */
function advice(rolls) {
  if (rolls === 1) return t("Tap the target", "Выберите цель");
  return rolls
    ? t(
        `Tap one target, or one for each of the ${rolls}`,
        `Выберите одну цель или по цели на каждый из ${rolls} ударов`,
      )
    : t("Tap the target, or each of them", "Выберите цель или несколько");
}

/**
 * Nothing where the odds are refused, or are not the viewer's to know.
 * @param {string} name
 * @param {Server.Order} attack
 * @param {Server.TermView[]} wanted
 */
async function chancesAgainst(name, attack, wanted) {
  try {
    const { sections } = await fetchOdds("/chances", attack, true);
    const figures = sections.find(({ who }) => who === name)?.figures;
    // A report leaves out what cannot happen.
    const shown = (/** @type {string} */ key) => figures?.find((each) => each.key === key)?.shown ?? "0%";
    return figures && wanted.map(({ key, label }) => h("span", label, " ", h("b", shown(key))));
  } catch (refusal) {
    if (refusal instanceof Refused) return null;
    throw refusal;
  }
}

// One house rule as a row of a form, and changing such rules.

import { call } from "../base/api.js";
import { button } from "../base/dialogs.js";
import { h, select } from "../base/dom.js";
import { at } from "../base/view.js";
import { t } from "../base/words.js";
import { undoEntry } from "../table/entries.js";
import { linesOf } from "../table/notes.js";

/** @typedef {ReturnType<typeof settingRow>} SettingRow */

/**
 * @param {string} kind
 * @param {unknown} value
 */
function inWords(kind, value) {
  if (kind === "switch") return value ? t("on", "да") : t("off", "нет");
  const words = [value].flat().join(", ");
  return kind === "dice" ? t(words, words.replaceAll(/d(?=[0-9%])/g, "к")) : words;
}

/**
 * `edit` is what has been typed if that differs from the setting, and `show` brings in a newer setting.
 * @param {Server.Setting} setting
 */
export function settingRow(setting) {
  const { kind, least, most } = setting;
  const type = { switch: "checkbox", number: "number" }[kind] ?? "text";
  const box = h("input", { type, min: least, max: most, required: kind !== "switch", autocomplete: "off" });
  const names = new Map(setting.choices.map((choice, place) => [String(choice), setting.choice_names[place]]));
  const input = names.size ? select([...names], String(setting.value)) : box;
  const usual = h("small");
  const element = h(
    "label.setting",
    { "data-kind": kind },
    h("span", setting.about, " ", setting.clause && h("span.clause", setting.clause), usual),
    input,
  );
  const typed = () => (kind === "switch" ? inWords(kind, box.checked) : input.value.trim());
  const edit = () => (typed() === inWords(kind, setting.value) ? undefined : typed());
  const mark = () => {
    const standard = inWords(kind, setting.default);
    const named = names.get(standard) ?? standard;
    usual.textContent = typed() === standard ? "" : t(`By default: ${named}`, `По умолчанию: ${named}`);
    element.classList.toggle("edited", edit() !== undefined);
  };
  const reset = () => {
    if (kind === "switch") box.checked = Boolean(setting.value);
    else input.value = inWords(kind, setting.value);
    mark();
  };
  /** @param {Server.Setting} newer */
  const show = (newer) => {
    const untouched = edit() === undefined;
    setting = newer;
    (untouched ? reset : mark)();
  };
  input.addEventListener("input", mark);
  reset();
  return { key: setting.key, section: setting.section, element, edit, show, reset };
}

/** @param {SettingRow[]} rows */
export const editsIn = (rows) =>
  Object.fromEntries(rows.map((row) => [row.key, row.edit()]).filter(([, edit]) => edit !== undefined));

/**
 * Gives what the change did, and a button to undo it.
 * @param {Server.RulesChange["settings"]} settings
 * @param {string} id The request's.
 * @param {() => unknown} onundone
 */
export async function changeRules(settings, id, onundone) {
  const { entry } = await call("POST", at("/rules"), { settings, id }, { repeatable: true });
  const undo = async () => (await undoEntry(Number(entry?.entry))) && onundone();
  return [h("", await linesOf(entry)), button(t("Undo the change", "Отменить изменение"), undo)];
}

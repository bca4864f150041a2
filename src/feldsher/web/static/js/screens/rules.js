// The house rules as a form, with the odds before and after a change.

import { call, newestOnly, newRequestId } from "../base/api.js";
import { attempt, button, complaint } from "../base/dialogs.js";
import { fill, h } from "../base/dom.js";
import { groupBy } from "../base/fallbacks.js";
import { at, view } from "../base/view.js";
import { t } from "../base/words.js";
import { report } from "../odds/reports.js";
import { builtChapters } from "../rules/chapters.js";
import { changeRules, editsIn, settingRow } from "../rules/settings.js";

/** @import {SettingRow} from "../rules/settings.js" */

// Milliseconds without typing before the odds are worked out.
const PAUSE = 300;

export function rulesScreen() {
  /** @type {SettingRow[]} */
  let rows = [];
  /** @type {Server.EntryView[] | undefined} The log when the settings were last read. */
  let seen;
  let [id, waiting] = ["", 0];
  const reset = () => {
    for (const row of rows) row.reset();
  };
  const [chapters, effects, buttons, trouble] = [h(".stack"), h(".stack"), h(".actions"), h("")];
  const pending = h(
    "section.panel.pending",
    { tabindex: 0, "aria-label": t("Before and after", "До и после") },
    buttons,
    trouble,
    effects,
  );
  const hint = t(
    "Change a setting to see what it does to the odds.",
    "Измените настройку — и здесь появится, как она влияет на шансы.",
  );

  const compare = newestOnly(
    async (/** @type {Server.RulesChange["settings"]} */ settings) =>
      Object.keys(settings).length ? call("POST", at("/rules/effects"), { settings }) : null,
    (drawn, refusal) =>
      (drawn || refusal) &&
      fill(effects, drawn && report(drawn), refusal && complaint(refusal)).classList.remove("stale"),
  );
  const edited = () => {
    const settings = editsIn(rows);
    const any = Object.keys(settings).length > 0;
    id = newRequestId();
    clearTimeout(waiting);
    pending.classList.toggle("idle", !any);
    effects.classList.toggle("stale", any);
    fill(trouble);
    fill(buttons, any && [h("button.primary", { type: "submit" }, t("Apply from now on", "Применить")), discard]);
    if (any) waiting = setTimeout(() => compare(settings), PAUSE);
    else {
      compare({});
      fill(effects, h("p.about", hint));
    }
  };
  const discard = button(t("Discard", "Сбросить"), () => {
    reset();
    edited();
  });

  const built = builtChapters();
  const load = newestOnly(
    () => call("GET", at("/rules")),
    (settings, refusal) => {
      if (!settings) return fill(trouble, refusal && complaint(refusal));
      if (rows.length)
        return rows.forEach((row, place) => {
          row.show(settings[place]);
        });
      rows = settings.map(settingRow);
      /** @type {(section: [string, SettingRow[]], place: number) => HTMLElement} */
      const chapter = ([title, within], place) =>
        h("details.panel.chapter", { open: !place }, h("summary", title), within);
      fill(chapters, groupBy(rows, (row) => row.section).map(chapter));
      edited();
    },
  );
  const onsubmit = attempt(async () => {
    fill(buttons, await changeRules(editsIn(rows), id, edited));
    reset();
    load();
  }, trouble);

  const about = t(
    "A change takes effect from now on, and can be undone.",
    "Изменение действует с этого момента, и его можно отменить.",
  );
  const form = h("form.columns.rules", { onsubmit, oninput: edited, novalidate: true }, chapters, pending);
  return {
    element: h(
      ".page",
      h("h2", t("House rules", "Домашние правила")),
      h("p.about", about),
      built.element,
      h("h2", t("Numbers and switches", "Числа и переключатели")),
      form,
    ),
    // Any entry might be a change of rules, or the undoing of one.
    update: () => {
      if (view.log === seen) return;
      seen = view.log;
      built.load();
      load();
    },
  };
}

// The lists of rules, effects, tables, weapons and injuries, from which each is opened, switched on or shared.

import { call, newestOnly, newRequestId } from "../base/api.js";
import { attempt, iconButton, openDialog } from "../base/dialogs.js";
import { h, labelled, patch, select } from "../base/dom.js";
import { download } from "../base/saving.js";
import { at } from "../base/view.js";
import { capital, t } from "../base/words.js";
import { filePicker } from "../files/dropping.js";
import { openBuilder } from "./builder.js";

export function builtChapters() {
  const element = h(".stack");
  /** @type {Server.ChapterView[]} */
  let all = [];
  /** @type {Map<string, (chapter: Server.ChapterView) => void>} */
  const drawn = new Map();
  const sharing = h(
    ".actions",
    h("button", { onclick: () => share(all) }, t("Share…", "Поделиться…")),
    filePicker(t("Take in a file…", "Загрузить из файла…")),
  );
  const load = newestOnly(
    () => call("GET", at("/builder")),
    (chapters) => {
      all = chapters ?? all;
      for (const each of all) {
        if (!drawn.has(each.section)) drawn.set(each.section, chapter(element, each, !drawn.size && sharing));
        drawn.get(each.section)?.(each);
      }
    },
  );
  return { element, load };
}

/**
 * Adds it to `within`, and gives the function that brings it up to date.
 * @param {HTMLElement} within
 * @param {Server.ChapterView} shown
 * @param {HTMLElement | false} more Buttons for the first chapter, which is open.
 */
function chapter(within, shown, more) {
  const { section, title, tables } = shown;
  const entries = h("ul.built");
  const update = (newer = shown) => {
    shown = newer;
    const listed = shown.entries.filter((entry) => !table || entry.at.key === table.value);
    const keyed = listed.map((entry) => ({ ...entry, id: `${entry.at.key} ${entry.at.row}` }));
    patch(entries, keyed, "id", row);
  };
  const options = tables.map(({ key, label }) => [key, capital(label)]);
  const table = tables.length > 0 && select(options, null, () => update());
  const onclick = attempt(() => openBuilder({ section, key: table ? table.value : "", row: "" }));
  within.append(
    h(
      "details.panel.chapter",
      { open: Boolean(more) },
      h("summary", title),
      h(
        ".stack",
        table && labelled(t("Table", "Таблица"), table),
        h(".actions", h("button", { onclick, class: more && "primary" }, shown.new), more),
        entries,
      ),
    ),
  );
  return update;
}

/** @param {Server.ListedEntryView} entry */
function row({ at: address, name, words, enabled, own }) {
  const onchange = attempt(async () => {
    const on = box.checked;
    // The list shows it once it is so.
    box.checked = !on;
    await call("POST", at("/builder/switch"), { key: address.key, on, id: newRequestId() }, { repeatable: true });
  });
  const box = h("input", { type: "checkbox", checked: enabled, onchange });
  const text = h("span", h("b", capital(name)), own && [" ", h("span.tag", t("ours", "своё"))], h("small", words));
  return h(
    "li",
    enabled === null ? text : h("label.toggle", box, text),
    iconButton("edit", `${t("Edit", "Изменить")}: ${name}`, () => openBuilder(address)),
  );
}

/** @param {Server.ChapterView[]} chapters */
function share(chapters) {
  const trouble = h("");
  const offered = chapters
    .filter(({ shared }) => shared)
    .map((each) => ({ ...each, entries: each.entries.filter(({ own, enabled }) => own || enabled !== null) }));
  /** @type {(section: string, entry: Server.ListedEntryView) => HTMLElement} */
  const choice = (section, { at: { key }, name, enabled }) =>
    h("label.toggle", h("input", { type: "checkbox", value: `${section}.${key}`, checked: enabled }), name);
  const onclick = attempt(async () => {
    const keys = [...dialog.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value);
    await download("POST", at("/builder/share"), { keys }, t("our-rules.toml", "наши-правила.toml"));
    dialog.close();
  }, trouble);
  const about = t(
    "The file also holds the effects and tables that these need. Another table drops it on its page.",
    "В файл попадут и нужные им эффекты и таблицы. За другим столом его достаточно перетащить на страницу.",
  );
  const save = h("button.primary", { onclick }, t("Download", "Скачать"));
  const oninput = () => {
    save.disabled = !dialog.querySelector("input:checked");
  };
  const lists = offered.map(
    ({ title, shared, entries }) => entries.length > 0 && [h("h3", title), entries.map((each) => choice(shared, each))],
  );
  const dialog = openDialog("notice", t("Share rules", "Поделиться правилами"), [
    h(".content", { oninput }, h("p.about", about), lists, trouble),
    h(".footing", save),
  ]);
  oninput();
}

// Building one rule, effect, table, weapon or injury, with its odds and a trial beside it.

import { call, newestOnly, newRequestId } from "../base/api.js";
import { attempt, complaint, confirmed, iconButton, openDialog } from "../base/dialogs.js";
import { fill, find, h, labelled, paragraphs, select, signalInput } from "../base/dom.js";
import { at, view } from "../base/view.js";
import { t } from "../base/words.js";
import { report } from "../odds/reports.js";
import { noteLines } from "../table/notes.js";
import { blankOf, copyOf, sentence, showNewNames, started } from "./sentences.js";

/** @import {Surroundings} from "./sentences.js" */
/** @typedef {Server.Draft & {sentence: Server.Piece}} Draft */

// Milliseconds without typing before the words and odds are worked out.
const PAUSE = 300;
/** @type {Record<string, string>} */
const SCENE = { before: t("First", "Сначала"), hit: t("The hit", "Удар"), after: t("Then", "Потом") };

/** @param {Draft} draft */
const nameOf = (draft) => draft.sentence.parts.name[0].value.trim();

/** @param {Server.Address} address */
export async function openBuilder(address) {
  const { grammar, sentence: first } = await call("POST", at("/builder/open"), address, { repeatable: true });
  /** @type {Draft[]} */
  const drafts = [{ at: address, sentence: first, ref: "+0" }];
  const [untouched, kind] = [JSON.stringify(drafts), grammar.sections[address.section]];
  const savedName = nameOf(drafts[0]);
  const existing = Boolean(address.row || (address.key && savedName));
  let [id, waiting, made] = [newRequestId(), 0, 0];
  const [cards, said, trouble] = [h(".stack"), h(".said", { "aria-live": "polite" }), h("")];

  /** @type {Surroundings} */
  const around = {
    grammar,
    fresh: (section) =>
      drafts
        .filter((draft) => draft.at.section === section && !draft.at.key)
        .map((draft) => ({ ref: draft.ref, name: nameOf(draft) || grammar.sections[section].new })),
    make: (section) => {
      const piece = started(grammar.sections[section].pattern);
      const draft = { at: { section, key: "", row: "" }, sentence: piece, ref: `+${++made}` };
      drafts.push(draft);
      find("input", cards.appendChild(card(draft)))?.focus();
      showNewNames(form);
      return draft.ref;
    },
  };
  /** @param {Draft} draft */
  const card = (draft) => {
    const { pattern, new: title } = grammar.sections[draft.at.section];
    const discard = () => {
      drafts.splice(drafts.indexOf(draft), 1);
      element.remove();
      showNewNames(form);
      signalInput(cards);
    };
    const element = h(
      "section.draft",
      { "aria-label": draft === drafts[0] ? kind.one : title },
      draft !== drafts[0] && h(".heading", h("h3", title), iconButton("close", t("Discard", "Не создавать"), discard)),
      h(".sentence", sentence(pattern, draft.sentence, around)),
    );
    find("[data-blank=name]", element)?.addEventListener("input", () => showNewNames(form));
    return element;
  };

  const trial = trialPanel(drafts, around);
  const preview = newestOnly(
    () => call("POST", at("/builder/words"), { drafts }),
    (drawn, refusal) => {
      const lines = drawn?.words ?? [refusal?.message ?? ""];
      fill(said, paragraphs(lines)).classList.toggle("due", !drawn);
      trial.show(drawn?.trial ?? null);
    },
  );
  const oninput = () => {
    id = newRequestId();
    fill(trouble);
    trial.outdate();
    clearTimeout(waiting);
    waiting = setTimeout(preview, PAUSE);
  };
  /** @param {Server.Draft[]} sent */
  const save = async (sent) => {
    await call("POST", at("/builder"), { drafts: sent, id }, { repeatable: true });
    clearTimeout(waiting);
    dialog.close();
  };
  const remove = attempt(async () => {
    const moved = await call("POST", at("/builder/removal"), address, { repeatable: true });
    const lines = [...moved, t("This can be undone from the log.", "Удаление можно отменить в журнале.")];
    if (await confirmed(t(`Remove “${savedName}”?`, `Удалить «${savedName}»?`), lines, t("Remove", "Удалить")))
      await save([{ ...drafts[0], sentence: null }]);
  }, trouble);
  const leave = async () => {
    const lost = [t("What you have changed here will be lost.", "Всё, что вы здесь изменили, пропадёт.")];
    const sure =
      JSON.stringify(drafts) === untouched ||
      (await confirmed(t("Close without saving?", "Закрыть без сохранения?"), lost, t("Close", "Закрыть")));
    if (sure) dialog.close();
  };
  const form = h(
    "form",
    { onsubmit: attempt(() => save(drafts), trouble), oninput, novalidate: true },
    h(".content", h(".halves", cards, h(".stack.beside", trouble, said, trial.element))),
    h(
      ".footing",
      existing && h("button.quiet", { onclick: remove }, t("Remove", "Удалить")),
      h("button", { onclick: leave }, t("Cancel", "Отмена")),
      h("button.primary", { type: "submit" }, t("Save", "Сохранить")),
    ),
  );
  // Enter in one of many boxes would save a half-built rule.
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
  });
  cards.append(card(drafts[0]));
  const dialog = openDialog("notice", existing ? `${kind.one}: ${savedName}` : kind.new, form, {
    closable: false,
  });
  dialog.classList.add("builder");
  dialog.addEventListener("cancel", leave);
  preview();
}

/**
 * @param {Draft[]} drafts
 * @param {Surroundings} around
 */
function trialPanel(drafts, around) {
  const blanks = Object.entries(around.grammar.trial);
  const scene = Object.fromEntries(blanks.map(([name, blank]) => [name, copyOf(blank.start)]));
  const rows = blanks.map(([name, blank]) =>
    h("p.sentence", { hidden: true }, `${SCENE[name]}: `, blankOf(blank, scene[name], around)),
  );
  const names = view.table.cards.map(({ name }) => name);
  const who = select(names);
  const [odds, played] = [h(".odds"), h(".played", { "aria-live": "polite" })];
  const order = () => ({ drafts, who: who.value, scene });
  const count = newestOnly(
    () => call("POST", at("/builder/odds"), order()),
    (drawn, refusal) => {
      const parts = drawn && [report({ ...drawn, sections: [] }), report({ ...drawn, tables: [], notes: [] })];
      fill(odds, parts, refusal && complaint(refusal)).classList.remove("stale");
    },
  );
  const onclick = attempt(async () => {
    const notes = await call("POST", at("/builder/trial"), order());
    fill(played, notes.length ? noteLines(notes) : h("p", t("Nothing happened.", "Ничего не произошло.")));
  }, played);
  const button = h("button", { onclick, disabled: true }, t("Try it with dice", "Опробовать с костями"));
  const about = t("The campaign is not changed.", "В кампании ничего не изменится.");
  const element = h(
    "section.stack.trial",
    { "aria-label": t("Trial", "Проба") },
    names.length
      ? [labelled(t("Try it on a copy of", "Проба на копии персонажа"), who, about), rows, button, played, odds]
      : h("p.about", t("Add a character to see the odds.", "Добавьте персонажа — и здесь появятся шансы.")),
  );
  return {
    element,
    outdate: () => {
      odds.classList.add("stale");
      fill(played);
    },
    /** @param {string[] | null} wanted Null while the drafts have a mistake. */
    show: (wanted) => {
      button.disabled = !wanted;
      if (!wanted) return fill(odds);
      element.hidden = !wanted.length;
      blanks.forEach(([name], place) => {
        rows[place].hidden = !wanted.includes(name);
      });
      return wanted.length && names.length && count();
    },
  };
}

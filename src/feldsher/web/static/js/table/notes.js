// One line of what happened, and the cards that are read aloud.

import { call, query } from "../base/api.js";
import { openDialog } from "../base/dialogs.js";
import { fill, h, paragraphs } from "../base/dom.js";
import { at } from "../base/view.js";
import { capital, t } from "../base/words.js";
import { withoutFlags } from "../forms/complaints.js";

/** @param {number} number */
export async function entryInFull(number) {
  const found = await call("GET", at(`/story${query({ count: 1, before: number + 1 })}`));
  return found.find(({ entry }) => entry === number);
}

/**
 * The notes of an entry just made, drawn. The answer to a request has only the API's plain ones.
 * @param {Server.Outcome["entry"]} made
 */
export const linesOf = async (made) => noteLines((await entryInFull(Number(made?.entry)))?.notes ?? []);

/**
 * A run of notes about one character names them once.
 * @param {Server.NoteView[]} notes
 */
export const noteLines = (notes) =>
  notes.map((note, place) => {
    const [first, ...rest] = (note.by_rule ? withoutFlags(note.text, []) : note.text).split("\n");
    const same = note.who && note.who === notes[place - 1]?.who && note.when === notes[place - 1].when;
    return h(
      "p.note",
      { class: same && "same" },
      !same && [note.when && h("span.when", `${note.when} · `), note.who && h("b", note.who + note.joint)],
      h("span", { class: note.tone }, first),
      note.clause && [" ", h("span.clause", { title: t("The clause of the rules", "Пункт правил") }, note.clause)],
      rest.map((line) => h("span.further", line)),
    );
  });

/**
 * One card at a time, so that the GM sets the pace.
 * @param {Server.AloudView[]} cards
 */
export function readAloud(cards) {
  const [page, footing] = [h(".content", { "aria-live": "polite", tabindex: 0 }), h(".footing")];
  /** @param {number} place */
  const show = (place) => {
    const { who, title, lines, rolls } = cards[place];
    const last = place === cards.length - 1;
    const rolled = noteLines(rolls.map((note) => ({ ...note, who: null })));
    fill(
      page,
      h("article.aloud", h("p.whose", who), h("h3", capital(title)), paragraphs(lines)),
      h(".rolls", h("h3", t("How it was rolled", "Как это выпало")), rolled),
    );
    const onclick = () => (last ? dialog.close() : show(place + 1));
    const onward = h("button.primary", { onclick }, last ? t("Done", "Готово") : t("Next", "Дальше"));
    fill(
      footing,
      h("span.count", t(`${place + 1} of ${cards.length}`, `${place + 1} из ${cards.length}`)),
      place > 0 && h("button", { onclick: () => show(place - 1) }, t("Back", "Назад")),
      onward,
    );
    onward.focus();
  };
  const dialog = openDialog("notice", t("After the combat", "После боя"), [page, footing]);
  show(0);
}

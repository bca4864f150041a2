// Effects: putting one on or taking it off with a tap.

import { button, openDialog } from "../base/dialogs.js";
import { h } from "../base/dom.js";
import { formOf, view } from "../base/view.js";
import { capital, t } from "../base/words.js";
import { openForm } from "../forms/forms.js";
import { play } from "../forms/playing.js";

/** @import {Draft} from "../forms/forms.js" */

/**
 * @param {Draft} draft
 * @param {string} key The field for the effect, whose options come likeliest first.
 */
export function pickEffect(draft, key) {
  const card = view.table.cards.find(({ name }) => draft.fields?.name?.includes(name));
  const trouble = h("");
  /** @type {(words: string, order: Server.Order, kind?: string) => HTMLElement} */
  const choice = (words, order, kind) =>
    button(words, async () => (await play(order)) && dialog.close(), { kind, slot: trouble });
  const held = (card?.details ?? [])
    .filter((detail) => detail.key === "effect")
    .flatMap(({ title, shortcuts }) =>
      shortcuts.map(({ action, fields }) => choice(`✕ ${title}`, { action, fields }, "primary")),
    );
  const options = formOf(draft.action).fields.find((field) => field.key === key)?.options ?? [];
  const others = options.map((option) =>
    choice(capital(option.label), { action: draft.action, fields: { ...draft.fields, [key]: [option.key] } }),
  );
  const inFull = () => {
    dialog.close();
    openForm(draft);
  };
  const dialog = openDialog(
    "drawer",
    [card?.name, formOf(draft.action).title].filter(Boolean).join(": "),
    h(
      ".content",
      trouble,
      h("button.link", { onclick: inFull }, t("How long, on several, a level…", "Срок, на нескольких, уровень…")),
      held.length > 0 && [h("h3", t("Take off", "Снять")), h(".actions", held), h("h3", t("Put on", "Наложить"))],
      h(".actions.even", others),
    ),
  );
}

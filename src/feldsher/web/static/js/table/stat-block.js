// A character's sheet as it is read, with a way into its form at each heading.

import { iconButton } from "../base/dialogs.js";
import { h, paragraphs } from "../base/dom.js";
import { capital, t } from "../base/words.js";
import { openForm } from "../forms/forms.js";

/**
 * @param {string} name
 * @param {Server.ShortcutView} edit
 * @param {string} [section]
 */
export const editSheet = (name, edit, section) => openForm({ ...edit, title: `${edit.label}: ${name}`, section });

/** @param {Server.Score} score */
const box = ({ name, value, modifier }) =>
  h(
    "li",
    h("small", capital(name)),
    " ",
    h("b", value),
    modifier !== null && ` ${modifier < 0 ? "−" : "+"}${Math.abs(modifier)}`,
  );

/** @param {Server.CardView} card */
export function statBlock({ name, parts, edit }) {
  /** @param {Server.SheetPart} part */
  const drawn = ({ key, title, lines, scores }) => [
    h(
      ".heading",
      h("h4", title),
      edit && key && iconButton("edit", `${title}: ${t("change", "изменить")}`, () => editSheet(name, edit, key)),
    ),
    scores.length ? h("ul.scores", { "data-count": scores.length }, scores.map(box)) : paragraphs(lines.map(capital)),
  ];
  return parts.length > 0 && h("section.stat-block", parts.map(drawn));
}

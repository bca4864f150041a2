// Whatever is due, with a button for each way to settle it.

import { fill, h, patch } from "../base/dom.js";
import { formOf, view } from "../base/view.js";
import { t } from "../base/words.js";
import { actionButton } from "./buttons.js";

/** @param {Server.PromptView & {waits: boolean}} prompt A small screen folds away one that `waits`. */
const prompt = ({ who, text, choices, draft, points, blocks, urgent, waits }) =>
  h(
    "li.prompt",
    { class: blocks || urgent ? "blocks" : waits && "can-wait" },
    h("p", h("b", `${who}: `), text, blocks && [" ", h("span.tag", t("play waits for this", "игра ждёт решения"))]),
    h(
      ".actions",
      draft &&
        actionButton({
          ...draft,
          label: t("Choose", "Выбрать"),
          title: `${who}: ${formOf(draft.action).title}`,
          points,
          kind: "primary",
        }),
      choices.map((choice) => actionButton({ ...choice, at_once: true })),
    ),
  );

export function promptsPanel() {
  const [list, count] = [h("ul"), h("span.tag")];
  const rest = h("button.link", { onclick: () => element.classList.add("unfolded") });
  const element = h("section.due-now", h("h2", t("Due now", "Ждёт решения"), " ", count), list, rest);
  let wasTop = "";
  const update = () => {
    const concerned = [view.table.turn, view.me.character];
    const prompts = view.table.prompts.map((each, place) => {
      const waits = place > 0 && !(each.blocks || each.urgent || concerned.includes(each.who));
      return { ...each, waits, id: `${each.key} ${each.who}` };
    });
    const waiting = prompts.filter(({ waits }) => waits).length;
    fill(rest, t(`${waiting} more`, `Ещё ${waiting}`)).hidden = !waiting;
    if (!waiting) element.classList.remove("unfolded");
    element.hidden = !prompts.length;
    count.textContent = String(prompts.length);
    // What has come to the top must not arrive out of sight.
    const top = JSON.stringify(prompts[0]);
    if (top !== wasTop) list.scrollTop = 0;
    wasTop = top;
    patch(list, prompts, "id", prompt);
  };
  return { element, update };
}

// Whatever is due, with a button for each way to settle it.

import { h, patch } from "../base/dom.js";
import { formOf, view } from "../base/view.js";
import { t } from "../base/words.js";
import { actionButton } from "./buttons.js";

/** @param {Server.PromptView} prompt */
const prompt = ({ who, text, choices, draft, points, blocks, urgent }) =>
  h(
    "li.prompt",
    { class: (blocks || urgent) && "blocks" },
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
  const element = h("section.due-now", h("h2", t("Due now", "Ждёт решения"), " ", count), list);
  let wasTop = "";
  const update = () => {
    const prompts = view.table.prompts.map((each) => ({ ...each, id: `${each.key} ${each.who}` }));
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

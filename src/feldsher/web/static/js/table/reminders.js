// What waits for this person, or holds up their action, on whichever tab they are.

import { call } from "../base/api.js";
import { button } from "../base/dialogs.js";
import { h, patch } from "../base/dom.js";
import { at, view } from "../base/view.js";
import { t } from "../base/words.js";
import { isAskedHere, takeOver } from "../forms/dice.js";

export const reminders = h("aside.reminders", { "aria-live": "polite" });

/** @param {Server.WantedRoll} roll */
const awaited = (roll) =>
  h(
    ".reminder",
    h("p", roll.replies ? t("Waiting", "Ждём ответа") : t("Waiting for a roll", "Ждём бросок"), ` — ${roll.text}`),
    roll.mine
      ? !roll.stands && button(t("Cancel", "Отмена"), () => call("DELETE", at(`/rolls/${roll.id}`)))
      : h(
          "button",
          { onclick: () => takeOver(roll) },
          roll.replies ? t("Answer here", "Ответить здесь") : t("Roll it here", "Бросить здесь"),
        ),
  );

/** @param {Server.PromptView[]} prompts The first is spelt out, and the rest are counted. */
const due = ([{ who, text }, ...more]) =>
  h(
    "a.reminder",
    { href: "#me" },
    h("p", h("b", `${who}: `), text),
    h("span.tag", t("Due now", "Ждёт решения"), more.length > 0 && `: ${more.length + 1}`),
  );

/** @param {boolean} promptsOnShow True on a tab that lists them itself. */
export function remind(promptsOnShow) {
  const prompts = view.me.gm || promptsOnShow ? [] : view.table.prompts.filter((each) => each.choices.length > 0);
  const rolls = view.rolls.filter((roll) => !isAskedHere(roll));
  const items = prompts.length ? [...rolls, { id: "due", prompts }] : rolls;
  patch(reminders, items, "id", (item) => ("prompts" in item ? due(item.prompts) : awaited(item)));
}

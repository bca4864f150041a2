// What waits for this person, or holds up their action, on whichever tab they are.

import { call } from "../base/api.js";
import { attempt } from "../base/dialogs.js";
import { h, patch } from "../base/dom.js";
import { at, view } from "../base/view.js";
import { t } from "../base/words.js";
import { takeOver } from "../forms/dice.js";

export const reminders = h("aside.reminders", { "aria-live": "polite" });

/** @param {Server.WantedRoll} roll */
const awaited = (roll) =>
  h(
    ".reminder",
    h("p", t(`Waiting for a roll — ${roll.text}`, `Ждём бросок — ${roll.text}`)),
    roll.mine
      ? !roll.stands &&
          h("button", { onclick: attempt(() => call("DELETE", at(`/rolls/${roll.id}`))) }, t("Cancel", "Отмена"))
      : h("button", { onclick: () => takeOver(roll) }, t("Roll it here", "Бросить здесь")),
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
  const urgentFirst = [...prompts].sort((a, b) => Number(b.blocks) - Number(a.blocks));
  /** @type {(Server.WantedRoll | Server.PromptView[])[]} */
  const items = [...view.rolls.filter((roll) => roll.elsewhere), ...(prompts.length ? [urgentFirst] : [])];
  patch(
    reminders,
    items,
    (item) => (Array.isArray(item) ? "due" : item.id),
    (item) => (Array.isArray(item) ? due(item) : awaited(item)),
  );
}

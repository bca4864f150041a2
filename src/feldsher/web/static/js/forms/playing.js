// Sending an action: once only, with the dice that this screen prefers, and asking first where the server wants that.

import { asRefusal, call, newRequestId } from "../base/api.js";
import { confirmed } from "../base/dialogs.js";
import { recall } from "../base/preferences.js";
import { at, view } from "../base/view.js";
import { t } from "../base/words.js";
import { reworded } from "./complaints.js";

/** @type {{json: string, id: string, answered?: boolean} | undefined} */
let latest;
/** @type {{roll: string, resume?: () => void} | undefined} */
let waiting;

/** The GM's choice is the table's. A player may choose real dice even when the GM has not. */
export const whoRolls = () => (view.me.gm ? view.ask : recall("ask") === "everyone" ? "everyone" : "nobody");

/**
 * An action has been given up at its dice: bring back whatever it was sent from.
 * @param {string} roll
 */
export function resumeAfterCancel(roll) {
  if (waiting?.roll === roll) waiting.resume?.();
  waiting = undefined;
}

/**
 * Its action, and then the one that follows it, unless the first still waits for dice.
 * @param {Pick<Server.ShortcutView, "action"> & Partial<Server.ShortcutView>} shortcut
 */
export async function playShortcut({ action, fields, after }) {
  const outcome = await play({ action, fields });
  return after && outcome?.entry ? play({ action: after }) : outcome;
}

/**
 * The outcome, or null if the person thought better of it. Throws a refusal.
 * @param {Server.Order} command
 * @param {() => void} [resume] Called if it is cancelled while it waits for dice.
 */
export async function play(command, resume) {
  const json = JSON.stringify(command);
  // Until an answer comes it may have been applied, so trying again must be the same request.
  if (json !== latest?.json || latest.answered) latest = { json, id: newRequestId() };
  const request = latest;
  /** @type {Server.Play} */
  const body = { ...command, id: request.id, ask: whoRolls(), choices: true };
  for (;;) {
    try {
      const outcome = await call("POST", at("/actions"), body, { repeatable: true });
      request.answered = true;
      const wanted = outcome.roll ?? outcome.choice;
      if (wanted) waiting = { roll: wanted.id, resume };
      return outcome;
    } catch (error) {
      const refusal = asRefusal(error);
      const form = view.forms.find(({ action }) => action === command.action);
      if (command.action) reworded(refusal, form);
      if (refusal.code === "risky") {
        body.yes = await confirmed(refusal.message, refusal.risks, t("Let the time pass", "Всё равно ждать"));
        if (!body.yes) return null;
      } else if (refusal.forceable && !body.force) {
        const title = t("The rules say no", "Правила не позволяют");
        body.force = await confirmed(title, [refusal.message], t("Overrule them", "Сделать вопреки"));
        if (!body.force) return null;
      } else throw refusal;
    }
  }
}

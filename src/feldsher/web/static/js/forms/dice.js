// Who rolls, and asking for a roll or a choice. The server says which is wanted, so a reloaded page asks again.

import { asRefusal, call } from "../base/api.js";
import { attempt, openDialog, tellRefusal } from "../base/dialogs.js";
import { fill, find, h, labelled, select } from "../base/dom.js";
import { remember } from "../base/preferences.js";
import { at, view } from "../base/view.js";
import { capital, t } from "../base/words.js";
import { noteLines } from "../table/notes.js";
import { resumeAfterCancel, whoRolls } from "./playing.js";
import { replyButtons } from "./replies.js";

const MOST_KEYS = 20;
const NOTES_SHOWN = 4;
const NOTHING_TYPED = t(
  "Type what came up, or press “Roll for me”.",
  "Впишите, что выпало, или нажмите «Бросить за меня».",
);
const body = h(".asking");
/** @type {HTMLDialogElement | undefined} */
let dialog;
/** @type {string | undefined} The roll on show. */
let shown;
/** @type {string | undefined} Another's roll that the GM has offered to make. */
let takenOver;

/** @param {Server.WantedRoll} roll */
const nameOf = (roll) => `${roll.id} ${roll.step}`;

export function diceChoice() {
  if (!view.me.gm && view.ask !== "nobody")
    return h("p.about", t("The GM has players roll their own dice.", "По решению мастера игроки бросают кости сами."));
  const ways = view.me.gm
    ? [
        ["nobody", t("Feldsher rolls", "Бросает Фельдшер")],
        ["players", t("Players roll their own", "Игроки бросают за себя")],
        ["everyone", t("Real dice for everything", "Всё на настоящих костях")],
      ]
    : [
        ["nobody", t("Feldsher rolls for me", "За меня бросает Фельдшер")],
        ["everyone", t("I roll real dice", "Бросаю настоящие кости")],
      ];
  const list = select(ways, whoRolls(), (way) => {
    if (!view.me.gm) return remember("ask", way);
    // At once, for an action that is sent before the server has answered.
    const [was, ask] = [view.ask, /** @type {Server.View["ask"]} */ (way)];
    view.ask = ask;
    attempt(() =>
      call("PUT", at("/dice"), { ask }, { repeatable: true }).catch((refusal) => {
        view.ask = was;
        showWhoRolls();
        throw refusal;
      }),
    )();
  });
  return h(".dice-choice", labelled(t("Dice", "Кости"), list));
}

export function showWhoRolls() {
  for (const list of document.querySelectorAll("select")) if (list.closest(".dice-choice")) list.value = whoRolls();
}

/** @param {Server.WantedRoll} roll One that another player is asked for. */
export function takeOver(roll) {
  takenOver = nameOf(roll);
  askForDice();
}

/** @param {Server.WantedRoll} roll */
const playerIsThere = (roll) => view.players.some((player) => player.character === roll.who && player.online);

/** @type {(roll: Server.WantedRoll) => boolean} A choice that no phone shows, such as a monster's, is the GM's. */
export const isAskedHere = (roll) => !roll.elsewhere || Boolean(view.me.gm && roll.replies && !playerIsThere(roll));

export function askForDice() {
  // The one on show stays, so that another cannot slip under a finger.
  const asked = view.rolls.filter((each) => isAskedHere(each) || nameOf(each) === takenOver);
  const roll = asked.find((each) => nameOf(each) === shown) ?? asked[0];
  const wanted = roll && nameOf(roll);
  if (wanted === shown) return;
  shown = wanted;
  if (!roll) return dialog?.close();
  if (!dialog?.open) {
    dialog = openDialog("notice", "", fill(body), { closable: false });
    // A browser lets a second Escape close any dialog, but the roll is still wanted.
    dialog.addEventListener("close", () => {
      if (dialog?.open) return;
      shown = undefined;
      askForDice();
    });
    if (!roll.mine) navigator.vibrate?.(200);
  }
  const title = roll.replies ? t("A choice", "Выбор") : t("Roll the dice", "Бросайте кости");
  find("h2", dialog)?.replaceChildren(title);
  dialog.classList.toggle("rolling-dice", !roll.replies);
  fill(body, question(roll));
  find(roll.replies ? ".replies" : matchMedia("(pointer: coarse)").matches ? ".wanted" : "input", body)?.focus();
}

/** @param {Server.WantedRoll} roll */
function question(roll) {
  const [path, trouble] = [at(`/rolls/${roll.id}`), h("")];
  /** @param {string} answer */
  const send = async (answer) => {
    try {
      await call("POST", path, { step: roll.step, answer });
    } catch (error) {
      const refusal = asRefusal(error);
      if (refusal.code === "stale") return;
      // If the refusal has ended the action, this dialog is about to close, and must not take the reason with it.
      if ((await call("GET", roll.replies ? at("/choices") : at("/rolls"))).some(({ id }) => id === roll.id))
        throw refusal;
      tellRefusal(refusal);
    }
  };
  /** @param {() => string} words */
  const answer = (words) => attempt(() => send(words()), trouble);
  const byFeldsher = [
    h("button", { onclick: answer(() => "*") }, t("Roll all the rest", "Бросить всё до конца")),
    h("button", { onclick: answer(() => "") }, t("Roll for me", "Бросить за меня")),
  ];
  // They would throw away what has been typed.
  const oninput = () => {
    for (const button of byFeldsher) button.disabled = input.value.trim() !== "";
  };
  const input = h("input", { type: "text", autocomplete: "off", enterkeyhint: "send", oninput });
  const keys = answers(roll).map(([words, value]) => h("button.key", { onclick: answer(() => value) }, words));
  const handBack = () => {
    takenOver = undefined;
    askForDice();
  };
  const giveUp = attempt(() => call("DELETE", path).then(() => resumeAfterCancel(roll.id)), trouble);
  // An injury's story, told as a combat ends, would push the next roll out of sight.
  const soFar = noteLines(roll.notes.slice(-NOTES_SHOWN).map((note) => ({ ...note, text: note.text.split("\n")[0] })));
  const enter = attempt(() => {
    if (input.value.trim()) return send(input.value);
    fill(trouble, h("p.complaint", { role: "alert" }, NOTHING_TYPED));
  }, trouble);
  const asking = [
    roll.title && h("p.about", roll.title),
    roll.replies && soFar,
    h("p.wanted", { tabindex: -1 }, capital(roll.text)),
    playerIsThere(roll) && h("p.about", t("The player can answer on their phone.", "Игрок может ответить с телефона.")),
  ];
  const ways = [
    roll.mine && !roll.stands && h("button.quiet", { onclick: giveUp }, t("Cancel", "Отмена")),
    !isAskedHere(roll) && h("button.quiet", { onclick: handBack }, t("Leave it to the player", "Оставить игроку")),
  ];
  if (roll.replies) {
    const replies = replyButtons(roll, (reply) => answer(() => reply));
    return [h(".content", asking, replies, trouble), ways.some(Boolean) && h(".footing", ways)];
  }
  return [
    h(
      ".content",
      h(".question", asking),
      keys.length > 0 && roll.difficulty && h("span.label", t("Successes on the dice", "Успехов на костях")),
      h(".keypad", keys),
      h(
        "form.row",
        { onsubmit: enter },
        labelled(capital(t(roll.hint, `введите ${roll.hint}`)), input),
        h("button.primary", { type: "submit" }, t("Enter", "Ввести")),
      ),
      trouble,
      soFar,
    ),
    h(".footing", ways, byFeldsher),
  ];
}

/**
 * The answers that fit on a keypad: a die's faces, or a pool's successes.
 * @param {Server.WantedRoll} roll
 * @returns {string[][]} The words on each key, and what it sends.
 */
function answers({ count, sides, difficulty, botches }) {
  /** @param {number} most */
  const upTo = (most) => Array.from({ length: most }, (_, place) => [String(place + 1), String(place + 1)]);
  if (!difficulty) return count === 1 && sides <= MOST_KEYS ? upTo(sides) : [];
  const successes = upTo(Math.min(count, MOST_KEYS - 2)).map(([number]) => [number, `${number} successes`]);
  return [...(botches ? [[t("Botch", "Ботч"), "botch"]] : []), ["0", "none"], ...successes];
}

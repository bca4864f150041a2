// Looking back: how the party stands, and all that is on record about one character.

import { call, query, Refused } from "../base/api.js";
import { attempt, button, openDialog, tell } from "../base/dialogs.js";
import { fill, h, paragraphs } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { recall, remember } from "../base/preferences.js";
import { download } from "../base/saving.js";
import { at, view } from "../base/view.js";
import { capital, t } from "../base/words.js";
import { openForm } from "../forms/forms.js";
import { noteLines } from "./notes.js";

const MOST_ENTRIES = 50;
// A longer break than this, in milliseconds, ends an evening.
const BETWEEN_EVENINGS = 6 * 3_600_000;

/** @param {Server.Standing} character */
function standing({ name, state, troubles }) {
  /** @param {Server.Trouble} trouble */
  const item = ({ title, hinders, mends }) =>
    h(
      "li",
      h("b", capital(title)),
      paragraphs(hinders.map(capital)),
      mends.map((line) => h("p.mends", icon("clock"), h("span", capital(line)))),
    );
  return h("section.standing", h("h3", name), h("p", capital(state)), h("ul", troubles.map(item)));
}

/** @param {Server.PartyRecap} recap */
function drawRecap({ title, characters, others }) {
  const outcome = h("", { role: "status" });
  const send = attempt(async () => {
    const { said } = await call("POST", at("/recap"));
    fill(outcome, h("p.about", said)).scrollIntoView({ block: "nearest" });
  }, outcome);
  const dialog = openDialog("notice", title, [
    h(".content.recap", { tabindex: 0 }, characters.map(standing), others && h("p", others), outcome),
    h(
      ".footing",
      view.me.gm && h("button", { onclick: send }, t("Send to the chat", "Отправить в чат")),
      h("button.primary", { autofocus: true, onclick: () => dialog.close() }, t("Play on", "Играем")),
    ),
  ]);
  return send;
}

/** @param {boolean} send whether to have it posted in the players' chat too */
export async function showRecap(send) {
  const post = drawRecap(await call("GET", at("/recap")));
  if (send) await post();
}

/** For each change of the view. After a long break, shows the recap if anyone is hurt. */
export async function openEvening() {
  const [campaign, time] = (recall("seen") ?? "").split(" ").map(Number);
  remember("seen", `${view.campaign.id} ${Date.now()}`);
  try {
    // A browser that was not here last time has only the log to go by.
    const since =
      campaign === view.campaign.id ? time : Date.parse(String((await call("GET", at("/log?count=1")))[0]?.at));
    if (!(Date.now() - since > BETWEEN_EVENINGS)) return;
    const recap = await call("GET", at("/recap"));
    if (recap.characters.length && !document.querySelector("dialog")) drawRecap(recap);
  } catch (error) {
    // Nobody asked for it, and the page's banner already tells of a lost connection.
    if (!(error instanceof Refused)) throw error;
  }
}

/** @param {string} name */
export async function showLogOf(name) {
  const entries = await call("GET", at(`/story${query({ count: MOST_ENTRIES, of: name })}`));
  const inForce = entries.filter(({ struck }) => !struck).reverse();
  tell(
    t(`Log: ${name}`, `Журнал: ${name}`),
    inForce.map(({ entry, title, notes }) => h("div", h("h3", `${entry}. ${title}`), noteLines(notes))),
  );
}

/**
 * The buttons at the head of a character's or a thing's actions.
 * @param {string} name
 */
export function recordButtons(name) {
  const rename = () => {
    buttons.closest("dialog")?.close();
    const title = t(`Rename: ${name}`, `Переименовать: ${name}`);
    openForm({ action: "rename", title, fields: { name: [name] }, settled: ["name"] });
  };
  const record = () => download("GET", at(`/exports/record-page${query({ subject: name })}`));
  const buttons = h(
    ".actions.on-record",
    button(t("Rename", "Переименовать"), rename),
    button(t("Log", "Журнал"), () => showLogOf(name)),
    view.table.cards.some((card) => card.name === name) && button(t("Medical record", "Медицинская карта"), record),
  );
  return buttons;
}

// One character with all that they can do: whoever acts, a player's own, or a patient.

import { iconButton, openDialog } from "../base/dialogs.js";
import { closest, h, patch } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { view, whileShown } from "../base/view.js";
import { capital, t } from "../base/words.js";
import { actionButton, actionButtons, moveButton, openActions } from "./buttons.js";
import { detailInFull, hindrance, pastDetail } from "./details.js";
import { fact, health, usesLeft } from "./gauges.js";
import { recordButtons } from "./recap.js";
import { editSheet, statBlock } from "./stat-block.js";

/** @param {string} name */
const more = (name) =>
  view.me.gm &&
  iconButton("more", t(`${name}: more actions`, `${name}: другие действия`), () =>
    openActions(name, recordButtons(name)),
  );

/**
 * The name, the health, and the facts, each with its own buttons.
 * @param {Server.CardView & {turn?: Server.Fact[] | null}} card
 * @param {Server.Fact[]} facts
 */
function vitals(card, facts) {
  const { name, status, armour, shortcuts } = card;
  const down = status.key !== "conscious";
  /** @param {Server.Fact} each */
  const withButtons = (each) => fact(each, shortcuts.filter(({ beside }) => beside === each.key).map(actionButton));
  const { edit: sheet } = card;
  const edit = sheet && iconButton("edit", `${name}: ${sheet.label.toLowerCase()}`, () => editSheet(name, sheet));
  const turn = card.turn && h("span.tag.turn", t("turn", "ходит"));
  return [
    h(
      ".heading",
      h(".title", h("h3", name), turn, h("span.about", card.turn?.map(({ text }) => text).join(", ") || card.about)),
      edit,
      more(name),
    ),
    h(".vitals", health(card), armour && h("b", { class: armour.tone }, capital(armour.text))),
    (down || card.hidden || facts.length > 0) &&
      h(
        "ul.facts",
        down && h("li.tag.status", status.label),
        card.hidden && h("li.tag", icon("hidden"), t("hidden", "втайне")),
        facts.map(withButtons),
      ),
  ];
}

/**
 * @param {Server.CardView} card
 * @param {string} kind A class.
 * @param {...import("../base/dom.js").Child} content
 */
function frame(card, kind, ...content) {
  const tones = card.facts.map(({ tone }) => tone);
  const bad = card.status.key !== "conscious" || tones.includes("bad");
  const tone = bad ? "bad" : (card.details.length > 0 || tones.includes("due")) && "due";
  const marks = { "aria-label": card.name, "data-status": card.status.key, "data-tone": tone, class: kind };
  return h("article.card", marks, content);
}

/** @param {Server.CardView} card */
const usualButtons = (card) => card.shortcuts.filter(({ beside }) => !beside);

/**
 * @param {string} name Whose they are.
 * @param {Server.PowersView} powers
 */
const powersRow = (name, { key, title, shortcuts, meter }) =>
  h(
    "section.powers",
    { "data-kind": key },
    h("h4", capital(title), " ", meter && usesLeft(meter)),
    h(
      ".moves",
      shortcuts.map((each) => moveButton(name, each)),
    ),
  );

/** @param {Server.CardView & {turn: Server.Fact[] | null}} card In their turn, with what they have spent of it. */
function characterPanel(card) {
  // The powers show what is left of each, and the heading shows the armour.
  const facts = card.facts.filter(({ key, tone }) => tone !== "routine" && key !== card.armour?.key);
  return frame(
    card,
    "acting",
    vitals(card, facts),
    actionButtons([...usualButtons(card), ...card.rolls]),
    card.details.map(hindrance),
    card.attacks.length > 0 &&
      powersRow(card.name, { key: "attacks", title: t("Attacks", "Атаки"), shortcuts: card.attacks, meter: null }),
    card.powers.map((powers) => powersRow(card.name, powers)),
    statBlock(card),
    card.history.map((past) => pastDetail(past, false)),
  );
}

/** @param {Server.CardView} card */
export function patientCard(card) {
  const inCare = card.details.some(({ key }) => key === "stay");
  return frame(
    card,
    "patient",
    vitals(card, card.facts),
    actionButtons(usualButtons(card)),
    card.details.map(detailInFull),
    card.history.map((past, place) => pastDetail(past, !place && !inCare)),
  );
}

/** @param {Server.DetailView} thing */
const thingPanel = (thing) =>
  h(
    "article.card.acting",
    { "aria-label": thing.title },
    h(".heading", h(".title", h("h3", thing.title)), more(thing.key)),
    h(
      "ul.facts",
      thing.lines.map((line) => fact(line)),
    ),
    actionButtons(thing.shortcuts),
  );

/**
 * The panel of the character or the thing that has this name, or nothing.
 * @param {Element} slot
 * @param {string | null | undefined} name
 */
export function drawPanel(slot, name) {
  const { cards, things, turn, facts } = view.table;
  const spent = facts.filter(({ tone }) => tone === "routine");
  const card = cards.find((each) => each.name === name);
  const thing = things.find(({ key }) => key === name);
  if (card) patch(slot, [{ ...card, turn: name === turn ? spent : null }], "name", characterPanel);
  else patch(slot, thing ? [thing] : [], "key", thingPanel);
}

/**
 * For a screen with no room beside the list. It gives way to whatever is done from it, so that the result is seen.
 * @param {string} name
 */
export function openPanel(name) {
  const slot = h(".content");
  slot.addEventListener("click", (event) => closest("button", event) && dialog.close(), true);
  whileShown(slot, () => drawPanel(slot, name));
  drawPanel(slot, name);
  const dialog = openDialog("drawer", name, slot);
}

// The ward: everyone who is hurt, with each injury in full and each stay day by day, and the ways to let time pass.

import { h, patch } from "../base/dom.js";
import { view } from "../base/view.js";
import { t } from "../base/words.js";
import { actionButton } from "../table/buttons.js";
import { drawEntries } from "../table/entries.js";
import { patientCard } from "../table/panel.js";
import { promptsPanel } from "../table/prompts.js";
import { isDead } from "../table/roster.js";
import { clockStrip, together } from "./table.js";

/** @param {Server.CardView} card */
const isPatient = (card) => card.hurt || card.details.length > 0;

/** @type {(card: Server.CardView) => boolean} Only a player's character stays there once dead. */
const belongsHere = (card) => card.playable || !(card.monster || isDead(card));

export function wardScreen() {
  const [strip, prompts] = [clockStrip(), promptsPanel()];
  const [times, beds, latest] = [h(".actions"), h(".cards.beds"), h("ol.entries")];
  const empty = h("p.empty", t("Nobody is hurt.", "Раненых нет."));
  const update = () => {
    const cards = view.table.cards.filter(belongsHere);
    const patients = cards.filter(isPatient);
    const former = cards.filter((card) => !isPatient(card) && card.history.length);
    patch(times, view.table.ward, "label", actionButton);
    patch(beds, [...patients, ...former], "name", patientCard);
    drawEntries(latest, view.log.slice(-1));
    empty.hidden = patients.length > 0;
  };
  const element = h(
    ".page.ward",
    h("h2.unseen", t("Ward", "Лазарет")),
    h(".times", h(".toolbar", times), strip.element),
    h(".patients", empty, beds),
    h(".news", prompts.element, latest),
  );
  return together(element, strip, prompts, { update });
}

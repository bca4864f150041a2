// Monsters and crowds, drawn small: a tile for each, and their attacks once.

import { iconButton } from "../base/dialogs.js";
import { closest, h } from "../base/dom.js";
import { groupBy } from "../base/fallbacks.js";
import { icon } from "../base/icons.js";
import { view } from "../base/view.js";
import { capital, t } from "../base/words.js";
import { attackButtons, openActions, openShortcut } from "./buttons.js";
import { characterCard } from "./cards.js";
import { fact, health } from "./gauges.js";
import { recordButtons } from "./recap.js";

/** @import {Card} from "./cards.js" */

/**
 * Anyone who has no group is a group of one.
 * @param {Card[]} cards
 */
export const groupsOf = (cards) =>
  groupBy(cards, (card) => `${card.playable} ${card.group}`).map(([key, members]) => ({ key, members }));

/**
 * A tap on it does what the first button of its full card does.
 * @param {Card} card
 * @param {string} name As short as tells it from the rest of its group.
 */
function tile(card, name) {
  const [usual] = card.shortcuts;
  const down = card.status.key !== "conscious";
  const face = [
    h("b.name", card.hidden && icon("hidden"), name),
    down ? h("span.tag.status", card.status.label) : health(card),
  ];
  const inFull = () => {
    const whole = h(".stack", characterCard(card, true));
    whole.addEventListener("click", (event) => closest("button", event) && whole.closest("dialog")?.close(), true);
    openActions(card.name, [recordButtons(card.name), whole]);
  };
  const words = t(`${card.name}: sheet and more actions`, `${card.name}: лист и другие действия`);
  return h(
    "article.tile",
    { "aria-label": card.name, "data-status": card.status.key, "aria-current": card.turn && "true" },
    usual
      ? h(
          "button.face",
          { onclick: () => openShortcut(usual), title: capital(usual.label) },
          h("span.unseen", `${capital(usual.label)}: `),
          face,
        )
      : h(".face", face),
    view.me.gm && iconButton("more", words, inFull),
    card.facts.length + card.details.length > 0 &&
      h(
        "ul.facts",
        card.facts.map(fact),
        card.details.map(({ title }) => h("li.fact.due", title)),
      ),
  );
}

/**
 * The attacks are those of whoever has the turn, or else of the first who can make any.
 * @param {{members: Card[]}} group
 */
export function groupCard({ members }) {
  const title = members[0].group;
  const able = members.filter((card) => card.attacks.length);
  const acting = able.find((card) => card.turn) ?? able[0];
  const several = members.length > 1;
  const attacks = acting && attackButtons(acting, able);
  return h(
    "section.card.group",
    { "data-group": title, "data-several": several, "--members": members.length },
    several && h(".heading", h("h3", `${title} ×${members.length}`), attacks),
    h(
      ".tiles",
      members.map((card) => tile(card, `${(several ? card.number : null) ?? card.name}`)),
    ),
    !several && attacks,
  );
}

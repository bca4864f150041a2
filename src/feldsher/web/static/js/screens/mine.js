// A player's own screen: claiming a character, and then their sheet and their choices.

import { call } from "../base/api.js";
import { button } from "../base/dialogs.js";
import { h, panel, patchOne } from "../base/dom.js";
import { at, view } from "../base/view.js";
import { t } from "../base/words.js";
import { actionButton, openActions } from "../table/buttons.js";
import { cardsNow, characterCard } from "../table/cards.js";
import { drawEntries } from "../table/log.js";
import { promptsPanel } from "../table/prompts.js";
import { clockStrip, together } from "./table.js";

/** @import {Card} from "../table/cards.js" */

const LATEST = 2;

/** @param {string[]} free */
function claiming(free) {
  /** @param {string} character */
  const claim = (character) => button(character, () => call("POST", at("/claim"), { character }), { kind: "big" });
  return panel(
    t("Who are you playing?", "За кого вы играете?"),
    h(
      "p.about",
      free.length
        ? t(
            "You choose once. After that only the GM can change it.",
            "Выбор делается один раз, поменять его сможет только мастер.",
          )
        : t(
            "There is no character for you just now. Ask the GM to give you one.",
            "Сейчас для вас нет персонажа. Попросите мастера его назначить.",
          ),
    ),
    h(".list", free.map(claim)),
  );
}

/** @param {{card?: Card, character: string | null, free: string[], shortcuts: Server.ShortcutView[]}} player */
function own({ card, character, free, shortcuts }) {
  if (!character) return claiming(free);
  if (!card)
    return panel(
      character,
      h("p", t("This character is not at the table just now.", "Этого персонажа сейчас нет за столом.")),
    );
  return h(
    "section.stack",
    h("h2.unseen", t("My character", "Мой персонаж")),
    characterCard(card, true),
    h(
      ".actions.even",
      shortcuts.map(actionButton),
      h("button.primary", { onclick: () => openActions() }, t("All my actions", "Все мои действия")),
    ),
  );
}

export function mineScreen() {
  const [strip, prompts, slot, latest] = [clockStrip(), promptsPanel(), h(""), h("ol.entries")];
  const update = () => {
    const { character } = view.me;
    const card = cardsNow().find(({ name }) => name === character);
    patchOne(slot, { card, character, free: view.free, shortcuts: view.table.shortcuts }, own);
    drawEntries(latest, character ? view.log.slice(-LATEST) : []);
  };
  return together(h(".page.narrow.mine", strip.element, prompts.element, slot, latest), strip, prompts, { update });
}

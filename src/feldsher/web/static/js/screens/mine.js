// A player's own screen: claiming a character, and then their sheet and their choices.

import { call } from "../base/api.js";
import { button } from "../base/dialogs.js";
import { h, panel, patchOne } from "../base/dom.js";
import { at, view } from "../base/view.js";
import { t } from "../base/words.js";
import { actionButton, openActions } from "../table/buttons.js";
import { latestEntries } from "../table/entries.js";
import { drawPanel } from "../table/panel.js";
import { promptsPanel } from "../table/prompts.js";
import { clockStrip, together } from "./table.js";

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

/** @param {{character: string | null, present: boolean, free: string[], shortcuts: Server.ShortcutView[]}} player */
function underThePanel({ character, present, free, shortcuts }) {
  if (!character) return claiming(free);
  if (!present)
    return panel(
      character,
      h("p", t("This character is not at the table just now.", "Этого персонажа сейчас нет за столом.")),
    );
  return h(
    ".actions.even",
    shortcuts.map(actionButton),
    h("button.primary", { onclick: () => openActions() }, t("All my actions", "Все мои действия")),
  );
}

export function mineScreen() {
  const [strip, prompts, latest, own, rest] = [clockStrip(), promptsPanel(), latestEntries(), h(""), h("")];
  const update = () => {
    const { character } = view.me;
    const present = view.table.cards.some(({ name }) => name === character);
    drawPanel(own, character);
    patchOne(rest, { character, present, free: view.free, shortcuts: view.table.shortcuts }, underThePanel);
  };
  const heading = h("h2.unseen", t("My character", "Мой персонаж"));
  const element = h(".page.narrow.with-latest.mine", [strip, prompts], heading, own, rest, latest.element);
  return together(element, strip, prompts, latest, { update });
}

// The server's nearest matches for a field that is searched, such as a monster's kind, as buttons.

import { call, newestOnly, query } from "../base/api.js";
import { h, patch } from "../base/dom.js";
import { at } from "../base/view.js";
import { t } from "../base/words.js";

const MOST_MATCHES = 8;

/**
 * It follows what is typed in `input`. A pick empties that, before `onpick` is told.
 * @param {{lookup?: string}} field
 * @param {HTMLInputElement} input
 * @param {(word: string) => void} onpick
 * @param {(word: string) => string} [label]
 * @param {(word: string) => boolean} [wanted] False for one that has a button already.
 */
export function matchList({ lookup }, input, onpick, label = (word) => word, wanted = () => true) {
  const [buttons, none] = [
    h(".chips.matches"),
    h("small", { hidden: true }, t("Nothing has that name.", "Ничего не нашлось.")),
  ];
  /** @param {Server.Completion} match */
  const button = ({ word, about }) => {
    const onclick = () => {
      input.value = "";
      onpick(word);
      suggest();
    };
    return h("button.key", { title: about, onclick }, label(word));
  };
  const suggest = newestOnly(
    async () => {
      const words = input.value.trim();
      return words ? call("GET", at(`/completions${query({ line: `${lookup} ${words}` })}`)) : null;
    },
    (found) => {
      none.hidden = found?.length !== 0;
      // A button that is redrawn between press and release loses the tap.
      patch(buttons, (found ?? []).filter(({ word }) => wanted(word)).slice(0, MOST_MATCHES), "word", button);
    },
  );
  input.addEventListener("input", () => suggest());
  return h("", { "aria-live": "polite" }, buttons, none);
}

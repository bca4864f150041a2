// The server's nearest matches for a field that is searched, such as a monster's kind, as buttons.

import { call, newestOnly, query } from "../base/api.js";
import { attempt } from "../base/dialogs.js";
import { h, patch } from "../base/dom.js";
import { at } from "../base/view.js";
import { t } from "../base/words.js";

const MOST_MATCHES = 8;

/**
 * It follows what is typed in `input`, where Enter picks the first match. A pick takes the typed words out of `input`,
 * which keeps the focus. While they are only part of a name, it is marked `data-searched`.
 * @param {{lookup?: string, many?: boolean}} field
 * @param {HTMLInputElement} input
 * @param {(word: string) => void} onpick
 * @param {(word: string) => string} [label]
 * @param {(word: string) => boolean} [wanted] False for one that has a button already.
 */
export function matchList({ lookup, many }, input, onpick, label = (word) => word, wanted = () => true) {
  const [buttons, none] = [
    h(".chips.matches"),
    h("small", { hidden: true }, t("Nothing has that name.", "Ничего не нашлось.")),
  ];
  let [held, awaited] = [input.value, Promise.resolve()];
  const typed = () => input.value.trim();
  const isSearching = () => Boolean(typed()) && (many || (typed() !== held && wanted(typed())));

  /**
   * A name that is typed in full comes first, and then those whose buttons stand above these.
   * @param {string} words
   */
  const matching = async (words) => {
    const found = await call("GET", at(`/completions${query({ line: `${lookup} ${words}` })}`));
    /** @param {Server.Completion} match */
    const rank = ({ word }) => (word.toLowerCase() === words.toLowerCase() ? 0 : wanted(word) ? 2 : 1);
    return found.sort((one, other) => rank(one) - rank(other));
  };
  /** @param {Server.Completion} match */
  const button = ({ word, about }) => {
    const onclick = () => {
      input.value = "";
      input.focus();
      pick(word);
    };
    return h("button.key", { title: about, onclick, onmousedown: (event) => event.preventDefault() }, label(word));
  };
  const suggest = newestOnly(
    async () => (isSearching() ? matching(typed()) : null),
    (found) => {
      none.hidden = found?.length !== 0;
      // A button that is redrawn between press and release loses the tap.
      patch(buttons, (found ?? []).filter(({ word }) => wanted(word)).slice(0, MOST_MATCHES), "word", button);
    },
  );
  const follow = () => {
    input.toggleAttribute("data-searched", isSearching());
    suggest();
  };
  /** @param {string} word */
  const pick = (word) => {
    held = word;
    onpick(word);
    follow();
  };
  /** The buttons may still be those of earlier letters, so it asks for itself. */
  const pickFirst = () => {
    const words = typed();
    // A fast typist is on the next name before the answer comes.
    if (many) input.value = "";
    const take = attempt(async () => {
      /** @type {Server.Completion | undefined} */
      let first;
      try {
        [first] = await matching(words);
      } finally {
        if (many && !first) input.value ||= words;
      }
      if (first && (many || typed() === words)) pick(first.word);
      else follow();
    });
    awaited = awaited.then(() => take());
  };
  input.addEventListener("input", follow);
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    // Only a box for one name, once it holds that name, sends its form.
    if (many || isSearching()) event.preventDefault();
    if (isSearching()) pickFirst();
  });
  return h("", { "aria-live": "polite" }, buttons, none);
}

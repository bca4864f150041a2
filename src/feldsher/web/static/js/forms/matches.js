// The server's nearest matches for a field that is searched, such as a monster's kind, as buttons.

import { call, newestOnly, query } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { at } from "../base/view.js";
import { t } from "../base/words.js";

const MOST_MATCHES = 8;

/**
 * @param {{lookup?: string}} field
 * @param {string} words
 */
export const lookUp = ({ lookup }, words) => call("GET", at(`/completions${query({ line: `${lookup} ${words}` })}`));

/**
 * `suggest` takes what has been typed so far.
 * @param {{lookup?: string}} field
 * @param {(word: string) => void} onpick
 * @param {(word: string) => string} [label]
 */
export function matchList(field, onpick, label = (word) => word) {
  const element = h(".chips.matches", { "aria-live": "polite" });
  /** @param {Server.Completion} match */
  const button = ({ word, about }) => h("button.key", { title: about, onclick: () => onpick(word) }, label(word));
  const suggest = newestOnly(
    async (/** @type {string} */ words) => (words ? lookUp(field, words) : null),
    (found) => {
      const none = found?.length === 0 && h("small", t("There is no such monster.", "Такого монстра нет."));
      fill(element, found?.slice(0, MOST_MATCHES).map(button), none);
    },
  );
  return { element, suggest };
}

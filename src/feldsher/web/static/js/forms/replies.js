// The answers to a choice: a tap or a digit for this once, and beside them those that stand.

import { h } from "../base/dom.js";
import { capital } from "../base/words.js";

// Milliseconds. Another's action can open the question in the middle of typing or tapping.
const UNAWARES = 500;
/** @type {Record<string, string | undefined>} Digits are the same in any layout, where Y would be the Russian “н”. */
const DIGITS = { yes: "1", no: "0" };

/** @param {Server.TermView} reply */
const digitOf = ({ key }) => DIGITS[key] ?? key.match(/^\d$/)?.[0];

/**
 * @param {Server.WantedRoll} choice
 * @param {(reply: string) => () => void} sending
 */
export function replyButtons({ replies, mine, text }, sending) {
  const from = performance.now() + (mine ? 0 : UNAWARES);
  const buttons = (replies ?? []).map((reply, place) => {
    const [digit, send] = [digitOf(reply), sending(reply.key)];
    const onclick = () => performance.now() >= from && send();
    const more = { class: !place && "primary", onclick, "aria-keyshortcuts": digit };
    return h("button", more, capital(reply.label), digit && h("kbd", { "aria-hidden": "true" }, digit));
  });
  const once = buttons.filter((button) => button.hasAttribute("aria-keyshortcuts"));
  const standing = buttons.filter((button) => !once.includes(button));
  /** @param {KeyboardEvent} event */
  const onkeydown = ({ key, repeat, ctrlKey, metaKey, altKey }) => {
    if (repeat || ctrlKey || metaKey || altKey) return;
    once.find((button) => button.getAttribute("aria-keyshortcuts") === key)?.click();
  };
  const more = { tabindex: -1, role: "group", "aria-label": text, onkeydown };
  return h(".replies", more, h(".once", once), h(".standing", standing));
}

// Dialogs and passing messages. They live outside the screens, so no update ever redraws them.

import { Refused } from "./api.js";
import { fill, h, newId, paragraphs, refocus } from "./dom.js";
import { showModal } from "./fallbacks.js";
import { icon } from "./icons.js";
import { t } from "./words.js";

/** @import {Child} from "./dom.js" */

/** @type {HTMLElement | null} */
let lastOnPage = null;
addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLElement && !target.closest("dialog")) lastOnPage = target;
});

/**
 * A button that makes an `attempt`.
 * @param {string} words
 * @param {() => unknown} handler
 * @param {{kind?: string, slot?: Element}} [more] A class, and where a refusal goes.
 */
export const button = (words, handler, { kind, slot } = {}) =>
  h("button", { class: kind, onclick: attempt(handler, slot) }, words);

/**
 * @param {string} name
 * @param {string} words
 * @param {() => unknown} handler
 */
export const iconButton = (name, words, handler) =>
  h("button.quiet.square", { onclick: attempt(handler), "aria-label": words, title: words }, icon(name));

/**
 * @param {"drawer" | "notice"} kind A drawer is for a form, and a notice for something short.
 * @param {string} title
 * @param {Child} content
 * @param {{closable?: boolean}} [options]
 * @returns {HTMLDialogElement}
 */
export function openDialog(kind, title, content, { closable = true } = {}) {
  const [id, opener] = [newId(), document.activeElement];
  // A browser gives the focus back to the opener, but what the dialog did may have redrawn that, or it may have
  // been in another dialog, which has closed too.
  const onclose = () => {
    dialog.remove();
    if (document.querySelector("dialog")) return refocus(opener);
    if (document.activeElement !== document.body) return;
    lastOnPage?.focus({ preventScroll: true });
    refocus(lastOnPage);
  };
  const closer = closable && iconButton("close", t("Close", "Закрыть"), () => dialog.close());
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: kind, "aria-labelledby": id, onclose, oncancel: (event) => closable || event.preventDefault() },
    h(".heading", h("h2", { id }, title), closer),
    content,
  );
  document.body.append(dialog);
  showModal(dialog);
  return dialog;
}

/** @type {(dialog: HTMLDialogElement) => Promise<string>} What it is closed with, which is empty for a cancel. */
export const closed = (dialog) =>
  new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue)));

/**
 * Resolves to true if the person goes ahead. The safe answer has the focus.
 * @param {string} title
 * @param {string[]} lines
 * @param {string} goAhead The words on the button.
 */
export async function confirmed(title, lines, goAhead) {
  const dialog = openDialog("notice", title, [
    h(".content", paragraphs(lines)),
    h(
      ".footing",
      h("button", { autofocus: true, onclick: () => dialog.close() }, t("Cancel", "Отмена")),
      h("button.danger", { onclick: () => dialog.close("yes") }, goAhead),
    ),
  ]);
  return (await closed(dialog)) === "yes";
}

/**
 * @param {string} title
 * @param {...Child} content
 */
export function tell(title, ...content) {
  const dialog = openDialog("notice", title, [
    h(".content", { tabindex: 0 }, content),
    h(".footing", h("button.primary", { autofocus: true, onclick: () => dialog.close() }, t("OK", "Понятно"))),
  ]);
}

export const toasts = h(".toasts", { role: "status" });
let fading = 0;

export const dismissToast = () => fill(toasts);

/**
 * @param {Child} content
 * @param {Child} [extra] A button.
 * @param {string | false} [kind] A class.
 */
export function toast(content, extra, kind) {
  const closer = iconButton("close", t("Close", "Закрыть"), dismissToast);
  fill(toasts, h(".toast", { class: kind }, h(".words", content), extra, closer));
  clearTimeout(fading);
  fading = setTimeout(dismissToast, 8000);
}

/** @param {Refused} refusal */
export const complaint = (refusal) => h("p.complaint", { role: "alert" }, icon("due"), h("span", refusal.message));

/** @param {Refused} refusal */
export const tellRefusal = (refusal) => tell(t("Nothing was done", "Ничего не сделано"), complaint(refusal));

/**
 * A handler that runs one at a time, and shows a refusal in `slot`, or else in a dialog.
 * @param {() => unknown} handler
 * @param {Element} [slot]
 * @returns {(event?: Event) => Promise<void>}
 */
export function attempt(handler, slot) {
  let busy = false;
  return async (event) => {
    if (event?.type === "submit") event.preventDefault();
    if (busy) return;
    busy = true;
    try {
      if (slot) fill(slot);
      await handler();
    } catch (refusal) {
      if (!(refusal instanceof Refused)) throw refusal;
      if (slot) fill(slot, complaint(refusal)).scrollIntoView({ block: "nearest" });
      else tellRefusal(refusal);
    } finally {
      busy = false;
    }
  };
}

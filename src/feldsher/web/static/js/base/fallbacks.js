// What older Safari lacks. scripts/check_browsers.mjs lists these, and refuses anything else so new.

/** @type {(this: unknown[], place: number) => unknown} */
function at(place) {
  return this[place < 0 ? this.length + place : place];
}
if (!("at" in Array.prototype)) Object.defineProperty(Array.prototype, "at", { value: at, writable: true });

/**
 * As `Map.groupBy`, but as a list of each key with its items.
 * @template Item, Key
 * @param {Item[]} items
 * @param {(item: Item) => Key} keyOf
 * @returns {[Key, Item[]][]}
 */
export const groupBy = (items, keyOf) =>
  [...new Set(items.map(keyOf))].map((key) => [key, items.filter((item) => keyOf(item) === key)]);

/**
 * Open a dialog that is in the page. The stand-in covers the page, but does not keep Tab from leaving the dialog.
 * @param {HTMLDialogElement} dialog
 */
export function showModal(dialog) {
  if (typeof dialog.showModal === "function") return dialog.showModal();
  const backdrop = document.createElement("div");
  backdrop.className = "backdrop";
  dialog.before(backdrop);
  for (const [name, value] of Object.entries({ open: "", role: "dialog", "aria-modal": "true" })) {
    dialog.setAttribute(name, value);
  }
  dialog.open = true;
  dialog.returnValue = "";
  dialog.close = (value = "") => {
    if (!dialog.open) return;
    dialog.open = false;
    dialog.returnValue = value;
    dialog.hidden = true;
    backdrop.remove();
    setTimeout(() => dialog.dispatchEvent(new Event("close")));
  };
  dialog.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && dialog.dispatchEvent(new Event("cancel", { cancelable: true }))) dialog.close();
  });
  const first = dialog.querySelector("[autofocus]") ?? dialog.querySelector("button");
  if (first instanceof HTMLElement) first.focus();
}

// Building elements. A string only ever becomes a text node, so a name can never become markup.

import { groupBy } from "./fallbacks.js";

/** @typedef {{element: Element}} Part A piece of the page that has more to it than its element. */
/** @typedef {Node | string | number | false | null | undefined | readonly (Child | Part)[]} Child */
/** @typedef {{[Name in keyof HTMLElementEventMap as `on${Name}`]?: (event: HTMLElementEventMap[Name]) => void}} Events */
/** @typedef {Events & Record<string, string | number | boolean | null | undefined | ((event: never) => void)>} Attributes */
/**
 * @template {string} Selector
 * @typedef {Selector extends `${infer Tag}.${string}` ? Built<Tag>
 *   : Selector extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Selector] : HTMLElement} Built
 */

/**
 * `h("button.primary", {onclick}, "Go")`. Attributes and children that are null or false are left out.
 * @template {string} Selector
 * @param {Selector} selector A tag, which is `div` if left out, and any classes.
 * @param {Attributes | Child} [first]
 * @param {...Child} rest
 * @returns {Built<Selector>}
 */
export function h(selector, first, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes.filter(Boolean));
  if (element instanceof HTMLButtonElement) element.type = "button";
  for (const [name, value] of Object.entries(areAttributes(first) ? first : {})) {
    if (value === null || value === undefined || value === false) continue;
    if (typeof value === "function") element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (name === "class") element.classList.add(...String(value).split(" ").filter(Boolean));
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return /** @type {Built<Selector>} */ (fill(element, !areAttributes(first) && first, rest));
}

/**
 * @param {Attributes | Child} given
 * @returns {given is Attributes}
 */
const areAttributes = (given) => given?.constructor === Object;

/**
 * @param {Child | Part} child
 * @returns {(Node | string)[]}
 */
function flattened(child) {
  if (!child && child !== 0) return [];
  if (child instanceof Node) return [child];
  if (typeof child !== "object") return [String(child)];
  return "element" in child ? [child.element] : child.flatMap(flattened);
}

/**
 * Replace an element's children, and give the element back.
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...flattened(children));
  return element;
}

/**
 * The first element that matches, if it is one that can be focused and clicked.
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export function find(selector, within = document) {
  const found = within.querySelector(selector);
  return found instanceof HTMLElement ? found : null;
}

/** @type {(selector: string, event: Event) => Element | null} What matches at or around an event's target. */
export const closest = (selector, { target }) => (target instanceof Element ? target.closest(selector) : null);

/**
 * Tell the form around an element that its value has changed, as typing would.
 * @param {Element} element
 */
export const signalInput = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));

let ids = 0;
export const newId = () => `e${++ids}`;

/** @type {WeakMap<Element, {key: unknown, json: string}>} */
const drawnFrom = new WeakMap();
/** @type {WeakMap<Element, Element>} */
const redrawnAs = new WeakMap();

/**
 * If a control has been redrawn, move the focus to the same control in the newest drawing of its item, or to the nearest
 * thing to it if that is gone.
 * @param {Element | null} control
 */
export function refocus(control) {
  if (!control || control.isConnected) return;
  let item = control;
  while (item.parentElement && !redrawnAs.has(item)) item = item.parentElement;
  for (let newer = redrawnAs.get(item); newer; newer = redrawnAs.get(item)) item = newer;
  const alike = [...item.querySelectorAll(control.tagName)];
  /** @param {Element} each */
  const name = (each) => each.getAttribute("aria-label") ?? each.closest("article")?.getAttribute("aria-label");
  const namesakes = alike.filter((each) => name(each) === name(control));
  // With no label of its own, a namesake is any button of the same card, which may be one that acts at once.
  const relabelled = control.hasAttribute("aria-label") ? namesakes[0] : undefined;
  const likeliest = namesakes.find((each) => each.textContent === control.textContent) ?? relabelled ?? alike[0];
  const successor = likeliest?.isConnected ? likeliest : find("main .toolbar button, main .card button");
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/**
 * Redraw only the items that changed, so that the others keep their focus and whatever is open in them.
 * @template Item
 * @param {Element} list
 * @param {Item[]} items Each is compared by its JSON, so it must hold all that its drawing depends on.
 * @param {keyof Item} id The field that tells an item from the others.
 * @param {(item: Item) => Element} draw
 */
export function patch(list, items, id, draw) {
  const old = new Map([...list.children].map((child) => [drawnFrom.get(child)?.key, child]));
  const focused = document.activeElement;
  const wanted = items.map((item) => {
    const [key, json] = [item[id], JSON.stringify(item)];
    const was = old.get(key);
    old.delete(key);
    if (was && drawnFrom.get(was)?.json === json) return was;
    const now = draw(item);
    drawnFrom.set(now, { key, json });
    const open = [...(was?.querySelectorAll("details") ?? [])].map((each) => each.open);
    now.querySelectorAll("details").forEach((each, place) => {
      each.open = open[place] ?? each.open;
    });
    if (was) redrawnAs.set(was, now);
    return now;
  });
  for (const child of [...list.children]) if (!wanted.includes(child)) child.remove();
  for (const gone of old.values()) redrawnAs.set(gone, list);
  wanted.forEach((child, place) => {
    if (list.children[place] !== child) list.insertBefore(child, list.children[place]);
  });
  refocus(focused);
}

/**
 * The same for a single thing, which is left out while it is null.
 * @template Item
 * @param {Element} slot
 * @param {Item | null} item
 * @param {(item: Item) => Element} draw
 */
export const patchOne = (slot, item, draw) => patch(slot, item ? [{ id: 0, item }] : [], "id", (one) => draw(one.item));

/**
 * @param {string} words
 * @param {Child} control
 * @param {Child} [hint]
 */
export const labelled = (words, control, hint) =>
  h("label.field", h("span.label", words), control, hint && h("small", hint));

/** @typedef {string | string[]} Option A value that is its own words, or a value, its words and any group. */

/**
 * @param {Option[]} listed
 * @param {string | null} [chosen]
 */
export function options(listed, chosen) {
  const all = listed.map((each) => (typeof each === "string" ? [each, each] : each));
  return groupBy(all, ([, , group]) => group).map(([group, members]) => {
    const drawn = members.map(([value, words]) => h("option", { value, selected: value === chosen }, words));
    return group ? h("optgroup", { label: group }, drawn) : drawn;
  });
}

/**
 * @param {Option[]} listed
 * @param {string | null} [chosen]
 * @param {(value: string) => void} [onchange]
 */
export function select(listed, chosen, onchange) {
  const list = h("select", options(listed, chosen));
  list.addEventListener("change", () => onchange?.(list.value));
  return list;
}

/** @param {string[]} lines */
export const paragraphs = (lines) => lines.map((line) => h("p", line));

/**
 * @param {string} title
 * @param {...Child} content
 */
export const panel = (title, ...content) => h("section.panel", h("h2", title), content);

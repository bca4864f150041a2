// Building elements. A string only ever becomes a text node, so a name can never become markup.

/** `h("button.primary", {onclick}, "Go")`. Children that are null or false are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  const given = rest[0]?.constructor === Object ? rest.shift() : {};
  element.classList.add(...[...classes, given.class].filter(Boolean));
  if (tag === "button") element.type = "button";
  for (const [name, value] of Object.entries(given)) {
    if (name === "class" || value === null || value === undefined || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...rest);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

let ids = 0;
export const newId = () => `e${++ids}`;

const drawnFrom = new WeakMap();
const redrawnAs = new WeakMap();

/** The same control in the newest drawing of its item. */
export function successor(control) {
  let item = control;
  while (item && !redrawnAs.has(item)) item = item.parentElement;
  if (!item) return control;
  while (redrawnAs.has(item)) item = redrawnAs.get(item);
  const alike = [...item.querySelectorAll(control.tagName)];
  return alike.find((each) => each.textContent === control.textContent) ?? alike[0];
}

/** Redraw only the items that changed, so that the others keep their focus and whatever is open in them. */
export function patch(list, items, keyOf, draw) {
  const old = new Map([...list.children].map((child) => [drawnFrom.get(child)?.key, child]));
  const focused = document.activeElement;
  const wanted = items.map((item) => {
    const [key, json] = [keyOf(item), JSON.stringify(item)];
    const was = old.get(key);
    old.delete(key);
    if (was && drawnFrom.get(was).json === json) return was;
    const now = draw(item);
    drawnFrom.set(now, { key, json });
    const open = [...(was?.querySelectorAll("details") ?? [])].map((each) => each.open);
    now.querySelectorAll("details").forEach((each, place) => (each.open = open[place] ?? each.open));
    if (was) redrawnAs.set(was, now);
    return now;
  });
  for (const child of [...list.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, place) => list.children[place] === child || list.insertBefore(child, list.children[place]));
  if (!focused.isConnected) successor(focused)?.focus({ preventScroll: true });
}

/** The same for a single thing, which is left out while it is null. */
export const patchOne = (slot, item, draw) => patch(slot, item ? [item] : [], () => "one", draw);

export const labelled = (words, control, hint) =>
  h("label.field", h("span.label", words), control, hint && h("small", hint));

export function select(options, chosen, onchange) {
  const drawn = options.map(([value, words]) => h("option", { value, selected: value === chosen }, words));
  return h("select", { onchange: (event) => onchange?.(event.target.value) }, drawn);
}

export const panel = (title, ...content) => h("section.panel", h("h2", title), content);

// One widget for each kind of field.

import { fill, h, labelled, newId, patch, select, signalInput } from "../base/dom.js";
import { capital, t } from "../base/words.js";
import { likelyList } from "./likely.js";
import { matchList } from "./matches.js";

/** @import {Attributes, Child} from "../base/dom.js" */
/**
 * One of the server's fields, or one that the page adds. A sweep is a number, a range or a list, typed as text.
 * @typedef {Partial<Omit<Server.FieldView, "widget">> & Pick<Server.FieldView, "key" | "name" | "about">
 *   & {widget: Server.KindView["widget"] | "sweep", edits?: boolean}} Field
 */
/**
 * `read` lists its values as they would be typed. `suit` is told who acts.
 * @typedef {{element: HTMLElement, read: () => string[], suit?: (name: string) => void}} Widget
 */
/** @typedef {(field: Field, values: string[]) => Widget} Maker */

const LONG_HINT = 45;
const LONG_LIST = 8;
const SPANS = [
  ["1m", "1м", "1 min", "1 мин"],
  ["10m", "10м", "10 min", "10 мин"],
  ["20m", "20м", "20 min", "20 мин"],
  ["1h", "1ч", "1 hour", "1 час"],
  ["8h", "8ч", "8 hours", "8 часов"],
  ["1d", "1д", "1 day", "1 день"],
  ["1w", "1н", "1 week", "1 неделя"],
];

/** @type {Partial<Record<Field["widget"], Maker>>} */
const WIDGETS = { switch: toggle, choice: choices, name: choices, pair: pairs };

/**
 * @param {Field} field
 * @param {string[]} [values]
 */
export function widget(field, values = []) {
  const listed = field.widget === "choice" && field.likely ? ownChoices : WIDGETS[field.widget];
  const made = (listed ?? (field.lookup || field.likely ? search : typed))(field, values);
  made.element.dataset.field = field.key;
  return made;
}

/**
 * The values of those widgets that have any, by field.
 * @param {(Widget & {field: Field})[]} widgets
 * @returns {Record<string, string[]>}
 */
export const readAll = (widgets) =>
  Object.fromEntries(widgets.map(({ field, read }) => [field.key, read()]).filter(([, values]) => values.length));

/**
 * @param {HTMLInputElement} input
 * @param {...Child} words
 */
export const chip = (input, ...words) => h("label.chip", input, h("span", words));

/**
 * @param {string} words
 * @param {...Child} content
 */
export const group = (words, ...content) => h("fieldset.field.wide", h("legend.label", words), content);

/**
 * @param {Field} field
 * @param {string[]} values
 * @param {...Child} content
 */
const folded = (field, values, ...content) =>
  h("details.wide", { open: values.length > 0 }, h("summary.label", capital(field.about)), content);

/** @type {Maker} */
function toggle(field, [value]) {
  // A box cannot hold the “no” of an entry that is being amended.
  if (field.negatable && (field.edits || value === "no")) {
    const options = [
      ["", field.edits ? t("as it is", "как есть") : t("as usual", "как обычно")],
      ["yes", t("yes", "да")],
      ["no", t("no", "нет")],
    ];
    const list = select(options, value ?? "");
    return { element: labelled(capital(field.about), list), read: () => [list.value].filter(Boolean) };
  }
  const box = h("input", { type: "checkbox", checked: value === "yes" });
  const about = field.about.replace(`${field.name}: `, "");
  // “With advantage” adds nothing to “Advantage”. In Russian the word's last letter changes.
  const repeats = about.split(" ").length <= 2 && about.includes(field.name.slice(0, -1));
  const hint = about !== field.name && !repeats && h("small", about);
  const wide = field.about.length > LONG_HINT;
  const element = h("label.toggle", { class: wide && "wide" }, box, h("span", capital(field.name), hint));
  return { element, read: () => (box.checked ? ["yes"] : []) };
}

/**
 * The input itself, and what to draw: dice and durations come with keys that a phone's number pad lacks.
 * @param {Pick<Field, "widget" | "least" | "most">} kind
 * @param {string | null} value
 * @param {Attributes} [more]
 * @returns {[HTMLInputElement, HTMLElement]}
 */
function entry(kind, value, more = {}) {
  const common = { value, autocomplete: "off", autocapitalize: kind.widget === "text" ? null : "off", ...more };
  if (kind.widget === "number") {
    const inputmode = (kind.least ?? 0) < 0 ? null : "numeric";
    const input = h("input", { type: "number", min: kind.least, max: kind.most, inputmode, ...common });
    return [input, input];
  }
  const input = h("input", { type: "text", inputmode: kind.widget === "dice" ? "numeric" : null, ...common });
  /** @type {(words: string, type: () => void, tabindex?: number) => HTMLElement} */
  const key = (words, type, tabindex) => {
    const onclick = () => {
      type();
      signalInput(input);
    };
    return h("button.key", { tabindex, onclick, onmousedown: (event) => event.preventDefault() }, words);
  };
  if (kind.widget === "dice") {
    /** @param {string} sign */
    const append = (sign) => {
      input.value += sign;
      input.focus();
    };
    const keys = [t("d", "к"), "+", "-"].map((sign) => key(sign, () => append(sign), -1));
    // Brackets, `kh` and the rest need the whole keyboard, which a phone shows only on a fresh focus.
    const letters = () => {
      input.inputMode = "text";
      input.blur();
      input.focus();
    };
    if (matchMedia("(pointer: coarse)").matches) keys.push(key(t("abc", "абв"), letters, -1));
    return [input, h(".keyed", input, keys)];
  }
  if (kind.widget !== "duration") return [input, input];
  const spans = SPANS.map(([en, ru, enLabel, ruLabel]) =>
    key(t(enLabel, ruLabel), () => {
      input.value = t(en, ru);
    }),
  );
  return [input, h(".spans", input, h(".chips", spans))];
}

/** @type {Maker} */
function typed(field, [value, ...others]) {
  const id = newId();
  const [input, drawn] = entry(field, value, { id, required: field.required, placeholder: field.default });
  const further = others.map((each) => entry(field, each, { "aria-label": capital(field.about) }));
  const inputs = [input, ...further.map(([each]) => each)];
  const wide = field.required || ["text", "duration", "dice"].includes(field.widget);
  const element = h(".field", { class: wide && "wide" }, h("label.label", { for: id }, capital(field.about)), drawn);
  element.append(...further.map(([, each]) => each));
  return { element, read: () => inputs.map((each) => each.value.trim()).filter(Boolean) };
}

/**
 * A box with the likeliest values under it, and the server's nearest matches as it is typed.
 * Where there may be many, each pick is kept above it.
 * @type {Maker}
 */
function search(field, values) {
  const { element, read } = typed(field, field.many ? [] : values);
  const input = /** @type {HTMLInputElement} */ (element.querySelector("input"));
  const [kept, chips] = [new Set(field.many ? values : []), h(".chips.matches")];
  /** @param {string} word */
  const keptChip = (word) => {
    const onclick = () => {
      kept.delete(word);
      changed();
    };
    return h("button.key", { onclick, "aria-label": t(`Remove: ${word}`, `Убрать: ${word}`) }, `${word} ×`);
  };
  const changed = () => {
    fill(chips, [...kept].map(keptChip));
    signalInput(input);
  };
  /** @param {string} word */
  const pick = (word) => {
    const begun = word.endsWith(":");
    if (field.many && begun && /\d$/.test(input.value)) kept.add(input.value);
    if (field.many && !begun) kept.add(word);
    input.value = (field.many && !begun) || (word === input.value && !field.required) ? "" : word;
    if (begun) input.focus();
    changed();
  };
  // On a sheet that is being edited, what it has already is no likely addition.
  const likely = likelyList(field.many && field.lookup ? {} : (field.likely ?? {}), input, pick);
  /** @param {string} word */
  const take = (word) => {
    if (field.many) kept.add(word);
    else input.value = word;
    changed();
  };
  const matches = field.lookup && matchList(field, input, take, undefined, (word) => !likely.has(word));
  if (field.lookup) input.placeholder = t("Start typing a name", "Начните вводить название");
  element.classList.add("wide");
  input.before(fill(chips, [...kept].map(keptChip)));
  element.append(likely.element, matches || "");
  return { element, read: () => [...kept, ...read()], suit: likely.suit };
}

/**
 * Chips that remember the order in which they were picked, which a turn order needs.
 * @param {Field} field
 * @param {string[]} values
 */
function picker(field, values) {
  const [name, options] = [newId(), field.options ?? []];
  const picked = values.filter((value) => options.some((option) => option.key === value));
  const again = h(".chips.matches");
  /** @param {string} name */
  const counted = (name) => ({ name, times: picked.filter((each) => each === name).length });
  /** @param {{name: string, times: number}} target */
  const onceMore = ({ name, times }) => {
    const onclick = () => {
      picked.push(name);
      show();
      signalInput(element);
    };
    const words = t(`Once more: ${name}`, `Ещё раз: ${name}`);
    return h("button.key", { onclick, title: words, "aria-label": words }, `${name} ×${times} +`);
  };
  const show = () => {
    for (const input of inputs) {
      input.checked = picked.includes(input.value);
      const place = picked.indexOf(input.value) + 1 || "";
      if (field.many && field.required) input.nextElementSibling?.setAttribute("data-place", String(place));
    }
    if (field.repeats) patch(again, [...new Set(picked)].map(counted), "name", onceMore);
  };
  /** @param {string} value */
  const pick = (value) => {
    const place = picked.indexOf(value);
    if (place < 0) picked.splice(field.many ? picked.length : 0, 1, value);
    else if (field.many || !field.required) picked.splice(0, picked.length, ...picked.filter((each) => each !== value));
    show();
    signalInput(element);
  };
  const type = field.many ? "checkbox" : "radio";
  const inputs = options.map((option) =>
    h("input", { type, name, value: option.key, onclick: () => pick(option.key) }),
  );
  const chips = inputs.map((input, place) => ({ key: input.value, element: chip(input, options[place].label) }));
  const [near, folds] = field.widget === "name" ? sortedNames(field, chips, picked) : [chips, []];
  const element = h(".chips", near);
  show();
  const clear = () => {
    picked.splice(0);
    show();
  };
  return { element, folds, again, picked, clear };
}

/**
 * The chips to show at once, and the folds that hold the others. Whoever is chosen already is never folded away.
 * @param {Field} field
 * @param {{key: string, element: HTMLElement}[]} chips
 * @param {string[]} chosen
 * @returns {[Child, Child]}
 */
function sortedNames({ dead: deadNames = [], required, positional, many }, chips, chosen) {
  for (const { key, element } of chips) element.classList.toggle("fallen", deadNames.includes(key));
  const others = chips.filter(({ key }) => !chosen.includes(key));
  const dead = others.filter(({ key }) => deadNames.includes(key));
  const living = others.filter((each) => !dead.includes(each));
  const seldomWanted = chosen.length > 0 || (many && !required && !positional);
  const further = seldomWanted && living.length > LONG_LIST ? living : [];
  /** @type {(words: string, held: typeof chips) => Child} */
  const fold = (words, held) =>
    held.length > 0 && h("details.names", h("summary", `${words}: ${held.length}`), h(".chips", held));
  return [
    chips.filter((each) => !dead.includes(each) && !further.includes(each)),
    [
      fold(chosen.length ? t("Others", "Остальные") : t("To choose from", "На выбор"), further),
      fold(t("The dead", "Погибшие"), dead),
    ],
  ];
}

/**
 * A choice among what the one who acts has, such as their attacks. Until someone is named, it is among everyone's.
 * @type {Maker}
 */
function ownChoices(field, values) {
  let made = choices(field, values);
  const element = h(".wide", made.element);
  /** @type {string | undefined} */
  let owner;
  /** @param {string} name */
  const suit = (name) => {
    if (name === owner) return;
    const own = (name ? field.likely?.[name] : field.options) ?? [];
    const isOwn = (/** @type {string} */ value) => own.some(({ key }) => key === value);
    // What the form was opened with stays, but one character's attack is not handed on to another.
    const kept = made.read().filter((value) => isOwn(value) || (!owner && values.includes(value)));
    const options = [...kept.filter((key) => !isOwn(key)).map((key) => ({ key, label: key })), ...own];
    owner = name;
    made = choices({ ...field, options: options.length ? options : undefined }, kept);
    fill(element, made.element).hidden = made.element.hidden;
  };
  element.hidden = made.element.hidden;
  return { element, read: () => made.read(), suit };
}

/** @type {Maker} */
function choices(field, values) {
  // An entry may name its weapon in words that are not the list's, and must not lose it by being amended.
  const keeps = field.widget === "choice" && !field.many && !field.otherwise && field.options;
  const unlisted = keeps ? values.filter((value) => !keeps.some(({ key }) => key === value)) : [];
  const options = [...unlisted.map((key) => ({ key, label: key })), ...(field.options ?? [])];
  const { element, folds, again, picked, clear } = picker({ ...field, options }, values);
  if (field.widget === "choice" && field.many && !field.required && (field.options?.length ?? 0) > LONG_LIST) {
    return { element: folded(field, values, element), read: () => [...picked] };
  }
  if (!field.otherwise) {
    const empty = !field.options && h("small", t("There is nothing to choose from yet.", "Выбирать пока не из чего."));
    const drawn = group(capital(field.about), element, folds, again, empty);
    drawn.hidden = !(field.options || field.required || field.positional);
    return { element: drawn, read: () => [...picked] };
  }
  const placeholder = field.otherwise.widget === "number" ? t("or a number", "или число") : t("or other", "или своё");
  const more = { placeholder, "aria-label": `${field.name}: ${placeholder}`, oninput: clear };
  const [other] = entry(field.otherwise, picked.length ? null : values[0], more);
  element.addEventListener("input", (event) => {
    if (event.target !== other) other.value = "";
  });
  element.append(other);
  return {
    element: group(capital(field.about), element, folds),
    read: () => [...picked, other.value.trim()].filter(Boolean),
  };
}

/** @type {Maker} */
function pairs(field, values) {
  /** @type {(() => string)[]} */
  const rows = [];
  const list = h(".pairs");
  const add = (value = "") => {
    const [amount, ...word] = value.split(" ");
    const more = { "aria-label": t("Amount", "Сколько"), required: field.required && !rows.length };
    const [input, drawn] = entry(field.amount ?? { widget: "text" }, amount, more);
    const kind = picker({ ...field, many: false }, [word.join(" ")]);
    rows.push(() => `${input.value.trim()} ${input.value.trim() && (kind.picked[0] ?? "")}`.trim());
    list.append(h(".pair", drawn, kind.element));
    return input;
  };
  for (const value of values.length ? values : [""]) add(value);
  const another =
    field.many && h("button.link", { onclick: () => add().focus() }, t("+ another type", "+ ещё один тип"));
  return {
    element: field.required ? group(capital(field.about), list, another) : folded(field, values, list, another),
    read: () => rows.map((read) => read()).filter(Boolean),
  };
}

// A sentence whose words are picked from lists. All the words and lists come from the server.

import { fill, find, h, labelled, options, signalInput } from "../base/dom.js";
import { capital, lang, t } from "../base/words.js";

/** @import {Child} from "../base/dom.js" */
/**
 * What a sentence needs from the editor around it.
 * @typedef {object} Surroundings
 * @property {Server.GrammarView} grammar
 * @property {(section: string) => {ref: string, name: string}[]} fresh What is being made beside the sentence.
 * @property {(section: string) => string} make Start one more, and give its `ref`.
 */

const MAKE = "+";
const plurals = new Intl.PluralRules(lang);
/** @type {Record<string, number>} */
const FORMS = { one: 0, few: 1 };

/**
 * @template T
 * @param {T} value
 * @returns {T}
 */
export const copyOf = (value) => JSON.parse(JSON.stringify(value));

/**
 * @param {Server.PatternView} pattern
 * @param {{pattern: Server.PatternView, piece: Server.Piece}} [was] Its blanks are kept where the new one has the same.
 * @returns {Server.Piece}
 */
export function started(pattern, was) {
  const blanks = pattern.steps.flatMap(({ blank }) => (blank ? [blank] : []));
  /** @param {Server.BlankView} blank */
  const kept = ({ name, place, label }) =>
    was?.pattern.steps.some(({ blank }) => blank?.name === name && blank.place === place && blank.label === label) &&
    was.piece.parts[name];
  const parts = Object.fromEntries(blanks.map((blank) => [blank.name, kept(blank) || copyOf(blank.start)]));
  return { value: pattern.key, parts };
}

/**
 * @param {Server.PatternView} pattern
 * @param {Server.Piece} piece Changed in place. An `input` event then tells of it.
 * @param {Surroundings} around
 * @param {(words: string) => Child} [picker] Draws the first words as the list that the pattern was picked from.
 * @returns {Child}
 */
export function sentence(pattern, piece, around, picker) {
  /** @type {HTMLElement | null} */
  let last = null;
  return pattern.steps.map(({ words, blank }, place) => {
    const [, lead, rest] = (picker && !place && words.match(/^(.*?)([ :—]*)$/)) || ["", "", words];
    const drawn = [picker && !place && [lead.startsWith(" ") && " ", picker(lead.trim())], plain(rest, last)];
    last = blank && blankOf(blank, piece.parts[blank.name], around);
    return [drawn, last];
  });
}

/**
 * @param {string} words
 * @param {HTMLElement | null} number The box before them, which a plural agrees with.
 */
const plain = (words, number) =>
  words.split(/(\n|\p{L}+(?:\|\p{L}+)+)/u).map((run) => {
    if (run === "\n") return h("span.break");
    if (!run.includes("|") || !(number instanceof HTMLInputElement)) return run;
    const [noun, forms] = [h("span"), run.split("|")];
    const agree = () => fill(noun, forms[FORMS[plurals.select(Number(number.value))] ?? forms.length - 1]);
    number.addEventListener("input", agree);
    return agree();
  });

/**
 * @param {Server.BlankView} blank
 * @param {Server.Piece[]} pieces
 * @param {Surroundings} around
 * @returns {HTMLElement | null}
 */
export function blankOf(blank, pieces, around) {
  if (blank.widget === "hidden") return null;
  if (blank.widget === "one") return one(blank, pieces, 0, around);
  return blank.widget === "several" ? several(blank, pieces, around) : box(blank, pieces[0]);
}

/**
 * @param {Server.BlankView} blank
 * @param {Server.Piece} piece
 */
function box({ name, widget, label, least, most }, piece) {
  const common = { class: widget, "data-blank": name, "aria-label": capital(label), autocomplete: "off" };
  const placeholder = widget === "line" && capital(label);
  const input =
    widget === "passage"
      ? h("textarea", { ...common, rows: piece.value.length > 120 ? 4 : 2 })
      : h("input", { ...common, placeholder, type: widget === "number" ? "number" : "text", min: least, max: most });
  input.value = piece.value;
  input.addEventListener("input", () => {
    piece.value = input.value;
  });
  return widget === "passage" ? labelled(capital(label), input) : input;
}

/**
 * Words with an unseen list over them, so that they wrap like any others and a phone shows its own picker.
 * @param {Server.BlankView} blank
 * @param {string} words
 * @param {string | null} chosen
 * @param {Surroundings} around
 * @param {(key: string) => void} onpick
 */
function list(blank, words, chosen, around, onpick) {
  const offered = patterns(blank, around).filter((each) => each.offered || each.key === chosen);
  const listed = offered.map(({ key, label, group }) => [key, label, group]);
  const select = h(
    "select",
    { "aria-label": capital(blank.label), "data-blank": blank.name, oninput: (event) => event.stopPropagation() },
    chosen === null && h("option", { selected: true, disabled: true, value: "…" }, "…"),
    blank.section && h("option", { value: MAKE }, `+ ${around.grammar.sections[blank.section].new}…`),
    options(listed, chosen),
  );
  select.addEventListener("change", () => onpick(select.value));
  return h("span.pick", h("span", { "aria-hidden": "true" }, words), select);
}

/**
 * @param {Server.BlankView} blank
 * @param {Surroundings} around
 * @returns {Server.PatternView[]}
 */
const patterns = (blank, around) => [
  ...around.fresh(blank.section).map(({ ref, name }) => ({
    key: ref,
    label: name,
    group: "",
    offered: true,
    steps: [{ words: name, blank: null }],
  })),
  ...around.grammar.lists[blank.place ?? 0],
];

/**
 * @param {Server.BlankView} blank
 * @param {Server.Piece[]} pieces
 * @param {number} place Which of them. There may be none there yet.
 * @param {Surroundings} around
 */
function one(blank, pieces, place, around) {
  const element = h("span.one", { class: blank.section && "of-section" });
  /** @param {string} key */
  const chosen = (key) => patterns(blank, around).find((each) => each.key === key);
  /** @param {string} key */
  const onpick = (key) => {
    const was = pieces[place] && chosen(pieces[place].value);
    const pattern = chosen(key === MAKE ? around.make(blank.section) : key);
    if (pattern) pieces[place] = started(pattern, was && { pattern: was, piece: pieces[place] });
    draw();
    if (key !== MAKE) element.querySelector("select")?.focus();
    signalInput(element);
  };
  const draw = () => {
    const piece = pieces[place];
    const pattern = piece && chosen(piece.value);
    element.classList.toggle("unpicked", !pattern);
    if (!pattern) return fill(element, list(blank, t("pick", "выберите"), null, around, onpick));
    const [{ words: first, blank: next }] = pattern.steps;
    const small = next?.widget === "number" || next?.widget === "short";
    element.classList.toggle("tight", !first && small && pattern.steps.length < 3);
    const alone =
      !blank.section && pattern.offered && patterns(blank, around).filter((each) => each.offered).length === 1;
    /** @param {string} words */
    const picker = (words) => list(blank, words, piece.value, around, onpick);
    return fill(element, sentence(pattern, piece, around, alone ? undefined : picker));
  };
  element.addEventListener("renamed", draw);
  return draw();
}

/**
 * Bring up to date every list that offers what is being made beside the sentence.
 * @param {Element} within
 */
export function showNewNames(within) {
  for (const each of within.querySelectorAll(".of-section")) each.dispatchEvent(new Event("renamed"));
}

/**
 * @param {Server.BlankView} blank
 * @param {Server.Piece[]} pieces
 * @param {Surroundings} around
 */
function several(blank, pieces, around) {
  const lines = blank.between === "\n";
  const element = h("span.several", { class: lines && "lines" });
  element.classList.toggle("of-section", Boolean(blank.section));
  /** @param {string} key */
  const add = (key) => {
    const added = key === MAKE ? around.make(blank.section) : key;
    const pattern = patterns(blank, around).find((each) => each.key === added);
    if (pattern) pieces.push(started(pattern));
    const item = draw().querySelector(":scope > .item:nth-last-child(2)");
    if (item && key !== MAKE) (find(".unpicked select, input", item) ?? find("select", item))?.focus();
    signalInput(element);
  };
  /** @param {number} place */
  const item = (place) => {
    const onclick = () => {
      pieces.splice(place, 1);
      find(":scope > .add select, :scope > .add button", draw())?.focus();
      signalInput(element);
    };
    const words = `${t("Remove", "Убрать")}: ${blank.label}`;
    const picked = one(blank, pieces, place, around);
    return h(
      "span.item",
      { class: picked.querySelector(".lines") && "nested" },
      place ? !lines && blank.between : blank.before,
      picked,
      h("button.quiet.remove", { onclick, "aria-label": words, title: words }, "×"),
    );
  };
  const draw = () => {
    const offered = patterns(blank, around);
    const words = blank.label.length > 1 ? `+ ${blank.label}` : blank.label;
    const adder =
      offered.length > 1
        ? list({ ...blank, label: words }, words, null, around, add)
        : h("button.pick", { onclick: () => add(offered[0].key) }, words);
    return fill(
      element,
      pieces.map((_, place) => item(place)),
      offered.some((each) => each.offered) && h("span.add", " ", adder),
    );
  };
  element.addEventListener("renamed", draw);
  return draw();
}

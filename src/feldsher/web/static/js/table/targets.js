// The buttons for an attack's or a spell's targets.

import { fill, h } from "../base/dom.js";
import { ARROWS } from "../base/input.js";
import { view } from "../base/view.js";
import { t } from "../base/words.js";

// Letters. A longer name would be cut off before the number that tells it from its group's.
const FITS_HALF_A_ROW = 14;

/**
 * @param {Server.TargetsView} offered
 * @param {(name: string) => void} onpick
 * @param {boolean} folds Whether the unlikely ones are folded away. A fireball catches friends too often for that.
 */
export function targetList(offered, onpick, folds) {
  /** @param {string[]} names */
  const buttonsFor = (names) =>
    names
      .flatMap((name) => view.table.cards.filter((card) => card.name === name))
      .map(({ name, status, health, meter, brief }) => {
        const [chances, count] = [h("span.chances"), h("span.tag.turn", { hidden: true })];
        const words = h(
          "span.name",
          count,
          h("b", name),
          " ",
          h("small", status.key !== "conscious" ? status.label : meter ? brief : health),
        );
        const element = h("button.target", { onclick: () => onpick(name), "data-target": name }, words, chances);
        return { name, element, chances, count };
      });
  const [likely, others] = [buttonsFor(offered.likely), buttonsFor(offered.others)];
  const rest = h(
    "details",
    { hidden: !others.length, open: !folds },
    h("summary", t("The others", "Остальные")),
    h(".targets", others),
  );
  const inView = () => (rest.open ? [...likely, ...others] : likely);
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const [step, all] = [ARROWS[event.key], inView().map(({ element }) => element)];
    const from = all.find((each) => each === event.target);
    if (!step || !from) return;
    event.preventDefault();
    const line = ["ArrowUp", "ArrowDown"].includes(event.key)
      ? all.filter((each) => each.offsetLeft === from.offsetLeft)
      : all;
    line.at((line.indexOf(from) + step) % line.length)?.focus();
  };
  /** @type {(picked: string[], rolls: number) => void} With rolls, the last one picked takes those that are left. */
  const mark = (picked, rolls) => {
    for (const { name, element, count } of [...likely, ...others]) {
      const left = name === picked.at(-1) ? Math.max(rolls - picked.length, 0) : 0;
      const times = picked.filter((each) => each === name).length + left;
      element.setAttribute("aria-pressed", String(times > 0));
      fill(count, `×${times}`).hidden = !(times && rolls);
    }
  };
  const isLong = [...likely, ...others].some(({ name }) => name.length > FITS_HALF_A_ROW);
  return { element: h(".stack", { onkeydown, "data-long-names": isLong }, h(".targets", likely), rest), inView, mark };
}

// Starting a fight: the monsters, their risk to the party, initiative and the first turn.

import { call, newestOnly } from "../base/api.js";
import { attempt, iconButton, openDialog } from "../base/dialogs.js";
import { fill, find, h, select } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { at, formOf, view } from "../base/view.js";
import { capital, t } from "../base/words.js";
import { openForm } from "../forms/forms.js";
import { lookUp, matchList } from "../forms/matches.js";
import { play, playShortcut } from "../forms/playing.js";
import { fetchOdds } from "../odds/reports.js";
import { groupsOf } from "./grouping.js";

/** @import {Button} from "./buttons.js" */
/** @typedef {{kind: string, count: number, hidden?: boolean}} Foe */

const USUAL_ROUNDS = "3";
const ROUNDS = ["1", "2", "3", "4", "5", "6", "8", "10"];

/** @param {Foe} foe */
const inWords = ({ kind, count }) => capital(kind.replaceAll("-", " ")) + (count > 1 ? ` ×${count}` : "");

/** @returns {Foe[]} */
const atTheTable = () =>
  groupsOf(view.table.cards.filter((card) => !card.playable && card.status.key !== "dead")).map(
    ({ title, members }) => ({ kind: title, count: members.length }),
  );

/**
 * @param {Button} shortcut
 * @param {string} summon The action that brings in monsters.
 */
export function startFight(shortcut, summon) {
  const [kindField] = formOf(summon).fields;
  /** @type {Foe[]} */
  const foes = [];
  const [chosen, trouble] = [h("ul.foes"), h("")];
  const [present, risk] = [h("p.about"), h("span", { "aria-live": "polite" })];

  const rounds = select(
    ROUNDS.map((each) => [each, each]),
    USUAL_ROUNDS,
    () => changed(),
  );
  const riskLine = h(".risk", icon("odds"), risk, h("label", t("rounds", "раундов"), rounds));
  const updateRisk = newestOnly(
    async () => {
      // A monster that was added by hand is counted only if the bestiary has its name.
      const [counted, unknown] = [[...foes], /** @type {Foe[]} */ ([])];
      for (const foe of atTheTable()) {
        const [match] = await lookUp(kindField, foe.kind);
        const same = [match?.word, match?.about].some((name) => name?.toLowerCase() === foe.kind.toLowerCase());
        (same ? counted : unknown).push(foe);
      }
      if (!counted.length) return null;
      const fields = { foe: counted.map(({ kind, count }) => `${kind}:${count}`), rounds: rounds.value };
      return { unknown, report: await fetchOdds("/questions", { question: "encounter", fields }) };
    },
    (answer, refusal) => {
      riskLine.hidden = !(answer || refusal);
      fill(risk, answer ? riskInWords(answer.report, answer.unknown) : refusal?.message).classList.remove("stale");
    },
  );
  const changed = () => {
    const here = atTheTable();
    fill(present, here.length > 0 && `${t("Here already", "Уже за столом")}: ${here.map(inWords).join(", ")}`);
    risk.classList.add("stale");
    riskLine.hidden &&= !foes.length;
    if (!risk.textContent) fill(risk, t("Working out the risk…", "Считаем риск…"));
    updateRisk();
  };

  /** @type {Map<Foe, {element: HTMLElement, add: (more: number) => void}>} */
  const rows = new Map();
  /** @param {Foe} foe */
  const row = (foe) => {
    const name = h("b");
    /** @param {number} more */
    const add = (more) => {
      foe.count += more;
      fill(name, inWords(foe));
      if (foe.count < 1) drop(foe);
      changed();
    };
    const steps = [
      iconButton("minus", `${foe.kind}: ${t("one fewer", "на одного меньше")}`, () => add(-1)),
      iconButton("plus", `${foe.kind}: ${t("one more", "ещё один")}`, () => add(1)),
    ];
    for (const step of steps) step.dataset.repeats = "";
    const hide = iconButton("hidden", `${foe.kind}: ${t("hide from the players", "скрыть от игроков")}`, () => {
      foe.hidden = !foe.hidden;
      hide.setAttribute("aria-pressed", String(foe.hidden));
    });
    hide.setAttribute("aria-pressed", "false");
    return { element: h("li", name, hide, steps), add };
  };
  /** @param {Foe} foe */
  const drop = (foe) => {
    foes.splice(foes.indexOf(foe), 1);
    rows.get(foe)?.element.remove();
  };
  /** @param {string} kind */
  const choose = (kind) => {
    const foe = foes.find((each) => each.kind === kind) ?? { kind, count: 0 };
    if (!foe.count) {
      const drawn = row(foe);
      foes.push(foe);
      rows.set(foe, drawn);
      chosen.append(drawn.element);
    }
    rows.get(foe)?.add(1);
    input.value = "";
    suggest("");
    input.focus();
  };
  const { element: matches, suggest } = matchList(kindField, choose, (kind) => inWords({ kind, count: 1 }));
  const input = h("input", {
    type: "search",
    autocomplete: "off",
    placeholder: t("Start typing a monster's name", "Начните вводить название монстра"),
    "aria-label": capital(kindField.about),
    oninput: () => suggest(input.value.trim()),
    onkeydown: (event) => event.key === "Enter" && find("button", matches)?.click(),
  });

  /** @param {() => unknown} goOn */
  const summonThen = (goOn) =>
    attempt(async () => {
      // Each leaves the list as it joins, so that trying again after a refusal brings nobody twice.
      for (const foe of [...foes]) {
        const fields = {
          [kindField.key]: foe.kind,
          ...(foe.count > 1 && { count: foe.count }),
          ...(foe.hidden && { hidden: "yes" }),
        };
        if (!(await play({ action: summon, fields }))) return;
        drop(foe);
      }
      await goOn();
    }, trouble);
  const byHand = summonThen(async () => {
    // The page may not have heard of the newcomers yet.
    const form = (await call("GET", at("/actions"))).find(({ action }) => action === shortcut.action);
    dialog.close();
    openForm({ action: shortcut.action, label: shortcut.label }, { form });
  });
  const roll = summonThen(async () => (await playShortcut(shortcut)) && dialog.close());
  riskLine.hidden = true;
  const dialog = openDialog("drawer", shortcut.label, [
    h(".content", input, matches, chosen, present, trouble),
    riskLine,
    h(
      ".footing",
      h("button", { onclick: byHand }, t("Set the order by hand", "Порядок вручную")),
      h("button.primary", { onclick: roll }, t("Roll initiative", "Бросить инициативу")),
    ),
  ]);
  input.focus();
  changed();
}

/**
 * The report's last section is the whole party's.
 * @param {Server.ReportView} report
 * @param {Foe[]} unknown
 */
function riskInWords({ sections }, unknown) {
  const { who, figures } = sections[sections.length - 1];
  return [
    who && `${capital(who)}: `,
    figures.map(({ label, shown }, place) => [place > 0 && ", ", `${label} `, h("b", shown)]),
    unknown.length > 0 && ` (${t("not counting", "не считая")}: ${unknown.map(inWords).join(", ")})`,
  ];
}

// Tuning: the settings that move a figure most, a chart over one setting's values, and applying the best.

import { newRequestId } from "../base/api.js";
import { button, complaint } from "../base/dialogs.js";
import { fill, h, labelled, options, paragraphs } from "../base/dom.js";
import { groupBy } from "../base/fallbacks.js";
import { view } from "../base/view.js";
import { capital, t } from "../base/words.js";
import { changeRules } from "../rules/settings.js";
import { slowQuestions } from "./asking.js";
import { chart, table } from "./reports.js";

/**
 * @param {Server.Row[]} rows
 * @param {boolean[]} best
 */
function valuesChart(rows, best) {
  const usual = best.includes(true) ? "plain other" : "plain";
  const bars = rows.map(({ label, cells: [figure] }) => ({ shown: "—", value: 0, ...figure, label }));
  return chart(bars.map((bar, place) => ({ ...bar, tone: best[place] ? "plain best" : usual })));
}

/** @param {() => {question: string, fields: Record<string, string[]>}} asked The question in the lab's form. */
export function tuningPanel(asked) {
  /** @type {Server.Question | null} What the result on show answers. */
  let shown = null;
  // True if a tap asked for it, and not a new entry in the log.
  let awaited = false;
  const [figure, setting, result, applied] = [h("select"), h("select"), h(".report"), h(".actions")];
  const wanted = h("input", { type: "text", inputmode: "decimal", placeholder: "5", autocomplete: "off" });
  const values = h("input", { type: "text", placeholder: "4..16", autocomplete: "off" });

  /** @param {boolean} oneSetting */
  const tune = (oneSetting) => {
    const { question, fields } = asked();
    const [amount, range] = [wanted.value.trim(), values.value.trim()];
    fields.want = [figure.value + (amount && oneSetting ? `=${amount}` : "")];
    if (oneSetting) fields.tune = [setting.value + (range && `=${range}`)];
    fill(applied);
    awaited = true;
    run({ question, fields });
  };
  /** @param {Server.Question | null} question */
  const run = (question) => {
    shown = question;
    result.classList.toggle("stale", Boolean(question));
    if (!question) fill(result);
    slow.ask(question);
  };
  /** @type {(key: string, value: Server.TermView) => HTMLElement} */
  const applying = (key, { key: value, label }) => {
    const id = newRequestId();
    const apply = async () => fill(applied, await changeRules({ [key]: value }, id, () => fill(applied)));
    return button(t(`Apply: ${label}`, `Применить: ${label}`), apply, { kind: "primary" });
  };
  /** @param {[string, Server.Lever[]]} moves A setting, and its changes. */
  const lever = ([key, moves]) => {
    const onclick = () => {
      [setting.value, values.value] = [key, ""];
      tune(true);
    };
    const said = moves.map(({ change, figure: { shown: gives } }) =>
      h("span", `${change}: `, h("b", gives), " \u2003"),
    );
    return h("button.lever", { onclick }, h("span", moves[0].about), h("span", said));
  };
  /** @param {Server.ReportView} drawn */
  const draw = ({ tuning, levers, tables: [first], notes, estimate }) => {
    const change = view.me.gm && tuning?.to_apply;
    return [
      first && h("h4", capital(first.title)),
      estimate && h("p.estimate", estimate),
      groupBy(levers, ({ key }) => key).map(lever),
      tuning && [h("p.label", capital(first.columns[0])), valuesChart(first.rows, tuning.best)],
      paragraphs(notes),
      change && h(".actions", applying(tuning.key, change)),
      tuning &&
        h("details", h("summary", t("The other figures", "Остальные величины")), table({ ...first, title: "" })),
    ];
  };
  const slow = slowQuestions((drawn, refusal) => {
    if (!drawn) shown = null;
    fill(result, drawn ? draw(drawn) : refusal && complaint(refusal)).classList.remove("stale");
    if (awaited) result.scrollIntoView({ block: "center" });
    awaited = false;
  });

  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    tune(true);
  };
  setting.addEventListener("change", () => {
    values.value = "";
  });
  const choice = labelled(t("Setting", "Настройка"), setting);
  choice.classList.add("wide");
  const element = h(
    "form.panel.tuning",
    { onsubmit, hidden: true },
    h("h3", t("Tune the rules", "Подбор правил")),
    h(
      ".fields",
      labelled(t("Figure", "Величина"), figure),
      labelled(t("Wanted (a chance in %)", "Сколько нужно (шанс — в %)"), wanted),
      choice,
      labelled(t("Values to try (optional)", "Какие значения (по желанию)"), values),
    ),
    h(
      ".actions",
      h("button", { type: "submit" }, t("Try its values", "Перебрать значения")),
      h("button", { onclick: () => tune(false) }, t("What moves it most?", "Что влияет сильнее всего?")),
    ),
    slow.element,
    result,
    applied,
  );
  return {
    element,
    /** @param {Server.Figure[]} figures None hides the panel. */
    offer: (figures) => {
      const listed = figures.map(({ key, label }) => [key, label]);
      fill(figure, options(listed, figures.some(({ key }) => key === figure.value) ? figure.value : "maimed"));
      element.hidden = !figures.length;
    },
    /** @param {Server.Setting[]} settings */
    list: (settings) => {
      const listed = settings.map(({ key, about, section }) => [key, about, section]);
      fill(setting, options(listed, setting.value || "wounds.threshold"));
    },
    clear: () => run(null),
    again: () => run(shown),
  };
}

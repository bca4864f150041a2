// Tuning: the settings that move a figure most, a chart over one setting's values, and applying the best.

import { call, newRequestId } from "../base/api.js";
import { attempt, complaint } from "../base/dialogs.js";
import { fill, h, labelled } from "../base/dom.js";
import { at, view } from "../base/view.js";
import { capital, t } from "../base/words.js";
import { undoEntry } from "../table/log.js";
import { asEntry, noteLines, notesOf } from "../table/notes.js";
import { slowQuestions } from "./asking.js";
import { table } from "./reports.js";

/** @param {Server.ValueView[]} values */
function chart(values) {
  const most = Math.max(...values.map(({ figure }) => figure?.value ?? 0)) || 1;
  const marked = values.some(({ best }) => best);
  /** @param {Server.ValueView} value */
  const row = ({ label, figure, best }) =>
    h(
      "li.plain",
      { class: best ? "best" : marked && "other" },
      h("span", label),
      h("span.length", h("i", { "--share": (figure?.value ?? 0) / most })),
      h("b", figure?.shown ?? "—"),
    );
  return h("ol.bars", values.map(row));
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
  /** @type {(key: string, value: string, label: string) => HTMLElement} */
  const applying = (key, value, label) => {
    const id = newRequestId();
    const onclick = attempt(async () => {
      const outcome = await call("POST", at("/rules"), { settings: { [key]: value }, id }, { repeatable: true });
      const { entry } = asEntry(outcome.entry);
      const undo = attempt(async () => (await undoEntry(entry)) && fill(applied));
      fill(
        applied,
        h("", noteLines(await notesOf(outcome.entry))),
        h("button", { onclick: undo }, t("Undo the change", "Отменить изменение")),
      );
    });
    return h("button.primary", { onclick }, t(`Apply: ${label}`, `Применить: ${label}`));
  };
  /** @param {Server.LeverView[]} moves Of one setting. */
  const lever = (moves) => {
    const onclick = () => {
      [setting.value, values.value] = [moves[0].key, ""];
      tune(true);
    };
    const said = moves.map(({ change, figure: { shown: gives } }) =>
      h("span", `${change}: `, h("b", gives), " \u2003"),
    );
    return h("button.lever", { onclick }, h("span", moves[0].about), h("span", said));
  };
  /** @param {Server.ReportView} drawn */
  const draw = ({ tuning, levers, tables: [first], notes, estimate }) => {
    const keys = [...new Set(levers.map(({ key }) => key))];
    const best = tuning?.values.find((each) => each.best);
    const change = view.me.gm && tuning?.to_apply;
    return [
      first && h("h4", capital(first.title)),
      estimate && h("p.estimate", estimate),
      keys.map((key) => lever(levers.filter((each) => each.key === key))),
      tuning && [h("p.label", capital(first.columns[0])), chart(tuning.values)],
      // The last note says what to type, and here there is a button.
      (change ? notes.slice(0, -1) : notes).map((note) => h("p", note)),
      change && best && h(".actions", applying(tuning.key, change, best.label.replace(/ \(.*/, ""))),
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
    /** @param {Server.FigureView[]} figures None hides the panel. */
    offer: (figures) => {
      const chosen = figures.find(({ key }) => key === figure.value) ?? figures.find(({ key }) => key === "maimed");
      fill(
        figure,
        figures.map(({ key, label }) => h("option", { value: key, selected: key === chosen?.key }, label)),
      );
      element.hidden = !figures.length;
    },
    /** @param {Server.Setting[]} settings */
    list: (settings) => {
      const chosen = setting.value || "wounds.threshold";
      /** @param {Server.Setting} each */
      const option = ({ key, about }) => h("option", { value: key, selected: key === chosen }, about);
      const sections = [...new Set(settings.map(({ section }) => section))];
      fill(
        setting,
        sections.map((label) =>
          h("optgroup", { label }, settings.filter(({ section }) => section === label).map(option)),
        ),
      );
    },
    clear: () => run(null),
    again: () => run(shown),
  };
}

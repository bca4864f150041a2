// The lab: answers to questions about the rules and the party, as the numbers are changed.

import { call, newestOnly } from "../base/api.js";
import { button, complaint } from "../base/dialogs.js";
import { fill, h, labelled, newId } from "../base/dom.js";
import { download } from "../base/saving.js";
import { at, view } from "../base/view.js";
import { capital, t } from "../base/words.js";
import { chip, readAll, widget } from "../forms/fields.js";
import { foes } from "../forms/foes.js";
import { slowQuestions } from "../odds/asking.js";
import { report } from "../odds/reports.js";
import { tuningPanel } from "../odds/tuning.js";

/** @import {Field, Widget} from "../forms/fields.js" */

// Milliseconds. A half-typed sweep can be a long question.
const PAUSE = 250;
const ASKED_ELSEWHERE = ["show", "tune", "want"];

/**
 * Any number may be a sweep, so it is typed as text, and any choice may be all of them.
 * @param {Server.FieldView} field
 * @returns {Field}
 */
function sweepable(field) {
  if (field.widget === "name") return field;
  if (field.widget !== "choice")
    return { ...field, widget: field.widget === "switch" ? "switch" : "sweep", required: false };
  return {
    ...field,
    otherwise: undefined,
    options: [...(field.options ?? []), { key: "all", label: t("compare all", "сравнить все") }],
  };
}

export function labScreen() {
  /** @type {Server.QuestionView[]} */
  let questions = [];
  /** @type {Server.QuestionView | undefined} */
  let chosen;
  /** @type {(Widget & {field: Server.FieldView})[]} */
  let made = [];
  /** @type {Server.EntryView[] | undefined} The log when the questions were last read. */
  let seen;
  let [waiting, named] = [0, false];
  const [kinds, form, drawnAnswer] = [h(".chips"), h("form.panel"), h(".stack")];
  const figures = h("select");
  const figureChoice = labelled(t("What the table shows", "Что показать в таблице"), figures);
  const asked = () => ({ question: chosen?.action ?? "", fields: readAll(made) });
  const ask = () => {
    const { question, fields } = asked();
    slow.ask({ question, fields: figures.value ? { ...fields, show: [figures.value] } : fields });
  };
  const tuning = tuningPanel(asked);
  const slow = slowQuestions((drawn, refusal, question) => {
    const save = () => download("POST", at("/questions?format=csv"), question, `${question.question}.csv`);
    const saving = h(".actions", button(t("Save as CSV", "Сохранить в CSV"), save));
    fill(drawnAnswer, drawn ? [report(drawn), saving] : refusal && complaint(refusal)).classList.remove("stale");
    if (!drawn) return;
    tuning.offer(drawn.figures);
    figureChoice.hidden = !drawn.tables.some(({ key }) => key === "sweep");
    // The figures that a table could show are those of a single answer, such as the example's.
    if (figures.length === 1)
      figures.append(...drawn.figures.map(({ key, label }) => h("option", { value: key }, label)));
  });
  const answer = h("section.panel.answer", { "aria-label": t("Answer", "Ответ") }, slow.element, drawnAnswer);
  const refresh = (pause = PAUSE) => {
    clearTimeout(waiting);
    drawnAnswer.classList.add("stale");
    if (pause) waiting = setTimeout(ask, pause);
    else ask();
  };
  /** @type {(question: Server.QuestionView, values: Record<string, string[]>) => void} */
  const draw = (question, values) => {
    chosen = question;
    made = question.fields
      .filter(({ key }) => !ASKED_ELSEWHERE.includes(key))
      .map((field) => ({
        field,
        ...(field.lookup && field.many ? foes(field, values[field.key]) : widget(sweepable(field), values[field.key])),
      }));
    named = "who" in readAll(made);
    const sweeps = t(
      "To compare, give up to two numbers as a range or a list: 1..6 or 8/12/16.",
      "Чтобы сравнить, задайте одно или два числа диапазоном или списком: 1..6 или 8/12/16.",
    );
    fill(form, h("p", question.about), h(".fields", made), h("p.about", sweeps), figureChoice);
  };
  /** @param {Server.QuestionView} question */
  const choose = (question) => {
    fill(figures, h("option", { value: "" }, t("the usual", "как обычно")));
    figureChoice.hidden = true;
    draw(question, question.filled);
    tuning.offer([]);
    tuning.clear();
    refresh(0);
  };
  // A character's own sheet takes the place of the example's, which comes back when nobody is named.
  const followTheName = () => {
    const now = "who" in readAll(made);
    for (const each of now === named ? [] : made.filter(({ field }) => chosen?.stand_ins.includes(field.key))) {
      const fresh = widget(sweepable(each.field), now ? [] : chosen?.filled[each.field.key]);
      each.element.replaceWith(fresh.element);
      Object.assign(each, fresh);
    }
    named = now;
  };
  form.addEventListener("input", () => {
    followTheName();
    tuning.clear();
    refresh();
  });
  form.addEventListener("submit", (event) => event.preventDefault());

  /** @param {Server.QuestionView[]} loaded */
  const offer = (loaded) => {
    const [was, values, name] = [chosen, readAll(made), newId()];
    const same = loaded.find(({ action }) => action === was?.action);
    const changed = JSON.stringify(loaded) !== JSON.stringify(questions);
    questions = loaded;
    /** @param {Server.QuestionView} question */
    const radio = (question) => {
      const checked = question === (same ?? loaded[0]);
      return chip(
        h("input", { type: "radio", name, checked, onchange: () => choose(question) }),
        capital(question.title),
      );
    };
    if (changed) fill(kinds, loaded.map(radio));
    if (!same) return loaded.length && choose(loaded[0]);
    // What was typed stays, but a party that was left as it came follows the campaign's.
    if (was?.filled.who && String(values.who) === String(was.filled.who)) values.who = same.filled.who;
    if (changed) draw(same, values);
    refresh(0);
    tuning.again();
  };
  const load = newestOnly(
    () => Promise.all([call("GET", at("/questions")), call("GET", at("/rules"))]),
    (loaded, refusal) => {
      if (!loaded) return fill(drawnAnswer, refusal && complaint(refusal));
      tuning.list(loaded[1]);
      offer(loaded[0]);
    },
  );
  const heading = h(".heading", h("h2", t("The odds lab", "Лаборатория шансов")));
  const choice = h("fieldset", h("legend.unseen", t("Question", "Вопрос")), kinds);
  return {
    element: h(".page", heading, choice, h(".columns.lab", form, h(".stack", answer, tuning.element))),
    // Any entry might change the party or the rules, or undo a change.
    update: () => {
      if (view.log !== seen) load();
      seen = view.log;
    },
  };
}

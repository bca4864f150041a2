// Asking a question that may take long: with its progress, and a way to stop it.

import { call, newestOnly, newRequestId, query } from "../base/api.js";
import { attempt } from "../base/dialogs.js";
import { h } from "../base/dom.js";
import { at } from "../base/view.js";
import { t } from "../base/words.js";
import { reworded } from "../forms/complaints.js";

/** @import {Refused} from "../base/api.js" */

// Milliseconds between looks at the progress. An answer that comes before the first shows none.
const LOOK_EVERY = 700;
// Stopping a question ends its process, and starting another takes longer than most answers do.
const LOOKS_BEFORE_GIVING_UP = 2;

/**
 * Only the newest question is answered, and it stops an older one that is slow. Asking null only does that.
 * @param {(drawn: Server.ReportView | null, refusal: Refused | null, question: Server.Question) => void} use
 */
export function slowQuestions(use) {
  let [ticket, outdated] = ["", false];
  const stop = () => call("POST", at(`/questions/stop${query({ ticket })}`));
  const bar = h("progress", { max: 100, "aria-label": t("Counted so far", "Сколько посчитано") });
  const element = h(
    ".working",
    { hidden: true },
    h("span", t("Counting…", "Считаем…")),
    bar,
    h("button", { onclick: attempt(stop) }, t("Stop", "Остановить")),
  );
  /** @param {Server.Question | null} question */
  const fetched = async (question) => {
    if (!question) return null;
    [ticket, outdated] = [newRequestId(), false];
    let looks = 0;
    const look = async () => {
      element.hidden = false;
      if (outdated && ++looks >= LOOKS_BEFORE_GIVING_UP) return stop();
      const { percent } = await call("GET", at(`/questions/progress${query({ ticket })}`));
      if (percent !== null) bar.value = percent;
    };
    bar.removeAttribute("value");
    // If the table does not answer, the question itself will say so.
    const looking = setInterval(() => look().catch(() => {}), LOOK_EVERY);
    try {
      const drawn = await call("POST", at(`/questions${query({ format: "drawn", ticket })}`), question);
      return /** @type {Server.ReportView} */ (drawn);
    } finally {
      clearInterval(looking);
      element.hidden = true;
    }
  };
  const newest = newestOnly(fetched, (drawn, refusal, question) => {
    if (question) use(drawn, refusal && !question.line ? reworded(refusal) : refusal, question);
  });
  /** @param {Server.Question | null} question */
  const ask = (question) => {
    outdated = true;
    newest(question);
  };
  return { element, ask };
}

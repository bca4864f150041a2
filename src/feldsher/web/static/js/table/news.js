// What a migration has changed, until the GM has read it.

import { call } from "../base/api.js";
import { attempt } from "../base/dialogs.js";
import { fill, h } from "../base/dom.js";
import { at, view } from "../base/view.js";
import { t } from "../base/words.js";

export function newsPanel() {
  const lines = h("");
  const read = attempt(() => call("DELETE", at("/news")));
  const element = h(
    ".prompt",
    { hidden: true },
    lines,
    h(".actions", h("button", { onclick: read }, t("OK", "Понятно"))),
  );
  const update = () => {
    element.hidden = !view.campaign.news.length;
    fill(
      lines,
      view.campaign.news.map((line) => h("p", line)),
    );
  };
  return { element, update };
}

// What stands around every screen: the masthead, the tabs and the menu.

import { iconButton, openDialog, toasts } from "./base/dialogs.js";
import { fill, h, labelled, select } from "./base/dom.js";
import { icon } from "./base/icons.js";
import { applyTheme, recall, remember } from "./base/preferences.js";
import { lang, PRODUCT, t } from "./base/words.js";

/** @import {Child} from "./base/dom.js" */
/** @typedef {{name: string, title: string, spare?: boolean}} Tab A narrow screen has spare ones in the menu alone. */

const heading = h("h1");
export const banner = h("p.banner", { role: "alert", hidden: true });

/**
 * Draws the page afresh, and gives the element for a screen to go in.
 * @param {{title?: string, subtitle?: string, tabs?: Tab[], menu?: () => Child}} [parts]
 */
export function frame({ title = PRODUCT, subtitle, tabs = [], menu = () => [] } = {}) {
  retitle(title);
  /** @param {Tab} tab */
  const link = ({ name, title, spare }) =>
    h("a", { href: `#${name}`, "data-spare": spare }, icon(name), h("span", title));
  const openMenu = () => {
    const spare = h(".list.links", { onclick: () => dialog.close() }, tabs.filter((tab) => tab.spare).map(link));
    const dialog = openDialog("drawer", t("Menu", "Меню"), h(".content.stack", spare, menu(), looks()));
  };
  const main = h("main");
  const masthead = h(
    "header.masthead",
    h("img", { src: "/static/icon.svg", alt: "", width: 36, height: 36 }),
    h(".name", heading, subtitle && h("small", subtitle)),
    tabs.length > 0 && h("nav", { "aria-label": t("Screens", "Разделы") }, tabs.map(link)),
    iconButton("menu", t("Menu", "Меню"), openMenu),
  );
  fill(document.body, masthead, banner, main, toasts);
  return main;
}

/** @param {string} title */
export function retitle(title) {
  heading.textContent = title;
  document.title = title === PRODUCT ? title : `${title} · ${PRODUCT}`;
}

/** @param {string} name */
export function markTab(name) {
  for (const tab of document.querySelectorAll("nav a")) {
    if (tab.getAttribute("href") === `#${name}`) tab.setAttribute("aria-current", "page");
    else tab.removeAttribute("aria-current");
  }
}

export function languageChoice() {
  const languages = Object.entries({ ru: "Русский", en: "English" });
  const list = select(languages, lang, (chosen) => {
    remember("lang", chosen);
    location.reload();
  });
  return labelled("Language · Язык", list);
}

function looks() {
  const themes = [
    ["auto", t("As the system", "Как в системе")],
    ["light", t("Light", "Светлая")],
    ["dark", t("Dark", "Тёмная")],
  ];
  const theme = select(themes, recall("theme") ?? "auto", (chosen) => {
    remember("theme", chosen);
    applyTheme();
  });
  return [languageChoice(), labelled(t("Theme", "Тема"), theme)];
}

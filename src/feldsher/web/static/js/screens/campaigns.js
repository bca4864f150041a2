// The first run, and the list of campaigns afterwards.

import { call } from "../base/api.js";
import { attempt, button, confirmed, iconButton, openDialog } from "../base/dialogs.js";
import { fill, h, labelled, newId, panel } from "../base/dom.js";
import { openCampaign, view } from "../base/view.js";
import { PRODUCT, t } from "../base/words.js";
import { backupsPanel } from "../files/backups.js";
import { CAMPAIGNS_CHANGED, filePicker } from "../files/dropping.js";
import { chip, group } from "../forms/fields.js";
import { languageChoice } from "../frame.js";
import { editsIn, settingRow } from "../rules/settings.js";

/** @import {SettingRow} from "../rules/settings.js" */

/** @param {Server.NewCampaign} campaign */
const create = async (campaign) => openCampaign((await call("POST", "/campaigns", campaign)).id);

/**
 * @param {Server.GameView[]} games
 * @param {Server.Listed[]} campaigns
 */
function demos(games, campaigns) {
  /** @param {Server.GameView} game */
  const demo = ({ system, name }) => {
    const names = Array.from(
      { length: campaigns.length + 1 },
      (_, count) => `${t("Demo", "Демо")}: ${name}${count ? ` ${count + 1}` : ""}`,
    );
    const free = names.find((each) => !campaigns.some((campaign) => campaign.name === each)) ?? name;
    const onclick = attempt(() => create({ system, name: free, demo: true }));
    return h("button.listed", { onclick }, h("b", name), h("small", t("Open a ready party", "Открыть готовую партию")));
  };
  return panel(t("Try it out", "Попробовать"), h(".games", games.map(demo)));
}

/** @param {Server.GameView[]} games */
function newCampaign(games) {
  let [game] = games;
  /** @type {SettingRow[]} */
  let rows = [];
  const [name, questions, trouble] = [h("input", { type: "text", required: true, maxlength: 60 }), h(""), h("")];
  /** @param {Server.GameView} chosen */
  const choose = (chosen) => {
    [game, rows] = [chosen, chosen.settings.map(settingRow)];
    fill(questions, rows);
  };
  const radios = newId();
  /** @type {(game: Server.GameView, place: number) => HTMLElement} */
  const radio = (each, place) =>
    chip(h("input", { type: "radio", name: radios, checked: !place, onchange: () => choose(each) }), each.name);
  const onsubmit = attempt(() => create({ name: name.value, system: game.system, settings: editsIn(rows) }), trouble);
  choose(game);
  return h(
    "form.panel",
    { onsubmit },
    h("h2", t("A campaign of your own", "Своя кампания")),
    labelled(t("Its name", "Название"), name),
    group(t("The game", "Игра"), h(".chips", games.map(radio))),
    group(
      t(
        "The house rules that matter most. You can change them later.",
        "Главные домашние правила. Их можно поменять позже.",
      ),
      questions,
    ),
    trouble,
    h(
      ".actions",
      h("button.primary", { type: "submit" }, t("Start the campaign", "Начать кампанию")),
      filePicker(t("Load one from a file", "Загрузить из файла")),
    ),
  );
}

/**
 * @param {Server.Listed} campaign
 * @param {() => void} onchange
 */
function manage({ id, name, put_away }, onchange) {
  const [input, trouble] = [h("input", { type: "text", required: true, maxlength: 60, value: name }), h("")];
  /** @param {boolean} leaves Whether a page that has it open must let it go. */
  const done = (leaves) => {
    dialog.close();
    if (id !== view.campaign?.id) return onchange();
    if (leaves) sessionStorage.removeItem("campaign");
    location.reload();
  };
  /** @param {Server.CampaignChange} wanted */
  const change = async (wanted) => {
    await call("PATCH", `/campaigns/${id}`, wanted);
    done(wanted.put_away === true);
  };
  const remove = async () => {
    const title = t(`Delete “${name}”?`, `Удалить кампанию «${name}»?`);
    const warning = t(
      "Its log, players' links and chats go with it. A backup is made first, and it can be restored under Files.",
      "Вместе с ней исчезнут журнал, ссылки игроков и привязки чатов. Перед удалением сохранится резервная копия: вернуть кампанию можно в разделе «Файлы».",
    );
    if (!(await confirmed(title, [warning], t("Delete", "Удалить")))) return;
    await call("DELETE", `/campaigns/${id}`);
    done(true);
  };
  const shelve = put_away ? t("Bring back", "Вернуть из архива") : t("Put away", "Убрать в архив");
  const buttons = [
    h("button.primary", { type: "submit" }, t("Rename", "Переименовать")),
    button(shelve, () => change({ put_away: !put_away }), { slot: trouble }),
    button(t("Delete", "Удалить"), remove, { kind: "danger", slot: trouble }),
  ];
  const onsubmit = attempt(() => change({ name: input.value }), trouble);
  const content = [labelled(t("Its name", "Название"), input), trouble, h(".actions", buttons)];
  const dialog = openDialog("notice", name, h("form.content.stack", { onsubmit }, content));
}

/**
 * @param {Server.Listed[]} campaigns
 * @param {() => void} onchange
 */
function campaignList(campaigns, onchange) {
  /** @param {Server.Listed} campaign */
  const row = (campaign) => {
    const { id, name, game, entries } = campaign;
    const open = t("Open", "Открыть");
    const change = t(`${name}: rename, put away or delete`, `${name}: переименовать, убрать в архив или удалить`);
    return h(
      "li",
      h("span", h("b", name), h("small", t(`${game} · entries: ${entries}`, `${game} · записей: ${entries}`))),
      h(
        ".actions",
        id === view.campaign?.id
          ? h("span.tag", t("open now", "открыта"))
          : h("button", { onclick: attempt(() => openCampaign(id)), "aria-label": `${open}: ${name}` }, open),
        iconButton("edit", change, () => manage(campaign, onchange)),
      ),
    );
  };
  const [inPlay, away] = [false, true].map((put) => campaigns.filter((each) => each.put_away === put).map(row));
  const folded = t(`Put away: ${away.length}`, `В архиве: ${away.length}`);
  return (
    campaigns.length > 0 &&
    panel(
      t("Campaigns", "Кампании"),
      h("ul.items", inPlay),
      away.length > 0 && h("details", h("summary", folded), h("ul.items", away)),
    )
  );
}

export function campaignsScreen() {
  /** @type {HTMLElement | undefined} */
  let form;
  const element = h(".page.narrow");
  /** @type {() => Promise<void>} */
  const enter = attempt(async () => {
    const [games, campaigns] = await Promise.all([call("GET", "/games"), call("GET", "/campaigns")]);
    form ??= newCampaign(games);
    fill(element, campaignList(campaigns, enter), demos(games, campaigns), form);
  });
  addEventListener(CAMPAIGNS_CHANGED, enter);
  return { element, enter };
}

export function firstRun() {
  const { element, enter } = campaignsScreen();
  enter();
  const about = t(
    "Wounds, injuries and medicine, kept for you while you run the game.",
    "Раны, травмы и медицина — под присмотром, пока вы ведёте игру.",
  );
  const mark = h("img", { src: "/static/icon.svg", alt: "", width: 64, height: 64 });
  const below = h(".page.narrow", languageChoice());
  attempt(() => offerBackups(below))();
  return [h(".welcome", mark, h("h2", PRODUCT), h("p", about)), element, below];
}

/**
 * With no campaign there are no tabs, so this is the way back to one that was deleted.
 * @param {HTMLElement} place
 */
async function offerBackups(place) {
  const { element, refresh } = backupsPanel();
  const { backups, spoiled } = await refresh();
  if (backups.length || spoiled) place.prepend(element);
}

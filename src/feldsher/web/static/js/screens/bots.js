// Setting up, starting and stopping the chat bots.

import { call } from "../base/api.js";
import { attempt, button } from "../base/dialogs.js";
import { fill, h, labelled, panel, patchOne, select } from "../base/dom.js";
import { t } from "../base/words.js";

// Milliseconds.
const REFRESH_EVERY = 1000;
const STATES = {
  stopped: t("off", "выключен"),
  starting: t("connecting…", "подключается…"),
  running: t("running", "работает"),
  failed: t("stopped by an error", "остановлен из-за ошибки"),
};
const TOKEN_HINTS = {
  telegram: t(
    "Write /newbot to @BotFather, and it will give you one.",
    "Напишите /newbot боту @BotFather, и он выдаст токен.",
  ),
  discord: t(
    "At discord.com/developers/applications: New Application, Bot, Reset Token.",
    "На странице discord.com/developers/applications: New Application, Bot, Reset Token.",
  ),
};
const PROXY_HINT = t(
  "If the service is blocked. Empty: as in the system. A saved password is not shown.",
  "Нужен, если сервис заблокирован. Пусто — как в системе. Сохранённый пароль не показывается.",
);
const STARTERS = [
  ["anyone", t("Anyone who finds the bot", "Любой, кто найдёт бота")],
  ["gms", t("Only those who are already its GMs", "Только те, кто уже ведёт в нём игру")],
  ["nobody", t("Nobody: only by my code", "Никто: только по моему коду")],
];
// The addresses at which the bot is opened or invited. Nothing else becomes a link.
const INVITATION = /(https:\/\/(?:t\.me\/\w+|discord\.com\/oauth2\/authorize\?\S+))/;

/** @param {string} line */
const withLinks = (line) =>
  line
    .split(INVITATION)
    .map((piece, place) => (place % 2 ? h("a", { href: piece, target: "_blank", rel: "noreferrer" }, piece) : piece));

/** @param {Server.BotView} bot */
function status({ state, said, log }) {
  const lines = log.map((line) => h("p", h("code", line)));
  return h(
    ".stack",
    h("p", h(state === "running" ? "span.tag.good" : "span.tag", STATES[state])),
    said.map((line) => h(state === "failed" ? "p.complaint" : "p", withLinks(line))),
    lines.length > 0 && h("details", h("summary", t("The bot's log", "Журнал бота")), lines),
  );
}

/** @param {Server.BotView} bot */
function botPanel(bot) {
  const token = h("input", { type: "password", autocomplete: "off" });
  const proxy = h("input", {
    type: "text",
    autocomplete: "off",
    spellcheck: "false",
    placeholder: "socks5://host:1080",
  });
  const starters = select(STARTERS, bot.new_campaigns);
  const [shown, slot] = [h("div", { role: "status" }), h("div")];
  const active = () => bot.state === "starting" || bot.state === "running";

  /** @param {Server.BotChange} change */
  const send = async (change) => show(await call("PATCH", `/bots/${bot.service}`, change));
  /** @param {Server.BotChange} more */
  const save = async (more) => {
    const new_campaigns = /** @type {Server.BotView["new_campaigns"]} */ (starters.value);
    // An untouched proxy is not sent back, since it is shown without its password.
    await send({
      token: token.value || null,
      proxy: proxy.value === bot.proxy ? null : proxy.value,
      new_campaigns,
      ...more,
    });
    [token.value, proxy.value] = ["", bot.proxy];
  };
  const start = h("button.primary", { type: "submit" }, t("Start", "Запустить"));
  const stop = button(t("Stop", "Остановить"), () => send({ running: false }), { slot });
  const keep = button(t("Save", "Сохранить"), () => save({}), { slot });
  const forget = button(t("Forget the token", "Забыть токен"), () => send({ token: "" }), { slot });

  /** @param {Server.BotView} now */
  function show(now) {
    bot = now;
    [start.hidden, stop.hidden, forget.hidden] = [active(), !active(), !bot.has_token];
    token.placeholder = bot.has_token ? t("Saved. Paste another to replace it", "Сохранён. Можно вставить другой") : "";
    patchOne(shown, bot, status);
  }
  proxy.value = bot.proxy;
  show(bot);
  const form = h(
    "form.stack.bot",
    { "aria-label": bot.title, onsubmit: attempt(() => save({ running: true }), slot) },
    shown,
    labelled(t("Token", "Токен"), token, TOKEN_HINTS[bot.service]),
    labelled(t("Proxy", "Прокси"), proxy, PROXY_HINT),
    labelled(t("Who may start campaigns", "Кто может начинать кампании"), starters),
    slot,
    h(".actions", start, stop, keep, forget),
  );
  return { element: panel(t(`${bot.title} bot`, `Бот для ${bot.title}`), form), show, active };
}

/** `load` draws the panels, which then follow a running bot for as long as they are on the screen. */
export function botPanels() {
  const [columns, complaints] = [h(".columns"), h("div")];
  const element = h("div", complaints, columns);
  /** @type {ReturnType<typeof botPanel>[]} */
  let panels = [];
  const refresh = async () => {
    const bots = await call("GET", "/bots");
    if (!panels.length) {
      panels = bots.map(botPanel);
      fill(columns, panels);
    }
    for (const [place, bot] of bots.entries()) panels[place]?.show(bot);
  };
  setInterval(() => {
    // A lost connection already has its banner.
    if (element.isConnected && !document.hidden && panels.some((each) => each.active())) refresh().catch(() => {});
  }, REFRESH_EVERY);
  return { element, load: attempt(refresh, complaints) };
}

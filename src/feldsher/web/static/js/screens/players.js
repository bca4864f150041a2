// Players' links and QR codes, the home network, and the code for a chat bot.

import { call, newRequestId, query } from "../base/api.js";
import { attempt, button, confirmed, tell } from "../base/dialogs.js";
import { h, labelled, panel, patch, patchOne, select } from "../base/dom.js";
import { at, formOf, view } from "../base/view.js";
import { t } from "../base/words.js";
import { botPanels } from "./bots.js";

/** @param {Server.PlayerView & {free: string[], address?: string}} player */
function seat({ id, character, online, free, address }) {
  const [path, name] = [at(`/players/${id}`), character ?? t("Not chosen yet", "Персонаж не выбран")];
  const code = h("img.qr", { alt: t(`QR code: ${name}`, `QR-код: ${name}`), width: 200, height: 200 });
  const link = h("input", { type: "text", readonly: true, onfocus: () => link.select() });
  attempt(async () => {
    const { qr, url } = await call("GET", `${path}/link${query({ address })}`);
    [code.src, link.value] = [qr, url];
  })();
  const options = [["", t("The player chooses", "Выберет игрок")], ...(character ? [character] : []), ...free];
  /** @param {string} chosen */
  const recast = (chosen) => attempt(() => call("PUT", path, { character: chosen || null }))();
  const revoke = async () => {
    const warning = t(
      "It stops working at once. The character stays.",
      "Она сразу перестанет работать. Персонаж останется.",
    );
    if (await confirmed(t("Revoke this link?", "Отозвать ссылку?"), [warning], t("Revoke", "Отозвать")))
      await call("DELETE", path);
  };
  const status = online ? h("span.tag.good", t("connected", "на связи")) : h("span.tag", t("away", "не на связи"));
  return h(
    "article.card.seat",
    { "aria-label": name },
    h(".title", h("h3", name), status),
    address && code,
    labelled(
      address ? t("Link", "Ссылка") : t("Link, on this computer only", "Ссылка, только для этого компьютера"),
      link,
    ),
    labelled(t("Character", "Персонаж"), select(options, character ?? "", recast)),
    button(t("Revoke the link", "Отозвать ссылку"), revoke),
  );
}

/**
 * Those who could have a link and have none. In a game with no monsters, some may be the GM's own.
 * @param {string[]} names
 * @param {(name: string) => Promise<unknown>} invite
 */
function unlinked(names, invite) {
  const canKeep = formOf("set").fields.some(({ key }) => key === "npc");
  /** @param {string} name */
  const keep = (name) =>
    call("POST", at("/actions"), { action: "set", fields: { name: [name], npc: ["yes"] }, id: newRequestId() });
  /** @param {string} name */
  const row = (name) =>
    h(
      "li",
      h("b", name),
      h(
        ".actions",
        button(t("Give a link", "Дать ссылку"), () => invite(name)),
        canKeep && button(t("Keep for the GM", "Оставить мастеру"), () => keep(name)),
      ),
    );
  const about = t(
    "These have no link. When players roll their own dice, the GM is asked for theirs.",
    "У этих персонажей нет ссылки. Когда игроки бросают за себя, их кости вводит мастер.",
  );
  return names.length > 0 && [h("p.about", about), h("ul.items.unlinked", names.map(row))];
}

/**
 * @param {string[]} addresses
 * @param {string | undefined} address
 * @param {{toggle: () => void, choose: (address: string) => void}} handlers
 */
function reach(addresses, address, { toggle, choose }) {
  if (!addresses.length) {
    return [
      h("p", t("Only this computer can open the table.", "Сейчас стол открывается только на этом компьютере.")),
      h("button.primary", { onclick: toggle }, t("Let phones in", "Впустить телефоны")),
    ];
  }
  return [
    h(
      "p",
      t(
        "Phones on the same Wi-Fi can open the table. If one cannot, allow Python through the firewall, and turn off any VPN.",
        "Стол открыт для телефонов в той же сети Wi-Fi. Если не подключаются, разрешите Python в брандмауэре и выключите VPN.",
      ),
    ),
    addresses.length > 1 &&
      labelled(t("This computer's address", "Адрес этого компьютера"), select(addresses, address, choose)),
    addresses.includes(location.hostname)
      ? h(
          "p.about",
          t(
            "Phones can be shut out only from the computer, or this device would be shut out too.",
            "Закрыть стол для телефонов можно только с компьютера, иначе доступ потеряет и это устройство.",
          ),
        )
      : h("button", { onclick: toggle }, t("Shut phones out", "Закрыть для телефонов")),
  ];
}

async function showChatCode() {
  const { code, minutes } = await call("POST", at("/chat-code"));
  const words = t(
    `Whoever gives this to the bot within ${minutes} minutes becomes the campaign's GM in that chat.`,
    `Кто отправит этот код боту в течение ${minutes} минут, тот станет мастером кампании в своём чате.`,
  );
  tell(t("Code for the bot", "Код для бота"), h("p.wanted", h("code", code)), h("p", words));
}

/** @param {string} [address] */
async function showOwnLink(address) {
  const title = t("The GM's link", "Ссылка мастера");
  if (!address) return tell(title, h("p", t("Let phones in first.", "Сначала впустите телефоны.")));
  const { qr } = await call("GET", at(`/link${query({ address })}`));
  const warning = t(
    "Whoever scans this is the GM. Keep it from the players.",
    "Кто отсканирует этот код, тот станет мастером. Игрокам его не показывайте.",
  );
  tell(title, h("p", warning), h("img.qr", { src: qr, alt: title, width: 240, height: 240 }));
}

async function renewKey() {
  const warning = t(
    "Every other browser and program that has the GM's key loses it. Players' links go on working.",
    "Все остальные браузеры и программы с ключом мастера потеряют доступ. Ссылки игроков продолжат работать.",
  );
  if (!(await confirmed(t("Replace the GM's key?", "Сменить ключ мастера?"), [warning], t("Replace", "Сменить"))))
    return;
  location.hash = `key=${(await call("POST", "/key")).key}`;
}

export function playersScreen() {
  /** @type {string | undefined} The one that links are made for. None while phones are shut out. */
  let address;
  const [access, waiting, seats] = [h(""), h(""), h(".cards.seats")];
  /** @param {string | null} character */
  const invite = (character) => call("POST", at("/players"), { character });
  const inviteAll = async () => {
    for (const character of view.free) await invite(character);
  };
  const everyone = button(t("A link for each character", "По ссылке на персонажа"), inviteAll, { kind: "primary" });
  const anyone = button(t("A link with a choice of character", "Ссылка с выбором персонажа"), () => invite(null));
  const toggle = attempt(() => call("PUT", "/network", { lan: !view.addresses.length }));
  /** @param {string} chosen */
  const choose = (chosen) => {
    address = chosen;
    update();
  };
  const update = () => {
    const { addresses } = view;
    address = addresses.find((each) => each === address) ?? addresses[0];
    everyone.hidden = !view.free.length;
    patchOne(access, { addresses }, () => h(".stack", reach(addresses, address, { toggle, choose })));
    patchOne(waiting, { free: view.free }, () => h(".stack", unlinked(view.free, invite)));
    const players = view.players.map((each) => ({ ...each, free: view.free, address }));
    patch(seats, players, "id", seat);
  };
  const bots = botPanels();
  const element = h(
    ".page",
    panel(t("Phones", "Телефоны"), access),
    h(
      "section.stack",
      h("h2", t("Players' links", "Ссылки игроков")),
      h(
        "p.about",
        t(
          "Each player scans their own code once, and keeps it.",
          "Каждый игрок один раз сканирует свой код и дальше пользуется им.",
        ),
      ),
      h(".actions", everyone, anyone),
      waiting,
      seats,
    ),
    bots.element,
    h(
      ".columns",
      panel(
        t("This campaign in a chat", "Эта кампания в чате"),
        h(
          "p",
          t(
            "A running Feldsher bot joins this campaign with a one-time code.",
            "Запущенный бот Фельдшера подключается к кампании по одноразовому коду.",
          ),
        ),
        button(t("Make a code", "Получить код"), showChatCode),
      ),
      panel(
        t("The GM's key", "Ключ мастера"),
        h("p", t("If someone has seen your link, replace the key.", "Если вашу ссылку кто-то увидел, смените ключ.")),
        h(
          ".actions",
          button(t("Replace the key", "Сменить ключ"), renewKey),
          button(t("Open on a tablet", "Открыть на планшете"), () => showOwnLink(address)),
          h("a", { href: "/docs" }, "HTTP API"),
        ),
      ),
    ),
  );
  return { element, update, enter: bots.load };
}

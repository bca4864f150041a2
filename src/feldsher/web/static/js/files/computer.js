// The GM's menu: where the campaigns are kept, and closing the table.

import { call } from "../base/api.js";
import { attempt, button, confirmed } from "../base/dialogs.js";
import { fill, h, panel } from "../base/dom.js";
import { t } from "../base/words.js";
import { banner, frame } from "../frame.js";

const QUIT = t("Close the table", "Закрыть стол");

async function quit() {
  const warning = t(
    "Everything is saved. Players' phones and the bots started here stop until you start Feldsher again.",
    "Всё сохранено. Телефоны игроков и запущенные отсюда боты перестанут работать до следующего запуска Фельдшера.",
  );
  if (!(await confirmed(t("Close the table?", "Закрыть стол?"), [warning], QUIT))) return;
  await call("POST", "/computer/quit");
  const words = t(
    "Everything is saved, and you can close this tab. To play on, start Feldsher again.",
    "Всё сохранено, вкладку можно закрыть. Чтобы продолжить игру, снова запустите Фельдшер.",
  );
  fill(frame(), h(".page.narrow.shut", panel(t("The table is closed", "Стол закрыт"), h("p", words))));
  // The stream of events goes on trying, which need worry nobody now.
  banner.style.display = "none";
}

/**
 * @param {string} title
 * @param {string} path
 */
const place = (title, path) => h("p", title, h("br"), h("code", path));

export function computerMenu() {
  const element = h(".stack");
  const warning = t(
    "This folder belongs to the Microsoft Store's Python, and Windows may delete it with that Python. Start Feldsher's Windows download once, and it will move the campaigns out.",
    "Эта папка принадлежит Python из Microsoft Store, и Windows может удалить её вместе с ним. Запустите один раз Фельдшер из архива для Windows: он перенесёт кампании в надёжное место.",
  );
  attempt(async () => {
    const computer = await call("GET", "/computer");
    fill(
      element,
      place(t("Campaigns are kept in", "Кампании хранятся в файле"), computer.database),
      place(t("Backups are kept in", "Резервные копии — в папке"), computer.backups),
      computer.private && h("p.complaint", warning),
      computer.here && button(t("Open the folder", "Открыть папку"), () => call("POST", "/computer/folder")),
      computer.here && button(QUIT, quit),
    );
  }, element)();
  return element;
}

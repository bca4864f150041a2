// The backups: the moments to go back to, and the second folder.

import { call, query } from "../base/api.js";
import { attempt, confirmed, tell } from "../base/dialogs.js";
import { fill, h, labelled, panel, paragraphs, select } from "../base/dom.js";
import { view } from "../base/view.js";
import { lang, t } from "../base/words.js";
import { CAMPAIGNS_CHANGED } from "./dropping.js";

// The rest are folded away.
const SHOWN = 5;
const TROUBLES_CHANGED = "backuptroubleschanged";
const SALVAGE = t("Save what can be saved", "Спасти что можно");

/** Over every tab, while a folder takes no backups. */
export const backupAlarm = h("aside.alarms", { role: "alert" });

export function showBackupTroubles() {
  const troubles = view.troubles.join("\n");
  if (backupAlarm.dataset.said === troubles) return;
  backupAlarm.dataset.said = troubles;
  // Listing the backups mends what it can, and the stream then tells of it.
  const onclick = attempt(() => call("GET", "/backups"));
  dispatchEvent(new Event(TROUBLES_CHANGED));
  /** @param {string} words */
  const alarm = (words) => h(".reminder", h("p", words), h("button", { onclick }, t("Try again", "Повторить")));
  fill(backupAlarm, view.troubles.map(alarm));
}

/**
 * @param {Server.KeptCampaign} campaign
 * @param {Server.KeptCampaign[]} among
 */
const sameAs = (campaign, among) => among.find(({ identity }) => identity === campaign.identity);

/**
 * @param {Server.KeptCampaign} campaign As a backup has it.
 * @param {Server.BackupList} kept
 */
function named(campaign, kept) {
  const [then, now] = [campaign.name, sameAs(campaign, kept.campaigns)?.name ?? campaign.name];
  return then === now ? t(`“${now}”`, `«${now}»`) : t(`“${now}” (then “${then}”)`, `«${now}» (тогда «${then}»)`);
}

/**
 * @param {Server.KeptCampaign} campaign
 * @param {Server.BackupList} kept
 */
function counted(campaign, kept) {
  const last = campaign.entries;
  return `${named(campaign, kept)} ${last ? t(`up to entry ${last}`, `по запись ${last}`) : t("with no entries", "без записей")}`;
}

/**
 * What a restore would do to each campaign that it touches.
 * @param {Server.KeptCampaign[]} restored
 * @param {Server.KeptCampaign[]} removed
 * @param {Server.BackupList} kept
 */
function consequences(restored, removed, kept) {
  const going = removed.map(({ name }) =>
    t(
      `“${name}” is not in this backup, and will be removed.`,
      `Кампании «${name}» в этой копии нет, она будет убрана.`,
    ),
  );
  const changing = restored.map((campaign) => {
    const [name, was, is] = [named(campaign, kept), campaign.entries, sameAs(campaign, kept.campaigns)?.entries];
    if (is !== undefined)
      return t(`Entries in ${name}: ${was} (now ${is}).`, `Записей в кампании ${name} станет ${was} (сейчас ${is}).`);
    const namesake = kept.campaigns.some((each) => each.name === campaign.name && !removed.includes(each));
    const back = t(`${name} will come back. Entries: ${was}.`, `Вернётся кампания ${name}. Записей: ${was}.`);
    const beside = t(" The one that has its name now stays as it is.", " Нынешняя с таким же названием не изменится.");
    return namesake ? back + beside : back;
  });
  const undoing = t(
    "Things as they are now will be in this list too, so you can change your mind.",
    "Нынешнее состояние тоже попадёт в список копий, так что можно будет передумать.",
  );
  return [...going, ...changing, undoing];
}

/** @param {string} words */
const trouble = (words) => h("p.complaint", { role: "alert" }, words);

/** @param {Server.Restored} restored */
function conclude({ remarks, losses }) {
  if (!remarks.length && !losses.length) return location.reload();
  const title = losses.length ? t("Not everything came back", "Вернулось не всё") : t("Restored", "Восстановлено");
  tell(title, losses.map(trouble), paragraphs(remarks));
  addEventListener("close", () => location.reload(), { capture: true });
}

/**
 * @param {Server.Backup} backup
 * @param {Server.BackupList} kept
 * @param {() => Promise<Server.BackupList>} refresh
 */
function backupRow(backup, kept, refresh) {
  const when = new Date(backup.time).toLocaleString(lang, { dateStyle: "full", timeStyle: "short" });
  const words = t("Restore", "Восстановить");
  const about = [
    h("b", when),
    h("small", `${backup.kind}: ${backup.campaigns.map((each) => counted(each, kept)).join(", ")}`),
  ];
  if (backup.stamp === kept.stamp) return h("li", h("", about));
  const several = new Set([...kept.campaigns, ...backup.campaigns].map(({ identity }) => identity)).size > 1;
  const each = backup.campaigns.map((campaign) => [campaign.identity, named(campaign, kept)]);
  const which = select([["", t("All campaigns", "Все кампании")], ...each], "");
  which.setAttribute("aria-label", t(`What to restore: ${when}`, `Что восстановить: ${when}`));
  const onclick = attempt(async () => {
    // Campaigns may have been made or played since the list was drawn, here or anywhere.
    const [identity, now] = [which.value, await call("GET", "/backups")];
    const { number, stamp, campaigns } = now.backups.find((each) => each.stamp === backup.stamp) ?? backup;
    const restored = campaigns.filter((each) => !identity || each.identity === identity);
    const removed = identity || backup.other_computer ? [] : now.campaigns.filter((each) => !sameAs(each, campaigns));
    const question = t(`Go back to ${when}?`, `Вернуться к копии: ${when}?`);
    if (!(await confirmed(question, consequences(restored, removed, now), words))) return;
    const asked = query({ identity, stamp, removing: String(removed.length) });
    try {
      conclude(await call("POST", `/backups/${number}/restore${asked}`));
    } catch (error) {
      await refresh();
      throw error;
    }
  });
  return h("li", h("", about, several && which), h("button", { onclick, "aria-label": `${words}: ${when}` }, words));
}

/**
 * @param {Server.BackupList} kept
 * @param {(kept: Server.BackupList) => void} redraw
 */
function secondFolder({ second_folder, second_in_reach, troubles }, redraw) {
  const folder = h("input", { type: "text", value: second_folder ?? "", spellcheck: false });
  const onsubmit = attempt(async () => redraw(await call("PUT", "/backups/second-folder", { folder: folder.value })));
  const hint = second_folder
    ? t("To stop using it, clear this and save.", "Чтобы отказаться от неё, очистите поле и сохраните.")
    : t(
        "Its whole path, such as E:\\Games. Every action is then saved there too.",
        "Полный путь, например E:\\Игры. Туда тоже будет записываться каждое действие.",
      );
  const away = t("This folder is out of reach. Is its disk plugged in?", "Эта папка недоступна. Подключён ли её диск?");
  return h(
    "form.stack",
    { onsubmit },
    labelled(t("A second folder, on another disk", "Вторая папка, на другом диске"), folder, hint),
    troubles.length ? troubles.map(trouble) : second_folder && !second_in_reach && trouble(away),
    h(".actions", h("button", { type: "submit" }, t("Save the folder", "Сохранить папку"))),
  );
}

export function backupsPanel() {
  const content = h(".stack");
  const recover = attempt(async () => conclude(await call("POST", "/backups/recover")));
  async function refresh() {
    const kept = await call("GET", "/backups");
    draw(kept);
    return kept;
  }
  /** @param {Server.BackupList} kept */
  function draw(kept) {
    const rows = kept.backups.map((backup) => backupRow(backup, kept, refresh));
    const earlier = rows.splice(SHOWN);
    fill(
      content,
      h("p.about", t(`Made automatically, in ${kept.folder}`, `Создаются автоматически, в папке ${kept.folder}`)),
      kept.spoiled && [trouble(kept.spoiled), h(".actions", h("button", { onclick: recover }, SALVAGE))],
      paragraphs(kept.remarks),
      h("ul.items", rows),
      earlier.length > 0 && h("details", h("summary", t("Earlier", "Более ранние")), h("ul.items", earlier)),
      secondFolder(kept, draw),
    );
  }
  for (const change of [CAMPAIGNS_CHANGED, TROUBLES_CHANGED])
    addEventListener(change, () => content.isConnected && attempt(refresh)());
  return { element: panel(t("Backups", "Резервные копии"), content), refresh };
}

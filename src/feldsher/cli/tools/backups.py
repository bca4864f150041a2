"""Listing backups and restoring one. Neither needs the database, which may be what is broken."""

import os
from collections.abc import Mapping
from typing import Annotated

from feldsher.cli.terminal import Terminal
from feldsher.cli.tools import Tool
from feldsher.cli.writing import path_of
from feldsher.core.commands import Verb, arg, flag
from feldsher.core.field_types import FILE, SWITCH, Number
from feldsher.core.options import Options
from feldsher.storage.backups import BackupMoment, Backups, occasion, recognised
from feldsher.storage.location import default_path
from feldsher.text import Text, joined

NONE_YET = Text(
    "There are no backups yet. The first is made with the first campaign.",
    "Копий пока нет. Первая появится вместе с первой кампанией.",
)
LISTED = Text(
    "{number}. {time:%Y-%m-%d %H:%M}, {kind}: {campaigns}", "{number}. {time:%d.%m.%Y %H:%M}, {kind}: {campaigns}"
)
HOW = Text(
    "“restore 2” takes every campaign back to the second of these, and “restore 2 --campaign NAME” only one.",
    "«восстановить 2» вернёт ко второй копии все кампании, а «восстановить 2 --кампания НАЗВАНИЕ» — только одну.",
)
KEPT_IN = Text("They are kept in {folder}", "Они хранятся в {folder}")
ALSO_IN = Text("The second folder is {folder}", "Вторая папка — {folder}")
OUT_OF_REACH = Text(
    "The second folder, {folder}, is out of reach. Is its disk plugged in?",
    "Вторая папка, {folder}, недоступна. Подключён ли её диск?",
)
NOW_CALLED = Text("{campaign} (now “{name}”)", "{campaign} (теперь «{name}»)")
SAVE_IT = Text("“restore” will save what it can.", "Команда «восстановить» спасёт из неё что сможет.")
ONE_DISK = Text(
    "To keep them on another disk too: backups --folder FOLDER",
    "Чтобы хранить их ещё и на другом диске: копии папка ПАПКА",
)
RESTORED = Text("Restored: {campaigns}.", "Восстановлено: {campaigns}.")
REMOVED = Text("Not yet made at that moment, and so removed: {names}.", "Убрано то, чего тогда ещё не было: {names}.")
UNCHANGED = Text(
    "Nothing needed restoring: {campaigns}. “backups” lists the earlier moments.",
    "Восстанавливать нечего, всё на месте: {campaigns}. Более ранние копии покажет команда «копии».",
)
CAMPAIGN = Text("“{name}” up to entry {last}", "«{name}» по запись {last}")
UNPLAYED = Text("“{name}” with no entries", "«{name}» без записей")
PUT_ASIDE = Text("The file as it was is kept as {path}", "Прежний файл сохранён как {path}")


def _counted(campaigns: Mapping[str, int]) -> list[Text]:
    return [(CAMPAIGN if last else UNPLAYED).format(name=name, last=last) for name, last in campaigns.items()]


def _described(moment: BackupMoment, names: Mapping[str, str]) -> list[Text]:
    return [
        words if names[identity] == held.name else NOW_CALLED.format(campaign=words, name=names[identity])
        for words, (identity, held) in zip(_counted(moment.campaigns), moment.held.items(), strict=True)
    ]


def restore(terminal: Terminal, number: int | None = None, campaign: str | None = None) -> None:
    from feldsher.storage import restoring

    terminal.close()
    restored = restoring.restore(default_path(), number, campaign)
    if terminal.json:
        aside = restored.aside and str(restored.aside)
        done = {"campaigns": restored.campaigns, "restored": restored.changed, "put_aside": aside}
        remarks, losses = ([each.say(terminal.lang) for each in told] for told in (restored.remarks, restored.losses))
        terminal.emit(done | {"remarks": remarks, "losses": losses})
        return
    if restored.changed:
        terminal.say(RESTORED.format(campaigns=_counted({name: restored.campaigns[name] for name in restored.changed})))
    if restored.removed:
        terminal.say(REMOVED.format(names=restored.removed))
    if not restored.changed and not restored.removed and not restored.losses:
        terminal.say(UNCHANGED.format(campaigns=_counted(restored.campaigns)))
    for remark in restored.remarks:
        terminal.say(remark)
    for loss in restored.losses:
        terminal.say(loss, "bold red")
    if restored.aside:
        terminal.say(PUT_ASIDE.format(path=restored.aside), "dim")


class ListBackups(Tool, frozen=True, kw_only=True):
    verb = Verb(
        "backups",
        "копии",
        "files",
        Text("List the automatic backups", "Список автоматических резервных копий"),
        Text("backups\nbackups --folder E:/Games", "копии\nкопии папка E:/Игры"),
    )
    folder: Annotated[
        str | None,
        flag(FILE, "папка", "keep them in this folder too, on another disk", "хранить их ещё и здесь, на другом диске"),
    ] = None
    no_folder: Annotated[
        bool, flag(SWITCH, "без-папки", "stop using the second folder", "больше не писать во вторую папку")
    ] = False

    def run(self, terminal: Terminal, options: Options) -> None:
        from feldsher.storage import backup_checks

        if self.folder or self.no_folder:
            backup_checks.name_second_folder(default_path(), path_of(self.folder) if self.folder else None)
        backups, remarks = Backups(default_path()), backup_checks.look_over(default_path())
        moments, second, failing = recognised(backups.listed(), {}), backups.folders.second, backups.folders.failing()
        if any(each.foreign for each in moments):
            remarks.append(backup_checks.SHARED)
        troubles = list(failing.values())
        if second and second not in failing and not os.access(second, os.W_OK):
            troubles.append(OUT_OF_REACH.format(folder=second))
        if backup_checks.spoiled_files(backups):
            troubles.append(joined([backup_checks.SOME_SPOILED, SAVE_IT], " "))
        if terminal.json:
            listed = [
                {"number": number, "time": each.time.isoformat(), "kind": each.kind, "campaigns": each.campaigns}
                | {"other_computer": each.foreign}
                for number, each in enumerate(moments, 1)
            ]
            folders = {"folder": str(backups.folder), "second_folder": second and str(second)}
            terminal.emit({"backups": listed, **folders, "troubles": [each.say(terminal.lang) for each in troubles]})
            return
        names = {identity: held.name for each in reversed(moments) for identity, held in each.held.items()}
        for number, each in enumerate(moments, 1):
            kind = occasion(each, number)
            terminal.say(LISTED.format(number=number, time=each.time, kind=kind, campaigns=_described(each, names)))
        if len(moments) > 1:
            terminal.say(HOW, "dim")
        if moments or not troubles:
            terminal.say(KEPT_IN.format(folder=backups.folder.resolve()) if moments else NONE_YET, "dim")
        terminal.say(ALSO_IN.format(folder=second) if second else ONE_DISK, "dim")
        for remark in remarks:
            terminal.say(remark)
        for trouble in troubles:
            terminal.say(trouble, "yellow")


class Restore(Tool, frozen=True, kw_only=True):
    verb = Verb(
        "restore",
        "восстановить",
        "files",
        Text(
            "Bring back what was lost, or take one campaign or all back to a backup",
            "Вернуть пропавшее или откатить к резервной копии одну кампанию либо все",
        ),
        Text(
            "restore\nrestore 3\nrestore 3 --campaign Saltmarsh",
            "восстановить\nвосстановить 3\nвосстановить 3 --кампания Солтмарш",
        ),
    )
    number: Annotated[
        int | None, arg(Number(1, 1000), "копия", "a backup's number in “backups”", "номер из списка «копии»")
    ] = None

    def run(self, terminal: Terminal, options: Options) -> None:
        restore(terminal, self.number, terminal.campaign_name)

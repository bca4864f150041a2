"""Making, choosing and listing campaigns."""

from typing import Annotated

from feldsher.cli.terminal import Terminal, no_campaign
from feldsher.cli.tools import Tool
from feldsher.cli.writing import path_of
from feldsher.core.commands import Verb, arg, flag
from feldsher.core.field_types import FILE, NAME_OF_CAMPAIGN, SWITCH, OneOf
from feldsher.core.options import Options
from feldsher.games import ANY_GAME, GAMES, with_games
from feldsher.house_rules.rules_file import settings_and_remarks
from feldsher.play import catalog
from feldsher.play.campaign import Campaign
from feldsher.storage.location import default_path
from feldsher.text import Refusal, Text

CampaignName = Annotated[str, arg(NAME_OF_CAMPAIGN, "название", "the campaign's name", "название кампании")]

MADE = Text(
    "“{name}” ({game}) is ready. Add its characters: “feldsher help add” shows how.",
    "Кампания «{name}» ({game}) готова. Теперь добавьте персонажей: примеры — в «feldsher справка добавить».",
)
CHOSEN = Text("Now playing “{name}” ({game}).", "Теперь идёт кампания «{name}» ({game}).")
LISTED = Text(
    "{mark} {name} · {game} · {entries:entry|entries}", "{mark} {name} · {game} · {entries:запись|записи|записей}"
)
CODE = Text(
    "{code}\nWhoever gives this to the bot within {minutes} minutes becomes the campaign's GM in that chat.",
    "{code}\nКто отправит этот код боту в течение {minutes} минут, тот станет мастером кампании в своём чате.",
)
RENAMED = Text("“{was}” is now called “{name}”.", "Кампания «{was}» теперь называется «{name}».")
PUT_AWAY = Text(
    "“{name}” is put away. “use {name}” brings it back.",
    "Кампания «{name}» убрана в архив. Вернуть её: «выбрать {name}».",
)
SOME_AWAY = Text("Put away: {count}. “campaigns --all” lists them.", "В архиве: {count}. Их покажет «кампании все».")
REALLY = Text(
    "Delete “{name}”, with its {entries:entry|entries}? [y/N]",
    "Удалить кампанию «{name}» ({entries:запись|записи|записей})? [д/Н]",
)
NOT_DELETED = Text(
    "Nothing was deleted. Add --yes to delete without being asked.",
    "Ничего не удалено. Чтобы удалить без вопроса, добавьте «--да».",
)
DELETED = Text(
    "“{name}” is deleted. It is still in the backups: “backups” shows which to restore it from.",
    "Кампания «{name}» удалена, но осталась в резервных копиях. Откуда её восстановить, покажет команда «копии».",
)
KEPT_IN = Text("They are kept in {path}", "Они хранятся в {path}")


def switch_to(terminal: Terminal, campaign: Campaign, words: Text) -> None:
    catalog.choose(campaign)
    terminal.campaign_name = campaign.name
    terminal.answer(words.format(name=campaign.name, game=GAMES[campaign.system]), _described(campaign))
    terminal.tell_news(campaign)


def _described(campaign: Campaign) -> dict[str, object]:
    away = catalog.is_put_away(campaign)
    return {"campaign": campaign.name, "system": campaign.system, "entries": campaign.last(), "put_away": away}


class New(Tool, frozen=True, kw_only=True):
    verb = Verb(
        "new",
        "новая создать",
        "table",
        Text("Start a campaign", "Начать кампанию"),
        with_games(
            "new Saltmarsh --system {game}\nnew Detroit --system {other_game} --rules ours.toml",
            "новая Солтмарш система {game}\nновая Детройт система {other_game} правила наши.toml",
        ),
    )
    name: CampaignName
    system: Annotated[str, flag(OneOf(Text("GAME", "ИГРА"), GAMES), "система игра", ANY_GAME.en, ANY_GAME.ru)]
    rules: Annotated[
        str | None,
        flag(
            FILE, "правила", "a TOML file with the house rules that differ", "файл TOML с правилами, которые отличаются"
        ),
    ] = None

    def run(self, terminal: Terminal, options: Options) -> None:
        changes, remarks = settings_and_remarks(path_of(self.rules)) if self.rules else (None, [])
        switch_to(terminal, catalog.create(terminal.store, self.name, self.system, changes), MADE)
        for remark in () if terminal.json else remarks:
            terminal.say(remark)


class Use(Tool, frozen=True, kw_only=True):
    verb = Verb(
        "use",
        "выбрать открыть",
        "table",
        Text("Choose the campaign to play", "Выбрать кампанию"),
        Text("use Saltmarsh", "выбрать Солтмарш"),
    )
    name: CampaignName

    def run(self, terminal: Terminal, options: Options) -> None:
        switch_to(terminal, catalog.find(terminal.store, self.name), CHOSEN)


class Campaigns(Tool, frozen=True, kw_only=True):
    verb = Verb(
        "campaigns", "кампании", "table", Text("List the campaigns", "Список кампаний"), Text("campaigns", "кампании")
    )
    all: Annotated[bool, flag(SWITCH, "все", "those put away too", "вместе с убранными в архив")] = False

    def run(self, terminal: Terminal, options: Options) -> None:
        terminal.gather_campaigns()
        campaigns, current = catalog.listed(terminal.store), terminal.campaign_if_any()
        if terminal.json:
            terminal.emit({"campaigns": [_described(each) for each in campaigns], "current": current and current.name})
            return
        away = [] if self.all else [each for each in campaigns if catalog.is_put_away(each)]
        for each in (each for each in campaigns if each not in away):
            mark = "»" if current and each.id == current.id else " "
            terminal.say(LISTED.format(mark=mark, name=each.name, game=GAMES[each.system], entries=each.last()))
        if away:
            terminal.say(SOME_AWAY.format(count=len(away)), "dim")
        terminal.say(KEPT_IN.format(path=default_path().resolve()) if campaigns else no_campaign().text, "dim")


class RenameCampaign(Tool, frozen=True, kw_only=True):
    verb = Verb(
        "rename-campaign",
        "переименовать-кампанию",
        "table",
        Text("Give this campaign another name", "Дать этой кампании другое название"),
        Text("rename-campaign Ghosts of Saltmarsh", "переименовать-кампанию Призраки Солтмарша"),
    )
    name: CampaignName

    def run(self, terminal: Terminal, options: Options) -> None:
        was = terminal.campaign()
        campaign = catalog.rename(was, self.name)
        terminal.campaign_name = campaign.name
        terminal.answer(RENAMED.format(was=was.name, name=campaign.name), _described(campaign))


class PutAway(Tool, frozen=True, kw_only=True):
    verb = Verb(
        "put-away",
        "в-архив",
        "table",
        Text("Take a campaign off the list, and keep it", "Убрать кампанию из списка, сохранив её"),
        Text("put-away Saltmarsh", "в-архив Солтмарш"),
    )
    name: CampaignName

    def run(self, terminal: Terminal, options: Options) -> None:
        campaign = catalog.find(terminal.store, self.name)
        catalog.put_away(campaign)
        terminal.answer(PUT_AWAY.format(name=campaign.name), _described(campaign))


class DeleteCampaign(Tool, frozen=True, kw_only=True):
    verb = Verb(
        "delete-campaign",
        "удалить-кампанию",
        "table",
        Text("Delete a campaign; it stays in the backups", "Удалить кампанию; в резервных копиях она останется"),
        Text("delete-campaign Saltmarsh", "удалить-кампанию Солтмарш"),
    )
    name: CampaignName

    def run(self, terminal: Terminal, options: Options) -> None:
        campaign = catalog.find(terminal.store, self.name)
        question = REALLY.format(name=campaign.name, entries=campaign.last())
        if not (options.yes or terminal.confirm(question)):
            raise Refusal(NOT_DELETED)
        catalog.delete(campaign)
        terminal.answer(DELETED.format(name=campaign.name), {"deleted": campaign.name})


class Version(Tool, frozen=True, kw_only=True):
    verb = Verb(
        "version", "версия", "table", Text("Which Feldsher this is", "Версия программы"), Text("version", "версия")
    )

    def run(self, terminal: Terminal, options: Options) -> None:
        from importlib.metadata import version

        number = version("feldsher")
        terminal.answer(Text(f"Feldsher {number}", f"Фельдшер {number}"), {"version": number})


class Code(Tool, frozen=True, kw_only=True):
    verb = Verb(
        "code",
        "код",
        "table",
        Text("A one-time code that binds this campaign to a chat", "Одноразовый код, чтобы привязать кампанию к чату"),
        Text("code", "код"),
    )

    def run(self, terminal: Terminal, options: Options) -> None:
        from feldsher.play import codes

        code = codes.issue(terminal.campaign())
        terminal.answer(CODE.format(code=code, minutes=codes.MINUTES), {"code": code, "minutes": codes.MINUTES})

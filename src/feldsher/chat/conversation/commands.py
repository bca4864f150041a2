"""The commands that only a chat has: starting a campaign, bringing one, and letting it go."""

from typing import Annotated

from feldsher.chat.conversation.context import NO_TABLE, Button, ChatCommand, Context, NotACommand
from feldsher.chat.conversation.requests import ChatRequest
from feldsher.chat.conversation.seating import offer_seats
from feldsher.chat.messages.markup import Line
from feldsher.core.commands import Verb, arg, flag
from feldsher.core.field_types import NAME_OF_CAMPAIGN, SWITCH, Number, OneOf, Words
from feldsher.core.options import Options
from feldsher.games import GAMES, with_games
from feldsher.play import catalog, codes
from feldsher.play.campaign import Campaign
from feldsher.play.permissions import Forbidden
from feldsher.text import Lang, Refusal, Text
from feldsher.text.spelling import LANGUAGE_NAMES

MOST_CAMPAIGNS = 20

WELCOME = Text(
    "I keep track of wounds, injuries and medicine. Whoever starts a campaign in a chat is its GM.\n"
    "Choose a game to start one, or bring a campaign from the GM's computer with /bind. /help lists the commands.",
    "Я веду раны, травмы и лечение. Кто начал кампанию в чате, тот в ней и мастер.\n"
    "Выберите игру или подключите кампанию с компьютера мастера командой /привязать. Все команды — /справка.",
)
BY_CODE_ONLY = Text(
    "This bot's owner limits who may start campaigns. Ask them for a code, and send it here with /bind.",
    "Владелец бота разрешает начинать кампании не всем. Попросите у него код и пришлите сюда с командой /привязать.",
)
PLAYING = Text(
    "The campaign here is “{title}”. /show has the party, and /help the commands.",
    "Здесь идёт кампания «{title}». Партию выводит /показать, команды — /справка.",
)
WHICH_GAME = Text("Which game?", "По какой игре?")
OPENED = Text("“{title}” ({game}). The GM: {gm}.", "«{title}» ({game}). Мастер: {gm}.")
ADD_THEM = Text(
    "GM: send the characters' sheets as files, or see “/help add”. Players then take theirs with /claim.",
    "Мастер, пришлите листы персонажей файлами или посмотрите «/справка добавить». "
    "Потом игроки выберут своих командой /занять.",
)
UNTITLED = Text("Our campaign", "Наша кампания")
HAS_A_GM = Text(
    "This chat already has a campaign, and only its GM can change it.",
    "В этом чате уже есть кампания, и сменить её может только её мастер.",
)
CODE_SPENT = Text("That code is now used up.", "Этот код больше не действует.")
TOO_MANY = Text(
    "A chat keeps at most {most} campaigns. Let one go with /unbind.",
    "В чате может быть не больше {most} кампаний. Лишнюю уберёт команда /отвязать.",
)
YOUR_CODE = Text(
    "Send this within {minutes} minutes in the chat that is to play “{title}”:",
    "Отправьте это в течение {minutes} минут в чат, где будет идти «{title}»:",
)
UNBOUND = Text(
    "“{title}” is no longer played here. It is kept on the computer that runs the bot.",
    "Кампания «{title}» отвязана. Она осталась на компьютере, где работает бот.",
)
SURE_TO_UNBIND = Text(
    "Take “{title}” out of this chat? To bring it back you will need a code from the computer that runs the bot.",
    "Отвязать кампанию «{title}»? Чтобы вернуть её, понадобится код с компьютера, где работает бот.",
)
UNBIND = Text("Take it out", "Отвязать")
ALONE = Text(
    "Only you can see this chat. To play in a group, add me to it and bring the campaign there with /code.",
    "Этот чат видите только вы. Чтобы играть в группе, добавьте меня туда и перенесите кампанию командой /код.",
)
NO_SUCH_NUMBER = Text("There is no campaign {number} in the list.", "Кампании с номером {number} в списке нет.")
LISTED = Text("{mark}{number} · {title}", "{mark}{number} · {title}")
SPEAKS = Text("I will answer in English.", "Буду отвечать по-русски.")


class Start(ChatCommand, frozen=True, kw_only=True):
    verb = Verb("start", "старт", "table", Text("How to begin", "С чего начать"), Text("start", "старт"))

    def run(self, context: Context, options: Options) -> None:
        if context.at:
            context.say([[PLAYING.format(title=context.table.title)]])
        elif context.tables.may_start(context.event.person.id):
            context.say([[WELCOME]], New().buttons(context))
        else:
            context.say([[BY_CODE_ONLY]])


class New(ChatCommand, frozen=True, kw_only=True):
    verb = Verb(
        "new",
        "новая",
        "table",
        Text("Start a campaign in this chat, and be its GM", "Начать кампанию в этом чате и стать её мастером"),
        with_games(
            "new Saltmarsh {game}\nnew Trial {other_game} --demo",
            "новая Солтмарш {game}\nновая Проба {other_game} демо",
        ),
    )
    name: Annotated[str | None, arg(NAME_OF_CAMPAIGN, "название", "the campaign's name", "название кампании")] = None
    system: Annotated[str | None, flag(OneOf(Text("GAME", "ИГРА"), GAMES), "система игра", "the game", "игра")] = None
    demo: Annotated[bool, flag(SWITCH, "демо", "with a ready party, to try things", "с готовой партией, на пробу")] = (
        False
    )

    def run(self, context: Context, options: Options) -> None:
        if self.name and not self.system and context.event.manner != "direct":
            raise NotACommand
        if not context.tables.may_start(context.event.person.id):
            raise Forbidden(BY_CODE_ONLY)
        _check_can_open(context)
        if self.system is None:
            return context.say([[WHICH_GAME]], self.buttons(context))
        store, lang = context.tables.store, context.lang
        title = self.name or UNTITLED.say(lang)
        name = context.tables.free_name(title)
        made = (
            catalog.create_demo(store, name, self.system, lang)
            if self.demo
            else catalog.create(store, name, self.system)
        )
        return _open(context, made, lang, title)

    def buttons(self, context: Context) -> list[Button]:
        words = [self.verb.name.say(context.lang)]
        if self.name:
            words.append(self.name)
        if self.demo:
            words.append("--demo")
        chat = context.event.chat
        return [
            (game, ChatRequest(words=(*words, f"--system={game.key}"), chat=chat, question=f"new {chat}"))
            for game in GAMES
        ]


class Bind(ChatCommand, frozen=True, kw_only=True):
    verb = Verb(
        "bind",
        "привязать",
        "table",
        Text("Play an existing campaign here, by its GM's code", "Подключить готовую кампанию по коду от её мастера"),
        Text("bind 1234-5678-9012-3456", "привязать 1234-5678-9012-3456"),
    )
    code: Annotated[
        str,
        arg(
            Words(40),
            "код",
            "the code from the GM screen or “feldsher code”",
            "код с экрана мастера или от «feldsher код»",
        ),
    ]

    def run(self, context: Context, options: Options) -> None:
        campaign = codes.redeem(context.tables.store, self.code)
        here = context.tables.open_in(context.event.chat)
        try:
            # A code for the campaign that is already here hands it to a new GM.
            if not here or here.campaign != campaign.id:
                _check_can_open(context)
        except Refusal as refusal:
            # Said and not raised, so that a code which the whole chat has seen stays spent.
            return context.say([[refusal.text, " ", CODE_SPENT]])
        return _open(context, campaign, context.lang)


class Code(ChatCommand, frozen=True, kw_only=True):
    verb = Verb(
        "code",
        "код",
        "table",
        Text(
            "A code that takes this campaign to another chat or GM",
            "Код, чтобы передать кампанию в другой чат или другому мастеру",
        ),
        Text("code", "код"),
    )

    def run(self, context: Context, options: Options) -> None:
        context.viewer.check_gm()
        told = YOUR_CODE.format(minutes=codes.MINUTES, title=context.table.title)
        context.say([[told], [(f"/bind {codes.issue(context.campaign)}", "code")]], to="asker")


class Unbind(ChatCommand, frozen=True, kw_only=True):
    verb = Verb(
        "unbind",
        "отвязать",
        "table",
        Text("Take the campaign out of this chat", "Убрать кампанию из этого чата"),
        Text("unbind", "отвязать"),
    )

    def run(self, context: Context, options: Options) -> None:
        context.viewer.check_gm()
        if not options.yes:
            sure = ChatRequest(words=("unbind", "--yes"), at=context.campaign.last())
            return context.say([[SURE_TO_UNBIND.format(title=context.table.title)]], [(UNBIND, sure)])
        context.tables.unbind(context.table)
        return context.say([[UNBOUND.format(title=context.table.title)]])


class Campaigns(ChatCommand, frozen=True, kw_only=True):
    verb = Verb(
        "campaigns",
        "кампании",
        "table",
        Text(
            "Go back to an earlier campaign; in private, choose a table",
            "Вернуться к прежней кампании; в личке — выбрать стол",
        ),
        Text("campaigns\ncampaigns 2", "кампании\nкампании 2"),
    )
    number: Annotated[int | None, arg(Number(1, 1000), "номер", "its number in the list", "номер в списке")] = None

    def run(self, context: Context, options: Options) -> None:
        tables, event = context.tables, context.event
        listed = sorted({*tables.in_chat(event.chat), *(tables.of_person(event.person.id) if event.private else ())})
        if not listed:
            raise Refusal(NO_TABLE)
        if self.number is None:
            labels = [
                LISTED.format(mark="» " if table == context.at else "", number=number, title=table.title)
                for number, table in enumerate(listed, 1)
            ]
            picks = (ChatRequest(words=("campaigns", str(n)), chat=event.chat) for n, _ in enumerate(listed, 1))
            return context.say(([label] for label in labels), zip(labels, picks, strict=True))
        if self.number > len(listed):
            raise Refusal(NO_SUCH_NUMBER, number=self.number)
        table = listed[self.number - 1]
        if not table.open:
            _check_free_to_change(context)
        context.at = tables.reopen(table)
        return context.say([[PLAYING.format(title=table.title)]])


class SetLanguage(ChatCommand, frozen=True, kw_only=True):
    verb = Verb(
        "language",
        "язык",
        "table",
        Text("The language of the answers: en or ru", "Язык ответов: русский или английский"),
        Text("language ru", "язык английский"),
    )
    language: Annotated[str, arg(OneOf(Text("LANGUAGE", "ЯЗЫК"), LANGUAGE_NAMES), "язык", "the language", "язык")]

    def run(self, context: Context, options: Options) -> None:
        context.viewer.check_gm()
        context.at = context.tables.set_language(context.table, "ru" if self.language == "ru" else "en")
        context.say([[SPEAKS]])


def _check_free_to_change(context: Context) -> None:
    here = context.tables.open_in(context.event.chat)
    if here and here.gm != context.event.person.id:
        raise Forbidden(HAS_A_GM)


def _check_can_open(context: Context) -> None:
    _check_free_to_change(context)
    if len(context.tables.in_chat(context.event.chat)) >= MOST_CAMPAIGNS:
        raise Refusal(TOO_MANY, most=MOST_CAMPAIGNS)


def _open(context: Context, campaign: Campaign, lang: Lang, title: str | None = None) -> None:
    event = context.event
    context.at = table = context.tables.bind(event.chat, campaign.id, event.person.id, lang, title)
    lines: list[Line] = [
        [(OPENED.format(title=table.title, game=GAMES[campaign.system], gm=event.person.name), "bold")]
    ]
    if event.private:
        context.say([*lines, [ALONE]])
    else:
        offer_seats(context, [*lines, [context.advice]], ADD_THEM)

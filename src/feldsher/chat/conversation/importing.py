"""A file sent to the chat: a character sheet, a table of injuries or house rules."""

from functools import partial
from typing import Annotated

from msgspec.structs import asdict, replace

from feldsher import files
from feldsher.chat.conversation import playing
from feldsher.chat.conversation.context import ChatCommand, Context
from feldsher.core.commands import Verb, flag
from feldsher.core.field_types import NEW_NAME, Words
from feldsher.core.import_options import Encoding, ReadAs, Who
from feldsher.core.options import Options
from feldsher.core.parsing.line import Request
from feldsher.play.permissions import Forbidden
from feldsher.text import Refusal, Text
from feldsher.text.spelling import excerpt

# All that Telegram lets a bot download.
LARGEST_FILE = 20_000_000

SEND_A_FILE = Text("Attach the file to this command.", "Приложите к этой команде файл.")
TOO_LARGE = Text("A file may be at most {most} MB.", "Файл должен быть не больше {most} МБ.")
FOR_THE_GM = Text(
    "{name} has sent “{file}”. Only the GM can take it in.", "{name}: файл «{file}». Принять его может только мастер."
)
TAKE_IT_IN = Text("Take it in", "Принять")


class Import(ChatCommand, frozen=True, kw_only=True):
    verb = Verb(
        "import",
        "импорт загрузить",
        "files",
        Text(
            "Take in the attached sheet, table or house rules", "Принять приложенный лист, таблицу или домашние правила"
        ),
        Text("import\nimport --name Bor", "импорт\nимпорт имя Бор"),
    )
    name: Annotated[
        str | None, flag(NEW_NAME, "имя", "take the sheet under this name", "принять лист под этим именем")
    ] = None
    table: Annotated[str | None, flag(Words(60), "таблица", "the table that it replaces", "какую таблицу заменить")] = (
        None
    )
    read_as: ReadAs = None
    encoding: Encoding = None
    who: Who = ()

    def run(self, context: Context, options: Options) -> None:
        asked, campaign, viewer = context.asked, context.campaign, context.viewer
        if asked is None or (upload := asked.upload) is None:
            raise Refusal(SEND_A_FILE)
        if upload.size > LARGEST_FILE:
            raise Refusal(TOO_LARGE, most=LARGEST_FILE // 10**6)
        read = partial(
            files.read_file, filename=upload.name, world=campaign.world(viewer), careful=True, **asdict(self)
        )
        question = replace(asked, owner=context.event.person.id, question=f"file {context.event.key}")
        try:
            request = Request(context.in_worker(("file", campaign.last()), read, upload=upload), options)
            campaign.check(request, viewer)
        except files.AmbiguousFile as which:
            picks = [
                (each, replace(question, words=(*asked.words, _flag(which.option, each.key)))) for each in which.choices
            ]
            context.say([[which.text]], picks, context.discreetly)
        except Forbidden:
            # This is how a new player's character gets in. It runs with the GM's rights, so other flags are dropped.
            flags = [*asdict(replace(self, who=())).items(), *(("who", name) for name in self.who)]
            words = "import", *(_flag(key, value) for key, value in flags if value)
            told = FOR_THE_GM.format(name=viewer.name, file=excerpt(upload.name))
            context.say([[told]], [(TAKE_IT_IN, replace(question, words=words, owner=context.table.gm))], "table")
        else:
            playing.submit(context, asked, request)


def _flag(key: str, value: str) -> str:
    return f"--{key.replace('_', '-')}={value}"

"""The lab's questions as forms, and the foes to ask about."""

from msgspec import Struct
from msgspec.structs import asdict

from feldsher import odds
from feldsher.core.commands import Action, fields_of
from feldsher.core.lookups import Searched
from feldsher.core.parsing.line import split
from feldsher.core.world import World
from feldsher.text import Lang, Refusal
from feldsher.web.views.forms import QuestionView, fields_in, form


class ProgressView(Struct):
    # None if that is not known.
    percent: int | None


class FoeView(Struct):
    group: str
    count: int
    # As it would be typed. None if the bestiary has no such kind.
    kind: str | None
    names: list[str]


def foes_in(world: World, summon: type[Action]) -> list[FoeView]:
    kinds = fields_of(summon)[0].kind

    def kind_of(group: str) -> str | None:
        try:
            return kinds.write(kinds.read(group, world), "en")
        except Refusal:
            return None

    groups: dict[str, list[str]] = {}
    for card in world.overview().cards:
        if not card.playable and card.status.key != "dead":
            groups.setdefault(card.drawn_with, []).append(card.name)
    return [FoeView(group, len(names), kind_of(group), names) for group, names in groups.items()]


def question_view(question: type[odds.OddsQuestion], world: World, lang: Lang) -> QuestionView:
    """Filled in with its first example and the campaign's party, so that it starts with an answer beside it."""
    _, *words = split(question.verb.examples.en.partition("\n")[0])
    example, view = odds.read_question(words).question, form(question, world, lang)
    filled = fields_in(example, lang)
    for field in fields_of(question):
        if isinstance(field.kind, Searched) and field.key in filled and field.many:
            filled[field.key] = [field.kind.write(each, lang).strip('"') for each in getattr(example, field.key)]
    heroes = [card for card in world.overview().cards if card.playable and card.status.key != "dead"]
    for who in (field for field in view.fields if field.key == "who"):
        who.options = [term for term in who.options or () if any(hero.name == term.key for hero in heroes)]
        if question.of_party:
            filled["who"] = [hero.name for hero in heroes if not hero.hidden]
    return QuestionView(**asdict(view), filled=filled, stand_ins=list(question.stand_ins))

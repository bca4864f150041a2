"""What a half-filled form comes to: what is sure to happen, the pool that it builds, and what could be added."""

from contextlib import suppress

from msgspec import Struct

from feldsher.core.commands import Action
from feldsher.core.effects.choosing import circumstances
from feldsher.core.options import Options
from feldsher.core.world import World
from feldsher.dice.choices import NO, Answer
from feldsher.dice.record import RecordedDice
from feldsher.dice.rolls import Roll, Want
from feldsher.dice.sources import Digital, Source
from feldsher.play.corrections import Correction
from feldsher.play.log.steps import differences
from feldsher.play.visibility import foreseen
from feldsher.text import Lang, Phrase, Text
from feldsher.web.views.forms import TermView, term_view
from feldsher.web.views.log import NoteView, note_view
from feldsher.web.views.table import ChoiceView, choice_view


class FirstRollView(Struct, kw_only=True):
    who: str | None
    count: int
    sides: int
    text: str


class PreviewView(Struct, kw_only=True):
    notes: list[NoteView]
    roll: FirstRollView | None
    offers: list[ChoiceView]
    # What `using` names, and what else would change the action if it did.
    circumstances: list[TermView]
    # See `Action.ways`.
    ways: dict[str, list[TermView]]
    # What to confirm before sending it.
    warning: str | None = None


class _Enough(Exception):
    """Whatever comes next depends on the dice."""


class _OneRoll(Source):
    def __init__(self) -> None:
        self.want: Want | None = None

    def answer(self, want: Want, chosen: int | None) -> Answer:
        """The action itself will ask, so nothing is told of passing it over."""
        assert want.question
        return super().answer(want, chosen) or Answer(want.question.who, want.question.key, NO)

    def roll(self, want: Want) -> Roll:
        first, self.want = self.want is None, self.want or want
        if not first or want.pool is None:
            raise _Enough
        return Digital(0).roll(want)


class _UpToTheFirstRoll(RecordedDice):
    """A pool's note says on its first line what the pool is made of, which no die changes."""

    made_of: Text | None = None

    def tell(self, phrase: Phrase, who: str | None = None, /, **values: object) -> None:
        super().tell(phrase, who, **values)
        if self.rolls:
            told = self.notes.pop().text
            self.made_of = Text(told.en.partition("\n")[0], told.ru.partition("\n")[0])
            raise _Enough


def preview(world: World, action: Action, forced: bool, gm: bool, lang: Lang) -> PreviewView:
    """Raises whatever refusal comes before the first roll."""
    source = _OneRoll()
    dice = _UpToTheFirstRoll(source, forced)
    with suppress(_Enough):
        later = action.apply(dice, world)
        world.game.check(later.rules, later.state)
        if action.untold:
            dice.notes = list(differences(world, later))
        world.game.tell_consequences(dice, later.rules, world.state, later.state)
    want = source.want
    roll = None
    if want:
        roll = FirstRollView(who=want.who, count=want.count, sides=want.sides, text=(dice.made_of or want).say(lang))
    return PreviewView(
        notes=[note_view(note, lang) for note in (dice.notes if gm else foreseen(action, dice.notes))],
        roll=roll,
        offers=[choice_view(offer, lang) for offer in action.offers(world.rules, world.state)],
        circumstances=_circumstances(world, action, forced, lang),
        ways=_ways(world, action, lang),
        warning=warning.say(lang) if (warning := action.warning(world.state)) else None,
    )


def of_correction(world: World, correction: Correction, options: Options, lang: Lang) -> PreviewView:
    """The same for an amendment or a strike, whose notes say what would change and which rolls would be new."""
    action, then = correction.action, correction.start
    return PreviewView(
        notes=[note_view(note, lang) for note in correction.foresee(world, options)],
        roll=None,
        offers=[choice_view(offer, lang) for offer in (action.offers(then.rules, then.state) if action else ())],
        circumstances=_circumstances(then, action, options.force, lang) if action else [],
        ways=_ways(then, action, lang) if action else {},
    )


def _ways(world: World, action: Action, lang: Lang) -> dict[str, list[TermView]]:
    return {key: [term_view(term, lang) for term in terms] for key, terms in action.ways(world.rules).items()}


def _circumstances(world: World, action: Action, forced: bool, lang: Lang) -> list[TermView]:
    return [TermView(key, name.say(lang)) for key, name in circumstances(world, action, forced).items()]

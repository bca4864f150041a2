"""A game's own command as a step: any that is about one character, with the name left out."""

from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.access import Access, together
from feldsher.core.automation.expressions import QUOTED, Template
from feldsher.core.automation.language import language_of
from feldsher.core.automation.scope import Scope, Step
from feldsher.core.automation.steps import SKIPPED
from feldsher.core.commands import Action, Field, Saying, fields_of
from feldsher.core.field_types import SWITCH, Kind, Pair
from feldsher.core.parsing.line import build_without
from feldsher.core.party import Member
from feldsher.core.world import HouseRules, World
from feldsher.dice import Dice
from feldsher.dice.asking import DiceWanted
from feldsher.dice.base import NoDice, TooMuchWork
from feldsher.dice.chances.budget import TooHard
from feldsher.dice.sources import WrongDice
from feldsher.text import Phrase, Refusal, Text, joined

SETS = Phrase("“{rule}”: {command}", "«{rule}»: {command}", "R4")
_ON_THE_SHEET = Text("the sheet now says “{values}”", "на листе теперь «{values}»")
_WITH_FLAGS = Text("{command} ({flags})", "{command} ({flags})")


class Argument(Struct, frozen=True):
    """One value of a field. It is a `Template`, or a pair that begins with one, if it is worked out in play."""

    field: Field
    value: Any
    # What reads it: the field's own kind, unless a `Saying` has a narrower one.
    kind: Kind

    @property
    def written(self) -> str:
        """As it is typed in English."""
        if isinstance(self.value, Template):
            return self.value.spelt("file")
        return ("yes" if self.value else "no") if self.kind is SWITCH else self.kind.write(self.value, "en")

    def words(self, world: World) -> Text:
        if isinstance(self.value, Template):
            return self.value.words
        if isinstance(self.kind, Pair):
            return joined((half.words(world) for half in self.halves(self.kind)), " ")
        if term := next((each for each in self.kind.terms(world) if each.key == self.value), None):
            return QUOTED.format(word=term) if self.kind.names_a_thing else term
        return self.kind.in_words(self.value)

    def halves(self, pair: Pair) -> "tuple[Argument, Argument]":
        return Argument(self.field, self.value[0], pair.amount), Argument(self.field, self.value[1], pair.word)

    def labelled(self, world: World) -> Text:
        """After its flag's name, if it has one."""
        if self.kind is SWITCH:
            return flag_in_words(self.field, self.value)
        return (
            self.words(world) if self.field.positional else joined([flag_in_words(self.field), self.words(world)], " ")
        )


def flag_in_words(field: Field, on: bool = True) -> Text:
    name = field.name if on else joined([Text("no", "не"), field.name], " ")
    return Text(name.en.replace("-", " "), name.ru.replace("-", " "))


class Said(Struct, frozen=True):
    """A command, as one of its action's sayings puts it."""

    saying: Saying
    blanks: dict[str, Argument]
    # What the saying leaves out.
    others: list[Argument]


class Command(Step, frozen=True, kw_only=True, eq=False):
    # With nobody named, and with 1 for each expression.
    action: Action
    # The field that names the character.
    subject: Field
    arguments: tuple[Argument, ...]
    # The text of each value, by its field's key, if any has an expression.
    templates: tuple[tuple[str, Template], ...] = ()
    forced: bool = False

    def run(self, dice: Dice, scope: Scope) -> Scope:
        filled = tuple((key, template.filled(scope)) for key, template in self.templates)
        target = dice.step(_perform, scope.rules, scope.target, self, filled, scope.cause, scope.moment.sender)
        return replace(scope, target=target)

    def worked_out(self, scope: Scope) -> "Command":
        return _fixed(self, tuple((key, template.filled(scope)) for key, template in self.templates))

    def words(self, rules: HouseRules) -> Text:
        world = language_of(rules).world(rules)
        if not (said := self.said(world)):
            return joined([self.action.verb.name, *(each.labelled(world) for each in self.arguments)], " ")
        words = said.saying.words.format(**{key: each.words(world) for key, each in said.blanks.items()})
        if not said.others:
            return words
        return _WITH_FLAGS.format(command=words, flags=[each.labelled(world) for each in said.others])

    def access(self, rules: HouseRules) -> Access:
        return together([self.action.access(rules), *(template.access for _, template in self.templates)])

    def goes_unsaid(self, rules: HouseRules) -> bool:
        return self.action.goes_unsaid(rules)

    def outcome(self, rules: HouseRules) -> Text:
        """For the log, which players read: a change of the sheet that has no saying is not given as its command."""
        world = language_of(rules).world(rules)
        if self.said(world) or any(each.field.positional for each in self.arguments):
            return self.words(rules)
        return _ON_THE_SHEET.format(values=[each.labelled(world) for each in self.arguments])

    def said(self, world: World) -> Said | None:
        """By the first saying that fits."""
        return next(filter(None, (self._said_by(saying, world) for saying in self.action.sayings)), None)

    def _said_by(self, saying: Saying, world: World) -> Said | None:
        blanks, others = {}, list(self.arguments)
        for key, wanted in saying.wants(type(self.action)).items():
            if not (argument := next((each for each in others if each.field.key == key), None)):
                return None
            others.remove(argument)
            if isinstance(wanted, str):
                if argument.written != wanted:
                    return None
            elif wanted is argument.kind or isinstance(argument.value, Template):
                blanks[key] = argument
            else:
                try:
                    blanks[key] = Argument(argument.field, wanted.read(str(argument.value), world), wanted)
                except Refusal:
                    return None
        return Said(saying, blanks, others)


def arguments_of(action: Action, subject: Field) -> tuple[Argument, ...]:
    """Every value that was given."""
    arguments = []
    for field in fields_of(type(action)):
        given = getattr(action, field.key)
        if field != subject and (field.required or given != field.default):
            arguments += [Argument(field, value, field.kind) for value in (given if field.many else [given])]
    return tuple(arguments)


def _perform(
    dice: Dice,
    rules: HouseRules,
    character: Member,
    step: Command,
    filled: tuple[tuple[str, str], ...],
    rule: Text,
    sender: str | None,
) -> Member:
    """A step of its own for exact dice, which cannot go on rolling in a rule that has caught a refusal."""
    overruled, replaying = dice.forced, dice.replaying
    try:
        step = _worked_out(rules, step, filled) if filled else step
        step = replace(step, action=step.action.sent_by(sender)) if sender else step
        # What the GM overruled was the action, and not whatever follows from it.
        dice.forced, dice.replaying = step.forced, False
        return _played(dice, rules, character, step, rule)
    except (DiceWanted, WrongDice, TooHard, TooMuchWork):
        raise
    except Refusal as refusal:
        if dice.heard:
            dice.tell(SKIPPED, character.name, rule=rule, command=step.words(rules), refusal=refusal.plain)
        return character
    finally:
        dice.forced, dice.replaying = overruled, replaying


@lru_cache(maxsize=1024)
def _fixed(step: Command, filled: tuple[tuple[str, str], ...]) -> Command:
    """Commands are compared by identity, so equal ones must be one object for their endings to merge."""
    return replace(step, templates=tuple((key, Template((text,))) for key, text in filled))


@lru_cache(maxsize=1024)
def _worked_out(rules: HouseRules, step: Command, filled: tuple[tuple[str, str], ...]) -> Command:
    """The same command with a number for each expression. Refuses one that its field cannot hold."""
    action = build_without(step.subject, type(step.action), filled, language_of(rules).world(rules))
    return replace(step, action=action, arguments=arguments_of(action, step.subject), templates=())


def _played(dice: Dice, rules: HouseRules, character: Member, step: Command, rule: Text) -> Member:
    language, name = language_of(rules), character.name
    action = replace(step.action, **{step.subject.key: (name,) if step.subject.many else name})
    # `set` rolls nothing, and would say only that the GM changed something.
    used = NoDice(dice.forced) if action.untold else dice
    state = action.play(used, rules, language.game.state(characters=(character,)))
    if action.untold and dice.heard:
        dice.tell(replace(SETS, gm_only=character.is_monster), name, rule=rule, command=step.outcome(rules))
    after: Member = language.settle(dice, rules, state[name])
    language.game.check(rules, state.put(after))
    return after

"""A rule's steps as sentences, derived from the words that each step and each action declares."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

from feldsher.core.automation.commands import Argument, Command, flag_in_words
from feldsher.core.automation.expressions import Template
from feldsher.core.automation.language import language_of
from feldsher.core.automation.scope import Step
from feldsher.core.automation.step_reader import ANYWHERE, commands_for, read_step
from feldsher.core.automation.steps import Call, Cancel, Change, Extra, OnlyIf, OnOpponent, OnSource, OnTargets, Say
from feldsher.core.commands import Action, Field, Saying, fields_of
from feldsher.core.field_types import SWITCH, Amount, Kind, Number, Pair
from feldsher.core.moments import OCCASIONS
from feldsher.core.sentences.amounts import TYPE, AmountSentences
from feldsher.core.sentences.expressions import AT_SOME
from feldsher.core.sentences.slots import (
    NUMBER,
    STALE,
    ByHand,
    NumberSlot,
    One,
    Parsed,
    Pattern,
    Piece,
    Run,
    Several,
    Slot,
    Typed,
    choices,
    grouped,
    worded,
)
from feldsher.core.world import HouseRules
from feldsher.text import Refusal, Text

_OUTCOME, _DETAIL = Text("consequence", "последствие"), Text("detail", "уточнение")
_PAIR, _SAY, _EXTRA, _IF = "{amount} {word}", "say {text}", "extra {amount}{type}", "if {{{condition}}} {step}"
_SENT = {OnSource: "attacker {step}", OnOpponent: "opponent {step}", OnTargets: "target {step}"}
_REDUCED = "instead damage {{damage - {amount}}}"
_CALLS = {"tables": "table {name}", "own": "apply {name}"}


class StepSentences:
    """`listed` has the blank for each section that a step can name. `special` gives that of a kind, if it has one."""

    def __init__(
        self,
        rules: HouseRules,
        amounts: AmountSentences,
        listed: Mapping[str, One],
        special: Callable[[Field, Kind], Slot | None],
    ) -> None:
        self.rules, self.amounts, self.listed, self.special = rules, amounts, listed, special
        self.expressions = amounts.expressions
        self.world = language_of(rules).world(rules)
        self._slots: dict[tuple[str, Kind], Slot | None] = {}

    @cached_property
    def commands(self) -> dict[Saying, Pattern]:
        return {
            saying: self._command(action, saying) for action in commands_for(self.rules) for saying in action.sayings
        }

    @cached_property
    def plain(self) -> One:
        """Those that need no hit."""
        calls = (worded(Call.WORDS[section], key, name=self.listed[section]) for section, key in _CALLS.items())
        say = worded(Say.WORDS, _SAY, text=Typed(Text("words", "текст")))
        patterns = [*self.commands.values(), *calls, say, ByHand(Text("a typed command", "команда вручную"))]
        return Parsed(_OUTCOME, patterns, self._read)

    @cached_property
    def all(self) -> Several:
        lacks = language_of(self.rules).lacks
        results = {result for each in OCCASIONS.values() if each.key not in lacks for result in each.results}
        changes = [worded(Change.REDUCED, _REDUCED, amount=NumberSlot(NUMBER, 3))]
        changes += [
            worded(words, f"instead {key} {{amount}}", amount=self.amounts.dice("1"))
            for key, words in Change.WORDS.items()
            if key in results
        ]
        if "extra" in results:
            of_hit = Pattern("of the hit's type", "того же вида", "")
            types = One(
                TYPE, [of_hit, *(worded(each.words, f" {key}") for key, each in self.amounts.type.patterns.items())]
            )
            words = Extra.WORDS.format(amount="{amount} {type}")
            changes.append(worded(words, _EXTRA, amount=self.amounts.dice("1d8"), type=types))
        if "cancel" in results:
            changes.append(worded(Cancel.WORDS, "cancel"))
        return Several(_OUTCOME, self._with_if(grouped(AT_SOME, [*changes, *map(self._sent, _SENT)])))

    @cached_property
    def of_a_power(self) -> One:
        """One step of a spell or of a feature's action."""
        return self._with_if([self._sent(OnSource)])

    def _with_if(self, more: list[Pattern]) -> One:
        plain = list(self.plain.patterns.values())
        condition, step = self.expressions.needed_conditions, One(_OUTCOME, [*plain, *more])
        only_if = worded(OnlyIf.WORDS, _IF, condition=condition, step=step)
        return Parsed(_OUTCOME, [*plain[:-1], only_if, plain[-1], *more], self._read)

    def _sent(self, kind: type[OnSource]) -> Pattern:
        return worded(kind.WORDS, _SENT[kind], step=self.plain)

    def _command(self, action: type[Action], saying: Saying) -> Pattern:
        wants, written, blanks = saying.wants(action), [action.verb.name.en], dict[str, Slot]()
        for field in (field for field in fields_of(action) if field.key in wants):
            wanted = wants[field.key]
            if isinstance(wanted, str):
                written.append(_flag(field, wanted.replace("{", "{{").replace("}", "}}")))
            elif slot := self._slot(field, wanted):
                blanks[field.key] = slot
                written.append(_flag(field, f"{{{field.key}}}"))
        if not blanks:  # with no blank to fill, a pattern is written as it stands
            return worded(saying.words, " ".join(written).format())
        flags = (
            [] if action.untold else [each for f in fields_of(action) if f.key not in wants for each in self._flags(f)]
        )
        if not flags:
            return worded(saying.words, " ".join(written), None, **blanks)
        more = Run(_DETAIL, One(_DETAIL, flags), Text(", ", ", "), Text(", ", ", "))
        words = Text(saying.words.en + "{details}", saying.words.ru + "{details}")
        return worded(words, " ".join(written) + "{details}", None, **blanks, details=more)

    def _flags(self, field: Field) -> Iterator[Pattern]:
        name = flag_in_words(field)
        if field.kind is SWITCH:
            yield worded(name, " " + _flag(field, "yes"), field.about)
        elif not field.positional and (slot := self._slot(field, field.kind)):
            written = " " + _flag(field, "{value}")
            yield Pattern(name.en + " {value}", name.ru + " {value}", written, field.about, value=slot)

    def _slot(self, field: Field, kind: Kind) -> Slot | None:
        """Fields that are alike share a list, so that it is sent once. None for a kind that no list can give."""
        if (field.key, kind) not in self._slots:
            self._slots[field.key, kind] = self.special(field, kind) or self._usual_slot(field, kind)
        return self._slots[field.key, kind]

    def _usual_slot(self, field: Field, kind: Kind) -> Slot | None:
        if isinstance(kind, Pair):
            amount, word = self._slot(field, kind.amount), self._slot(field, kind.word)
            return (
                One(field.about, [Pattern(_PAIR, _PAIR, _PAIR, amount=amount, word=word)]) if amount and word else None
            )
        if isinstance(kind, Amount):
            return self.amounts.dice("1d4")
        if isinstance(kind, Number):
            return self.amounts.number(kind, 1)
        options = kind.options(self.world) if kind.widget == "choice" else []
        return One(field.about, choices(options)) if options else None

    def _read(self, written: str) -> Piece:
        return self._piece(read_step(self.rules, written, ANYWHERE))

    def _piece(self, step: Step) -> Piece:
        match step:
            case Call():
                return Piece(_CALLS[step.section], {"name": [Piece(step.called.key)]})
            case Say():
                return Piece(_SAY, {"text": [Piece(step.text.spelt("file"))]})
            case Change() if step.reduction is not None:
                return Piece(_REDUCED, {"amount": [Piece(str(step.reduction))]})
            case Change():
                return Piece(f"instead {step.result} {{amount}}", {"amount": [self.amounts.piece(step.amount)]})
            case Extra():
                kind = Piece(f" {step.type.key}" if step.type else "")
                return Piece(_EXTRA, {"amount": [self.amounts.piece(step.amount)], "type": [kind]})
            case Cancel():
                return Piece("cancel")
            case OnSource() if type(step) in _SENT:
                return Piece(_SENT[type(step)], {"step": [self._piece(step.step)]})
            case OnlyIf():
                conditions = self.expressions.needed_conditions.read(step.condition.spelt("file")) or []
                return Piece(_IF, {"condition": conditions, "step": [self._piece(step.step)]})
            case Command() if not step.forced and (said := step.said(self.world)):
                pattern = self.commands[said.saying]
                parts = {key: self._of_argument(each) for key, each in said.blanks.items()}
                if "details" in pattern.slots:
                    return Piece(pattern.key, {**parts, "details": [self._of_flag(each) for each in said.others]})
                if not said.others:
                    return Piece(pattern.key, parts)
        raise Refusal(STALE)

    def _of_flag(self, argument: Argument) -> Piece:
        if argument.kind is SWITCH:
            return Piece(" " + _flag(argument.field, argument.written))
        return Piece(" " + _flag(argument.field, "{value}"), {"value": self._of_argument(argument)})

    def _of_argument(self, argument: Argument) -> list[Piece]:
        if isinstance(argument.value, Template):
            return [self.amounts.piece(argument.value)]
        if isinstance(argument.kind, Pair):
            amount, word = map(self._of_argument, argument.halves(argument.kind))
            return [Piece(_PAIR, {"amount": amount, "word": word})]
        slot = self._slot(argument.field, argument.kind)
        return (slot.read(argument.value) if slot else None) or []


def _flag(field: Field, value: str) -> str:
    """A field with this value, as a line has it."""
    if field.kind is SWITCH:
        return f"--{field.name.en}" if value == "yes" else f"--no-{field.name.en}"
    return value if field.positional else f"--{field.name.en} {value}"

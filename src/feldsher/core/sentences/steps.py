"""A rule's steps as sentences, derived from the words that each step and each action declares."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

from feldsher.core.automation.commands import Argument, Command, flag_in_words
from feldsher.core.automation.expressions import Template
from feldsher.core.automation.language import language_of
from feldsher.core.automation.scope import Step
from feldsher.core.automation.step_reader import ANYWHERE, commands_for, read_step
from feldsher.core.automation.steps import Call, Change, OnSource, Say
from feldsher.core.commands import Action, Field, Saying, fields_of
from feldsher.core.field_types import SWITCH, Amount, Kind, Number, Pair
from feldsher.core.moments import OCCASIONS
from feldsher.core.sentences.expressions import VALUE, ExpressionSentences
from feldsher.core.sentences.slots import (
    NUMBER,
    STALE,
    AmountSlot,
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
from feldsher.text import Lang, Refusal, Text

_OUTCOME, _DETAIL = Text("consequence", "последствие"), Text("detail", "уточнение")
_WORKED_OUT, _PAIR, _SOURCE, _SAY = "{{{sum}}}", "{amount} {word}", "attacker {step}", "say {text}"
_REDUCED = "instead damage {{damage - {amount}}}"
_CALLS = {"tables": "table {name}", "own": "apply {name}"}


class StepSentences:
    """`listed` has the blank for each section that a step can name. `special` gives that of a kind, if it has one."""

    def __init__(
        self,
        rules: HouseRules,
        lang: Lang,
        expressions: ExpressionSentences,
        listed: Mapping[str, One],
        special: Callable[[Field, Kind], Slot | None],
    ) -> None:
        self.rules, self.lang, self.expressions, self.listed, self.special = rules, lang, expressions, listed, special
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
        changes = [
            worded(words, f"instead {key} {{amount}}", amount=self._amount("1"))
            for key, words in Change.WORDS.items()
            if key in results
        ]
        changes.insert(0, worded(Change.REDUCED, _REDUCED, amount=NumberSlot(NUMBER, 3)))
        of_hit = grouped(
            Text("Only at a hit", "Только при ударе"), [*changes, worded(OnSource.WORDS, _SOURCE, step=self.plain)]
        )
        return Several(_OUTCOME, Parsed(_OUTCOME, [*self.plain.patterns.values(), *of_hit], self._read))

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
            return self._amount("1d4")
        if isinstance(kind, Number):
            return self.number(kind, 1)
        options = kind.options(self.world) if kind.widget == "choice" else []
        return One(field.about, choices(options)) if options else None

    def number(self, kind: Number, usual: int) -> One:
        return self._or_worked_out(NumberSlot(NUMBER, max(usual, kind.least), kind.least, kind.most))

    def _amount(self, usual: str) -> One:
        return self._or_worked_out(AmountSlot(Text("number or dice", "число или кости"), usual, self.lang))

    def _or_worked_out(self, plain: Slot) -> One:
        label = Text("worked out from the sheet…", "считается по листу…")
        worked_out = Pattern("{sum}", "{sum}", _WORKED_OUT, label, sum=self._sum)
        return One(VALUE, [Pattern("{n}", "{n}", "{n}", plain.label, n=plain), worked_out])

    @cached_property
    def _sum(self) -> One:
        return One(VALUE, [self.expressions.sum(1)])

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
                return Piece(f"instead {step.result} {{amount}}", {"amount": self._of_template(step.amount)})
            case OnSource():
                return Piece(_SOURCE, {"step": [self._piece(step.step)]})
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
            return self._of_template(argument.value)
        if isinstance(argument.kind, Pair):
            amount, word = map(self._of_argument, argument.halves(argument.kind))
            return [Piece(_PAIR, {"amount": amount, "word": word})]
        slot = self._slot(argument.field, argument.kind)
        return (slot.read(argument.value) if slot else None) or []

    def _of_template(self, template: Template) -> list[Piece]:
        if not template.expressions:
            return self._amount("1").read(template.spelt("file")) or []
        if len(template.pieces) > 1:
            raise Refusal(STALE)
        return [Piece(_WORKED_OUT, {"sum": [self.expressions.sum_piece(template.expressions[0])]})]


def _flag(field: Field, value: str) -> str:
    """A field with this value, as a line has it."""
    if field.kind is SWITCH:
        return f"--{field.name.en}" if value == "yes" else f"--no-{field.name.en}"
    return value if field.positional else f"--{field.name.en} {value}"

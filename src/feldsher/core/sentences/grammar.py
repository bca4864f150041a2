"""The sentences that all games share: a rule and a table. A game's `sentences.py` adds its own lists."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import Any

from feldsher.core.automation.compiling import ENDS, read_roll
from feldsher.core.automation.language import RollRequest, language_of
from feldsher.core.automation.steps import PlainDice, Roll
from feldsher.core.automation.triggers import names_in, read_moment
from feldsher.core.commands import Action, Field
from feldsher.core.effects.definitions import is_circumstance, is_trait, vocabulary
from feldsher.core.effects.fields import LASTS
from feldsher.core.field_types import Kind, Number
from feldsher.core.lasting import read_lasting
from feldsher.core.moments import MOMENTS
from feldsher.core.parsing.line import find_verb
from feldsher.core.sentences.amounts import COST, AmountSentences
from feldsher.core.sentences.expressions import ExpressionSentences
from feldsher.core.sentences.records import KeyedPattern, Marked, OneValue, OtherValues
from feldsher.core.sentences.slots import (
    DICE,
    NO_WORDS,
    NUMBER,
    AmountSlot,
    ByHand,
    Fresh,
    NumberSlot,
    One,
    Parsed,
    Pattern,
    Piece,
    Several,
    Slot,
    Typed,
    Worded,
    choices,
    grouped,
    worded,
)
from feldsher.core.sentences.steps import StepSentences
from feldsher.core.world import HouseRules, package_of
from feldsher.text import Lang, Term, Text
from feldsher.text.durations import DAY, HOUR

NAME, EFFECT, ROLL = Text("name", "название"), Text("effect", "эффект"), Text("roll", "бросок")
CHANGE, RESULTS = Text("what it does", "свойство"), Text("results", "результаты")
_LASTS, _PROVISO = Text("how long", "срок"), Text("proviso", "оговорка")
_ASKING = (
    OneValue("asks first, though it is free", "спрашивать, даже если ничего не стоит", "ask"),
    OneValue("is paid for without asking", "платить без вопроса", "ask", False),
)
# By how a rules file writes it, the seconds in each unit of time and its forms after a number.
_SPANS = {
    "{n} rounds": (0, "round|rounds", "раунд|раунда|раундов"),
    "{n}m": (60, "minute|minutes", "минуту|минуты|минут"),
    "{n}h": (HOUR, "hour|hours", "час|часа|часов"),
    "{n}d": (DAY, "day|days", "день|дня|дней"),
    "{n}w": (7 * DAY, "week|weeks", "неделю|недели|недель"),
}


@dataclass(frozen=True)
class EditableSection:
    """A part of the rules whose entries are edited as sentences."""

    key: str
    title: Text
    # What one entry is called, and the words on the button that makes one.
    one: Text
    new: Text
    record: KeyedPattern
    # For a section of tables of rows: their names. An entry is then one row.
    tables: tuple[Term, ...] = ()
    # The command that brings an entry on a character, from its `{key}` and, for a row, a `{result}` that gives it.
    trial: str = ""
    # The part of the rules that holds its entries, if it shares another section's. Its record is then `Marked`.
    within: str = ""

    @property
    def part(self) -> str:
        return self.within or self.key


class Grammar:
    """Every sentence for one set of rules, in one language.

    `fresh` has, by section, the keys of entries that are being made beside the sentence, each under the page's `ref`.
    """

    # The ways for an effect to end that are no span of time.
    endings: tuple[Term, ...]
    # What a rule's new roll has to beat.
    usual_dc: int
    dc_is_optional = False
    # The section in which more things to pay with are made, if there is one.
    counted = ""

    def __init__(self, rules: HouseRules, lang: Lang, fresh: Mapping[str, Mapping[str, str]]) -> None:
        self.rules, self.lang, self.fresh = rules, lang, fresh
        self.language = language_of(rules)

    def own_rolls(self) -> list[Pattern]:
        raise NotImplementedError

    def roll_piece(self, roll: Roll) -> Piece:
        """Of one of `own_rolls`."""
        return Piece(roll.written)

    def slot_for(self, field: Field, kind: Kind) -> Slot | None:
        """The blank for a command's field, if it needs a better one than its kind would give."""
        if kind is LASTS:
            return self.lasts()
        if isinstance(kind, Number) and field.key in ("dc", "difficulty"):
            return self.amounts.number(kind, self.usual_dc)
        return self.effect if kind.names_a_thing else None

    def own_sections(self) -> list[EditableSection]:
        """The first is that of effects."""
        raise NotImplementedError

    @cached_property
    def sections(self) -> dict[str, EditableSection]:
        about = Worded(Text("a note, if you like", "пояснение, если нужно"), self.lang, "passage")
        rule, name = self._rule, self.name()
        more = [
            OneValue("applies to monsters too", "касается и монстров", "monsters"),
            OneValue("is off for now", "пока выключено", "enabled", False),
            *_ASKING,
        ]
        own = KeyedPattern(
            "{name}\n{when}{if_}{cost}\n{does}\n{more}\n{text}",
            "{name}\n{when}{if_}{cost}\n{does}\n{more}\n{text}",
            name=name,
            **rule,
            more=OtherValues(_PROVISO, more),
            text=about,
        )
        row = KeyedPattern(
            "{roll} — {text} {then}",
            "{roll} — {text} {then}",
            roll=Typed(RESULTS, widget="short"),
            text=Worded(Text("what happens", "что происходит"), self.lang),
            then=self.steps.all,
        )
        table = KeyedPattern(
            "{name}\nRoll {dice}\n{rows}",
            "{name}\nБросок {dice}\n{rows}",
            name=name,
            dice=AmountSlot(DICE, "1d6", self.lang),
            rows=Several(Text("row", "строка"), One(NO_WORDS, [row]), Text("\n", "\n")),
        )
        effects, *others = self.own_sections()
        of_rules = Text("Our own rules", "Свои правила"), Text("Rule", "Правило"), Text("New rule", "Новое правило")
        of_tables = Text("Our own tables", "Свои таблицы"), Text("Table", "Таблица"), Text("New table", "Новая таблица")
        listed = [
            EditableSection("own", *of_rules, own, trial="apply {key}"),
            effects,
            EditableSection("tables", *of_tables, table, trial="table {key}"),
            *others,
        ]
        return {section.key: section for section in listed}

    @cached_property
    def trial(self) -> dict[str, Several | One]:
        """What befalls the copy of a character: `before` a trial, the `hit` that a rule waits for, and `after`."""
        hit, _ = find_verb(["hit"], self.language.game.actions) or (Action, ())
        events = Several(Text("event", "событие"), self.steps.plain)
        hits = One(Text("hit", "удар"), [self.steps.commands[each] for each in hit.sayings])
        return {"before": events, "hit": hits, "after": events}

    @cached_property
    def carried_rule(self) -> OneValue:
        """A rule among the things that an effect does."""
        words = "{when}{if_}{cost}\n{does} {more}"
        carried = KeyedPattern(words, words, None, **self._rule, more=OtherValues(_PROVISO, _ASKING, ", "))
        return OneValue(
            "a rule: {it}",
            "правило: {it}",
            "rules[]",
            label=Text("a rule of its own…", "своё правило…"),
            it=One(NO_WORDS, [carried]),
        )

    def section_for(self, part: str, entry: Mapping[str, Any]) -> str:
        """The key of the section that lists an entry of this part of the rules."""
        marked = ((key, each.record) for key, each in self.sections.items() if each.within == part)
        return next(
            (k for k, record in marked if isinstance(record, Marked) and record.marks.items() <= entry.items()), part
        )

    def name(self) -> Worded:
        return Worded(NAME, self.lang, optional=False)

    @cached_property
    def effect(self) -> One:
        effects = self.rules.effects
        listed = choices(sorted(vocabulary(effects), key=lambda term: term.say(self.lang).casefold()))
        circumstances = [each for each in listed if is_circumstance(effects, each.key)]
        traits = [each for each in listed if is_trait(effects, each.key)]
        grouped(Text("Circumstances", "Обстоятельства"), circumstances)
        grouped(Text("Traits and features", "Особенности и умения"), traits)
        return self._of_section(EFFECT, "effects", sorted(listed, key=lambda each: each.group.en))

    @cached_property
    def amounts(self) -> AmountSentences:
        return AmountSentences(self.rules, self.lang, self.expressions)

    @cached_property
    def cost(self) -> One:
        return self.amounts.cost(self._fresh_in(self.counted), self.counted)

    @cached_property
    def expressions(self) -> ExpressionSentences:
        return ExpressionSentences(self.rules, self.effect)

    @cached_property
    def steps(self) -> StepSentences:
        listed = {
            "tables": self._of_section(Text("table", "таблица"), "tables", choices(names_in(self.rules.tables))),
            "own": One(Text("rule", "правило"), choices(names_in(self.rules.own))),
        }
        return StepSentences(self.rules, self.amounts, listed, self.slot_for)

    def _of_section(self, label: Text, section: str, listed: Iterable[Pattern]) -> One:
        return One(label, [*listed, *self._fresh_in(section)], section)

    def _fresh_in(self, section: str) -> list[Pattern]:
        return [Fresh(*each) for each in self.fresh.get(section, {}).items()]

    def lasts(self, *first: Pattern, by_the_clock: bool = False) -> One:
        count = NumberSlot(NUMBER, 3, 1)
        spans = []
        for written, (_, en, ru) in _SPANS.items():
            label = Text(f"some {en.split('|')[-1]}…", f"несколько {ru.split('|')[-1]}…")
            spans.append(Pattern(f"{{n}} {en}", f"{{n}} {ru}", written, label, n=count))
        one_round = Pattern("1 round", "1 раунд", "1 round")
        by_hand = ByHand(Text("a typed time", "срок вручную"))
        if by_the_clock:
            return Parsed(_LASTS, [*spans[1:], by_hand], _lasting_piece)
        return Parsed(_LASTS, [*first, one_round, *spans, *choices(self.endings), by_hand], _lasting_piece)

    @cached_property
    def _rule(self) -> dict[str, Any]:
        known = (term for term in MOMENTS if term.key not in (*self.language.lacks, "ends"))
        moments = [
            *choices(sorted(known, key=lambda term: term.key != "day")),
            worded(ENDS, "ends {effect}", effect=self.effect),
            ByHand(Text("a typed moment", "момент вручную")),
        ]
        dice = Pattern("plain dice {dice}", "просто кости {dice}", "{dice}", dice=AmountSlot(DICE, "1d6", self.lang))
        usual = [Pattern("at the usual difficulty", "сложность обычная", "")] if self.dc_is_optional else []
        rolled = KeyedPattern(
            "roll — {roll}, {dc}\nfailure — {failure}\nsuccess — {success}\nbotch — {botch}",
            "бросок — {roll}, {dc}\nпровал — {failure}\nуспех — {success}\nполный провал — {botch}",
            Text("with a roll", "с броском"),
            roll=Parsed(ROLL, [*self.own_rolls(), dice, ByHand(Text("a typed roll", "бросок вручную"))], self._roll),
            dc=self.expressions.dc(self.language.dc_name, self.usual_dc, *usual),
            failure=self.steps.all,
            success=self.steps.all,
            botch=self.steps.all,
        )
        plain = KeyedPattern(
            "with no roll — {then}", "без броска — {then}", Text("with no roll", "без броска"), then=self.steps.all
        )
        return {
            "when": Parsed(Text("when", "когда"), moments, self._moment),
            "if_": self.expressions.conditions,
            "cost": Several(COST, self.cost, Text(" and ", " и "), Text(", for ", ", цена — ")),
            "does": One(Text("with a roll or not", "с броском или без"), [rolled, plain], inline=True),
        }

    def _moment(self, written: str) -> Piece:
        key, _, effect = (read_moment(self.rules, written) or "").partition(" ")
        return Piece("ends {effect}", {"effect": [Piece(effect)]}) if effect else Piece(key)

    def _roll(self, written: str) -> Piece:
        roll = read_roll(self.rules, RollRequest(written, NO_WORDS, ""))
        if isinstance(roll, PlainDice):
            return Piece("{dice}", {"dice": [Piece(roll.words.say(self.lang))]})
        return self.roll_piece(roll)


def _lasting_piece(written: str) -> Piece:
    lasting = read_lasting(written)
    if lasting.rounds and lasting.rounds > 1:
        return Piece("{n} rounds", {"n": [Piece(str(lasting.rounds))]})
    for key, (seconds, _, _) in reversed(_SPANS.items()):
        if seconds and lasting.seconds and not lasting.seconds % seconds:
            return Piece(key, {"n": [Piece(str(lasting.seconds // seconds))]})
    return Piece(lasting.say("en"))


def grammar_of(rules: object, lang: Lang, fresh: Mapping[str, Mapping[str, str]] | None = None) -> Grammar:
    """From the `Sentences` of the rules' game, which only this loads."""
    module = import_module(f"{package_of(rules)}.sentences")
    grammar: Grammar = module.Sentences(rules, lang, fresh or {})
    return grammar

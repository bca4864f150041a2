"""The sentences that all games share: a rule and a table. A game's `sentences.py` adds its own lists."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import Any

from feldsher.core.automation.definitions import names_in
from feldsher.core.automation.language import language_of
from feldsher.core.effects.definitions import is_circumstance, is_trait, name_of
from feldsher.core.moments import MOMENTS
from feldsher.core.sentences.records import KeyedPattern, OneValue, OtherValues
from feldsher.core.sentences.slots import (
    NO_WORDS,
    AmountSlot,
    ByHand,
    Fresh,
    NumberSlot,
    One,
    Pattern,
    Piece,
    Run,
    Several,
    Typed,
    Worded,
    choices,
    grouped,
)
from feldsher.core.world import package_of
from feldsher.text import Lang, Term, Text, joined

NAME, NUMBER, DICE = Text("name", "название"), Text("number", "число"), Text("dice", "кости")
EFFECT, ROLL, TYPE = Text("effect", "эффект"), Text("roll", "бросок"), Text("type of damage", "вид урона")
CHANGE, RESULTS = Text("what it does", "свойство"), Text("results", "результаты")
_CONDITION, _OUTCOME = Text("condition", "условие"), Text("consequence", "последствие")
_VALUE, _LASTS = Text("value", "величина"), Text("how long", "срок")
_OF_SHEET, _OF_HIT = Text("From the sheet", "Из листа"), Text("Only on taking damage", "Только при получении урона")
_SIGNS = (
    Term("is at least", "не меньше, чем", ">="),
    Term("is more than", "больше, чем", ">"),
    Term("is at most", "не больше, чем", "<="),
    Term("is less than", "меньше, чем", "<"),
    Term("is exactly", "ровно", "=="),
    Term("is not", "не ровно", "!="),
)
_SUMS = {"+": ("plus", "плюс"), "-": ("minus", "минус"), "*": ("times", "умножить на"), "//": ("over", "делить на")}
_SPANS = {
    "{n} rounds": ("round|rounds", "раунд|раунда|раундов"),
    "{n}m": ("minute|minutes", "минуту|минуты|минут"),
    "{n}h": ("hour|hours", "час|часа|часов"),
    "{n}d": ("day|days", "день|дня|дней"),
    "{n}w": ("week|weeks", "неделю|недели|недель"),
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


class _Conditions(Several):
    def write(self, pieces: Sequence[Piece]) -> str | None:
        bracketed = [len(pieces) > 1 and isinstance(self.each.patterns.get(p.value), ByHand) for p in pieces]
        parts = zip(self.items(pieces), bracketed, strict=True)
        return " and ".join(f"({part})" if brackets else part for part, brackets in parts) or None

    def read(self, written: Any) -> list[Piece] | None:
        """An `and` within something that the lists cannot say may not be the outermost, so that is kept whole."""
        pieces = super().read(written.split(" and ") if written else ()) or []
        by_hand = any(isinstance(self.each.patterns[piece.value], ByHand) for piece in pieces)
        return self.each.read(written) if by_hand else pieces


class Grammar:
    """Every sentence for one set of rules, in one language.

    `fresh` has, by section, the keys of entries that are being made beside the sentence, each under the page's `ref`.
    """

    # Keys of the sheet that are numbers, as an expression writes them.
    numbers: tuple[Term, ...]
    # The ways for an effect to end that are no span of time.
    endings: tuple[Term, ...]
    # What a rule's new roll has to beat.
    usual_dc: int
    dc_is_optional = False

    def __init__(self, rules: Any, lang: Lang, fresh: Mapping[str, Mapping[str, str]]) -> None:
        self.rules, self.lang, self.fresh = rules, lang, fresh
        self.language = language_of(rules)

    def own_conditions(self) -> list[Pattern]:
        raise NotImplementedError

    def own_rolls(self) -> list[Pattern]:
        raise NotImplementedError

    def own_commands(self) -> list[Pattern]:
        """The first is a hit."""
        raise NotImplementedError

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
        ]
        own = KeyedPattern(
            "{name}\n{when}{if_}\n{does}\n{more}\n{text}",
            "{name}\n{when}{if_}\n{does}\n{more}\n{text}",
            name=name,
            **rule,
            more=OtherValues(Text("proviso", "оговорка"), more),
            text=about,
        )
        row = KeyedPattern(
            "{roll} — {text} {then}",
            "{roll} — {text} {then}",
            roll=Typed(RESULTS, widget="short"),
            text=Worded(Text("what happens", "что происходит"), self.lang),
            then=self.commands,
        )
        table = KeyedPattern(
            "{name}\nRoll {dice}\n{rows}",
            "{name}\nБросок {dice}\n{rows}",
            name=name,
            dice=AmountSlot(DICE, "1d6", self.lang),
            rows=Several(Text("row", "строка"), One(NO_WORDS, [row]), Text("\n", "\n")),
        )
        effects, *others = self.own_sections()
        listed = [
            EditableSection(
                "own",
                Text("Our own rules", "Свои правила"),
                *_called("Rule", "Правило", "Новое"),
                own,
                (),
                "apply {key}",
            ),
            effects,
            EditableSection(
                "tables",
                Text("Our own tables", "Свои таблицы"),
                *_called("Table", "Таблица", "Новая"),
                table,
                (),
                "table {key}",
            ),
            *others,
        ]
        return {section.key: section for section in listed}

    @cached_property
    def trial(self) -> dict[str, Several | One]:
        """What befalls the copy of a character: `before` a trial, the `hit` that a rule waits for, and `after`."""
        hit = One(Text("hit", "удар"), self.own_commands()[:1])
        events = Several(Text("event", "событие"), self.commands.each)
        return {"before": events, "hit": hit, "after": events}

    @cached_property
    def carried_rule(self) -> OneValue:
        """A rule among the things that an effect does."""
        carried = KeyedPattern(
            "{when}{if_}: {does}{more}", "{when}{if_}: {does}{more}", None, **self._rule, more=OtherValues(CHANGE, [])
        )
        return OneValue(
            "{it}", "{it}", "rules[]", label=Text("a rule of its own…", "своё правило…"), it=One(NO_WORDS, [carried])
        )

    def name(self) -> Worded:
        return Worded(NAME, self.lang, optional=False)

    @cached_property
    def effect(self) -> One:
        effects = self.rules.effects
        terms = {key: Term(name.en, name.ru, key) for key in effects if (name := name_of(effects, key))}
        listed = choices(sorted(terms.values(), key=lambda term: term.say(self.lang).casefold()))
        circumstances = [each for each in listed if is_circumstance(effects, each.key)]
        traits = [each for each in listed if is_trait(effects, each.key)]
        grouped(Text("Circumstances", "Обстоятельства"), circumstances)
        grouped(Text("Monsters' traits", "Особенности монстров"), traits)
        return self._of_section(EFFECT, "effects", sorted(listed, key=lambda each: each.group.en))

    @cached_property
    def damage_type(self) -> One:
        return One(TYPE, choices(self.language.words["type"]))

    def amount(self, usual: int, lead: Text = NO_WORDS) -> Pattern:
        """A sum of numbers and values from the sheet."""
        return Pattern(
            lead.en + "{first}{more}",
            lead.ru + "{first}{more}",
            "{first}{more}",
            first=self._operand(usual),
            more=self._sums,
        )

    def count(self, usual: int = 1, dice: str = "") -> One:
        """In a command: a number, or dice if some are given, or a sum that is worked out when the rule strikes."""
        plain = (
            AmountSlot(Text("number or dice", "число или кости"), dice, self.lang)
            if dice
            else NumberSlot(NUMBER, usual)
        )
        worked_out = Pattern(
            "{sum}",
            "{sum}",
            "{{{sum}}}",
            Text("worked out from the sheet…", "считается по листу…"),
            sum=One(_VALUE, [self.amount(usual)]),
        )
        return One(_VALUE, [Pattern("{n}", "{n}", "{n}", plain.label, n=plain), worked_out])

    @cached_property
    def commands(self) -> Several:
        hit, *others = self.own_commands()
        usual = Pattern("for its usual time", "на обычный срок", "")
        lasts = Pattern("lasting {span}", "длится {span}", " --lasts {span}", span=self.lasts())
        table = self._of_section(Text("table", "таблица"), "tables", choices(names_in(self.rules.tables)))
        rule = One(Text("rule", "правило"), choices(names_in(self.rules.own)))
        patterns = [
            Pattern(
                "effect {effect} {lasts}",
                "эффект {effect} {lasts}",
                "effect {effect}{lasts}",
                effect=self.effect,
                lasts=One(_LASTS, [usual, lasts]),
            ),
            hit,
            Pattern("lift the effect {effect}", "снять эффект {effect}", "lift {effect}", effect=self.effect),
            *others,
            Pattern("roll on the table {table}", "бросок по таблице {table}", "table {table}", table=table),
            Pattern("apply the rule {rule}", "применить правило {rule}", "apply {rule}", rule=rule),
            Pattern("say {words}", "сообщить {words}", "say {words}", words=Typed(Text("words", "текст"))),
            ByHand(Text("a typed command", "команда вручную")),
        ]
        return Several(_OUTCOME, One(_OUTCOME, patterns))

    def _of_section(self, label: Text, section: str, listed: Iterable[Pattern]) -> One:
        return One(label, [*listed, *(Fresh(*each) for each in self.fresh.get(section, {}).items())], section)

    def lasts(self, *first: Pattern) -> One:
        count = NumberSlot(NUMBER, 3, 1)
        spans = [
            Pattern(f"{{n}} {en}", f"{{n}} {ru}", written, Text(*(_some(en, ru))), n=count)
            for written, (en, ru) in _SPANS.items()
        ]
        one_round = Pattern("1 round", "1 раунд", "1 round")
        by_hand = ByHand(Text("a typed time", "срок вручную"))
        return One(_LASTS, [*first, one_round, *spans, *choices(self.endings), by_hand])

    def _operand(self, usual: int) -> One:
        number = Pattern("{n}", "{n}", "{n}", NUMBER, n=NumberSlot(NUMBER, usual, 0, 10**6))
        margin = Pattern("the roll's margin", "запас успеха", "margin")
        return One(
            _VALUE,
            [
                number,
                *grouped(_OF_SHEET, choices(self.numbers)),
                Pattern(
                    "the level of {effect}", "степень эффекта {effect}", "level_of('{effect}')", effect=self.effect
                ),
                *grouped(_OF_HIT, [Pattern("the damage", "урон", "damage")]),
                *grouped(Text("Only after the roll", "Только после броска"), [margin]),
            ],
        )

    @cached_property
    def _sums(self) -> Run:
        by = self._operand(1)
        sums = (
            Pattern(f" {en} {{by}}", f" {ru} {{by}}", f" {sign} {{by}}", Text(en, ru), by=by)
            for sign, (en, ru) in _SUMS.items()
        )
        return Run(Text("±", "±"), One(Text("arithmetic", "арифметика"), sums), NO_WORDS)

    def _conditions(self) -> _Conditions:
        sign, amount = One(Text("comparison", "сравнение"), choices(_SIGNS)), One(_VALUE, [self.amount(1)])

        def compared(term: Term) -> Pattern:
            rest = "{more} {sign} {amount}"
            return Pattern(term.en + rest, term.ru + rest, term.key + rest, more=self._sums, sign=sign, amount=amount)

        of_hit = [
            compared(Term("the damage", "урон", "damage")),
            Pattern("the damage is {type}", "вид урона — {type}", "{type} in types", type=self.quoted_type),
            Pattern("the main damage is {type}", "основной урон — {type}", "type == {type}", type=self.quoted_type),
            Pattern("the hit is a critical", "удар критический", "critical"),
        ]
        simple = [
            *self.own_conditions(),
            Pattern("has the effect {effect}", "есть эффект {effect}", "has('{effect}')", effect=self.effect),
            Pattern("lacks the effect {effect}", "нет эффекта {effect}", "not has('{effect}')", effect=self.effect),
            *grouped(_OF_SHEET, map(compared, self.numbers)),
            *grouped(_OF_HIT, of_hit),
        ]
        one = One(_CONDITION, simple)
        either = Pattern("either {a} or {b}", "либо {a}, либо {b}", "({a} or {b})", a=one, b=one)
        each = One(_CONDITION, [*simple, either, ByHand(Text("a typed condition", "условие вручную"))])
        return _Conditions(_CONDITION, each, Text(" and ", " и "), Text(", if ", ", если "))

    @cached_property
    def quoted_type(self) -> One:
        return One(TYPE, choices(Term(term.en, term.ru, f"'{term.key}'") for term in self.language.words["type"]))

    @cached_property
    def _rule(self) -> dict[str, Any]:
        ends = Pattern("on the end of {effect}", "когда кончается эффект {effect}", "ends {effect}", effect=self.effect)
        known = (term for term in MOMENTS if term.key not in (*self.language.lacks, "ends"))
        moments = choices(sorted(known, key=lambda term: term.key != "day"))
        dice = Pattern("plain dice {dice}", "просто кости {dice}", "{dice}", dice=AmountSlot(DICE, "1d6", self.lang))
        name = self.language.dc_name
        usual = Pattern("at the usual difficulty", "сложность обычная", "")
        first, second = (One(_VALUE, [self.amount(self.usual_dc)]) for _ in range(2))
        most = Pattern(
            f"{name.en}, the greater of {{a}} or {{b}}",
            f"{name.ru} — что больше: {{a}} или {{b}}",
            "max({a}, {b})",
            a=first,
            b=second,
        )
        dcs = [
            self.amount(self.usual_dc, joined([name, ""], " ")),
            most,
            ByHand(Text("a typed sum", "формула вручную")),
        ]
        rolled = KeyedPattern(
            "roll — {roll}, {dc}\nfailure — {failure}\nsuccess — {success}\nbotch — {botch}",
            "бросок — {roll}, {dc}\nпровал — {failure}\nуспех — {success}\nполный провал — {botch}",
            Text("with a roll", "с броском"),
            roll=One(ROLL, [*self.own_rolls(), dice, ByHand(Text("a typed roll", "бросок вручную"))]),
            dc=One(name, [*dcs, *[usual] * self.dc_is_optional]),
            failure=self.commands,
            success=self.commands,
            botch=self.commands,
        )
        plain = KeyedPattern(
            "with no roll — {then}", "без броска — {then}", Text("with no roll", "без броска"), then=self.commands
        )
        return {
            "when": One(Text("when", "когда"), [*moments, ends, ByHand(Text("a typed moment", "момент вручную"))]),
            "if_": self._conditions(),
            "does": One(Text("with a roll or not", "с броском или без"), [rolled, plain], inline=True),
        }


def grammar_of(rules: object, lang: Lang, fresh: Mapping[str, Mapping[str, str]] | None = None) -> Grammar:
    """From the `Sentences` of the rules' game, which only this loads."""
    module = import_module(f"{package_of(rules)}.sentences")
    grammar: Grammar = module.Sentences(rules, lang, fresh or {})
    return grammar


def _called(en: str, ru: str, new: str) -> tuple[Text, Text]:
    return Text(en, ru), Text(f"New {en.lower()}", f"{new} {ru.lower()}")


def _some(en: str, ru: str) -> tuple[str, str]:
    return f"some {en.rpartition('|')[2]}…", f"несколько {ru.rpartition('|')[2]}…"

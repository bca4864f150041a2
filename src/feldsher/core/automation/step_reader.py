"""Reading one line of a rule into a step, or refusing it."""

import re
from collections.abc import Collection, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.automation.commands import Argument, Command, arguments_of
from feldsher.core.automation.costs import Cost
from feldsher.core.automation.expression_reader import read_expression
from feldsher.core.automation.expressions import QUOTED, Expression, Template
from feldsher.core.automation.language import language_of
from feldsher.core.automation.scope import Step
from feldsher.core.automation.steps import Call, Cancel, Change, Extra, OnlyIf, OnOpponent, OnSource, OnTargets, Say
from feldsher.core.automation.triggers import key_in, names_in, triggers
from feldsher.core.commands import Action, Field, fields_of
from feldsher.core.effects.definitions import effect_names, name_of
from feldsher.core.effects.values import key_in as key_of
from feldsher.core.field_types import LONGEST_TEXT, Amount, Name, Number, OneOf, Pair, suggestion
from feldsher.core.moments import OCCASIONS, Occasion
from feldsher.core.options import Options
from feldsher.core.parsing.line import find_verb, flags_in, joined_in_quotes, parse_without, split, unknown_verb
from feldsher.core.parsing.line_parser import FieldValue
from feldsher.core.settings import TOO_WORDY
from feldsher.core.world import HouseRules, World
from feldsher.text import Refusal, Term, Text, Vocabulary
from feldsher.text.spelling import excerpt, printable

NOT_FOR_A_RULE = Text(
    "A rule cannot use “{verb}”: its commands are about its one character. It can use: {known}.",
    "Команда «{verb}» правилу не подходит: его команды касаются одного персонажа. Подходят: {known}.",
)
NAMES_ANOTHER = Text(
    "A rule's command touches only its own character, so it cannot take “{flag}”.",
    "Команда правила касается только самого персонажа, поэтому «{flag}» в ней не бывает.",
)
NO_OPTIONS = Text(
    "Dice, seeds and odds belong to the action that sets a rule off, not to its commands.",
    "Кости, зерно и шансы указывают в действии, которое запускает правило, а не в его командах.",
)
NO_SUCH = {
    "tables": Text("There is no table “{typed}” in these rules.{hint}", "Таблицы «{typed}» в этих правилах нет.{hint}"),
    "own": Text("There is no rule “{typed}” in these rules.{hint}", "Правила «{typed}» в этих правилах нет.{hint}"),
}
NO_RESULT = Text(
    "This can be changed only at these moments: {moments}.",
    "Изменить это можно только в такие моменты: {moments}.",
)
NO_SOURCE = Text(
    "There is an attacker or an opponent only at these moments: {moments}.",
    "Нападавший или противник известен только в такие моменты: {moments}.",
)
NO_TARGETS = Text(
    "Only a rule that is called for has targets of its own.",
    "Свои цели бывают только у правила, применяемого по команде.",
)
NO_USES = Text(
    "“{name}” has no number of uses, so nothing can be paid with it.",
    "У «{name}» не задано число применений, поэтому тратить нечего.",
)
NO_CONDITION = Text(
    "After “if” comes a condition in braces, and then a command: if {{level > 4}} hit 1",
    "После «если» пишут условие в фигурных скобках, а за ним команду: если {{уровень > 4}} урон 1",
)

# The first words of the steps that are no command of a game. Those of a `Call` go by its section.
_VERBS = Vocabulary(
    Term("table", "таблица", "tables"),
    Term("apply", "применить", "own"),
    Term("say", "сказать", "say", "текст сообщить"),
    Term("instead", "взамен", "instead", "вместо"),
    Term("attacker", "нападавшему", "attacker", "атакующему"),
    Term("opponent", "противнику", "opponent"),
    Term("target", "цели", "target", "targets цель целям"),
    Term("if", "если", "if"),
    Term("extra", "вдобавок", "extra"),
    Term("cancel", "сорвать", "cancel"),
)
_RESULT = OneOf(
    Text("", ""),
    Vocabulary(
        Term("damage", "урон", "damage"),
        Term("hp", "хиты", "hp", "хп"),
        Term("total", "итог", "total"),
        Term("needed", "нужно", "needed"),
    ),
)
_COUNT = Number(0, 1000)
_BRACES = re.compile(r"\{([^{}]*)\}")
_SIDES = re.compile(r"(?<=[0-9}][dкд])\{[^{}]*\}")
# Inside a TOML string, single quotes are the easy ones to write. An apostrophe within a word stays a letter.
_IN_SINGLE_QUOTES = re.compile(r"""("[^"]*"|«[^»]*»)|(?<!\S)'([^"]+?)'(?!\S)""")
_NOT_A_RULES = frozenset(field.key for field in fields_of(Options)) - {"force"}


class Setting(Struct, frozen=True):
    """Where in a rule a line stands."""

    # Those at which the rule may strike: all of them, if it names none that there is.
    occasions: tuple[Occasion, ...] = ()
    after_a_roll: bool = False

    @property
    def names(self) -> Collection[str]:
        """What an expression can read there besides the sheet."""
        told = {name for each in self.occasions for name in each.tells}
        return told | {"margin"} if self.after_a_roll else told


ANYWHERE = Setting(tuple(OCCASIONS.values()), after_a_roll=True)


class _Line(Struct, frozen=True):
    """In its text, each expression is its number in braces."""

    text: str
    expressions: tuple[Expression, ...]

    def template(self, text: str) -> Template:
        parts = enumerate(_BRACES.split(text))
        return Template(tuple(self.expressions[int(part)] if at % 2 else part for at, part in parts if part))

    def rest(self) -> "_Line":
        """After its first word."""
        return _Line(self.text.partition(" ")[2], self.expressions)


def read_step(rules: HouseRules, written: str, setting: Setting) -> Step:
    return _step(rules, _line(rules, written, setting), setting)


def read_cost(rules: HouseRules, written: str, setting: Setting) -> Cost:
    """What is paid, and then how much if that is not 1."""
    line = _line(rules, written, setting)
    what, _, amount = line.text.rpartition(" ")
    if not (what and re.match(r"[{0-9]", amount)):
        what, amount = line.text, "1"
    _COUNT.read(_with_ones(amount), None)
    known = language_of(rules).resources.known(rules)
    if not known.find(what) and (key := effect_names(rules).find(what)):
        raise Refusal(NO_USES, name=name_of(rules.effects, key))
    return Cost(known[key_of(known, what)], line.template(amount))


def read_amount(rules: HouseRules, written: str, setting: Setting, typed: bool = False) -> tuple[Template, Term | None]:
    """`{slot + 1}d8 radiant`. Unless it must be `typed`, its type of damage may be left out."""
    return _amount(rules, _line(rules, written, setting), typed)


def _amount(rules: HouseRules, line: _Line, typed: bool) -> tuple[Template, Term | None]:
    types, (amount, _, word) = language_of(rules).damage_types, line.text.rpartition(" ")
    if not (typed or word.isalpha()):
        amount, word = line.text, ""
    kind = types[OneOf(Text("", ""), types).read(word, None)] if word or typed else None
    Amount().read(_with_ones(amount), None)
    return line.template(amount), kind


def _line(rules: HouseRules, written: str, setting: Setting) -> _Line:
    if len(written) > LONGEST_TEXT:
        raise Refusal(TOO_WORDY, where=excerpt(written), most=LONGEST_TEXT)
    parts = _BRACES.split(printable(written))
    expressions = tuple(read_expression(rules, each, setting.names) for each in parts[1::2])
    parts[1::2] = [f"{{{number}}}" for number in range(len(expressions))]
    return _Line("".join(parts), expressions)


def commands_for(rules: HouseRules) -> dict[type[Action], Field]:
    """Those that are about one character, each with the field that names them."""
    language, allowed = language_of(rules), {}
    for action in language.game.actions:
        fields, verb = fields_of(action), action.verb.name.en
        names = [f for f in fields if isinstance(f.kind, Name) and (f.positional or (verb, f.key) == ("roll", "by"))]
        first = len(names) == 1 and (names[0] is fields[0] or not names[0].positional)
        # One with no `play` needs more than a sheet: it changes the rules, say.
        plain = action.typed and not action.waits and action.play is not Action.play
        if first and plain and verb not in language.barred:
            allowed[action] = names[0]
    return allowed


def _step(rules: HouseRules, line: _Line, setting: Setting) -> Step:
    words = split(_IN_SINGLE_QUOTES.sub(lambda found: found[1] or f'"{found[2]}"', line.text)) or [""]
    match _VERBS.find(words[0]):
        case "say":
            return Say(line.template(line.rest().text))
        case "tables" | "own" as section:
            return _call(rules, section, " ".join(words[1:]))
        case "instead":
            return _change(rules, line.rest(), setting)
        case "extra":
            _check_result(rules, setting, "extra")
            return Extra(*_amount(rules, line.rest(), typed=False))
        case "cancel":
            _check_result(rules, setting, "cancel")
            return Cancel()
        case "if":
            if not (braces := _BRACES.fullmatch("".join(words[1:2]))) or len(words) < 3:
                raise Refusal(NO_CONDITION)
            return OnlyIf(line.expressions[int(braces[1])], _step(rules, line.rest().rest(), setting))
        case "target":
            if OCCASIONS["called"] not in setting.occasions:
                raise Refusal(NO_TARGETS)
            return OnTargets(_step(rules, line.rest(), Setting()))
        case "attacker" | "opponent" as whom:
            _check_occasion(rules, setting, NO_SOURCE, [each for each in OCCASIONS.values() if each.has_opponent])
            # It runs once the hit is over, so it can change nothing of that.
            return (OnSource if whom == "attacker" else OnOpponent)(_step(rules, line.rest(), Setting()))
    return _command(rules, line, words)


def _call(rules: HouseRules, section: str, typed: str) -> Call:
    known = rules.tables if section == "tables" else rules.own
    if key := key_in(known, typed):
        return Call(triggers(rules)[f"{section}.{key}"])
    raise Refusal(NO_SUCH[section], typed=excerpt(typed), hint=suggestion(typed, names_in(known).spellings()))


def _change(rules: HouseRules, line: _Line, setting: Setting) -> Change:
    result, amount = _RESULT.read(line.text.partition(" ")[0], None), line.rest().text
    _check_result(rules, setting, result)
    Amount().read(_with_ones(amount), None)
    return Change(result, line.template(amount))


def _check_result(rules: HouseRules, setting: Setting, result: str) -> None:
    _check_occasion(rules, setting, NO_RESULT, [each for each in OCCASIONS.values() if result in each.results])


def _check_occasion(rules: HouseRules, setting: Setting, refusal: Text, suited: list[Occasion]) -> None:
    suited = [each for each in suited if each.key not in language_of(rules).lacks]
    if set(suited).isdisjoint(setting.occasions):
        raise Refusal(refusal, moments=[QUOTED.format(word=each) for each in suited] or "—")


def _command(rules: HouseRules, line: _Line, words: Sequence[str]) -> Step:
    allowed, world = commands_for(rules), language_of(rules).world(rules)
    if not (found := find_verb(words, world.game.actions)):
        raise unknown_verb(words[0], allowed, _VERBS.spellings())
    command, rest = found[0], joined_in_quotes(found[1])
    if command.verb.name.en == "roll" and key_in(rules.tables, " ".join(rest)):
        return _call(rules, "tables", " ".join(rest))
    if not (subject := allowed.get(command)):
        raise Refusal(NOT_FOR_A_RULE, verb=command.verb.name, known=[each.verb.name for each in allowed])
    try:
        request, reading = parse_without(subject, command, list(map(_with_ones, rest)), world, _NOT_A_RULES)
    except Refusal:
        for flag in (each for each in flags_in(command, rest) if isinstance(each.kind, Name)):
            raise Refusal(NAMES_ANOTHER, flag=flag.name) from None
        raise
    if replace(request.options, force=False) != Options():
        raise Refusal(NO_OPTIONS)
    action = request.command
    assert isinstance(action, Action)
    step = Command(
        action=action, subject=subject, arguments=arguments_of(action, subject), forced=request.options.force
    )
    if not line.expressions:
        return step
    texts = [(part.field, _as_written(part, rest)) for part in reading]
    templates = tuple((field.key, line.template(text)) for field, text in texts)
    return replace(step, arguments=tuple(_with_templates(step, line, texts, world)), templates=templates)


def _with_ones(text: str) -> str:
    """Any number would show which field a word belongs to, and whether it can be read. A die needs two sides."""
    return _BRACES.sub("1", _SIDES.sub("2", text))


def _as_written(part: FieldValue, words: Sequence[str]) -> str:
    if part.start < part.end:
        return " ".join(words[part.start : part.end])
    return words[part.start - 1].partition("=")[2] or part.text


def _with_templates(step: Command, line: _Line, texts: list[tuple[Field, str]], world: World) -> Iterator[Argument]:
    """Its arguments, with those of each field that has an expression as they were written."""
    worked_out = {field.key for field, text in texts if _BRACES.search(text)}
    yield from (each for each in step.arguments if each.field.key not in worked_out)
    for field, text in texts:
        if field.key not in worked_out:
            continue
        value: object = line.template(text)
        if isinstance(field.kind, Pair):
            amount, word = field.kind.halves(text, world)
            if key := field.kind.word.vocabulary(world).find(word):
                value = line.template(amount), key
        yield Argument(field, value, field.kind)

"""R4. A rule's commands: ordinary ones with the character's name left out, and three that only a rule has."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.automation.definitions import effect_names, key_in, names_in
from feldsher.core.automation.expressions import Expression, effect_key, read_expression
from feldsher.core.automation.keys import Scope
from feldsher.core.automation.language import language_of
from feldsher.core.commands import Action, Field, fields_of
from feldsher.core.effects.definitions import name_of
from feldsher.core.field_types import LONGEST_TEXT, Name, suggestion
from feldsher.core.options import Options
from feldsher.core.parsing.line import find_verb, flags_in, parse_stored, split, unknown_verb
from feldsher.core.settings import TOO_WORDY
from feldsher.text import Refusal, Term, Text, Vocabulary, as_text, fold, joined
from feldsher.text.spelling import excerpt, printable

# Stands for the character while a command is read. No name can be this.
SOMEONE = "§"
SPECIAL = Vocabulary(
    Term("roll on “{what}”", "бросок по таблице «{what}»", "table", "таблица"),
    Term("the rule “{what}”", "правило «{what}»", "apply", "применить"),
    Term("“{what}”", "«{what}»", "say", "сказать текст"),
)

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
    "table": Text("There is no table “{typed}” in these rules.{hint}", "Таблицы «{typed}» в этих правилах нет.{hint}"),
    "apply": Text("There is no rule “{typed}” in these rules.{hint}", "Правила «{typed}» в этих правилах нет.{hint}"),
}
_EFFECT = Text("effect “{effect}”", "эффект «{effect}»")
_LIFT = Text("lift “{effect}”", "снять «{effect}»")

_BRACES = re.compile(r"\{([^{}]*)\}")
# Inside a TOML string, single quotes are the easy ones to write. An apostrophe within a word stays a letter.
_IN_SINGLE_QUOTES = re.compile(r"""("[^"]*"|«[^»]*»)|(?<!\S)'([^"]+?)'(?!\S)""")
# Put in place of an expression to find where it stands in the command's words.
_MARKS = range(7, 20)
_NOT_A_RULES = frozenset(field.key for field in fields_of(Options)) - {"force"}


class Special(Struct, frozen=True):
    # A key of `SPECIAL`, and the key of the table or rule, or else the words to say.
    verb: str
    what: str


class Ordinary(Struct, frozen=True, eq=False):
    action: Action
    # The field that names the character.
    field: Field
    forced: bool

    def about(self, name: str) -> Action:
        return replace(self.action, **{self.field.key: (name,) if self.field.many else name})


class RuleCommand(Struct, frozen=True):
    """As a rule has it. Each `{expression}` in it becomes a number when it is run."""

    pieces: tuple[str, ...]
    expressions: tuple[Expression, ...]
    # As it reads with 1 for each expression.
    sample: Special | Ordinary
    written: str

    def line(self, scope: Scope) -> str:
        if not self.expressions:
            return self.pieces[0]
        return _filled(self.pieces, [max(each.value(scope), 0) for each in self.expressions])


def read_command(rules: Any, written: str, given: Collection[str] = ()) -> RuleCommand:
    if len(written) > LONGEST_TEXT:
        raise Refusal(TOO_WORDY, where=excerpt(written), most=LONGEST_TEXT)
    parts = _BRACES.split(printable(written))
    pieces, expressions = tuple(parts[::2]), tuple(read_expression(rules, each, given) for each in parts[1::2])
    return RuleCommand(pieces, expressions, read_line(rules, _filled(pieces, [1] * len(expressions))), written)


@lru_cache(maxsize=1024)
def read_line(rules: Any, line: str) -> Special | Ordinary:
    language = language_of(rules)
    words = split(_IN_SINGLE_QUOTES.sub(lambda found: found[1] or f'"{found[2]}"', line)) or [""]
    if verb := SPECIAL.find(words[0]):
        return Special(verb, line.partition(" ")[2] if verb == "say" else _named(rules, verb, " ".join(words[1:])))
    allowed = commands_for(rules)
    if not (found := find_verb(words, language.game.actions)):
        raise unknown_verb(words[0], allowed)
    command, rest = found
    if command.verb.name.en == "roll" and (table := key_in(rules.tables, " ".join(rest))):
        return Special("table", table)
    if not (field := allowed.get(command)):
        raise Refusal(NOT_FOR_A_RULE, verb=command.verb.name, known=[each.verb.name for each in allowed])
    world = language.alone(rules, replace(language.blank, name=SOMEONE))
    try:
        words = [SOMEONE, *rest] if field.positional else [*rest, f"--{field.key}", SOMEONE]
        request = parse_stored(command, words, world, unwanted=_NOT_A_RULES)
    except Refusal:
        for flag in (each for each in flags_in(command, rest) if isinstance(each.kind, Name)):
            raise Refusal(NAMES_ANOTHER, flag=flag.name) from None
        raise
    if replace(request.options, force=False) != Options():
        raise Refusal(NO_OPTIONS)
    assert isinstance(request.command, Action)
    return Ordinary(request.command, field, request.options.force)


def commands_for(rules: Any) -> dict[type[Action], Field]:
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


def effects_named(rules: Any, command: RuleCommand) -> set[str]:
    named = {key for each in command.expressions for key in each.effects}
    if isinstance(command.sample, Ordinary):
        action = command.sample.action
        lifted = effect_names(rules).find(_lifted(action) or "")
        named |= {getattr(action, "key", None), lifted, *getattr(action, "using", ())} & rules.effects.keys()
    return named


def check_lift(rules: Any, command: RuleCommand, others: Collection[str]) -> None:
    """`lift` takes any words, so a misspelt effect would be found only in play. `others` are the file's commands."""
    typed = _lifted(command.sample.action) if isinstance(command.sample, Ordinary) else None
    if typed and not typed.isdecimal() and typed not in rules.effects:
        names = (fold(name) for each in language_of(rules).liftable(rules) for name in (each.en, each.ru))
        given = (fold(each) for each in others if re.search("--name|название", each))
        if not any(name.startswith(fold(typed)) for name in names) and not any(fold(typed) in each for each in given):
            effect_key(rules, typed)


def command_in_words(rules: Any, command: RuleCommand) -> Text:
    if phrase := language_of(rules).phrases.get(command.written):
        return phrase
    marks = [mark for mark in _MARKS if str(mark) not in "".join(command.pieces)][: len(command.expressions)]
    try:
        words = line_in_words(rules, _filled(command.pieces, marks))
    except (Refusal, ValueError):
        words = as_text(_filled(command.pieces, [f"{{{place}}}" for place in range(len(command.expressions))]))
        marks = []
    stands = [str(mark) for mark in marks] or [f"{{{place}}}" for place in range(len(command.expressions))]
    shown = dict(zip(stands, (each.words for each in command.expressions), strict=True))
    if not shown:
        return words
    pattern = re.compile("|".join(map(re.escape, shown)))
    return Text(
        pattern.sub(lambda found: f"({shown[found[0]].en})", words.en),
        pattern.sub(lambda found: f"({shown[found[0]].ru})", words.ru),
    )


def line_in_words(rules: Any, line: str) -> Text:
    read = read_line(rules, line)
    if isinstance(read, Special):
        section = {"table": rules.tables, "apply": rules.own}.get(read.verb)
        return SPECIAL[read.verb].format(what=names_in(section)[read.what] if section else read.what)
    action = read.action
    if key := effect_names(rules).find(_lifted(action) or ""):
        return _LIFT.format(effect=name_of(rules.effects, key))
    spelt = action.line(language_of(rules).alone(rules, language_of(rules).blank))
    en, ru = (re.sub(f"( --by| кто)? {SOMEONE}", "", each).replace(" --", " ") for each in (spelt.en, spelt.ru))
    if action.verb.name.en != "effect":
        return Text(en, re.sub(r"\b(без|не|сквозь)-", r"\1 ", ru))
    en, ru = (re.sub(r'^\S+ ("[^"]*"|\S+)', "", each).replace('"', "") for each in (en, ru))
    return joined([_EFFECT.format(effect=name_of(rules.effects, getattr(action, "key", ""))), Text(en, ru)], "")


def _lifted(action: Action) -> str | None:
    return getattr(action, fields_of(type(action))[1].key) if action.verb.name.en == "lift" else None


def _named(rules: Any, verb: str, typed: str) -> str:
    section = rules.tables if verb == "table" else rules.own
    if key := key_in(section, typed):
        return key
    hint = suggestion(typed, [word for term in names_in(section) for word in term.spellings()])
    raise Refusal(NO_SUCH[verb], typed=excerpt(typed), hint=hint)


def _filled(pieces: tuple[str, ...], values: Collection[object]) -> str:
    return "".join(f"{piece}{value}" for piece, value in zip(pieces, [*values, ""], strict=True))

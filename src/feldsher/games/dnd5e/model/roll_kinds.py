"""Kinds of roll, and the words with which an effect picks some out: `con save`, `ranged weapon attack`, `stealth`.

A roll has a set of tags. A selector is a few of them, in either language and any order, and picks out every roll that
has them all. Only a selector with `incoming` picks out attacks that others make on the bearer, and only that may name
the attacker's type of creature.
"""

from functools import lru_cache

from msgspec import Struct

from feldsher.core.field_types import suggestion
from feldsher.dice import Why
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.terms import ABILITIES, ABILITY_OF, CREATURES, DAMAGE_TYPES, SKILLS, genitive
from feldsher.text import Refusal, Term, Text, Vocabulary, fold, joined
from feldsher.text.spelling import excerpt

Tags = frozenset[str]

# Each is named as it stands in a list of rolls.
KINDS = Vocabulary(
    Term("saves", "спасброски", "save", "saving-throw saving-throws спасбросок спасбросков спас"),
    Term("checks", "проверки", "check", "ability-check ability-checks проверка проверок"),
    Term("attacks", "атаки", "attack", "атака атак"),
    Term("damage", "урон", "damage"),
)
# The English goes before the kind of roll, and the Russian after it.
DETAILS = Vocabulary(
    Term("incoming", "по персонажу", "incoming", "входящий входящие"),
    Term("melee", "в ближнем бою", "melee", "рукопашный ближний"),
    Term("ranged", "в дальнем бою", "ranged", "дальнобойный дальний"),
    Term("weapon", "оружием", "weapon", "оружие"),
    # A ranged weapon, as a thrown melee weapon is not.
    Term("missile", "стрелковым оружием", "missile", "стрелковый стрелковые"),
    Term("spell", "заклинанием", "spell", "заклинание"),
    Term("one-handed", "одной рукой", "one-handed", "одноручный"),
    Term("two-handed", "двумя руками", "two-handed", "двуручный"),
    Term("finesse", "фехтовальным оружием", "finesse", "фехтовальный"),
    Term("unarmed", "без оружия", "unarmed", "безоружный"),
    Term("death", "от смерти", "death", "смерть"),
    Term("concentration", "на концентрацию", "concentration", "концентрация концентрации"),
    Term("confirmation", "на подтверждение раны", "confirmation", "подтверждение подтверждения"),
    Term("pain", "от боли", "pain", "боль"),
    Term("injury", "при травме", "injury", "травма"),
    Term("initiative", "инициативы", "initiative", "инициатива"),
    Term("proficient", "с владением", "proficient"),
    Term("untrained", "без владения", "untrained"),
    Term("magic", "от магии", "magic", "magical магия"),
    # A save or a check that the GM calls for, which may be about anything, as those of the rules themselves are not.
    Term("", "", "called", "заявленный"),
)
# What a rule can ask of a roll besides its kind.
CIRCUMSTANCES = Vocabulary(
    Term("advantage", "преимущество", "advantage"),
    Term("disadvantage", "помеха", "disadvantage"),
    Term("a wounded target", "раненая цель", "wounded"),
    Term("another target", "другая цель", "another"),
    # One who is under the spell on which the attacker concentrates.
    Term("a marked target", "помеченная цель", "marked"),
    Term("a target in their grip", "удерживаемая цель", "held"),
    # Of a spell that is aimed at them, and hits with no attack roll or save.
    Term("darts", "стрелы", "darts"),
)
# By condition or type of damage, the circumstance that holds for a save against it with no need to name it.
SAVED_AGAINST = {
    "poison": "against-poison",
    "poisoned": "against-poison",
    "prone": "against-falling",
    "charmed": "against-charm",
    "frightened": "against-fear",
    "paralysed": "against-paralysis",
    "turned": "against-turning",
    **dict.fromkeys(("blinded", "deafened", "stunned", "unconscious"), "against-daze"),
}
_FILLERS = frozenset({"against", "vs", "roll", "rolls", "of", "от", "против", "на", "бросок", "броски", "урона"})
_ANY_ROLL = Text("rolls", "броски")
_OF_TYPE = Text("({type})", "({type})")
_AGAINST_SPELLS = Term("spell", "от заклинаний", "spell")

UNKNOWN_ROLL = Text("“{typed}” is not a kind of roll.{hint}", "«{typed}» — не вид броска.{hint}")
FOR_EXAMPLE = Text(
    " Write it like “con save”, “stealth” or “ranged attack”.",
    " Пишите так: «спасбросок Телосложения», «Скрытность», «дальнобойная атака».",
)
NO_SUCH_ROLL = Text(
    "No roll is “{typed}” all at once. List them apart.",
    "Броска «{typed}» не бывает. Перечислите броски по отдельности.",
)


class RollKind(Struct, frozen=True, cache_hash=True):
    why: Why
    tags: Tags


def save(why: Why, ability: str, *tags: str) -> RollKind:
    return RollKind(why, frozenset({"save", ability, *tags}))


def check(why: Why, tested: str, *tags: str) -> RollKind:
    return RollKind(why, check_tags(tested, *tags))


def check_tags(tested: str, *tags: str) -> Tags:
    """Of an ability or of a skill, which is also a check of its ability."""
    return frozenset({"check", tested, ABILITY_OF.get(tested, tested), *tags})


def magic_tags(magical: bool, spell: bool) -> tuple[str, ...]:
    """Of a save against something that is so. A spell is magic too."""
    if spell:
        return "magic", "spell"
    return ("magic",) if magical else ()


def called_save(ability: str, *tags: str) -> RollKind:
    """One that the GM calls for. All share a purpose, so that an amendment of the ability keeps the die."""
    named = say.SAVE_OF.format(ability=genitive(ABILITIES[ability]))
    return save(Why(named.en, named.ru, "save"), ability, "called", *tags)


# The rolls that the rules make by themselves.
DEATH_SAVE = RollKind(say.DEATH_SAVE, frozenset({"save", "death"}))
CONFIRMATION = save(say.CONFIRMATION, "con", "confirmation")
PAIN_SAVE = save(say.PAIN_SAVE, "con", "pain")
CONCENTRATION = save(say.CONCENTRATION_SAVE, "con", "concentration")
MEDICINE = check(say.MEDICINE, "medicine", "called")
INJURY_ROLLS = {
    "save": save(say.INJURY_ROLL, "con", "injury"),
    "check": check(say.INJURY_ROLL, "con", "injury"),
    "bare": RollKind(say.INJURY_ROLL, frozenset()),
}

# Where a Russian word has two meanings, the first wins: «сила» is Strength, and «магия» is not Arcana.
_WORDS = (KINDS, ABILITIES, DETAILS, SKILLS, DAMAGE_TYPES, CREATURES)


@lru_cache(maxsize=1024)
def read_selector(typed: str) -> Tags:
    words, tags = fold(typed[:200].replace("(", " ").replace(")", " ")).split(), set[str]()
    while words:
        spans = ((count, " ".join(words[:count])) for count in (3, 2, 1))
        count, tag = next(((n, key) for n, span in spans for known in _WORDS if (key := known.find(span))), (1, None))
        if words[0] in _FILLERS and (count == 1 or tag is None):
            tag = None
        elif tag is None:
            known_words = [word for known in _WORDS for term in known for word in term.spellings()]
            raise Refusal(UNKNOWN_ROLL, typed=excerpt(words[0]), hint=suggestion(words[0], known_words, FOR_EXAMPLE))
        tags |= {tag} if tag else set()
        del words[:count]
    if not tags:
        raise Refusal(UNKNOWN_ROLL, typed=excerpt(typed), hint=FOR_EXAMPLE)
    if "save" in tags:  # "saves against fire damage"
        tags.discard("damage")
    abilities = {ABILITY_OF.get(tag, tag) for tag in tags if tag in ABILITIES or tag in SKILLS}
    if len(abilities) > 1 or any(sum(tag in known for tag in tags) > 1 for known in (KINDS, SKILLS, DAMAGE_TYPES)):
        raise Refusal(NO_SUCH_ROLL, typed=excerpt(typed))
    if sum(tag in CREATURES for tag in tags) > ("incoming" in tags):
        raise Refusal(NO_SUCH_ROLL, typed=excerpt(typed))
    return frozenset(tags)


def picks(selector: str, roll: Tags) -> bool:
    tags = read_selector(selector)
    return tags <= roll and ("incoming" in tags) == ("incoming" in roll)


def in_words(selector: str) -> Text:
    """`Constitution saves`, «спасброски Телосложения»."""
    tags = read_selector(selector)
    kinds, abilities, details, skills, types, by = ([term for term in known if term.key in tags] for known in _WORDS)
    kind: Text = kinds[0] if kinds else KINDS["check"] if skills else _ANY_ROLL
    tested = [genitive(term) for term in skills or abilities]
    if kind is KINDS["save"]:
        details = [_AGAINST_SPELLS if term.key == "spell" else term for term in details]
    against = [_OF_TYPE.format(type=term) for term in (*types, *by)]
    en, ru = joined([*details, *tested, kind, *against], " "), joined([kind, *tested, *details, *against], " ")
    return Text(en.en.strip(), ru.ru.strip())

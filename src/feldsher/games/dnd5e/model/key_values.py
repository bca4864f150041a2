"""The types of value that only this game's effects take."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from feldsher.core.definitions import Definitions
from feldsher.core.effects.values import Choice, ChoiceOrNumber, EffectName, Rolls
from feldsher.games.dnd5e.model.roll_kinds import in_words, read_selector
from feldsher.games.dnd5e.model.terms import ABILITIES, ANY_DAMAGE, CREATURES, DAMAGE_TYPES, SKILLS, genitive, to_damage
from feldsher.text import Lang, Noun, Refusal, Term, Text, as_text

# A circumstance that holds by itself, for whoever has the same injury twice.
TWICE = "twice"


class _Selectors(Rolls):
    by_hand = Text("a typed roll", "бросок вручную")

    def usual(self) -> Mapping[Text, Iterable[str]]:
        abilities = [term.key for term in ABILITIES]
        saves = [*abilities, "death", "concentration", "confirmation", "pain", "magic", *(t.key for t in DAMAGE_TYPES)]
        checks = [*(f"{each} check" for each in abilities), *(term.key for term in SKILLS), "initiative"]
        return {
            Text("Saves", "Спасброски"): ["save", *(f"{each} save" for each in saves), "called save"],
            Text("Checks", "Проверки"): ["check", *checks, "called check"],
            Text("Attacks and damage", "Атаки и урон"): [
                f"{incoming}{how}{kind}"
                for incoming, kind in (("", "attack"), ("incoming ", "attack"), ("", "damage"))
                for how in ("", "melee ", "ranged ", "weapon ", "melee weapon ", "ranged weapon ", "spell ")
            ],
        }

    def said(self, value: str, effects: Definitions) -> Text:
        return in_words(value)

    def listed(self, value: str) -> Text:
        words = Text("{rolls} that the GM calls for", "{rolls} по требованию мастера")
        return words.format(rolls=in_words(value)) if "called" in read_selector(value) else in_words(value)

    def from_cell(self, typed: str, effects: Definitions) -> str:
        read_selector(typed)
        return typed

    def to_cell(self, value: str, effects: Definitions, lang: Lang) -> str:
        """In Russian only if that reads back as the same rolls."""
        tags = read_selector(value)
        russian = in_words(value).ru + (" (заявленные)" if "called" in tags else "")
        with suppress(Refusal):
            if lang == "ru" and read_selector(russian) == tags:
                return russian
        return value


class _ToDamage(Choice):
    def together(self, said: list[Text]) -> Text:
        return to_damage(said)


ROLLS = _Selectors()
TO_DAMAGE = _ToDamage(
    Text("type of damage", "вид урона"),
    {term: dict(term.forms)["dative"] for term in (*DAMAGE_TYPES, ANY_DAMAGE) if isinstance(term, Noun)},
)
OF_ABILITY = Choice(Text("ability", "характеристика"), {term: genitive(term) for term in ABILITIES})
CIRCUMSTANCE = EffectName(
    {Term("twice", "дважды", TWICE): Text("with a second such injury", "при второй такой травме")}
)
SOURCE = Choice(
    Text("source", "источник"),
    {
        Term("any", "любое", "any"): Text("any means", "любым способом"),
        Term("potion", "зелье", "potion", "potions"): Text("a potion", "зельем"),
        Term("spell", "заклинание", "spell", "spells"): Text("a spell", "заклинанием"),
        Term("given", "творимое", "given"): Text("a spell that they cast", "своим заклинанием"),
        Term("hit die", "кость хитов", "hit-die", "hit-dice кости-хитов"): Text("a hit die", "костью хитов"),
    },
)
RESTORES = ChoiceOrNumber(
    Text("change", "изменение"),
    {
        Term("half", "половина", "half", "вдвое"): Text(
            "restores half, rounded down", "даёт половину хитов, с округлением вниз"
        ),
        Term("half up", "половина вверх", "half up"): Text(
            "restores half, rounded up", "даёт половину хитов, с округлением вверх"
        ),
        Term("none", "ничего", "none", "нет"): Text("restores nothing", "не возвращает хитов"),
        Term("most", "максимум", "most"): Text("restores the most that it can", "даёт максимум возможного"),
    },
    added=Text("restores {it} HP", "даёт {it} к хитам"),
)
DENIED = Choice(
    Text("what is denied", "чего лишает"),
    {
        Term("actions", "действий", "actions", "действия"): Text("no actions", "не совершает действий"),
        Term("reaction", "реакции", "reaction", "reactions"): Text("no reactions", "не совершает реакций"),
        Term("spells", "заклинаний", "spells", "заклинания"): Text("casts no spells", "не творит заклинаний"),
        Term("concentration", "концентрации", "concentration", "концентрация"): Text(
            "cannot concentrate", "не может держать концентрацию"
        ),
        Term("grip", "хватки", "grip", "хватка"): Text("cannot keep hold of anyone", "не может никого удерживать"),
        Term("temp HP", "временных хитов", "temp-hp", "временные-хиты"): Text(
            "gains no temporary HP", "не получает временных хитов"
        ),
        Term("hit dice", "костей хитов", "hit-dice", "кости-хитов"): Text(
            "a long rest returns no hit dice", "отдых не возвращает кости хитов"
        ),
        Term("long rest", "продолжительного отдыха", "long-rest", "продолжительный-отдых"): Text(
            "a long rest does no good", "продолжительный отдых не идёт впрок"
        ),
        Term("attackers' advantage", "преимущества нападающих", "attackers-advantage"): Text(
            "attacks on them have no advantage", "атаки по персонажу не получают преимущества"
        ),
    },
)


def _one_of(label: Text, *terms: Term) -> Choice:
    return Choice(label, {term: as_text(term) for term in terms})


CREATURE = _one_of(Text("type of creature", "тип существа"), *CREATURES)
CREATURE_OR_EFFECT = EffectName({term: as_text(term) for term in CREATURES})
BACK = _one_of(
    Text("when uses come back", "когда возвращаются применения"),
    Term("after a short rest", "после короткого отдыха", "short rest"),
    Term("after a long rest", "после продолжительного отдыха", "long rest"),
    Term("as their own turn starts", "в начале своего хода", "own turn"),
    Term("as any turn ends", "в конце любого хода", "turn"),
)
TAKES = _one_of(
    Text("what it takes", "время"),
    Term("an action", "действие", "action"),
    Term("a bonus action", "бонусное действие", "bonus"),
    Term("a reaction", "реакция", "reaction"),
    Term("no action", "без действия", "free"),
    Term("longer than a turn", "дольше одного хода", "long"),
)
ATTACK = _one_of(
    Text("attack", "атака"),
    Term("a ranged attack roll", "дальнобойная атака", "ranged"),
    Term("a melee attack roll", "рукопашная атака", "melee"),
)
USERS_TURN = _one_of(
    Text("when", "когда"),
    Term("as its user's next turn starts", "в начале следующего хода заклинателя", "turn start"),
    Term("as its user's next turn ends", "в конце следующего хода заклинателя", "turn end"),
)
PLAYED = _one_of(
    Text("who plays it", "кто отыгрывает"),
    Term("Feldsher plays all of it", "Фельдшер отыгрывает всё сам", "all"),
    Term("part of it is the GM's to play", "часть отыгрывает мастер", "part"),
    Term("all of it is the GM's to play", "всё отыгрывает мастер", "none"),
)

"""R. What a table's own rules can read and roll in this game."""

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.automation.language import Language, RollResult
from feldsher.core.automation.reading import why_of
from feldsher.core.field_types import Number, is_whole
from feldsher.dice import Dice, Why, pools
from feldsher.games.demon import rolling, track
from feldsher.games.demon.actions.traits import NO_SUCH_TRAIT, POOL, traits_in
from feldsher.games.demon.effects.in_force import keys_in_force
from feldsher.games.demon.game import GAME
from feldsher.games.demon.model import words as say
from feldsher.games.demon.model.character import PLAIN, Character, Situation
from feldsher.games.demon.model.house_rules import Rules
from feldsher.games.demon.model.terms import ALL_TRAITS, DAMAGE, FORMS, KINDS, STATUSES, trait_name
from feldsher.text import Phrase, Refusal, Text, joined
from feldsher.text.spelling import excerpt

USUAL_DIFFICULTY = 6
# The sheet has no number for Incapacitated, and `penalty <= -2` should hold there.
INCAPACITATED = -10

NO_DICE_LEFT = Phrase("{why}: no dice are left, so it fails", "{why}: костей не осталось — провал", "R2", "bad")
_DICE = Text("{count:die|dice}", "{count:кость|кости|костей}")

# Everyday conditions and commands as a person would say them. The rule builder lists them.
CONDITIONS = {
    "lethal + aggravated > 0": Text("has lethal or aggravated wounds", "есть тяжёлые раны"),
    "bleeding": Text("is bleeding", "идёт кровь"),
    "not bleeding": Text("is not bleeding", "кровь не идёт"),
    "admitted": Text("is in a doctor's care", "лечится у врача"),
    "not admitted": Text("is in no doctor's care", "не лечится у врача"),
    "complications > 0": Text("has complications", "есть осложнения"),
    **{f"kind == '{t.key}'": Text(f"is a {t.en}", f"это {t.ru}") for t in KINDS},
    **{f"kind != '{t.key}'": Text(f"is no {t.en}", f"это не {t.ru}") for t in KINDS},
    "form == 'host'": Text("is in host form", "в облике носителя"),
    "form == 'apocalyptic'": Text("is in apocalyptic form", "в апокалиптическом облике"),
    "status == 'conscious'": Text("is conscious", "персонаж в сознании"),
    "status != 'conscious'": Text("is not conscious", "персонаж без сознания"),
}
COMMANDS = {
    "set --bleeding": Text("bleeding starts", "начинается кровотечение"),
    "set --no-bleeding": Text("the bleeding stops", "кровь останавливается"),
    "set --unconscious": Text("passes out", "обморок"),
    "set --willpower-points {willpower_points - 1}": Text("loses a point of Willpower", "теряет пункт Воли"),
    "set --faith-points {faith_points - 1}": Text("loses a point of Faith", "теряет пункт Веры"),
    "set --torment {torment + 1}": Text("Torment rises by 1", "Мука растёт на 1"),
    "set --torment-points {torment_points + 1}": Text("gains a point of Torment", "получает пункт Муки"),
    "set --dead": Text("death", "смерть"),
}

_RUSSIAN = {
    "name": "имя",
    "hidden": "скрыт",
    "kind": "вид",
    "form": "форма облик",
    "faith_points": "Вера пункты_веры",
    "willpower_points": "Воля сила_воли пункты_воли",
    "faith_rating": "постоянная_Вера рейтинг_Веры faith",
    "willpower_rating": "постоянная_Воля рейтинг_Воли willpower",
    "torment_points": "пункты_Муки",
    "traits": "черты",
    **{f"traits.{term.key}": f"{term.ru.replace(' ', '_')} черты.{term.ru.replace(' ', '_')}" for term in ALL_TRAITS},
    "torment": "Мука",
    "initiative": "инициатива",
    "armour": "броня armor",
    "soaks_lethal": "поглощает_леталки",
    "boxes": "клетки",
    **{term.key: f"{term.ru} {term.also}" for term in DAMAGE},
    "penalty": "штраф",
    "status": "состояние статус",
    "woken": "разбужен",
    "bleeding": "кровотечение",
    "bleeds_in": "до_кровопотери",
    "first_aid_left": "время_на_помощь",
    "to_spend": "непотраченные_успехи",
    "mishap": "ошибка_медика",
    "admitted": "госпитализирован в_больнице",
    "stay": "лечение",
    "stay.rating": "лечение.уход",
    "stay.special": "лечение.особое",
    "stay.day": "лечение.день",
    "stay.roll_in": "лечение.до_броска",
    "stay.strained": "лечение.нарушено",
    "bank": "банк копилка",
    "complications": "осложнения",
    "effects": "эффекты",
}


class _Pool(Struct, frozen=True):
    traits: tuple[str, ...]
    added: int
    words: Text
    why: Why
    clause: str
    usual_dc: int = USUAL_DIFFICULTY

    def roll(self, dice: Dice, rules: Rules, character: Character, dc: int, situation: Situation | None) -> RollResult:
        """R2: it takes the wound penalty and is no exertion. Nobody chose to make it, so no Willpower goes on it."""
        situation = replace(situation or PLAIN, willpower=False)
        test = rolling.skill_test(rules, character, self.why, self.clause, self.traits, dc)
        test = test.plus(say.BONUS if self.traits else say.POOL, self.added)
        if rolling.size(rules, test, situation) < 1:
            dice.tell(NO_DICE_LEFT, character.name, why=self.why)
            return RollResult("failure", 0)
        rolled = rolling.roll(dice, rules, character.name, test, situation)
        return RollResult("success" if rolled.count else "botch" if rolled.botch else "failure", rolled.count)


def _read_roll(rules: Rules, written: str, name: Text, clause: str) -> _Pool:
    if is_whole(written):
        count = Number(1, pools.LARGEST).read(written, None)
        return _Pool((), count, _DICE.format(count=count), Why(name.en, name.ru, "own-rule"), clause)
    traits, added = traits_in(POOL.read(written, None))
    if not traits:
        raise Refusal(NO_SUCH_TRAIT, typed=excerpt(written), hint="")
    words = joined([joined(map(trait_name, traits), " + "), f" {added:+}".replace("-", "−") * bool(added)], "")
    return _Pool(traits, added, words, why_of(name, words), clause)


LANGUAGE = Language(
    game=GAME,
    blank=Character(name=""),
    lacks=("short-rest", "long-rest"),
    situation=lambda using: Situation(using=using),
    barred=("order", "remove", "rename"),
    russian=_RUSSIAN,
    phrases=CONDITIONS | COMMANDS,
    words={"status": STATUSES, "kind": KINDS, "form": FORMS, "type": DAMAGE},
    quick={
        "traits": lambda rules, c: {term.key: c.dots(term.key) for term in ALL_TRAITS},
        "bashing": lambda rules, c: c.bashing,
        "lethal": lambda rules, c: c.lethal,
        "aggravated": lambda rules, c: c.aggravated,
        "status": lambda rules, c: c.status,
        "kind": lambda rules, c: c.kind,
        "admitted": lambda rules, c: c.stay is not None,
        "penalty": lambda rules, c: INCAPACITATED if (penalty := track.penalty(rules, c)) is None else penalty,
        "complications": lambda rules, c: [{"key": each.key, "en": each.en, "ru": each.ru} for each in c.complications],
    },
    held=keys_in_force,
    read_roll=_read_roll,
    dc_name=Text("difficulty", "сложность"),
    settle=lambda dice, rules, character: character,
)

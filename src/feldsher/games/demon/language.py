"""What rules can read and roll in this game."""

from msgspec.structs import replace

from feldsher.core.automation.language import Language, RollRequest, SheetKey
from feldsher.core.automation.steps import Roll, RollResult, why_of
from feldsher.core.field_types import Number, is_whole
from feldsher.dice import Dice, Why, pools
from feldsher.games.demon import rolling, track
from feldsher.games.demon.actions.traits import NO_SUCH_TRAIT, POOL, traits_in
from feldsher.games.demon.effects.in_force import keys_in_force
from feldsher.games.demon.game import GAME
from feldsher.games.demon.model import words as say
from feldsher.games.demon.model.character import PLAIN, Character, Situation
from feldsher.games.demon.model.house_rules import Rules
from feldsher.games.demon.model.terms import ALL_TRAITS, DAMAGE, FORMS, KINDS, STATUSES, TRAITS, trait_name
from feldsher.games.demon.points import Points
from feldsher.text import Phrase, Refusal, Term, Text, joined
from feldsher.text.spelling import excerpt

USUAL_DIFFICULTY = 6
# The sheet has no number for Incapacitated, and `penalty <= -2` should hold there.
INCAPACITATED = -10

NO_DICE_LEFT = Phrase("{why}: no dice are left, so it fails", "{why}: костей не осталось — провал", "R2", "bad")
_DICE = Text("{count:die|dice}", "{count:кость|кости|костей}")

_IDIOMS = {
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


def _penalty(rules: Rules, character: Character) -> int:
    return INCAPACITATED if (penalty := track.penalty(rules, character)) is None else penalty


def _boxes(term: Term, en: str, ru: str) -> SheetKey:
    return SheetKey(f"{term.ru} {term.also}", Text(en, ru), read=lambda rules, c: c.levels[term.key])


def _trait(term: Term) -> SheetKey:
    word = term.ru.replace(" ", "_")
    return SheetKey(f"{word} черты.{word}", term if term.key in TRAITS else None)


_KEYS = {
    "bashing": _boxes(DAMAGE["bashing"], "bashing", "число уровней башинга"),
    "lethal": _boxes(DAMAGE["lethal"], "lethal", "число леталок"),
    "aggravated": _boxes(DAMAGE["aggravated"], "aggravated", "число аггравы"),
    "penalty": SheetKey("штраф", Text("the wound penalty", "штраф за раны"), read=_penalty),
    "complications": SheetKey(
        "осложнения",
        Text("the number of complications", "число осложнений"),
        read=lambda rules, c: [{"key": each.key, "en": each.en, "ru": each.ru} for each in c.complications],
    ),
    "faith_points": SheetKey("Вера пункты_веры", Text("Faith", "запас Веры")),
    "willpower_points": SheetKey("Воля сила_воли пункты_воли", Text("Willpower", "запас Воли")),
    "faith_rating": SheetKey("постоянная_Вера рейтинг_Веры faith", Text("the Faith rating", "постоянная Вера")),
    "willpower_rating": SheetKey(
        "постоянная_Воля рейтинг_Воли willpower", Text("the Willpower rating", "постоянная Воля")
    ),
    "torment_points": SheetKey("пункты_Муки", Text("points of Torment", "число пунктов Муки")),
    "standing": SheetKey("постоянные_ответы", varies="never"),
    "armour": SheetKey("броня armor", Text("armour", "класс брони")),
    "traits": SheetKey("черты", varies="never", read=lambda rules, c: {t.key: c.dots(t.key) for t in ALL_TRAITS}),
    **{f"traits.{term.key}": _trait(term) for term in ALL_TRAITS},
    "name": SheetKey("имя", varies="never"),
    "hidden": SheetKey("скрыт", varies="never"),
    "npc": SheetKey("нпс"),
    "kind": SheetKey("вид", varies="never", words=KINDS, read=lambda rules, c: c.kind),
    "form": SheetKey("форма облик", words=FORMS),
    "status": SheetKey("состояние статус", words=STATUSES, read=lambda rules, c: c.status),
    "admitted": SheetKey("госпитализирован в_больнице", read=lambda rules, c: c.stay is not None),
    "torment": SheetKey("Мука", Text("Torment", "Мука")),
    "initiative": SheetKey("инициатива"),
    "soaks_lethal": SheetKey("поглощает_леталки"),
    "boxes": SheetKey("клетки"),
    "woken": SheetKey("разбужен"),
    "bleeding": SheetKey("кровотечение"),
    "bleeds_in": SheetKey("до_кровопотери"),
    "first_aid_left": SheetKey("время_на_помощь"),
    "to_spend": SheetKey("непотраченные_успехи"),
    "mishap": SheetKey("ошибка_медика"),
    "stay": SheetKey("лечение"),
    "stay.rating": SheetKey("лечение.уход"),
    "stay.special": SheetKey("лечение.особое"),
    "stay.day": SheetKey("лечение.день"),
    "stay.roll_in": SheetKey("лечение.до_броска"),
    "stay.strained": SheetKey("лечение.нарушено"),
    "bank": SheetKey("банк копилка"),
    "effects": SheetKey("эффекты"),
}


class Pool(Roll, frozen=True):
    traits: tuple[str, ...]
    added: int
    why: Why
    clause: str

    @property
    def usual_dc(self) -> int:
        return USUAL_DIFFICULTY

    def roll(self, dice: Dice, rules: Rules, character: Character, dc: int, situation: Situation | None) -> RollResult:
        """It takes the wound penalty and is no exertion. Nobody chose to make it, so no Willpower goes on it."""
        situation = replace(situation or PLAIN, willpower=False)
        test = rolling.skill_test(rules, character, self.why, self.clause, self.traits, dc)
        test = test.plus(say.BONUS if self.traits else say.POOL, self.added)
        if rolling.size(rules, test, situation) < 1:
            dice.tell(NO_DICE_LEFT, character.name, why=self.why)
            return RollResult("failure", 0)
        rolled = rolling.roll(dice, rules, character.name, test, situation)
        return RollResult("success" if rolled.count else "botch" if rolled.botch else "failure", rolled.count)


def _read_roll(request: RollRequest) -> Pool:
    written, name = request.written, request.rule_name
    if is_whole(written):
        count = Number(1, pools.LARGEST).read(written, None)
        return Pool(str(count), _DICE.format(count=count), (), count, Why(name.en, name.ru, "own-rule"), request.clause)
    pool = POOL.read(written, None)
    traits, added = traits_in(pool)
    if not traits:
        raise Refusal(NO_SUCH_TRAIT, typed=excerpt(written), hint="")
    words = joined(map(trait_name, traits), " + ")
    if added:
        words = Text("{traits} {added:+}", "{traits} {added:+}").format(traits=words, added=added)
    return Pool(pool, words, traits, added, why_of(name, words), request.clause)


LANGUAGE = Language(
    game=GAME,
    blank=Character(name=""),
    keys=_KEYS,
    damage_types=DAMAGE,
    lacks=(
        *(
            "short-rest",
            "long-rest",
            "before-fall",
            "before-attack",
            "after-attack",
            "miss",
            "attacked",
            "targeted",
            "own-spell",
            "hit",
            "struck",
            "failed-save",
        ),
        *("spell-damage", "failed-check", "fells", "initiative"),
        *("enemy-spell", "healing", "turn-end", "saved", "save_for_half", "roll", "face", "total", "needed"),
        *("spell_level", "slot", "cast_dc", "cast_mod", "cast_level", "amount", "option"),
    ),
    resources=Points(),
    barred=("order", "remove", "rename"),
    idioms=_IDIOMS,
    held=lambda rules, character, moment: keys_in_force(rules, character),
    read_roll=_read_roll,
    dc_name=Text("difficulty", "сложность"),
    situation=lambda using: Situation(using=using),
    settle=lambda dice, rules, character: character,
)

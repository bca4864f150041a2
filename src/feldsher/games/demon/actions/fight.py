"""Rolls, hits and the Forge."""

from typing import Annotated

from msgspec.structs import replace

from feldsher.core.commands import ANYONE, Action, Saying, Verb, arg, flag
from feldsher.core.common_fields import Who
from feldsher.core.field_types import NAME, SWITCH, OneOf, RulesAndState, Words
from feldsher.core.rolling import LABEL, NO_D20, Advantage, Disadvantage, Label, roll_formula
from feldsher.dice import Dice
from feldsher.dice.notation import read_formula
from feldsher.games.demon import forge, rolling
from feldsher.games.demon.actions.fields import (
    DIFFICULTY,
    ITEM,
    STRAIN,
    DamageKind,
    Levels,
    Situated,
)
from feldsher.games.demon.actions.traits import POOL, check_label, traits_in
from feldsher.games.demon.health import bleeding, exertion, first_aid, harm
from feldsher.games.demon.model import words as say
from feldsher.games.demon.model.character import PLAIN, Character, State
from feldsher.games.demon.model.house_rules import Rules
from feldsher.games.demon.model.terms import FORMS, SPIRITUAL
from feldsher.text import Refusal, Text, as_text

WHOSE_TRAITS = Text(
    "A pool of traits needs a sheet: say whose⟨ with --by⟩.",
    "Для пула из черт нужен лист: укажите⟨ словом «кто»⟩, кто бросает.",
)


class RollPool(Situated, frozen=True, kw_only=True):
    verb = Verb(
        "roll",
        "бросок бросить",
        "fight",
        Text("Roll a pool of d10s, or any dice", "Бросить пул к10 или любые кости"),
        Text(
            "roll 6 --difficulty 7 --by Vic\nroll dexterity+brawl --by Vic\nroll willpower --by Vic\nroll 2d6+3",
            "бросок 6 сложность 7 кто Вик\nбросок ловкость+драка кто Вик\nбросок Сила Воли кто Вик\nбросок 2к6+3",
        ),
    )
    sayings = (Saying("a roll of {pool}", "бросок: {pool}"),)
    pool: Annotated[
        str,
        arg(
            POOL,
            "пул",
            "a number of dice, traits joined by +, or a formula",
            "число костей, черты через + или формула",
            after="на",
        ),
    ]
    label: Label = None
    difficulty: Annotated[int | None, flag(DIFFICULTY, "сложность сл", "the difficulty", "сложность")] = None
    by: Annotated[
        str | None,
        flag(NAME, "кто за", "who rolls: their wound penalty applies", "кто бросает: учитывается штраф за раны"),
    ] = None
    with_: Annotated[
        str | None, flag(ITEM, "чем с", "a thing that may be enhanced", "предмет, возможно улучшенный")
    ] = None
    damage: Annotated[
        bool,
        flag(SWITCH, "урон", "a damage or soak roll, which cannot botch", "бросок урона или поглощения, без ботча"),
    ] = False
    advantage: Advantage = False
    disadvantage: Disadvantage = False

    def check_reading(self, world: RulesAndState | None) -> None:
        super().check_reading(world)
        if self.label:
            check_label(self.pool, self.label, world)

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        traits, added = traits_in(self.pool)
        formula = None if traits else read_formula(self.pool)
        if formula and formula.dice:
            if self.situation != PLAIN or self.difficulty is not None or self.with_ or self.damage:
                raise Refusal(say.POOL_FLAGS_ON_DICE, formula=formula)
            who = self.by and state.living(self.by).name
            roll_formula(dice, who, self.pool, self.label, self.advantage, self.disadvantage)
            return state
        if self.advantage or self.disadvantage:
            raise Refusal(NO_D20, formula=formula or self.pool)
        if self.label:
            dice.tell(LABEL, self.by, label=self.label)
        roller = self.by and state.living(self.by)
        spiritual = not SPIRITUAL.isdisjoint(traits)
        if roller:  # damage and soak are no actions, nor do wounds stop someone awake from rolling a rating
            if self.damage or (spiritual and not roller.unconscious):
                roller = rolling.pay_willpower(dice, roller, self.willpower)
            else:
                roller = rolling.take_action(dice, rules, roller, self.willpower)
            state = state.put(roller)
            if "medicine" in traits:
                first_aid.check_trained(dice, rules, roller)
        elif traits:
            raise Refusal(WHOSE_TRAITS)
        test = self._test(rules, roller or 0, traits, formula.flat if formula else added)
        test = forge.with_item(rules, test, state.item(self.with_) if self.with_ else None, self.by)
        rolling.roll(dice, rules, self.by, test, self.situation)
        if self.by and not (self.damage or spiritual) and exertion.PHYSICAL.intersection(traits):
            return exertion.exert(dice, rules, state, [self.by])
        return state

    def _test(self, rules: Rules, roller: Character | int, traits: tuple[str, ...], number: int) -> rolling.PoolRoll:
        why, kind = (say.DAMAGE_ROLL, "damage") if self.damage else (say.ROLL, "action")
        difficulty = rules.dice.difficulty if self.difficulty is None else self.difficulty
        if isinstance(roller, int) or not traits:
            test = rolling.flat_test(why, "D1", say.POOL, number, difficulty, self.damage)
            return test.by(rules, roller, kind) if self.damage else rolling.hindered(rules, roller, test, kind)
        if self.damage:
            test = rolling.trait_test(roller, why, "K1", traits, difficulty, True).by(rules, roller, kind, *traits)
        else:
            test = rolling.skill_test(rules, roller, why, "K1", traits, difficulty)
        return test.plus(say.BONUS, number)

    def actor(self, state: State) -> str | None:
        return self.by or ANYONE


class Hit(Situated, frozen=True, kw_only=True):
    verb = Verb(
        "hit damage",
        "урон удар",
        "fight",
        Text(
            "Deal levels of damage, which the target tries to soak", "Нанести уровни урона; цель пробует их поглотить"
        ),
        Text("hit Vic 3 lethal\nhit Vic 2 aggravated --fire", "урон Вик 3 леталки\nурон Вик 2 агграва огонь"),
    )
    sayings = (Saying("damage {levels} {kind}", "урон {levels} {kind}"),)
    aimed_at = ("name",)
    played_by = "name"
    name: Who
    levels: Levels
    kind: DamageKind
    no_soak: Annotated[bool, flag(SWITCH, "без-поглощения без-сока", "no soak roll", "без броска поглощения")] = False
    fire: Annotated[
        bool,
        flag(
            SWITCH,
            "огонь огнём",
            "fire: armour does not soak its aggravated damage",
            "огонь: от такой аггравы броня не спасает",
        ),
    ] = False
    cause: Annotated[
        str | None,
        flag(
            Words(100),
            "причина чем",
            "what made the wound: players learn it only from a diagnosis",
            "чем нанесена рана: игроки узнают это только из диагноза",
            gm_only=True,
        ),
    ] = None
    strain: Annotated[
        int | None,
        flag(
            STRAIN,
            "нагрузка",
            "the difficulty for a woken patient to stay conscious",
            "сложность, с которой очнувшийся остаётся в сознании",
        ),
    ] = None

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        cause = as_text(self.cause) if self.cause else say.FIRE if self.fire else None
        blow = harm.Blow(self.levels, self.kind, self.fire, soakable=not self.no_soak, cause=cause, strain=self.strain)
        armour = forge.armour_of(rules, state, self.name)
        return state.put(harm.take_blow(dice, rules, state.living(self.name), blow, armour, self.situation))


class Form(Action, frozen=True, kw_only=True):
    verb = Verb(
        "form",
        "облик форма",
        "fight",
        Text(
            "A demon takes the apocalyptic form, or leaves it",
            "Демон принимает апокалиптический облик или покидает его",
        ),
        Text("form Az apocalyptic\nform Az host", "облик Аз апокалиптика\nоблик Аз носитель"),
    )
    played_by = "name"
    name: Who
    form: Annotated[
        str, arg(OneOf(Text("FORM", "ОБЛИК"), FORMS), "облик", "apocalyptic or host", "апокалиптика или носитель")
    ]

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        demon = state.living(self.name)
        if demon.kind != "demon":
            raise Refusal(say.ONLY_DEMONS, name=self.name)
        changed = replace(demon, form=self.form)
        dice.tell(say.FORM_TAKEN, self.name, form=FORMS[self.form])
        if bleeding.ticking(rules, changed) != bleeding.ticking(rules, demon):
            dice.tell(say.BLEEDING_HELD if changed.tough else say.BLEEDING_RESUMES, self.name)
        return state.put(changed)


class Enhance(Situated, frozen=True, kw_only=True):
    verb = Verb(
        "enhance",
        "улучшить усилить",
        "fight",
        Text("Enhance a thing with the Lore of the Forge", "Улучшить предмет Знанием Кузни"),
        Text("enhance Az Betsy\nenhance Az Betsy --permanent", "улучшить Аз Бетси\nулучшить Аз Бетси навсегда"),
    )
    played_by = "caster"
    caster: Annotated[str, arg(NAME, "демон", "the demon", "демон")]
    item: Annotated[str, arg(ITEM, "предмет", "the thing", "предмет")]
    difficulty: Annotated[
        int | None, flag(DIFFICULTY, "сложность сл", "the thing's complexity", "сложность устройства предмета")
    ] = None
    permanent: Annotated[
        bool, flag(SWITCH, "навсегда", "for good, at a point of Willpower", "навсегда, за пункт Воли")
    ] = False
    torment: Annotated[
        bool, flag(SWITCH, "мука мукой", "with Torment: the thing is cursed", "с Мукой: предмет будет проклят")
    ] = False

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        caster, item = state.living(self.caster), state.item(self.item)
        caster, item = forge.enhance(
            dice, rules, caster, item, self.difficulty, self.permanent, self.torment, self.situation
        )
        return state.put(caster).put_item(item)

    @classmethod
    def suits(cls, state: State, character: str) -> bool:
        return state[character].kind == "demon" and state[character].forge > 0

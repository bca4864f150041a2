"""Attacking: with one attack, a whole multiattack, or an action such as a breath."""

from functools import lru_cache
from itertools import groupby
from typing import Annotated, Self

from msgspec.structs import replace

from feldsher.core.automation.scope import Scope
from feldsher.core.commands import ALREADY_DEAD, Replay, Verb, arg, flag
from feldsher.core.common_fields import Who
from feldsher.core.effects.fields import Using
from feldsher.core.field_types import NAME, NAMES, SWITCH, OneOf
from feldsher.core.moments import Moment
from feldsher.core.rolling import Advantage, Disadvantage
from feldsher.dice import Dice
from feldsher.dice.base import Subject
from feldsher.games.dnd5e.actions.attack_fields import (
    ATTACK,
    DAMAGE_AND_TYPE,
    AttackFields,
    PastDefences,
    find_attack,
    others_attacks,
)
from feldsher.games.dnd5e.actions.fields import Bonus, Whose
from feldsher.games.dnd5e.combat.attacking import NO_AC, Swing, is_offensive, roll_blow, swing_of
from feldsher.games.dnd5e.combat.blows import land_on_all
from feldsher.games.dnd5e.combat.striking import has_a_say, strike, with_the_felled
from feldsher.games.dnd5e.d20 import PLAIN, Situation
from feldsher.games.dnd5e.effects.in_force import can_react, in_force, max_hp
from feldsher.games.dnd5e.health import healing, pain
from feldsher.games.dnd5e.health.lifecycle import dispatch, end_unheld
from feldsher.games.dnd5e.model import attacks, limited_uses, uses
from feldsher.games.dnd5e.model.character import Character, State
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.powers import counting
from feldsher.text import Malformed, Phrase, Predicate, Refusal, Term, Text, Vocabulary

COVERS = Vocabulary(
    Term("half", "наполовину", "half-cover", "1/2 половинное"),
    Term("three-quarters", "на три четверти", "three-quarters-cover", "3/4 три-четверти"),
)
TYPED = Text("attack", "атака")

USES = Predicate("uses “{attack}”", "применяет «{attack}»", "A4")
BY_HAND = Phrase("{attack}: {note}", "{attack}: {note}", "A7", "due", gm_only=True)
SPARED = Predicate(
    "is down, so “{attack}” is not made",
    "уже лежит, поэтому атаки «{attack}» не будет",
    "A2",
    "routine",
)
NO_LEGENDARY_ACTIONS = Phrase(
    "{name} has too few legendary actions left for “{attack}”. They come back as their turn starts.",
    "{name}: на «{attack}» не хватает легендарных действий. Они вернутся в начале хода.",
    "U5",
)
NO_REACTION = Phrase("{name} has no reaction left for “{attack}”.", "{name}: на «{attack}» нет реакции.", "U5")
HAS_NO_ROLL = Text(
    "“{attack}” has no attack roll, so it takes no attack bonus.",
    "«{attack}» обходится без броска атаки, поэтому бонус к нему не нужен.",
)
TOO_MANY_TARGETS = Text(
    "“{attack}” has {rolls:attack roll|attack rolls}, too few for that many targets.",
    "«{attack}» — это {rolls:бросок|броска|бросков} атаки, а целей указано больше.",
)
NO_COVER = Text("These house rules have no effect “{key}”.", "В домашних правилах нет эффекта «{key}».")

# A swing, and the names of those whom it is aimed at.
Aimed = tuple[Swing, tuple[str, ...]]
# A swing, after its place in the action.
Numbered = tuple[int, Swing]


class Attack(AttackFields, frozen=True, kw_only=True):
    verb = Verb(
        "attack",
        "атака атаковать",
        "fight",
        Text("Attack: the roll, the damage and all that follows", "Атаковать: бросок, урон и всё, что за ними следует"),
        Text(
            "attack Bor Goblin 1 --to-hit 5 --damage 1d8+3 --type slashing\nattack Goblin 1 Bor --with scimitar\n"
            "attack Bor Goblin 1 --with multiattack --then Goblin 2",
            "атака Бор Гоблин 1 попадание 5 урон 1к8+3 рубящий\nатака Гоблин 1 Бор чем скимитар\n"
            "атака Бор Гоблин 1 чем мультиатака затем Гоблин 2",
        ),
    )
    aimed_at = ("target", "also", "then")
    gm_fields = ("past_defences",)
    main_fields = ("with_", "to_hit", "ranged", "damage", "type", "advantage", "disadvantage", "cover")
    name: Who
    target: Annotated[str, arg(NAME, "цель", "the target", "цель")]
    with_: Annotated[
        str | None,
        flag(
            ATTACK,
            "чем оружие",
            "an attack on the sheet",
            "атака из листа",
            if_omitted=Text("its first single attack, never the multiattack", "первая одиночная, а не мультиатака"),
        ),
    ] = None
    also: Annotated[
        tuple[str, ...], flag(NAMES, "также и ещё", "another target of a breath", "ещё одна цель дыхания", "and")
    ] = ()
    then: Annotated[
        tuple[str, ...],
        flag(
            NAME,
            "затем потом",
            "the target of a multiattack's next attack; the last takes the rest",
            "цель следующего удара мультиатаки; последней достаются остальные",
        ),
    ] = ()
    cover: Annotated[
        str | None, flag(OneOf(Text("COVER", "УКРЫТИЕ"), COVERS), "укрытие", "the target's cover", "укрытие цели")
    ] = None
    merciless: Annotated[
        bool, flag(SWITCH, "беспощадно добивать", "go on after the target falls", "бить дальше, когда цель упадёт")
    ] = False
    past_defences: PastDefences = False
    advantage: Advantage = False
    disadvantage: Disadvantage = False
    bonus: Bonus = None
    using: Using = ()
    for_: Whose = ()

    @property
    def spells_out(self) -> bool:
        return not self.with_ and (self.to_hit is not None or bool(self.save))

    def spelt_in_full(self, state: State) -> Self:
        return self if self.with_ or self.spells_out else replace(self, with_=find_attack(state[self.name], None).key)

    def past_pain(self, dice: Dice, rules: Rules, state: State) -> tuple[State, bool]:
        """The state after any save against pain, and whether the attack is made."""
        free = any(swing.attack.legendary or swing.attack.reaction for swing, _ in _planned(self, rules, state))
        return pain.before_acting(dice, rules, state, self.name, self._situation, "free" if free else "action")

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        plan = _planned(self, rules, state)
        on_death = plan[0][0].attack.on_death if plan else False
        attacker = state[self.name] if on_death else state.living(self.name)
        if not dice.replaying:
            state.living(self.target)
        for swing, (name, *_) in plan:
            if (
                swing.attack.to_hit is not None
                and state[name].ac is None
                and not (state[name].masked or state[name].dead)
            ):
                raise Refusal(NO_AC, name=name)
        made = list(dict.fromkeys(swing.attack for swing, _ in plan))
        if not on_death:
            state, goes_on = self.past_pain(dice, rules, state)
            if not goes_on:
                return state
            attacker = state[self.name]
        for attack in made:
            attacker = _out_of_turn(dice, rules, limited_uses.use(dice, attacker, attack), attack)
            if attack.note:
                dice.tell(BY_HAND, self.name, attack=attack.name, note=attack.note)
        before, state = state, state.put(attacker)
        runs = groupby(enumerate(plan), lambda each: (each[1][0].attack.to_hit is None, each[1][1]))
        for (is_area, names), run in runs:
            swings, unhurt = tuple((place, swing) for place, (swing, _) in run), state
            if is_area:
                for _, swing in swings:
                    dice.tell(USES, self.name, attack=swing.attack.name)
                    blow = dice.step(roll_blow, rules, swing, False)
                    state = land_on_all(dice, rules, state, blow, names, swing.theirs)
            elif not state[names[0]].masked and dice.follows(names[0]):
                spares = before[names[0]].conscious and not self.merciless
                if has_a_say(rules, state[self.name]):
                    state = _strike_in_turn(dice, rules, state, self.name, names[0], swings, spares)
                else:
                    state = state.put(_strike_all(dice, rules, state[names[0]], swings, spares))
                state = replace(state, characters=end_unheld(dice, rules, state.characters))
            if food := max(swing.attack.feeds_on for _, swing in swings):
                state = _fed(dice, rules, state, self.name, food, [unhurt[name] for name in names])
        return with_the_felled(dice, rules, before, state, self.name)

    @property
    def _situation(self) -> Situation:
        return Situation(self.advantage, self.disadvantage, self.bonus, self.for_, self.using)

    def plan(self, rules: Rules, state: State) -> list[Aimed]:
        """Each thing that is done, in order. An attack roll has one target, and anything else has them all."""
        attacker, targets = state[self.name], [state[name].name for name in (self.target, *self.also, *self.then)]
        title, made = self._made(attacker)
        rolls = sum(attack.to_hit is not None for attack in made)
        if rolls == len(made) < len(targets):
            raise Refusal(TOO_MANY_TARGETS, attack=title, rolls=rolls)
        if self.cover and self.cover not in rules.effects:
            raise Refusal(NO_COVER, key=self.cover)
        plan, waiting = [], iter(targets)
        for attack in made:
            names = tuple(targets) if attack.to_hit is None else (next(waiting, targets[-1]),)
            own, theirs = self._situations(rules, attack, [state[name] for name in names])
            swing = replace(swing_of(rules, attacker, attack, own), theirs=theirs, past_defences=self.past_defences)
            if not self.spells_out:  # only now, since a swing works a weapon's figures out anew
                swing = replace(swing, attack=self._with_figures(swing.attack))
            # What counts for one hit is for the first target, so that no target's odds hang on another's dice.
            plan.append((swing if names[0] == targets[0] else _spent(rules, swing), names))
        return plan

    def _made(self, attacker: Character) -> tuple[Text, list[attacks.Attack]]:
        if self.spells_out:
            return TYPED, [self.spelt_out("", TYPED)]
        chosen = find_attack(attacker, self.with_)
        made = attacker.attacks_in(chosen, self.ranged)
        if self.to_hit is not None and all(each.to_hit is None for each in made):
            raise Refusal(HAS_NO_ROLL, attack=chosen.name).at("to_hit")
        return chosen.name, list(map(self._with_additions, made))

    def _with_figures(self, attack: attacks.Attack) -> attacks.Attack:
        """What is typed stands for its bonus and for the first part of its damage. The rest of it stays."""
        if self.to_hit is not None and attack.to_hit is not None:
            attack = replace(attack, to_hit=self.to_hit)
        if not (self.damage or self.type):
            return attack
        hurting = next((rider for rider in attack.riders if rider.damage), None)
        if attack.damage or not hurting:
            return replace(attack, damage=self._in_place_of(attack.damage))
        changed = replace(hurting, damage=self._in_place_of(hurting.damage))
        return replace(attack, riders=tuple(changed if rider is hurting else rider for rider in attack.riders))

    def _in_place_of(self, parts: tuple[attacks.Damage, ...]) -> tuple[attacks.Damage, ...]:
        if not parts:
            if not (self.damage and self.type):
                raise Malformed(DAMAGE_AND_TYPE)
            return (attacks.Damage(self.damage, self.type),)
        first = attacks.Damage(self.damage, parts[0].type) if self.damage else parts[0]
        return replace(first, type=self.type or first.type), *parts[1:]

    def _with_additions(self, attack: attacks.Attack) -> attacks.Attack:
        damage, riders = self.additions(attack.to_hit is not None)
        qualities = tuple(dict.fromkeys(attack.qualities + self.qualities))
        return replace(attack, damage=attack.damage + damage, riders=attack.riders + riders, qualities=qualities)

    def _situations(
        self, rules: Rules, attack: attacks.Attack, targets: list[Character]
    ) -> tuple[Situation, Situation]:
        """The attacker's and the targets'. Unless `--for` says whose they are, edges go to the first d20 rolled."""
        given, cover = self._situation, (self.cover,) if self.cover else ()
        if attack.to_hit is None:
            return PLAIN, replace(given, using=given.using + cover)
        offered = {offer.key for target in targets for offer in in_force(rules, target).offers}
        named = any(target.name in self.for_ for target in targets)
        # What can help either side, such as a rage, is the attacker's.
        theirs = (key for key in self.using if named or key in offered or not is_offensive(rules, key))
        return given, replace(given if named else PLAIN, using=(*theirs, *cover))

    def again(self, replay: Replay) -> Self:
        """The first attack on the sheet may now be another."""
        if self.with_ or self.spells_out or self.name not in replay.now:
            return self
        meant = find_attack(replay.before[self.name], None)
        return self if replay.now[self.name].attacks[:1] == (meant,) else replace(self, with_=meant.key)

    def actor(self, state: State) -> str | None:
        return None if self.past_defences else self.name

    @classmethod
    def off_limits(cls, state: State, character: str) -> frozenset[str]:
        return others_attacks(state, character)


# Exact dice play one attack thousands of times.
_planned = lru_cache(maxsize=8)(Attack.plan)


def _out_of_turn(dice: Dice, rules: Rules, attacker: Character, attack: attacks.Attack) -> Character:
    """Once they have paid the reaction or the legendary actions that it takes."""
    if attack.reaction:
        if not can_react(rules, attacker):
            dice.forbid(NO_REACTION, name=attacker.name, attack=attack.name)
        return replace(attacker, reaction=False)
    # A monster that was summoned before they were counted has none to spend.
    if not attack.legendary or all(each.key != uses.LEGENDARY_ACTIONS for each in attacker.uses):
        return attacker
    if uses.left(attacker, uses.LEGENDARY_ACTIONS) < attack.legendary:
        dice.forbid(NO_LEGENDARY_ACTIONS, name=attacker.name, attack=attack.name)
    return counting.spend(dice, rules, attacker, uses.LEGENDARY_ACTIONS, attack.legendary)


def _fed(dice: Dice, rules: Rules, state: State, name: str, food: str, victims: list[Character]) -> State:
    """`victims` are as they were before the attack."""

    def of(c: Character) -> int:
        return c.hp + c.temp_hp if food == "hp" else max_hp(rules, c)

    taken = sum(max(of(each) - of(state[each.name]), 0) for each in victims)
    if not taken or state[name].dead:
        return state
    return state.put(healing.heal(dice, rules, state[name], taken, "any", ()))


def _spent(rules: Rules, swing: Swing) -> Swing:
    """Without whatever counts for one hit, such as Sneak Attack."""
    using = tuple(key for key in swing.situation.using if not (key in rules.effects and rules.effects[key].once))
    return replace(swing, situation=replace(swing.situation, using=using))


def _strike_in_turn(
    dice: Dice, rules: Rules, state: State, attacker: str, name: str, swings: tuple[Numbered, ...], spares: bool
) -> State:
    """As `_strike_all`, for an attacker whom their own attacks may change."""
    landed = False
    for place, swing in swings:
        state = replace(state, characters=dispatch(dice, rules, state.characters))
        if not _passed_over(dice, state[name], swing, spares):
            with dice.about(Subject(topic=str(place or ""))):
                state, hit = strike(dice, rules, state, attacker, name, _spent(rules, swing) if landed else swing)
            landed |= hit
    return state


def _passed_over(dice: Dice, target: Character, swing: Swing, spares: bool) -> bool:
    if target.dead:
        dice.tell(ALREADY_DEAD, target.name)
    elif spares and not target.conscious:
        dice.tell(SPARED, target.name, attack=swing.attack.name)
    return target.dead or (spares and not target.conscious)


def _strike_all(dice: Dice, rules: Rules, target: Character, swings: tuple[Numbered, ...], spares: bool) -> Character:
    later = tuple((place, _spent(rules, swing)) for place, swing in swings)
    landed = False
    while not landed and swings[1:] != later[1:]:
        target, landed = dice.step(_try_to_strike, rules, target, swings[0], spares)
        swings, later = swings[1:], later[1:]
    return dice.fold(_strike, rules, target, later if landed else swings, spares)


def _strike(dice: Dice, rules: Rules, target: Character, numbered: Numbered, spares: bool) -> Character:
    return _try_to_strike(dice, rules, target, numbered, spares)[0]


def _try_to_strike(
    dice: Dice, rules: Rules, target: Character, numbered: Numbered, spares: bool
) -> tuple[Character, bool]:
    """The target afterwards, and whether the attack landed."""
    place, swing = numbered
    # All that one attack sets off comes before the next: the table's own rules, and the end of a dropped spell.
    [target] = dispatch(dice, rules, (target,))
    if _passed_over(dice, target, swing, spares):
        return target, False
    # Each attack keeps its own faces, should an amendment make an earlier one miss.
    with dice.about(Subject(topic=str(place or ""))):
        struck = swing.run(dice, Scope(rules, target, Moment("called")))
    return struck.target, struck.margin >= 0

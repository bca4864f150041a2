"""Putting attacks on a sheet, and taking them off."""

from typing import Annotated, TypeVar

from msgspec.structs import replace

from feldsher.core.commands import Verb, arg, flag
from feldsher.core.common_fields import SET, Who
from feldsher.core.field_types import Number
from feldsher.dice import Dice
from feldsher.games.dnd5e.actions.attack_fields import ATTACK, ATTACK_NAME, AttackFields, find_attack, others_attacks
from feldsher.games.dnd5e.actions.fields import Personal
from feldsher.games.dnd5e.masking import guarded
from feldsher.games.dnd5e.model.attacks import Attack, Multiattack
from feldsher.games.dnd5e.model.character import Character, State
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.text import Malformed, Refusal, Text, as_text, fold

MOST_ATTACKS = 40
LONGEST_MULTIATTACK = 12

TOO_MANY = Text(
    "A sheet holds at most {most} attacks. Take some off with “disarm”.",
    "В листе помещается не больше {most} атак. Уберите лишние командой «разоружить».",
)
ONLY_OF = Text(
    "A multiattack is up to {most} single attacks that are on the sheet already, each named with --of, and has no "
    "figures of its own.",
    "Мультиатака состоит из обычных атак, уже вписанных в лист (до {most}, каждая после слова «из»), и своих чисел у "
    "неё нет.",
)

A = TypeVar("A", Attack, Multiattack)


class Arm(AttackFields, frozen=True, kw_only=True):
    verb = Verb(
        "arm",
        "вооружить",
        "party",
        Text("Put an attack on a sheet, or change one", "Вписать атаку в лист или изменить её"),
        Text(
            "arm Bor Greataxe --to-hit 7 --damage 1d12+4 --type slashing\n"
            "arm Bor Multiattack --of greataxe --of greataxe\n"
            "arm Mia Fireball --damage 8d6 --type fire --save dex --dc 14 --spell",
            "вооружить Бор Секира попадание 7 урон 1к12+4 рубящий\n"
            "вооружить Бор Мультиатака из секира из секира\n"
            "вооружить Мия «Огненный шар» урон 8к6 огонь спасбросок ловкость сл 14 заклинание",
        ),
    )
    untold = True
    main_fields = ("to_hit", "ranged", "damage", "type", "save", "dc", "of")
    played_by = "name"
    name: Who
    title: Annotated[str, arg(ATTACK_NAME, "название", "what the attack is called", "название атаки")]
    recharge: Annotated[
        int | None,
        flag(Number(2, 6), "перезарядка", "it comes back on this face of a d6", "с какой грани к6 перезаряжается"),
    ] = None
    uses: Annotated[
        int | None, flag(Number(1, 20), "раз", "its uses between long rests", "сколько раз до продолжительного отдыха")
    ] = None
    of: Annotated[
        tuple[str, ...], flag(ATTACK, "из", "an attack of a multiattack, in order", "очередная атака мультиатаки")
    ] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        figures = self.to_hit is not None or self.damage or self.save or self.plus or self.effect or self.qualities
        if self.of and (figures or self.recharge or self.uses or len(self.of) > LONGEST_MULTIATTACK):
            raise Malformed(ONLY_OF, most=LONGEST_MULTIATTACK)

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        owner = state[self.name]
        key, name = self._named(owner)
        if self.of:
            parts = [find_attack(owner, typed) for typed in self.of]
            if any(isinstance(part, Multiattack) or part.key == key for part in parts):
                raise Refusal(ONLY_OF, most=LONGEST_MULTIATTACK)
            whole = Multiattack(key=key, name=name, attacks=tuple(part.key for part in parts), ranged=self.ranged)
            owner = owner if any(m.key == key for m in owner.multiattacks) else _without(owner, key)
            owner = replace(owner, multiattacks=_with(owner.multiattacks, whole))
        else:
            attack = replace(self.spelt_out(key, name), recharge=self.recharge or 0, uses=self.uses or 0)
            others = tuple(each for each in owner.multiattacks if each.key != key)
            owner = replace(owner, attacks=_with(owner.attacks, attack), multiattacks=others)
        if len(owner.actions) > MOST_ATTACKS:
            raise Refusal(TOO_MANY, most=MOST_ATTACKS)
        dice.tell(guarded(rules, owner, SET), self.name)
        return state.put(owner)

    def _named(self, owner: Character) -> tuple[str, Text]:
        """One that is on the sheet already keeps its key and its name in both languages."""
        for each in (*owner.actions, Multiattack(attacks=())):
            if fold(self.title) in (each.key, fold(each.name.en), fold(each.name.ru)):
                return each.key, each.name
        return fold(self.title).replace(" ", "-"), as_text(self.title)


class Disarm(Personal, frozen=True, kw_only=True):
    verb = Verb(
        "disarm",
        "разоружить",
        "party",
        Text("Take an attack off a sheet", "Убрать атаку из листа"),
        Text("disarm Bor greataxe", "разоружить Бор секира"),
    )
    untold = True
    attack: Annotated[str, arg(ATTACK, "атака", "the attack", "какую атаку")]

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        owner = state[self.name]
        dice.tell(guarded(rules, owner, SET), self.name)
        return state.put(_without(owner, find_attack(owner, self.attack).key))

    @classmethod
    def off_limits(cls, state: State, character: str) -> frozenset[str]:
        return others_attacks(state, character)


def _with(listed: tuple[A, ...], new: A) -> tuple[A, ...]:
    return tuple(({each.key: each for each in listed} | {new.key: new}).values())


def _without(owner: Character, key: str) -> Character:
    shortened = (replace(m, attacks=tuple(each for each in m.attacks if each != key)) for m in owner.multiattacks)
    return replace(
        owner,
        attacks=tuple(attack for attack in owner.attacks if attack.key != key),
        multiattacks=tuple(each for each in shortened if each.attacks and each.key != key),
    )

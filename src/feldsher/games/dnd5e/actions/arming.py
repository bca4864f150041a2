"""Putting attacks on a sheet, and taking them off."""

from typing import Annotated, TypeVar

from msgspec.structs import replace

from feldsher.core.commands import Verb, arg, flag
from feldsher.core.common_fields import SET, Who
from feldsher.core.effects.definitions import vocabulary
from feldsher.core.field_types import Number, RulesAndState, Words, suggestion
from feldsher.dice import Dice
from feldsher.games.dnd5e.actions.attack_fields import ATTACK, ATTACK_NAME, AttackFields, find_attack, others_attacks
from feldsher.games.dnd5e.actions.fields import Personal
from feldsher.games.dnd5e.masking import guarded
from feldsher.games.dnd5e.model import weapons
from feldsher.games.dnd5e.model.attacks import Attack, Multiattack
from feldsher.games.dnd5e.model.character import Character, State
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.text import Malformed, Refusal, Term, Text, as_text, fold

MOST_ATTACKS = 40
LONGEST_MULTIATTACK = 12

TOO_MANY = Text(
    "A sheet holds at most {most} attacks. Take some off⟨ with “disarm”⟩.",
    "В листе помещается не больше {most} атак. Уберите лишние⟨ командой «разоружить»⟩.",
)
ONLY_OF = Text(
    "A multiattack is up to {most} single attacks that are on the sheet already, each named with --of, and has no "
    "figures of its own.",
    "Мультиатака состоит из обычных атак, уже вписанных в лист (до {most}, каждая после слова «из»), и своих чисел у "
    "неё нет.",
)

NO_SUCH_WEAPON = Text(
    "No weapon is listed as “{typed}”.{hint} Any other attack needs --to-hit, or else --save with --dc.",
    "Оружия «{typed}» в списке нет.{hint} Для другой атаки нужен бонус («попадание 5») или спасбросок "
    "(«спасбросок ловкость сл 15»).",
)
MAGIC_OF_NO_WEAPON = Text(
    "--magic is for a listed weapon. Typed figures already include any bonus.",
    "«магия» указывается у оружия из списка. В числа, введённые вручную, бонус уже входит.",
)
A = TypeVar("A", Attack, Multiattack)


class _Title(Words):
    def likely(self, world: RulesAndState) -> dict[str, list[Term]]:
        return {"": list(vocabulary(world.rules.weapons))}


class Arm(AttackFields, frozen=True, kw_only=True):
    verb = Verb(
        "arm",
        "вооружить",
        "party",
        Text("Put an attack on a sheet, or change one", "Вписать атаку в лист или изменить её"),
        Text(
            "arm Bor longsword --magic 1\narm Bor Greataxe --to-hit 7 --damage 1d12+4 --type slashing\n"
            "arm Bor Multiattack --of greataxe --of greataxe\n"
            "arm Mia Fireball --damage 8d6 --type fire --save dex --dc 14 --spell",
            "вооружить Бор «длинный меч» магия 1\nвооружить Бор Секира попадание 7 урон 1к12+4 рубящий\n"
            "вооружить Бор Мультиатака из секира из секира\n"
            "вооружить Мия «Огненный шар» урон 8к6 огонь спасбросок ловкость сл 14 заклинание",
        ),
    )
    untold = True
    main_fields = ("magic", "to_hit", "ranged", "damage", "type", "save", "dc", "of")
    played_by = "name"
    name: Who
    title: Annotated[str, arg(_Title(ATTACK_NAME.most), "название", "what the attack is called", "название атаки")]
    recharge: Annotated[
        int | None,
        flag(Number(2, 6), "перезарядка", "it comes back on this face of a d6", "с какой грани к6 перезаряжается"),
    ] = None
    uses: Annotated[
        int | None, flag(Number(1, 20), "раз", "its uses between long rests", "сколько раз до продолжительного отдыха")
    ] = None
    magic: Annotated[
        int | None, flag(Number(1, 5), "магия", "a listed weapon's magic bonus", "магический бонус оружия из списка")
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
        if weapon := self._listed(rules):
            for attack in weapons.attacks_with(rules, weapon, self.magic or 0):
                qualities = tuple(dict.fromkeys(attack.qualities + self.qualities))
                owner = replace(owner, attacks=_with(owner.attacks, replace(attack, qualities=qualities)))
        elif self.of:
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
        owner = _refreshed(rules, owner)
        if len(owner.actions) > MOST_ATTACKS:
            raise Refusal(TOO_MANY, most=MOST_ATTACKS)
        dice.tell(guarded(rules, owner, SET), self.name)
        return state.put(owner)

    def _listed(self, rules: Rules) -> str | None:
        """The weapon of the rules that is meant, if no figures are given."""
        if self.to_hit is not None or self.damage or self.save or self.of or self.plus or self.effect:
            if self.magic:
                raise Malformed(MAGIC_OF_NO_WEAPON)
            return None
        known = vocabulary(rules.weapons)
        if key := known.find(self.title):
            return key
        raise Malformed(NO_SUCH_WEAPON, typed=self.title, hint=suggestion(self.title, known.spellings()))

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
        return state.put(_refreshed(rules, _without(owner, find_attack(owner, self.attack).key)))

    @classmethod
    def off_limits(cls, state: State, character: str) -> frozenset[str]:
        return others_attacks(state, character)


def _refreshed(rules: Rules, owner: Character) -> Character:
    if not (owner.classes or any(each.weapon for each in owner.attacks)):
        return owner
    from feldsher.games.dnd5e.powers import features  # only such a sheet pays for this import

    return features.refreshed(rules, owner)


def _with(listed: tuple[A, ...], new: A) -> tuple[A, ...]:
    return tuple(({each.key: each for each in listed} | {new.key: new}).values())


def _without(owner: Character, key: str) -> Character:
    shortened = (replace(m, attacks=tuple(each for each in m.attacks if each != key)) for m in owner.multiattacks)
    return replace(
        owner,
        attacks=tuple(attack for attack in owner.attacks if attack.key != key),
        multiattacks=tuple(each for each in shortened if each.attacks and each.key != key),
    )

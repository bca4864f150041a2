"""Every d20 is rolled here, where its kind is known, so that what is in force on the roller bears on it."""

from collections import Counter
from functools import lru_cache

from msgspec import Struct

from feldsher.core.effects.definitions import name_of
from feldsher.core.effects.values import signed
from feldsher.dice import Dice
from feldsher.games.dnd5e.effects.in_force import UNTOUCHED, InForce, Offer, OnRoll, in_force
from feldsher.games.dnd5e.effects.wording import of_mechanics
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.roll_kinds import RollKind
from feldsher.games.dnd5e.model.terms import EDGES
from feldsher.text import Lang, Phrase, Text, joined

NO_CAUSE = Text("", "")
ROLLS_AGAIN = Phrase("{why}: {faces}, rolled again ({causes})", "{why}: {faces}, переброс ({causes})", "U4")
RAISED = Phrase("“{cause}” raises the roll by {lift}", "«{cause}» повышает бросок на {lift}", "U4")


class Situation(Struct, frozen=True, cache_hash=True):
    """What the table says of this action's rolls."""

    advantage: bool = False
    disadvantage: bool = False
    bonus: str | None = None
    # Whose rolls it touches; everyone's, if nobody is named.
    whose: tuple[str, ...] = ()
    # Effects and circumstances that count for these rolls alone.
    using: tuple[str, ...] = ()

    def of(self, name: str) -> "Situation":
        return PLAIN if self.whose and name not in self.whose else self


PLAIN = Situation()


class D20(Struct, frozen=True):
    # The face that counts; 0 for a roll that failed with no die.
    face: int
    modifier: int
    bonus: int
    edge: str | None
    # What follows the roll's name: " with disadvantage (Heart out of step)". Empty if no effect bore on it.
    how: Text = NO_CAUSE
    # The effects that make it a critical should it hit.
    critical: tuple[Text, ...] = ()

    @property
    def total(self) -> int:
        return self.face + self.modifier + self.bonus

    def margin(self, dc: int) -> int:
        """0 or more is a success."""
        return self.total - dc if self.face else -1

    def say(self, lang: Lang) -> str:
        """What follows the faces. A bonus may have faces of its own, so with one the whole sum is written out."""
        added = "".join(f" {part:+}" for part in (self.modifier, self.bonus) if part)
        kept = f" → {self.face}" if self.bonus or (self.edge and not added) else ""
        return f"{kept}{added} = {self.total}".replace("-", "−") if added else kept


def roll_d20(
    dice: Dice,
    rules: Rules,
    roller: Character | str,
    kind: RollKind,
    modifier: int,
    situation: Situation = PLAIN,
    edge: str | None = None,
    against: InForce | None = None,
) -> D20:
    """The d20, then the dice of each effect's bonus in the order gained, then the situation's.

    `roller` is only a name to record the roll under if whoever rolls has no sheet. `edge` is an advantage or a
    disadvantage that the rule itself gives. `against` is what is in force on the target of an attack.
    """
    who = roller if isinstance(roller, str) else roller.name
    situation = situation.of(who)
    own = UNTOUCHED if isinstance(roller, str) else _on_own_roll(rules, roller, kind, situation)
    creature = "" if isinstance(roller, str) else roller.kind
    theirs = against.on_roll(kind.tags | {"incoming", creature}) if against else UNTOUCHED
    on = own if theirs is UNTOUCHED else _both(own, theirs)
    up = bool(situation.advantage or edge == "advantage" or on.advantage)
    up = up and not (against and against.denying("attackers-advantage"))
    down = bool(situation.disadvantage or edge == "disadvantage" or on.disadvantage)
    edge, how = None if up == down else "advantage" if up else "disadvantage", NO_CAUSE
    if on is not UNTOUCHED:
        how = _how(on, edge)
        dice.cite(who, kind.why, how)
        mention(dice, rules, who, on.offers)
    if on.fails:
        return D20(0, 0, 0, None, how)
    face = dice.d20(who, kind.why, up - down)
    if face == 1 and on.rerolls:
        dice.tell(ROLLS_AGAIN, who, why=kind.why, causes=on.rerolls)
        # With advantage both were 1s, and one is rolled again. With disadvantage the other die is not known.
        face = dice.d20(who, kind.why, min(up - down, 0))
    bonus = dice.step(_bonuses, rules, who, on, situation.bonus) if on.bonuses or situation.bonus else 0
    if on.least_faces or on.least_totals:
        bonus += _raised(dice, who, on, face, face + modifier + bonus)
    return D20(face, modifier, bonus, edge, how, on.critical)


def _on_own_roll(rules: Rules, roller: Character, kind: RollKind, situation: Situation) -> OnRoll:
    force = in_force(rules, roller, situation.using)
    return force.on_roll(roller.with_training(kind.tags)) if force.causes or force.offers else UNTOUCHED


def _raised(dice: Dice, who: str, on: OnRoll, face: int, total: int) -> int:
    """By how much the highest floor lifts the total."""
    lifts = [(name, least - face) for name, least in on.least_faces]
    lifts += [(name, least - total) for name, least in on.least_totals]
    cause, lift = max(lifts, key=lambda each: each[1])
    if lift > 0:
        dice.tell(RAISED, who, cause=cause, lift=lift)
    return max(lift, 0)


def _bonuses(dice: Dice, rules: Rules, who: str, on: OnRoll, typed: str | None) -> int:
    """One roll for exact dice, which then follow each sum and not each way to it."""
    amounts = [amount for _, amount in on.bonuses] + ([typed] if typed else [])
    return dice.fold(_plus, rules, 0, amounts, who)


def _plus(dice: Dice, rules: Rules, total: int, amount: str, who: str) -> int:
    return total + dice.formula(who, say.BONUS_ROLL, amount)


def against_dc(
    dice: Dice,
    rules: Rules,
    roller: Character | str,
    kind: RollKind,
    modifier: int,
    dc: int,
    situation: Situation,
    clause: str,
    routine: bool = True,
) -> D20:
    """Roll against a DC and say so."""
    who = roller if isinstance(roller, str) else roller.name
    roll = roll_d20(dice, rules, roller, kind, modifier, situation)
    if not roll.face:
        dice.tell(say.FAILS_OUTRIGHT, who, why=kind.why, how=roll.how)
    elif dice.heard:
        dice.tell(say.against_dc(clause, roll.total >= dc, routine), who, why=kind.why, how=roll.how, sum=roll, dc=dc)
    return roll


def mention(dice: Dice, rules: Rules, who: str, offers: tuple[Offer, ...]) -> None:
    """Say what was not counted, because only the table knows whether it should be."""
    for offer in offers if dice.heard else ():
        when, changes = name_of(rules.effects, offer.key), of_mechanics(rules, offer.cause.changes)
        dice.offer(offer.key, when)
        dice.tell(say.NOT_COUNTED, who, cause=offer.cause.name, when=when, changes=changes, offer=offer.key)


def _both(own: OnRoll, theirs: OnRoll) -> OnRoll:
    return OnRoll(*(getattr(own, part) + getattr(theirs, part) for part in OnRoll.__struct_fields__))


@lru_cache(maxsize=256)
def _how(on: OnRoll, edge: str | None) -> Text:
    if on.fails:
        return say.BECAUSE.format(causes=on.fails)
    edges = [*on.advantage, *on.disadvantage]
    causes = [joined(edges) if edge else say.EDGES_CANCEL.format(causes=edges)] if edges else []
    for (name, amount), times in Counter(on.bonuses).items():
        causes.append(joined([name, " ", signed(amount), f" ×{times}" if times > 1 else ""], ""))
    named = joined(["", EDGES[edge]], " ") if edge else ""
    return joined([named, say.BECAUSE.format(causes=joined(causes, "; "))], "") if causes else NO_CAUSE

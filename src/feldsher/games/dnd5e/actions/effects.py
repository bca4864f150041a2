"""Putting effects and injuries on, and taking them off."""

from contextlib import suppress
from typing import Annotated, Self

from msgspec.structs import replace

from feldsher.core.access import ANYTHING, Access
from feldsher.core.commands import Action, Replay, Saying, Verb, arg, flag
from feldsher.core.common_fields import Who, pick
from feldsher.core.effects import holding
from feldsher.core.effects.definitions import is_quiet
from feldsher.core.effects.fields import EFFECT, GiveEffect, effect_verb
from feldsher.core.effects.lifting import LiftEffect, lift_verb
from feldsher.core.field_types import AMOUNT, NAME, SWITCH, TEXT, Number, Words, is_whole
from feldsher.core.lasting import CASTERS_NEXT_END, Casting
from feldsher.core.settings import wording
from feldsher.dice import Dice
from feldsher.dice.ranges import read_ranges
from feldsher.games.dnd5e.actions.fields import ABILITY, DC, SAVE, SPELL_LEVEL, DamageType, hero
from feldsher.games.dnd5e.combat.steps import DRAIN, GAIN, drained
from feldsher.games.dnd5e.d20 import PLAIN
from feldsher.games.dnd5e.effects.holders import CONCENTRATING, GRAPPLED, hangs_on, holds_on
from feldsher.games.dnd5e.health import lifecycle, recovery, severity
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.character import Character, Injury, State
from feldsher.games.dnd5e.model.house_rules import Mend, Rules
from feldsher.games.dnd5e.model.roll_kinds import magic_tags
from feldsher.games.dnd5e.resisting import resists, saving_throw
from feldsher.text import Malformed, Refusal, Text, as_text

SAVE_AND_DC = Text(
    "A repeated save needs both its ability and its DC⟨, such as --save wis --dc 13⟩.",
    "Для повторного спасброска нужны и характеристика, и Сл⟨, например «спасбросок мудрость сл 13»⟩.",
)
CANNOT_GRAPPLE = Text("{name} is in no state to hold anyone.", "{name} сейчас никого не удержит.")
MAGIC_OF_NO_SAVE = Text(
    "--magical bears only on a repeated save, which --save and --dc give.",
    "«от магии» относится только к повторному спасброску, который задают слова «спасбросок» и «сл».",
)
NAME_OR_ROW = Text(
    "“injure” needs either --row, for a row of the table, or --name, for an injury of the GM's own.",
    "Команде «травма» нужна либо «строка» из таблицы, либо «название» для травмы, придуманной мастером.",
)


def which_injury(patient: Character, typed: str | None) -> int:
    if not patient.injuries:
        raise Refusal(say.NO_INJURIES, name=patient.name)
    return pick([injury.name for injury in patient.injuries], typed)


def same_injury(replay: Replay, name: str, typed: str | None) -> str | None:
    """What to type now for the injury that `typed` meant."""
    before, now = replay.before[name], replay.now[name]
    place = recovery.same_injury(before, which_injury(before, typed), now)
    with suppress(Refusal):
        if which_injury(now, typed) == place:
            return typed
    return str(place + 1)


def _concentrating_on(dice: Dice, rules: Rules, state: State, name: str, key: str) -> State:
    """The same spell on a further target joins the concentration, and another spell ends it."""
    state.living(name)
    if any(hangs_on(held, name) and held.key != key for c in state.characters for held in c.effects):
        state = lifecycle.without_concentration(dice, rules, state, name)
    if holding.find(state[name], CONCENTRATING):
        return state
    # With no bearers as yet, it ends at once should the spell take hold of nobody.
    fresh = replace(lifecycle.usual(rules, CONCENTRATING), bearers=())
    caster = lifecycle.gain(dice, rules, state[name], fresh)
    if not holding.find(caster, CONCENTRATING):
        raise Refusal(say.CANNOT_CONCENTRATE, name=name)
    return state.put(caster)


def _casting_of(rules: Rules, state: State, key: str, holder: str | None) -> tuple[str | None, Casting | None]:
    """Who concentrates on the spell of this key, if only one does or it is the `holder`, and how it was cast."""
    casters = [c for c in state.characters if holder in (None, c.name) and c.casting_of(CONCENTRATING).key == key]
    # Nobody who types `effect Bor bless` means a hidden enemy's, though they may mean its area.
    casters = [c for c in casters if holder or not c.hidden or c.casting_of(CONCENTRATING).stays]
    if len(casters) == 1:
        return casters[0].name, casters[0].casting_of(CONCENTRATING)
    # A plain condition has no time of its own, and may have any cause.
    if not (holder or rules.effects[key].lasts or rules.effects[key].rules):
        return None, None
    # An area that needs no concentration, or whose effect has another key, is known by what it has left already.
    left = (held for c in state.characters if not casters for held in c.effects)
    within = (held for held in left if held.casting and key in (held.key, held.casting.key))
    areas = {(h.held_by, h.casting) for h in within if h.casting and h.casting.stays and holder in (None, h.held_by)}
    return areas.pop() if len(areas) == 1 else (holder, None)


class Effect(GiveEffect, frozen=True, kw_only=True):
    verb = effect_verb(
        Text(
            "effect Bor rage\neffect Bor bless --also Mia --held-by Ada\neffect Mia poisoned --lasts 1h",
            "эффект Бор ярость\nэффект Бор благословение также Мия держит Ада\nэффект Мия отравление длится 1ч",
        )
    )
    level: Annotated[
        int | None,
        flag(
            Number(1, 20),
            "уровень степень ур",
            "of exhaustion, or of a spell",
            "степень истощения или уровень заклинания",
        ),
    ] = None
    held_by: Annotated[
        str | None,
        flag(NAME, "держит", "whose concentration it hangs on, or who grapples", "чья концентрация или чей захват"),
    ] = None
    save: Annotated[
        str | None,
        flag(
            ABILITY, "спасбросок спас", "a save that ends it, each turn", "спасбросок в конце хода, который его снимает"
        ),
    ] = None
    unless: Annotated[
        str | None,
        flag(SAVE, "если-не-спасётся", "a save that keeps it off", "спасбросок, который от него уберегает"),
    ] = None
    amount: Annotated[
        str | None, flag(AMOUNT, "величина", "how much, as of a drain", "сколько, например при иссушении")
    ] = None
    dc: Annotated[int | None, flag(DC, "сл", "the DC of that save", "Сл этого спасброска")] = None
    escape: Annotated[int | None, flag(DC, "вырваться", "the DC to break free", "Сл, чтобы вырваться")] = None
    magical: Annotated[
        bool, flag(SWITCH, "от-магии магия", "that save is against magic", "это спасбросок от магии")
    ] = False
    through_next_turn: Annotated[
        bool,
        flag(
            SWITCH,
            "по-следующий-ход",
            "until the end of the next turn of whoever is acting",
            "до конца следующего хода того, кто сейчас действует",
        ),
    ] = False
    # Who is acting, when that is known from a rule.
    giver: str | None = None

    def goes_unsaid(self, rules: Rules) -> bool:
        return is_quiet(rules.effects, self.key)

    def sent_by(self, name: str) -> Self:
        return replace(self, giver=name) if self.through_next_turn else self

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        gained = lifecycle.usual(rules, self.key, self.lasting(rules.effects))
        if self.through_next_turn:
            gained = lifecycle.timed_by(gained, self.giver or state.turn or self.name, CASTERS_NEXT_END)
        save, dc = self.save or gained.save, gained.dc if self.dc is None else self.dc
        if (save is None and not self.unless) != (dc is None):
            raise Refusal(SAVE_AND_DC)
        bearers = self.bearers(state)
        holder, casting = _casting_of(rules, state, self.key, self.held_by)
        gained = replace(gained, level=self.level, held_by=holder, casting=casting)
        gained = replace(gained, save=save, dc=dc if save else None, escape=self.escape or 0)
        if self.held_by and self.key == GRAPPLED:
            gained = replace(gained, grip=True)
            if not holds_on(rules, state.living(self.held_by), gained):
                raise Refusal(CANNOT_GRAPPLE, name=self.held_by)
        elif self.held_by and not casting:
            state = _concentrating_on(dice, rules, state, self.held_by, self.key)
        if save:
            gained = replace(gained, against=magic_tags(self.magical, spell=bool(self.held_by) and not gained.grip))
        for name in bearers:
            if self.key == CONCENTRATING and any(hangs_on(h, name) for c in state.characters for h in c.effects):
                state = lifecycle.without_concentration(dice, rules, state, name)
            if self.unless and not dice.follows(name):
                continue
            bearer, saved = self._resisting(dice, rules, state[name])
            if self.amount and not saved:
                why = GAIN if rules.effects[self.key].adds_hp else DRAIN
                gained = replace(gained, amount=drained(dice, name, self.amount, why))
            state = state.put(bearer if saved else lifecycle.gain(dice, rules, bearer, gained))
        return state

    def _resisting(self, dice: Dice, rules: Rules, bearer: Character) -> tuple[Character, bool]:
        if not self.unless or self.dc is None:
            return bearer, False
        roll = saving_throw(self.unless, (*magic_tags(self.magical, spell=False), self.key), "E4")
        return resists(dice, rules, bearer, roll, self.dc, PLAIN)

    def access(self, rules: Rules) -> Access:
        if self.unless or self.amount:
            return super().access(rules) | Access(changes=frozenset({ANYTHING}))
        adds_hp = rules.effects[self.key].adds_hp
        return super().access(rules) | Access(changes=frozenset({"hp"} if adds_hp else ()))

    def caveats(self) -> tuple[Text, ...]:
        return (MAGIC_OF_NO_SAVE,) if self.magical and not (self.save or self.unless) else ()

    def actor(self, state: State) -> str | None:
        return super().actor(state) if self.held_by in (None, self.name) else None


class Injure(Action, frozen=True, kw_only=True):
    verb = Verb(
        "injure",
        "травма травмировать",
        "care",
        Text(
            "Give an injury from the table, or one of the GM's own", "Выдать травму из таблицы или придуманную мастером"
        ),
        Text(
            'injure Bor fire --row 12\ninjure Bor fire --name "Burnt palm" --pain 10 --days 5',
            "травма Бор огонь строка 12\nтравма Бор огонь название «Обожжённая ладонь» боль 10 дней 5",
        ),
    )
    sayings = (Saying("an injury: {type}, row {row}", "травма: {type}, строка {row}", row=Number(1, 100)),)
    who: Who
    type: DamageType
    row: Annotated[
        str | None,
        flag(Words(200), "строка", "a row of the table: a total or a name", "строка таблицы: итог броска или название"),
    ] = None
    name: Annotated[
        str | None, flag(Words(100), "название", "what the GM's own is called", "как называется своя травма")
    ] = None
    effect: Annotated[str | None, flag(TEXT, "эффект", "what it does", "что она делает")] = None
    pain: Annotated[
        int | None, flag(Number(1, 40), "боль", "the DC of the save to act", "Сл спасброска, чтобы действовать")
    ] = None
    days: Annotated[
        int | None, flag(Number(1, 3650), "дней дни", "days until it mends by itself", "за сколько дней заживёт сама")
    ] = None
    magic: Annotated[
        int | None,
        flag(
            SPELL_LEVEL,
            "магия",
            "the lowest spell level that mends it",
            "наименьший уровень заклинания, которое её лечит",
        ),
    ] = None

    def __post_init__(self) -> None:
        if (self.row is None) == (self.name is None):
            raise Malformed(NAME_OR_ROW)

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        injury = self._of_row(rules, self.row) if self.row else Injury(type=self.type, name=as_text(self.name or ""))
        typed = {key: value for key, value in (("days", self.days), ("magic", self.magic)) if value is not None}
        mend: Mend = replace(injury.mend, **typed)
        effect = as_text(self.effect) if self.effect else injury.effect
        injury = replace(injury, effect=effect, pain=self.pain or injury.pain, mend=mend)
        injury = replace(injury, maiming=None) if typed else injury
        return state.put(recovery.suffer(dice, rules, hero(state, self.who), injury))

    def _of_row(self, rules: Rules, typed: str) -> Injury:
        if is_whole(typed):
            return severity.injury_at(rules, self.type, max(Number(-50, 1000).read(typed, None), 1), None)
        rows = rules.injuries[self.type]
        row = rows[pick([wording(row.name) for row in rows], typed)]
        return severity.injury_at(rules, self.type, max(read_ranges(row.roll)[0].start, 1), None)


class Lift(LiftEffect[Rules, Character], frozen=True, kw_only=True):
    verb = lift_verb(
        Text("Take an injury or an effect away", "Снять травму или эффект"),
        Text("lift Bor 2\nlift Bor poisoned", "снять Бор 2\nснять Бор отравление"),
    )
    sayings = (Saying("lift the effect {injury}", "снять эффект {injury}", injury=EFFECT),)
    name: Who
    injury: Annotated[
        str | None,
        arg(TEXT, "травма", "an effect, or an injury's number or name", "эффект либо номер или название травмы"),
    ] = None
    one_level: Annotated[
        bool, flag(SWITCH, "одну-степень", "only one level of the effect", "только одну степень эффекта")
    ] = False

    def ailments(self, character: Character) -> list[Text]:
        return [injury.name for injury in character.injuries]

    def same_ailment(self, replay: Replay) -> Self:
        return self.of(same_injury(replay, self.name, self.injury))

    def without_ailment(self, dice: Dice, character: Character, place: int) -> Character:
        return recovery.lift(dice, character, place)

    def without_effect(self, dice: Dice, rules: Rules, character: Character, key: str, why: Text) -> Character:
        if self.one_level and (had := holding.find(character, key)) and (had.level or 1) > 1:
            return lifecycle.settle(dice, rules, lifecycle.ease(dice, rules, character, had))
        return lifecycle.end(dice, rules, character, lambda held: held.key == key, why)

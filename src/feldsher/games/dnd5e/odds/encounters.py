"""The party against monsters of the bestiary."""

from collections.abc import Sequence
from itertools import cycle
from typing import Annotated, ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.automation.scope import access_of, every_step
from feldsher.core.commands import Verb, arg, flag
from feldsher.core.field_types import NAMES, SWITCH, Number, RulesAndState, Words, quoted
from feldsher.core.game_odds import OddsQuestion
from feldsher.core.lookups import Searched
from feldsher.core.odds_results import Section
from feldsher.core.world import World
from feldsher.dice import Dice
from feldsher.dice.chances.budget import Budget
from feldsher.games.dnd5e.actions import fields
from feldsher.games.dnd5e.actions.attack_fields import find_attack
from feldsher.games.dnd5e.bestiary.finding import KIND
from feldsher.games.dnd5e.combat.attacking import NO_AC, Swing, aim, may_answer, roll_blow, swing_of
from feldsher.games.dnd5e.combat.blows import Blow, Impact, suffer
from feldsher.games.dnd5e.combat.steps import Damage
from feldsher.games.dnd5e.d20 import PLAIN
from feldsher.games.dnd5e.model.attacks import Attack, Multiattack
from feldsher.games.dnd5e.model.character import Character, Company, StatBlock
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.odds import outlooks, scripts
from feldsher.games.dnd5e.odds.rule_access import acting_in_fights, seeing_in_fights
from feldsher.games.dnd5e.odds.scripts import ScriptMoment
from feldsher.text import Lang, Refusal, Term, Text, TypingHint, Vocabulary

HOW_MANY = Number(1, 100)
# An estimate follows at once when counting is given up, so a GM is better served by a short try than by a long one.
SHARE_OF_BUDGET = 0.2
# A party of up to so many heroes, each with up to these HP and facing up to so many attacks, is always exact.
ALWAYS_EXACT = ((6, 100, 6), (1, 10, 15))
_TIMES_THE_BUDGET, _TIMES_IF_BOUNDLESS = 40, 6

NO_HEROES = Text(
    "There is nobody to fight: this needs a D&D campaign with a living hero. “help add” shows how to add one.",
    "Сражаться некому: нужна кампания по D&D, где есть живой герой. Как его добавить, покажет «справка добавить».",
)
WORST_CASE = Text(
    "This is the worst case: no foe falls, and nobody heals.",
    "Это худший случай: никто из врагов не падает, а героев не лечат.",
)
OPENS = Text("{foe} opens with “{action}” on everyone.", "{foe} первым ходом применяет ко всем «{action}».")
NOT_TO_OPEN = TypingHint("--opens none leaves that out.", "Чтобы посчитать без этого, допишите «начинает нет».")
_NO_OPENING = Vocabulary(Term("none", "нет", "none", "no nothing ничем ничего никак"))


class Foe(Struct, frozen=True):
    block: StatBlock
    count: int = 1


class _Plan(Struct, frozen=True):
    """What a foe does with each turn, and with its first if that differs."""

    foe: Foe
    usual: tuple[Swing, ...]
    opening: tuple[Swing, ...]


class _Foes(Searched):
    hint = Text("KIND[:COUNT]", "МОНСТР[:СКОЛЬКО]")
    lookup = KIND.lookup

    def spans(self, words: Sequence[str], world: RulesAndState | None, plain: int) -> list[int]:
        return KIND.spans([word.partition(":")[0] for word in words], world, plain)

    def read(self, typed: str, world: RulesAndState | None) -> Foe:
        kind, colon, count = typed.rpartition(":")
        return Foe(KIND.read(kind, world), HOW_MANY.read(count, world)) if colon else Foe(KIND.read(typed, world))

    def write(self, value: Foe, lang: Lang) -> str:
        kind = value.block.name.ru if lang == "ru" else value.block.key
        return quoted(f"{kind}:{value.count}" if value.count > 1 else kind)

    def search(self, typed: str, world: RulesAndState | None) -> list[Term]:
        return KIND.search(typed.partition(":")[0], world)


class EncounterOdds(OddsQuestion, frozen=True, kw_only=True):
    verb = Verb(
        "encounter",
        "стычка столкновение встреча",
        "odds",
        Text("The party against monsters", "Отряд против монстров"),
        Text(
            "odds encounter --foe troll --rounds 4\n"
            "odds encounter Bor --foe ogre --foe goblin:5 --rounds 2..5 --merciless\n"
            "odds encounter --foe young-red-dragon --opens none --rounds 3 --fights 5",
            "шансы стычка враг тролль раунды 4\n"
            "шансы стычка Бор враг огр враг гоблин:5 раунды 2..5 добивать\n"
            "шансы стычка враг молодой красный дракон начинает нет раунды 3 боёв 5",
        ),
    )
    game: ClassVar[str] = "dnd5e"
    headline = "death"
    of_party = True

    who: Annotated[
        tuple[str, ...], arg(NAMES, "кто", "the heroes; by default, all who live", "герои; если не указаны — все живые")
    ] = ()
    foe: Annotated[
        tuple[Foe, ...],
        flag(_Foes(), "враг враги противник", "a kind of monster, and how many", "вид монстра и сколько их", "foes"),
    ]
    rounds: Annotated[int, flag(HOW_MANY, "раунды раундов раунда", "how many rounds", "сколько раундов")]
    merciless: Annotated[
        bool, flag(SWITCH, "добивать добивают", "foes go on attacking the fallen", "враги бьют и упавших")
    ] = False
    opens: Annotated[
        str | None,
        flag(
            Words(60),
            "начинает начинают",
            "a foe's first turn is this action, on everyone, or “none”; by default, its breath or the like",
            "чем враг бьёт всех первым ходом, или «нет»; если не указано — дыханием или чем-то подобным",
        ),
    ] = None
    fights: Annotated[
        int | None,
        flag(HOW_MANY, "боёв бои боя", "at least once in so many such fights", "хотя бы раз за столько таких боёв"),
    ] = None
    # Their sheets as they are, in the order of adding.
    heroes: Company = ()

    def within(self, world: World) -> Self:
        named = [fields.hero(world.state, name) for name in self.who]
        living = (c for c in world.state.characters if not (c.dead or c.monster))
        return replace(self, heroes=tuple(c for c in living if not named or c in named))

    def work_out(self, rules: Rules, budget: Budget) -> Section:
        if not self.heroes:
            raise Refusal(NO_HEROES)
        rules, own_rules, script = self.staged(rules)
        rolled = [m.who for m in script if isinstance(m.given, Swing) and m.given.attack.to_hit is not None]
        faced = [sum(place in who for who in rolled) for place in range(len(self.heroes))]
        for hero, attacks in zip(self.heroes, faced, strict=True):
            if attacks and hero.ac is None:
                raise Refusal(NO_AC, name=hero.name)
        size = len(self.heroes), max(hero.hp for hero in self.heroes), max(faced)
        promised = any(all(each <= most for each, most in zip(size, limits, strict=True)) for limits in ALWAYS_EXACT)
        # Each further blast multiplies the cases, and a rule that sees a whole sheet multiplies the work of each.
        boundless = sum(moment.shared is not None for moment in script) > 1 or seeing_in_fights(rules)
        if not budget.sampler:
            budget.left *= SHARE_OF_BUDGET if not promised else _TIMES_IF_BOUNDLESS if boundless else _TIMES_THE_BUDGET
        section = scripts.of_party(rules, own_rules, self.heroes, script, budget, self.fights or 1)
        firsts = zip(self.foe, self._openings(), strict=True)
        openings = [OPENS.format(foe=foe.block.name, action=first.name) for foe, first in firsts if first]
        openings += [NOT_TO_OPEN] if openings else []
        return replace(section, notes=(WORST_CASE, *dict.fromkeys(openings), *section.notes))

    def staged(self, rules: Rules) -> tuple[Rules, list[Rules], list[ScriptMoment]]:
        """The rules that can strike anyone, those that can strike each hero, and the script."""
        plans = [_plan(rules, foe, opening) for foe, opening in zip(self.foe, self._openings(), strict=True)]
        swings = [swing for plan in plans for swing in plan.usual + plan.opening]
        hits, access = outlooks.hits_of(rules, swings), access_of(rules, swings)
        ahead = [outlooks.in_a_fight(rules, hero, self.rounds, hits, access.effects) for hero in self.heroes]
        own_rules, rules = [outlooks.striking(rules, [each]) for each in ahead], outlooks.striking(rules, ahead)
        timed = access.gives or acting_in_fights(rules) or any(c.effects or c.traits or c.injuries for c in self.heroes)
        return rules, own_rules, self._script(plans, bool(timed), seeing_in_fights(rules))

    def _script(self, plans: list[_Plan], timed: bool, harming: bool) -> list[ScriptMoment]:
        """In each round the foes take their turns, attacking the heroes in rotation, and then each hero has theirs.

        With `harming`, a table's own rule may leave anyone a risk at any time, which the next turn's end confirms.
        """
        everyone = tuple(range(len(self.heroes)))
        in_turn, script = cycle(everyone), []
        for number in range(self.rounds):
            if number and timed:
                script.append(ScriptMoment(scripts.round_opens, PLAIN, everyone))
            for plan in plans:
                for _ in range(plan.foe.count):
                    if plan.opening and not number:
                        blows = [each for swing in plan.opening for each in self._opening(swing, everyone)]
                    else:
                        blows = [_attack(swing, (next(in_turn),), self.merciless) for swing in plan.usual]
                    # After the first turn, only whoever was just attacked can have anything to confirm.
                    attacked = tuple(sorted({place for blow in blows for place in blow.who}))
                    reached = attacked if script and not harming else everyone
                    script += *blows, ScriptMoment(scripts.turn_ends, PLAIN, reached)
            for place in everyone:
                script.append(ScriptMoment(scripts.own_turn, PLAIN, (place,)))
                if harming:
                    script.append(
                        ScriptMoment(scripts.friends_turn_ends, PLAIN, everyone[:place] + everyone[place + 1 :])
                    )
        return script

    def _openings(self) -> list[Attack | Multiattack | None]:
        """A foe that lacks the action named keeps its own opening. One of them must have it."""
        if self.opens and _NO_OPENING.find(self.opens):
            return [None for _ in self.foe]
        openings: list[Attack | Multiattack | None] = []
        refusals = []
        for sheet in (foe.block.sheet for foe in self.foe):
            breath = next((each for each in sheet.attacks if each.recharge and _types(Swing(sheet, each))), None)
            try:
                openings.append(find_attack(sheet, self.opens) if self.opens else breath)
            except Refusal as refusal:
                openings.append(breath)
                refusals.append(refusal)
        if len(refusals) == len(self.foe):
            raise refusals[0]
        return openings

    def _opening(self, swing: Swing, who: tuple[int, ...]) -> list[ScriptMoment]:
        """A blast spares nobody, and has one roll of damage. For one hero there is nothing to share."""
        if swing.attack.to_hit is not None:
            return [_attack(swing, (place,), self.merciless) for place in who]
        if len(who) == 1:
            return [_attack(swing, who, True)]
        # The spells that it breaks end before any own rule acts.
        return [
            ScriptMoment(_blasts, swing, who, shared=_rolled_once, types=_types(swing)),
            ScriptMoment(scripts.settles, None, who),
        ]


def _plan(rules: Rules, foe: Foe, opening: Attack | Multiattack | None) -> _Plan:
    # A grip goes by its holder's name, which must be no hero's.
    sheet = replace(foe.block.sheet, name=f'"{foe.block.key}"')

    def swings(action: Attack | Multiattack | None) -> tuple[Swing, ...]:
        return tuple(swing_of(rules, sheet, attack) for attack in sheet.attacks_in(action)) if action else ()

    first_rolled = next((attack for attack in sheet.attacks if attack.to_hit is not None), None)
    return _Plan(foe, swings(sheet.multiattacks[0] if sheet.multiattacks else first_rolled), swings(opening))


def _attack(swing: Swing, who: tuple[int, ...], merciless: bool) -> ScriptMoment:
    aimed = _at_the_living if merciless else _at_the_standing
    return ScriptMoment(scripts.lands, swing, who, aimed, types=_types(swing))


def _types(swing: Swing) -> frozenset[str]:
    return frozenset(step.type for step in every_step([swing]) if isinstance(step, Damage))


def _at_the_standing(dice: Dice, rules: Rules, hero: Character, swing: Swing) -> Swing | Blow | Impact | None:
    return _at_the_living(dice, rules, hero, swing) if hero.conscious else None


def _at_the_living(dice: Dice, rules: Rules, hero: Character, swing: Swing) -> Swing | Blow | Impact | None:
    if may_answer(rules, hero):
        return swing
    blow = None if hero.dead else aim(dice, rules, hero, swing)
    return blow and scripts.worked_out(dice, rules, hero, blow)


def _rolled_once(dice: Dice, rules: Rules, swing: Swing) -> Blow:
    return roll_blow(dice, rules, swing, False)


def _blasts(dice: Dice, rules: Rules, hero: Character, blow: Blow) -> Character:
    return hero if hero.dead else suffer(dice, rules, hero, blow)

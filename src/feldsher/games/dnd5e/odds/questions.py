"""Odds that need no campaign."""

from typing import Annotated, ClassVar

from feldsher.core.automation.reach import Hits
from feldsher.core.commands import Verb, arg, fields_of, flag
from feldsher.core.field_types import AMOUNT, SWITCH, Name, Number, RulesAndState, quoted
from feldsher.core.game_odds import OddsQuestion
from feldsher.core.odds_results import Section, chance, number
from feldsher.dice import Dice, Why
from feldsher.dice.chances.budget import Budget
from feldsher.dice.chances.exact import ExactDice, endings_of
from feldsher.dice.notation import as_rolled
from feldsher.games.dnd5e.actions import fields
from feldsher.games.dnd5e.actions.fields import HIT_DIE, TYPE
from feldsher.games.dnd5e.combat.blows import Blow, Impact
from feldsher.games.dnd5e.combat.steps import Share
from feldsher.games.dnd5e.d20 import PLAIN
from feldsher.games.dnd5e.health import editing
from feldsher.games.dnd5e.health.severity import settle_tokens
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.character import Character, Tokens
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.odds import bands, fates, forgetting, outlooks, scripts
from feldsher.games.dnd5e.odds.aftermath import Aftermath
from feldsher.games.dnd5e.odds.counting import FightCounter
from feldsher.games.dnd5e.odds.scripts import ScriptMoment
from feldsher.text import Lang, Refusal, Text

CON, LEVEL = Number(1, 30), Number(1, 20)
# The name of a hero who is only described. It cannot be empty: a turn belongs to whoever it names.
STAND_IN = "?"
ATTACK = Why("attack", "атака", "attack")

NOBODY_GIVEN = Text(
    "Name a character of the campaign, or give {missing}.", "Назовите персонажа из кампании или укажите: {missing}."
)
TOO_MANY_CRITS = Text(
    "A critical is a hit, so its chance ({crit}%) cannot be above the chance to hit ({hit}%).",
    "Крит — тоже попадание, поэтому его шанс ({crit}%) не может быть выше шанса попасть ({hit}%).",
)


class _Sheet(Name):
    """A character's sheet as it is now, so that the question needs the campaign no more."""

    def read(self, typed: str, world: RulesAndState | None) -> Character:
        name = super().read(typed, world)
        assert world
        return fields.hero(world.state, name)

    def write(self, value: Character, lang: Lang) -> str:
        return quoted(value.name)


class _Percent(Number):
    hint = Text("PERCENT", "ПРОЦЕНТ")

    def read(self, typed: str, world: RulesAndState | None) -> int:
        return super().read(typed.removesuffix("%"), world)

    def write(self, value: int, lang: Lang) -> str:
        return f"{value}%"


class _Dnd5e(OddsQuestion, frozen=True, kw_only=True):
    game: ClassVar[str] = "dnd5e"

    con_save: Annotated[
        bool, flag(SWITCH, "спасбросок спас", "proficient in Constitution saves", "владеет спасбросками Телосложения")
    ] = False
    type: Annotated[str, flag(TYPE, "тип", "the damage type", "тип урона")] = "slashing"


class InjuryOdds(_Dnd5e, frozen=True, kw_only=True):
    verb = Verb(
        "injury",
        "травма",
        "odds",
        Text("What tokens of one type come to", "Чем обернутся жетоны одного типа"),
        Text(
            "odds injury --tokens 3 --con 14 --level 5 --con-save\n"
            "odds injury --tokens 1..6 --con 8/12/16/20 --level 5",
            "шансы травма жетоны 3 тел 14 уровень 5 спасбросок\nшансы травма жетоны 1..6 тел 8/12/16/20 уровень 5",
        ),
    )
    headline = "maimed"
    tokens: Annotated[int, flag(Number(1, 100), "жетоны жетонов", "how many tokens", "сколько жетонов")]
    con: Annotated[int, flag(CON, "телосложение тел", "the Constitution score", "значение Телосложения")]
    level: Annotated[int, flag(LEVEL, "уровень ур", "the level", "уровень")]

    def work_out(self, rules: Rules, budget: Budget) -> Section:
        held = (Tokens(self.type, self.tokens),)
        hero = Character(
            name=STAND_IN, max_hp=1, hp=1, con=self.con, level=self.level, con_save=self.con_save, tokens=held
        )
        # Only the rolls are asked about, and no rule acts between them.
        rules = outlooks.striking(rules, ())
        dropped = forgetting.for_end_of_combat(rules, (hero,))
        after = endings_of(budget, settle_tokens, rules, hero, True, PLAIN, forgetting=dropped)
        figures = (chance(bands.DEATH, after.chance(bands.dies), "bad"), *bands.figures(after, 0))
        return Section(figures=figures, bars=bands.bars(after, 0), bars_of=bands.ROLL)


class FightOdds(_Dnd5e, frozen=True, kw_only=True, cache_hash=True):
    verb = Verb(
        "fight",
        "бой",
        "odds",
        Text("A fight, from the first attack to the injuries", "Бой: от первой атаки до травм"),
        Text(
            "odds fight --hp 40 --con 14 --level 5 --hit-die d12 --attacks 6 --damage 2d6+3 --hit 60\n"
            "odds fight Bor --attacks 1..8 --damage 2d8+4",
            "шансы бой хиты 40 тел 14 уровень 5 кость к12 атаки 6 урон 2к6+3 попадание 60\n"
            "шансы бой Бор атаки 1..8 урон 2к8+4",
        ),
    )
    headline = "death"
    stand_ins = ("hp", "con", "level", "hit_die")
    who: Annotated[
        Character | None,
        arg(_Sheet(), "кто", "a character of the campaign, as they are", "персонаж из кампании, как есть"),
    ] = None
    attacks: Annotated[int, flag(Number(1, 100), "атаки атак", "how many attacks", "сколько атак")]
    damage: Annotated[str, flag(AMOUNT, "урон", "the damage of each", "урон каждой")]
    hit: Annotated[
        int, flag(_Percent(0, 100), "попадание", "the chance to hit, criticals included", "шанс попасть, считая криты")
    ] = 60
    crit: Annotated[
        int,
        flag(
            _Percent(0, 100), "крит", "the chance of a critical, with twice the dice", "шанс крита: костей вдвое больше"
        ),
    ] = 5
    per_round: Annotated[
        int, flag(Number(1, 100), "за-раунд", "attacks between the character's turns", "атак между ходами персонажа")
    ] = 1
    spare: Annotated[
        bool, flag(SWITCH, "не-добивать", "foes leave the fallen alone", "упавшего враги больше не бьют")
    ] = False
    hp: Annotated[int | None, flag(Number(1, 1000), "хиты хп", "HP", "хиты")] = None
    con: Annotated[int | None, flag(CON, "телосложение тел", "the Constitution score", "значение Телосложения")] = None
    level: Annotated[int | None, flag(LEVEL, "уровень ур", "the level", "уровень")] = None
    hit_die: Annotated[str | None, flag(HIT_DIE, "кость-хитов кость", "the hit die", "кость хитов")] = None

    def work_out(self, rules: Rules, budget: Budget) -> Section:
        """Each attack is one foe's turn. The character has a turn after every `per_round`, and nobody helps them."""
        if self.crit > self.hit:
            raise Refusal(TOO_MANY_CRITS, crit=self.crit, hit=self.hit)
        hero = self._hero(rules)
        most = max(as_rolled(self.damage, critical).most for critical in (False, True))
        types = frozenset([self.type])
        rules = outlooks.striking(rules, [outlooks.in_a_fight(rules, hero, self.attacks, Hits(most, types))])
        script: list[ScriptMoment] = []
        for made in range(1, self.attacks + 1):
            script.append(ScriptMoment(scripts.lands, self, (0,), _aim, types=types))
            script.append(ScriptMoment(scripts.turn_ends, PLAIN, (0,)))
            if made % self.per_round == 0 and made < self.attacks:
                script.append(ScriptMoment(scripts.own_turn, PLAIN, (0,)))
        if budget.sampler:
            after = standing = budget.sampler.distributions(scripts.play, rules, (hero,), script)[0]
        else:
            counter = FightCounter(ExactDice(budget, {Character: forgetting.without_timers(rules)}), rules, hero)
            fought = counter.after(list(filter(None, scripts.steps_of(script, 0))))
            after, standing = Aftermath(rules, hero, budget, in_full=True).of(fought)
        had = len(hero.injuries)
        figures = (
            chance(bands.DEATH, after.chance(bands.dies), "bad"),
            chance(fates.INJURY, after.chance(lambda c: not bands.dies(c) and c.injuries[had:]), "bad"),
            *bands.figures(after, had),
            chance(scripts.DOWN, standing.chance(lambda c: not c.dead and not c.conscious), "bad"),
            number(fates.MEAN_HP, standing.mean(lambda c: c.hp)),
        )
        return Section(figures=figures, bars=bands.bars(after, had), bars_of=bands.WORST)

    def _hero(self, rules: Rules) -> Character:
        keys = ("hp", "con", "level", "hit_die", "con_save")
        values = {key: getattr(self, key) for key in keys if getattr(self, key)}
        missing = [f.name for f in fields_of(FightOdds) if f.key in keys[:3] and f.key not in values]
        if missing and not self.who:
            raise Refusal(NOBODY_GIVEN, missing=[Text(f"--{name.en}", name.ru) for name in missing])
        hero = self.who or Character(name=STAND_IN, max_hp=1, hp=1)
        return editing.edit(rules, hero, values | {"max_hp": max(hero.max_hp, self.hp or 0)})


def _aim(dice: Dice, rules: Rules, target: Character, attack: FightOdds) -> Blow | Impact | None:
    if target.dead or (attack.spare and not target.conscious):
        return None
    blow = dice.step(_roll_attack, attack)
    return blow and scripts.worked_out(dice, rules, target, blow)


def _roll_attack(dice: Dice, attack: FightOdds) -> Blow | None:
    hit, critical = dice.step(_lands, attack)
    if not hit:
        return None
    return Blow((Share(attack.type, max(dice.formula(None, say.DAMAGE, attack.damage, critical), 0)),), critical)


def _lands(dice: Dice, attack: FightOdds) -> tuple[bool, bool]:
    roll = dice.total(None, ATTACK, 1, 100)
    return roll <= attack.hit, roll <= attack.crit


QUESTIONS = (InjuryOdds, FightOdds)
SAMPLES: tuple[OddsQuestion, ...] = (
    *(InjuryOdds(tokens=tokens, con=14, level=5, con_save=True) for tokens in (1, 2, 3, 4, 6)),
    FightOdds(hp=20, con=14, level=3, attacks=3, damage="2d10+4"),
)

"""What time does, followed to its end: a stay in hospital, and bleeding."""

from fractions import Fraction

from feldsher.core.game_odds import own_rules, read_by_own_rules
from feldsher.core.odds_results import COVERED, Figure, Section, chance, how_long, number, numbered, rest_of, rounded
from feldsher.dice import Dice
from feldsher.dice.chances.budget import Budget
from feldsher.dice.chances.chains import chain_of
from feldsher.dice.chances.distributions import Distribution
from feldsher.dice.chances.exact import ExactDice
from feldsher.games.demon import timekeeping
from feldsher.games.demon.health import bleeding, harm, hospital
from feldsher.games.demon.model.character import PLAIN, ROUND, Character, State
from feldsher.games.demon.model.house_rules import Rules
from feldsher.games.demon.odds.forgetting import with_complications, without_history
from feldsher.text import Refusal, Term, Text
from feldsher.text.durations import DAY, Span

COMPLICATION = Term("a complication", "осложнение", "complication")
CURED = Term("cured", "выздоровление", "cured")
DIES_IN_CARE = Term("dies in care", "смерть во время лечения", "dies_in_care")
STALLS = Term("treatment stalls", "лечение встанет", "stalls")
ACTIVE = Term("if active, passes out after a mean of", "если действовать, до обморока в среднем", "mean_active_rounds")
DAYS = Text("{days} d", "{days} дн.")
TICKS = Text("{span} at rest (ticks: {ticks})", "{span} в покое (тиков: {ticks})")
ROUNDS = Text("{span} (rounds: {rounds})", "{span} (раундов: {rounds})")
DAY_OF_DISCHARGE = Text("day of discharge", "день выписки")
LAST_DAY = Text("last day of treatment", "последний день лечения")
DEADLY_TICK = Text("the tick that kills", "какой по счёту урон от кровотечения убьёт")
NEVER_ENDS = Text(
    "This stay would never end: aggravated damage heals only with special care⟨ (--special)⟩.",
    "Такое лечение не закончится: агграву лечат только при особом уходе⟨ (слово «особый»)⟩.",
)

Company = tuple[Character, ...]


def company_of(state: State, name: str, willpower: bool) -> frozenset[str]:
    """A patient needs their doctor. A doctor's Willpower also ties together all the patients it is spent on."""
    stays = [(c.name, c.stay) for c in state.characters if c.stay and c.stay.doctor in state]
    needs = [(patient, str(stay.doctor)) for patient, stay in stays]
    needs += [(str(stay.doctor), patient) for patient, stay in stays if willpower or stay.situation.willpower]
    company = {name}
    while more := {other for one, other in needs if one in company} - company:
        company |= more
    return frozenset(company)


def of_stay(rules: Rules, state: State, name: str, budget: Budget, covering: Fraction = COVERED) -> Section:
    """An admitted patient of a campaign, if everyone rests until it is over."""
    names = company_of(state, name, willpower=False)
    forget = without_history(rules)
    start = tuple(forget(c) for c in state.characters if c.name in names)
    place, dice = [c.name for c in start].index(name), ExactDice(budget, {Character: forget})
    had = {c.name: len(c.complications) for c in start}
    counted = read_by_own_rules(rules, "complications", "complication")

    def as_admitted(character: Character) -> Character:
        """A new complication has no penalty until it is named. Older ones may, and are kept."""
        return character if counted else with_complications(character, had[character.name])

    def day(dice: Dice, company: Company) -> Company:
        return tuple(c if c.name == name else as_admitted(c) for c in _day(dice, rules, company, state.clock % DAY))

    def complicated(company: Company) -> bool:
        return len(company[place].complications) > had[name]

    def unmarked(company: Company) -> Company:
        return tuple(map(as_admitted, company)) if complicated(company) and not counted else company

    chain = chain_of(
        start, lambda company: dice.distribution(day, company), lambda c: not c[place].stay, budget, unmarked
    )
    figures: tuple[Figure, ...] = (
        cured := chance(CURED, chain.chance_of_ending(lambda company: not company[place].marked), "good"),
        chance(COMPLICATION, chain.chance_of_ending(complicated) if counted else chain.chance_of_mark(), "bad"),
        chance(DIES_IN_CARE, chain.chance_of_ending(lambda company: company[place].dead), "bad"),
        chance(STALLS, chain.chance_of_ending(lambda company: company[place].stay), "due"),
    )
    if cured.value < Fraction(1, 2):  # its length would read as a quick cure
        return Section(figures=figures)
    lengths = chain.lengths(covering)
    figures += how_long(chain.mean_steps(), lengths, _days) + (rest_of(lengths) if covering == COVERED else ())
    return Section(figures=figures, bars=numbered(lengths), bars_of=LAST_DAY)


def of_plain_stay(rules: Rules, patient: Character, budget: Budget) -> Section:
    """A patient who does not bleed, with a doctor who has no sheet."""
    assert patient.stay
    pool = patient.stay.doctor
    if patient.aggravated and not patient.stay.special:
        raise Refusal(NEVER_ENDS)
    forget, counted = without_history(rules), read_by_own_rules(rules, "complications", "complication")
    # This patient holds no effect, so a rule that an effect carries can act only after another has.
    own = any(rule.carrier is None for rule in own_rules(rules))
    dice, whole_days = ExactDice(budget, {Character: forget}), rules.health.rest_heals or own

    def day(patient: Character) -> Distribution[Character]:
        if whole_days:
            return dice.distribution(_day, rules, (patient,)).map(lambda company: company[0])
        return dice.distribution(hospital.treat, rules, patient, pool, PLAIN)  # the roll is all that a day brings

    def unmarked(patient: Character) -> Character:
        return patient if counted else with_complications(patient, 0)

    chain = chain_of(forget(patient), day, lambda patient: not patient.stay, budget, unmarked)
    lengths = chain.lengths(COVERED)
    complicated = chain.chance_of_ending(lambda patient: patient.complications) if counted else chain.chance_of_mark()
    figures = (*how_long(chain.mean_steps(), lengths, _days), chance(COMPLICATION, complicated, "bad"))
    return Section(figures=figures + rest_of(lengths), bars=numbered(lengths), bars_of=DAY_OF_DISCHARGE)


def of_bleeding(rules: Rules, bleeder: Character, budget: Budget) -> Section:
    dice = ExactDice(budget, {Character: without_history(rules)})

    def tick(bleeder: Character) -> Distribution[Character]:
        return dice.distribution(harm.tick, rules, bleeder, PLAIN)

    def at_rest(ticks: Fraction | int) -> Text:
        return TICKS.format(ticks=rounded(ticks), span=Span(round(ticks * bleeding.calm_interval(rules))))

    chain = chain_of(bleeder, tick, lambda bleeder: bleeder.dead, budget)
    lengths = chain.lengths(COVERED)
    figures: tuple[Figure, ...] = how_long(chain.mean_steps(), lengths, at_rest)
    if rounds := chain_of(bleeder, tick, lambda bleeder: bleeder.unconscious, budget).mean_steps():
        figures += (number(ACTIVE, rounds, ROUNDS.format(rounds=rounded(rounds), span=Span(round(rounds * ROUND)))),)
    return Section(figures=figures + rest_of(lengths), bars=numbered(lengths), bars_of=DEADLY_TICK)


def _day(dice: Dice, rules: Rules, company: Company, clock: int = 0) -> Company:
    state = State(characters=company, clock=clock)
    return timekeeping.pass_time(dice, rules, state, DAY, timekeeping.Pace()).characters


def _days(days: Fraction | int) -> Text:
    return DAYS.format(days=rounded(days))

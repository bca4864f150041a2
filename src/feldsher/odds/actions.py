"""The odds of an action: it is played with exact dice, for one character at a time."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from msgspec import structs

from feldsher.core.commands import Action
from feldsher.core.game_odds import Case
from feldsher.core.odds_results import NOT_COUNTED, Figure, Section, chance, percent, rest_of, roughly
from feldsher.core.options import ODDS_AND_DICE
from feldsher.core.parsing.line import Request
from feldsher.core.world import World
from feldsher.dice.chances.budget import Budget, TooHard
from feldsher.odds.asking import Asking
from feldsher.odds.endings import EstimatedEndings, ExactEndings
from feldsher.odds.registry import odds_of
from feldsher.odds.report import Report
from feldsher.play.corrections import Correction
from feldsher.text import Refusal, Text

# Nominal seconds for odds that nobody has asked for: beside a form, or before a wait.
QUICK = 0.5

TITLE = Text("Odds: {line}", "Шансы: {line}")
NO_ODDS = Text(
    "“{verb}” has no odds: only an action does.", "У команды «{verb}» нет шансов: они бывают только у действий."
)
CITED = Text("{who}: {why}{how}", "{who}: {why}{how}")
NO_CHANGE = Text("This would change nobody's sheet.", "Ни у кого ничего не изменится.")
NO_ADVICE = Text(
    "The other choices would take too long to weigh exactly.", "Остальные варианты слишком долго считать точно."
)
NO_PARTY = Text(
    "Their fates are too closely tied to count “at least one” exactly. It can still be estimated.",
    "Их судьбы слишком тесно связаны, чтобы точно сосчитать «хотя бы один». Приближённо оценить можно.",
)
SURE_DEATH = Text("{name} will die in this time.", "{name}: за это время наступит смерть.")
RISK = Text("{name} may die in this time: {chance}.", "{name}: риск умереть за это время — {chance}.")
SOME_RISK = Text("{name} may die in this time.", "{name}: за это время возможна смерть.")


def chances(
    world: World, action: Action, *, forced: bool = False, advice: bool = True, asking: Asking | None = None
) -> Report:
    """Pass the `world` as the viewer may see it, so that the odds give no secret away."""
    asking, world = asking or Asking(), _for(world, action)
    report, estimate = asking.tried(lambda budget: _report(Case(world, action, forced, budget), advice, asking.seconds))
    if not estimate:
        return report
    sections = tuple(section.estimated(estimate) for section in report.sections)
    return structs.replace(report, sections=sections, party=tuple(map(roughly, report.party)), estimate=estimate)


def of_request(world: World, request: Request, asking: Asking | None = None) -> Report:
    """For the GM, of whatever line they typed."""
    if not isinstance(request.command, Action):
        raise Refusal(NO_ODDS, verb=request.command.verb.name)
    if request.options.dice:
        raise Refusal(ODDS_AND_DICE)
    given = (asking or Asking()).given(request.options)
    return chances(world, request.command, forced=request.options.force, asking=given)


def risks(world: World, action: Action) -> list[Text]:
    """A line for each character who could die of it. Where the chance cannot be told, the danger still is."""
    names = action.endangers(world.game.in_danger(world.rules, world.state))
    if not names:
        return []
    try:
        endings = ExactEndings(Case(_for(world, action), action, False, Budget(QUICK)))
    except TooHard:
        return [SOME_RISK.format(name=name) for name in names]
    except Refusal:
        return []  # the action will be refused in its own right
    return [line for name in names if (line := _risk(endings, name))]


def _for(world: World, action: Action) -> World:
    return replace(world, rules=odds_of(world.game.key).striking(world, action))


def _report(case: Case, advice: bool, seconds: float) -> Report:
    game_odds, action = odds_of(case.world.game.key), case.action
    endings = (EstimatedEndings if case.budget.sampler else ExactEndings)(case)
    result, fates = game_odds.result(case, endings.last), tuple(_fates(endings))
    notes = [CITED.format(who=who, why=why, how=how) for who, why, how in endings.cited]
    if isinstance(action, Correction):
        notes = [Text(note.say("en"), note.say("ru")) for note in action.foresee(case.world)]
    elif not (result or fates):
        notes.append(NO_CHANGE)
    party, size, remark = _party(endings, [fate.who for fate in fates if fate.who], seconds)
    notes += [remark] if remark else []
    title, sections = TITLE.format(line=action.line(case.world)), (*([result] if result else ()), *fates)
    report = Report(title=title, sections=sections, party=party, party_size=size, of_action=True)
    try:
        advised = game_odds.advice(case) if advice and not case.budget.sampler else None
    except TooHard:
        return structs.replace(report, notes=(*notes, NO_ADVICE))
    if advised:
        notes = [*(note for note in notes if note != NO_CHANGE), advised.verdict]
    return structs.replace(report, notes=tuple(notes), tables=(advised.table,) if advised else ())


def _party(
    endings: ExactEndings | EstimatedEndings, names: list[str], seconds: float
) -> tuple[tuple[Figure, ...], int, Text | None]:
    """The chances of at least one of these, how many of them that counts, and what must be said of it."""
    if not names:
        return (), 0, None
    case, game_odds, state = endings.case, endings.game_odds, endings.case.world.state
    counted = [name for name in names if game_odds.in_party(next(iter(endings.of(name).weights)))]
    try:
        # With a budget of its own, so that it never costs a character their exact figures.
        shares = endings.at_least_one(counted, Budget(seconds / 4))
    except TooHard:
        return (), 0, NO_PARTY
    always = game_odds.dangers(case, None)
    shares = dict.fromkeys(always, Fraction(0)) | shares
    figures = tuple(chance(term, share, "bad") for term, share in shares.items() if share or term in always)
    already = any(test(state[name]) for name in counted if name in state for test in always.values())
    return figures, len(counted), NOT_COUNTED if len(counted) > 1 and (already or counted != names) else None


def _fates(endings: ExactEndings | EstimatedEndings) -> Iterator[Section]:
    case, state = endings.case, endings.case.world.state
    for name in endings.names:
        before, after = state[name] if name in state else None, endings.of(name)
        forget = endings.forgetting.get(type(before), lambda same: same)
        stays_dead = before is not None and before.dead and all(each and each.dead for each in after.weights)
        if before is None or not (stays_dead or {forget(each) for each in after.weights} == {forget(before)}):
            fate = endings.game_odds.fate(case, before, after)
            yield structs.replace(fate, who=name, figures=fate.figures + rest_of(after))
        case.budget.spend(20 * len(after.weights))


def _risk(endings: ExactEndings, name: str) -> Text | None:
    try:
        death = endings.of(name).chance(lambda character: character.dead)
    except Refusal:
        return SOME_RISK.format(name=name)
    return (SURE_DEATH if death == 1 else RISK).format(name=name, chance=percent(death)) if death else None

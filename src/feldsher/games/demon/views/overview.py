"""The table at a glance, and what is due at it."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from feldsher.core.actions.asking_again import with_ask_again
from feldsher.core.automation.calling import with_buttons
from feldsher.core.cards import Choice, Overview, Prompt
from feldsher.games.demon import track
from feldsher.games.demon.actions.attacks import Reload
from feldsher.games.demon.actions.care import SpecialCare
from feldsher.games.demon.actions.effects import Keep, Lift
from feldsher.games.demon.actions.first_aid import Mishap, Spend
from feldsher.games.demon.actions.order import Initiative
from feldsher.games.demon.combat import guns
from feldsher.games.demon.effects import complications
from feldsher.games.demon.health import bleeding, first_aid
from feldsher.games.demon.model.character import Aid, Character, State
from feldsher.games.demon.model.house_rules import Rules
from feldsher.games.demon.model.terms import MISHAPS, PURCHASES
from feldsher.games.demon.views import shortcuts
from feldsher.text import Text, joined

BOTCHED = Text(
    "first aid was botched: the GM chooses what goes wrong", "ботч на первой помощи, мастер выбирает последствие"
)
TO_SPEND = Text(
    "{count:success|successes} to spend: {offers}", "можно потратить {count:успех|успеха|успехов}: {offers}"
)
PRICED = Text("{what} ({price})", "{what} ({price})")
WHICH_COMPLICATION = Text(
    "a complication: the GM says which, and until then it has no penalty",
    "какое это осложнение, решает мастер, а до тех пор штрафа нет",
)
DOES_IT_STAY = Text("does “{what}” outlast the stay?", "«{what}» — останется ли это после выписки?")
NO_PENALTY = Text("Leave it with no penalty", "Оставить без штрафа")
STAYS = Text("It stays", "Остаётся")
PASSES = Text("It passes", "Проходит")
STALLED = Text(
    "treatment has stalled: aggravated damage needs special care", "лечение встало, для аггравы нужен особый уход"
)
NO_INITIATIVE = Text("has not rolled initiative", "инициатива ещё не брошена")
ARMOUR = Text("Armour", "Броня")
EMPTY = Text("is empty", "патроны кончились")


def overview(rules: Rules, state: State) -> Overview:
    cards = ((with_buttons(rules, shortcuts.card(rules, state, c), c), c) for c in state.characters)
    return Overview(
        cards=tuple(with_ask_again(card, c) for card, c in cards),
        prompts=tuple(_prompts(rules, state)),
        things=tuple(shortcuts.thing(rules, item) for item in state.items),
        facts=state.round_facts(),
        order=state.sequence if state.order or state.round else (),
        turn=state.turn,
        armour=ARMOUR,
        shortcuts=shortcuts.for_table(state),
        ward=shortcuts.WARD,
    )


def _prompts(rules: Rules, state: State) -> Iterator[Prompt]:
    rolled = any(c.initiative is not None for c in state.characters)
    for c in state.characters:
        if c.aid and c.aid.botch:
            mishaps = (term for term in MISHAPS if term.key != "bleeding" or not c.tough)
            choices = tuple(Choice(term, Mishap(patient=c.name, what=term.key)) for term in mishaps)
            yield Prompt("mishap", c.name, BOTCHED, choices, blocks=True)
        elif c.aid:
            yield _spending(rules, state, c, c.aid)
        if c.stay and c.deepest == "aggravated" and not c.stay.special:
            give_it = Choice(shortcuts.SPECIAL_CARE, SpecialCare(patient=c.name))
            yield Prompt("special-care", c.name, STALLED, (give_it,))
        if c.complications and not c.dead:
            yield from islice(_on_complications(rules, c), 1)
        if rolled and c.initiative is None and c.name in state.sequence and track.able(rules, c):
            yield Prompt("initiative", c.name, NO_INITIATIVE, (Choice(shortcuts.INITIATIVE, Initiative(name=c.name)),))
    for item in state.items:
        if item.kind in rules.weapons and not guns.shells_left(rules, item):
            yield Prompt("reload", item.name, EMPTY, (Choice(shortcuts.RELOAD, Reload(item=item.name)),))


def _on_complications(rules: Rules, c: Character) -> Iterator[Prompt]:
    """Neither question holds up play."""
    for place, each in enumerate(c.complications, 1):
        keep = Keep(patient=c.name, complication=str(place))
        lift = Choice(PASSES, Lift(patient=c.name, complication=str(place)))
        passes = [lift] if complications.in_question(c, each) else []
        if each.unnamed:
            named = (Choice(term, replace(keep, as_=term.key)) for term in complications.listed(rules))
            yield Prompt("complication", c.name, WHICH_COMPLICATION, (*named, Choice(NO_PENALTY, keep), *passes))
        elif passes:
            yield Prompt("complication-stays", c.name, DOES_IT_STAY.format(what=each), (Choice(STAYS, keep), *passes))


def _spending(rules: Rules, state: State, patient: Character, aid: Aid) -> Prompt:
    draft = Spend(patient=patient.name, on=("none",))
    offers = [PRICED.format(what=offer.label, price=offer.price) for offer in draft.offers(rules, state)]
    stop = ["stabilise"] if bleeding.ticking(rules, patient) else []
    likely: list[tuple[list[str], list[str]]] = [(["heal"], stop), (["wake", "heal"], stop), ([*stop, "wake"], [])]
    plans = dict.fromkeys(_plan(rules, patient, first, then) or draft.on for first, then in likely)
    choices = tuple(Choice(joined(PURCHASES[each] for each in plan), replace(draft, on=plan)) for plan in plans)
    text = TO_SPEND.format(count=aid.successes, offers=offers or PURCHASES["none"])
    return Prompt("spend", patient.name, text, choices, draft, blocks=True, points=aid.successes)


def _plan(rules: Rules, patient: Character, first: list[str], failing_a_heal: list[str]) -> tuple[str, ...]:
    """Buy each of these as often as it can be bought, and a diagnosis with what is left."""

    def bought(plan: tuple[str, ...], wanted: list[str]) -> tuple[str, ...]:
        for purchase in wanted:
            while first_aid.affords(rules, patient, (*plan, purchase)):
                plan += (purchase,)
        return plan

    plan = bought((), first)
    return bought(plan, ["diagnose"] if "heal" in plan else [*failing_a_heal, "diagnose"])

"""What a screen should ask for before a spell is cast or a feature is used."""

from msgspec.structs import replace

from feldsher.core.automation.scope import Scope
from feldsher.core.moments import Moment
from feldsher.core.settings import wording
from feldsher.core.targets import Aiming, Side
from feldsher.dice.record import RecordedDice
from feldsher.dice.sources import Digital
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.powers import Power
from feldsher.games.dnd5e.powers import using
from feldsher.games.dnd5e.powers.compiling import compiled
from feldsher.games.dnd5e.powers.orders import Order
from feldsher.games.dnd5e.powers.resources import PURSE
from feldsher.games.dnd5e.powers.results import count_of_hits
from feldsher.games.dnd5e.powers.targets import needs_a_target
from feldsher.text import Term


def aiming(rules: Rules, user: Character, order: Order) -> Aiming:
    # With no slot left it is aimed all the same: casting it says what is lacking, and the GM may overrule that.
    casting, lasts = using.casting_for(RecordedDice(Digital(0), forced=True), user, order)
    power = order.power.as_used(casting.option, casting.slot)
    options = [wording(each.name) for each in order.power.options]
    options.sort(key=lambda name: name != wording(order.power.options[casting.option - 1].name))
    choices = {"option": [Term(each.en, each.ru, each.en) for each in options]}
    if power.level and not lasts and using.takes_a_slot(user, replace(order, slot=None)):
        choices["slot"] = [Term(str(n), str(n), str(n)) for n in PURSE.levels(user, power.level)]
    scope = Scope(rules, user, Moment("called", casting=casting))
    return Aiming(
        side=_side(power),
        about=wording(power.text) if power.text else None,
        rolls=count_of_hits(power, compiled(rules, power), scope) or 0,
        optional=power.on_self or not needs_a_target(power),
        harms=power.deals_damage,
        options=("advantage", "disadvantage") if power.attack else (),
        # A lone slot is shown if it is not the spell's own level, since spending it would be a surprise.
        choices={
            key: terms for key, terms in choices.items() if [each.key for each in terms] not in ([], [str(power.level)])
        },
    )


def _side(power: Power) -> Side:
    if power.raises:
        return "dead"
    if power.attack or power.save or power.damage or power.pool or power.dispels:
        return "foes"
    return "friends" if power.touches_targets else "nobody"

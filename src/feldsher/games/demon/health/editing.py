"""The GM's last word: setting values directly, and keeping the rest of the sheet in step with them."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from feldsher.core.party import IS_DEAD
from feldsher.games.demon import track
from feldsher.games.demon.effects import complications
from feldsher.games.demon.health import bleeding
from feldsher.games.demon.model import words as say
from feldsher.games.demon.model.character import DEMONS_FAITH, USUAL_WILLPOWER, Aid, Character, Harm, State
from feldsher.games.demon.model.house_rules import Rules
from feldsher.games.demon.model.terms import DAMAGE, RATINGS, TORMENT_IN_A_DOT, TRAITS, same_trait, trait_name
from feldsher.text import Refusal, Text

MOST_DOTS = 20
MOST_ABILITIES = 100
TOO_MANY_ABILITIES = Text(
    "{name}: a sheet holds at most {most} abilities.", "{name}: в листе может быть не больше {most} Способностей."
)
NO_SUCH_ABILITY = Text("{name} has no ability called “{typed}”.", "{name}: Способности «{typed}» в листе нет.")
_AS_GIVEN = (
    *(term.key for term in (*TRAITS, *DAMAGE)),
    *("kind", "form", "armour", "soaks_lethal", "extra_boxes", "faith_points", "willpower_points", "hidden"),
    *("faith_rating", "willpower_rating", "torment_points", "npc"),
)
_ONLY_FOR_THE_LIVING = ("bleeding", "woken", "to_spend", "wounded", "bank")


def new_character(rules: Rules, name: str, values: Mapping[str, Any]) -> Character:
    """Of a rating and its points, whichever is given stands for the other too."""
    usual = {"willpower": USUAL_WILLPOWER, "faith": DEMONS_FAITH if values.get("kind") == "demon" else 0}
    both = {}
    for key, dots in usual.items():
        points, rating = f"{key}_points", f"{key}_rating"
        both[points] = both[rating] = values.get(points, values.get(rating, dots))
    return edit(rules, Character(name=name), both | dict(values))


def revive(character: Character) -> Character:
    return replace(track.pass_out(character), dead=False, bleeds_in=None)


def edit(rules: Rules, character: Character, values: Mapping[str, Any]) -> Character:
    """`values` are the fields of `set` that were given."""
    if values.get("dead") is False and character.dead:
        character = revive(character)
    if character.dead and (values.get("unconscious") is False or any(values.get(key) for key in _ONLY_FOR_THE_LIVING)):
        raise Refusal(IS_DEAD, name=character.name)
    edited = _with_sheet(character, values)
    if not edited.dead:
        edited = _with_care(rules, _with_waking(rules, character, edited, values), values)
    for name in values.get("complication", ()):
        edited = complications.gain(edited, complications.called(rules, name))
    return track.die(edited) if values.get("dead") else edited


def check(rules: Rules, state: State) -> None:
    for c in state.characters:
        if c.marked > track.boxes(rules, c):
            raise Refusal(say.TRACK_TOO_SHORT, name=c.name, marked=c.marked, boxes=track.boxes(rules, c))
        if c.form == "apocalyptic" and c.kind != "demon":
            raise Refusal(say.ONLY_DEMONS, name=c.name)
        if c.soaks_lethal and c.kind != "thrall":
            raise Refusal(say.ONLY_THRALLS, name=c.name)
        if c.armour > len(rules.health.armour_penalties):
            raise Refusal(say.NO_SUCH_ARMOUR, name=c.name, most=len(rules.health.armour_penalties))


def _with_sheet(c: Character, values: Mapping[str, Any]) -> Character:
    if "kind" in values and values["kind"] != c.kind:
        c = replace(c, form="host", soaks_lethal=False)
    elif values.get("soaks_lethal") and "kind" not in values and c.kind == "mortal":
        c = replace(c, kind="thrall")
    c = replace(c, **{key: values[key] for key in _AS_GIVEN if key in values})
    for trait in values.get("no_ability", ()):
        if not c.dots(trait):
            raise Refusal(NO_SUCH_ABILITY, name=c.name, typed=trait_name(trait))
        c = _with_dots(c, trait, 0)
    for written in values.get("ability", ()):
        c = _with_dots(c, *ability_and_dots(written))
    dots, points = divmod(c.torment_points, TORMENT_IN_A_DOT)
    return replace(c, torment=min(c.torment + dots, MOST_DOTS), torment_points=points)


def ability_and_dots(written: str) -> tuple[str, int]:
    name, _, dots = written.rpartition("=")
    return name, int(dots)


def _with_dots(c: Character, trait: str, dots: int) -> Character:
    if trait in TRAITS:
        return replace(c, **{trait: dots})
    if rating := RATINGS.find(trait):
        return replace(c, **{f"{rating}_rating": dots})
    others = [(name, had) for name, had in c.abilities if not same_trait(name, trait)]
    if len(others) >= MOST_ABILITIES and dots:
        raise Refusal(TOO_MANY_ABILITIES, name=c.name, most=MOST_ABILITIES)
    return replace(c, abilities=tuple(sorted([*others, (trait, dots)] if dots else others)))


def _with_waking(rules: Rules, before: Character, c: Character, values: Mapping[str, Any]) -> Character:
    full = track.incapacitated(rules, c)
    if full != track.incapacitated(rules, before):
        c = replace(c, unconscious=full, woken=False)
    if "unconscious" in values:
        c = replace(c, unconscious=values["unconscious"], woken=full and not values["unconscious"])
    if "woken" in values:
        c = replace(c, woken=values["woken"], unconscious=c.unconscious and not values["woken"])
    return c


def _with_care(rules: Rules, c: Character, values: Mapping[str, Any]) -> Character:
    if values.get("bleeding") and c.tough:
        raise Refusal(say.CANNOT_BLEED, name=c.name)
    if "bleeding" in values:
        c = bleeding.start(rules, c) if values["bleeding"] else replace(c, bleeds_in=None)
    if "wounded" in values:
        c = replace(c, fresh=(Harm(values["wounded"], c.marked),), tried=False)
    if (successes := values.get("to_spend")) is not None:
        aid = c.aid or Aid(None, 0, False, c.marked)
        c = replace(c, aid=replace(aid, successes=successes, botch=False) if successes else None)
    if "bank" in values:
        if c.stay is None:
            raise Refusal(say.NOT_ADMITTED, name=c.name)
        c = replace(c, stay=replace(c.stay, bank=values["bank"]))
    return c if c.marked else replace(c.leaving_care("cured"), wounds=())

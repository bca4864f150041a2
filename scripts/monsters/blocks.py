"""One monster's stat block, from its record in each data set."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from feldsher.games.dnd5e.model.attacks import Attack, Defence, Multiattack, Quality
from feldsher.games.dnd5e.model.character import Character, StatBlock
from feldsher.games.dnd5e.model.terms import ABILITIES, DAMAGE_TYPES, SKILLS
from feldsher.games.dnd5e.model.uses import LEGENDARY_ACTIONS
from feldsher.games.dnd5e.powers.features import refreshed
from feldsher.house_rules.rulebook import default_world
from feldsher.text import Text, joined
from scripts.monsters.actions import NAMES, SETTLED, charging, named, read_action, slug, swallowing, unavoidable
from scripts.monsters.magic import CASTING, with_spells

Record = dict[str, Any]

CHARGES = ("Charge", "Pounce", "Trampling Charge")
UNAVOIDABLE = ("Barbed Hide", "Corrosive Form", "Fire Aura", "Fire Form", "Heated Body")
ON_A_SAVE = (
    *("Aberrant Ground", "Death Burst", "Death Throes", "Fear Aura", "Gibbering", "Horrific Appearance"),
    *("Petrifying Gaze", "Stench"),
)
DEFENCES = {"resist": "damage_resistances", "immune": "damage_immunities", "vulnerable": "damage_vulnerabilities"}
IN_HUMAN_FORM = Text("AC {ac} in humanoid form", "КД {ac} в облике человека")

# How each action of the stat blocks came out.
WHOLE, NOTED, UNEXPRESSED = "played", "played, with a note for the GM", "name only"


@dataclass
class Source:
    name: str
    open5e: Record
    actions: list[Record]
    bits: Record
    # Each action's name under its outcome.
    outcomes: list[tuple[str, str]] = field(default_factory=list)

    @property
    def key(self) -> str:
        return slug(self.name)


def stat_block(source: Source) -> StatBlock:
    figures = _figures(source)
    attacks, used, others = _actions(source)
    played, features = _traits(source, attacks)
    if "humanoid form" in (source.open5e["armor_detail"] or ""):
        features.append(IN_HUMAN_FORM.format(ac=source.open5e["armor_class"]))
    multiattacks = tuple(_multiattacks(source, attacks))
    if any(action["name"] == "Multiattack" for action in source.actions):
        source.outcomes.append((WHOLE if multiattacks else UNEXPRESSED, "Multiattack"))
        others += [] if multiattacks else [named("Multiattack")]
    conditions = {*source.open5e["condition_immunities"], *(c["index"] for c in source.bits["condition_immunities"])}
    hp, challenge, hp_dice = (figures.pop(key) for key in ("hp", "challenge", "hp_dice"))
    sheet = Character(
        name=source.key,
        monster=True,
        hp=hp,
        max_hp=hp,
        **figures,
        **_defences(source),
        save_bonuses=_bonuses(source, "saving_throw", "saving-throw", {t.key: t.en.lower() for t in ABILITIES}),
        check_bonuses=_bonuses(source, "skill_bonus", "skill", {t.key: t.key.replace("-", "_") for t in SKILLS}),
        immune_to=tuple(sorted(each.replace("paralyzed", "paralysed") for each in conditions)),
        attacks=tuple(attacks),
        multiattacks=multiattacks,
        traits=(*played, *used, *SETTLED["more_traits"].get(source.key, ())),
        challenge=str(Fraction(challenge)),
        creature="beast" if "swarm" in source.bits["type"] else source.bits["type"],
        features=tuple(features),
        other_actions=tuple(others),
    )
    return StatBlock(
        key=source.key,
        name=Text(source.name, NAMES["monsters"][source.key]),
        also=NAMES["also"].get(source.key, ""),
        challenge=str(Fraction(challenge)),
        hp_dice=hp_dice,
        sheet=refreshed(default_world("dnd5e").rules, with_spells(sheet, source.bits)),
    )


def _figures(source: Source) -> Record:
    ours, theirs = source.open5e, source.bits
    pairs = {
        "hp": (ours["hit_points"], theirs["hit_points"]),
        "hp_dice": (ours["hit_dice"], theirs["hit_points_roll"]),
        "ac": (ours["armor_class"], theirs["armor_class"][0]["value"]),
        "speed": (int(ours["walk"] or 0), int(theirs["speed"].get("walk", "0").split()[0])),
        "challenge": (float(ours["challenge_rating"]), theirs["challenge_rating"]),
    }
    for term in ABILITIES:
        key, word = term.key + "_" * (term.key in ("str", "int")), term.en.lower()
        pairs[key] = ours[f"ability_score_{word}"], theirs[word]
    settled: Record = SETTLED["figures"].get(source.key, {})
    if differing := {key: pair for key, pair in pairs.items() if pair[0] != pair[1] and key not in settled}:
        raise SystemExit(f"{source.key}: the sets differ on {differing}. Settle it in settled.toml.")
    return {key: pair[0] for key, pair in pairs.items()} | settled


def _bonuses(source: Source, ours: str, theirs: str, words: dict[str, str]) -> tuple[tuple[str, int], ...]:
    """Either set may miss one. Open5e has 0 for all those of a mount, and is right where they differ."""
    listed = {each["proficiency"]["index"]: each["value"] for each in source.bits["proficiencies"]}
    found = ((key, source.open5e[f"{ours}_{word}"] or listed.get(f"{theirs}-{key}")) for key, word in words.items())
    return tuple((key, bonus) for key, bonus in found if bonus is not None)


def _defences(source: Source) -> Record:
    """From 5e-bits, since Open5e gives some resistances as immunities."""
    plain: Record = {}
    conditional = []
    for kind, heading in DEFENCES.items():
        plain[kind] = tuple(sorted(each for each in source.bits[heading] if each in DAMAGE_TYPES))
        for words in (each for each in source.bits[heading] if each not in DAMAGE_TYPES):
            types = tuple(word for word in re.findall(r"\w+", words) if word in DAMAGE_TYPES) or ("all",)
            qualities: tuple[Quality, ...] = ("magical", "silvered", "adamantine")
            unless = tuple(each for each in qualities if each in words)
            only: tuple[Quality, ...] = () if unless else ("spell",) if "spells" in words else ("magical",)
            conditional.append(Defence(kind, types, unless, only))  # type: ignore[arg-type]
    return plain | {"defences": tuple(conditional)}


def _actions(source: Source) -> tuple[list[Attack], list[str], list[Text]]:
    """Attacks, the traits that play other actions, and the names of the rest.

    From Open5e's words, which are right where the sets differ, in the order of 5e-bits.
    """
    theirs = {_bare(action["name"]): action for action in source.bits.get("actions", ())}
    order = [*theirs, *(action["name"] for action in source.actions)]
    attacks: list[Attack] = []
    traits, others = [LEGENDARY_ACTIONS] if source.bits.get("legendary_actions") else [], []
    for action in sorted(source.actions, key=lambda a: (a["action_type"] != "ACTION", order.index(a["name"]))):
        name, words = action["name"], action["desc"]
        if name == "Multiattack" or name.startswith("Variant"):  # variants are not in the SRD
            continue
        sort = {"LEGENDARY_ACTION": "legendary", "REACTION": "reaction"}.get(action["action_type"], "")
        cost = _cost(source, name) if sort == "legendary" else 0
        limits = _limits(action, theirs.get(name, {}) if not sort else {})
        limits |= {"legendary": cost, "reaction": sort == "reaction"}
        parts = re.findall(r"\*\*(.+?)\.\*\* (.+)", words)
        for part, its_words in parts or [(name, words)]:
            if trait := _trait(source, part, its_words, is_action=True):
                traits.append(trait)
                power = default_world("dnd5e").rules.effects[trait].action
                source.outcomes.append(
                    (NOTED if trait in SETTLED["in_part"] or (power and power.played != "all") else WHOLE, part)
                )
                continue
            made = _repeated(source, part, sort, attacks)
            if not made:
                made = _one_action(source, part, its_words, attacks)
                made = [replace(each, name=named(part, sort)) if sort else each for each in made]
            # A further form is what the action goes on to do, and so uses nothing up.
            free = made[-1:] if f"{source.key}.{slug(part)}" in SETTLED["forms"] and not sort else []
            attacks += [a if a in free else replace(a, pool=slug(name) if parts else "", **limits) for a in made]
            source.outcomes.append((UNEXPRESSED if not made else NOTED if made[0].note else WHOLE, part))
            if not made:
                others.append(joined([named(part, sort), f" ×{cost}" * (cost > 1)], ""))
    return attacks, traits, others


def _cost(source: Source, name: str) -> int:
    """In legendary actions."""
    [listed] = (each["name"] for each in source.bits["legendary_actions"] if _bare(each["name"]) == name)
    return int(found[1]) if (found := re.search(r"Costs (\d)", listed)) else 1


def _repeated(source: Source, name: str, sort: str, earlier: list[Attack]) -> list[Attack]:
    """The ordinary attacks that this action makes, each under a key of its own."""
    known = {each.key: each for each in earlier}
    keys = SETTLED["repeats"].get(f"{source.key}.{slug(name)}") or SETTLED["repeats"].get(slug(name), ())
    if not known.keys() >= set(keys):  # it is the ordinary one of that name
        return []
    alone = len(keys) == 1 and slug(name) not in known
    return [
        replace(
            known[key],
            key=slug(name) if alone else f"{key}-{sort}",
            name=named(name, sort) if alone else joined([known[key].name, " (", named(sort), ")"], ""),
        )
        for key in keys
    ]


def _trait(source: Source, name: str, words: str, is_action: bool = False) -> str | None:
    """The key of the trait that plays this. An action's is named in settled.toml, since spells have such names."""
    effects = default_world("dnd5e").rules.effects
    stem = SETTLED["traits"].get(name, "") if is_action else slug(name)
    figures = re.findall(r"\((\d+d\d+)", words) + re.findall(r"\d+", words)
    keys = [*(f"{stem}-{end}" for end in (source.key, *figures[:1])), stem]
    return next((key for key in keys if key in effects and effects[key].trait and not _for_heroes(key)), None)


def _for_heroes(key: str) -> bool:
    """A class's feature may have the name of a monster's trait, and figures that only a class gives."""
    return default_world("dnd5e").rules.effects[key].feature and key not in SETTLED["shared_with_heroes"]


def _one_action(source: Source, name: str, words: str, earlier: list[Attack]) -> list[Attack]:
    if name == "Swallow":
        [bite] = (each for each in earlier if each.key == "bite")
        return [swallowing(bite, words)]
    return read_action(source.key, name, words)


def _limits(ours: Record, theirs: Record) -> Record:
    """Open5e leaves many recharges out."""
    usage = theirs.get("usage", {})
    if ours["uses_type"] == "PER_DAY":
        return {"uses": ours["uses_param"]}
    if usage.get("type") == "recharge after rest":
        return {"uses": 1, "rest": "short"}
    return {"recharge": ours["uses_param"] or usage.get("min_value", 0), "uses": usage.get("times", 0)}


def _traits(source: Source, attacks: list[Attack]) -> tuple[list[str], list[Text]]:
    """The keys of those that the rules play, and the names of the rest. Any that hurts others is added to `attacks`."""
    played, features = [], []
    for trait in source.bits.get("special_abilities", ()):
        name, words = _bare(trait["name"]), trait["desc"]
        if name in CASTING:
            continue
        if key := _trait(source, name, words):
            played.append(key)
        elif name in CHARGES:
            attacks.append(charging(attacks, words))
        elif name in UNAVOIDABLE:
            attacks.append(unavoidable(name, words))
        elif name in ON_A_SAVE and (made := read_action(source.key, name, words)):
            attacks += [replace(each, on_death=name.startswith("Death")) for each in made]
        else:
            features.append(named(name))
    return played, features


def _multiattacks(source: Source, attacks: list[Attack]) -> Iterator[Multiattack]:
    """Of attack rolls alone: whatever else it may do in that action, such as Frightful Presence, is played apart."""
    rolled = {attack.key: attack for attack in attacks if attack.to_hit is not None}
    if source.key in SETTLED["multiattacks"]:
        ways = [(tuple(way.split()), False) for way in SETTLED["multiattacks"][source.key]]
    else:
        ways = []
        for way in _ways(source.bits):
            steps = [step for step in way if slug(_bare(step["action_name"])) in rolled]
            keys = tuple(slug(_bare(step["action_name"])) for step in steps for _ in range(int(step["count"])))
            thrown = any(s["type"] == "ranged" and rolled[slug(_bare(s["action_name"]))].thrown for s in steps)
            ways.append((keys, thrown))
    for number, (keys, thrown) in enumerate(dict.fromkeys(ways), 1):
        first = Multiattack(attacks=keys, ranged=thrown)
        listed = joined(joined([rolled[key].name, f" ×{n}" * (n > 1)], "") for key, n in Counter(keys).items())
        name = joined([first.name, joined([listed, named("thrown")]) if thrown else listed], ": ")
        yield first if number == 1 else replace(first, key=f"multiattack-{number}", name=name)


def _ways(monster: Record) -> Iterator[list[Record]]:
    for action in monster.get("actions", ()):
        if action["name"] == "Multiattack":
            options = action.get("action_options", {}).get("from", {}).get("options", ())
            yield from [option.get("items", [option]) for option in options] or [action["actions"]]


def _bare(name: str) -> str:
    return name.partition(" (")[0]

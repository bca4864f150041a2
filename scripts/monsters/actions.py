"""An action's figures, read from the words of its stat block."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import convert, to_builtins
from msgspec.structs import replace

from feldsher.games.dnd5e.model.attacks import Attack, Damage, Rider
from feldsher.games.dnd5e.model.terms import DAMAGE_TYPES
from feldsher.text import Text, joined

NAMES, SETTLED = (
    tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8")) for name in ("names", "settled")
)

_TYPES = "|".join(term.key for term in DAMAGE_TYPES)
# "7 (2d4 + 2) slashing damage", or "1 piercing damage".
_DAMAGE = rf"(\d+)(?: \(([^)]+)\))? ({_TYPES})(?: or \w+)? damage"
_ROLL = re.compile(r"(Melee or Ranged|Melee|Ranged) (Weapon|Spell) Attack: \+(\d+) to hit(.*?)Hit: (.*)", re.DOTALL)
_SAVE = re.compile(r"DC (\d+) (Str|Dex|Con|Int|Wis|Cha)\w+(?: or \w+)? saving throw")
_EFFECTS = {
    **{key: key for key in ("blinded", "charmed", "deafened", "frightened", "incapacitated", "poisoned", "prone")},
    **{key: key for key in ("restrained", "stunned", "unconscious")},
    "paralyzed": "paralysed",
    "speed is halved": "sluggish",
    "disadvantage on Strength-based": "sapped",
}
# The words after an attack's other damage, and what the attack that deals it is called.
_VARIANTS = {
    "shillelagh": "shillelagh",
    "two hands": "two-handed",
    "enlarged": "enlarged",
    "at range": "thrown",
    "Medium form": "small form",
}


def slug(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", name.lower().replace("'", "")).strip("-")


def named(name: str, detail: str = "") -> Text:
    plain = Text(name, NAMES["parts"][name])
    return joined([plain, " (", named(detail), ")"], "") if detail else plain


def read_action(monster: str, name: str, words: str) -> list[Attack]:
    """The action, then its variants such as a two-handed blow. Empty if it has no figure that Feldsher plays."""
    made = _forms(monster, name, words)
    if made and (form := SETTLED["forms"].get(f"{monster}.{made[0].key}")):
        bare = Attack(key=made[0].key, name=made[0].name, riders=(convert(form[1], Rider),))
        made.append(_variant(bare, form[0]))
    return made


def _forms(monster: str, name: str, words: str) -> list[Attack]:
    roll, key = _ROLL.search(words), slug(name)
    riders = _settled(f"{monster}.{key}", words, list(_riders(roll[5] if roll else words, bool(roll))))
    action = Attack(key=key, name=named(name), riders=riders, note=note_on(words))
    if "regains hit points equal" in words:
        action = replace(action, feeds_on="max-hp" if "maximum" in words else "hp")
    if not roll:
        magical = re.search(r"\bmagic(al|ally)?\b(?! such)", words.replace("other magic", ""))
        does_something = any(rider.damage or rider.effects or rider.then for rider in riders) or (
            riders and action.note
        )
        return [replace(action, qualities=("magical",) if magical else ())] if does_something else []
    reach, kind, bonus, aside, hit = roll.groups()
    action = replace(
        action,
        to_hit=SETTLED["to_hit"].get(monster, int(bonus)),
        ranged=reach == "Ranged",
        thrown=reach == "Melee or Ranged",
        trebles="dice three times" in words,
        qualities=("magical", "spell") if kind == "Spell" else (),
    )
    usual, *others = _with_damage(action, re.split(r"\. |, and ", hit)[0], aside)
    return [usual, *others, *_holding(usual, words)]


def swallowing(bite: Attack, words: str) -> Attack:
    [acid] = re.findall(r"\((\w+)\) acid damage at the start", words)
    inside = Rider(
        effects=("blinded", "restrained"),
        brings=(f"digested-{acid}",),
        holds=True,
        if_="has('grappled')",
        then=("lift grappled",),
    )
    return replace(bite, key="swallow", name=named("Swallow"), riders=(inside,), note=note_on(words))


def _holding(usual: Attack, words: str) -> Iterator[Attack]:
    """Its forms that take hold of the target."""
    if escape := re.search(r"Instead of dealing damage.+escape DC (\d+)", words):
        yield replace(
            _variant(usual, "grapple"), damage=(), riders=(Rider(effects=("grappled",), escape=int(escape[1])),)
        )
    if "Adhesive trait" in words:
        yield replace(_variant(usual, "Adhesive"), riders=(Rider(effects=("grappled",), escape=13),))
    if "that creature is swallowed" in words:
        yield swallowing(usual, words)


def charging(attacks: list[Attack], words: str) -> Attack:
    """Charge, Pounce and their like, as a variant of the attack that they add to."""
    used = re.findall(r"hits it with (?:a|its) (\w+)", words)[0].rstrip("s")
    base = next(attack for attack in attacks if attack.key.rstrip("s") == used)
    extra = re.findall(rf"extra \d+ \((\w+)\)(?: ({_TYPES}))?", words)
    damage = tuple(Damage(amount, kind or base.damage[0].type) for amount, kind in extra)
    return replace(
        _variant(base, "charge"), damage=base.damage + damage, riders=(*base.riders, *_riders(words, attack=True))
    )


def unavoidable(name: str, words: str) -> Attack:
    """Heated Body and its like: damage with no roll, which the GM deals when it is due."""
    return Attack(key=slug(name), name=named(name), riders=(Rider(damage=_damage(words)[:1]),))


def note_on(words: str) -> Text | None:
    notes = []
    for pattern, (en, ru) in SETTLED["notes"].items():
        if found := re.search(pattern, words):
            figures = [each.replace(" ", "") for each in found.groups()]
            notes.append(Text(en.format(*figures), ru.format(*(each.replace("d", "к") for each in figures))))
    return joined(dict.fromkeys(notes), "; ") if notes else None


def _damage(words: str) -> tuple[Damage, ...]:
    return tuple(Damage((dice or flat).replace(" ", ""), kind) for flat, dice, kind in re.findall(_DAMAGE, words))


def _variant(base: Attack, detail: str) -> Attack:
    return replace(base, key=f"{base.key}-{slug(detail)}", name=named(base.name.en, detail))


def _with_damage(action: Attack, words: str, aside: str) -> Iterator[Attack]:
    parts = _damage(words) if words[0].isdigit() else ()
    if not re.search(rf"\bor {_DAMAGE}", words):
        yield replace(action, damage=parts)
        if "lightning or thunder" in words:
            yield replace(_variant(action, "thunder"), damage=(parts[0], replace(parts[1], type="thunder")))
        return
    usual, other, *added = parts
    if "half of its hit points" in words:
        yield replace(action, damage=(replace(usual, weakened=other.amount), *added))
        return
    detail = next(detail for sign, detail in _VARIANTS.items() if sign in words)
    yield replace(action, damage=(usual, *added), thrown=action.thrown and detail != "thrown")
    bonus = re.search(r"\+(\d+) to hit", aside)
    yield replace(
        _variant(action, detail),
        damage=(other, *added),
        to_hit=int(bonus[1]) if bonus else action.to_hit,
        ranged=detail == "thrown",
        thrown=action.thrown and detail == "enlarged",
    )


def _riders(words: str, attack: bool) -> Iterator[Rider]:
    if attack and (escape := re.search(r"is grappled \(escape DC (\d+)", words)):
        yield Rider(
            effects=("grappled", *(key for key in ("restrained", "blinded") if key in words)), escape=int(escape[1])
        )
    save = _SAVE.search(words)
    if not save or "regurgitate" in words[save.end() :].partition(". ")[0]:  # that save is the monster's own
        return
    first, *later = re.split(r"(?<!ft)\.\s+", words[save.end() :])
    failure = " ".join([first, *[each for each in later[:1] if each.startswith("On a fail")]])
    damage = _damage(failure)
    effects = tuple(key for sign, key in _EFFECTS.items() if re.search(rf"\b{sign}\b", failure))
    through = bool(effects and re.search(r"until the end of the (?!creature|target)[\w ]+['’]s next turn", failure))
    lasts = _lasts(failure + "".join(each for each in later if each.startswith("These effects")))
    yield Rider(
        ability=save[2].lower(),
        dc=int(save[1]),
        damage=damage,
        half=not damage or bool(re.search(r"half (as much|the \w+ damage|the damage)", words)),
        effects=effects,
        lasts=lasts if effects and not through else "",
        through_next_turn=through,
        repeats=bool(effects and re.search(r"repeat the saving throw (at the end of|on) each", words)),
        safe=_safety(words) if re.search(r"is immune to (the|this)[^.]+24 hours", words) else "",
        safe_anyway=bool(
            re.search(r"(effect ends for it|effect on it ends|after the possession ends)", words)
            and "24 hours" in words
        ),
    )


def _safety(words: str) -> str:
    return "steeled" if "frightened" in words else "inured" if "Stench" in words else "unswayed"


def _lasts(words: str) -> str:
    if span := re.search(r"for (\d+) (m|h|d)", words):
        return span[1] + span[2]
    if "until the end of" in words:
        return "1 round"
    return "next turn" if "until the start of" in words else ""


def _settled(action: str, words: str, riders: list[Rider]) -> tuple[Rider, ...]:
    def matching(section: str) -> list[dict[str, Any]]:
        return [fields for pattern, fields in SETTLED[section].items() if re.search(pattern, words)]

    for changes in filter(None, (*matching("worded"), SETTLED["riders"].get(action))):
        riders[:1] = [convert((to_builtins(riders[0]) if riders else {}) | changes, Rider)]
    return (*riders, *(convert(fields, Rider) for fields in matching("following")))

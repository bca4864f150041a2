"""How a character is shown: as a card for people, and as JSON."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from feldsher.core.cards import Card, Detail, Fact, Meter
from feldsher.core.effects import holding
from feldsher.core.effects.definitions import is_quiet, name_of
from feldsher.core.lasting import Held
from feldsher.games.dnd5e import stat_lines
from feldsher.games.dnd5e.effects import wording
from feldsher.games.dnd5e.effects.holders import CONCENTRATING
from feldsher.games.dnd5e.effects.in_force import in_force, max_hp
from feldsher.games.dnd5e.health import lifecycle, pain, recovery, wounds
from feldsher.games.dnd5e.masking import is_secret, mask
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.model.character import Character, Injury, State
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.terms import DAMAGE_TYPES, STATUSES
from feldsher.games.dnd5e.powers import counting
from feldsher.games.dnd5e.views import stat_block
from feldsher.text import Lang, Text, Tone, as_text, joined
from feldsher.text.durations import Span

ABOUT = Text("level {level}", "{level}-й уровень")
CLASS = Text("{name} {level}", "{name} {level}")
MONSTER = Text("monster", "монстр")
HEALTH = Text("HP {hp}/{most}", "хиты {hp}/{most}")
HEALTH_WITH_TEMP = Text("HP {hp}/{most} +{temp}", "хиты {hp}/{most} +{temp}")
SAVES = Text(
    "death saves: {successes} made, {failures} failed", "спасброски от смерти: успехов {successes}, провалов {failures}"
)
STABLE_FOR = Text("1 HP in {span}", "1 хит через {span}")
FELLED_FOR = Text("wakes in {span}", "очнётся через {span}")
RISKS = Text("{count:risk|risks}", "{count:риск|риска|рисков}")
WOUNDS = Text("wounds {count}/{most}", "раны {count}/{most}")
BLEEDING = Text("bleeds {loss} HP a turn", "кровотечение, {loss:хит|хита|хитов} за ход")
BLEEDING_AT_ZERO = Text("bleeds, but loses nothing at 0 HP", "кровотечение, но при 0 хитов без потерь")
TOKENS = Text("tokens: {type} ×{count}", "жетоны: {type} ×{count}")
SPEED = Text("speed {feet} ft", "скорость {feet} фт.")
NO_REACTION = Text("no reaction", "без реакции")
KEEPS_UP = Text("keeps up “{spell}”", "держит заклинание «{spell}»")
BY_THE_TABLE = Text("From {total} on the {type} table.", "Выпало {total} по таблице «{type}».")
NOT_ROLLED = Text("Given by the GM.", "Назначена мастером.")
IN_ENTRY = Text("Suffered in entry #{entry}.", "Получена в записи #{entry}.")
INJURY_TITLE = Text("{place}. {name}{times} ({about})", "{place}. {name}{times} ({about})")
BRIEF_HEALTH = Text("{hp}/{most}", "{hp}/{most}")
BRIEF_WITH_TEMP = Text("{hp}/{most} +{temp}", "{hp}/{most} +{temp}")
BRIEF_SAVES = Text("✓{successes} ✗{failures}", "✓{successes} ✗{failures}")
BRIEF_BLEEDING = Text("−{loss} a turn", "−{loss} за ход")
BRIEF_AT_ZERO = Text("bleeding", "кровотечение")
BRIEF_TOKENS = Text("◆ {type} ×{count}", "◆ {type} ×{count}")
INJURIES = Text("{count:injury|injuries}", "{count:травма|травмы|травм}")
WITH_PAIN = Text("{what}, pain {dc}", "{what}, боль {dc}")
MASKED = {"unhurt": Text("unhurt", "без ран"), "hurt": Text("wounded", "есть раны")}


def card(rules: Rules, c: Character) -> Card:
    most = max_hp(rules, c)
    forms = (HEALTH_WITH_TEMP, BRIEF_WITH_TEMP) if c.temp_hp else (HEALTH, BRIEF_HEALTH)
    health, brief = (each.format(hp=c.hp, most=most, temp=c.temp_hp) for each in forms)
    return Card(
        name=c.name,
        about=MONSTER if c.monster else _classes(rules, c),
        status=STATUSES[c.status],
        health=MASKED.get(c.masked) or health,
        brief=MASKED.get(c.masked) or brief,
        hurt=c.masked == "hurt" if c.masked else c.hp < most or bool(c.wounds or c.tokens or c.injuries or c.dies_in),
        hidden=c.hidden,
        meter=None if c.masked else Meter(c.hp, most, c.temp_hp),
        facts=() if c.dead or c.masked else tuple(_facts(rules, c)),
        details=(*(_effect(rules, c, held) for held in c.effects), *_injuries(rules, c)),
        parts=() if c.masked else stat_block.parts(rules, c),
        armour=_armour(rules, c),
        initiative=c.initiative,
        playable=not c.monster,
        monster=c.monster,
        group=c.group,
        public=card(rules, mask(rules, c)) if is_secret(rules, c) and not c.masked else None,
    )


def _classes(rules: Rules, c: Character) -> Text:
    classes = [CLASS.format(name=name_of(rules.classes, key), level=level) for key, level in c.classes]
    return joined(classes, " / ") if classes else ABOUT.format(level=c.level)


def _armour(rules: Rules, c: Character) -> Fact | None:
    if c.ac is None or c.dead:
        return None
    ac = in_force(rules, c).ac(c.ac, c.modifier("dex"))
    tone: Tone = "plain" if ac == c.ac else "bad" if ac < c.ac else "good"
    return Fact("ac", stat_lines.AC.format(ac=ac), tone, brief=as_text(str(ac)))


def _short(key: str, text: Text, tone: Tone = "plain", meter: Meter | None = None) -> Fact:
    """One that is brief enough as it is."""
    return Fact(key, text, tone, meter, brief=text)


def _facts(rules: Rules, c: Character) -> Iterator[Fact]:
    if c.dies_in:
        left = Meter(c.dies_in, max(c.dies_in, rules.countdown.rounds))
        yield _short("doomed", say.DOOMED.format(rounds=c.dies_in), "bad", left)
    if c.status == "dying":
        saves, brief = (each.format(successes=c.successes, failures=c.failures) for each in (SAVES, BRIEF_SAVES))
        yield Fact("death-saves", saves, "bad", brief=brief)
    if c.stable_for:
        yield _short("stable", STABLE_FOR.format(span=Span(c.stable_for)))
    if c.felled_for:
        yield _short("felled", FELLED_FOR.format(span=Span(c.felled_for)))
    if c.risks:
        yield _short("risks", RISKS.format(count=len(c.risks)), "due")
    if c.wounds:
        count, most = len(c.wounds), wounds.limit(rules, c)
        yield _short("wounds", WOUNDS.format(count=count, most=most), meter=Meter(count, max(count, most)))
    if c.bleeding and rules.wounds.enabled:
        forms = (BLEEDING, BRIEF_BLEEDING) if c.hp else (BLEEDING_AT_ZERO, BRIEF_AT_ZERO)
        bleeding, brief = (each.format(loss=c.bleeding * rules.wounds.bleed) for each in forms)
        yield Fact("bleeding", bleeding, "bad", brief=brief)
    for t in c.tokens:
        tokens, brief = (each.format(type=DAMAGE_TYPES[t.type], count=t.count) for each in (TOKENS, BRIEF_TOKENS))
        yield Fact("tokens", tokens, "due", Meter(t.count, t.count), which=t.type, brief=brief)
    if c.conscious and (speed := in_force(rules, c).speed(c.speed)) != c.speed:
        yield Fact("speed", SPEED.format(feet=speed), "bad" if speed < c.speed else "good")
    if (armour := _armour(rules, c)) and armour.tone != "plain":
        yield replace(armour, brief=None)
    if not c.reaction:
        yield _short("reaction", NO_REACTION)
    for key, words in counting.in_words(rules, c):
        yield Fact("uses", words, "routine", which=key)


def _effect(rules: Rules, c: Character, held: Held) -> Detail:
    kept_up = held.casting.key if held.casting and held.key == CONCENTRATING else None
    lines = (
        *(Fact("spell", KEEPS_UP.format(spell=each.name)) for each in c.spells if each.key == kept_up),
        Fact("effect", wording.of_effect(rules, held)),
        Fact("ends", lifecycle.ending(rules, held)),
    )
    told = tuple(line for line in lines if line.text.en)
    title = holding.title(rules.effects, held)
    return Detail("effect", title, told, which=held.key, brief=None if is_quiet(rules.effects, held.key) else title)


def _injuries(rules: Rules, c: Character) -> list[Detail]:
    """Marks pile up over a long campaign, so those that are alike are shown once."""
    alike: dict[Injury, list[int]] = {}
    for place, injury in enumerate(c.injuries, 1):
        alike.setdefault(replace(injury, severity=None, total=None, order=0, entry=0), []).append(place)
    details = [_injury(rules, places[0], c.injuries[places[0] - 1], len(places)) for places in alike.values()]
    return [replace(details[0], brief=_injuries_in_brief(c), tone="due"), *details[1:]] if details else []


def _injuries_in_brief(c: Character) -> Text:
    """Names would crowd a row, and what matters in a fight is the worst pain."""
    count, worst = INJURIES.format(count=len(c.injuries)), pain.worst_pain(c)
    return WITH_PAIN.format(what=count, dc=worst.dc) if worst else count


def _injury(rules: Rules, place: int, injury: Injury, times: int) -> Detail:
    """Its severity is left out: that only chose the injury roll, and any roll can come to any row."""
    about = joined([DAMAGE_TYPES[injury.type], *([say.MAIMING] if recovery.maims(rules, injury) else [])])
    lines = [
        Fact("text", injury.text, "routine"),
        Fact("effect", wording.of_injury(rules, injury)),
        *([Fact("pain", say.PAIN_DC.format(dc=injury.pain), "bad")] if injury.pain else []),
        Fact("mend", recovery.ways_to_mend(rules, injury), "good"),
        *_origin(injury),
    ]
    title = INJURY_TITLE.format(place=place, name=injury.name, about=about, times=f" ×{times}" if times > 1 else "")
    told = tuple(line for line in lines if line.text.en)
    return Detail("injury", title, told, place, entry=injury.entry or None, which=injury.name.en)


def _origin(injury: Injury) -> Iterator[Fact]:
    """The entry's number is the GM's: the entry may be a secret one."""
    rolled = BY_THE_TABLE.format(type=DAMAGE_TYPES[injury.type], total=injury.total)
    yield Fact("origin", NOT_ROLLED if injury.total is None else rolled, "routine")
    if injury.entry:
        yield Fact("entry", IN_ENTRY.format(entry=injury.entry), "routine", gm_only=True)


def describe(rules: Rules, state: State, lang: Lang) -> dict[str, Any]:
    return {
        "clock": state.clock,
        "round": state.round,
        "turn": state.turn,
        "order": list(state.order),
        "spent": list(state.spent),
        "medic": state.medic,
        "characters": [_describe(rules, c, lang) for c in state.characters],
    }


def _describe(rules: Rules, c: Character, lang: Lang) -> dict[str, Any]:
    force = in_force(rules, c)
    sheet = {
        "level": c.level,
        "con": c.score("con"),
        "con_save": c.con_save,
        "save_bonus": stat_lines.save_bonus(rules, c),
        "hit_die": c.hit_die,
        "hit_dice": c.hit_dice,
    }
    numbers = {
        "hp": c.hp,
        "max_hp": force.max_hp(c.max_hp),
        "speed": force.speed(c.speed),
        "temp_hp": c.temp_hp,
        **{defence: stat_lines.defended(rules, c, defence) for defence in stat_lines.DEFENCES},
        **stat_lines.describe(rules, c, lang),
    }
    return {
        "name": c.name,
        "monster": c.monster,
        "hidden": c.hidden,
        **(dict.fromkeys(sheet) if c.monster else sheet),
        **(dict.fromkeys(numbers) if c.masked else numbers),
        "initiative": c.initiative,
        "status": c.status,
        "death_saves": {"successes": c.successes, "failures": c.failures},
        "stable_for": c.stable_for,
        "felled_for": c.felled_for,
        "risks": len(c.risks),
        "wounds": len(c.wounds),
        "bleeding_wounds": c.bleeding,
        "tokens": {held.type: held.count for held in c.tokens},
        "injuries": [_describe_injury(rules, injury, lang) for injury in c.injuries],
        "effects": holding.describe(rules.effects, c, lang),
        "dies_in": c.dies_in,
        "reaction": c.reaction and not (c.conscious and force.denying("reaction")),
        "may_push": c.pang is not None,
        "rested": c.rested,
        "kit_used": c.kit_used,
    }


def _describe_injury(rules: Rules, injury: Injury, lang: Lang) -> dict[str, Any]:
    return {
        "type": injury.type,
        "name": injury.name.say(lang),
        "severity": injury.severity,
        "total": injury.total,
        "pain": injury.pain,
        "maiming": recovery.maims(rules, injury),
        "text": injury.text.say(lang),
        "effect": injury.effect.say(lang),
        "mend": recovery.ways_to_mend(rules, injury).say(lang),
    }

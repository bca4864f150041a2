"""How a change to a character is told."""

from collections.abc import Iterator

from feldsher.core.differences import AS_IT_IS, GAINS, LOSES, ChangeWords, figures, of_lines, said
from feldsher.games.dnd5e import stat_lines
from feldsher.games.dnd5e.health import wounds
from feldsher.games.dnd5e.model.attacks import DEFENCE_KINDS, Defence
from feldsher.games.dnd5e.model.character import Character
from feldsher.games.dnd5e.model.house_rules import Rules
from feldsher.games.dnd5e.model.terms import ABILITIES, genitive
from feldsher.games.dnd5e.model.words import SAVE_OF
from feldsher.games.dnd5e.stat_lines import CHECKED, defence_in_words
from feldsher.text import Predicate, Text

AC, SPEED = Text("AC", "КД"), Text("speed", "скорость")
NONE = Text("none", "нет")
HIT_DICE, HIT_DIE = Text("hit dice", "кости хитов"), Text("hit die", "кость хитов")
DIE = Text("d{sides}", "к{sides}")
SIGNED = Text("{bonus:+}", "{bonus:+}")
THRESHOLD, LIMIT = Text("wound threshold", "порог ран"), Text("wound limit", "предел ран")

_WORDINGS = {
    "doomed": (Predicate("{what}", "{what}"), Text("the count to death stops", "отсчёт до смерти остановлен")),
    "death-saves": (None, None),
    "stable": (AS_IT_IS, None),
    "felled": (AS_IT_IS, None),
    "risks": (AS_IT_IS, Text("no risks are left", "рисков больше нет")),
    "wounds": (AS_IT_IS, Text("no wounds are left", "ран больше нет")),
    "bleeding": (Predicate("is bleeding", "истекает кровью"), Predicate("stops bleeding", "больше не истекает кровью")),
    "tokens": (GAINS, LOSES),
    "speed": (AS_IT_IS, Text("speed is as usual", "скорость снова обычная")),
    "ac": (AS_IT_IS, Text("AC is as usual", "КД снова обычный")),
    "reaction": (
        Predicate("loses the reaction", "теряет реакцию"),
        Predicate("has a reaction again", "снова может использовать реакцию"),
    ),
    "injury": (
        Predicate("suffers an injury: {what}", "получает травму: {what}"),
        Predicate("is rid of an injury: {what}", "избавляется от травмы: {what}"),
    ),
}


def _of_sheet(old_rules: Rules, was: Character, rules: Rules, now: Character) -> Iterator[Text]:
    """What an effect brings is not told, since the effect is."""
    old, new = _figures(old_rules, was, now), _figures(rules, now, was)
    yield from figures((label, old[label], value) for label, value in new.items() if label in old)
    for words, these, those in ((GAINS, now, was), (LOSES, was, now)):
        for kind in DEFENCE_KINDS:
            if types := tuple(each for each in getattr(these, kind) if each not in getattr(those, kind)):
                yield said(words, what=defence_in_words(Defence(kind, types)))
        yield from (said(words, what=defence_in_words(each)) for each in these.defences if each not in those.defences)
    for lines in (stat_lines.actions, stat_lines.traits):
        yield from of_lines(lines(old_rules, was), lines(rules, now))


def _figures(rules: Rules, c: Character, other: Character) -> dict[Text, object]:
    """A save or a skill is among them if either sheet lists it."""
    told: dict[Text, object] = {AC: NONE if c.ac is None else c.ac, SPEED: c.speed}
    told |= {ability: c.score(ability.key) for ability in ABILITIES}
    saves = {key for each in (c, other) for key in (*each.saves, *dict(each.save_bonuses))}
    if not c.monster:
        saves.add("con")
    checks = stat_lines.trained_checks(c) | stat_lines.trained_checks(other)
    for ability in (each for each in ABILITIES if each.key in saves):
        told[SAVE_OF.format(ability=genitive(ability))] = SIGNED.format(bonus=c.save_modifier(ability.key))
    told |= {skill: SIGNED.format(bonus=c.check_modifier(skill.key)) for skill in CHECKED if skill.key in checks}
    if not c.monster:
        dice = [DIE.format(sides=sides) for sides in (c.hit_die, *(sides for sides, _ in c.smaller_dice))]
        told |= {HIT_DICE: c.hit_dice, HIT_DIE: dice}
        if rules.wounds.enabled:
            told |= {THRESHOLD: wounds.threshold(rules, c), LIMIT: wounds.limit(rules, c)}
    return told


CHANGE_WORDS = ChangeWords(_WORDINGS, _of_sheet)

"""A bad spell or feature in a rules file is refused with its place and the likely word."""

import tomllib

import pytest
from tables import Table

from feldsher import Refusal

SPELL, FEATURE = "[spells.zap]\nlevel = 1\n", "[effects.zap]\ntrait = true\nfeature = true\n"
RULE = FEATURE + "uses = 2\n[[effects.zap.rules]]\n"


@pytest.mark.parametrize(
    ("file", "place", "likely"),
    [
        (SPELL + 'damge = ["1d6 fire"]', "spells.zap.damge", "mean “damage”"),
        (SPELL + 'damage = ["1d6 fier"]', "spells.zap.damage.1", "mean “fire”"),
        (SPELL + 'damage = ["{slto}d6 fire"]', "spells.zap.damage.1", "mean “slot”"),
        (SPELL + 'save = "dexx"', "spells.zap.save", "mean “dex”"),
        (SPELL + 'takes = "bonsu"', "spells.zap.takes", "mean “bonus”"),
        (SPELL + 'effects = ["poisned"]', "spells.zap.effects", "mean “poisoned”"),
        (SPELL + 'only = ["undaed"]', "spells.zap.only", "mean “undead”"),
        (SPELL + 'then = ["say Hi", "efect prone"]', "spells.zap.then.2", "mean “effect”"),
        (
            SPELL + 'variants = [{ name = "Ice", damage = ["1d6 colt"] }]',
            "spells.zap.variants.1.damage.1",
            "mean “cold”",
        ),
        (SPELL + "half = true", "spells.zap.half", "a save"),
        (FEATURE + 'uses = "proficency"', "effects.zap.uses", "mean “proficiency”"),
        (FEATURE + 'back = "short rset"', "effects.zap.back", "mean “short rest”"),
        (FEATURE + 'action = { healing = "1d8+{levle}" }', "effects.zap.action.healing", "mean “level”"),
        (FEATURE + 'action = { cost = ["zap"] }', "effects.zap.action.cost.1", "no number of uses"),
        (RULE + 'when = "hitt"\nthen = ["extra 1d8"]', "effects.zap.rules.1.when", "mean “hit”"),
        (RULE + 'when = "hit"\nthen = ["exrta 1d8"]', "effects.zap.rules.1.then.1", "mean “extra”"),
        (
            RULE + 'when = "hit"\ncost = ["reactoin"]\nthen = ["extra 1d8"]',
            "effects.zap.rules.1.cost",
            "mean “reaction”",
        ),
    ],
)
def test_it_is_refused(file, place, likely):
    with pytest.raises(Refusal) as refused:
        Table("dnd5e", rules=tomllib.loads(file))
    [_, fault] = refused.value.say("en").split("\n")
    assert fault.startswith(place) and likely in fault

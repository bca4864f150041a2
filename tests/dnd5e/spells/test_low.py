"""Cantrips and the spells of levels 1 and 2. Every figure here is worked out from the SRD."""

import pytest

from feldsher.games.dnd5e.powers.library import shipped_names
from tests.dnd5e.spells.casting import new_campaign

LOW = {key: level for key, (level, _) in shipped_names().items() if level <= 2}


@pytest.mark.parametrize("level", [0, 1, 2])
def test_every_spell_can_be_cast(level):
    with new_campaign() as campaign:
        for key in (key for key in LOW if LOW[key] == level):
            campaign.do(f"cast Mia {key} --at Foe --seed 1")
            campaign.do("undo")

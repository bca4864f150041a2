"""E6: what the second release shipped wrong is right in its campaigns too."""

import json
import shutil
from pathlib import Path

import pytest

from feldsher.house_rules.rulebook import default_world
from feldsher.play import catalog
from feldsher.storage.store import Store

RELEASED = Path(__file__).parent / "format-2"


def rules_in(database):
    with Store(database) as store:
        return catalog.find(store, "Saltmarsh").world().rules


@pytest.mark.parametrize("stored", ["campaigns.db", "dnd5e.json"])
def test_every_effect_and_row_that_the_table_left_alone_is_todays(feldsher, database, stored):
    if stored.endswith(".db"):
        database.parent.mkdir()
        shutil.copyfile(RELEASED / stored, database)
    else:
        feldsher(["import", str(RELEASED / stored)])
    rules, shipped = rules_in(database), default_world("dnd5e").rules
    assert {key: rules.effects.get(key) for key in shipped.effects} == shipped.effects
    assert rules.injuries == shipped.injuries


def test_what_the_table_edited_or_took_away_stays_so(feldsher, database, tmp_path):
    export = json.loads((RELEASED / "dnd5e.json").read_bytes())
    for rules in export["rulebooks"].values():
        rules["effects"]["brave"]["ac"] = 1
        del rules["effects"]["assassinate"]
    (tmp_path / "edited.json").write_text(json.dumps(export), encoding="utf-8")
    feldsher(["import", str(tmp_path / "edited.json")])
    effects = rules_in(database).effects
    assert (effects["brave"].ac, list(effects["brave"].offered)) == (1, ["against-charm"])
    assert "assassinate" not in effects


def test_a_table_may_now_choose_what_was_once_shipped(feldsher, database, tmp_path):
    feldsher(["import", str(RELEASED / "dnd5e.json")])
    (tmp_path / "rules.toml").write_text(
        '[effects.against-charm]\nname = { en = "against charm or fear", ru = "от очарования или испуга" }\n',
        encoding="utf-8",
    )
    feldsher(["import", str(tmp_path / "rules.toml")])
    assert rules_in(database).effects["against-charm"].name.en == "against charm or fear"

"""The handout and the medical record."""

import re
import time
from datetime import datetime, timedelta

import pytest
from bringing import EventHandler
from markdown_it import MarkdownIt

from feldsher import Refusal, files
from feldsher.play.permissions import Viewer

NAME = "<b>*Bor*</b> [x](y)"


def rows_under(page, title):
    section = page.split(f"<h2>{title}")[1].split("</section>")[0]
    return [[re.sub("<.*?>", "", cell) for cell in re.findall("<td.*?</td>", row)] for row in section.split("<tr>")[2:]]


def test_the_handout_has_the_chance_of_each_row_under_the_tables_own_rules():
    last = {
        "dice": "2d2",
        "rows": [{"roll": "2", "severity": "death"}, {"roll": "3-4", "severity": "light", "test": "check"}],
    }
    fire = [{"roll": "1-7", "name": "<i>Burn</i>"}, {"roll": "8+", "name": "Soot"}]
    desk = EventHandler(rules={"severity": {"4": last}, "injuries": {"fire": fire}, "wounds": {"threshold": 9}})
    page = desk.export("handout").decode()
    # 15 of the 1,296 ways for 4d6 come to 6 or less.
    assert rows_under(page, "Severity 1: 4d6")[0] == ["4–6", "escalation", "1.2%"]
    assert [row[-1] for row in rows_under(page, "Severity 4: 2d2")] == ["25.0%", "75.0%"]
    # Three times in four there is a check, and d20 + 2 is 7 or less on five faces.
    assert [row[-1] for row in rows_under(page, "Injuries: fire")] == ["18.8%", "56.2%"]
    assert "&lt;i&gt;Burn" in page
    assert "<b>9</b> <small>(usually 12)" in page


def test_the_demon_handout_follows_the_rules_too():
    kits = {"car": {"dice": -5}, "field": {"dice": -6}}
    page = EventHandler("demon", rules={"kits": kits, "first_aid": {"difficulty": 8}}).export("handout", "ru").decode()
    _, one_die, no_dice, _ = rows_under(page, "Первая помощь")
    assert one_die == ["автоаптечка", "−5", "30,0%", "10,0%", "0,30"]
    assert no_dice[2:] == ["—"] * 3
    assert len(rows_under(page, "Оружие")) == 12


def test_a_medical_record_tells_what_is_in_force_and_what_players_may_see():
    desk = EventHandler(
        "dnd5e", f'add "{NAME}" --hp 40 --con 14 --level 5 --hit-die d12', "add Spy --monster --hp 5 --hidden"
    )
    for line in ("hit {} 3 acid", "undo", "hit {} 4 cold --secret", "injure {} fire --name Ожог", "hit Spy 1 fire"):
        desk.do(line.format(f'"{NAME}"'))
    ours, theirs = (
        desk.export("record", subject=NAME, **more).decode() for more in ({}, {"viewer": Viewer(name="Ann")})
    )
    assert all(words in ours for words in ("HP 36/40", "Ожог"))
    assert not any(words in ours for words in ("acid", "Spy", "cold"))
    assert ours == theirs
    assert "<h1>Medical record: &lt;b&gt;*Bor*&lt;/b&gt; [x](y)</h1>" in MarkdownIt().render(ours)
    with pytest.raises(Refusal, match="There is no “Spy”"):
        desk.export("record", subject="Spy", viewer=Viewer(name="Ann"))


@pytest.mark.parametrize(("system", "count"), [("dnd5e", 10), ("demon", 7)])
def test_every_export_on_offer_has_a_safe_name(system, count):
    desk = EventHandler(system, 'add "../A:B*" ' + "--monster --hp 3" * (system == "dnd5e"))
    offered = files.exports(desk.campaign)
    assert len(offered) == count
    for each in offered:
        made = files.export(desk.campaign, each.key, "ru", subject=each.subjects[0].key if each.subjects else None)
        assert re.fullmatch(r"[\w-]+\.[a-z]+", made.name)
        assert made.data


def test_a_medical_record_goes_back_past_a_renaming_that_players_did_not_see():
    desk = EventHandler("dnd5e", "add Bor --monster --hp 40", "hit Bor 3 acid", "rename Bor Boris --secret")
    assert "hit Bor 3 acid" in desk.export("record", subject="Boris").decode()


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="Windows cannot change a process's time zone")
def test_a_medical_record_has_the_dates_of_the_tables_own_clock(monkeypatch):
    desk = EventHandler("demon", "add Vic")
    made, zones = datetime.fromisoformat(desk.do("note Vic limps").at), {"EAST-14": 14, "WEST+12": -12}
    try:
        for zone, hours in zones.items():
            monkeypatch.setenv("TZ", zone)
            time.tzset()
            for key in ("record", "record-page"):
                assert f"{made + timedelta(hours=hours):%Y-%m-%d}" in desk.export(key, subject="Vic").decode()
    finally:
        monkeypatch.undo()
        time.tzset()

"""I2 and I3: all 117 injuries, rolled for and mended in play."""

import re
import tomllib
from importlib.resources import files

import pytest
from dnd5e.heroes import injuries, table

TYPES = [
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
]
BANDS = ["1", "2", "3", "4", "5-7", "8-10", "11-13", "14-16", "17+"]
TABLES = {
    kind: tomllib.loads((files("feldsher.games.dnd5e") / "injuries" / f"{kind}.toml").read_text("utf-8"))["injuries"][
        kind
    ]
    for kind in TYPES
}
ROWS = {(kind, row["roll"]): row for kind, rows in TABLES.items() for row in rows}


def band(*rolls):
    return [row for (_, roll), row in ROWS.items() if roll in rolls]


def mended_by(way):
    return [key for key, row in ROWS.items() if way in row.get("mend", {})]


def suffer(t, kind, total):
    """A severe result on the fourth table is a bare d20."""
    t(f"token Kira {kind} --count 4")
    t("end-combat", 12, total)
    return t


def injured(kind, roll):
    return suffer(table(), kind, int(re.match(r"\d+", roll)[0]))


def hurt(t):
    return bool(t["Kira"]["injuries"])


@pytest.mark.parametrize("kind", TYPES)
def test_i1_every_total_picks_its_row(kind):
    assert [row["roll"] for row in TABLES[kind]] == BANDS
    t = table()
    for total in (1, 2, 3, 4, 5, 7, 8, 10, 11, 13, 14, 16, 17):
        suffer(t, kind, total)
    rows = [TABLES[kind][place] for place in (0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8)]
    assert injuries(t, "Kira") == [row["name"]["en"] for row in rows]
    assert injuries(t, "Kira", "effect") == [row["effect"]["en"] for row in rows]
    assert injuries(t, "Kira", "pain") == [row.get("pain") for row in rows]


@pytest.mark.parametrize("part", ["name", "text", "effect"])
@pytest.mark.parametrize(("lang", "foreign"), [("en", "[а-яё]"), ("ru", "[a-z]")])
def test_i2_every_row_has_its_own_words_in_each_language_and_no_dice(part, lang, foreign):
    written = [row[part][lang] for row in ROWS.values()]
    assert len(set(written)) == 117
    assert [words for words in written if not words or re.search(rf"{foreign}|\b\d*[dкд]\d", words.lower())] == []


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_i2_a_row_is_read_out_in_one_or_two_sentences(lang):
    texts = [row["text"][lang] for row in ROWS.values()]
    assert [text for text in texts if len(re.findall(r"[.!?…](?: |$)", text)) not in (1, 2)] == []


def test_i2_no_row_is_another_with_a_few_words_swapped():
    texts = [set(re.findall(r"\w+", row["text"]["en"].lower())) for row in ROWS.values()]
    assert max(len(a & b) / len(a | b) for place, a in enumerate(texts) for b in texts[:place]) < 0.5


def test_i2_both_languages_give_the_same_numbers():
    def numbers(row, lang):
        return sorted(re.findall(r"\d+", row["effect"][lang].replace("1 minute", "").replace("1 минуту", "")))

    assert [key for key, row in ROWS.items() if numbers(row, "en") != numbers(row, "ru")] == []


def test_i2_what_is_ruined_needs_magic_of_level_6():
    assert [row["mend"] for row in band("1", "2", "3", "4")] == [{"magic": 6}] * 52


def test_i2_lasting_harm_takes_weeks_or_a_course_or_strong_magic():
    for row in band("5-7"):
        mend = row["mend"]
        assert mend.keys() == {"days", "treatments", "treatment_dc", "magic"}
        assert mend["days"] >= 14 and 1 < mend["treatments"] < mend["days"] and 3 <= mend["magic"] <= 6


def test_i2_milder_harm_takes_days_of_rest_or_any_magic():
    for row in band("8-10"):
        assert row["mend"] in [{"long_rests": days, "magic": 0} for days in range(2, 8)]


@pytest.mark.parametrize(("roll", "dc"), [("5-7", 15), ("8-10", 10)])
def test_i2_internal_harm_hurts_for_most_types(roll, dc):
    pains = [row.get("pain") for row in band(roll)]
    assert set(pains) <= {dc, None} and pains.count(dc) > len(TYPES) / 2


def test_i2_a_penalty_takes_a_rest_a_few_days_or_any_magic():
    ways = [{"short_rest": True}, *({way: count} for way in ("days", "long_rests") for count in range(1, 6))]
    for row in band("11-13", "14-16"):
        assert row["mend"] in [way | {"magic": 0} for way in ways] and "pain" not in row


def test_i2_a_mark_has_no_penalty_and_stays_or_fades():
    for row in band("17+"):
        assert row["no_reminder"]
        assert row["effect"]["en"].startswith("No penalty") and row["effect"]["ru"].startswith("Штрафов нет")
        assert "pain" not in row and row.get("mend", {}).keys() <= {"days"}


@pytest.mark.parametrize("kind", TYPES)
def test_i3_magic_mends_from_each_rows_level_up(kind):
    t = table()
    for total in (1, 2, 3, 4, 5, 8, 11, 14, 17):
        suffer(t, kind, total)
    t("heal Kira 50")
    assert len(t["Kira"]["injuries"]) == 9
    for level in range(10):
        t(f"heal Kira 1 --magic {level}")
        left = [row["name"]["en"] for row in TABLES[kind] if row.get("mend", {}).get("magic", 10) > level]
        assert injuries(t, "Kira") == left


@pytest.mark.parametrize(("kind", "roll"), mended_by("days"))
def test_i3_time_mends_to_the_second(kind, roll):
    t = injured(kind, roll)
    t(f"wait {ROWS[kind, roll]['mend']['days'] - 1}d23h59m59s")
    assert hurt(t)
    t("wait 1s")
    assert not hurt(t)


@pytest.mark.parametrize(("kind", "roll"), mended_by("long_rests"))
def test_i3_long_rests_mend_where_time_and_short_rests_do_not(kind, roll):
    t = injured(kind, roll)
    t("wait 52w")
    t("rest short")
    for _ in range(ROWS[kind, roll]["mend"]["long_rests"]):
        assert hurt(t)
        t("downtime 1d")
    assert not hurt(t)


@pytest.mark.parametrize("rest", ["short", "long"])
@pytest.mark.parametrize(("kind", "roll"), mended_by("short_rest"))
def test_i3_any_rest_mends_where_time_does_not(kind, roll, rest):
    t = injured(kind, roll)
    t("wait 52w")
    assert hurt(t)
    t(f"rest {rest}")
    assert not hurt(t)


@pytest.mark.parametrize(("kind", "roll"), mended_by("treatments"))
def test_i3_a_course_counts_the_checks_that_meet_its_dc(kind, roll):
    t, mend = injured(kind, roll), ROWS[kind, roll]["mend"]
    t("treat Kira --injury 1 --medicine 2", mend["treatment_dc"] - 3)
    for _ in range(mend["treatments"]):
        t("wait 1d")
        assert hurt(t)
        t("treat Kira --injury 1 --medicine 2", mend["treatment_dc"] - 2)
    assert not hurt(t)


@pytest.mark.parametrize("kind", TYPES)
def test_i3_the_ruined_and_the_lasting_marks_outlast_time_and_rest(kind):
    t = table()
    for total in (1, 2, 3, 4, 17):
        suffer(t, kind, total)
    t("wait 520w")
    t("downtime 3d --medicine 30")
    assert len(t["Kira"]["injuries"]) == 4 + ("mend" not in ROWS[kind, "17+"])
    t.refuses("treat Kira --injury 1", 20, saying="healing magic of level 6")


def test_i3_an_injury_is_treated_once_in_24_hours():
    t = injured("fire", "5-7")
    t("treat Kira --injury 1", 1)
    t("wait 23h59m59s")
    t.refuses("treat Kira --injury 1", 20, saying="once a day")
    t("treat Kira --injury 1 --force", 20)


def test_i3_the_sheet_says_what_is_still_needed():
    t = injured("fire", "5-7")
    t("treat Kira --injury 1", 20)
    t("wait 3d")
    (mend,) = injuries(t, "Kira", "mend")
    assert all(way in mend for way in ("25 d", "6 successful", "DC 15", "level 4"))


def test_the_gms_own_injury_has_no_severity_and_stays_until_lifted():
    t = table("injure Kira cold --name Limp", "injure Kira acid --name Itch", "downtime 2d", "heal Kira 1 --magic 9")
    assert injuries(t, "Kira", "severity") + injuries(t, "Kira", "total") == [None] * 4
    t.refuses("lift Kira", saying="Say which")
    t("lift Kira limp")
    assert injuries(t, "Kira") == ["Itch"]


@pytest.mark.parametrize(
    ("almost", "enough"), [("wait 47h", "wait 1h"), ("heal Kira 1 --magic 2", "heal Kira 1 --magic 3")]
)
def test_the_gms_own_injury_mends_as_the_gm_said(almost, enough):
    t = table("injure Kira cold --name Limp --days 2 --magic 3", almost)
    assert hurt(t)
    t(enough)
    assert not hurt(t)


def test_marks_that_are_alike_are_shown_once_whichever_entries_gave_them():
    t = table(*["injure Kira fire --row 17"] * 3, "injure Kira fire --row 14")
    card = next(each for each in t.campaign._campaign.world().overview().cards if each.name == "Kira")
    assert [(each.number, "×3" in each.title.en) for each in card.details] == [(1, True), (4, False)]


def test_two_injuries_that_kill_are_one_death():
    fatal = [{"roll": "1+", "name": "Fatal", "kills": True}]
    t = table("token Tom fire", "token Tom cold", injuries={"fire": fatal, "cold": fatal})
    told = t("end-combat", *[3, 3, 3, 2, 10, 10] * 2).text
    assert (t["Tom"]["status"], len(t["Tom"]["injuries"]), told.count("dies of")) == ("dead", 2, 1)

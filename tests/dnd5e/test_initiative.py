"""A6."""

from tables import Table


def table():
    return Table(
        "dnd5e",
        "add Ann --hp 9 --con 10 --level 1 --hit-die d8",
        "add Imp --monster --hp 5 --count 2",
        "add Old Bo --hp 9 --con 10 --level 1 --hit-die d8 --dex 14",
    )


def order(t):
    return ", ".join(t.campaign.show()["order"])


def test_a_group_rolls_once_and_a_tie_goes_to_dexterity_and_then_to_the_first_added():
    t = table()
    t("order --roll", 12, 12, 10)
    assert order(t) == "Old Bo, Ann, Imp 1, Imp 2"
    t("инициатива бросить Imp=20 Old Bo=3", 4)
    assert order(t) == "Imp 1, Imp 2, Ann, Old Bo"


def test_a_latecomer_falls_into_place_and_the_round_goes_on():
    t = table()
    t("order --roll", 20, 10, 1)
    t("next")
    t("add Rat --monster --hp 1")
    t("order Rat=15")
    t("add Imp --monster --hp 5 --count 2")
    t("order --roll", 5)
    assert order(t) == "Ann, Rat, Imp 1, Imp 2, Imp 3, Imp 4, Old Bo"
    t("next")
    assert (t.campaign.show()["turn"], t.campaign.show()["round"]) == ("Rat", 1)
    t("end-combat")
    t.has("Rat", initiative=None)


def test_those_who_roll_early_keep_their_totals():
    t = table()
    t("order Old Bo --roll", 10)
    assert order(t) == "Old Bo, Ann, Imp 1, Imp 2"
    t("order --roll", 1, 19)
    assert order(t) == "Imp 1, Imp 2, Old Bo, Ann"


def test_a_typed_order_says_who_is_left_out():
    t = table()
    assert "no turns: Old Bo" in t("order Ann Imp").text
    t.refuses("order Ann=3 Imp", saying="no total")
    t.refuses("order Imp=3 Imp 2=4", saying="two totals")


def test_one_whose_roll_an_effect_changes_rolls_apart_from_the_group():
    for poisoned, faces in ((1, (18, 4, 15)), (2, (15, 18, 4))):
        t = Table("dnd5e", "summon goblin --count 3", f"effect Goblin {poisoned} poisoned", "effect Goblin 3 bless")
        t("order --roll", *faces)
        assert [t[f"Goblin {n}"]["initiative"] for n in (1, 2, 3)] == [6 if n == poisoned else 17 for n in (1, 2, 3)]


def test_a_whole_order_moves_only_new_totals_and_leaves_the_others_out():
    t = table()
    t("order --roll", 20, 10, 1)
    t("order Imp 2=10 Ann=20 Old Bo=25 --whole")
    assert order(t) == "Old Bo, Imp 2, Ann"
    t("order Old Bo=25 Imp 2=10 Ann --whole --roll", 12)
    assert order(t) == "Old Bo, Ann, Imp 2"
    t("order Ann Old Bo=25 --whole")
    assert (order(t), t["Ann"]["initiative"]) == ("Ann, Old Bo", None)


def test_whoever_is_left_out_does_not_roll_with_the_rest():
    t = table()
    t("order Ann=5 Old Bo --whole")
    t("order --roll", 10)
    assert (order(t), t["Imp 1"]["initiative"]) == ("Old Bo, Ann", None)

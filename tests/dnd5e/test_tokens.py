"""T1 to T5."""

import pytest
from dnd5e.heroes import table


@pytest.mark.parametrize(("damage", "tokens"), [(4, {}), (5, {"poison": 1})])
def test_t1_falling_from_damage(damage, tokens):
    table("set Tom --hp 5", f"hit Tom {damage} poison").has("Tom", tokens=tokens)


def test_t1_every_fall_counts():
    t = table("set Tom --hp 1", "hit Tom 1 poison", "heal Tom 1", "hit Tom 1 poison")
    t.has("Tom", tokens={"poison": 2})


def test_t1_falling_from_a_confirmed_wound_past_the_limit():
    t = table("set Tom --wounds 3", "hit Tom 11 thunder")
    t("end-turn", 14, 2, 2)
    t.has("Tom", status="unconscious", tokens={"thunder": 1})


def test_t1_the_felled_cannot_fall_again_at_0_hp():
    table("set Tom --hp 2 --wounds 4 --felled 2h", "hit Tom 2 acid").has("Tom", status="dying", tokens={})


@pytest.mark.parametrize(("face", "tokens"), [(6, {}), (5, {"force": 1})])
def test_t2_failing_the_confirmation_by_10(face, tokens):
    t = table("hit Tom 11 force")
    t("end-turn", face)
    t.has("Tom", wounds=1, tokens=tokens)


def test_t2_a_natural_1_is_only_a_number():
    t = table("hit Kira 15 force")
    t("end-turn", 1)
    t.has("Kira", wounds=1, tokens={})


def test_t2_the_margin_is_the_tables_to_change():
    t = table("hit Kira 15 force", tokens={"failed_by": 5})
    t("end-turn", 2)
    t.has("Kira", tokens={"force": 1})


def test_t3_a_critical_counts_however_small_and_even_if_absorbed():
    table("temp Kira 5", "hit Kira 1 radiant --crit").has("Kira", hp=100, tokens={"radiant": 1})


@pytest.mark.parametrize("state", ["--hp 0", "--hp 0 --stable", "--wounds 9 --felled 2h"])
@pytest.mark.parametrize(("damage", "tokens"), [(10, {}), (11, {"acid": 1})])
def test_t4_more_than_the_hit_dies_top_face_while_unconscious(state, damage, tokens):
    table(f"set Kira {state}", f"hit Kira {damage} acid").has("Kira", tokens=tokens)


def test_t4_the_hit_that_fells_does_not_count():
    table("set Tom --hp 1", "hit Tom 10 acid").has("Tom", tokens={"acid": 1})


def test_t4_damage_is_judged_after_resistance():
    table("set Tom --hp 0 --resist acid", "hit Tom 13 acid").has("Tom", tokens={})


@pytest.mark.parametrize("hp", [7, 0], ids=["falling", "fallen"])
@pytest.mark.parametrize(("one_per_hit", "count"), [(False, 2), (True, 1)])
def test_t5_switch_one_hit_gives_a_token_for_each_reason(hp, one_per_hit, count):
    t = table(f"set Tom --hp {hp}", "hit Tom 7 acid --crit", tokens={"one_per_hit": one_per_hit})
    t.has("Tom", tokens={"acid": count})


def test_t5_reasons_add_up_unless_the_table_says_otherwise():
    table("hit Tom 60 acid --crit").has("Tom", tokens={"acid": 2})


def test_t5_the_switch_is_about_hits_and_not_confirmations():
    t = table("set Tom --wounds 3", "hit Tom 11 cold", tokens={"one_per_hit": True})
    t("end-turn", 5, 1, 1)
    t.has("Tom", tokens={"cold": 2})


def test_the_gm_hands_out_tokens():
    t = table("token Tom cold", "token Tom acid --count 3", "token Tom cold")
    t.has("Tom", tokens={"cold": 2, "acid": 3})

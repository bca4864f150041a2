"""The builder's odds, trials and entries, without a browser."""


def opened(gm, section, key="", row="", **typed):
    at = {"section": section, "key": key, "row": row}
    sentence = gm.ok("POST", "~/builder/open", **at)["sentence"]
    sentence["parts"] |= {name: [{"value": value}] for name, value in typed.items()}
    return [{"at": at, "sentence": sentence}]


def shares(report):
    return [round(cell["value"], 6) for cell in report["tables"][0]["rows"][0]["cells"]]


def test_a_rule_that_waits_for_a_hit_is_tried_with_one(server):
    gm = server.table("dnd5e", "add Bor --hp 20 --con 10 --level 1 --hit-die d10", demo=False)
    drafts = opened(gm, "own", "crushing-blow")
    assert gm.ok("POST", "~/builder/words", drafts=drafts)["trial"] == ["before", "hit"]
    parts = {"amount": [{"value": "{n}", "parts": {"n": [{"value": "1к12"}]}}], "word": [{"value": "fire"}]}
    damage = [{"value": "{amount} {word}", "parts": parts}]
    scene = {"hit": [{"value": "hit {damage}{details}", "parts": {"damage": damage}}]}
    # Half of 20 HP is 10 or more on the d12, and DC 13 is then failed on 1–12.
    assert shares(gm.ok("POST", "~/builder/odds", drafts=drafts, who="Bor", scene=scene)) == [0.25, 0.6, 0.4]
    assert gm.ok("POST", "~/builder/trial", drafts=drafts, who="Bor", scene=scene)
    assert (gm.sheet("Bor")["hp"], gm.last()) == (20, 1)
    drafts[0]["sentence"]["parts"]["if_"] = [{"value": "melee"}]
    assert "nobody deals the hit" in str(gm.ok("POST", "~/builder/odds", drafts=drafts, who="Bor", scene=scene))


def test_a_pool_has_the_odds_that_the_same_roll_has_in_play(server):
    gm = server.table("demon", "add Vic --stamina 2", demo=False)
    drafts = opened(gm, "own", name="Nerves")
    drafts[0]["sentence"]["parts"]["does"][0]["parts"]["failure"] = [{"value": "set --bleeding"}]
    # Of two dice at difficulty 6, both succeed 25 times in 100, and one without a 1 beside it 40 times.
    assert shares(gm.ok("POST", "~/builder/odds", drafts=drafts, who="Vic")) == [1, 0.35, 0.65]


def test_a_new_weapon_and_a_changed_kit_are_played_with_and_survive_amending_and_export(server):
    gm = server.table("demon", "add Vic --stamina 2", demo=False)
    entry = gm.ok("POST", "~/builder", drafts=opened(gm, "weapons", name="Мушкет", damage="7", shells="1"))["entry"]
    assert entry["notes"][0]["text"] == "Weapon “Мушкет”. Damage 7 dice, range 20 m, holds 1 round."
    gm.play("item Бесс мушкет")
    kit = next(each for each in gm.ok("GET", "~/builder") if each["section"] == "kits")["entries"][0]["at"]
    too_many = gm.refused(422, "POST", "~/builder", drafts=opened(gm, **kit, dice="51"))
    assert too_many["message"] == "dice: 51 will not do: it must be from −50 to 50."
    gm.ok("POST", "~/builder", drafts=opened(gm, **kit, dice="4"))
    gm.play("amend 1 add Vic --stamina 3")
    exported = gm.send("GET", "~/exports/campaign").content
    gm.campaign = gm.ok("POST", "/imports", content=exported)["campaign"]["id"]
    words = [entry["words"] for each in gm.ok("GET", "~/builder") for entry in each["entries"] if entry["own"]]
    assert words == ["Damage 7 dice, range 20 m, holds 1 round", "Adds 4 dice"]


def test_a_new_injury_takes_its_results_from_the_old_ones_and_works(server):
    gm = server.table("dnd5e", "add Bor --hp 20 --con 10 --level 1 --hit-die d10", demo=False)
    drafts = opened(gm, "injuries", "fire", name="Melted boots", roll="2")
    drafts[0]["sentence"]["parts"]["changes"] = [{"value": "halves_speed=True"}]
    assert gm.ok("POST", "~/builder/words", drafts=drafts)["words"][1] == "“Charred arm” is taken out of the rules"
    assert "Melted boots" in str(gm.ok("POST", "~/builder/trial", drafts=drafts, who="Bor"))
    gm.ok("POST", "~/builder", drafts=drafts)
    gm.play("injure Bor fire --row 2")
    assert gm.sheet("Bor")["speed"] == 15
    gm.invite("Bor").refused(403, "POST", "~/builder", drafts=drafts)


def test_a_called_rule_that_rolls_and_then_hits_has_odds(server):
    gm = server.table(
        "dnd5e", "add Bor --hp 20 --con 10 --level 1 --hit-die d10", "set Bor --wounds 1 --hp 1", demo=False
    )
    report = gm.ok("POST", "~/builder/odds", drafts=opened(gm, "own", "cautery"), who="Bor")
    assert shares(report) == [1, 0.55, 0.45]
    assert {each["key"]: each["value"] for each in report["sections"][0]["figures"]}["unconscious"] == 1


def test_an_effect_is_shared_and_not_the_rule_of_the_same_name(server):
    gm = server.table("demon", demo=False)
    for section in ("own", "effects"):
        gm.ok("POST", "~/builder", drafts=opened(gm, section, name="Shakes"))
    shared = gm.send("POST", "~/builder/share", keys=["effects.shakes"]).text
    assert [line for line in shared.splitlines() if line.startswith("[")] == ["[effects.shakes]"]

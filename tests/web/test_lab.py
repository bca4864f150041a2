"""The lab, over HTTP and in a browser."""

from concurrent.futures import ThreadPoolExecutor

from chat.loopback import wait_until
from playwright.sync_api import expect
from web.browsing import go, press, tap

MIA = "add Mia --hp 9 --con 8 --level 1 --hit-die d6 --ac 12"
LONG = "encounter --foe troll --rounds 4 --tune wounds.threshold=1..60 --estimate"


def test_a_replay_is_the_gms_alone(server):
    gm = server.table("dnd5e", MIA, "hit Mia 5 fire --crit --secret", demo=False)
    player = gm.invite("Mia")
    assert gm.ok("POST", "~/questions", question="replay")["party"]["injury"] != "0"
    assert "replay" not in [each["action"] for each in player.ok("GET", "~/questions")]
    player.refused(403, "POST", "~/questions", line="повтор")
    player.refused(403, "POST", "~/questions", question="replay")


def test_a_long_question_tells_its_progress_and_only_its_asker_can_stop_it(server):
    gm = server.table("dnd5e", MIA, demo=False)
    player = gm.invite("Mia")
    with ThreadPoolExecutor(1) as pool:
        asked = pool.submit(gm.refused, 422, "POST", "~/questions?format=drawn&ticket=a", line=LONG)
        player.ok("POST", "~/questions/stop?ticket=a")
        wait_until(lambda: asked.done() or gm.ok("GET", "~/questions/progress?ticket=a")["percent"] is not None)
        player.ok("POST", "~/questions/stop?ticket=a")
        assert player.ok("GET", "~/questions/progress?ticket=a")["percent"] is None
        assert not asked.done(), asked.result()
        gm.ok("POST", "~/questions/stop?ticket=a")
        assert "stopped" in asked.result()["message"]


def test_the_party_meets_foes_from_the_bestiary_and_a_rule_is_tuned_applied_and_undone(screens, server):
    gm = server.table("dnd5e", MIA, demo=False)
    page = screens.gm(gm)
    go(page, "odds")
    answer, tuning = page.locator(".answer"), page.locator(".tuning")

    def shown(line, figure):
        [section, *_] = gm.ok("POST", "~/questions?format=drawn", line=line)["sections"]
        return next(f"{each['label']} {each['shown']}" for each in section["figures"] if each["key"] == figure)

    tap(page.get_by_label("Fight", exact=True))
    tap(page.locator('[data-field="who"] input[value="Mia"]'))
    expect(answer).to_contain_text(shown("fight Mia --attacks 6 --damage 2d6+3", "death"))

    tap(page.get_by_label("Encounter"))
    expect(page.locator('[data-field="who"] input[value="Mia"]')).to_be_checked()
    foes = page.locator('[data-field="foe"]')
    tap(foes.get_by_label("Remove: troll"))
    foes.locator("[type=text]").fill("gobl")
    tap(foes.get_by_role("button", name="goblin", exact=True))
    page.locator('[data-field="rounds"] input').fill("2")
    question = "encounter --foe goblin --rounds 2"
    expect(answer).to_contain_text(before := shown(question, "injury"))

    tuning.locator("select").first.select_option("injury")
    tuning.get_by_label("Wanted").fill("100")
    tuning.get_by_label("Values to try").fill("4/12")
    press(tuning, "Try its values")
    press(tuning, "Apply: 4")
    expect(tuning).to_contain_text("4 (now)")
    expect(answer).to_contain_text(after := shown(question, "injury"))
    assert after != before
    press(tuning, "Undo the change")
    expect(answer).to_contain_text(before)
    gm.play("redo")
    expect(answer).to_contain_text(after)


def test_a_tables_figure_can_be_chosen_however_its_values_are_listed(screens, server):
    page = screens.gm(server.table("demon", demo=False))
    go(page, "odds")
    choice = page.get_by_label("What the table shows")
    expect(page.locator(".answer .figure").first).to_be_visible()
    expect(choice).to_be_hidden()
    page.locator("form.panel [data-field] input[type=text]").first.fill("3,4,5")
    page.locator('[data-field="difficulty"] input').fill("6;8")
    choice.select_option("botch")
    expect(page.locator(".answer caption")).to_have_text("Botch")
    expect(page.locator(".answer tbody td")).to_have_count(6)

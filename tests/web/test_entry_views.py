"""The title and the results, as a page gets them."""


def test_an_entry_comes_with_its_title_and_a_line_for_its_target(server):
    gm = server.table("dnd5e", "hit Bor 5 fire")
    entry = gm.ok("GET", "~/story")[-1]
    parts = [{"text": "5 fire damage", "tone": "bad"}, {"text": "HP 40/45", "tone": "plain"}]
    assert (entry["title"], entry["line"]) == ("Bor takes damage", "hit Bor 5 fire")
    assert entry["results"] == [{"who": "Bor", "names": ["Bor"], "parts": parts}]


def test_a_wanted_roll_has_a_title_only_for_whoever_may_read_its_line(server):
    gm = server.table("dnd5e")
    bor = gm.invite("Bor")
    assert gm.play("save Bor dex --dc 12", ask="players")["roll"]["title"] == "Dexterity save: Bor"
    [wanted] = bor.ok("GET", "~/rolls")
    assert (wanted["line"], wanted["title"]) == (None, None)

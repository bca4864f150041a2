"""Nothing that a player tries tells them a secret, unless it is played and so leaves an entry."""

import random
import re

import pytest
from evenings import new_campaign, play, random_line
from twins import PROBES, STRIKE, TAKEN_BACK, UNLIKE, Twins, taking_back

from feldsher import files
from feldsher.core.effects.definitions import name_of
from feldsher.core.effects.holding import ending
from feldsher.core.parsing.line import split
from feldsher.dice.record import RecordedDice
from feldsher.dice.sources import Digital
from feldsher.files.archive import packed
from feldsher.games.dnd5e.actions.attack import Attack
from feldsher.games.dnd5e.bestiary.finding import shipped
from feldsher.play import flow, waiting
from feldsher.play.log.veiling import veiled_notes
from feldsher.play.permissions import ONLOOKER, Forbidden, Viewer
from feldsher.play.recap import recap
from feldsher.storage.store import Store
from feldsher.text import Phrase, Refusal, Text

BOR, GM = flow.Sender(Viewer(name="Masha", character="Bor"), "phone"), flow.Sender(id="gm")


def facing(lines):
    campaign = new_campaign("dnd5e")
    assert all(play(campaign, line) for line in lines)
    return campaign


def send(campaign, line, sender=BOR):
    return flow.play(campaign, campaign.read(split(line), sender.viewer), sender)


def answer(campaign, said, sender=BOR):
    [pending] = [*flow.asked_of(campaign, sender), *flow.awaited_by(campaign, sender)]
    return flow.answer(campaign, sender, pending.id, pending.step, said)


def refusal_of(attempt):
    return type(attempt).__name__.replace("Abandoned", "Refusal"), attempt.say("en"), attempt.fields


@pytest.mark.parametrize("faces", PROBES)
def test_a_roll_that_has_met_a_secret_stands_whatever_faces_follow(faces):
    hit, miss = (send(facing(lines), f"{STRIKE} --dice {faces}").record for lines in UNLIKE)
    assert [roll.faces for roll in miss.rolls] == [(9,)] and [roll.why for roll in hit.rolls] == ["attack", "damage"]
    assert hit.rolls[1].faces == (8,) if ",8" in faces else "rolled afresh" in hit.notes[0].text.en
    assert ("not needed" in miss.notes[0].text.en) == (faces != "9")


def test_the_faces_that_fit_a_critical_are_kept():
    assert send(facing(UNLIKE[1]), f"{STRIKE} --dice 20,8").record.rolls[1].faces[0] == 8


def test_dice_are_still_checked_where_no_secret_is_met():
    campaign = facing(UNLIKE[0])
    for line, sender in [
        (f"{STRIKE} --dice 21,8", BOR),
        (f"{STRIKE} --advantage --dice 9", BOR),
        (f"{STRIKE.replace('Grum', 'Mia')} --dice 9,8,8", BOR),
        (f"{STRIKE} --dice 9,8,8", GM),
    ]:
        with pytest.raises(Refusal, match=r"dice|face"):
            send(campaign, line, sender)


@pytest.mark.parametrize("seed", range(4))
def test_any_attack_is_refused_in_the_same_words_or_stands_against_both(seed):
    rng, campaigns, played = random.Random(seed), [facing(lines) for lines in UNLIKE], 0
    for _ in range(40):
        flags = re.sub(r"^attack .*?(?= --|$)| --force", "", random_line(campaigns[0], rng, actions=[Attack]))
        faces = ",".join(rng.choice(["1", "4", "9", "9", "20", "30"]) for _ in range(rng.randint(1, 4)))
        line, outcomes = f"attack Bor Grum{flags} --dice {faces}", []
        for campaign in campaigns:
            try:
                outcomes.append(type(send(campaign, line)))
            except Refusal as refusal:
                outcomes.append(refusal_of(refusal))
            else:
                played += bool(play(campaign, "undo"))
        assert outcomes[0] == outcomes[1], line
    assert played > 10


@pytest.mark.parametrize("way_out", ["cancel", "another action", "another device", "undo", "the GM"])
def test_an_answered_d20_cannot_be_given_up(way_out):
    campaign = facing(UNLIKE[0])
    last = campaign.last()
    flow.cancel(campaign, BOR, send(campaign, f"{STRIKE} --dice ask").pending.id)
    assert campaign.last() == last and not waiting.listed(campaign)
    send(campaign, f"{STRIKE} --dice ask")
    pending = answer(campaign, "9").pending
    assert pending.stands and [each.id for each in flow.awaited_by(campaign, GM)] == [pending.id]
    if way_out == "cancel":
        flow.cancel(campaign, BOR, pending.id)
    elif way_out == "undo":
        with pytest.raises(Forbidden, match="already seen"):
            send(campaign, "undo")
    elif way_out == "the GM":
        answer(campaign, "", GM)
    else:
        send(campaign, "roll d20 --dice ask", BOR if way_out == "another action" else flow.Sender(BOR.viewer, "chat"))
    entry = campaign.entry(last + 1)
    assert (entry.author, entry.rolls[0].faces, len(entry.rolls)) == ("Masha", (9,), 2)
    assert not flow.awaited_by(campaign, GM)


def test_an_attack_with_no_dice_cannot_be_taken_back_either():
    campaign = facing([*UNLIKE[0], "effect Grum paralyzed"])
    assert not send(campaign, "attack Bor Grum --damage 6 --type fire --save dex --dc 10").record.rolls
    assert campaign.undoable(BOR.viewer) is None


def test_a_refusal_names_no_gap_in_a_secret_sheet_but_gives_what_players_know():
    campaign = facing(["add Grum --monster --hp 9"])
    with pytest.raises(Refusal, match="Ask the GM"):
        send(campaign, STRIKE)
    play(campaign, "hit Grum 9 fire")
    with pytest.raises(Refusal, match="Grum is dead"):
        send(campaign, STRIKE)


def test_a_waiting_action_is_refused_alike_whether_its_target_was_hidden_or_removed():
    refusals = []
    for line in ("set Grum --hidden", "remove Grum"):
        campaign = facing(UNLIKE[0])
        send(campaign, f"{STRIKE} --dice ask")
        play(campaign, line)
        with pytest.raises(Refusal) as caught:
            answer(campaign, "9")
        refusals.append(refusal_of(caught.value))
    assert refusals[0] == refusals[1]


def told(campaign):
    world = campaign.world(ONLOOKER)
    log = [each.describe(lang) | {"at": None} for each in campaign.log(ONLOOKER, 99) for lang in ("en", "ru")]
    return repr((log, campaign.describe("en", ONLOOKER), world.overview(), recap(world, "ru")))


@pytest.mark.parametrize("then", [[], ["remove Grum"], ["undo", "redo"], ["amend 5 summon wight --name Grum"]])
def test_monsters_of_different_kinds_under_one_name_look_the_same(then):
    kinds = ("summon troll --name Grum", "призвать огра имя Grum")
    troll, ogre = (told(facing([line, "hit Grum 3 fire", "turn Grum", *then])) for line in kinds)
    assert troll == ogre and "summon Grum" in troll


def test_no_trait_is_named_to_players_but_its_roll_is_shown():
    campaign = facing(["set Bor --hp 9000 --max-hp 9000"])
    rules, unseen = campaign.world().rules, {key for block in shipped().values() for key in block.sheet.traits}
    names = {rules.effects[key].name.say(lang) for key in unseen for lang in ("en", "ru")}
    for kind, block in shipped().items():
        if unseen.isdisjoint(block.sheet.traits):
            continue
        unseen -= set(block.sheet.traits)
        before, using = campaign.last(), f"--using {block.sheet.traits[0]}"
        lines = [f"summon {kind} --name Grum", "hit Grum 3 fire 3 cold", "turn Grum", f"attack Grum Bor {using}"]
        for line in [*lines, "attack Grum Bor", STRIKE, "check Grum perception", "hit Grum 22 slashing", "remove Grum"]:
            play(campaign, line)
        seen = [each for record in campaign.log(ONLOOKER, after=before) for each in (record.line, *record.notes)]
        words = " ".join(each.say(lang) for each in seen for lang in ("en", "ru"))
        assert not [name for name in (*names, *block.sheet.traits) if re.search(rf"\b{name}\b", words)], kind
    wolf = facing(["summon wolf --name Grum", "attack Grum Bor --using pack-tactics --dice 1,2"])
    assert "with advantage (???)" in told(wolf) and "(Pack Tactics)" in wolf.log()[-1].notes[0].text.en


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("system", TAKEN_BACK)
def test_hidden_entries_change_nothing_in_a_players_undo_and_redo(system, seed):
    twins, player = Twins(system, seed), flow.Sender(Viewer(name="Masha", character=TAKEN_BACK[system][0]))
    campaigns, alone, heard = (twins.plain, twins.haunted), new_campaign(system), ([], [])
    for who, *lines in taking_back(system, seed, 40):
        if lines[0] is None:
            assert bool(play(twins.haunted, lines[1])) == bool(play(alone, lines[1]))
            continue
        last = twins.plain.last()
        for campaign, answers in zip(campaigns, heard, strict=True):
            answers.append(f"#{campaign.undoable(player.viewer)}")
            try:
                answers.append(send(campaign, lines[0], GM if who == "gm" else player).record.kind)
            except Refusal as refusal:
                answers.append(str(refusal_of(refusal)))
        if twins.plain.last() > last:
            twins.shared.append((twins.plain.last(), twins.haunted.last()))
    plain, haunted = (
        twins.unnumbered("\n".join(heard[which]) + told(campaign).replace("'", '"'), which).split(", ")
        for which, campaign in enumerate(campaigns)
    )
    assert plain == haunted and {"undo", "redo"} <= set(heard[0])
    assert twins.haunted.world().state["Wraith"] == alone.world().state["Wraith"]

    # The log is still sound: it survives an export, and the GM can undo all of it.
    copy = files.import_file(Store(), None, packed(twins.haunted), "log.json").campaign
    assert copy.describe("en") == twins.haunted.describe("en")
    while play(copy, "undo"):
        pass
    assert not copy.world().state.characters


def test_an_undo_that_a_hidden_entry_rests_on_fails_and_names_nothing():
    campaign = facing([])
    send(campaign, "hit Bor 200 fire")
    assert play(campaign, "revive Bor --secret")
    last = campaign.last()
    with pytest.raises(Refusal, match=r"^That cannot be done just now\. Ask the GM\.$"):
        send(campaign, "undo")
    assert campaign.last() == last


def test_a_first_d20_that_a_secret_has_changed_stands():
    campaign = facing(["summon invisible-stalker --name Grum"])
    assert send(campaign, f"{STRIKE} --dice 9").record.rolls[0].faces[0] == 9
    pending = send(campaign, f"{STRIKE} --dice ask").pending
    assert pending.want.edge < 0 and flow.cancel(campaign, BOR, pending.id)


@pytest.mark.parametrize(("kind", "stands"), [("kobold", True), ("goblin", False)])
def test_trying_a_trait_to_see_whether_its_name_is_veiled_leaves_an_entry(kind, stands):
    campaign = facing([f"summon {kind} --name Grum"])
    assert send(campaign, f"{STRIKE} --using sunlight-sensitivity --dice ask").pending.stands == stands


@pytest.mark.parametrize(
    ("before", "first", "meanwhile", "then", "d20s"),
    [
        (["effect Bor poisoned"], "15 14", "lift Bor poisoned", [], [(15,)]),
        (["effect Bor poisoned"], "15 14", "effect Bor invisible", [], [(15,)]),
        ([], "18", "effect Grum prone", ["3"], [(18, 3)]),
        (["effect Grum prone"], "18", "lift Grum prone", [], [(18,)]),
    ],
)
def test_a_d20_keeps_its_face_when_advantage_comes_or_goes_in_mid_action(before, first, meanwhile, then, d20s):
    campaign = facing(["summon ogre --name Grum", *before])
    send(campaign, "attack Bor Grum --to-hit 5 --damage 1d8 --type fire --dice ask")
    answer(campaign, first)
    assert play(campaign, meanwhile)
    for said in ("5", *then):
        result = answer(campaign, said)
    assert [roll.faces for roll in result.record.rolls] == [*d20s, (5,)]


def test_players_are_not_told_that_nothing_changed_when_a_monsters_secret_hp_did():
    campaign = facing(["summon ogre", "hit Ogre 5 fire"])
    assert play(campaign, f"amend {campaign.last()} hit Ogre 9 fire")
    assert [note.say("en") for note in campaign.entry(campaign.last(), ONLOOKER).notes] == [
        "Ogre takes 9 fire damage [H1]"
    ]


def test_a_second_d20_is_asked_for_as_such_and_outlives_another_change():
    campaign = facing(["summon ogre --name Grum"])
    send(campaign, "attack Bor Grum --to-hit 5 --damage 1d8 --type fire --dice ask")
    answer(campaign, "18")
    assert play(campaign, "effect Grum prone")
    assert answer(campaign, "5").pending.want.say("en") == "d20: attack roll, second die (Bor)"
    assert play(campaign, "lift Grum prone") and play(campaign, "effect Bor poisoned")
    assert [(roll.faces, roll.result) for roll in answer(campaign, "3").record.rolls] == [((18, 3), 3)]


def test_a_victim_is_shown_with_every_grappler_whom_the_viewer_knows():
    grapples = [f"effect Bor grappled --held-by {name}" for name in ("Mia", "Lurker", "Ada")]
    campaign = facing(["summon ogre --name Lurker --hidden", *grapples])
    for viewer, names in [(GM.viewer, "Ada, Lurker, Mia"), (BOR.viewer, "Ada, Mia")]:
        [held] = campaign.world(viewer).state["Bor"].effects
        assert ending(held, 6).say("en") == f"while any of {names} keeps hold"


def test_a_line_about_a_trait_is_kept_back_and_one_that_it_only_caused_is_veiled_however_they_are_worded():
    world = facing(["summon troll --name Grum"]).world()
    dice, trait = RecordedDice(Digital(0)), name_of(world.rules.effects, world.state["Grum"].traits[0])
    dice.tell(Phrase("heals ({rule})", "лечится ({rule})"), "Grum", rule=trait)
    dice.tell(Phrase("stands, thanks to {causes}", "стоит: {causes}"), "Grum", causes=[trait])
    about, caused = veiled_notes(dice, ["Grum"], world)
    assert about.gm_only and not caused.gm_only and caused.public == Text("stands, thanks to ???", "стоит: ???")


CLERIC = "set Bor --class cleric:5 --wis 16"


def notes_of(record):
    return "\n".join(note.say("en") for note in record.notes)


def test_to_learn_that_a_monster_is_no_humanoid_costs_the_slot():
    campaign = facing([CLERIC, "summon doppelganger --name Grum"])
    with pytest.raises(Refusal, match="only for"):
        send(campaign, "cast Bor hold-person --at Grum", GM)
    assert "Grum is not affected" in notes_of(send(campaign, "cast Bor hold-person --at Grum").record)
    assert campaign.describe("en", name="Bor")["slots"]["2"] == 2
    assert play(campaign, "amend 2 add Mia --hp 30 --con 10 --level 4 --hit-die d6")
    assert files.import_file(Store(), None, files.export(campaign, "campaign", "en").data, "").campaign


def test_a_player_turns_whichever_of_the_monsters_are_undead():
    campaign = facing([CLERIC, "summon wight --name Grum", "summon bandit --name Lout"])
    said = notes_of(send(campaign, "apply turn-undead Bor --at Grum --at Lout").record)
    assert "Grum — Wisdom save" in said
    assert "Lout is not affected" in said


@pytest.mark.parametrize("spell", ["power-word-kill --at Mia", "cure-wounds --at Mia --slot 9"])
def test_only_the_gm_hands_out_scrolls(spell):
    campaign = facing([f"{CLERIC} --spell cure-wounds --spell detect-magic"])
    with pytest.raises(Forbidden):
        send(campaign, f"cast Bor {spell} --no-slot")
    assert send(campaign, "cast Bor detect-magic --no-slot").record
    assert send(campaign, f"cast Bor {spell} --no-slot", GM).record


def test_a_choice_passed_over_does_not_give_a_hidden_caster_away():
    campaign = facing([f"{CLERIC} --spell counterspell", "summon mage --name Grum --hidden"])
    last = campaign.last()
    assert "Counterspell" in notes_of(play(campaign, "cast Grum mage-armor"))
    assert not campaign.moved_on(last, BOR.viewer)


def test_a_player_cannot_raise_what_the_spell_cannot():
    campaign = facing(["set Bor --class cleric:9", "summon wight --name Grum", "hit Grum 500 fire"])
    send(campaign, "cast Bor raise-dead --at Grum")
    assert campaign.world().state["Grum"].dead


def test_an_effect_does_not_hang_on_a_hidden_casters_spell_of_that_name():
    campaign = facing(["summon priest --name Grum --hidden", "cast Grum bless --at Grum"])
    send(campaign, "effect Bor bless")
    assert play(campaign, "remove Grum")
    assert [each.key for each in campaign.world().state["Bor"].effects] == ["bless"]

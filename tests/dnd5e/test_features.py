"""U4: the shipped features, with given dice. The ogre has 59 HP and AC 11, and its club is +6 for 2d8+4."""

from fractions import Fraction

import pytest
from tables import Table

CLUB = "attack Ogre Bor --with greatclub"
MACE = "attack Bor Ogre --with mace"


def hero(words, *lines, weapon="mace"):
    """Bor's scores are 10 unless given, and no hit here is big enough for a wound."""
    con = "" if "--con" in words else "--con 10"
    return Table(
        "dnd5e",
        f"add Bor --hp 200 --ac 15 {con} --class {words}",
        "add Mia --hp 200 --ac 15 --con 10 --level 1 --hit-die d8",
        f"arm Bor {weapon}",
        "summon ogre",
        *lines,
    )


def effects(t, name="Bor"):
    return [each["key"] for each in t[name]["effects"]]


def left(t, key):
    return t["Bor"]["uses"][key]


def dealt(t):
    return 59 - t["Ogre"]["hp"]


def lost(t, name="Bor"):
    return 200 - t[name]["hp"]


@pytest.mark.parametrize(("level", "uses", "bonus"), [(1, 2, 2), (3, 3, 2), (9, 4, 3), (16, 5, 4), (17, 6, 4)])
def test_rage_by_level(level, uses, bonus):
    t = hero(f"barbarian:{level}")
    t(MACE, 15, 1)
    t("apply rage Bor")
    t(MACE, 15, 1)
    t("hit Bor 10 slashing")
    assert (left(t, "rage"), dealt(t), lost(t)) == (uses - 1, 2 + bonus, 5)


def test_rages_run_out_until_level_20():
    t = hero("barbarian:1", "apply rage Bor", "apply rage Bor")
    t.refuses("apply rage Bor", saying="too little left")
    t("set Bor --level 20")
    t("apply rage Bor")
    assert "rage" not in t["Bor"]["uses"]


def test_only_a_barbarians_rage_ends_with_the_combat():
    t = hero("barbarian:1", "turn Bor", "apply rage Bor", "effect Mia rage", "hit Bor 2 fire", "end-combat")
    assert (effects(t), effects(t, "Mia")) == ([], ["rage"])


@pytest.mark.parametrize(("line", "faces"), [(MACE, [1]), ("hit Bor 1 fire", [])])
def test_a_rage_may_end_only_after_an_idle_turn(line, faces):
    t = hero("barbarian:1", "apply rage Bor", "turn Bor")
    t(line, *faces)
    t("end-turn --choose end-rage")
    t("turn Bor")
    t("end-turn")
    assert effects(t) == ["rage"]
    t("turn Bor")
    t("end-turn --choose end-rage")
    assert effects(t) == []


def test_a_persistent_rage_is_not_asked_about():
    assert effects(hero("barbarian:15", "apply rage Bor", "turn Bor", "end-turn --choose end-rage")) == ["rage"]


def test_reckless_attack_cuts_both_ways_until_the_next_turn():
    t = hero("barbarian:2", "turn Bor")
    t(f"{MACE} --choose reckless-attack", 1, 15, 4)
    t(CLUB, 1, 2)
    t("turn Bor")
    t(CLUB, 1)
    assert dealt(t) == 4


def test_relentless_rage_gets_harder_until_a_rest():
    t = hero("barbarian:11", "apply rage Bor", "set Bor --hp 1")
    t("hit Bor 2 fire", 6)
    t("rest short")
    t("set Bor --hp 1")
    t("apply rage Bor")
    t("hit Bor 2 fire", 6)
    t.has("Bor", hp=1)
    t("hit Bor 2 fire", 10)
    t.has("Bor", hp=0)


def test_a_berserker():
    t = hero("barbarian:6 --feature frenzy --feature mindless-rage", "apply rage Bor", "lift Bor rage")
    assert effects(t) == []
    for line in ("apply rage Bor", "apply frenzy Bor", "effect Bor frightened", "lift Bor rage"):
        t(line)
    assert effects(t) == ["exhaustion"]


# The sheet, the weapon, the attack's flags, its faces, and the damage.
ATTACKS = [
    ("barbarian:9", "greataxe", "", [20, 1, 1, 12], 14),
    ("barbarian:17 --feature savage-attacks", "greatsword", "", [20, 1, 1, 1, 1, 2, 2, 2, 3], 13),
    ("barbarian:9", "longbow", "", [20, 1, 1], 2),
    ("fighter:3 --feature improved-critical", "mace", "", [19, 2, 3], 5),
    ("fighter:3 --feature improved-critical", "mace", "", [18, 2], 2),
    ("fighter:15 --feature superior-critical", "mace", "", [18, 2, 3], 5),
    ("fighter:1 --feature archery", "longbow", "", [7, 3], 3),
    ("fighter:1 --feature archery", "mace", "", [7], 0),
    ("fighter:1 --feature dueling", "mace", "", [15, 3], 5),
    ("fighter:1 --feature dueling", "maul", "", [15, 3, 3], 6),
    ("fighter:1 --feature great-weapon-fighting", "greatsword", "", [15, 2, 3, 1], 4),
    ("fighter:1 --feature great-weapon-fighting", "longbow", "", [15, 1], 1),
    ("fighter:1 --feature lucky", "mace", "", [1, 20, 1, 1], 2),
    ("fighter:1 --feature lucky", "mace", "", [1, 1], 0),
    ("fighter:1 --feature lucky", "mace", "", [2], 0),
    ("monk:1 --dex 16", "unarmed-strike", "", [6, 4], 7),
    ("monk:17 --dex 16", "dagger", "", [6, 10], 13),
    ("monk:17 --dex 16", "maul", "", [6, 1, 1], 2),
    ("paladin:11", "mace", "", [15, 1, 8], 9),
    ("paladin:5", "mace", "--choose divine-smite:2", [15, 1, 2, 2, 2], 7),
    ("cleric:14 --feature divine-strike", "mace", "", [15, 1, 2, 2], 5),
    ("ranger:20 --wis 16", "mace", "--choose foe-slayer", [2, 1], 1),
    ("ranger:20 --wis 16", "mace", "--choose foe-slayer", [15, 1], 4),
    ("rogue:3", "dagger", "--advantage", [15, 1, 1, 2, 2], 5),
    ("rogue:3", "dagger", "--choose sneak-attack", [15, 1, 2, 2], 5),
    ("rogue:3", "mace", "--advantage", [15, 1, 1], 1),
    ("rogue:20", "mace", "--choose stroke-of-luck", [1, 3], 3),
    ("warlock:12 --cha 16 --feature lifedrinker", "mace", "", [15, 1], 4),
    ("warlock:14 --feature hurl-through-hell", "mace", "--choose hurl-through-hell", [15, 1, *[2] * 10], 21),
]


@pytest.mark.parametrize(("words", "weapon", "flags", "faces", "damage"), ATTACKS)
def test_attacks(words, weapon, flags, faces, damage):
    t = hero(words, weapon=weapon)
    t(f"attack Bor Ogre --with {weapon} {flags}", *faces)
    assert dealt(t) == damage


def test_luck_counts_in_the_odds():
    t = hero("fighter:1 --feature lucky", "set Ogre --hp 1")
    assert t.campaign.chances(MACE).values["chances"]["Ogre"]["dead"] == Fraction(12, 20) * Fraction(21, 20)


def test_colossus_slayer_needs_a_wound_and_comes_once_a_turn():
    t = hero("ranger:3 --feature colossus-slayer", "turn Bor")
    for faces in ([15, 1], [15, 1, 8], [15, 1]):
        t(MACE, *faces)
    t("turn Ogre")
    t(MACE, 15, 1, 8)
    assert dealt(t) == 20


FIRE = "hit Bor 10 fire --dc 15 --save"
# The sheet, what is done to them, its faces, and the HP that they lose.
HARM = [
    ("barbarian:2", f"{FIRE} dex", [1, 15], 5),
    ("rogue:7", f"{FIRE} dex", [12], 0),
    ("monk:7", f"{FIRE} dex", [1], 5),
    ("rogue:15", f"{FIRE} wis", [10], 5),
    ("monk:14", f"{FIRE} wis", [10], 5),
    ("monk:14", f"{FIRE} str", [9], 10),
    ("monk:14", f"{FIRE} wis --choose diamond-soul", [1, 10], 5),
    ("fighter:9", f"{FIRE} wis --choose indomitable", [1, 15], 5),
    ("paladin:6 --cha 16", f"{FIRE} dex", [12], 5),
    ("warlock:6 --feature dark-ones-own-luck", f"{FIRE} dex --choose dark-ones-own-luck", [5, 10], 5),
    ("fighter:1 --feature lucky", f"{FIRE} dex", [1, 15], 5),
    ("fighter:1 --feature gnome-cunning", f"{FIRE} wis --magical", [1, 15], 5),
    ("fighter:1 --feature dwarven-resilience", "hit Bor 12 poison --save dex --dc 15", [1, 15], 3),
    ("fighter:1 --feature hellish-resistance", "hit Bor 10 fire", [], 5),
    ("fighter:1 --feature draconic-ancestry-white", "hit Bor 10 cold", [], 5),
    ("monk:10", "hit Bor 10 poison", [], 0),
    ("druid:10 --feature natures-ward", "hit Bor 10 poison", [], 0),
    ("monk:4", "hit Bor 23 bludgeoning --using slow-fall", [], 3),
    ("monk:4", "hit Bor 5 bludgeoning", [], 5),
    ("monk:3 --dex 14", "attack Ogre Bor --with javelin --ranged --choose deflect-missiles", [15, 3, 3, 4], 1),
    ("monk:3", f"{CLUB} --choose deflect-missiles", [15, 1, 1], 6),
    ("rogue:5", f"{CLUB} --choose uncanny-dodge", [15, 1, 1], 3),
    ("rogue:18", f"{CLUB} --advantage", [2], 0),
    ("fighter:1 --feature defense", CLUB, [9], 0),
    ("ranger:7 --feature multiattack-defense", f"{CLUB} --using multiattack-defense", [12], 0),
    ("ranger:7 --feature escape-the-horde", f"{CLUB} --using escape-the-horde", [19, 2], 0),
]


@pytest.mark.parametrize(("words", "line", "faces", "loss"), HARM)
def test_defences(words, line, faces, loss):
    t = hero(words)
    t(line, *faces)
    assert lost(t) == loss


@pytest.mark.parametrize(
    ("words", "check", "faces", "shown"),
    [
        ("bard:5", "arcana", [10], "= 11"),
        ("bard:5 --skill arcana", "arcana", [10], "= 13"),
        ("fighter:7 --feature remarkable-athlete", "athletics", [10], "= 12"),
        ("rogue:11 --skill stealth", "stealth", [2], "= 14"),
        ("rogue:11 --dex 12", "stealth", [2], "= 3"),
        ("barbarian:18 --str 20", "athletics", [2], "= 20"),
        ("ranger:1 --skill nature", "nature --using favored-terrain", [10], "= 14"),
        ("ranger:1 --wis 12", "survival --using favored-enemy", [1, 10], "= 11"),
        ("ranger:10", "stealth --using hide-in-plain-sight", [3], "= 13"),
        ("rogue:9 --dex 12 --feature supreme-sneak", "stealth --using supreme-sneak", [1, 10], "= 11"),
        ("fighter:1 --feature stonecunning", "history --using stonecunning", [10], "= 14"),
        ("fighter:1 --feature artificers-lore --skill history", "history --using artificers-lore", [10], "= 14"),
    ],
)
def test_checks(words, check, faces, shown):
    assert shown in str(hero(words)(f"check Bor {check}", *faces))


@pytest.mark.parametrize(
    ("words", "save"),
    [
        ("ranger:7 --feature steel-will", "wis --using against-fear"),
        ("fighter:1 --feature brave", "wis --using against-fear"),
        ("fighter:1 --feature fey-ancestry", "wis --using against-charm"),
        ("ranger:8", "wis --magical --using lands-stride"),
    ],
)
def test_advantage_on_a_save(words, save):
    t = hero(words)
    t(f"{FIRE} {save}", 1, 15)
    assert lost(t) == 5


def test_feral_instinct():
    t = hero("barbarian:7", "remove Mia", "remove Ogre")
    t("order --roll", 3, 17)
    t.has("Bor", initiative=17)


@pytest.mark.parametrize(("level", "sides"), [(1, 6), (5, 8), (10, 10), (15, 12)])
def test_bardic_inspiration_is_one_die_for_a_friend(level, sides):
    t = hero(f"bard:{level} --cha 14", "apply bardic-inspiration Bor --at Mia")
    save = f"hit Mia 4 fire --save dex --dc {sides + 2} --choose bardic-inspiration"
    t(save, 1)
    t(save, 2, sides)
    t(f"{FIRE} wis --choose bardic-inspiration", 14)
    assert (lost(t, "Mia"), effects(t, "Mia"), left(t, "bardic-inspiration")) == (6, [], 1)
    t("rest short")
    assert left(t, "bardic-inspiration") == (1 if level < 5 else 2)


def test_bardic_inspiration_turns_a_miss():
    t = hero("fighter:1", "effect Bor bardic-inspiration")
    t(f"{MACE} --choose bardic-inspiration", 3, 6, 4)
    assert (dealt(t), effects(t)) == (4, [])


def test_countercharm():
    t = hero("bard:6", "apply countercharm Bor --at Mia")
    t("effect Mia frightened --unless wis --dc 15", 1, 15)
    assert effects(t, "Mia") == ["countercharm"]


@pytest.mark.parametrize(("words", "key"), [("cleric:2", "turn-undead"), ("paladin:3", "turn-the-unholy")])
def test_the_turned_flee_until_hurt(words, key):
    t = hero(f"{words} --feature {key}", "summon ghoul")
    t.refuses(f"apply {key} Bor --at Ogre", saying="only for")
    t(f"apply {key} Bor --at Ghoul", 9)
    assert (effects(t, "Ghoul"), left(t, "channel-divinity")) == (["turned"], 0)
    t("hit Ghoul 1 fire")
    assert effects(t, "Ghoul") == []


WORD = "cast Bor healing-word --at"
# The sheet, the line, its faces, and the HP of Bor and Mia, who both had 90.
HEALING = [
    ("cleric:1 --feature disciple-of-life", f"{WORD} Mia", [1], (90, 94)),
    ("cleric:6 --feature blessed-healer", f"{WORD} Mia --slot 2", [1, 1], (94, 92)),
    ("cleric:6 --feature blessed-healer", f"{WORD} Bor", [1], (91, 90)),
    ("cleric:17 --feature supreme-healing --feature disciple-of-life", f"{WORD} Mia", [1], (90, 97)),
    ("cleric:4 --feature preserve-life", "apply preserve-life Bor --at Mia --amount 20", [], (90, 100)),
    ("bard:9", "apply song-of-rest Bor --at Mia", [8], (90, 98)),
    ("fighter:3", "apply second-wind Bor", [10], (103, 90)),
    ("fighter:18 --con 14 --feature survivor", "turn Bor", [], (97, 90)),
    ("monk:6 --feature wholeness-of-body", "apply wholeness-of-body Bor", [], (108, 90)),
    ("paladin:1", "apply lay-on-hands Bor --at Mia --amount 5", [], (90, 95)),
]


@pytest.mark.parametrize(("words", "line", "faces", "hp"), HEALING)
def test_healing(words, line, faces, hp):
    t = hero(words, "set Bor --hp 90", "set Mia --hp 90")
    t(line, *faces)
    assert (t["Bor"]["hp"], t["Mia"]["hp"]) == hp


@pytest.mark.parametrize(
    ("words", "line", "faces", "damage"),
    [
        ("sorcerer:6 --cha 16 --feature elemental-affinity-fire", "cast Bor fireball", [*[1] * 8, 1], 11),
        ("sorcerer:6 --cha 16 --feature elemental-affinity-cold", "cast Bor fireball", [*[1] * 8, 1], 8),
        (
            "wizard:10 --int 16 --feature empowered-evocation",
            "cast Bor magic-missile --choose empowered-evocation",
            [1, 1, 1],
            9,
        ),
        ("warlock:5 --cha 16 --feature agonizing-blast", "cast Bor eldritch-blast", [15, 1, 15, 1], 8),
        ("fighter:6 --feature draconic-ancestry-red", "apply breath-weapon-fire Bor", [2, 2, 2, 12], 3),
        ("fighter:1 --feature draconic-ancestry-green", "apply breath-weapon-poison Bor", [2, 2, 6], 4),
        ("monk:17 --feature quivering-palm", "apply quivering-palm Bor", [1], 59),
        ("monk:17 --feature quivering-palm", "apply quivering-palm Bor", [20, *[1] * 10], 10),
    ],
)
def test_damage_by_spells_and_actions(words, line, faces, damage):
    t = hero(words)
    t(f"{line} --at Ogre", *faces)
    assert dealt(t) == damage


@pytest.mark.parametrize(("save", "gained"), [(9, ["stunned"]), (10, [])])
def test_stunning_strike(save, gained):
    t = hero("monk:5 --wis 14")
    t(f"{MACE} --choose stunning-strike", 15, 1, save)
    assert (effects(t, "Ogre"), left(t, "ki")) == (gained, 4)


def test_open_hand_needs_a_flurry():
    t = hero("monk:3 --feature open-hand-technique", weapon="unarmed-strike")
    t("attack Bor Ogre --choose open-hand-technique", 15, 1)
    t("apply flurry-of-blows Bor")
    t("attack Bor Ogre --choose open-hand-technique", 15, 1, 1)
    assert effects(t, "Ogre") == ["prone"]


def test_ki_makes_only_fists_magical():
    t = hero("monk:6", "arm Bor unarmed-strike", "summon werewolf --name Wolf")
    full = t["Wolf"]["hp"]
    t("attack Bor Wolf --with mace", 15, 2)
    t("attack Bor Wolf --with unarmed-strike", 15, 5)
    t.has("Wolf", hp=full - 5)


def test_a_monk_defends_and_clears_the_mind():
    t = hero("monk:18", "effect Bor charmed", "apply stillness-of-mind Bor", "apply patient-defense Bor")
    for line in ("hit Bor 2 fire", "apply empty-body Bor", "hit Bor 2 fire", "hit Bor 2 force"):
        t(line)
    assert (effects(t), lost(t), left(t, "ki")) == (["dodging", "empty-body"], 5, 13)


@pytest.mark.parametrize(("aura", "condition"), [("aura-of-courage", "frightened"), ("aura-of-devotion", "charmed")])
def test_an_aura_wards_its_owner_and_is_a_choice_for_a_friend(aura, condition):
    t = hero("paladin:10 --feature aura-of-devotion", f"effect Bor {condition}")
    t(f"effect Mia {condition} --unless wis --dc 15 --choose {aura}", 1)
    assert effects(t) == effects(t, "Mia") == []
    t(f"effect Mia {condition} --unless wis --dc 15", 1)
    assert effects(t, "Mia") == [condition]


def test_a_fallen_paladin_has_no_aura():
    t = hero("paladin:6 --cha 20", "set Bor --hp 0")
    t("turn Bor", 9)
    assert t["Bor"]["death_saves"]["failures"] == 1


def test_sacred_weapon():
    t = hero("paladin:3 --cha 16 --feature sacred-weapon")
    t(MACE, 6)
    t("apply sacred-weapon Bor")
    t(MACE, 6, 4)
    assert dealt(t) == 4


def test_holy_nimbus_is_paid_for_once():
    t = hero("paladin:20 --feature holy-nimbus", "apply holy-nimbus Bor", *["apply holy-nimbus Bor --at Ogre"] * 2)
    assert (dealt(t), left(t, "holy-nimbus")) == (20, 0)


@pytest.mark.parametrize(
    ("words", "key"), [("barbarian:10", "intimidating-presence"), ("sorcerer:18", "draconic-presence")]
)
def test_a_presence_frightens(words, key):
    t = hero(f"{words} --feature {key}")
    t(f"apply {key} Bor --at Ogre", 1)
    assert effects(t, "Ogre") == ["frightened"]


def test_relentless_endurance_holds_once_and_not_against_a_killing_blow():
    t = hero("fighter:1 --feature relentless-endurance", "set Bor --hp 2 --always relentless-endurance")
    t("hit Bor 202 fire")
    t.has("Bor", status="dead")
    t("undo")
    t("hit Bor 3 fire")
    t.has("Bor", hp=1)
    t("hit Bor 3 fire")
    t.has("Bor", hp=0)


@pytest.mark.parametrize(
    ("words", "line", "temp"),
    [
        ("warlock:3 --cha 14 --feature dark-ones-blessing", "dark-ones-blessing Bor", 5),
        ("druid:2", "wild-shape Bor --amount 11", 11),
    ],
)
def test_temporary_hp(words, line, temp):
    hero(words, f"apply {line}").has("Bor", temp_hp=temp)


@pytest.mark.parametrize(
    ("words", "key", "level", "remains"),
    [
        ("wizard:5", "arcane-recovery", 2, 1),
        ("druid:5 --feature natural-recovery", "natural-recovery", 3, 0),
        ("sorcerer:5", "font-of-magic", 2, 2),
        ("sorcerer:5", "font-of-magic", 3, 0),
    ],
)
def test_a_spent_slot_is_bought_back(words, key, level, remains):
    t = hero(words)
    t.refuses(f"apply {key} Bor --amount {level}", saying="has spent nothing")
    t(f"set Bor --slots 0 {level}")
    t(f"apply {key} Bor --amount {level}")
    assert (t["Bor"]["slots"][str(level)], left(t, key)) == (1, remains)


def test_eldritch_master():
    assert hero("warlock:20", "set Bor --slots 1 5", "apply eldritch-master Bor")["Bor"]["slots"] == {"5": 4}


@pytest.mark.parametrize(
    ("words", "line", "key", "remains"),
    [
        ("sorcerer:5", "flexible-casting Bor --amount 2", "font-of-magic", 2),
        ("sorcerer:20", "sorcerous-restoration Bor", "font-of-magic", 4),
        ("monk:20", "perfect-self Bor", "ki", 4),
        ("bard:20", "superior-inspiration Bor", "bardic-inspiration", 1),
    ],
)
def test_uses_are_regained(words, line, key, remains):
    assert left(hero(words, f"set Bor --uses 0 {key}", f"apply {line}"), key) == remains


@pytest.mark.parametrize(
    ("words", "line", "key", "remains"),
    [
        ("fighter:17", "action-surge Bor", "action-surge", 1),
        ("monk:2", "step-of-the-wind Bor", "ki", 1),
        ("monk:3", "ki Bor", "ki", 2),
        ("sorcerer:3", "metamagic Bor --amount 2", "font-of-magic", 1),
        ("bard:14 --feature peerless-skill", "peerless-skill Bor", "bardic-inspiration", 0),
        ("cleric:10", "divine-intervention Bor", "divine-intervention", 0),
        ("paladin:14 --cha 16", "cleansing-touch Bor", "cleansing-touch", 2),
        ("ranger:3 --feature horde-breaker", "horde-breaker Bor", "horde-breaker", 0),
        ("warlock:15", "mystic-arcanum Bor", "mystic-arcanum", 2),
        ("wizard:20", "signature-spells Bor", "signature-spells", 1),
    ],
)
def test_what_the_table_plays_is_still_counted(words, line, key, remains):
    assert left(hero(words, f"apply {line}"), key) == remains


@pytest.mark.parametrize("key", ["stand-against-the-tide", "retaliation", "giant-killer"])
def test_a_reaction_is_spent(key):
    hero(f"fighter:1 --feature {key}", f"apply {key} Bor").has("Bor", reaction=False)


def test_a_stun_lasts_through_the_monks_next_turn():
    t = hero("monk:5", "turn Bor")
    t(f"{MACE} --choose stunning-strike", 15, 1, 1)
    t("turn Ogre")
    t("turn Bor")
    assert effects(t, "Ogre") == ["stunned"]
    t("end-turn")
    assert effects(t, "Ogre") == []


@pytest.mark.parametrize(("level", "dead"), [(4, []), (5, ["Zombie"]), (8, ["Zombie", "Ghoul"])])
def test_turning_destroys_the_weak_whose_challenge_is_known(level, dead):
    t = hero(f"cleric:{level}", "summon zombie", "summon ghoul", "add Bones --monster --hp 5 --creature undead")
    t("apply turn-undead Bor --at Zombie --at Ghoul --at Bones --amount 9", 1, 1, 1)
    assert [name for name in ("Zombie", "Ghoul", "Bones") if t[name]["status"] == "dead"] == dead


@pytest.mark.parametrize("words", ["fighter:1 --feature archery", "rogue:1"])
def test_a_thrown_javelin_is_no_ranged_weapon(words):
    t = hero(words, weapon="javelin")
    t("attack Bor Ogre --ranged", 8)
    t("attack Bor Ogre --ranged --advantage", 9, 9, 1)
    assert dealt(t) == 1


def test_protection_hinders_one_attack():
    t = hero("fighter:1 --feature protection", "apply protection Bor --at Mia")
    t("attack Ogre Mia", 20, 2)
    t.has("Mia", hp=200, effects=[])
    t.has("Bor", reaction=False)


@pytest.mark.parametrize(
    ("how", "faces", "loss"),
    [("--at Ogre", [16], 0), ("--at Ogre", [17, 4, 4], 12), ("--at Mia --option damage", [9, 4, 4], 4)],
)
def test_cutting_words(how, faces, loss):
    t = hero("bard:5 --feature cutting-words")
    t(f"apply cutting-words Bor {how}", 8)
    t("attack Ogre Mia", *faces)
    assert (lost(t, "Mia"), effects(t, "Mia"), effects(t, "Ogre"), left(t, "bardic-inspiration")) == (loss, [], [], 0)


@pytest.mark.parametrize(
    ("words", "key", "faces", "spent"),
    [
        ("bard:14 --feature peerless-skill", "peerless-skill", [5, 10], "bardic-inspiration"),
        ("rogue:20", "stroke-of-luck", [1], "stroke-of-luck"),
        ("warlock:6 --feature dark-ones-own-luck", "dark-ones-own-luck", [5, 10], "dark-ones-own-luck"),
    ],
)
def test_a_failed_check_is_saved_and_paid_for(words, key, faces, spent):
    t = hero(words, "effect Bor grappled --escape 15")
    t(f"escape Bor --choose {key}", *faces)
    assert (effects(t), left(t, spent)) == ([], 0)


def test_bardic_inspiration_turns_a_check():
    t = hero("bard:1", "apply bardic-inspiration Bor --at Mia", "effect Mia grappled --escape 15")
    t("escape Mia --choose bardic-inspiration", 9, 6)
    assert effects(t, "Mia") == []


@pytest.mark.parametrize(
    ("words", "key", "had", "has"),
    [("monk:20", "ki", 0, 4), ("monk:20", "ki", 1, 1), ("bard:20", "bardic-inspiration", 0, 1)],
)
def test_initiative_refills_only_the_empty(words, key, had, has):
    assert left(hero(words, f"set Bor --uses {had} {key}", "order Bor=10"), key) == has


@pytest.mark.parametrize(("line", "faces"), [(MACE, [15, 2]), ("cast Bor fire-bolt --at Ogre", [15, 2])])
def test_felling_a_foe_blesses_a_warlock(line, faces):
    t = hero("warlock:3 --cha 14 --feature dark-ones-blessing", "set Ogre --hp 4")
    t(line, *faces)
    t.has("Bor", temp_hp=0)
    t(line, *faces)
    t.has("Bor", temp_hp=5)


def test_overchannel_is_free_once_and_then_hurts():
    t = hero("wizard:14 --feature overchannel", "set Ogre --max-hp 500 --hp 500")
    t("cast Bor fireball --at Ogre --choose overchannel", 1)
    t("cast Bor magic-missile --at Ogre --choose overchannel", 1, 2)
    t("cast Bor magic-missile --at Ogre", 1, 1, 1)
    assert (500 - t["Ogre"]["hp"], lost(t)) == (48 + 15 + 6, 3)


def test_a_potent_cantrip_deals_half_on_a_save():
    t = hero("wizard:4 --feature potent-cantrip")
    t("cast Bor poison-spray --at Ogre", 9, 20)
    assert dealt(t) == 4


def test_a_paladin_cures_and_catches_no_disease():
    t = hero("paladin:3", "effect Bor rat-fever --also Mia", "effect Mia poisoned")
    t("apply curing-hands Bor --at Mia --option disease")
    assert (effects(t), effects(t, "Mia"), left(t, "lay-on-hands")) == ([], ["poisoned"], 10)


def test_purity_of_spirit_hinders_only_the_otherworldly():
    t = hero("paladin:15 --feature purity-of-spirit", "summon zombie")
    t("attack Zombie Bor", 20, 1)
    t(CLUB, 1)


def test_an_affinity_buys_resistance():
    t = hero("sorcerer:6 --feature elemental-affinity-fire", "apply elemental-affinity-fire Bor", "hit Bor 10 fire")
    assert (lost(t), left(t, "font-of-magic")) == (5, 5)


def test_an_open_hand_takes_reactions():
    hero("monk:3 --feature open-hand-technique", "apply open-hand-technique Bor --at Ogre").has("Ogre", reaction=False)


def test_feral_senses_find_the_invisible():
    t = hero("ranger:18", "effect Ogre invisible")
    t(MACE, 15, 1)
    t(f"{MACE} --using feral-senses", 15, 1)
    assert dealt(t) == 1


def test_no_spell_is_cast_in_a_rage():
    t = hero("barbarian:1 --class wizard:1", "apply rage Bor")
    t.refuses("cast Bor fire-bolt --at Ogre", saying="Rage")

"""Random fights of a party with classes and spells, in which every choice gets a random answer."""

import random

from evenings import play

from feldsher.core.parsing.line import split
from feldsher.dice.asking import replies
from feldsher.play import catalog, flow
from feldsher.storage.store import Store
from feldsher.text import Refusal

HEROES = {
    "Bor": ("fighter:9 --str 18 --feature great-weapon-fighting", "greatsword"),
    "Ada": ("cleric:7 --wis 18 --feature disciple-of-life", "mace"),
    "Mia": ("wizard:7 --int 18 --spell shield --spell counterspell", "dagger"),
    "Kit": ("rogue:7 --dex 18 --feature lucky", "rapier"),
    "Pal": ("paladin:7 --str 16 --cha 16", "longsword"),
    "Rag": ("barbarian:7 --str 18", "greataxe"),
    "Lin": ("monk:7 --dex 18 --wis 16", "quarterstaff"),
    "Zed": ("warlock:7 --cha 18 --spell hellish-rebuke", "dagger"),
}
FOES = ["mage", "veteran", "ghoul", "wight", "shadow", "adult-white-dragon", "knight", "giant-scorpion"]
SPELLS = [
    *("fire-bolt", "magic-missile", "fireball", "scorching-ray", "hold-person", "sacred-flame", "guiding-bolt"),
    *("bless", "healing-word", "cure-wounds", "spirit-guardians", "spiritual-weapon", "revivify", "haste", "sleep"),
]
FEATURES = {"Bor": "second-wind", "Ada": "turn-undead", "Pal": "lay-on-hands", "Rag": "barbarians-rage"}
ASKED = flow.Sender(id="gm", choosers={})


def new_fight(seed):
    """Its first entry is a roll that nothing depends on."""
    rng, campaign = random.Random(seed), catalog.create(Store(), "fight", "dnd5e")
    lines = ["roll d6"]
    for name in rng.sample(sorted(HEROES), 4):
        sheet, weapon = HEROES[name]
        lines += [f"add {name} --hp 60 --con 14 --ac 15 --class {sheet}", f"arm {name} {weapon}"]
    lines += [f"summon {kind} --name Foe{n}" for n, kind in enumerate(rng.sample(FOES, 2))]
    for line in (*lines, "order --roll", "next"):
        assert play(campaign, line, seed), line
    return campaign


def random_move(campaign, rng):
    everyone = campaign.world().state.characters
    who = rng.choice(everyone)
    others = [c.name for c in everyone if c.monster != who.monster or rng.random() < 0.2]
    targets = rng.sample(others, min(len(others), rng.choice([1, 1, 2])))
    at = " ".join(f"--at {name}" for name in targets)
    if rng.random() < 0.2:
        return "next"
    if who.spell_dc and rng.random() < 0.6:
        return f"cast {who.name} {rng.choice(SPELLS)} {at}"
    if who.name in FEATURES and rng.random() < 0.3:
        return f"apply {FEATURES[who.name]} {who.name} {at if who.name in ('Ada', 'Pal') else ''}"
    attack = rng.choice([*who.attacks, *who.multiattacks]).key
    return f"attack {who.name} {targets[0]} --with {attack}{rng.choice(['', '', ' --advantage'])}"


def answered(campaign, line, rng):
    """The record and the questions that came up, or None if the line is refused."""
    questions = []
    try:
        result = flow.play(campaign, campaign.read(split(f"{line} --seed {rng.getrandbits(32)}")), ASKED)
        while isinstance(result, flow.NeedsChoice):
            pending = result.pending
            questions.append(pending.want.question)
            said = rng.choice([each.key for each in replies(pending.want.question)] + ["yes", "no"] * 3)
            result = flow.answer(campaign, ASKED, pending.id, pending.step, said)
    except Refusal:
        return None
    return result.record, questions


def fight(seed, length=25):
    """The campaign, and the questions that were asked in it."""
    campaign, rng = new_fight(seed), random.Random(seed)
    played = [answered(campaign, random_move(campaign, rng), rng) for _ in range(length)]
    return campaign, [question for each in played if each for question in each[1]]

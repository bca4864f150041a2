"""Random evenings: lines made from the actions' own declarations, so that a new action is played unasked."""

import random

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from feldsher.core import field_types
from feldsher.core.commands import fields_of
from feldsher.core.lookups import Searched
from feldsher.core.parsing.line import split
from feldsher.dice.sources import Digital
from feldsher.games.dnd5e.actions.casting import SPELL
from feldsher.games.dnd5e.powers.library import shipped_names
from feldsher.play import catalog
from feldsher.storage.store import Store
from feldsher.text import Refusal

SYSTEMS = st.sampled_from(["dnd5e", "demon"])
# An evening is grown from a seed, because what is worth typing depends on what has happened so far.
SEEDS = st.integers(0, 2**32)

# The everyday actions come up more often.
WEIGHTS = {"hit": 8, "next": 3, "turn": 3, "shoot": 3, "first-aid": 3, "spend": 3, "wait": 2, "set": 2, "remove": 0.3}


# It is not the demo's, so that the demo can change and entries keep their numbers here.
PARTIES = {
    "dnd5e": (
        "add Bor --hp 45 --con 16 --level 5 --hit-die d12 --con-save --ac 15",
        "add Mia --hp 22 --con 10 --level 4 --hit-die d6 --ac 12",
        "add Ada --hp 31 --con 12 --level 4 --hit-die d8 --resist fire --ac 18",
        "add Goblin --monster --hp 7 --ac 15 --count 2",
    ),
    "demon": (
        "add Vic --stamina 3 --armour 1",
        "add Doc --dexterity 3 --intelligence 4 --medicine 3",
        "add Az --kind demon --stamina 3 --perception 3 --crafts 2 --forge 1",
        "add Gun --dexterity 3 --firearms 2",
        "item Betsy --kind sawn-off --owner Gun",
    ),
}
# With it, `apply` has something to apply in either game.
A_CALLED_RULE = {"own": {"bandage": {"name": "Bandage", "when": "called", "then": ["set --no-dead"]}}}
MONSTERS = ["goblin", "troll", "wolf", "zombie", "werewolf", "magma-mephit"]

# For an action that chance seldom allows: lines after which that party can take it.
WAYS_TO = {
    "dnd5e": {
        "cast": ["set Mia --class wizard:9", "set Ada --class cleric:9"],
        "escape": ["effect Bor grappled --escape 12", "effect Mia grappled --escape 12"],
        "disarm": ["arm Bor Axe --to-hit 5 --damage 1d6 --type slashing"],
        "forget": ['remember "Goblin 1" --as Chief'],
        "lift": ["injure Mia poison --row 6"],
        "push": ["injure Mia poison --row 6", "act Mia --dice 1"],
        "recover": ["set Bor --hp 9", "rest short"],
        "reprieve": ["set Ada --dies-in 3"],
        "reveal": ["set Ada --hidden"],
        "revive": ["set Ada --dead"],
        "stabilise": ["set Mia --hp 0"],
        "staunch": ["set Bor --wounds 1 --bleeding"],
        "treat": ["set Bor --wounds 1", "injure Mia poison --row 6"],
    },
    "demon": {
        "admit": ["set Vic --lethal 2"],
        "change-doctor": ["set Az --lethal 1", "admit Az --doctor Doc --care village"],
        "discharge": ["set Vic --lethal 2", "admit Vic --doctor Doc --care village"],
        "faith": ["set Az --lethal 2"],
        "first-aid": ["hit Vic 3 aggravated"],
        "keep": ["set Vic --complication limp"],
        "lift": ["set Vic --complication limp"],
        "mishap": ["hit Vic 2 aggravated", "first-aid Doc Vic --kit field --dice 1,2,2,2,2,2,2,2"],
        "reload": ["shoot Gun 2 --with Betsy --range 4"],
        "reveal": ["set Gun --hidden"],
        "revive": ["set Gun --dead"],
        "special-care": ["set Vic --aggravated 1", "admit Vic --doctor Doc --care village"],
        "spend": ["set Vic --lethal 2 --to-spend 3"],
        "strain": ["set Vic --lethal 3 --bleeding"],
        "until-discharge": ["set Vic --lethal 1", "admit Vic --doctor Doc --care modern"],
    },
}


def quick(examples):
    return settings(
        max_examples=examples, deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck)
    )


def new_campaign(system, store=None, name="evening", rules=None):
    """With a party in it."""
    campaign = catalog.create(store or Store(), name, system, rules)
    for line in PARTIES[system]:
        assert play(campaign, line)
    return campaign


def play(campaign, line, seed=0):
    """The record, or None if the line is refused."""
    try:
        request = campaign.read(split(line))
        return campaign.perform(request, source=None if request.options.dice else Digital(seed))
    except Refusal:
        return None


def play_evening(campaign, seed, length=40, corrections=True):
    """Try `length` random lines, with undo, redo and amend among them if `corrections`. Gives the accepted records."""
    rng = random.Random(seed)
    lines = (random_correction if corrections and rng.random() < 0.2 else random_line for _ in range(length))
    return [record for line in lines if (record := play(campaign, line(campaign, rng), rng.getrandbits(32)))]


def random_correction(campaign, rng):
    entry = rng.randint(max(campaign.last() - 6, 1), campaign.last())
    return rng.choice(["undo", "undo", "redo", f"undo {entry}", f"amend {entry} {random_line(campaign, rng)}"])


def random_line(campaign, rng, world=None, actions=None):
    world = world or campaign.world()
    choices = [choice for prompt in world.overview().prompts for choice in prompt.choices]
    if choices and not actions and rng.random() < 0.3:
        return rng.choice(choices).action.spell(rng.choice(["en", "ru"]))
    if not actions and rng.random() < 0.06:
        return rng.choice([*WAYS_TO[world.game.key].values()])[0]
    actions = actions or [action for action in world.game.actions if action.typed]
    [action] = rng.choices(actions, [WEIGHTS.get(action.verb.name.en, 1) for action in actions])
    words, fields = [action.verb.name.en], fields_of(action)
    # An attack that is spelt out needs all three of these.
    spelt_out = ("to_hit", "damage", "type") if any(f.key == "to_hit" for f in fields) and rng.random() < 0.7 else ()
    # A hero needs so many fields that chance seldom gives them all.
    if words == ["add"] and any(f.key == "monster" for f in fields) and rng.random() < 0.5:
        return f"add {_value(field_types.NEW_NAME, world, rng)} --monster --hp 9 --ac 12" + " --count 2" * rng.randint(
            0, 1
        )
    for field in fields:
        if field.required or field.key in ("hp", *spelt_out) or rng.random() < min(0.3, 1.5 / len(fields)):
            if field.kind is field_types.SWITCH:
                words.append(f"--{'no-' * (field.negatable and rng.random() < 0.5)}{field.name.en}")
            else:
                words += [f"--{field.name.en}"] * (not field.positional) + [_value(field.kind, world, rng)]
    return " ".join(words + ["--force"] * (rng.random() < 0.08))


def _value(kind, world, rng):
    if isinstance(kind, field_types.Pair):
        amount = (
            rng.choice(["3", "14", "25", "4d8"])
            if kind.amount is field_types.AMOUNT
            else _value(kind.amount, world, rng)
        )
        return f"{amount} {_value(kind.word, world, rng)}"
    if isinstance(kind, field_types.Number):
        return str(rng.randint(max(kind.least, -2), min(kind.most, max(kind.least + 3, 4))))
    if kind is SPELL:
        return rng.choice(sorted(shipped_names()))
    if isinstance(kind, Searched):
        return rng.choice([rng.choice(MONSTERS), *(own.key for own in world.state.own_monsters)])
    if options := kind.options(world):
        return field_types.quoted(rng.choice(options).key)
    if kind is field_types.DURATION:
        return rng.choice(["3s", "18s", "20m", "61m", "5h", "2d"])
    if isinstance(kind, field_types.Amount):
        return rng.choice(["2", "5", "1d4", "2d6+1"])
    if kind is field_types.NEW_NAME:
        return rng.choice(["Zed", "Ёж", '"Old Tom"', "Imp"])
    return rng.choice(["1", "2", "4"])

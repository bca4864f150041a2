"""Spells as rows of a table, played through the real engine.

    play("cast fireball --slot 4 [18] -> dice=9d6 lost=27 'fire'")
    play("cast hold-person [2] -> +paralysed Mia+concentrating; turn Foe; end-turn [19] -> -paralysed")

A row is steps with `;` between. A step is a command, its dice in brackets, and after `->` what must then be true.

`cast SPELL` is cast by Mia at Foe. Name other targets with `--at`, or none with `--at nobody`.
The brackets hold every d20 of the step in order, and one too many or too few fails. Any other die shows its highest
face, unless the brackets say otherwise: `d6=1` for every d6, or `d8=3,5` for the first and then all the rest.

    lost=27 healed=5      how the step changed Foe's HP
    ac=15 saves.wis=0     anything in `show --json`; a list is written with commas
    +blinded -prone       has the effect, or does not
    left.blinded=60       the seconds left of an effect; also until.KEY, level.KEY and held_by.KEY
    Bor.hp=7 Mia+shield   the same of someone else
    dice=2d8+1d6          all the step's dice but the d20s, in order
    'fire' !'half'        words that the entry has, or lacks
    refused               the command is refused, and quoted words are then looked for in the refusal
"""

import re

from feldsher import Campaign, Refusal
from feldsher.core.parsing.line import split
from feldsher.dice.sources import Source

# Mia has DC 19, +11 to hit and a modifier of +5. Every other score is 10, so Foe's and Orc's saves are the bare d20.
# Foe and Orc have no creature type until it is `set`, and monsters roll for no wounds.
PARTY = (
    "add Mia --class wizard:20 --hp 200 --con 10 --int 20 --ac 10",
    "add Bor --level 1 --hit-die d8 --hp 200 --con 10 --ac 10",
    "add Foe --monster --hp 500 --ac 10",
    "add Orc --monster --hp 500 --ac 10",
)
_STEP = re.compile(r"(?P<line>.*?)\s*(?:\[(?P<dice>[^]]*)\])?\s*(?:->(?P<checks>.*))?", re.DOTALL)
_CHECK = re.compile(r"(?:(?P<who>[A-Z][a-z]*)\.?)?(?:(?P<sign>[+-])(?P<effect>.+)|(?P<path>[^=]+)=(?P<value>.*))")
_OF_AN_EFFECT = {"left": "seconds_left", "until": "until", "level": "level", "held_by": "held_by"}


class Loaded(Source):
    def __init__(self, written):
        words = written.replace(", ", " ").split()
        self.d20s = [int(face) for word in words if "=" not in word for face in word.split(",")]
        pairs = (word[1:].split("=") for word in words if "=" in word)
        self.faces = {int(sides): [int(face) for face in faces.split(",")] for sides, faces in pairs}
        self.others = []

    def roll(self, want):
        if want.sides != 20:
            self.others.append(f"{want.count}d{want.sides}")
        return want.rolled(lambda: self._face(want))

    def _face(self, want):
        if want.sides == 20:
            assert self.d20s, f"a d20 is missing for {want.say('en')}"
            return self.d20s.pop(0)
        faces = self.faces.get(want.sides, [want.sides])
        return faces.pop(0) if len(faces) > 1 else faces[0]

    def finish(self):
        assert not self.d20s, f"d20s left over: {self.d20s}"


def new_campaign(party=PARTY, rules=None):
    campaign = Campaign.new("test", "dnd5e", rules=rules)
    for line in party:
        campaign.do(line, dice=())
    return campaign


def play(row, party=PARTY, rules=None):
    with new_campaign(party, rules) as campaign:
        for step in row.split(";"):
            try:
                _step(campaign, **_STEP.fullmatch(step.strip()).groupdict(""))
            except (AssertionError, Refusal) as failure:
                failure.add_note(f"in the step: {step.strip()}\nlast entry: {campaign.log(1)[0].text}")
                raise


def title(row):
    """For pytest's `ids`: the first spell that the row casts."""
    found = re.search(r"cast ([a-z][\w-]*)", row)
    return found[1] if found else row[:30]


def _step(campaign, line, dice, checks):
    if re.match(r"cast [a-z]", line):
        line = f"cast Mia {line[5:]}{'' if '--at ' in line else ' --at Foe'}".replace(" --at nobody", "")
    quoted = re.findall(r"(!?)'([^']*)'", checks)
    checks = re.sub(r"!?'[^']*'", "", checks).split()
    wanted = [_CHECK.fullmatch(check) for check in checks if check != "refused"]
    assert all(wanted), f"cannot read {checks}"
    hp = {
        who: campaign.show(who)["hp"] for who in {c["who"] or "Foe" for c in wanted if c["path"] in ("lost", "healed")}
    }
    source, inner = Loaded(dice), campaign._campaign  # the public API takes only a list of every face
    try:
        told = "\n".join(note.say("en") for note in inner.perform(inner.read(split(line)), source=source).notes)
    except Refusal as refusal:
        if "refused" not in checks:
            raise
        told = refusal.say("en")
    else:
        assert "refused" not in checks, "it was not refused"
    for lacks, words in quoted:
        assert (words in told) != bool(lacks), f"{lacks}{words!r} in: {told}"
    for check in wanted:
        who = check["who"] or "Foe"
        sheet = campaign.show(who)
        effects = {each["key"]: each for each in sheet["effects"]}
        if check["sign"]:
            assert check["effect"] in inner.world().rules.effects, f"no such effect: {check[0]}"
            assert (check["effect"] in effects) == (check["sign"] == "+"), f"{check[0]}, but has {list(effects)}"
            continue
        lost = hp.get(who, 0) - sheet["hp"]
        found = sheet | {"lost": lost, "healed": -lost, "dice": "+".join(source.others), "effects": list(effects)}
        first, *rest = check["path"].split(".")
        if rest and first in _OF_AN_EFFECT:
            found[first] = {key: each[_OF_AN_EFFECT[first]] for key, each in effects.items()}
        for part in (first, *rest):
            found = found[part]
        assert _written(found) == _written(check["value"]), f"{check[0]}, but it is {_written(found)}"


def _written(value):
    return ",".join(map(str, value)) if isinstance(value, list) else str(value).lower().replace(" ", "-")

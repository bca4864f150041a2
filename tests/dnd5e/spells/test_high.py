"""The spells of levels 6 to 9. Every figure is worked out from the SRD's words. `casting` says how to read a row."""

import pytest

from feldsher import Refusal
from feldsher.games.dnd5e.powers import library
from feldsher.games.dnd5e.powers.compiling import read_reach
from tests.dnd5e.spells.casting import new_campaign, play, title

HOUR, DAY = 3600, 86400
CLUB = "arm Orc club"
DEAD = "set Bor --dead"
CASTER = "set Foe --spell-dc 13"
ORC_CASTS = "set Orc --spell-dc 13; cast Orc"


def blast(spell, save, low, high, kind):
    """Failed at the lowest slot, and saved at level 9 by a +1 that only the right ability has."""
    (dice, most), (more_dice, half) = low, high
    return (
        f"cast {spell} --no-slot [18] -> dice={dice} lost={most} '{kind}'; set Foe --{save} 12;"
        f"cast {spell} --slot 9 [18] -> dice={more_dice} lost={half}"
    )


def turns(*faces):
    return "; ".join(f"turn Foe; end-turn [{face}]" for face in faces)


SIXTH = [
    "cast blade-barrier -> lost=0 Mia.left.concentrating=600; turn Foe [18] -> dice=6d10 lost=60 'slashing';"
    "set Orc --dex 12; effect Orc blade-barrier; apply blade-barrier Orc [18] -> Orc.lost=30;"
    "cast blade-barrier --slot 9; turn Foe [19] -> dice=6d10 lost=30",
    blast("chain-lightning", "dex", ("10d8", 80), ("10d8", 40), "lightning"),
    blast("circle-of-death", "con", ("8d6", 48), ("14d6", 42), "necrotic"),
    "cast disintegrate [18] -> dice=10d6 lost=100 'force'; set Foe --dex 12; cast disintegrate [18] -> lost=0;"
    "cast disintegrate --slot 9 [1] -> dice=19d6 lost=154",
    "set Bor --hp 51; cast disintegrate --at Bor [1, d6=1] -> Bor.hp=1;"
    "cast disintegrate --at Bor [1, d6=1] -> Bor.status=dead",
    "cast eyebite [18] -> left.spellbound-sleep=60; save Foe dex -> 'fail'; hit Foe 1 fire -> -spellbound-sleep;"
    "cast eyebite --option panicked [19] -> -frightened; cast eyebite --option panicked [18] -> +frightened"
    " Mia.slots.6=1; effect Orc frightened; lift Mia concentrating -> -frightened Orc+frightened",
    f"{CLUB}; cast eyebite --slot 7 --option sickened --at Orc [18]; attack Orc Foe --with club [1, 1];"
    "check Orc str [1, 1]; turn Orc; end-turn [18] -> Orc+sickened; turn Orc; end-turn [19] -> Orc.effects=",
    "effect Foe fey-ancestry; cast eyebite -> -spellbound-sleep; cast eyebite --option panicked [1] -> +frightened",
    f"set Foe --speed 30; cast flesh-to-stone [18] -> speed=0; {turns(19, 18, 19, 18)} -> -petrified;"
    f"{turns(18)} -> +petrified; turn Foe; end-turn; lift Mia concentrating -> effects=",
    f"cast flesh-to-stone [19] -> effects=; cast flesh-to-stone --slot 7 [18]; {turns(19, 1, 19)} -> +flesh-to-stone;"
    f"{turns(19)} -> effects= Mia-concentrating",
    f"cast flesh-to-stone [1]; {turns(1, 1, 1)}; cast greater-restoration --option petrified -> effects=",
    "cast forbiddance --at Bor -> refused; set Foe --creature fiend; cast forbiddance -> lost=0"
    f" left.forbiddance={DAY}; turn Foe -> dice=5d10 lost=50 'radiant damage';"
    "cast forbiddance --slot 7 --option necrotic; apply forbiddance Foe -> lost=50 'necrotic damage'",
    blast("freezing-sphere", "con", ("10d6", 60), ("13d6", 39), "cold"),
    "set Foe --speed 30; cast freezing-sphere --option swimmers [19] -> lost=30 speed=0 left.icebound=60;"
    "escape Foe [18] -> +icebound; escape Foe [19] -> speed=30",
    f"cast globe-of-invulnerability -> Mia.left.globe-of-invulnerability=60; {ORC_CASTS} cone-of-cold --no-slot"
    " --slot 9 --at Foe --at Mia -> lost=0 Mia.lost=0; cast Orc circle-of-death --no-slot --at Foe [1] -> lost=48;"
    "cast fireball [1] -> lost=48",
    f"cast globe-of-invulnerability --slot 7; {ORC_CASTS} circle-of-death --no-slot --at Foe -> lost=0;"
    "cast Orc fire-storm --no-slot --at Foe [1] -> lost=70",
    "cast harm [18] -> dice=14d6 lost=84 max_hp=416 'necrotic'; wait 59m -> max_hp=416; wait 1m -> max_hp=500;"
    "set Foe --con 12; cast harm --slot 9 [18] -> dice=14d6 lost=42 max_hp=500",
    "set Foe --hp 10; cast harm [19] -> hp=1; cast harm [1] -> hp=1 max_hp=416;"
    "set Orc --max-hp 20; cast harm --slot 7 --at Orc [1] -> Orc.hp=1 Orc.max_hp=1",
    "set Foe --hp 1; effect Foe blinded; effect Foe deafened; effect Foe rat-fever; effect Foe poisoned;"
    "cast heal -> healed=70 effects=poisoned; cast heal --slot 9 -> healed=100;"
    "set Foe --creature undead; cast heal -> healed=0",
    "cast harm [1]; cast heal -> hp=486 max_hp=500",
    "effect Foe poisoned; effect Foe rat-fever; cast heroes-feast [d10=3,4] -> dice=2d10 hp=507 max_hp=507"
    f" effects=heroes-feast left.heroes-feast={DAY} !'drain'; hit Foe 9 poison -> lost=0; save Foe wis [1, 1];"
    "effect Foe frightened -> -frightened; cast heroes-feast --slot 7 -> hp=520 max_hp=520",
    f"{CLUB}; cast irresistible-dance --at Orc -> Orc.speed=0 Orc.left.irresistible-dance=60; save Orc dex [1, 1];"
    "attack Orc Foe --with club [1, 1]; cast fire-bolt --at Orc [1, 1]; turn Orc; end-turn -> Orc+irresistible-dance;"
    "apply irresistible-dance Orc [18] -> Orc+irresistible-dance;"
    "apply irresistible-dance Orc [19] -> Orc.effects= Mia-concentrating",
    "cast mind-blank; cast irresistible-dance --slot 7 -> -irresistible-dance",
    "cast magic-jar --at nobody -> Mia.slots.6=1; set Orc --creature beast; cast magic-jar --at Orc -> refused;"
    "set Foe --cha 12; cast magic-jar --no-slot [18] -> effects=; cast magic-jar --slot 7 [17] -> +magic-jar",
    "cast protection-from-evil-and-good; cast magic-jar -> -magic-jar",
    "effect Foe deafened; cast mass-suggestion -> -mass-suggestion",
    "effect Foe aboleth-slime; cast heroes-feast -> effects=heroes-feast",
    "effect Foe invisible; cast fire-bolt [1, 1]; cast true-seeing --at nobody -> Mia.left.true-seeing=3600;"
    "cast fire-bolt [1]",
    "cast mass-suggestion [19] -> effects=;"
    + ";".join(
        f"cast mass-suggestion --slot {slot} [18] -> left.mass-suggestion={days * DAY} Mia-concentrating"
        for slot, days in ((6, 1), (7, 10), (8, 30), (9, 366))
    ),
    blast("sunbeam", "con", ("6d8", 48), ("6d8", 24), "radiant"),
    "cast sunbeam [19] -> -blinded; set Orc --creature undead; cast sunbeam --at Foe --at Orc [1, 20, 1] -> +blinded"
    " Orc+blinded Mia.slots.6=1; turn Foe -> +blinded; turn Mia -> -blinded Mia+concentrating",
    blast("wall-of-ice", "dex", ("10d6", 60), ("16d6", 48), "cold")
    + "; cast wall-of-ice --option breach [18] -> dice=8d6 lost=48",
    "cast wall-of-ice --at nobody -> Mia.left.concentrating=600; set Foe --con 12;"
    "cast wall-of-ice --option breach [18] -> dice=5d6 lost=15 Mia.slots.6=1",
    blast("wall-of-thorns", "dex", ("7d8", 56), ("10d8", 40), "piercing")
    + "; turn Foe -> lost=0; end-turn [1] -> dice=10d8 lost=80 'slashing'",
    "cast wall-of-thorns --at nobody; effect Foe wall-of-thorns; apply wall-of-thorns Foe [18] -> lost=56 'slashing';"
    f"{turns(19)} -> dice=7d8 lost=28",
    f"cast wind-walk -> left.wind-walk={8 * HOUR} Mia+wind-walk Mia-concentrating; hit Foe 10 slashing -> lost=5;"
    "hit Foe 10 slashing --magical -> lost=10; cast fire-bolt -> refused 'Wind Walk';"
    "lift Mia wind-walk; cast wind-walk --slot 7 --at Orc -> Orc+wind-walk",
]

RAYS = ("fire", "acid", "lightning", "poison", "cold")
SEVENTH = [
    "set Foe --ac 21; cast arcane-sword [9] -> lost=0; cast arcane-sword [10] -> dice=3d10 lost=30 'force'"
    " Mia.slots.7=1 Mia.left.concentrating=60; cast arcane-sword --slot 9 [10] -> dice=3d10",
    blast("delayed-blast-fireball", "dex", ("12d6", 72), ("14d6", 42), "fire") + " Mia.effects=",
    "cast delayed-blast-fireball --at nobody -> dice=; turn Mia; end-turn; turn Foe; end-turn; turn Mia; end-turn;"
    "set Orc --hp 1; cast delayed-blast-fireball --at Foe --at Orc [1, 1] -> dice=14d6 lost=84 Mia.slots.7=1"
    " Mia.effects= !'skips'",
    "set Foe --hp 51; cast divine-word [18] -> effects=; set Foe --hp 50; cast divine-word --no-slot [19] -> effects=;"
    "cast divine-word --slot 9 [18] -> effects=deafened left.deafened=60; set Foe --hp 1;"
    "cast divine-word -> hp=1",
    *(
        f"set Foe --hp {hp}; cast divine-word [1] -> effects={effects} left.deafened={left} lost=0"
        for hp, effects, left in (
            (41, "deafened", 60),
            (40, "deafened,blinded left.blinded=600", 600),
            (31, "deafened,blinded", 600),
            (30, "deafened,blinded,stunned left.blinded=3600 left.stunned=3600", HOUR),
            (21, "deafened,blinded,stunned", HOUR),
        )
    ),
    "set Bor --hp 20; cast death-ward --at Bor; cast divine-word --at Bor [1] -> Bor.hp=20 Bor.effects=;"
    "cast divine-word --at Bor [1] -> Bor.status=dead",
    "set Foe --creature fey --cha 12; cast divine-word [18] -> effects=;"
    f"cast divine-word [17] -> left.on-another-plane={DAY}",
    f"cast etherealness --at nobody -> Mia.left.etherealness={8 * HOUR} Mia-concentrating;hit Mia 9 fire -> Mia.lost=0",
    blast("finger-of-death", "con", ("7d8", 86), ("7d8", 43), "necrotic"),
    blast("fire-storm", "dex", ("7d10", 70), ("7d10", 35), "fire"),
    "cast plane-shift -> effects=; set Foe --cha 12; cast plane-shift --option banish [1] -> effects=;"
    "cast plane-shift --option banish --slot 8 [10, 18] -> effects=;"
    "cast plane-shift --option banish --slot 9 [10, 17] -> +on-another-plane",
    *(
        f"cast prismatic-spray [18, d8={face}] -> dice=1d8+10d6 lost=60 '{kind} damage'; set Foe --dex 12;"
        f"cast prismatic-spray --slot 9 [18, d8={face}] -> lost=30"
        for face, kind in enumerate(RAYS, 1)
    ),
    f"set Foe --speed 30; cast prismatic-spray [18, d8=6] -> lost=0 speed=0; {turns(18, 19, 18, 18)}"
    f" -> effects=petrified left.petrified=none; lift Foe petrified; cast prismatic-spray [1, d8=6];"
    f"{turns(19, 19, 1, 19)} -> effects=",
    "cast prismatic-spray --at Foe --at Orc [1, 1, d8=7] -> +violet-light; cast fire-bolt [1, 1]; turn Foe;"
    "turn Mia [18, 19] -> effects=on-another-plane Orc.effects=",
    "cast prismatic-spray --at Foe --at Orc [1, 19, 1, d8=8,8,1,5,2] -> lost=90 Orc.lost=60"
    " dice=1d8+1d8+1d8+10d6+1d8+10d6+1d8+10d6; cast prismatic-spray [1, 1, d8=8] -> lost=120;"
    "cast prismatic-spray --slot 8 --at nobody -> refused; cast prismatic-spray --slot 8 --option red -> refused",
    "set Foe --hp 1; cast regenerate -> dice=4d8 healed=47 Mia-concentrating left.regenerate=3600;"
    "turn Foe -> healed=1; cast regenerate --slot 9 -> healed=47",
    f"cast resurrection --at Bor -> refused; effect Bor poisoned; set Bor --wounds 1; {DEAD};"
    "cast resurrection --at Bor -> Bor.hp=200 Bor.saves.wis=-4 Bor-poisoned Mia.effects=",
    f'{DEAD}; wait 53w; cast resurrection --at Bor --slot 9 --option "a year or more" ->'
    " Bor.hp=200 Mia.until.spent-by-resurrection=long-rest; save Mia wis [1, 1]; cast fire-bolt -> refused",
    f"effect Bor contagion; {DEAD}; cast resurrection --at Bor -> Bor-contagion",
    "set Foe --creature undead --dead; cast resurrection -> refused",
    "cast reverse-gravity [18] -> left.reverse-gravity=60; set Foe --dex 12;"
    "cast reverse-gravity --slot 8 [18] -> effects= Mia+concentrating",
    "cast sequester -> speed=0 left.sequester=none; cast fire-bolt [1, 1]; hit Foe 1 fire -> effects=;"
    "cast sequester --slot 8 --option object --at nobody -> Mia.effects=",
    blast("symbol", "con", ("10d10", 100), ("10d10", 50), "necrotic"),
    *(
        f"set Foe --{save} 12; cast symbol --option {option} [18] -> effects=;"
        f"cast symbol --slot 8 --option {option} [17] -> left.{effect}={left}{more}"
        for option, save, effect, left, more in (
            ("discord", "con", "bickering", 60, "; check Foe str [1, 1]"),
            ("fear", "wis", "frightened", 60, ""),
            ("hopelessness", "cha", "hopeless", 60, "; arm Foe club; attack Foe Orc --with club -> Orc.lost=0"),
            ("insanity", "int", "maddened", 60, ""),
            ("pain", "con", "incapacitated", 60, ""),
            ("sleep", "wis", "spellbound-sleep", 600, "; hit Foe 1 fire -> -spellbound-sleep"),
            ("stunning", "wis", "stunned", 60, ""),
        )
    ),
    "cast teleport -> lost=0; cast teleport --slot 8 --option mishap -> dice=3d10 lost=30 'force'",
]

EIGHTH = [
    f"{CASTER}; cast animal-shapes -> left.polymorph={DAY} held_by.polymorph=Mia;"
    "cast Foe fire-bolt --at Orc -> refused",
    "cast maze; cast death-ward -> -death-ward",
    "cast antimagic-field -> left.antimagic-field=3600; cast fire-bolt --at Orc -> refused 'Antimagic Field';"
    f"{ORC_CASTS} meteor-swarm --no-slot --at Foe --at Mia -> lost=0 Mia.lost=0; hit Foe 5 fire -> lost=5;"
    "lift Mia concentrating; cast antimagic-field --slot 9 --at nobody; effect Orc antimagic-field;"
    "cast Orc fire-bolt --at Bor -> refused",
    f"cast antipathy [18] -> left.frightened={10 * DAY}; cast antipathy --no-slot --option sympathy [19] -> -drawn-in;"
    "cast antipathy --slot 9 --option sympathy [18] -> +drawn-in",
    "cast dominate-monster [18] -> left.dominate-monster=3600; hit Foe 1 fire [18] -> +dominate-monster;"
    f"hit Foe 1 fire [19] -> effects=; cast dominate-monster --slot 9 [18] -> left.dominate-monster={8 * HOUR}",
    "effect Foe concentrating; effect Orc concentrating; cast earthquake --at Foe --at Orc [18, 19, 19, 18] ->"
    " effects=concentrating,prone Orc.effects= lost=0; cast earthquake --option tremor [19] -> +concentrating",
    "cast earthquake --slot 9 --at nobody; cast earthquake --option collapse --at Foe --at Orc [18, 19] -> dice=5d6"
    " lost=30 +prone speed=0 Orc.lost=15 Orc.effects=; escape Foe [19] -> +buried; escape Foe [20] -> -buried",
    "set Foe --int 12; cast feeblemind [18] -> dice=4d6 lost=24 'psychic' int=12;"
    f"cast feeblemind --slot 9 [17] -> lost=24 int=1 cha=1; {CASTER}; cast Foe fire-bolt --at Orc -> refused;"
    "cast heal -> int=12 cha=10 effects=",
    f"{CASTER}; cast Foe feeblemind --no-slot --at Bor [1, d6=1]; wait 29d; wait 1d [17] -> Bor.int=1;"
    "wait 30d [18] -> Bor.int=10 Bor.effects=",
    "cast feeblemind [1]; cast greater-restoration --option ability -> int=10 effects=",
    "cast glibness --at nobody -> Mia.left.glibness=3600; check Mia persuasion --dc 15 [1] -> 'success';"
    "check Mia str --dc 15 [14] -> !'success'; cast glibness --slot 9 --at nobody -> Mia.left.glibness=3600",
    f"{CLUB}; cast holy-aura -> left.holy-aura=60; save Foe con [1, 1]; attack Orc Foe --with club [15, 15];"
    "set Orc --creature fiend; attack Orc Foe --with club [15, 15, 19] -> Orc-blinded; arm Orc longbow;"
    "attack Orc Foe --with longbow [15, 15]; cast holy-aura --slot 9; set Orc --creature undead;"
    "attack Orc Foe --with club [15, 15, 18] -> Orc+blinded",
    blast("incendiary-cloud", "dex", ("10d8", 80), ("10d8", 40), "fire")
    + "; turn Foe -> lost=0; end-turn [17] -> dice=10d8 lost=80; apply incendiary-cloud Foe [18] -> lost=40",
    "cast maze -> left.maze=600; hit Foe 9 force -> lost=0; apply maze Foe [19] -> +maze;"
    "apply maze Foe [20] -> effects= Mia-concentrating; cast maze --slot 9 -> +maze",
    f"cast mind-blank -> left.mind-blank={DAY}; hit Foe 9 psychic -> lost=0; effect Foe charmed -> -charmed;"
    "cast dominate-monster --no-slot -> -dominate-monster; cast mind-blank --slot 9 --at Orc -> Orc+mind-blank",
    "set Foe --hp 151; cast power-word-stun -> effects=; set Foe --hp 150 --con 12;"
    f"cast power-word-stun --slot 9 -> +stunned; {turns(17)} -> +stunned; {turns(18)} -> effects=",
    blast("sunburst", "con", ("12d6", 72), ("12d6", 36), "radiant"),
    f"cast sunburst [18] -> left.blinded=60; {turns(18)} -> +blinded; {turns(19)} -> -blinded;"
    "set Foe --creature ooze; cast sunburst --slot 9 [20, 1] -> lost=72",
]

NINTH = [
    f"{CLUB}; cast foresight --at Orc -> Orc.left.foresight={8 * HOUR} Mia-concentrating; save Orc str [1, 1];"
    "check Orc int [1, 1]; attack Orc Foe --with club [1, 1]; cast fire-bolt --at Orc [1, 1]",
    "cast imprisonment --no-slot [19] -> effects=; cast imprisonment [18] -> effects=imprisonment,sealed-away;"
    "hit Foe 9 force -> lost=0; cast dispel-magic --slot 8 -> +imprisonment;"
    "cast imprisonment --no-slot --option chaining --at Orc [1] -> Orc+restrained Orc.left.restrained=none;"
    "cast imprisonment --no-slot --option slumber [1]; hit Foe 1 fire -> +unconscious;"
    "cast dispel-magic --no-slot --slot 9 -> -imprisonment -unconscious",
    "set Foe --hp 1; set Orc --hp 400; set Bor --hp 1; set Mia --hp 1; effect Mia blinded;"
    "cast mass-heal --at Orc --at Foe --at Bor --at Mia -> Orc.hp=500 hp=500 Bor.hp=102 Mia.hp=1 Mia-blinded",
    "set Foe --hp 1 --creature construct; cast mass-heal -> healed=0",
    blast("meteor-swarm", "dex", ("20d6+20d6", 240), ("20d6+20d6", 120), "120 bludgeoning"),
    "set Bor --hp 101; cast power-word-kill --no-slot --at Bor -> Bor.hp=101; set Bor --hp 100;"
    "cast death-ward --at Bor; cast power-word-kill --no-slot --at Bor -> Bor.hp=100 Bor.effects=;"
    "cast power-word-kill --at Bor -> Bor.status=dead; cast revivify --at Bor -> Bor.hp=1 Bor-struck-dead",
    "cast prismatic-wall --at nobody -> Mia.left.prismatic-wall=600 Mia-concentrating; set Foe --con 12;"
    "cast prismatic-wall [18] -> effects=; cast prismatic-wall [17] -> left.blinded=60;"
    + ";".join(
        f"cast prismatic-wall --option {colour} [18] -> dice=10d6 lost=60 '{kind} damage'"
        for colour, kind in zip(("red", "orange", "yellow", "green", "blue"), RAYS, strict=True)
    )
    + "; cast prismatic-wall --option red [19] -> lost=30",
    f"cast prismatic-wall --option indigo [18] -> left.indigo-light=none; {turns(18, 18, 18)} -> effects=petrified;"
    "cast prismatic-wall --option violet --at Orc [18]; turn Mia [18] -> Orc.effects=on-another-plane",
    "set Orc --con 12; cast storm-of-vengeance --at Foe --at Orc [18, 18] -> dice=2d6 lost=12 'thunder'"
    " left.deafened=300 Orc.lost=0 Orc.effects=; cast storm-of-vengeance --option acid -> lost=6 'acid damage';"
    "cast storm-of-vengeance --option lightning --at Foe --at Orc [19, 18] -> dice=10d6 lost=30 Orc.lost=60;"
    "cast storm-of-vengeance --option hail -> lost=12 'bludgeoning damage';"
    "cast storm-of-vengeance --option sleet -> lost=6 'cold damage'; lift Mia concentrating -> +deafened",
    "arm Foe longbow; arm Foe club; cast storm-of-vengeance --option sleet; attack Foe Orc --with longbow ->"
    " Orc.lost=0; attack Foe Orc --with club --advantage [15] -> Orc.lost=4; lift Mia concentrating -> effects=",
    "set Bor --hp 0; cast true-polymorph --option willing --at Bor -> Bor-true-polymorph",
    "cast true-polymorph --no-slot [19] -> effects= Mia-concentrating; cast true-polymorph [18] ->"
    " left.true-polymorph=3600;"
    "cast true-polymorph --no-slot --option object --at nobody -> Mia.left.concentrating=3600",
    f"effect Bor poisoned; effect Bor lycanthropy; {DEAD}; wait 53w;"
    "cast true-resurrection --at Bor -> Bor.hp=200 Bor.saves.wis=0 Bor-poisoned Bor-lycanthropy",
    "cast weird --at Foe --at Orc [18, 19] -> lost=0 left.frightened=60 Orc.effects=;"
    "turn Foe -> lost=0; end-turn [18] -> dice=4d10 lost=40 'psychic';"
    "turn Foe; end-turn [19] -> lost=0 effects= Mia-concentrating",
    "cast wish --at nobody -> Mia.effects=; set Foe --hp 1; effect Foe petrified; effect Foe life-drained --amount 9;"
    "cast wish --no-slot --option healing -> hp=500 effects= Mia.str=3 Mia.lost=0; set Mia --resist necrotic;"
    "cast fire-bolt [1] -> Mia.lost=0; cast fireball [1, d10=2] -> dice=3d10+8d6 Mia.lost=6",
    'set Mia --str 2; cast wish --at nobody --option "anything else" -> Mia.str=2'
    " Mia.until.strained-by-a-wish=long-rest",
]

# Those that are only told, with the seconds of any concentration.
TOLD = {
    6: f"conjure-fey={HOUR} contingency create-undead find-the-path={DAY} guards-and-wards instant-summons"
    f" move-earth={2 * HOUR} planar-ally programmed-illusion transport-via-plants word-of-recall",
    7: f"conjure-celestial={HOUR} forcecage magnificent-mansion mirage-arcane project-image={DAY} simulacrum",
    8: f"clone control-weather={8 * HOUR} demiplane",
    9: f"astral-projection gate=60 shapechange={HOUR} time-stop",
}


def told(level, entry):
    key, _, seconds = entry.partition("=")
    holds = f"Mia.left.concentrating={seconds}" if seconds else "Mia.effects="
    return f"cast {key} -> Mia.slots.{level}={int(level < 8)} {holds} lost=0 effects="


ROWS = [
    *SIXTH,
    *SEVENTH,
    *EIGHTH,
    *NINTH,
    *(told(level, each) for level, listed in TOLD.items() for each in listed.split()),
]


@pytest.mark.parametrize("row", ROWS, ids=title)
def test_a_spell_does_what_its_words_say(row):
    play(row)


@pytest.mark.parametrize(("key", "years"), [("resurrection", 100), ("true-resurrection", 200)])
def test_a_resurrection_reaches_back_further_than_a_test_can_wait(key, years):
    with new_campaign(party=()) as campaign:
        spell = library.spell(campaign._campaign.world().rules, key)
    assert read_reach(spell.raises) == years * 365.25 * DAY


@pytest.mark.parametrize("key", ["resurrection", "true-resurrection"])
def test_a_resurrection_leaves_wounds_injuries_and_tokens(key):
    with new_campaign() as campaign:
        for line in (
            "injure Bor fire --name Scar",
            "set Bor --wounds 1 --tokens 2 fire",
            DEAD,
            f"cast Mia {key} --at Bor",
        ):
            campaign.do(line, dice=())
        bor = campaign.show("Bor")
    assert (bor["hp"], bor["wounds"], len(bor["injuries"]), bor["tokens"]) == (200, 1, 1, {"fire": 2})


@pytest.mark.parametrize(
    ("spell", "words"),
    [
        ({"at_random": True, "variants": [{"name": "a"}, {"name": "b", "rolls_again": 2}]}, "at_random: A die needs"),
        ({"hinders": ["undead"]}, "hinders: Add a save"),
        ({"save": "con", "hinders": ["undaed"]}, "undead"),
    ],
)
def test_a_mistake_in_a_table_s_own_spell_is_refused(spell, words):
    with pytest.raises(Refusal, match=words):
        new_campaign(party=(), rules={"spells": {"mine": spell}})

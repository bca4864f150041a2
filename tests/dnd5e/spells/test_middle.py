"""The spells of levels 3 to 5. `casting` says how to read a row."""

import re

import pytest

from feldsher.games.dnd5e.powers.library import shipped_names
from tests.dnd5e.spells.casting import play, title
from tests.dnd5e.spells.test_low import TIMED

MINUTE, HOUR, DAY = 60, 3600, 86400
HURT = "set Foe --hp 100"
CLUB = "arm Orc club"
DEAD = "set Bor --dead"


def blast(spell, save, level, low, high, kind):
    """Failed at the lowest slot, and saved two levels up by a +1 that only the right ability has."""
    (dice, most), (more_dice, half) = low, high
    return (
        f"cast {spell} [18] -> dice={dice} lost={most} '{kind}'; set Foe --{save} 12; "
        f"cast {spell} --slot {level + 2} [18] -> dice={more_dice} lost={half}"
    )


def area(spell, save, level, low, high, kind, when="turn Foe"):
    """The same for one that waits for the target's turn, and then for someone who walks in."""
    (dice, most), (more_dice, half) = low, high
    return (
        f"cast {spell} -> lost=0 Mia+concentrating; {when} [18] -> dice={dice} lost={most} '{kind}'; "
        f"set Foe --{save} 12; cast {spell} --slot {level + 2}; {when} [18] -> dice={more_dice} lost={half}; "
        f"apply {spell} Orc -> refused; effect Orc {spell}; apply {spell} Orc [18] -> dice={more_dice} '{kind}'"
    )


def lengthens(spell, effect, spans, dice="[1]"):
    return "; ".join(f"cast {spell} --slot {slot} {dice} -> left.{effect}={left}" for slot, left in spans.items())


THIRD = [
    "set Foe --hp 100; cast beacon-of-hope --at Foe --at Bor -> left.beacon-of-hope=60 held_by.beacon-of-hope=Mia;"
    "heal Foe 2d8 [d8=1] -> healed=16; save Foe wis [1, 2]; save Foe dex [1]",
    "cast beacon-of-hope --at Bor --slot 4; set Bor --hp 0; turn Bor [2, 12] -> Bor.death_saves.successes=1",
    "cast bestow-curse [19] -> -bestow-curse Mia-concentrating; cast bestow-curse [18] -> left.bestow-curse=60;"
    "turn Foe [18] -> +action-lost; end-turn -> -action-lost; turn Foe [19] -> -action-lost",
    "cast bestow-curse --option necrotic [1]; turn Foe; hit Foe 5 fire -> lost=5;"
    "cast fireball --choose bestow-curse [19] -> dice=8d6+1d8 lost=32",
    f"{CLUB}; cast bestow-curse --option attacks --at Orc [1]; attack Orc Bor --with club [1];"
    "attack Orc Mia --with club --using at-the-curser [1, 1]",
    *(
        f"cast bestow-curse --option {ability} [1]; save Foe {ability} [1, 1]; check Foe {ability} [1, 1];"
        f"cast remove-curse -> effects= Mia-concentrating"
        for ability in ("str", "dex", "con", "int", "wis", "cha")
    ),
    "cast bestow-curse --slot 4 [1] -> left.bestow-curse=600 held_by.bestow-curse=Mia;"
    "cast bestow-curse --slot 5 [1] -> Mia-concentrating;"
    + lengthens("bestow-curse", "bestow-curse", {6: 8 * HOUR, 7: DAY, 9: None}),
    "cast blink --at nobody -> Mia.left.blink=60 Mia-concentrating; turn Mia; end-turn [10] -> Mia-blinked-out;"
    "turn Mia; end-turn [11]; hit Mia 9 fire -> Mia.lost=0; turn Mia -> Mia-blinked-out",
    "cast blink --at nobody --slot 4; turn Mia; end-turn [20]; lift Mia blink -> Mia.effects=",
    blast("call-lightning", "dex", 3, ("3d10", 30), ("5d10", 25), "lightning"),
    "cast call-lightning --slot 4 --option storm [1] -> dice=5d10 Mia.slots.4=2 Mia.left.concentrating=600;"
    "cast call-lightning [1] -> dice=5d10 Mia.slots.4=2 Mia.slots.3=3",
    "cast counterspell -> Mia.slots.3=2 Mia.reaction=false 'the GM rules'",
    "set Foe --spell-dc 13; set Mia --spell counterspell;"
    "cast Foe fireball --no-slot --at Bor --choose counterspell -> Bor.lost=0 Mia.slots.3=2 Mia.reaction=false",
    "set Foe --spell-dc 13; set Mia --spell counterspell;"
    "cast Foe cone-of-cold --no-slot --at Orc --choose counterspell [9, 1] -> Orc.lost=64; set Mia --reaction;"
    "cast Foe cone-of-cold --no-slot --at Orc --choose counterspell [10] -> Orc.lost=0; set Mia --reaction;"
    "cast Foe cone-of-cold --no-slot --at Orc --choose counterspell:5 -> Orc.lost=0 Mia.slots.5=2",
    "effect Foe poisoned; effect Foe bless; cast slow [1, d4=1]; cast dispel-magic -> effects=poisoned Mia.effects=",
    "cast hold-monster [1]; cast dispel-magic [9] -> +paralysed; cast dispel-magic [10] -> -paralysed;"
    "cast slow --slot 6 [1]; cast dispel-magic --slot 5 [10] -> +slow; cast dispel-magic --slot 6 -> -slow",
    "cast phantasmal-killer [1]; cast death-ward; cast dispel-magic [9, 8] -> effects=death-ward",
    "cast spirit-guardians; cast dispel-magic --at Foe --at Mia -> +spirit-guardians Mia+concentrating",
    f"{DEAD}; cast raise-dead --at Bor; cast dispel-magic --at Bor --slot 9 -> Bor+raise-dead",
    "cast fear --at Foe --at Orc [18, 19] -> left.frightened=60 Orc-frightened; turn Foe; end-turn -> +frightened;"
    "apply fleeing Foe [18] -> +frightened; apply fleeing Foe [19] -> effects= Mia-concentrating;"
    "cast fear --slot 4 [19] -> effects= Mia-concentrating",
    blast("fireball", "dex", 3, ("8d6", 48), ("10d6", 30), "fire"),
    f"{CLUB}; cast gaseous-form --at Orc -> Orc.left.gaseous-form=3600 Orc.speed=10; hit Orc 10 fire -> Orc.lost=5;"
    "hit Orc 10 fire --magical -> Orc.lost=10; save Orc str [1, 1]; save Orc dex [1, 1]; save Orc con [1, 1];"
    "save Orc wis [1]; attack Orc Foe --with club -> lost=0",
    "set Bor --hp 1; cast gaseous-form --slot 4 --at Bor; hit Bor 2 psychic -> Bor-gaseous-form Mia-concentrating",
    blast("glyph-of-warding", "dex", 3, ("5d8", 40), ("7d8", 28), "fire"),
    "cast glyph-of-warding --at nobody -> Mia.slots.3=2;"
    + ";".join(
        f"cast glyph-of-warding --no-slot --slot 4 --option {kind} [1] -> lost=48 '{kind} damage' Mia.slots.4=3"
        for kind in ("acid", "cold", "lightning", "thunder")
    ),
    "set Foe --speed 30; cast haste -> ac=12 speed=60 left.haste=60; save Foe dex [1, 1]; save Foe con [1];"
    "lift Mia concentrating -> ac=10 speed=0 +lethargy; turn Foe -> +lethargy; end-turn -> speed=30 effects=",
    "set Foe --speed 25; effect Foe slow; cast haste --slot 4 -> ac=10 speed=25",
    "effect Orc blinded; cast hypnotic-pattern --at Foe --at Orc [18] -> speed=0 Orc-hypnotic-pattern;"
    "effect Foe concentrating -> -concentrating; hit Foe 1 fire -> effects= Mia-concentrating;"
    "cast hypnotic-pattern --slot 4 [19] -> effects=",
    blast("lightning-bolt", "dex", 3, ("8d6", 48), ("10d6", 30), "lightning"),
    f"{CLUB}; cast magic-circle -> Mia-concentrating; attack Orc Foe --with club [1];"
    "set Orc --creature fiend; attack Orc Foe --with club [1, 1];"
    + lengthens("magic-circle", "magic-circle", {slot: (slot - 2) * HOUR for slot in range(3, 10)}, ""),
    "cast major-image --slot 6 -> Mia-concentrating",
    f"{HURT}; set Orc --hp 1 --creature undead; cast mass-healing-word --at Foe --at Orc -> healed=9 Orc.hp=1;"
    "cast mass-healing-word --slot 5 -> dice=3d4 healed=17",
    "cast meld-into-stone --at nobody -> Mia.left.meld-into-stone=28800 Mia.speed=0 Mia.lost=0;"
    "check Mia perception [1, 1]; cast meld-into-stone --at nobody --option broken [d6=2] ->"
    " dice=6d6 Mia.lost=12 Mia.effects=prone Mia.slots.3=2; cast meld-into-stone --at nobody --slot 4;"
    "cast meld-into-stone --at nobody --option destroyed -> Mia.lost=50 'bludgeoning' Mia.effects=prone",
    *(
        f"cast protection-from-energy --option {kind} --slot {slot} -> left.protection-from-{kind}=3600;"
        f"hit Foe 10 {kind} 10 force -> lost=15"
        for slot, kind in enumerate(("acid", "cold", "fire", "lightning", "thunder"), 3)
    ),
    "effect Foe mummy-rot; effect Foe lycanthropy; effect Foe poisoned; cast geas [1];"
    "cast remove-curse --slot 4 -> effects=poisoned",
    f"cast revivify --at Bor -> refused; {DEAD}; wait 1m; cast revivify --at Bor --slot 4 -> Bor.hp=1;"
    f"{DEAD}; wait 66s; cast revivify --at Bor -> refused",
    "cast sleet-storm -> -prone left.sleet-storm=60; turn Foe [19] -> -prone; turn Foe [18] -> +prone;"
    "effect Orc sleet-storm; apply sleet-storm Orc [18] -> Orc+prone",
    "effect Foe concentrating; cast sleet-storm --slot 4; turn Foe [19, 19] -> +concentrating;"
    "turn Foe [19, 18] -> -concentrating",
    "set Foe --speed 30; cast slow [18] -> speed=15 ac=8 saves.dex=-2 saves.wis=0 reaction=false left.slow=60;"
    "turn Foe; end-turn [18] -> +slow; turn Foe; end-turn [19] -> -slow; cast slow --slot 4 [19] -> -slow",
    area("spirit-guardians", "wis", 3, ("3d8", 24), ("5d8", 20), "radiant"),
    "set Orc --speed 30; cast spirit-guardians --option necrotic --slot 4 --at nobody;"
    "effect Orc spirit-guardians -> Orc.speed=15; turn Orc [18] -> Orc.lost=32 dice=4d8 'necrotic';"
    "lift Orc spirit-guardians -> Mia+concentrating; turn Orc -> Orc.lost=0",
    "cast stinking-cloud -> left.stinking-cloud=60; turn Foe [18] -> +action-lost; end-turn -> -action-lost;"
    "cast stinking-cloud --slot 4; turn Foe [19] -> -action-lost; set Foe --immune poison; turn Foe -> -action-lost",
    "set Mia --hp 100; cast vampiric-touch [10] -> dice=3d6 lost=18 Mia.healed=9 'necrotic';"
    "cast vampiric-touch [1] -> lost=0 Mia.healed=0 Mia.slots.3=2; set Foe --resist necrotic;"
    "cast vampiric-touch --slot 5 [10] -> dice=5d6 lost=15 Mia.healed=7",
    blast("wind-wall", "str", 3, ("3d8", 24), ("3d8", 12), "bludgeoning") + " Mia.left.concentrating=60",
]

FOURTH = [
    "cast banishment --slot 5 --at Foe --at Orc [18, 19] -> left.banishment=60 Orc.effects=; hit Foe 9 force -> lost=0;"
    "effect Foe concentrating -> -concentrating; set Foe --cha 12; cast banishment [18] -> effects=",
    "cast black-tentacles -> lost=0; turn Foe [19] -> lost=0; turn Foe [18] -> dice=3d6 lost=18 +restrained;"
    "turn Foe -> lost=18; escape Foe [18] -> +restrained; escape Foe [19] -> -restrained; turn Foe [19] -> lost=0;"
    "apply black-tentacles Foe [18] -> lost=18 +restrained;"
    "lift Mia concentrating -> effects=",
    "effect Foe restrained; cast black-tentacles --slot 5; turn Foe [19, 19] -> lost=0;"
    "lift Mia concentrating -> effects=restrained",
    blast("blight", "con", 4, ("8d8", 64), ("10d8", 40), "necrotic"),
    "set Foe --creature plant; cast blight --option plant --slot 5 [20, 1] -> dice= lost=72;"
    "set Foe --creature construct; cast blight -> lost=0",
    "effect Orc deafened; cast compulsion --at Foe --at Orc [18] -> left.compulsion=60 Orc-compulsion; turn Foe;"
    "end-turn [19] -> -compulsion Mia-concentrating; cast compulsion --slot 5 [19] -> -compulsion",
    "cast confusion [18] -> reaction=false left.confusion=60; turn Foe [d10=6] -> +action-lost; end-turn [18];"
    "turn Foe [d10=7] -> -action-lost; end-turn [19] -> effects=; cast confusion --slot 5 [19] -> effects=",
    area("control-water", "str", 4, ("2d8", 16), ("2d8", 8), "bludgeoning"),
    "set Foe --hp 10; cast death-ward -> left.death-ward=28800 Mia-concentrating; hit Foe 5 fire -> +death-ward;"
    "hit Foe 900 fire -> hp=1 -death-ward; cast death-ward --slot 5; hit Foe 1 fire -> hp=1; hit Foe 1 fire -> hp=0",
    "cast dimension-door --at nobody -> dice= Mia.lost=0;"
    "cast dimension-door --option occupied --slot 5 -> dice=4d6 lost=24 'force'",
    "set Foe --creature beast; set Orc --creature humanoid; cast dominate-beast --at Orc -> refused;"
    "cast dominate-beast [18]; hit Foe 1 fire [18] -> +dominate-beast; hit Foe 1 fire [19] -> effects=;"
    + lengthens("dominate-beast", "dominate-beast", {4: MINUTE, 5: 10 * MINUTE, 6: HOUR, 7: 8 * HOUR}),
    "set Foe --ac 21; cast faithful-hound --at nobody -> Mia.left.faithful-hound=28800 Mia-concentrating;"
    "cast faithful-hound [9] -> lost=0; cast faithful-hound [10] -> lost=32 'piercing' Mia.slots.4=2;"
    "cast faithful-hound --slot 5 [10] -> dice=4d8",
    f"{CLUB}; set Orc --spell-dc 13; cast Orc fire-shield --no-slot -> Orc.left.fire-shield=600;"
    "hit Orc 10 cold -> Orc.lost=5; hit Orc 10 fire -> Orc.lost=10; arm Foe club; arm Foe longbow;"
    "attack Foe Orc --with club [15] -> lost=16 dice=1d4+2d8 'fire damage';"
    "attack Foe Orc --with longbow [15] -> lost=0; attack Foe Orc --with club [2] -> lost=0",
    "set Orc --spell-dc 13; cast Orc fire-shield --no-slot --slot 5 --option chill; hit Orc 10 fire -> Orc.lost=5;"
    "arm Foe club; attack Foe Orc --with club [15] -> lost=16 dice=1d4+2d8 'cold damage'",
    "cast freedom-of-movement -> left.freedom-of-movement=3600 Mia-concentrating; cast hold-monster [1] -> -paralysed;"
    "cast freedom-of-movement --slot 5 --at Orc; effect Orc restrained -> Orc-restrained",
    f"{CLUB}; cast greater-invisibility --at Orc -> Orc.left.invisible=60; attack Orc Foe --with club [1, 15] ->"
    " Orc+invisible; cast greater-invisibility --slot 5 -> +invisible Orc-invisible",
    "cast guardian-of-faith --at nobody -> Mia.left.guardian-of-faith=28800; cast guardian-of-faith [18] -> lost=20"
    " 'radiant' Mia.slots.4=2; set Foe --dex 12; cast guardian-of-faith --slot 5 [18] -> lost=10",
    "cast guardian-of-faith [1]; cast guardian-of-faith [1]; cast guardian-of-faith [19]; turn Mia ->"
    " Mia+guardian-of-faith; cast guardian-of-faith [19]; turn Mia -> Mia.effects= Mia.slots.4=2",
    blast("ice-storm", "dex", 4, ("2d8+4d6", 40), ("4d8+4d6", 28), "24 cold"),
    "cast phantasmal-killer [18] -> lost=0 +frightened; turn Foe -> lost=0;"
    "end-turn [18] -> dice=4d10 lost=40 'psychic'; turn Foe; end-turn [19] -> lost=0 effects= Mia-concentrating;"
    "cast phantasmal-killer --slot 6 [1]; turn Foe; end-turn [1] -> lost=60",
    "set Bor --hp 0; cast polymorph --option willing --at Bor -> Bor-polymorph;"
    "cast polymorph --option willing --at Mia; cast fire-bolt -> refused 'Polymorph'",
    "arm Foe club; cast resilient-sphere [1]; attack Foe Orc --with club -> Orc.lost=0; cast contagion -> -contagion",
    "cast banishment [1]; cast death-ward -> -death-ward",
    "effect Foe fey-ancestry; cast compulsion [18] -> +compulsion;"
    "cast mind-blank --at Orc; cast compulsion --at Orc -> Orc-compulsion",
    *(
        f"cast {spell} --at nobody -> Mia+{spell.replace('greater-invisibility', 'invisible')}"
        for spell in ("death-ward", "freedom-of-movement", "greater-invisibility", "stoneskin")
    ),
    "cast polymorph [19] -> effects= Mia-concentrating; cast polymorph [18] -> left.polymorph=3600;"
    "cast polymorph --slot 5 --option willing --at Bor -> Bor+polymorph -polymorph",
    "cast resilient-sphere [18] -> left.resilient-sphere=60; hit Foe 9 force -> lost=0; set Foe --dex 12;"
    "cast resilient-sphere [18] -> effects=; cast resilient-sphere --slot 5 --option willing -> +resilient-sphere",
    "cast stoneskin -> left.stoneskin=3600; hit Foe 10 slashing 10 piercing 10 bludgeoning 10 fire -> lost=25;"
    "cast stoneskin --slot 5; hit Foe 10 slashing --magical -> lost=10",
    blast("wall-of-fire", "dex", 4, ("5d8", 40), ("7d8", 28), "fire")
    + "; turn Foe -> lost=0; end-turn -> dice=7d8 lost=56; apply wall-of-fire Foe -> lost=56",
]

FIFTH = [
    "cast arcane-hand [10] -> dice=4d8 lost=32 'force' Mia.left.concentrating=60;"
    "cast arcane-hand --option crush -> dice=2d6 lost=17 'bludgeoning' Mia.slots.5=2;"
    "cast arcane-hand --slot 7 [10] -> dice=8d8; cast arcane-hand --option crush -> dice=6d6 lost=41",
    "set Foe --creature beast --int 3; set Orc --creature plant --int 4; cast awaken --at Bor -> refused;"
    f"cast awaken -> int=10 left.charmed={30 * DAY}; cast awaken --slot 6 --at Orc -> Orc.int=4 Orc.effects=",
    area("cloudkill", "con", 5, ("5d8", 40), ("7d8", 28), "poison"),
    "arm Foe club; cast cloudkill; attack Foe Orc --with club --advantage [1]; cast fire-bolt --advantage [1];"
    "check Foe perception --using sight -> 'fail'",
    "cast insect-plague [1]; check Foe perception --using sight [1, 1]; check Foe perception [1]",
    "effect Foe dominate-monster; cast dispel-evil-and-good --option break-enchantment -> effects=",
    "effect Foe weakened-by-a-wish --amount 7; cast greater-restoration --option ability -> str=10",
    "cast hallow --option darkness -> left.magical-darkness=none; cast hallow --option silence -> left.deafened=none",
    "cast mind-blank; cast scrying -> 'not affected'",
    blast("cone-of-cold", "con", 5, ("8d8", 64), ("10d8", 40), "cold"),
    # Mia's Intelligence save is +11.
    "cast contact-other-plane --at nobody [4] -> Mia.lost=0 Mia.effects=;"
    "cast contact-other-plane --at nobody --slot 6 [3, d6=1] -> dice=6d6 Mia.lost=6 Mia.until.maddened=long-rest;"
    "set Foe --spell-dc 13; cast Foe greater-restoration --no-slot --option madness --at Mia -> Mia-maddened",
    f"cast contagion [1] -> effects=; cast contagion [10] -> +blinded left.contagion={7 * DAY} Mia-concentrating;"
    "save Foe wis [1, 1]; turn Foe; end-turn [19]; turn Foe; end-turn [18]; turn Foe; end-turn [19] -> +blinded;"
    "turn Foe; end-turn [19] -> effects=",
    "cast contagion --slot 6 --option flesh-rot [10]; hit Foe 5 fire -> lost=10; check Foe cha [1, 1];"
    + "turn Foe; end-turn [18];" * 3
    + "turn Foe; end-turn -> +flesh-rot; wait 7d -> effects=",
    "set Bor --feature purity-of-body; cast contagion --at Bor [10] -> Bor.effects=",
    "arm Foe club; cast contagion --option filth-fever [10]; save Foe str [1, 1]; check Foe str [1, 1];"
    "attack Foe Orc --with club [1, 1]",
    "cast contagion --option mindfire [10] -> reaction=false; save Foe int [1, 1]; turn Foe [d10=2] -> +action-lost",
    "arm Foe longbow; cast contagion --option seizure [10]; save Foe dex [1, 1];attack Foe Orc --with longbow [1, 1]",
    "cast contagion --option slimy-doom [10] -> -stunned; hit Foe 1 fire -> +stunned; turn Foe -> +stunned;"
    "end-turn [1, 1] -> -stunned",
    f"{CLUB}; cast dispel-evil-and-good --at nobody -> Mia.left.dispel-evil-and-good=60;"
    "attack Orc Mia --with club [1];"
    "cast dispel-evil-and-good --at nobody --slot 6; set Orc --creature fey; attack Orc Mia --with club [1, 1]",
    "effect Foe charmed; effect Foe frightened; cast dispel-evil-and-good --at nobody;"
    "cast dispel-evil-and-good --option break-enchantment -> effects= Mia.effects= Mia.slots.5=2",
    "set Foe --creature fiend --ac 15; cast dispel-evil-and-good --at nobody;"
    "cast dispel-evil-and-good --option dismissal --at Bor -> refused;"
    "cast dispel-evil-and-good --option dismissal [3] -> effects= Mia.effects=; cast dispel-evil-and-good --at nobody;"
    "cast dispel-evil-and-good --option dismissal [4, 18] -> effects=on-another-plane Mia.effects= Mia.slots.5=1",
    "set Orc --creature beast; cast dominate-person --at Orc -> refused; cast dominate-person [18];"
    "hit Foe 1 fire [18] -> +dominate-person; hit Foe 1 fire [19] -> effects= Mia-concentrating;"
    + lengthens("dominate-person", "dominate-person", {5: MINUTE, 6: 10 * MINUTE, 7: HOUR, 8: 8 * HOUR}),
    "cast dream -> effects=; cast dream --option nightmare [19] -> effects=;"
    "cast dream --option nightmare --slot 6 [18] -> lost=0; rest long -> dice=3d6 lost=18 'psychic'",
    "set Bor --hp 100; cast dream --option nightmare --at Bor [1]; rest long [d6=1] -> Bor.hp=97;"
    "rest long -> Bor.hp=200",
    blast("flame-strike", "dex", 5, ("4d6+4d6", 48), ("6d6+4d6", 30), "24 radiant"),
    "set Foe --immune fire; cast flame-strike --slot 7 --option radiant [1] -> dice=4d6+6d6 lost=36",
    "cast geas [19] -> effects=;" + lengthens("geas", "geas", {5: 30 * DAY, 6: 30 * DAY, 7: 365 * DAY, 9: None}),
    "cast geas [18] -> lost=0; apply geas Foe -> dice=5d10 lost=50 'psychic'; apply geas Foe -> lost=0; wait 1d;"
    "apply geas Foe -> lost=50",
    "effect Foe exhaustion --level 2; effect Foe petrified; cast greater-restoration -> level.exhaustion=1 +petrified;"
    "cast greater-restoration --slot 6 --option petrified -> effects=exhaustion",
    "effect Foe charmed; effect Foe mummy-rot; cast greater-restoration --option charm -> effects=mummy-rot;"
    "cast greater-restoration --option curse -> effects=",
    "effect Foe life-drained --amount 9; effect Foe strength-drained --amount 3;"
    "cast greater-restoration --option maximum-HP -> max_hp=500 str=7;"
    "cast greater-restoration --option ability -> str=10",
    "cast hallow --at nobody -> Mia.slots.5=2 Mia.effects=; cast hallow --option fear --at Foe --at Orc [18, 19] ->"
    " left.frightened=none Orc.effects=; effect Orc frightened;"
    "cast hallow --option courage --slot 6 --at Orc -> Orc-frightened; cast fear --at Orc -> Orc-frightened",
    "set Orc --creature undead; cast hold-monster --slot 6 --at Foe --at Orc [18] -> left.paralysed=60 Orc.effects=;"
    "turn Foe; end-turn [18] -> +paralysed; turn Foe; end-turn [19] -> -paralysed; cast hold-monster [19] -> effects=",
    blast("insect-plague", "con", 5, ("4d10", 40), ("6d10", 30), "piercing")
    + "; turn Foe -> lost=0; end-turn [17] -> dice=6d10 lost=60; apply insect-plague Foe [18] -> lost=30",
    f"{HURT}; set Orc --hp 1 --creature construct; cast mass-cure-wounds --at Foe --at Orc -> healed=29 Orc.hp=1;"
    "cast mass-cure-wounds --slot 7 -> dice=5d8 healed=45",
    "cast mislead --at nobody -> Mia.left.mislead=3600; cast contagion [1, 1] -> Mia-mislead Mia+concentrating;"
    "cast mislead --at nobody --slot 6 -> Mia+mislead; cast fireball [1] -> Mia-mislead;"
    "cast mislead --at nobody; arm Mia club; attack Mia Foe --with club [1, 15] -> Mia-mislead",
    "cast modify-memory [18] -> left.modify-memory=60; effect Foe concentrating -> -concentrating;"
    "hit Foe 1 fire -> effects= Mia-concentrating; cast modify-memory --slot 6 [19] -> effects=",
    "set Foe --creature fiend --cha 12; cast planar-binding --at Bor -> refused; cast planar-binding [18] -> effects=;"
    + lengthens("planar-binding", "planar-binding", {5: DAY, 6: 10 * DAY, 7: 30 * DAY, 8: 180 * DAY, 9: 366 * DAY}),
    f"effect Bor poisoned; {DEAD}; wait 10d; cast raise-dead --at Bor -> Bor.hp=1 Bor.saves.wis=-4 Bor-poisoned;"
    "rest long -> Bor.saves.wis=-3",
    f"set Foe --creature undead --dead; cast raise-dead -> refused; {DEAD}; wait 241h;"
    "cast raise-dead --at Bor --slot 6 -> refused",
    f"set Foe --creature beast --dead; cast reincarnate -> refused; {DEAD}; wait 10d;"
    f"cast reincarnate --at Bor -> Bor.status=conscious; {DEAD}; wait 241h;"
    "cast reincarnate --at Bor --slot 6 -> refused",
    "cast scrying [18] -> Mia.left.concentrating=600; cast scrying --slot 6 [19] -> Mia-concentrating;"
    "cast scrying --at nobody -> Mia+concentrating",
    "cast telekinesis --at nobody -> Mia.left.concentrating=600; cast telekinesis -> speed=0 Mia.slots.5=2;"
    "turn Foe; turn Mia -> +telekinesis; end-turn -> -telekinesis Mia+concentrating;"
    "cast telekinesis --slot 6; lift Mia concentrating -> effects=",
    "cast wall-of-stone [18] -> 'failure' Mia.left.concentrating=600; set Foe --dex 12;"
    "cast wall-of-stone --slot 6 [18] -> 'success' Mia+concentrating",
]

# Those that are only told, by level. With each, the seconds for which it holds the caster's concentration.
TOLD = {
    3: "clairvoyance=600 conjure-animals=3600 create-food-and-water major-image=600 plant-growth sending",
    4: "arcane-eye=3600 conjure-minor-elementals=3600 conjure-woodland-beings=3600 divination fabricate"
    " giant-insect=600 hallucinatory-terrain locate-creature=3600 private-sanctum secret-chest stone-shape",
    5: "animate-objects=60 antilife-shell=3600 commune commune-with-nature conjure-elemental=3600 creation"
    " legend-lore passwall seeming telepathic-bond teleportation-circle tree-stride=60 wall-of-force=600",
}


def told(level, entry):
    key, _, seconds = entry.partition("=")
    holds = f"Mia.left.concentrating={seconds}" if seconds else "Mia.effects="
    higher = min(level + 1, 6)
    return (
        f"cast {key} --at nobody -> Mia.slots.{level}=2 {holds};"
        f"cast {key} --slot {higher} -> Mia.slots.{higher}={1 if higher == 6 else 2} {holds} lost=0 effects="
    )


ROWS = [*THIRD, *FOURTH, *FIFTH, *(told(level, each) for level, listed in TOLD.items() for each in listed.split())]


@pytest.mark.parametrize("row", ROWS, ids=title)
def test_a_spell_does_what_its_words_say(row):
    play(row)


def test_every_spell_of_these_levels_has_a_row():
    cast = {key for row in (*ROWS, *TIMED) for key in re.findall(r"cast (?:[A-Z]\w* )?([\w-]+)", row)}
    assert {key for key, (level, _) in shipped_names().items() if 3 <= level <= 5} - cast == set()

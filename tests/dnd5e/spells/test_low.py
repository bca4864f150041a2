"""Cantrips and the spells of levels 1 and 2, and some of level 3. Every figure here is worked out from the SRD.

`casting` says how to read a row.
"""

import re

import pytest

from feldsher.games.dnd5e.powers.library import shipped_names, spell
from tests.dnd5e.spells.casting import PARTY, new_campaign, play, title

MINUTE, HOUR, DAY = 60, 3600, 86400
LOW = {key: level for key, (level, _) in shipped_names().items() if level <= 2}

# With scores of 10, a club is +2 to hit and deals 1d4.
FOE_ARMED, ORC_ARMED, MIA_ARMED = "arm Foe club", "arm Orc club", "arm Mia club"
FOE_ATTACKS, ORC_ATTACKS, MIA_ATTACKS = (f"attack {pair} --with club" for pair in ("Foe Orc", "Orc Foe", "Mia Foe"))
HURT = "set Foe --hp 100"

# The die, the type of damage, and the d20 with which it lands and with which it does not.
CANTRIPS = {
    "acid-splash": (6, "acid", 18, 19),
    "chill-touch": (8, "necrotic", 2, 1),
    "fire-bolt": (10, "fire", 2, 1),
    "poison-spray": (12, "poison", 18, 19),
    "produce-flame": (8, "fire", 2, 1),
    "ray-of-frost": (8, "cold", 2, 1),
    "sacred-flame": (8, "radiant", 18, 19),
    "shocking-grasp": (8, "lightning", 2, 1),
    "vicious-mockery": (4, "psychic", 18, 19),
}

# The ability of each spell's save.
SAVES = {
    "Strength": "entangle",
    "Dexterity": "acid-splash light sacred-flame burning-hands faerie-fire grease hellish-rebuke",
    "Constitution": "poison-spray thunderwave blindness-deafness heat-metal shatter",
    "Wisdom": "vicious-mockery charm-person command hideous-laughter detect-thoughts enthrall hold-person suggestion",
    "Charisma": "bane calm-emotions zone-of-truth",
}

# How long the caster concentrates. No other spell of these levels needs that.
CONCENTRATION = {
    12: "true-strike",  # this turn and the next
    MINUTE: "dancing-lights guidance resistance bane bless divine-favor entangle faerie-fire heroism hideous-laughter"
    " blur branding-smite calm-emotions detect-thoughts enlarge-reduce flaming-sphere gust-of-wind heat-metal"
    " hold-person moonbeam ray-of-enfeeblement",
    10 * MINUTE: "detect-evil-and-good detect-magic detect-poison-and-disease expeditious-retreat"
    " protection-from-evil-and-good shield-of-faith silent-image darkness flame-blade levitate locate-object silence"
    " spike-growth",
    HOUR: "fog-cloud hunters-mark alter-self barkskin enhance-ability invisibility magic-weapon pass-without-trace"
    " spider-climb web",
    8 * HOUR: "suggestion",
}

LEVEL_0 = [
    f"{HURT}; cast chill-touch [2]; heal Foe 5 -> healed=0; turn Foe; heal Foe 5 -> healed=0;"
    "turn Mia; heal Foe 5 -> healed=5",
    "cast eldritch-blast --at Foe --at Orc [2, 2, 1, 2] -> lost=10 Orc.lost=20 'force';"
    "set Mia --level 4; cast eldritch-blast [10] -> lost=10; set Mia --level 5;"
    "cast eldritch-blast [10, 10] -> lost=20;"
    "set Mia --level 11; cast eldritch-blast [10, 10, 10] -> lost=30",
    "cast guidance; check Foe stealth --dc 14 [10] -> dice=1d4 'success'; save Foe dex [10] -> dice=",
    f"cast light [19] -> Mia.effects=; cast light [18] -> Mia.left.light={HOUR}",
    f"{FOE_ARMED}; turn Mia; cast chill-touch [2] -> -grave-chill; set Foe --creature undead; cast chill-touch [2];"
    f"turn Foe; attack Foe Mia --with club --using at-the-caster [19, 2] -> Mia.lost=0; {FOE_ATTACKS} [19];"
    "turn Mia -> -chill-touch +grave-chill; turn Foe -> -grave-chill",
    "cast silence; cast vicious-mockery -> lost=0; cast enthrall -> -enthrall",
    "cast produce-flame --at nobody -> dice=",
    "turn Mia; cast ray-of-frost [2] -> speed=20; turn Foe; end-turn -> speed=20; turn Mia -> speed=30",
    "cast resistance; save Foe wis --dc 15 --choose resistance [10] -> +resistance dice=;"
    "save Foe wis --dc 15 [11] -> +resistance dice=;"
    "save Foe wis --dc 15 --choose resistance [11] -> 'success after all' dice=1d4 -resistance Mia-concentrating",
    "effect Foe three-quarters-cover; cast sacred-flame [18] -> lost=32 +three-quarters-cover;"
    "cast acid-splash [14] -> lost=0",
    "set Foe --resist bludgeoning --unless magical; cast shillelagh --at nobody; cast shillelagh [2] -> lost=13;"
    "set Mia --level 1; cast shillelagh [3] -> lost=13; cast shillelagh [2] -> lost=0",
    "set Foe --spell-dc 13; cast shocking-grasp [2]; cast Foe shield --no-slot -> refused;"
    "turn Foe; cast Foe shield --no-slot -> ac=15",
    "set Bor --hp 0; cast spare-the-dying --at Bor -> Bor.status=stable Bor.hp=0; cast spare-the-dying -> lost=0",
    "turn Mia; cast true-strike; turn Foe; turn Mia; cast fire-bolt [1, 2] -> lost=40 Mia.effects=;"
    "cast true-strike; turn Foe; turn Mia; end-turn -> Mia.effects=",
    f"{FOE_ARMED}; cast vicious-mockery [18]; turn Foe; {FOE_ATTACKS} [19, 2] -> Orc.lost=0;"
    f"{FOE_ATTACKS} [19] -> Orc.lost=4; cast vicious-mockery [18]; end-turn -> -vicious-mockery",
]

LEVEL_1 = [
    "set Foe --creature beast --int 4; cast animal-friendship -> -charmed; set Foe --int 3;"
    f"cast animal-friendship [19] -> -charmed; cast animal-friendship --slot 2 [18] -> left.charmed={DAY} 'Wisdom';"
    "cast animal-friendship --at Bor -> refused",
    f"{FOE_ARMED}; cast bane [18]; save Foe wis --dc 10 [13] -> 'failure' dice=1d4; {FOE_ATTACKS} [11] -> Orc.lost=0;"
    "cast bane --slot 2 --at Orc [19] -> Orc-bane -bane",
    f"{FOE_ARMED}; cast bless; save Foe wis --dc 10 [6] -> 'success'; {FOE_ATTACKS} [4] -> Orc.lost=4;"
    "cast bless --slot 2 --at Mia --at Bor --at Foe --at Orc -> Orc+bless; check Foe wis [5] -> dice=",
    "cast burning-hands [18] -> dice=3d6 lost=18 'fire'; cast burning-hands --slot 3 [19] -> dice=5d6 lost=15",
    f"cast charm-person [18] -> left.charmed={HOUR}; cast charm-person --slot 2 --at Bor --at Orc [19, 18] ->"
    " Bor-charmed Orc+charmed; set Foe --creature beast; cast charm-person -> refused",
    "set Foe --hp 40; set Orc --hp 21; turn Mia; cast color-spray --at Foe --at Orc -> dice=6d10 Orc+blinded -blinded;"
    "turn Orc; end-turn -> Orc+blinded; turn Mia -> Orc-blinded;"
    "cast color-spray --slot 2 --at Foe --at Orc -> dice=8d10 Orc+blinded +blinded",
    "cast command [18]; turn Foe -> 'obeying' -prone; end-turn -> -command;"
    "cast command --slot 2 --option grovel --at Foe --at Orc [18, 19] -> -prone Orc-command; turn Foe -> +prone;"
    "set Orc --creature undead; cast command --at Orc -> Orc-command",
    f"cast comprehend-languages --at nobody -> Mia.left.comprehend-languages={HOUR}",
    f"{HURT}; cast cure-wounds -> healed=13; cast cure-wounds --slot 4 -> dice=4d8 healed=37;"
    "set Foe --creature construct; cast cure-wounds -> healed=0",
    f"cast disguise-self --at nobody -> Mia.left.disguise-self={HOUR}",
    f"{MIA_ARMED}; cast divine-favor --at nobody; {MIA_ATTACKS} [10] -> lost=8 'radiant';"
    "cast fire-bolt [2] -> lost=40;"
    f"cast divine-favor --at nobody --slot 3; {MIA_ATTACKS} [10] -> dice=1d4+1d4",
    "cast entangle --at Foe --at Orc [18, 19] -> +restrained Orc-restrained; escape Foe [18] -> +restrained;"
    "escape Foe [19] -> -restrained Mia+concentrating; cast entangle --slot 2 [1]; wait 1m -> -restrained",
    f"{ORC_ARMED}; effect Foe invisible; cast faerie-fire [18]; {ORC_ATTACKS} [2, 10] -> lost=4;"
    f"cast faerie-fire --slot 2 [19] -> +invisible; {ORC_ATTACKS} [2, 10] -> lost=0",
    "cast false-life --at nobody [d4=1] -> Mia.temp_hp=5; cast false-life --at nobody --slot 3 -> Mia.temp_hp=18;"
    "wait 59m -> Mia.temp_hp=18; wait 1m -> Mia.temp_hp=0",
    "cast false-life --at nobody; temp Mia 9; wait 1h -> Mia.temp_hp=9",
    f"cast feather-fall -> left.feather-fall={MINUTE} Mia.reaction=false",
    f"{ORC_ARMED}; cast fog-cloud; {ORC_ATTACKS} --advantage [10] -> lost=4; cast fog-cloud --slot 2 --at nobody;"
    f"effect Orc fog-cloud -> Orc.held_by.fog-cloud=Mia; effect Foe blur; {ORC_ATTACKS} [10] -> lost=4",
    f"{HURT}; cast goodberry --at nobody -> Mia.level.goodberry=10 Mia.left.goodberry={DAY};"
    + "cast goodberry -> healed=1 Mia.slots.1=3;" * 10
    + "cast goodberry --slot 2 --at Mia -> Mia.level.goodberry=9",
    "cast goodberry --at nobody;" + "cast goodberry;" * 9 + "cast goodberry -> Mia-goodberry",
    "cast grease --at Foe --at Orc [18, 19] -> +prone Orc-prone; turn Orc; end-turn [18] -> Orc+prone;"
    "turn Foe -> -prone; end-turn [19] -> -prone; effect Bor grease; apply grease Bor [18] -> Bor+prone;"
    "wait 1m -> -grease; cast grease --slot 2 [18] -> +prone",
    f"{ORC_ARMED}; turn Mia; cast guiding-bolt [2] -> dice=4d6 lost=24 'radiant';"
    f"{ORC_ATTACKS} [2, 3] -> -guiding-bolt;"
    "cast guiding-bolt --slot 3 [2] -> dice=6d6; turn Foe; turn Mia -> +guiding-bolt; end-turn -> -guiding-bolt",
    f"{HURT}; cast healing-word -> healed=9; cast healing-word --slot 3 -> dice=3d4 healed=17;"
    "set Foe --creature undead; cast healing-word -> healed=0",
    f"{FOE_ARMED}; cast hellish-rebuke [18] -> lost=20 'fire' Mia.reaction=false; turn Mia;"
    "hit Mia 1 fire --choose hellish-rebuke -> Mia.reaction=true;"
    "attack Foe Mia --with club --choose hellish-rebuke:3 [10, 19] -> dice=1d4+4d10 lost=20 Mia.slots.3=2",
    "effect Foe frightened; cast heroism -> temp_hp=0 -frightened; effect Foe frightened -> -frightened;"
    "turn Foe -> temp_hp=5; hit Foe 3 fire; turn Mia; turn Foe -> temp_hp=5; lift Mia concentrating -> temp_hp=0;"
    "cast heroism --slot 2; turn Mia; turn Foe -> temp_hp=5",
    f"{FOE_ARMED}; cast hideous-laughter [18]; {FOE_ATTACKS} -> refused; turn Foe; end-turn [18] -> +hideous-laughter;"
    "hit Foe 1 fire [2, 18] -> +hideous-laughter; hit Foe 1 fire [2, 19] -> -hideous-laughter +prone Mia.effects=;"
    "cast hideous-laughter --slot 2 [18]; turn Foe; end-turn [19] -> -hideous-laughter;"
    "set Foe --int 4; cast hideous-laughter -> -hideous-laughter",
    f"{MIA_ARMED}; cast hunters-mark; {MIA_ATTACKS} [10] -> lost=10; attack Mia Orc --with club [10] -> Orc.lost=4;"
    "cast fire-bolt [2] -> lost=40; check Mia survival --using seeking-the-mark [1, 2]; set Foe --dead;"
    "cast hunters-mark --at Orc -> Mia.slots.1=3; attack Mia Orc --with club [10] -> Orc.lost=10;"
    f"cast hunters-mark --at Orc --slot 3 -> Mia.left.concentrating={8 * HOUR};"
    f"cast hunters-mark --at Orc --slot 5 -> Mia.left.concentrating={DAY}",
    "cast inflict-wounds [2] -> dice=3d10 lost=30 'necrotic'; cast inflict-wounds --slot 4 [2] -> lost=60;"
    "effect Foe prone; cast inflict-wounds [1, 20] -> lost=60",
    f"cast jump -> left.jump={MINUTE}",
    f"cast longstrider -> speed=40 left.longstrider={HOUR};"
    "cast longstrider --slot 2 --at Foe --at Orc -> speed=40 Orc.speed=40",
    f"set Foe --dex 14 --ac 12; effect Foe half-cover; effect Foe shield; cast mage-armor -> ac=22"
    f" left.mage-armor={8 * HOUR}; cast mage-armor --slot 2 --at Orc -> Orc.ac=13; effect Orc armoured -> Orc.ac=10",
    "cast magic-missile [d4=1,2,3] -> lost=9 'force';"
    "cast magic-missile --slot 3 --at Foe --at Orc -> lost=5 Orc.lost=20",
    f"{ORC_ARMED}; cast protection-from-evil-and-good; {ORC_ATTACKS} [10] -> lost=4;"
    + "".join(
        f"set Orc --creature {kind}; {ORC_ATTACKS} [10, 2] -> lost=0;"
        for kind in ("aberration", "celestial", "elemental", "fey", "fiend", "undead")
    )
    + f"cast protection-from-evil-and-good --slot 2; {ORC_ATTACKS} [10, 2] -> lost=0",
    f"{FOE_ARMED}; cast sanctuary -> left.sanctuary={MINUTE}; apply sanctuary Foe --at Orc [18] -> 'Wisdom' 'failure';"
    f"{FOE_ATTACKS} [2] -> -sanctuary; cast sanctuary --slot 2; apply sanctuary Foe --at Orc [19] -> 'success'",
    "cast sanctuary --at Mia; cast cure-wounds --at Bor -> Mia+sanctuary; cast sacred-flame [19] -> Mia-sanctuary",
    "set Foe --creature beast --int 3; effect Foe blinded; cast animal-friendship -> -charmed; lift Foe blinded;"
    "effect Foe deafened; cast animal-friendship -> -charmed; cast suggestion -> -suggestion",
    "set Foe --spell-dc 13; cast shield --at nobody -> Mia.ac=15;"
    "cast Foe magic-missile --at Mia --no-slot -> Mia.lost=0;"
    "turn Mia -> Mia.ac=10; cast Foe magic-missile --at Orc --no-slot --choose shield -> Mia.reaction=true;"
    "cast Foe magic-missile --at Orc --at Mia --no-slot --choose shield:2 -> Mia.lost=0 Orc.lost=5 Mia.slots.2=2",
    "cast shield-of-faith -> ac=12; cast shield-of-faith --slot 3 --at nobody -> ac=10 Mia.ac=12",
    "set Foe --hp 30; set Orc --hp 11; cast sleep --at Foe --at Orc -> dice=5d8 -sleep Orc.speed=0;"
    f"cast sleep --slot 2 --at Foe --at Orc [d8=5] -> dice=7d8 left.sleep={MINUTE};"
    "hit Orc 1 fire -> Orc-sleep Orc+prone; set Orc --creature undead; cast sleep --at Orc -> Orc-sleep",
    "set Foe --hp 1 --feature fey-ancestry; cast sleep -> -sleep",
    f"cast speak-with-animals --at nobody -> Mia.left.speak-with-animals={10 * MINUTE}",
    "cast thunderwave [18] -> dice=2d8 lost=16 'thunder'; cast thunderwave --slot 4 [19] -> dice=5d8 lost=20",
]

LEVEL_2 = [
    "cast acid-arrow [2] -> dice=4d4 lost=16 'acid'; turn Foe -> lost=0; end-turn -> dice=2d4 lost=8 -acid-arrow;"
    "cast acid-arrow --slot 4 [1] -> lost=12 -acid-arrow; cast acid-arrow --slot 4 [2] -> lost=24;"
    "turn Foe; end-turn -> dice=4d4",
    f"cast aid -> hp=505 max_hp=505 left.aid={8 * HOUR}; cast aid --slot 5 --at Orc -> Orc.hp=520 Orc.max_hp=520",
    "arm Mia unarmed; cast alter-self --at nobody; attack Mia Foe --with unarmed-strike [4] -> lost=1;"
    "cast alter-self --at nobody --slot 3 --option natural-weapons; attack Mia Foe --with unarmed-strike [3] -> lost=7",
    "cast barkskin -> ac=16; effect Foe half-cover -> ac=16; set Orc --ac 18;"
    "cast barkskin --slot 3 --at Orc -> Orc.ac=18",
    f"cast blindness-deafness [18] -> left.blinded={MINUTE} -deafened; turn Foe; end-turn [18] -> +blinded;"
    "turn Foe; end-turn [19] -> -blinded;"
    "cast blindness-deafness --slot 3 --option deafness --at Foe --at Orc [18, 19] -> +deafened -blinded Orc-deafened",
    f"{FOE_ARMED}; cast blur --at nobody; attack Foe Mia --with club [19, 2] -> Mia.lost=0;"
    "cast blur --at nobody --slot 3; attack Foe Mia --with club [19, 2] -> Mia.lost=0",
    f"{MIA_ARMED}; effect Foe invisible; cast branding-smite --at nobody; {MIA_ATTACKS} [19, 2] -> Mia+branding-smite;"
    f"{MIA_ATTACKS} [10, 10] -> lost=16 'radiant' +branded; {MIA_ATTACKS} [10] -> lost=4;"
    f"cast branding-smite --at nobody --slot 4; {MIA_ATTACKS} [10] -> dice=1d4+4d6",
    "effect Foe frightened; cast calm-emotions --option relief; check Foe wis [5]; lift Mia concentrating;"
    "check Foe wis [5, 5]; cast calm-emotions --slot 3 [18] -> +becalmed; hit Foe 1 fire -> -becalmed;"
    "cast calm-emotions --option unwilling-relief [19] -> -calm-emotions;"
    "set Foe --creature beast; cast calm-emotions -> refused",
    f"{FOE_ARMED}; cast darkness; {FOE_ATTACKS} --disadvantage [10] -> Orc.lost=4; check Foe perception --using sight;"
    "cast darkness --slot 3 --at Orc -> -magical-darkness Orc+magical-darkness",
    f"cast darkvision -> left.darkvision={8 * HOUR}",
    "cast detect-thoughts --at nobody; cast detect-thoughts [18] -> Mia+concentrating Mia.slots.2=2;"
    "cast detect-thoughts [19] -> Mia-concentrating; set Foe --int 3; cast detect-thoughts --slot 3 -> 'not affected'",
    "cast enhance-ability -> temp_hp=12 dice=2d6; check Foe con [1, 2]; save Foe con [1];"
    "cast enhance-ability --slot 3 --option strength --at Foe --at Orc -> temp_hp=0; check Orc athletics [1, 2];"
    + ";".join(
        f"cast enhance-ability --no-slot --option {ability}; check Foe {ability} [1, 2]; check Foe con [1]"
        for ability in ("dexterity", "charisma", "intelligence", "wisdom")
    ),
    f"{FOE_ARMED}; cast enlarge-reduce; {FOE_ATTACKS} [10] -> Orc.lost=8; save Foe str --dc 10 [2, 10] -> 'success';"
    f"cast enlarge-reduce --slot 3 --option reduce [18] -> 'Constitution'; {FOE_ATTACKS} [10 d4=4,1] -> Orc.lost=3;"
    f"{FOE_ATTACKS} [10] -> Orc.lost=1; check Foe str --dc 10 [2, 10] -> 'failure';"
    "cast enlarge-reduce --option unwilling-growth [19] -> effects=; cast enlarge-reduce --option willing-shrinking ->"
    " +reduced",
    f"cast enthrall [18] -> left.enthrall={MINUTE}; check Foe perception --dc 10 [2, 10] -> 'failure';"
    "cast enthrall --slot 3 --at Orc [19] -> Orc-enthrall",
    "cast flame-blade --at nobody; cast flame-blade [2] -> lost=18 'fire' Mia.slots.2=2;"
    "cast flame-blade --slot 3 [2] -> dice=3d6; cast flame-blade --slot 4 [2] -> dice=4d6;"
    "cast flame-blade [2] -> lost=24",
    "cast flaming-sphere [18] -> dice=2d6 lost=12 'fire'; cast flaming-sphere [19] -> lost=6 Mia.slots.2=2;"
    "cast flaming-sphere --slot 4 --at nobody; effect Foe flaming-sphere; turn Foe -> lost=0;"
    "end-turn [19] -> dice=4d6 lost=12 'Dexterity'",
    "cast gust-of-wind; turn Foe [18] -> 'Strength' 'failure'; cast gust-of-wind --slot 3 --at Orc;"
    "turn Orc [19] -> 'success'",
    "turn Mia; cast heat-metal [10] -> dice=2d8 lost=16 'fire'; turn Foe; check Foe str [1, 2]; turn Mia;"
    "check Foe str [1]; cast heat-metal [10] -> lost=16 Mia.slots.2=2; cast heat-metal --slot 5 [10] -> dice=5d8",
    "cast hold-person [18] -> +paralysed; turn Foe; end-turn [18] -> +paralysed; turn Foe; end-turn [19] -> -paralysed;"
    "cast hold-person --slot 3 --at Foe --at Orc [18, 18] -> +paralysed Orc+paralysed;"
    "set Orc --creature giant; cast hold-person --at Orc -> refused",
    f"{FOE_ARMED}; {ORC_ARMED}; cast invisibility; {ORC_ATTACKS} [19, 2] -> lost=0 +invisibility;"
    f"{FOE_ATTACKS} [2, 10] -> Orc.lost=4 -invisibility; cast invisibility --slot 3 --at Mia --at Orc;"
    "cast longstrider -> Mia-invisibility Orc+invisibility; cast invisibility --at Mia;"
    "cast scorching-ray [1, 2, 1, 1] -> lost=12 Mia.effects=",
    # An attack that Shield turns is neither a hit nor a miss for the attacker's own rules.
    f"{FOE_ARMED}; set Mia --spell shield; cast invisibility --no-slot;"
    "attack Foe Mia --with club --choose shield [10, 10] -> Mia+shield -invisibility",
    "effect Foe poisoned; effect Foe blinded; effect Foe deafened; effect Foe paralysed;"
    "cast lesser-restoration -> effects=blinded,deafened,paralysed;"
    "cast lesser-restoration --option paralysis -> effects=blinded,deafened;"
    "cast lesser-restoration --slot 3 --option blindness -> effects=deafened;"
    "cast lesser-restoration --option deafness -> effects=",
    "cast levitate -> +levitate; cast levitate --slot 3 --option unwilling [19] -> -levitate 'Constitution'",
    f"{FOE_ARMED}; set Orc --resist bludgeoning --unless magical; cast magic-weapon; {FOE_ATTACKS} [7] -> Orc.lost=5;"
    f"cast magic-weapon --slot 3; {FOE_ATTACKS} [6] -> Orc.lost=0; cast magic-weapon --slot 4;"
    f"{FOE_ATTACKS} [6] -> Orc.lost=6; cast magic-weapon --slot 6; {FOE_ATTACKS} [5] -> Orc.lost=7;"
    f"cast magic-weapon --slot 9; {FOE_ATTACKS} [5] -> Orc.lost=7",
    f"{FOE_ARMED}; set Mia --dex 14 --ac 15; cast mirror-image --at nobody -> Mia.left.mirror-image={MINUTE};"
    + "".join(
        f"attack Foe Mia --with club [15, {least - 1}] -> Mia.lost=4 Mia.level.mirror-image={doubles};"
        f"attack Foe Mia --with club [9] -> Mia.level.mirror-image={doubles};"
        f"attack Foe Mia --with club [{face}, {least}] -> Mia.lost=0;"
        for doubles, least, face in ((3, 6, 20), (2, 8, 10), (1, 11, 15))
    )
    + "attack Foe Mia --with club [15] -> Mia.lost=4; cast mirror-image --at nobody --slot 5; set Mia --ac 8;"
    "attack Foe Mia --with club [7, 6] -> Mia.lost=0 Mia.level.mirror-image=3",
    "cast moonbeam -> lost=0; turn Foe [18] -> dice=2d10 lost=20 'radiant' 'Constitution';"
    "cast moonbeam --slot 4 --at nobody; effect Orc moonbeam; apply moonbeam Orc [19] -> dice=4d10 Orc.lost=20",
    "cast pass-without-trace; check Foe stealth --dc 15 [5] -> 'success'; cast pass-without-trace --slot 3;"
    "check Foe stealth --dc 15 [4] -> 'failure'",
    f"{HURT}; set Bor --hp 1; cast prayer-of-healing --at Foe --at Bor -> dice=2d8 healed=21 Bor.healed=21;"
    "cast prayer-of-healing --slot 5 -> healed=45; set Foe --creature undead; cast prayer-of-healing -> healed=0",
    f"effect Foe poisoned; cast protection-from-poison -> -poisoned left.protection-from-poison={HOUR};"
    "cast protection-from-poison --slot 3; hit Foe 10 poison -> lost=5;"
    "effect Foe poisoned --unless con --dc 10 [2, 10]"
    " -> -poisoned",
    f"{FOE_ARMED}; arm Foe shortbow; cast ray-of-enfeeblement [2]; {FOE_ATTACKS} [10 d4=3] -> Orc.lost=1;"
    "attack Foe Orc --with shortbow [10] -> Orc.lost=6; turn Foe; end-turn [18] -> +ray-of-enfeeblement 'Constitution';"
    "turn Foe; end-turn [19] -> effects= Mia.effects=; cast ray-of-enfeeblement --slot 3 [1] -> effects= Mia.effects=",
    "cast scorching-ray [2, 1, 2] -> dice=2d6+2d6 lost=24 'fire';"
    "cast scorching-ray --slot 4 [2, 2, 2, 2, 2] -> lost=60",
    f"{FOE_ARMED}; {ORC_ARMED}; effect Foe invisible;"
    f"cast see-invisibility --at nobody -> Mia.left.see-invisibility={HOUR};"
    f"cast fire-bolt [2] -> lost=40; attack Foe Mia --with club [2]; {ORC_ATTACKS} [2, 2]; {FOE_ATTACKS} [2, 2];"
    "cast see-invisibility --at nobody --slot 3; cast fire-bolt [2] -> lost=40",
    "cast shatter [18] -> dice=3d8 lost=24 'thunder'; cast shatter --slot 5 [19] -> dice=6d8 lost=24",
    "cast silence; hit Foe 9 thunder -> lost=0; check Foe perception --using hearing; cast silence --slot 3 --at Orc;"
    "hit Foe 9 thunder --also Orc -> lost=9 Orc.lost=0",
    "cast spike-growth -> lost=0; apply spike-growth Foe -> dice=2d4 lost=8 'piercing';"
    "cast spike-growth --slot 4; apply spike-growth Foe -> lost=8",
    f"cast spiritual-weapon [2] -> lost=13 'force' Mia.left.spiritual-weapon={MINUTE};"
    "cast spiritual-weapon [2] -> lost=13 Mia.slots.2=2; cast spiritual-weapon --slot 3 [2] -> lost=13;"
    "cast spiritual-weapon --slot 4 [2] -> lost=21; cast spiritual-weapon [2] -> lost=21;"
    "wait 1m; cast spiritual-weapon [2] -> lost=13 Mia.slots.2=1",
    "cast suggestion [18] -> +suggestion; cast suggestion --slot 3 [19] -> -suggestion Mia-concentrating",
    f"cast warding-bond -> ac=11 saves.wis=1 left.warding-bond={HOUR}; hit Foe 9 force -> lost=4;"
    "cast warding-bond --slot 3 -> ac=11",
    "cast web -> speed=30; turn Foe [18] -> speed=0 'Dexterity'; turn Mia; turn Foe; escape Foe [18] -> speed=0;"
    "escape Foe [19] -> speed=30; cast web --slot 3 --at nobody; effect Orc web; apply web Orc [18] -> Orc.speed=0;"
    "lift Mia concentrating -> Orc.effects=",
    "cast web; check Foe perception --using sight [1, 2]; turn Foe [1]; turn Mia; effect Foe burning-webs;"
    "turn Foe -> dice=2d4 lost=8 'fire' speed=30; end-turn -> effects= Mia+concentrating",
    f"cast zone-of-truth --at Foe --at Orc [18, 19] -> left.cannot-lie={10 * MINUTE} Orc-cannot-lie; turn Foe;"
    "turn Orc [19] -> Orc-cannot-lie; turn Foe; turn Orc [18] -> Orc+cannot-lie; effect Bor zone-of-truth;"
    "apply zone-of-truth Bor [18] -> Bor+cannot-lie; lift Bor zone-of-truth -> Bor.effects=",
    "cast zone-of-truth --at nobody; effect Foe zone-of-truth; turn Foe [18] -> +cannot-lie",
    "cast grease --at nobody; effect Foe grease; apply grease Foe [18] -> +prone",
    "effect Foe rat-fever; effect Foe otyugh-fever; effect Foe aboleth-slime;"
    "cast lesser-restoration --option disease -> effects=aboleth-slime;"
    "cast lesser-restoration --option disease --slot 6 -> effects=",
    ";".join(
        f"cast animal-messenger --slot {slot} -> Mia.left.animal-messenger={DAY + 48 * HOUR * (slot - 2)}"
        for slot in range(2, 10)
    ),
]

LEVEL_3 = [
    "cast darkness --at Foe --at Orc; cast daylight -> -magical-darkness Orc+magical-darkness",
    "cast gaseous-form --at nobody; cast magic-missile -> refused; lift Mia concentrating; cast magic-missile",
    "set Foe --dead; cast gentle-repose; cast speak-with-dead; cast animate-dead -> Mia+animate-dead;"
    "cast fly -> refused",
    "cast haste --at nobody -> Mia+haste",
    "cast protection-from-energy --at nobody -> Mia+protection-from-fire",
    "effect Foe unconscious; cast hypnotic-pattern -> -hypnotic-pattern",
    "cast meld-into-stone --at nobody; check Mia perception --using sight --dc 1 -> 'fail'",
    *(
        f"{FOE_ARMED}; {ORC_ARMED}; cast {cloud}; {ORC_ATTACKS} --advantage [10]; {FOE_ATTACKS} --disadvantage [10];"
        "check Foe perception --using sight"
        for cloud in ("sleet-storm", "stinking-cloud")
    ),
    "cast animate-dead --at nobody; cast dispel-magic --at Mia -> Mia+animate-dead",
    "cast protection-from-poison; cast stinking-cloud; turn Foe [1, 19] -> -action-lost",
    f"{ORC_ARMED}; arm Orc shortbow; cast wind-wall --at nobody; effect Foe wind-wall;"
    f"attack Orc Foe --with shortbow [20] -> lost=0; {ORC_ATTACKS} [10] -> lost=4; lift Mia concentrating -> effects=",
]

# How long those last that are only told: on the caster's sheet, and on the target's.
CASTERS_TIME = {
    10 * MINUTE: "speak-with-dead speak-with-plants",
    HOUR: "light floating-disk unseen-servant rope-trick daylight phantom-steed",
    8 * HOUR: "alarm tiny-hut",
    DAY: "arcanists-magic-aura animate-dead",
    10 * DAY: "illusory-script gentle-repose",
}
TARGETS_TIME = {
    10 * MINUTE: "fly",
    HOUR: "spider-climb tongues water-walk",
    8 * HOUR: "nondetection",
    DAY: "water-breathing",
}
TIMED = [
    ";".join(f"cast {key} --no-slot --at {at} -> {who}.left.{key}={seconds}" for key in keys.split())
    for at, who, times in (("nobody", "Mia", CASTERS_TIME), ("Foe", "Foe", TARGETS_TIME))
    for seconds, keys in times.items()
]
ROWS = [*LEVEL_0, *LEVEL_1, *LEVEL_2, *LEVEL_3, *TIMED]


@pytest.mark.parametrize("row", ROWS, ids=title)
def test_a_spell_does_what_its_words_say(row):
    play(row)


@pytest.mark.parametrize("key", CANTRIPS)
def test_a_cantrip_gains_a_die_at_levels_5_11_and_17(key):
    die, kind, lands, fails = CANTRIPS[key]
    face = 1 if lands > 10 else 15  # as her level changes, so does the DC
    steps = (
        f"set Mia --level {level}; cast {key} [{face}] -> dice={count}d{die} lost={count * die} '{kind}'"
        for level, count in ((4, 1), (5, 2), (10, 2), (11, 3), (16, 3), (17, 4))
    )
    play(";".join([f"cast {key} [{fails}] -> lost=0; cast {key} [{lands}] -> lost={4 * die}", *steps]))


@pytest.mark.parametrize("ability", SAVES)
def test_a_spell_calls_for_the_right_save(ability):
    play(";".join(f"cast {key} --no-slot [1] -> '{ability} save'; undo" for key in SAVES[ability].split()))


@pytest.mark.parametrize("level", [0, 1, 2])
def test_every_spell_spends_its_slot_and_holds_its_concentration(level):
    held_for = {key: seconds for seconds, keys in CONCENTRATION.items() for key in keys.split()}
    with new_campaign((*PARTY, "set Mia --spell-dc 40")) as campaign:
        for key in (key for key in LOW if LOW[key] == level):
            campaign.do(f"cast Mia {key} --at Foe --seed 1")
            mia = campaign.show("Mia")
            left = {each["key"]: each["seconds_left"] for each in mia["effects"]}
            assert left.get("concentrating") == held_for.get(key), key
            assert (mia["slots"]["1"], mia["slots"]["2"]) == (4 - (level == 1), 3 - (level == 2)), key
            campaign.do("undo")


@pytest.mark.parametrize(
    ("cast", "means"),
    [  # a miss on a 1 and a critical on a 20 cancel out
        ("scorching-ray --slot 4 --at Foe --at Orc", ["493", "472"]),
        ("eldritch-blast --at Foe", ["478"]),
    ],
)
def test_the_odds_of_several_rays_are_exact(cast, means):
    with new_campaign() as campaign:
        text = campaign.chances(f"cast Mia {cast}").text
    assert re.findall(r"on average — ([\d.]+)", text) == means, text


def test_lifting_one_level_leaves_the_rest():
    play(
        "effect Foe exhaustion --level 2; lift Foe exhaustion --one-level -> level.exhaustion=1 speed=30;"
        "lift Foe exhaustion --one-level -> effects=; effect Foe prone; lift Foe prone --one-level -> effects="
    )


def test_every_spell_that_plays_anything_has_a_row():
    with new_campaign(()) as campaign:
        rules = campaign._campaign.world().rules
    played = {key for key in LOW if spell(rules, key).played != "none"}
    assert len(LOW) == 127
    assert played - {*CANTRIPS, *re.findall(r"cast ([a-z][\w-]*)", " ".join(ROWS))} == set()

"""What the rules say, in the few words that a GM would say aloud."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from feldsher.core import shared_wording as shared
from feldsher.core.commands import ALREADY_DEAD
from feldsher.core.effects import holding
from feldsher.core.telling import (
    FOR_THE_TITLE,
    IN_THE_TITLE,
    UNSAID,
    ShortForm,
    Telling,
    Values,
    brief,
    by_identity,
    filled,
    latest,
)
from feldsher.dice.record import Brief
from feldsher.games.dnd5e import d20, resisting
from feldsher.games.dnd5e.actions import attack, casting, fight, rolls
from feldsher.games.dnd5e.combat import attacking, initiative, steps
from feldsher.games.dnd5e.effects.holders import CONCENTRATING
from feldsher.games.dnd5e.health import prone
from feldsher.games.dnd5e.model import limited_uses
from feldsher.games.dnd5e.model import words as say
from feldsher.games.dnd5e.views.titles import TITLES
from feldsher.text import Text

_WEAPON = brief("{attack}", "{attack}", topic=FOR_THE_TITLE)
# The damage takes the place of a hit, and so does a miss after all.
_HIT = replace(brief("hit", "попадание", "bad", topic="hit"), aimed=True)
_CRITICAL = replace(_HIT, text=Text("critical hit", "крит"))
_MISS = replace(brief("the attack misses", "атака мимо", "plain", topic="miss"), aimed=True)
_UNAFFECTED = brief("unaffected", "не поддаётся")
_HP = latest("hp", "HP {after}/{most}", "хиты {after}/{most}")
_TOKEN = brief("token: {type}", "жетон: {type}")
_FAILED_DEATH_SAVE = latest(
    "death failures", "death save: failure {count} of {of}", "спасбросок от смерти: провал {count} из {of}"
)
_DIES = brief("dies", "погибает", topic="death")
_INITIATIVE = brief("initiative {total}", "инициатива {total}")
_BEGINS_CONCENTRATING = brief("", "", topic="new concentration")
_LOST_CONCENTRATION = Brief(
    Text("loses concentration", "теряет концентрацию"),
    "bad",
    replaces=say.CONCENTRATION_SAVE.key,
    unless=_BEGINS_CONCENTRATING.topic,
)
_HEALED = brief("heals ", "лечение +")
_BLED = brief("bleeds for ", "кровопотеря ")
_ALL_CLOSED = latest("wounds", "the wounds are closed", "раны закрыты")
_STILL_OPEN = latest("wounds", "open wounds: {after}", "открытых ран: {after}")
_TREATED = brief("treating “{injury}”: {done} of {of}", "лечение «{injury}»: {done} из {of}")

# A roll against a DC, by what it is for: its success and its failure. A failure's topic is that same key.
_Outcomes = dict[str, tuple[Text, Text]]
_ANY_ROLL = Text("{why}: success", "{why}: успех"), Text("{why}: failure", "{why}: провал")
_ANYWHERE: _Outcomes = {
    "check": (
        Text("{why}: {total}, success", "{why}: {total}, успех"),
        Text("{why}: {total}, failure", "{why}: {total}, провал"),
    ),
    say.CONCENTRATION_SAVE.key: (Text("keeps concentration", "держит концентрацию"), _ANY_ROLL[1]),
    say.CONFIRMATION.key: (Text("no wound opens", "рана не открылась"), _ANY_ROLL[1]),
}
_A_SAVE: _Outcomes = {"save": (Text("saved", "успех"), Text("failed", "провал"))}
_A_CHECK: _Outcomes = {
    "check": (Text("{total}, success", "итог {total}, успех"), Text("{total}, failure", "итог {total}, провал"))
}


def _against_dc(outcomes: _Outcomes) -> dict[str, ShortForm]:
    def told(made: bool, values: Values) -> Iterator[Brief]:
        key = values["why"].key
        success, failure = (_ANYWHERE | outcomes).get(key, _ANY_ROLL)
        outcome = Brief(success, "good") if made else Brief(failure, "bad", key)
        yield filled(outcome, {**values, "total": values["sum"].total})

    return by_identity({say.against_dc("", made, True): partial(told, made) for made in (True, False)})


def _fails_outright(values: Values) -> Iterator[Brief]:
    yield filled(brief("{why}: a sure failure", "{why}: провал без броска", topic=values["why"].key), values)


def _made_after_all(values: Values) -> Iterator[Brief]:
    yield brief("a success after all", "всё-таки успех", replaces=values["why"].key)


def _defences(values: Values) -> Iterator[Brief]:
    if say.SAVED not in values["reasons"]:
        yield filled(latest("defences", "{reasons}", "{reasons}"), values)


def _hp_changed(values: Values) -> Iterator[Brief]:
    if (healed := values["after"] - values["before"]) > 0:
        yield replace(_HEALED, amount=healed)
    yield filled(_HP, values)


def _treated(values: Values) -> Iterator[Brief]:
    topic = values["injury"].en
    yield filled(replace(_TREATED, topic=topic, replaces=topic), values)


def _mended(values: Values) -> Iterator[Brief]:
    yield Brief(say.MENDED.format(**values), replaces=values["injury"].en)


def _attack_roll(values: Values) -> Iterator[Brief]:
    yield filled(_WEAPON, values)
    yield _CRITICAL if values["critical"] else _HIT if values["lands"] else _MISS


def _with_total(template: Brief) -> ShortForm:
    return lambda values: [filled(template, {"total": values["sum"].total})]


def _damage(en: str, ru: str) -> Brief:
    """Next to a miss, bare damage would read as that miss's."""
    return replace(_critical_damage(en, ru), keeps_beside=_MISS.topic)


def _critical_damage(en: str, ru: str) -> Brief:
    return brief(en, ru, "bad", replaces="hit")


def _gained(values: Values) -> Iterable[Brief]:
    """That a spell needs concentration is no news, nor is the end of that if the spell takes hold of nobody."""
    return [_BEGINS_CONCENTRATING] if values["held"].key == CONCENTRATING else shared.gained(values)


def _ended(values: Values) -> Iterator[Brief]:
    yield _LOST_CONCENTRATION if values["held"].key == CONCENTRATING else filled(shared.ENDED, values)


SHORT_FORMS: dict[str, ShortForm] = {
    **shared.SHORT_FORMS,
    **_against_dc({}),
    # The phrases of spells go by their keys, since their modules are loaded only when one is cast.
    "CASTS": (brief("casts {name}", "колдует «{name}»"),),
    "ADDS_DAMAGE": (brief("“{cause}”", "«{cause}»"),),
    "UNAFFECTED": (_UNAFFECTED,),
    "NO_HEALING_LEFT": (brief("no healing is left for them", "лечения не хватило"),),
    "COMES_UP": (brief("{variant}", "{variant}"),),
    **by_identity(
        {
            # Rolls
            say.FAILS_OUTRIGHT: _fails_outright,
            resisting.MADE_AFTER_ALL: _made_after_all,
            rolls.ROLLED: _with_total(latest("total", "total {total}", "итог {total}")),
            initiative.ROLLED: _with_total(_INITIATIVE),
            initiative.GIVEN: _INITIATIVE,
            initiative.SHARED: _INITIATIVE,
            d20.ROLLS_AGAIN: UNSAID,
            d20.RAISED: UNSAID,
            # Attacks
            attack.USES: _WEAPON,
            attacking.ATTACKS: _attack_roll,
            attacking.FAILS: (_WEAPON, _MISS),
            attacking.NOW_HITS: replace(_HIT, replaces="miss"),
            attacking.NOW_MISSES: replace(_MISS, replaces="hit"),
            attacking.DAMAGE_CHANGED: UNSAID,
            attacking.DAMAGE_CHANGED_BY_DICE: UNSAID,
            attacking.HALVED: UNSAID,
            attacking.EXTRA: UNSAID,
            attacking.EXTRA_ROLLED: UNSAID,
            steps.DAMAGE_ROLLED: UNSAID,
            steps.DAMAGE_ADDED_UP: UNSAID,
            steps.UNTOUCHED: _UNAFFECTED,
            ALREADY_DEAD: Brief(Text("already dead", "уже не среди живых"), topic="death", unless="death"),
            limited_uses.RECHARGED: brief("“{attack}” is ready again", "«{attack}» снова наготове"),
            limited_uses.NOT_RECHARGED: brief("“{attack}” is not ready", "«{attack}» не перезаряжается"),
            # Hit points
            say.DAMAGE_ROLLED: UNSAID,
            say.AMOUNT_ROLLED: UNSAID,
            say.HIT_DIE_ROLLED: UNSAID,
            say.DEFENCES: _defences,
            say.NO_DAMAGE: brief("no damage", "без урона"),
            say.HIT: _damage("{damage} {type:genitive}", "{damage} {type:genitive}"),
            say.CRITICAL_HIT: _critical_damage("critical: {damage} {type:genitive}", "крит: {damage} {type:genitive}"),
            say.MIXED_HIT: _damage("{damage} damage", "{damage} урона"),
            say.MIXED_CRITICAL_HIT: _critical_damage("critical: {damage} damage", "крит: {damage} урона"),
            say.ABSORBED: latest("temporary", "temporary HP {left}", "временные хиты {left}"),
            say.TEMP_GAINED: latest("temporary", "temporary HP {amount}", "временные хиты {amount}"),
            say.HP_LOST: _hp_changed,
            say.HP_REGAINED: _hp_changed,
            say.HP_CAPPED: latest("hp", "HP {most}/{most}", "хиты {most}/{most}"),
            say.HEALING_CHANGED: UNSAID,
            say.MONSTER_DIES: replace(_DIES, replaces="hp"),
            say.MASSIVE_DAMAGE: brief("dies outright", "погибает на месте", topic="death"),
            say.DYING: brief("falls, dying", "падает, при смерти"),
            say.HIT_WHILE_DOWN: brief(
                "{failures:failed death save|failed death saves}",
                "{failures:провал|провала|провалов} спасброска от смерти",
            ),
            say.DEATH_SAVE_20: brief("death save: a natural 20", "спасбросок от смерти: чистая 20"),
            say.DEATH_SAVE_1: _FAILED_DEATH_SAVE,
            say.DEATH_SAVE_FAILED: _FAILED_DEATH_SAVE,
            say.DEATH_SAVE_MADE: latest(
                "death successes", "death save: success {count} of {of}", "спасбросок от смерти: успех {count} из {of}"
            ),
            say.LAST_FAILURE: _DIES,
            say.STABLE: brief("stable, 1 HP in {span}", "больше не при смерти, 1 хит через {span}"),
            # Wounds and tokens
            say.RISK: latest("risk", "a wound may open", "риск раны"),
            say.WOUND_AT_ONCE: UNSAID,
            say.WOUND_OPENS: brief("open wound ({count} of {most})", "открытая рана ({count} из {most})"),
            say.WOUNDS_CLOSE: lambda values: [filled(_STILL_OPEN, values) if values["after"] else _ALL_CLOSED],
            say.FELLED: brief("passes out from wounds for {span}", "обморок от ран на {span}"),
            say.BLEEDS: lambda values: [replace(_BLED, amount=values["loss"])],
            say.TOKEN_FOR_FALLING: _TOKEN,
            say.TOKEN_FOR_FAILING: _TOKEN,
            say.TOKEN_FOR_CRITICAL: _TOKEN,
            say.TOKEN_WHILE_DOWN: _TOKEN,
            say.TOKEN_FOR_WOUND: _TOKEN,
            say.TOKENS_FROM_GM: brief("tokens: {type} ×{held}", "жетоны: {type} ×{held}"),
            # Injuries
            say.SEVERITY_ROLLED: UNSAID,
            say.ESCALATES: UNSAID,
            say.INJURY_ROLLED: UNSAID,
            say.EXCESS_HARMLESS: UNSAID,
            say.EXCESS_DEADLY: brief("an excess token is deadly", "избыточный жетон смертелен"),
            say.INJURED: brief("injury: {name}", "травма «{name}»"),
            say.DOOMED: latest("doom", "dies in {rounds:round|rounds}", "умрёт через {rounds:раунд|раунда|раундов}"),
            say.COUNT_ENDS: replace(_DIES, replaces="doom"),
            say.TREATMENT_HELPS: _treated,
            say.MENDED: _mended,
            say.ACTION_LOST: brief("loses the action and the reaction", "теряет действие и реакцию"),
            say.PUSHES: brief("{damage} internal damage", "{damage} внутреннего урона"),
            # Effects
            say.GAINS_EFFECT: _gained,
            say.GAINS_BARE_EFFECT: _gained,
            holding.ENDED: _ended,
            say.HELD_BY: UNSAID,
            say.GRIPPED: UNSAID,
            prone.STANDS_UP: brief("stands up", "встаёт"),
            # Time
            say.SHORT_REST: IN_THE_TITLE,
            say.LONG_REST: IN_THE_TITLE,
        }
    ),
}

_SAVED_AGAINST = attack.Attack, fight.Hit, casting.Cast, casting.Apply, rolls.Save

TELLING = Telling(
    TITLES,
    SHORT_FORMS,
    within={**dict.fromkeys(_SAVED_AGAINST, _against_dc(_A_SAVE)), rolls.Check: _against_dc(_A_CHECK)},
    openings={casting.Cast: "CASTS", casting.Apply: "USES_FEATURE", fight.EndCombat: say.COMBAT_ENDS.identity},
)

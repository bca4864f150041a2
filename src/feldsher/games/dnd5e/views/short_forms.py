"""What the rules say, in the few words that a GM would say aloud."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from feldsher.core import told_alike as shared
from feldsher.core.commands import ALREADY_DEAD, Action
from feldsher.core.effects import holding
from feldsher.core.telling import FOR_THE_TITLE, UNSAID, ShortForm, Values, brief, by_identity, filled, latest
from feldsher.dice.record import Brief
from feldsher.games.dnd5e import d20, resisting
from feldsher.games.dnd5e.actions import attack, casting, rolls
from feldsher.games.dnd5e.combat import attacking, initiative, steps
from feldsher.games.dnd5e.effects.holders import CONCENTRATING
from feldsher.games.dnd5e.health import prone
from feldsher.games.dnd5e.model import limited_uses
from feldsher.games.dnd5e.model import words as say
from feldsher.text import Text

_WEAPON = brief("{attack}", "{attack}", topic=FOR_THE_TITLE)
# The damage takes the place of a hit, and so does a miss after all.
_HIT = replace(brief("hit", "попадание", "bad", topic="hit"), aimed=True)
_CRITICAL = replace(_HIT, text=Text("critical hit", "крит"))
_MISS = replace(brief("miss", "промах", "plain", topic="miss"), aimed=True)
_HP = latest("hp", "HP {after}/{most}", "хиты {after}/{most}")
_TOKEN = brief("token: {type}", "жетон: {type}")
_FAILED_DEATH_SAVE = latest(
    "death failures", "death save: failure {count} of {of}", "спасбросок от смерти: провал {count} из {of}"
)
_DIES = brief("dies", "погибает")
_INITIATIVE = brief("initiative {total}", "инициатива {total}")
_LOST_CONCENTRATION = brief("concentration is broken", "сбита концентрация", "bad", replaces="failure")

# A roll against a DC, by what it is for: its success and its failure.
_ANY_ROLL = Text("{why}: success", "{why}: успех"), Text("{why}: failure", "{why}: провал")
_AGAINST_DC = {
    "save": (Text("saved", "успех"), Text("failed", "провал")),
    "check": (Text("{total}, success", "{total} — успех"), Text("{total}, failure", "{total} — провал")),
    say.CONCENTRATION_SAVE.key: (
        Text("keeps concentration", "держит концентрацию"),
        Text("concentration: failure", "концентрация: провал"),
    ),
    say.CONFIRMATION.key: (Text("no wound opens", "рана не открылась"), _ANY_ROLL[1]),
}


def _against_dc(made: bool, values: Values) -> Iterator[Brief]:
    success, failure = _AGAINST_DC.get(values["why"].key, _ANY_ROLL)
    told = Brief(success, "good") if made else Brief(failure, "bad", "failure")
    yield filled(told, {**values, "total": values["sum"].total})


def _attack_roll(values: Values) -> Iterator[Brief]:
    yield filled(_WEAPON, values)
    yield _CRITICAL if values["critical"] else _HIT if values["lands"] else _MISS


def _with_total(template: Brief) -> ShortForm:
    return lambda values: [filled(template, {"total": values["sum"].total})]


def _damage(en: str, ru: str) -> Brief:
    return brief(en, ru, "bad", replaces="hit")


def _ended(values: Values) -> Iterator[Brief]:
    broken = values["held"].key == CONCENTRATING and values["why"] not in (holding.BY_ITSELF, say.FOR_ANOTHER)
    yield _LOST_CONCENTRATION if broken else filled(shared.ENDED, values)


SHORT_FORMS: dict[str, ShortForm] = {
    **shared.SHORT_FORMS,
    # The phrases of spells go by their keys, since their modules are loaded only when one is cast.
    "CASTS": (brief("casts {name}", "колдует «{name}»"),),
    "ADDS_DAMAGE": (brief("“{cause}”", "«{cause}»"),),
    "UNAFFECTED": (brief("unaffected", "не действует"),),
    "COMES_UP": (brief("{variant}", "{variant}"),),
    **by_identity(
        {
            # Rolls
            say.against_dc("", True, True): partial(_against_dc, True),
            say.against_dc("", False, True): partial(_against_dc, False),
            say.FAILS_OUTRIGHT: brief("{why}: a sure failure", "{why}: провал без броска", topic="failure"),
            resisting.MADE_AFTER_ALL: brief("a success after all", "всё-таки успех", replaces="failure"),
            rolls.ROLLED: _with_total(brief("total {total}", "итог {total}")),
            initiative.ROLLED: _with_total(_INITIATIVE),
            initiative.GIVEN: _INITIATIVE,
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
            steps.UNTOUCHED: brief("unaffected", "не действует"),
            ALREADY_DEAD: latest("dead", "already dead", "уже не в живых"),
            limited_uses.RECHARGED: brief("“{attack}” is ready again", "«{attack}» снова наготове"),
            limited_uses.NOT_RECHARGED: brief("“{attack}” is not ready", "«{attack}» не перезаряжается"),
            # Hit points
            say.DAMAGE_ROLLED: UNSAID,
            say.AMOUNT_ROLLED: UNSAID,
            say.HIT_DIE_ROLLED: UNSAID,
            say.DEFENCES: UNSAID,
            say.NO_DAMAGE: brief("no damage", "без урона"),
            say.HIT: _damage("{damage} {type:genitive}", "{damage} {type:genitive}"),
            say.CRITICAL_HIT: _damage("critical: {damage} {type:genitive}", "крит: {damage} {type:genitive}"),
            say.MIXED_HIT: _damage("{damage} damage", "{damage} урона"),
            say.MIXED_CRITICAL_HIT: _damage("critical: {damage} damage", "крит: {damage} урона"),
            say.ABSORBED: latest("temporary", "temporary HP {left}", "временные хиты {left}"),
            say.TEMP_GAINED: latest("temporary", "temporary HP {amount}", "временные хиты {amount}"),
            say.HP_LOST: _HP,
            say.HP_REGAINED: _HP,
            say.HP_CAPPED: latest("hp", "HP {most}/{most}", "хиты {most}/{most}"),
            say.HEALING_CHANGED: UNSAID,
            say.MASSIVE_DAMAGE: brief("dies outright", "погибает на месте"),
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
            say.WOUNDS_CLOSE: latest("wounds", "open wounds: {after}", "открытых ран: {after}"),
            say.FELLED: brief("passes out from wounds for {span}", "обморок от ран на {span}"),
            say.BLEEDS: brief("bleeds for {loss} HP", "теряет с кровью {loss:хит|хита|хитов}"),
            say.TOKEN_FOR_FALLING: _TOKEN,
            say.TOKEN_FOR_FAILING: _TOKEN,
            say.TOKEN_FOR_CRITICAL: _TOKEN,
            say.TOKEN_WHILE_DOWN: _TOKEN,
            say.TOKEN_FOR_WOUND: _TOKEN,
            say.TOKENS_FROM_GM: brief("tokens: {held} ({type})", "жетонов: {held} ({type})"),
            # Injuries
            say.SEVERITY_ROLLED: UNSAID,
            say.ESCALATES: UNSAID,
            say.INJURY_ROLLED: UNSAID,
            say.EXCESS_HARMLESS: UNSAID,
            say.EXCESS_DEADLY: brief("an excess token is deadly", "избыточный жетон смертелен"),
            say.INJURED: brief("injury: {name}", "травма «{name}»"),
            say.DOOMED: latest("doom", "dies in {rounds:round|rounds}", "умрёт через {rounds:раунд|раунда|раундов}"),
            say.TREATMENT_HELPS: lambda values: [
                filled(
                    latest(values["injury"].en, "“{injury}”: {done} of {of}", "лечение «{injury}»: {done} из {of}"),
                    values,
                )
            ],
            say.ACTION_LOST: brief("loses the action and the reaction", "теряет действие и реакцию"),
            say.PUSHES: brief("{damage} internal damage", "{damage} внутреннего урона"),
            # Effects
            say.GAINS_EFFECT: shared.GAINED,
            say.GAINS_BARE_EFFECT: shared.GAINED,
            holding.ENDED: _ended,
            say.HELD_BY: UNSAID,
            say.GRIPPED: UNSAID,
            prone.STANDS_UP: brief("stands up", "встаёт"),
            # Time
            say.COMBAT_ENDS: UNSAID,
            say.SHORT_REST: UNSAID,
            say.LONG_REST: UNSAID,
        }
    ),
}

OPENINGS: dict[type[Action], str] = {casting.Cast: "CASTS", casting.Apply: "USES_FEATURE"}

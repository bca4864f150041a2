"""What the rules say, in the few words that a Storyteller would say aloud."""

from collections.abc import Iterator
from functools import partial

from feldsher.core import shared_wording as shared
from feldsher.core.telling import UNSAID, ShortForm, Telling, Values, brief, by_identity, filled, latest
from feldsher.dice.record import Brief
from feldsher.games.demon import forge
from feldsher.games.demon.actions import clock
from feldsher.games.demon.combat import turns
from feldsher.games.demon.effects import complications, lifecycle
from feldsher.games.demon.model import words as say
from feldsher.games.demon.track import summary
from feldsher.games.demon.views.titles import TITLES
from feldsher.text import Text

_LEVELS = {
    "bashing": Text("{levels} bashing", "{levels:башинг|башинга|башингов}"),
    "lethal": Text("{levels} lethal", "{levels:леталка|леталки|леталок}"),
    "aggravated": Text("{levels} aggravated", "{levels:агграва|аггравы|агграв}"),
}
_TRACK = latest("track", "boxes {boxes}", "ячейки {boxes}")
_MENDS = latest("mending", "on the mend", "идёт на поправку")
_HEALED = brief("heals {levels}", "вылечено: {levels}")
_TARGET_TAKES = brief("the target takes {levels}", "урон цели: {levels}")
_INITIATIVE = brief("initiative {total}", "инициатива {total}")

_SUCCESSES = Text("{successes:success|successes}", "{successes:успех|успеха|успехов}")
_BOTCH = Text("botch", "ботч")
_NAMED = Text("{why}: {result}", "{why}: {result}")
# By what a pool is for: those that the title names, and those that are only a step to a number of boxes.
_IN_THE_TITLE = {why.key for why in (say.ROLL, say.ATTACK, say.FIRST_AID, forge.ENHANCING)}
_ARITHMETIC = {why.key for why in (say.SOAK, say.BLEEDING_SOAK, say.DAMAGE_ROLL)}


def _pool(botch: bool, values: Values) -> Iterator[Brief]:
    why, result = values["why"], _BOTCH if botch else _SUCCESSES.format(**values)
    # A day's botch is told in the patient's line, by what it costs them.
    if why.key != say.HOSPITAL_DAY.key and (botch or why.key not in _ARITHMETIC):
        yield Brief(result if why.key in _IN_THE_TITLE else _NAMED.format(why=why, result=result))


def _levels(values: Values) -> Text:
    return _LEVELS[values["kind"].key].format(**values)


def _track(values: Values) -> Brief:
    track = values["track"]
    return filled(_TRACK, {"boxes": summary(track.rules, track.character)})


SHORT_FORMS: dict[str, ShortForm] = shared.SHORT_FORMS | by_identity(
    {
        **{
            say.rolled("", botch, willpower, False): partial(_pool, botch)
            for botch in (False, True)
            for willpower in (False, True)
        },
        say.WILLPOWER_SPENT: UNSAID,
        say.FAITH_SPENT: latest("faith", "Faith {left}", "Вера {left}"),
        turns.ROLLED: _INITIATIVE,
        # Health
        say.MARKED: lambda values: [Brief(_levels(values)), _track(values)],
        say.CLEARED: lambda values: [filled(_HEALED, {"levels": _levels(values)}), _track(values)],
        say.HEALING_STEP: lambda values: [_MENDS, _track(values)],
        say.STRANGER_TAKES: lambda values: [filled(_TARGET_TAKES, {"levels": _levels(values)})],
        say.UNHURT: brief("no damage", "без урона"),
        say.OVERFLOW: brief("bashing gets worse", "башинг тяжелеет"),
        say.DIES: brief("dies", "погибает"),
        say.INCAPACITATED: brief("passes out", "теряет сознание"),
        say.HEALED_BY_REST: UNSAID,
        say.FORM_TAKEN: UNSAID,
        say.BLEEDING_STARTS: brief("bleeding", "кровотечение"),
        say.LOSES_BLOOD: brief("loses blood", "теряет кровь", "bad"),
        # Care
        say.ADMITTED: brief("doctor: {doctor}", "врач: {doctor}"),
        say.STRAINED: UNSAID,
        say.SPECIAL_CARE: UNSAID,
        say.BANKED: latest("bank", "banked {bank} of {price}", "накоплено {bank} из {price}"),
        say.CURED: brief("whole again, and discharged", "выздоравливает и выписывается", replaces="bank"),
        say.BANK_LOST: brief("the doctor errs", "врач ошибается", replaces="bank"),
        say.NO_BANK_TO_LOSE: brief("the doctor errs", "врач ошибается"),
        complications.GAINED: brief("a complication", "осложнение"),
        lifecycle.GAINED: shared.gained,
    }
)

TELLING = Telling(
    TITLES, SHORT_FORMS, openings={clock.EndScene: say.SCENE_ENDS.identity, clock.Round: say.ROUND_PASSES.identity}
)

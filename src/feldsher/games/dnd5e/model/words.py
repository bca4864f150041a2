"""What the rules say. A line follows the character's name, so none needs a name's case or gender.

A `Predicate` makes one sentence with the name, and so is in the present tense, which has no gender in Russian.
"""

from functools import cache

from feldsher.dice import Why
from feldsher.text import Phrase, Predicate, Text

# What a roll is for
DAMAGE = Why("damage", "урон", "damage")
HEALING = Why("healing", "лечение", "healing")
TEMPORARY_HP = Why("temporary HP", "временные хиты", "temp-hp")
BONUS_ROLL = Why("bonus", "бонус", "bonus")
DEATH_SAVE = Why("death save", "спасбросок от смерти", "death-save")
STABLE_HOURS = Why("hours until 1 HP", "часы до первого хита", "stable-hours")
CONFIRMATION = Why("confirmation save", "подтверждение раны", "confirmation")
FELLED_HOURS = Why("hours unconscious", "часы без сознания", "felled-hours")
MEDICINE = Why("Medicine check", "проверка Медицины", "medicine")
SEVERITY = Why("severity", "тяжесть", "severity")
INJURY_ROLL = Why("injury roll", "бросок травмы", "injury")
EXCESS = Why("excess token", "избыточный жетон", "excess")
PAIN_SAVE = Why("save against pain", "спасбросок от боли", "pain")
INTERNAL_DAMAGE = Why("internal damage", "внутренний урон", "internal-damage")
CONCENTRATION_SAVE = Why("concentration save", "спасбросок на концентрацию", "concentration")
SAVE_OF = Text("{ability} save", "спасбросок {ability}")
CANNOT_CONCENTRATE = Text("{name} is in no state to concentrate.", "{name} сейчас не может держать концентрацию.")
CHECK_OF = Text("{tested} check", "проверка {tested}")
HIT_DIE = Why("hit die", "кость хитов", "hit-die")


@cache
def against_dc(clause: str, made: bool, routine: bool) -> Phrase:
    en, ru = ("success", "успех") if made else ("failure", "провал")
    return Phrase(
        "{why}{how}: {faces}{sum} against DC {dc}, " + en,
        "{why}{how}: {faces}{sum} против Сл {dc}, " + ru,
        clause,
        "routine" if routine else "plain",
    )


# Hit points
SAVED = Text("saved", "спасбросок")
IMMUNITY = Text("immunity", "иммунитет")
RESISTANCE = Text("resistance", "сопротивление")
VULNERABILITY = Text("vulnerability", "уязвимость")
DAMAGE_ROLLED = Phrase("Rolling {type:nominative}: {faces} → {damage}", "Бросок {type:genitive}: {faces} → {damage}")
AMOUNT_ROLLED = Phrase("{why}: {faces} → {amount}", "{why}: {faces} → {amount}")
DEFENCES = Phrase(
    "{type:nominative} {damage} → {left} ({reasons})", "{type:nominative} {damage} → {left} ({reasons})", "H1"
)
NO_DAMAGE = Predicate("takes no damage", "не получает урона", "H2")
HIT = Predicate("takes {damage} {type:genitive}", "получает {damage} {type:genitive}", "H1")
CRITICAL_HIT = Predicate(
    "takes a critical hit for {damage} {type:genitive}", "получает критический удар: {damage} {type:genitive}", "H1"
)
MIXED_HIT = Predicate("takes {damage} damage: {shares}", "получает {damage} урона: {shares}", "H2")
MIXED_CRITICAL_HIT = Predicate(
    "takes a critical hit for {damage} damage: {shares}", "получает критический удар, {damage} урона: {shares}", "H2"
)
SHARE = Text("{damage} {type}", "{type} {damage}")
ABSORBED = Phrase(
    "temporary HP absorb {absorbed}, {left} left", "временные хиты поглощают {absorbed}, осталось {left}", "H3"
)
HP_LOST = Phrase("HP {before} → {after} of {most}", "хиты {before} → {after} из {most}")
HP_REGAINED = Phrase("HP {before} → {after} of {most}", "хиты {before} → {after} из {most}", "", "good")
TEMP_GAINED = Predicate(
    "gains {amount} temporary HP", "получает {amount:временный хит|временных хита|временных хитов}", "H3", "good"
)
TEMP_KEPT = Phrase(
    "temporary HP do not stack, so the {had} stay", "временные хиты не складываются, их по-прежнему {had}", "H3"
)
MONSTER_DIES = Predicate("dies", "погибает", "", "bad")
MASSIVE_DAMAGE = Predicate(
    "dies outright: {left} damage is left past 0, and the maximum is only {most} HP",
    "погибает на месте: сверх нуля остаётся {left} урона, а максимум хитов — всего {most}",
    "H4",
    "bad",
)
DYING = Predicate("falls unconscious and is dying", "теряет сознание и теперь при смерти", "H4", "bad")
HIT_WHILE_DOWN = Predicate(
    "is hurt at 0 HP, which counts as {failures:failed death save|failed death saves}",
    "получает урон при 0 хитов, а это {failures:провал|провала|провалов} спасброска от смерти",
    "H6",
    "bad",
)
DEATH_SAVE_20 = Phrase(
    "death save{how}: {faces}, a natural 20", "спасбросок от смерти{how}: {faces}, чистая двадцатка", "H5", "good"
)
DEATH_SAVE_1 = Phrase(
    "death save{how}: {faces}, two failures ({count} of {of})",
    "спасбросок от смерти{how}: {faces}, два провала ({count} из {of})",
    "H5",
    "bad",
)
DEATH_SAVE_FAILED = Phrase(
    "death save{how}: {faces}{sum}, failure {count} of {of}",
    "спасбросок от смерти{how}: {faces}{sum}, провал {count} из {of}",
    "H5",
    "bad",
)
DEATH_SAVE_MADE = Phrase(
    "death save{how}: {faces}{sum}, success {count} of {of}",
    "спасбросок от смерти{how}: {faces}{sum}, успех {count} из {of}",
    "H5",
)
LAST_FAILURE = Predicate(
    "dies after {failures:failed death save|failed death saves}",
    "погибает после {failures:проваленного спасброска|проваленных спасбросков|проваленных спасбросков} от смерти",
    "H5",
    "bad",
)
STABLE = Predicate(
    "is stable, and regains 1 HP in {span:accusative} ({faces})",
    "больше не при смерти: 1 хит вернётся через {span:accusative} ({faces})",
    "H5",
    "good",
)
WAKES = Predicate("comes to", "приходит в себя", "", "good")
REVIVED = Predicate("is back among the living", "возвращается к жизни", "", "good")
TOKENS_AWAIT = Phrase(
    "the injury tokens are still there, and are rolled as a combat ends",
    "жетоны травм никуда не делись: по ним бросят в конце боя",
    "S1",
    "due",
)
NOT_DYING = Text(
    "{name} is not dying, so there is nothing to stabilise.", "{name} не при смерти: стабилизировать не нужно."
)
NOT_DEAD = Text(
    "{name} is neither dead nor dying.⟨ Use “heal” or “set”.⟩",
    "{name} среди живых и не при смерти.⟨ Для лечения есть «лечить» и «задать».⟩",
)

# Wounds
RISK = Phrase(
    "damage {damage}, wound threshold {least} — a wound may open",
    "урон {damage}, порог ран {least} — может открыться рана",
    "W1",
    "due",
)
WOUND_AT_ONCE = Phrase(
    "damage {damage}, {times} threshold {least} — a wound at once, with no save",
    "урон {damage}, {times} порог {least} — сразу рана, без спасброска",
    "W1",
    "bad",
)
TIMES = {1: Text("the", "обычный"), 2: Text("double", "двойной"), 3: Text("triple", "тройной")}
MANY_TIMES = Text("{count}-fold", "{count}-кратный")
WOUND_OPENS = Predicate(
    "suffers an open wound from the {type:genitive}, and now has {count} (the limit is {most})",
    "получает открытую рану от {type:genitive} (всего ран — {count}, предел — {most})",
    "W",
    "bad",
)
FELLED = Predicate(
    "has too many wounds to bear, and passes out for {span:accusative} ({faces})",
    "не выдерживает стольких ран и теряет сознание на {span:accusative} ({faces})",
    "W4",
    "bad",
)
COMES_ROUND = Phrase("the faint passes, with one wound fewer", "обморок проходит, одной раной меньше", "W4", "good")
BLEEDS = Predicate("bleeds for {loss} HP", "истекает кровью и теряет {loss:хит|хита|хитов}", "W3", "bad")
STAUNCHED = Phrase("the bleeding stops", "кровь остановлена", "W3", "good")
BLEEDING_ENDS = Phrase("the bleeding stops by itself", "кровотечение прекращается", "W3", "good")
WOUNDS_CLOSE = Phrase("open wounds {before} → {after}", "открытые раны {before} → {after}", "W5", "good")
HIT_DIE_ROLLED = Phrase("hit die: {faces} {added:+} = {amount}", "кость хитов: {faces} {added:+} = {amount}")
NOT_BLEEDING = Text("{name} is not bleeding.", "{name} не истекает кровью.")
NO_WOUNDS = Text("{name} has no open wounds.", "{name}: открытых ран нет.")
NO_WOUNDS_TO_TREAT = Text(
    "{name} has no open wounds. For an injury, say which⟨: add --injury⟩.",
    "{name}: открытых ран нет. Чтобы лечить травму, укажите её⟨: «травма» и номер⟩.",
)
KIT_USED = Phrase(
    "{name} has had a healer's kit used on them since their last long rest.",
    "{name}: набор целителя уже применяли. Следующая попытка — после продолжительного отдыха.",
    "W5",
)
NOT_RESTED = Phrase(
    "{name} can spend hit dice only straight after a rest.",
    "{name} может тратить кости хитов только сразу после отдыха.",
    "W5",
)
AT_FULL_HP = Phrase("{name} is at full HP.", "{name} и так с полными хитами.", "W5")
NO_HIT_DICE = Phrase(
    "{name} has no hit dice left. A long rest brings half back.",
    "{name}: костей хитов не осталось. Половину вернёт продолжительный отдых.",
    "W5",
)


# Tokens
def _token(en: str, ru: str, clause: str) -> Phrase:
    return Predicate(
        f"gains an injury token for {en} ({{type:nominative}}, {{held}} in all)",
        f"получает жетон травмы за {ru} ({{type:nominative}}, всего {{held}})",
        clause,
        "bad",
    )


TOKEN_FOR_FALLING = _token("falling unconscious", "потерю сознания", "T1")
TOKEN_FOR_FAILING = _token("failing the confirmation badly", "тяжёлый провал подтверждения", "T2")
TOKEN_FOR_CRITICAL = _token("the critical hit", "критический удар", "T3")
TOKEN_WHILE_DOWN = _token("damage above {die} while unconscious", "урон больше {die}, полученный без сознания", "T4")
TOKEN_FOR_WOUND = _token("a wound opened at once", "рану, открытую одним ударом", "W1")
TOKENS_FROM_GM = Predicate(
    "gains {count:injury token|injury tokens} from the GM ({type:nominative}, {held} in all)",
    "получает от мастера {count:жетон|жетона|жетонов} травмы ({type:nominative}, всего {held})",
    "",
    "bad",
)
IS_A_MONSTER = Text(
    "{name} is a monster, and has only HP and resistances.",
    "{name} — монстр: у монстров есть только хиты и сопротивления.",
)

# Severity and injuries
SEVERITY_ROLLED = Phrase(
    "severity for {count:token|tokens} of {type:genitive}, on table {table}: {faces} = {result}, {severity}",
    "таблица тяжести {table} ({type:nominative}, {count:жетон|жетона|жетонов}): {faces} = {result} — {severity}",
    "S2",
    key="SEVERITY_ROLLED",
)
ESCALATES = Phrase(
    SEVERITY_ROLLED.en + ", so one more token", SEVERITY_ROLLED.ru + ", ещё один жетон", "S2", "bad", key="ESCALATES"
)
# A severity says how hard the injury roll is, and nothing of the injury: the easiest roll can still maim.
ROLL_AHEAD = {
    "light": Text("so the injury roll is an easy one", "бросок травмы будет лёгким"),
    "moderate": Text("so the injury roll is a middling one", "бросок травмы будет средней трудности"),
    "severe": Text("so the injury roll is a hard one", "бросок травмы будет трудным"),
    "extreme": Text("so the injury roll is the hardest", "бросок травмы будет самым трудным"),
}
INJURY_ROLLED = Phrase(
    "injury roll, {test}{how}: {faces}{sum}", "бросок травмы, {test}{how}: {faces}{sum}", "I1", key="INJURY_ROLLED"
)
EXCESS_DEADLY = Phrase(
    "token {token} is in excess: {faces}, death",
    "избыточный жетон № {token}: {faces} — смерть",
    "S3",
    "bad",
    key="EXCESS_DEADLY",
)
EXCESS_HARMLESS = Phrase(
    "token {token} is in excess: {faces}, nothing",
    "избыточный жетон № {token}: {faces} — обошлось",
    "S3",
    key="EXCESS_HARMLESS",
)
DOOMED = Predicate(
    "dies in {rounds:round|rounds}", "умрёт через {rounds:раунд|раунда|раундов}", "S4", "bad", key="DOOMED"
)
COUNT_ENDS = Predicate("dies as the count runs out", "погибает: время вышло", "S4", "bad")
REPRIEVED = Phrase("the count to death stops", "отсчёт до смерти остановлен", "S4", "good")
NOT_DOOMED = Text("{name} is not counting down to death.", "{name}: отсчёт до смерти не идёт.")
INJURED = Predicate("suffers an injury: {injury}", "получает травму: {injury}", "I2", "bad", key="INJURED")
INJURY_GONE = Text(
    "{name} would no longer have the injury that it meant, “{injury}”.",
    "{name}: травмы «{injury}», о которой там речь, уже не было бы.",
)
TOO_MANY_INJURIES = Text(
    "{name} already has {most} injuries, the most there can be. Lift some.",
    "{name}: травм уже {most}, больше нельзя. Снимите лишние.",
)
PAIN_DC = Text(
    "Pain: a DC {dc} Constitution save to act.", "Боль: чтобы действовать, нужен спасбросок Телосложения Сл {dc}."
)
MENDED = Phrase("“{injury}” is mended {how}", "травма «{injury}» {how}", "I3", "good")
BY_TIME = Text("by time", "зажила сама")
BY_REST = Text("by rest", "прошла после отдыха")
BY_MAGIC = Text("by magic", "исцелена магией")
BY_TREATMENT = Text("by treatment", "вылечена")
BY_THE_GM = Text("by the GM", "снята мастером")
HEALS_BY_ITSELF = Text("It heals {when}.", "Заживёт {when}.")
OR = Text("{one} or {other}", "{one} или {other}")
ALSO_MENDED_BY = Text("It is also mended by {ways}.", "А ещё поможет {ways}.")
MENDED_BY = Text("It is mended by {ways}.", "Поможет {ways}.")
STAYS = Text("It stays, unless the GM lifts it.", "Остаётся, пока не снимет мастер.")
ANY_REST = Text("after any rest", "после любого отдыха")
LONG_RESTS = Text(
    "after {count:long rest|long rests}",
    "за {count:продолжительный отдых|продолжительных отдыха|продолжительных отдыхов}",
)
ONE_LONG_REST = Text("after 1 long rest", "после продолжительного отдыха")
TIME_ALONE = Text("in {span:roughly}", "за {span:roughly}")
TREATMENTS = Text(
    "care ({count:successful Medicine check|successful Medicine checks} at DC {dc}, one a day)",
    "уход ({count:успешная проверка|успешные проверки|успешных проверок} Медицины Сл {dc}, по одной в день)",
)
MAGIC_OF_LEVEL = Text("healing magic of level {level} or more", "лечащая магия {level}-го уровня и выше")
ANY_MAGIC = Text("any healing magic", "любая лечащая магия")
TREATMENT_HELPS = Phrase(
    "the treatment of “{injury}” helps, {done} of {of}",
    "лечение травмы «{injury}» помогает, {done} из {of}",
    "I3",
    "routine",
)
NOT_TREATABLE = Text("Medicine does nothing for “{injury}”. {ways}", "Травма «{injury}» Медициной не лечится. {ways}")
TREATED_TODAY = Phrase(
    "“{injury}” is treated once a day. The next try is in {span:accusative}",
    "Травму «{injury}» лечат раз в день. Следующая попытка — через {span:accusative}",
    "I3",
)
NO_INJURIES = Text("{name} has no injuries.", "{name}: травм нет.")

# Pain
NO_PAIN = Predicate("feels no pain, and acts freely", "не чувствует боли и действует свободно", "P1")
ACTION_LOST = Predicate(
    "loses the action, and the reaction until their next turn",
    "теряет действие, а до начала своего хода — и реакцию",
    "P1",
    "bad",
)
PUSHES = Predicate(
    "pushes through and acts, for {faces} {added:+} = {damage} internal damage",
    "преодолевает боль и действует; внутренний урон: {faces} {added:+} = {damage}",
    "P2",
    "bad",
)
CANNOT_ACT = Phrase("{name} is unconscious and cannot act.", "{name} без сознания и действовать не может.")
NO_PUSHING = Phrase(
    "These house rules do not allow pushing through pain.", "По этим правилам преодолевать боль нельзя.", "P2"
)
NOTHING_TO_PUSH = Phrase(
    "{name} can push through only once, in the turn of a failed save against pain⟨ (“act”)⟩.",
    "{name} может преодолеть боль один раз и только в тот ход, когда провален спасбросок от боли⟨ («действовать»)⟩.",
    "P2",
)

# Turns and time
COMBAT_ENDS = Phrase("The combat ends", "Бой окончен", "S1")
SHORT_REST = Phrase("A short rest is over", "Короткий отдых окончен")
LONG_REST = Phrase("A long rest is over", "Продолжительный отдых окончен")
NO_LONG_REST = Predicate(
    "began the long rest at 0 HP, so it counts as a short one",
    "начинает отдых с 0 хитов, поэтому он считается коротким",
)

# The sheet
SHEET_INCOMPLETE = Text(
    "A character also needs {missing}. For a monster, which needs only HP, add --monster.",
    "Для персонажа нужно указать ещё: {missing}. Монстру хватит хитов⟨: добавьте слово «монстр»⟩.",
)
NO_MAXIMUM = Text(
    "At 0 HP the maximum must be given too⟨: add --max-hp⟩.",
    "При 0 хитов нужно указать и максимум⟨: добавьте «макс-хиты»⟩.",
)
OVER_MAXIMUM = Text(
    "{hp} HP is more than the maximum of {most}. Raise that⟨ with --max-hp⟩.",
    "Хитов ({hp}) больше максимума ({most}). Поднимите его⟨: «макс-хиты»⟩.",
)
TOO_MANY_HIT_DICE = Text("{name} has at most {most} hit dice.", "{name}: костей хитов не может быть больше {most}.")
ONLY_WHEN_DYING = Text(
    "{name} is not dying, and so has no death saves to count.",
    "{name} не при смерти: спасброски от смерти не считаются.",
)
ONLY_AT_ZERO = Text(
    "{name} can be stable only at 0 HP.", "{name} может быть в стабильном состоянии только при 0 хитов."
)

# House rules
TABLES_OUT_OF_ORDER = Text(
    "severity: the tables must be numbered 1, 2, 3… with none left out.",
    "severity: таблицы нумеруются подряд, без пропусков: 1, 2, 3…",
)
ESCALATION_LOOP = Text(
    "{where}: the last table cannot escalate, for it would roll on itself without end.",
    "{where}: в последней таблице не может быть эскалации, иначе по ней пришлось бы бросать без конца.",
)
NO_SUCH_TABLE = Text(
    "injuries: “{typed}” is not a damage type's English key.{hint}",
    "injuries: «{typed}» — не английское название типа урона.{hint}",
)

# Effects
BECAUSE = Text(" ({causes})", " ({causes})")
EDGES_CANCEL = Text("advantage and disadvantage cancel: {causes}", "преимущество и помеха гасят друг друга: {causes}")
FAILS_OUTRIGHT = Phrase("{why}{how}: a failure, with no roll", "{why}{how} — провал без броска", "A4", "bad")
NOT_COUNTED = Phrase(
    "{cause} is not counted ({changes}), since “{when}” was not named",
    "«{cause}» ({changes}) не в счёт, раз не указано «{when}»",
    "E2",
    "routine",
)
GAINS_EFFECT = Predicate(
    "gains “{effect}” ({ends}): {words}", "получает эффект «{effect}» ({ends}). {words:capital}", "E4"
)
GAINS_BARE_EFFECT = Predicate("gains “{effect}” ({ends})", "получает эффект «{effect}» ({ends})", "E4")
HELD_BY = Phrase(
    "“{effect}” lasts only while {holder} concentrates",
    "эффект «{effect}» действует, пока {holder} держит концентрацию",
    "E8",
)
GRIPPED = Phrase(
    "“{effect}” lasts while {holder} keeps hold", "эффект «{effect}» действует, пока {holder} не отпустит", "E4"
)
STRONGER_STAYS = Phrase("“{effect}” is stronger, and stays", "остаётся более сильный эффект «{effect}»", "E3")
PREVENTED = Phrase("“{effect}” does not take hold ({causes})", "эффект «{effect}» не действует ({causes})", "E3")
DIES_OF_IT = Predicate("dies of “{effect}”", "погибает от эффекта «{effect}»", "E7", "bad")
EASES = Phrase("{effect} eases to level {level}", "эффект «{effect}» слабеет до степени {level}", "E7", "good")
UNTIL_A_SAVE = Text("until a DC {dc} {ability} save succeeds", "до успешного спасброска {ability} Сл {dc}")
WITH_CONCENTRATION = Text(" with the concentration", " вместе с концентрацией")
UNTIL_AN_ESCAPE = Text("escape DC {dc}", "вырваться — Сл {dc}")
TIED_TO = Text("ends with “{effect}”", "кончится вместе с эффектом «{effect}»")
WITH_GRIP = Text(", for the hold is broken", " — хватка ослабла")
NOTHING_HANGS = Text(", for its spell is over", " — заклинание больше не действует")
FOR_ANOTHER = Text(", to make way for another", " — начинается другое заклинание")
REMINDER = Phrase("{what}: {words}", "{what}: {words}", "E2", "due")
HP_CAPPED = Phrase("HP {before} → {most}, the maximum now", "хиты {before} → {most}: таков теперь максимум", "E1")
LOSES_TO = Predicate("loses {loss} HP ({cause})", "теряет {loss:хит|хита|хитов} ({cause})", "E5", "bad")
HEALING_CHANGED = Phrase(
    "the healing is {after}, not {before} ({cause})", "лечение даёт {after} вместо {before} ({cause})", "E5"
)
NO_TEMP_HP = Predicate("gains no temporary HP ({causes})", "не получает временных хитов ({causes})", "E5", "bad")
NO_HIT_DICE_BACK = Predicate("regains no hit dice ({causes})", "не восстанавливает кости хитов ({causes})", "E5", "bad")
NEEDS_LONGER = Predicate(
    "needs {span:accusative} to rest ({cause})", "тратит на отдых {span:accusative} ({cause})", "E5"
)
REST_WASTED = Phrase(
    "the rest counts only as a short one ({causes})", "отдых засчитан только как короткий ({causes})", "E5", "bad"
)
TOO_WEAK_TO_MEND = Phrase(
    "magic below level {level} mends no injury", "магия ниже {level}-го уровня травм не лечит", "E11", "routine"
)
NO_ACTIONS = Phrase("{name} cannot act ({causes}).", "{name} не может действовать ({causes}).", "E7")
NO_LEVELS = Text("“{effect}” has no levels.", "У эффекта «{effect}» нет уровней.")
TOO_HIGH_A_LEVEL = Text("“{effect}” has only {most} levels.", "У эффекта «{effect}» уровней всего {most}.")
MAIMING = Text("maiming", "увечье")

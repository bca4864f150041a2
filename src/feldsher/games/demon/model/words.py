"""What the rules say. A line follows the character's name, so none needs a name's case or gender.

A `Predicate` makes one sentence with the name, and so is in the present tense, which has no gender in Russian.
"""

from functools import cache

from feldsher.dice import Why
from feldsher.text import Phrase, Predicate, Text

# What a roll is for
ROLL = Why("roll", "бросок", "roll")
SOAK = Why("soak", "поглощение", "soak")
BLEEDING_SOAK = Why("soak against bleeding", "поглощение кровопотери", "bleeding")
STAMINA_CHECK = Why("staying conscious", "остаться в сознании", "stamina")
FIRST_AID = Why("first aid", "первая помощь", "first-aid")
HOSPITAL_DAY = Why("a day's treatment", "бросок врача", "hospital")
ATTACK = Why("attack", "выстрел", "attack")
DODGE = Why("dodge", "уклонение", "dodge")
BLOW = Why("attack", "атака", "attack")
BLOCK = Why("block", "блок", "block")
PARRY = Why("parry", "парирование", "parry")
DAMAGE_ROLL = Why("damage", "урон", "damage")

# What pools and difficulties are made of
BASE = Text("base", "база")
POOL = Text("pool", "пул")
BONUS = Text("bonus", "бонус")
HARDER = Text("situation", "обстановка")
WOUNDS = Text("wounds", "раны")
ARMOUR = Text("armour", "броня")
UNTRAINED = Text("untrained", "нет навыка")
HELPERS = Text("helpers", "помощники")
CARE = Text("care", "уход")
POINT_BLANK = Text("point blank", "в упор")
LONG_RANGE = Text("long range", "дальность")
RECOIL = Text("recoil", "отдача")
AIM = Text("aiming", "прицел")
COVER = Text("cover", "укрытие")
EXTRA_SUCCESSES = Text("extra successes", "лишние успехи")
MODES = {
    "both-barrels": Text("both barrels", "дуплет"),
    "burst": Text("burst", "очередь"),
    "full-auto": Text("full auto", "полная очередь"),
}


@cache
def rolled(clause: str, botch: bool, willpower: bool, routine: bool) -> Phrase:
    en, ru = ("a botch", "ботч") if botch else ("{successes:success|successes}", "{successes:успех|успеха|успехов}")
    if willpower:
        en, ru = f"{en}, counting Willpower's", f"{ru}, из них один — за Волю"
    return Phrase(
        "{why}: pool {pool}, difficulty {difficulty}\n{faces} → " + en,
        "{why}: пул {pool}, сложность {difficulty}\n{faces} → " + ru,
        clause,
        "bad" if botch else "routine" if routine else "plain",
    )


NO_DICE = Phrase(
    "There are no dice to roll: the pool is {sum}. A bonus would add some⟨: --bonus⟩.",
    "Бросать нечего: пул равен {sum}. Кости может добавить бонус⟨: «бонус 2»⟩.",
    "D2",
)
TOO_MANY_DICE = Text(
    "A pool of {size} is too large: at most {most} dice.", "Пул {size} слишком велик: не больше {most} костей."
)
POOL_FLAGS_ON_DICE = Text(
    "Difficulty and the like go with a pool, such as “roll 5”, and not with “{formula}”.",
    "Сложность и прочие поправки относятся к пулу, например «бросок 5», а не к «{formula}».",
)
NO_WILLPOWER = Phrase(
    "{name} has {has} Willpower, and this needs {needs}.", "{name}: пунктов Воли — {has}, а нужно {needs}.", "D4"
)
WILLPOWER_SPENT = Predicate("spends Willpower, and has {left} left", "тратит пункт Воли (осталось {left})", "D4")
UNTRAINED_MEDICINE = Phrase(
    "{name} has no Medicine, and these house rules need some.",
    "{name}: по этим правилам без точек Медицины лечить нельзя.",
    "D5",
)
CANNOT_ACT_UNCONSCIOUS = Phrase(
    "{name} is unconscious and cannot act.", "{name} без сознания и действовать не может.", "H1"
)
CANNOT_ACT_INCAPACITATED = Phrase(
    "{name} is Incapacitated: they can speak, but roll no actions.",
    "{name} может только говорить: все ячейки заняты.",
    "M8",
)

# Health
BOXES = Text("{marked}/{of}, penalty {penalty}", "{marked}/{of}, штраф {penalty}")
BOXES_FULL = Text("{marked}/{of}, Incapacitated", "{marked}/{of}, недееспособность")
MARKED = Predicate(
    "takes {levels} {kind}: {track}", "получает {levels:уровень|уровня|уровней} {kind:genitive}: {track}", "H1", "bad"
)
OVERFLOW = Phrase(
    "the track is full, so {count:bashing box gets|bashing boxes get} worse",
    "свободных ячеек нет, поэтому башинг тяжелеет в {count:ячейке|ячейках|ячейках}",
    "H2",
    "bad",
)
DIES = Predicate(
    "dies: the track is full, with no bashing left", "погибает: все ячейки заняты, а башинга не осталось", "H2", "bad"
)
INCAPACITATED = Predicate("is Incapacitated and passes out", "теряет сознание: все ячейки заняты", "H1", "bad")
UNHURT = Predicate("takes no damage", "не получает урона", "H3")
HEALING_STEP = Predicate(
    "mends a step for {price:success|successes}: {track}",
    "идёт на поправку ценой {price:успеха|успехов|успехов}: {track}",
    "",
    "good",
)
CLEARED = Predicate(
    "heals {levels} {kind}: {track}",
    "излечивает {levels:уровень|уровня|уровней} {kind:genitive}: {track}",
    "H2",
    "good",
)
NOTHING_TO_CLEAR = Phrase("there is no {kind} damage to heal", "{kind:genitive} нет, лечить нечего", "H2")
HEALED_BY_REST = Phrase("rest heals a box", "в покое заживает одна ячейка", "H4", "routine")
WAKES = Predicate("comes to", "приходит в себя", "H2", "good")
REVIVED = Predicate("is alive again, and unconscious", "возвращается к жизни, но пока без сознания", "", "good")
NOT_DEAD = Text(
    "{name} is not dead.⟨ Use “heal” or “set”.⟩", "{name} и так среди живых.⟨ Для лечения есть «лечить» и «задать».⟩"
)
FAITH_SPENT = Predicate("spends Faith, and has {left} left", "тратит пункт Веры (осталось {left})", "H4")
NO_FAITH = Phrase("{name} has no Faith left.", "{name}: Веры не осталось.", "H4")
FAITH_CANNOT = Phrase("Faith never heals aggravated damage.", "Агграву Верой не вылечить.", "H4")
NONE_OF_THAT = Text("{name} has no {kind} damage.", "{name}: {kind:genitive} нет, лечить нечего.")
FORM_TAKEN = Predicate("takes the {form:accusative}", "принимает {form:accusative}")
ONLY_DEMONS = Phrase("{name} is not a demon.", "{name} — не демон.")
ONLY_THRALLS = Text(
    "{name}: only a thrall can be marked as soaking lethal.",
    "{name}: отметка о поглощении леталок бывает только у тралла.",
)
NO_SUCH_ARMOUR = Text("{name}: armour goes up to class {most}.", "{name}: класс брони не может быть выше {most}.")
TRACK_TOO_SHORT = Text(
    "{name} would have {marked} boxes marked, but has only {boxes}.",
    "{name}: занятых ячеек получится {marked}, а всего их {boxes}.",
)

# Bleeding
BLEEDING_STARTS = Predicate(
    "starts to bleed (more than {most} at once): every round in action, or every {minutes} min at rest",
    "истекает кровью (урон больше {most} за раз) и будет слабеть: в бою каждый раунд, в покое — раз в {minutes} мин",
    "B1",
    "bad",
)
BLOOD_FOR_SHOW = Phrase("the blood is only for show", "кровь течёт только для вида", "B3")
LOSES_BLOOD = Predicate("loses blood", "теряет кровь", "B2", "routine")
HEALING_STOPS_BLEEDING = Phrase("the healing stops the bleeding", "лечение останавливает кровь", "B4", "good")
BLEEDING_HELD = Phrase("the bleeding is held for now", "кровотечение приостановлено", "B", "good")
BLEEDING_RESUMES = Phrase("the bleeding resumes", "кровотечение возобновляется", "B", "bad")
STILL_BLEEDING = Phrase(
    "this care does not hold the bleeding, which may kill before the first roll",
    "такой уход не сдерживает кровотечение: до первого броска можно не дожить",
    "B4",
    "bad",
)
CANNOT_BLEED = Phrase(
    "{name} never bleeds. Choose something else.", "{name} не истекает кровью. Выберите другое.", "B3"
)

# First aid
NOT_HURT = Phrase("{name} has no damage to heal.", "{name}: лечить нечего.")
TOO_LATE = Phrase(
    "{name} has no wound from the last {minutes} minutes. It is too late for first aid⟨: use “admit”⟩.",
    "{name}: за последние {minutes} мин новых ран не было. "
    "Для первой помощи поздно, остаётся лечение у врача⟨: «госпитализировать»⟩.",
    "M1",
)
ALREADY_TRIED = Phrase(
    "First aid has been tried on {name}. Only a new wound allows another try.",
    "{name}: первую помощь уже оказывали. Новая попытка возможна только после новой раны.",
    "M1",
)
NO_SUCH_KIT = Text("These house rules have no “{kit}”.", "В этих правилах нет «{kit}».")
CANNOT_HELP = Text(
    "{name} is the medic or the patient, and cannot also be a helper.",
    "{name} уже лечит или лечится и помощником быть не может.",
)
LEAVE_OUT = Predicate(
    "holds the helpers back: their dice are +{now}, and without the least skilled they would be +{best}",
    "только мешает: помощники дают +{now}, а без тех, кто слаб в Медицине, дали бы +{best}",
    "M3",
    "due",
)
AID_FAILS = Phrase(
    "first aid changes nothing, and the try is used", "первая помощь ничего не дала, попытка потрачена", "M4"
)
SPENDING_IS_OPEN = Phrase(
    "First-aid successes are waiting for {name}. Settle them⟨ with “spend”⟩ first.",
    "{name}: успехи первой помощи ещё не распределены. Сначала потратьте их⟨: «потратить»⟩.",
    "M6",
)
MISHAP_IS_OPEN = Phrase(
    "First aid on {name} was botched. Choose what goes wrong⟨ with “mishap”⟩ first.",
    "{name}: на первой помощи выпал ботч. Сначала выберите последствие⟨ командой «неприятность»⟩.",
    "M6",
)
NOTHING_TO_SPEND = Phrase(
    "No first-aid successes are waiting for {name}.", "{name}: нераспределённых успехов первой помощи нет.", "M5"
)
NONE_AND_MORE = Text("“none” does not go with anything else.", "«Ничего» не сочетается с другими пунктами.")
HEAL_AND_STOP = Text("healing step that also stops the bleeding", "лечить и заодно остановить кровь")
BOUGHT_TWICE = Phrase("“{what}” can be bought only once.", "Пункт «{what}» можно взять только один раз.", "M5")
CANNOT_PAY = Phrase(
    "Item {place}, “{what}”, costs {price}, and only {left} would be left. Nothing was spent.",
    "Пункт {place}, «{what}», стоит {price}, а успехов останется {left}. Ничего не потрачено.",
    "M5",
)
SUCCESSES_LOST = Phrase("{count:success is|successes are} lost", "пропадает {count:успех|успеха|успехов}", "M5")
STEADIED = Phrase("the condition is steadied", "состояние стабилизировано", "M5", "good")
BLEEDING_STOPPED = Phrase("the bleeding is stopped", "кровь остановлена, состояние стабилизировано", "M5", "good")
ALREADY_AWAKE = Phrase(
    "{name} is conscious by then, and needs no waking.", "{name} к этому моменту уже в сознании.", "M5"
)
WOKEN = Predicate(
    "is woken, and must check Stamina on any strain",
    "приходит в себя, но при любой нагрузке проверяет Выносливость",
    "M8",
    "good",
)
WOKEN_INCAPACITATED = Predicate(
    "is woken, but can only speak, and must check Stamina on any strain",
    "приходит в себя, но может только говорить и при любой нагрузке проверяет Выносливость",
    "M8",
    "good",
)
AID_CANNOT_HEAL_AGGRAVATED = Phrase(
    "First aid cannot heal an aggravated box.", "Агграву первой помощью не вылечить.", "M5"
)
OLD_WOUND = Phrase(
    "The rest of {name}'s damage is too old for this first aid.",
    "{name}: остальные раны слишком старые для первой помощи.",
    "M1",
)
NO_MISHAP = Phrase("No botched first aid is waiting for {name}.", "{name}: ботча на первой помощи не было.", "M4")
MISHAP = Phrase("the medic's mistake: {what}{does}", "врачебная ошибка: {what}{does}", "M4", "bad")
PASSES_OUT = Predicate("passes out again", "снова теряет сознание", "M8", "bad")
STRAINED = Predicate("is under strain", "переносит нагрузку", "M8")
STRAIN_SPOILS_DAY = Phrase("there will be no treatment roll today", "сегодня броска лечения не будет", "C2")
MAY_MOVE = Phrase("by the diagnosis, the patient can be moved", "по диагнозу перевозить можно", "M7")
DO_NOT_MOVE = Phrase(
    "by the diagnosis, the patient must not be moved until steadied",
    "по диагнозу перевозить нельзя, пока состояние не стабилизируют",
    "M7",
)
DO_NOT_MOVE_BLEEDING = Phrase(
    "by the diagnosis, the patient must not be moved until the bleeding stops",
    "по диагнозу перевозить нельзя, пока не остановят кровь",
    "M7",
)
TELL_THE_AMBULANCE = Phrase("for the ambulance: {state}", "что сказать скорой: {state}", "M7")
GUNSHOT = Text("gunshot wound", "огнестрельное")
BURNS = Text("burns", "ожоги")
INJURIES = {
    "bashing": Text("blunt trauma", "ушибы"),
    "lethal": Text("open wound", "открытая рана"),
    "aggravated": Text("deep tissue damage", "глубокое поражение тканей"),
}
CRITICAL = Text("critical condition", "состояние крайне тяжёлое")
SERIOUS = Text("serious condition", "состояние тяжёлое")
FAIR = Text("fair condition", "состояние средней тяжести")
GOOD = Text("good condition", "состояние удовлетворительное")
IS_BLEEDING = Text("still bleeding", "кровотечение не остановлено")
BLEEDS_EACH_ROUND = Text("loses blood every round", "теряет кровь каждый раунд")
NEXT_TICK = Text("bleeding, next in {span} at rest", "теряет кровь, в покое урон через {span}")
NEEDS_SPECIAL_CARE = Text("needs special equipment", "нужна особая аппаратура")
WHAT_MADE_IT = Phrase("what made the wounds: {causes}", "чем нанесены раны: {causes}", "M7")
TRUE_CAUSE = Phrase("more exactly: {cause}", "а точнее: {cause}", "M7")
CAUSE = Text("{cause} ({levels} {kind})", "{cause} ({levels:уровень|уровня|уровней} {kind:genitive})")
CAUSE_UNKNOWN = Text("nothing to go on", "установить не удалось")
FIRE = Text("fire", "огонь")
USUAL_CAUSES = {
    "bashing": Text("a blunt blow", "тупой удар"),
    "lethal": Text("a blade or a bullet", "клинок или пуля"),
    "aggravated": Text("fire, acid or something unearthly", "огонь, кислота или нечто нездешнее"),
}

# Hospital
NO_SHEET = Text("pool {pool}", "пул {pool}")
ADMITTED = Predicate(
    "is admitted (doctor {doctor}, care {rating:+})", "начинает лечение (врач — {doctor}, уход {rating:+})", "C1"
)
ALREADY_ADMITTED = Phrase(
    "{name} is already admitted. A forced change of care keeps the bank and the day.",
    "{name} уже на лечении. При смене ухода накопленные успехи и начатый день сохранятся.",
)
NOT_ADMITTED = Text("{name} is not admitted.", "{name} не на лечении.")
DISCHARGED = Predicate(
    "is discharged, and any banked successes are gone", "выписывается, и накопленные успехи пропадают", "C3"
)
CURED = Predicate("is whole again, and discharged", "выздоравливает и выписывается", "C3", "good")
SPECIAL_CARE = Predicate(
    "now has all that aggravated damage needs", "теперь получает всё, что нужно для лечения аггравы", "C5", "good"
)
HAS_SPECIAL_CARE = Text("{name} already has special care.", "{name} уже получает особый уход.")
NOBODY_IN_CARE = Text("Nobody is in a doctor's care.", "На лечении никого нет.")
STAY_STALLS = Text("{name} would never be discharged — {why}.", "{name} не дождётся выписки — {why}.")
WILL_NEED_SPECIAL_CARE = Phrase(
    "the aggravated damage will need special care",
    "для аггравы понадобится особый уход",
    "C5",
    "due",
)
NO_ROLL_AGGRAVATED = Phrase(
    "there is no roll, for the deepest box is aggravated and needs special care",
    "броска нет — в нижней ячейке агграва, а для неё нужен особый уход",
    "C5",
    "due",
)
NO_ROLL_NO_DOCTOR = Phrase("there is no roll, for no doctor is fit to work", "броска нет — лечить некому", "C1", "due")
NO_ROLL_NO_DICE = Phrase(
    "there is no roll, for the doctor has no dice", "броска нет — у врача не осталось костей", "C1", "due"
)
NO_ROLL_STRAINED = Phrase(
    "there is no roll, for the day was not spent at rest", "броска нет — день прошёл не в покое", "C2", "due"
)
BANKED = Phrase(
    "banked {bank} of the {price} for the next step", "накоплено {bank} из {price} на следующий шаг", "C3", "routine"
)
BANK_WAITS = Phrase("banked {bank}, which will keep", "накоплено {bank}, успехи ждут своего часа", "C3", "routine")
NO_BANK_TO_LOSE = Phrase("the doctor errs, with nothing banked", "врач ошибается, но сгорать нечему", "C4", "bad")
BANK_LOST = Phrase(
    "the doctor errs, and {lost:banked success is|banked successes are} lost",
    "врач ошибается, и сгорает {lost:успех|успеха|успехов}",
    "C4",
    "bad",
)

# Guns
NOT_A_GUN = Text("“{item}” is not a gun.", "«{item}» — не огнестрельное оружие.")
ONE_BARREL = Phrase("This gun ({kind}) has only one barrel.", "У этого оружия ({kind}) только один ствол.", "G3")
NOT_AUTOMATIC = Phrase("This gun ({kind}) cannot fire bursts.", "Это оружие ({kind}) не стреляет очередями.", "G1")
ONE_MODE = Text(
    "Choose one: both barrels, a burst or full auto.", "Выберите что-то одно: дуплет, очередь или полную очередь."
)
TOO_FEW_SHELLS = Phrase(
    "“{item}” has {left} left, and this needs {needs}.⟨ Use “reload”.⟩",
    "«{item}»: патронов {left}, а нужно {needs}.⟨ Зарядит оружие команда «перезарядить».⟩",
    "G1",
)
OUT_OF_RANGE = Phrase(
    "Too far: this gun ({kind}) reaches {most} m at most.",
    "Слишком далеко: это оружие ({kind}) бьёт не дальше {most} м.",
    "G1",
)
MISS = Phrase("a miss", "промах", "G1")
STRANGER_TAKES = Phrase(
    "The target takes {levels} {kind}", "Цель получает {levels:уровень|уровня|уровней} {kind:genitive}", "G1"
)
SHELLS_LEFT = Phrase("{left} of {of} shells left", "патронов {left} из {of}")

# The Forge
ITEM_NEEDS_KIND = Text("A new thing needs its kind⟨: add --kind⟩.", "Для нового предмета нужен вид⟨: добавьте «вид»⟩.")
TOO_MANY_ITEMS = Text("A campaign holds at most {most} things.", "В кампании может быть не больше {most} предметов.")
ITEM_NOTED = Predicate("is on the list of things ({kind})", "теперь в списке предметов ({kind})")
KIND_DECIDES = Phrase(
    "for this kind the house rules say whether the Forge works, and only the GM can overrule them",
    "для этого вида действие Кузни задано правилами; пойти против них может только мастер",
    "F1",
    "due",
)
NO_ARMOUR_CLASS = Phrase(
    "has no armour class, so the armour soaks nothing until the sheet gives one",
    "пока в листе не указан класс брони, она ничего не поглощает",
    "F4",
    "due",
)
FOR_GOOD = Text("for good", "навсегда")
FOR_THE_SCENE = Text("for the scene", "до конца сцены")
CURSED = Predicate(
    "is cursed by Torment: 2s count as 1s", "несёт проклятие Муки: двойки считаются единицами", "F5", "bad"
)
SCENE_ENDS = Phrase("The scene ends", "Сцена окончена")

# Time
ROUND_PASSES = Phrase("A round passes", "Прошёл раунд")
ACTIVE_AND_CALM = Text(
    "{name} cannot be both active and calm.", "{name} не может одновременно действовать и быть в покое."
)

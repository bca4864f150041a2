"""Adding characters and things, and the GM's last word on them."""

from typing import Annotated

from msgspec.structs import force_setattr, replace

from feldsher.core.automation.engine import emit
from feldsher.core.choices import Always, Ask, Never, with_standing_answers
from feldsher.core.commands import Action, Saying, Verb, flag
from feldsher.core.common_fields import NOTHING_SET, SET, Count, Hidden, NewName, Who, given
from feldsher.core.effects.definitions import name_of, vocabulary
from feldsher.core.field_types import DURATION, LONGEST_NAME, NAME, SWITCH, Number, OneOf, RulesAndState, Words
from feldsher.core.moments import Moment
from feldsher.dice import Dice
from feldsher.games.demon import forge
from feldsher.games.demon.actions.sheet_layout import LAYOUT
from feldsher.games.demon.actions.traits import ABILITY, ABILITY_NAME, DOTS
from feldsher.games.demon.combat import guns
from feldsher.games.demon.health import editing
from feldsher.games.demon.model import words as say
from feldsher.games.demon.model.character import Item, State
from feldsher.games.demon.model.house_rules import Rules
from feldsher.games.demon.model.terms import FORMS, KINDS
from feldsher.text import Phrase, Predicate, Refusal, Text, fold

MOST_ITEMS = 500
POINTS = Number(0, 100)
ITEM_KIND = OneOf(Text("KIND", "ВИД"), lambda world: vocabulary(world.rules.item_kinds), otherwise=Words(LONGEST_NAME))
NOTHING_ABOUT_IT = Text(
    "Say what to change⟨, such as --shells 1 or --no-owner⟩.",
    "Укажите, что изменить⟨, например «патроны 1» или «ничей»⟩.",
)
NO_RECOIL = Text(
    "“{name}” is not a gun, so it has no recoil.", "«{name}» — не огнестрельное оружие, отдачи у него нет."
)
NOT_WOUNDED = Text(
    "{name} has no wounds to date. Mark some too⟨, like --lethal 2⟩.",
    "{name}: ран нет, поэтому нет и давности. Укажите и раны⟨, например «леталки 2»⟩.",
)
ITEM_CHANGED = Phrase("the GM changes its details", "мастер меняет свойства предмета")
OWNED = Phrase("now belongs to {owner}", "новый владелец — {owner}")
DISOWNED = Predicate("has no owner now", "остаётся без владельца")
HOLDS_FEWER = Phrase(
    "holds only {most}, so that is what it has, and not {given}",
    "вмещает не больше {most}, поэтому столько и записано, а не {given}",
    tone="due",
)


class SheetFields(Action, frozen=True, kw_only=True):
    layout = LAYOUT
    kind: Annotated[
        str | None,
        flag(OneOf(Text("KIND", "ВИД"), KINDS), "вид", "mortal, thrall or demon", "смертный, тралл или демон"),
    ] = None
    strength: Annotated[int | None, flag(DOTS, "сила", "Strength", "Сила")] = None
    dexterity: Annotated[int | None, flag(DOTS, "ловкость лов", "Dexterity", "Ловкость")] = None
    stamina: Annotated[int | None, flag(DOTS, "выносливость вын", "Stamina", "Выносливость")] = None
    charisma: Annotated[int | None, flag(DOTS, "обаяние харизма", "Charisma", "Обаяние")] = None
    manipulation: Annotated[
        int | None, flag(DOTS, "манипулирование манипуляция", "Manipulation", "Манипулирование")
    ] = None
    appearance: Annotated[int | None, flag(DOTS, "внешность", "Appearance", "Внешность")] = None
    perception: Annotated[int | None, flag(DOTS, "восприятие", "Perception", "Восприятие")] = None
    intelligence: Annotated[int | None, flag(DOTS, "интеллект инт", "Intelligence", "Интеллект")] = None
    wits: Annotated[int | None, flag(DOTS, "сообразительность смекалка", "Wits", "Сообразительность")] = None
    medicine: Annotated[int | None, flag(DOTS, "медицина мед", "Medicine", "Медицина")] = None
    firearms: Annotated[int | None, flag(DOTS, "стрельба", "Firearms", "Стрельба")] = None
    brawl: Annotated[int | None, flag(DOTS, "драка рукопашная", "Brawl", "Драка")] = None
    melee: Annotated[int | None, flag(DOTS, "фехтование холодное-оружие", "Melee", "Фехтование")] = None
    dodge: Annotated[int | None, flag(DOTS, "уклонение уворот", "Dodge", "Уклонение")] = None
    crafts: Annotated[int | None, flag(DOTS, "ремесло ремёсла", "Crafts", "Ремесло")] = None
    forge: Annotated[int | None, flag(DOTS, "кузня кузнечное-дело", "Lore of the Forge", "Знание Кузни")] = None
    torment: Annotated[int | None, flag(DOTS, "мука", "Torment", "Мука", "torment-rating")] = None
    torment_points: Annotated[
        int | None, flag(POINTS, "пункты-муки", "points of Torment: ten make a dot", "пункты Муки: десять дают точку")
    ] = None
    ability: Annotated[
        tuple[str, ...],
        flag(ABILITY, "способность навык", "any other ability: occult=3", "любая другая Способность: оккультизм=3"),
    ] = ()
    armour: Annotated[int | None, flag(Number(0, 10), "броня", "the class of armour", "класс брони", "armor")] = None
    soaks_lethal: Annotated[
        bool | None,
        flag(SWITCH, "поглощает-леталки сокает", "a thrall who can soak lethal", "тралл, способный поглощать леталки"),
    ] = None
    faith_points: Annotated[int | None, flag(POINTS, "вера пункты-веры", "points of Faith", "пункты Веры")] = None
    willpower_points: Annotated[int | None, flag(POINTS, "воля пункты-воли", "points of Willpower", "пункты Воли")] = (
        None
    )
    faith_rating: Annotated[
        int | None,
        flag(POINTS, "постоянная-вера рейтинг-веры", "Faith's rating, which is rolled", "постоянная Вера: её бросают"),
    ] = None
    willpower_rating: Annotated[
        int | None,
        flag(
            POINTS,
            "сила-воли постоянная-воля рейтинг-воли",
            "Willpower's rating, which is rolled",
            "постоянная Сила Воли: её бросают",
        ),
    ] = None
    extra_boxes: Annotated[
        int | None,
        flag(DOTS, "доп-ячейки", "extra health boxes, with no penalty", "дополнительные ячейки здоровья, без штрафа"),
    ] = None
    npc: Annotated[
        bool | None, flag(SWITCH, "нпс нип", "the GM plays them, and no player", "персонаж мастера, а не игрока")
    ] = None
    hidden: Hidden = None


class Add(SheetFields, frozen=True, kw_only=True):
    verb = Verb(
        "add",
        "добавить",
        "party",
        Text(
            "Add a character: a mortal with attributes of 2, unless you say otherwise",
            "Добавить персонажа; если не уточнять, это смертный с Атрибутами 2",
        ),
        Text(
            "add Doc --dexterity 3 --intelligence 4 --medicine 2\nadd Az --kind demon --crafts 2 --forge 1\n"
            "add Thug --firearms 2 --count 3",
            "добавить Док ловкость 3 интеллект 4 медицина 2\nдобавить Аз вид демон ремесло 2 кузня 1\n"
            "добавить Громила стрельба 2 штук 3",
        ),
    )
    main_fields = (
        *("kind", "strength", "dexterity", "stamina", "perception", "intelligence", "wits"),
        *("medicine", "firearms", "brawl", "melee", "dodge", "crafts", "forge"),
        *("willpower_points", "faith_points", "armour", "npc", "hidden", "count"),
    )
    name: NewName
    count: Count = None

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        return state.recruit(dice, editing.new_character(rules, self.name, given(self, "name", "count")), self.count)


class Set(SheetFields, frozen=True, kw_only=True):
    verb = Verb(
        "set",
        "задать изменить",
        "party",
        Text("Change anything on a sheet, with no rule in the way", "Изменить в листе что угодно, минуя правила"),
        Text(
            "set Vic --lethal 2 --no-bleeding\nset Az --faith-points 5",
            "задать Вик леталки 2 без-кровотечения\nзадать Аз вера 5",
        ),
    )
    sayings = (
        Saying("bleeding starts", "начинается кровотечение", bleeding="yes"),
        Saying("the bleeding stops", "кровь останавливается", bleeding="no"),
        Saying("passes out", "обморок", unconscious="yes"),
        Saying("loses a point of Willpower", "теряет пункт Воли", willpower_points="{willpower_points - 1}"),
        Saying("loses a point of Faith", "теряет пункт Веры", faith_points="{faith_points - 1}"),
        Saying("Torment rises by 1", "Мука растёт на 1", torment="{torment + 1}"),
        Saying("gains a point of Torment", "получает пункт Муки", torment_points="{torment_points + 1}"),
        Saying("death", "смерть", dead="yes"),
        Saying("Willpower becomes {willpower_points}", "запас Воли становится {willpower_points}"),
        Saying("Faith becomes {faith_points}", "запас Веры становится {faith_points}"),
        Saying("points of Torment become {torment_points}", "пунктов Муки становится {torment_points}"),
        Saying("bashing becomes {bashing}", "башинга становится {bashing}"),
        Saying("lethal becomes {lethal}", "леталок становится {lethal}"),
        Saying("aggravated becomes {aggravated}", "аггравы становится {aggravated}"),
    )
    untold = True
    name: Who
    form: Annotated[
        str | None, flag(OneOf(Text("FORM", "ОБЛИК"), FORMS), "облик форма", "a demon's form", "облик демона")
    ] = None
    bashing: Annotated[int | None, flag(POINTS, "башинг", "boxes of bashing", "ячейки башинга")] = None
    lethal: Annotated[int | None, flag(POINTS, "леталки", "boxes of lethal", "ячейки леталок")] = None
    aggravated: Annotated[int | None, flag(POINTS, "агграва", "boxes of aggravated", "ячейки аггравы")] = None
    bleeding: Annotated[bool | None, flag(SWITCH, "кровотечение кровотечения", "bleeding", "идёт кровь")] = None
    unconscious: Annotated[bool | None, flag(SWITCH, "обморок обморока", "unconscious", "без сознания")] = None
    woken: Annotated[
        bool | None,
        flag(
            SWITCH,
            "разбужен",
            "woken by first aid, and checks Stamina",
            "в сознании после первой помощи, с проверками Выносливости",
        ),
    ] = None
    wounded: Annotated[
        int | None,
        flag(
            DURATION,
            "давность",
            "how long ago all the damage was taken, for first aid",
            "как давно получены все раны — для первой помощи",
        ),
    ] = None
    to_spend: Annotated[
        int | None,
        flag(
            POINTS,
            "успехи",
            "first-aid successes waiting; 0 closes the choice",
            "нераспределённые успехи первой помощи; 0 закрывает выбор",
        ),
    ] = None
    bank: Annotated[
        int | None, flag(POINTS, "накоплено банк", "successes banked in hospital", "успехи, накопленные в госпитале")
    ] = None
    complication: Annotated[
        tuple[str, ...], flag(Words(100), "осложнение", "add a complication", "добавить осложнение")
    ] = ()
    dead: Annotated[bool | None, flag(SWITCH, "мёртв", "dead", "персонаж мёртв")] = None
    no_ability: Annotated[
        tuple[str, ...], flag(ABILITY_NAME, "без-способности без-навыка", "take an ability away", "убрать Способность")
    ] = ()
    always: Always = ()
    never: Never = ()
    ask: Ask = ()

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        values = given(self, "name")
        if not values:
            raise Refusal(NOTHING_SET)
        edited = with_standing_answers(editing.edit(rules, state[self.name], values), values)
        if self.wounded is not None and not (edited.marked or dice.replaying):
            raise Refusal(NOT_WOUNDED, name=self.name)
        dice.tell(SET, self.name)
        return state.put(edited)


class Revive(Action, frozen=True, kw_only=True):
    verb = Verb(
        "revive",
        "воскресить оживить",
        "party",
        Text(
            "Bring a character back, unconscious and as hurt as they were",
            "Вернуть персонажа к жизни: без сознания и с прежними ранами",
        ),
        Text("revive Vic", "воскресить Вик"),
    )
    name: Who

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        if not state[self.name].dead:
            raise Refusal(say.NOT_DEAD, name=self.name)
        dice.tell(say.REVIVED, self.name)
        return state.put(emit(rules, editing.revive(state[self.name]), Moment("revive")))


class NoteItem(Action, frozen=True, kw_only=True):
    verb = Verb(
        "item",
        "предмет вещь",
        "party",
        Text(
            "Add a gun or another thing; with no kind, change one",
            "Добавить оружие или другой предмет; без вида — изменить имеющийся",
        ),
        Text(
            "item Betsy --kind double-barrel --owner Gun\nitem Betsy --shells 1",
            "предмет Бетси вид двустволка владелец Гриф\nпредмет Бетси патроны 1",
        ),
    )
    name: NewName
    kind: Annotated[
        str | None, flag(ITEM_KIND, "вид", "a kind of weapon, or any other word", "вид оружия или любое другое слово")
    ] = None
    owner: Annotated[str | None, flag(NAME, "владелец чей", "whose it is", "чей это предмет")] = None
    no_owner: Annotated[bool, flag(SWITCH, "без-владельца ничей", "it is nobody's", "предмет ничей")] = False
    mechanical: Annotated[
        bool | None, flag(SWITCH, "механический", "the Forge works on it", "на него действует Кузня")
    ] = None
    recoil: Annotated[
        bool | None, flag(SWITCH, "отдача отдачи", "it needs Strength to fire", "для стрельбы нужна Сила")
    ] = None
    shells: Annotated[int | None, flag(Number(0, 10_000), "патроны", "shells in it", "сколько в нём патронов")] = None
    no_enhancement: Annotated[bool, flag(SWITCH, "без-улучшения", "end its enhancement", "снять улучшение")] = False

    def __post_init__(self) -> None:
        # The form that changes a thing always takes its owner away, and then gives it the one that is left in the box.
        if self.owner:
            force_setattr(self, "no_owner", False)

    def _known(self, state: State) -> Item | None:
        return next((item for item in state.items if fold(item.name) == fold(self.name)), None)

    def check_reading(self, world: RulesAndState | None) -> None:
        known = self._known(world.state) if world else None
        if known and self == NoteItem(name=self.name):
            raise Refusal(NOTHING_ABOUT_IT)
        kind = self.kind or (known and known.kind)
        if world and kind and self.recoil is not None and kind not in world.rules.weapons:
            raise Refusal(NO_RECOIL, name=self.name)

    def play(self, dice: Dice, rules: Rules, state: State) -> State:
        if self.kind:
            state.check_free(self.name)
            if len(state.items) >= MOST_ITEMS:
                raise Refusal(say.TOO_MANY_ITEMS, most=MOST_ITEMS)
            state = replace(state, items=(*state.items, Item(name=self.name, kind=self.kind)))
        if (item := self._known(state)) is None:
            raise Refusal(say.ITEM_NEEDS_KIND)
        if self.owner:
            item = replace(item, owner=state[self.owner].name)
        elif self.no_owner:
            item = replace(item, owner=None)
            dice.tell(DISOWNED, item.name)
        if self.shells is not None:
            most = guns.weapon_of(rules, item).shells
            item = replace(item, spent=max(most - self.shells, 0))
            if self.shells > most:
                dice.tell(HOLDS_FEWER, item.name, most=most, given=self.shells)
        if self.no_enhancement:
            item = replace(item, enhancement=None)
        item = replace(item, **given(self, "name", "kind", "owner", "no_owner", "shells", "no_enhancement"))
        if self.kind:
            dice.tell(say.ITEM_NOTED, item.name, kind=name_of(rules.item_kinds, item.kind))
        elif self.no_enhancement or given(self, "name", "owner", "no_owner", "no_enhancement"):
            dice.tell(ITEM_CHANGED, item.name)
        if self.owner:
            dice.tell(OWNED, item.name, owner=item.owner)
        if self.mechanical not in (None, forge.mechanical(rules, item)):
            dice.tell(say.KIND_DECIDES, item.name)
        if self.owner and item.kind == "armour" and not state[self.owner].armour:
            dice.tell(say.NO_ARMOUR_CLASS, self.owner)
        return state.put_item(item)

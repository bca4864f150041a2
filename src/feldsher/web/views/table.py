"""The table as one screen shows it, in words. It is made only from what the viewer may see."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from feldsher.core.cards import Aim, Box, Card, Choice, Detail, Fact, Meter, Overview, Prompt, Shortcut
from feldsher.core.commands import ANYONE, Action
from feldsher.core.effects.fields import GiveEffect
from feldsher.core.parsing.line import build
from feldsher.core.party import number_in
from feldsher.core.world import World
from feldsher.text import Lang, Tone
from feldsher.text.durations import Span
from feldsher.web.seats import Seat
from feldsher.web.views.forms import Filled, TermView, fields_in, for_players, own_field, term_view

# Each of these structs is its namesake in core/cards.py, in the reader's language.


class BoxView(Struct, kw_only=True):
    mark: str | None
    sign: str
    penalty: int | None


class FactView(Struct, kw_only=True):
    key: str
    text: str
    tone: Tone
    meter: Meter | None
    boxes: list[BoxView]


class AimView(Struct, kw_only=True):
    target: str
    further: str | None
    rolls: int
    options: tuple[str, ...]
    figures: list[TermView]


class ShortcutView(Struct, kw_only=True):
    label: str
    action: str
    fields: Filled
    settled: tuple[str, ...]
    at_once: bool
    # The field for an effect, if it should open a list of effects to tap and not a form.
    effect: str | None
    repeats: bool
    aim: AimView | None
    before: str | None
    after: str | None


class DetailView(Struct, kw_only=True):
    key: str
    title: str
    lines: list[FactView]
    shortcuts: list[ShortcutView]
    # The entry in which it began, if that is known.
    entry: int | None = None


class CardView(Struct, kw_only=True):
    name: str
    about: str
    status: TermView
    health: str
    hurt: bool
    hidden: bool
    playable: bool
    meter: Meter | None
    boxes: list[BoxView]
    facts: list[FactView]
    details: list[DetailView]
    history: list[DetailView]
    sheet: list[str]
    shortcuts: list[ShortcutView]
    attacks: list[ShortcutView]
    rolls: list[ShortcutView]
    # Equal for cards that are drawn together, and their title. Among them, a number is enough for a name.
    group: str
    number: int | None


class ChoiceView(Struct, kw_only=True):
    label: str
    action: str
    fields: Filled
    price: int | None


class PromptView(Struct, kw_only=True):
    key: str
    who: str
    text: str
    blocks: bool
    urgent: bool
    choices: list[ChoiceView]
    points: int | None
    draft: ChoiceView | None


class TableView(Struct, kw_only=True):
    clock: str
    facts: list[FactView]
    order: tuple[str, ...]
    turn: str | None
    cards: list[CardView]
    things: list[DetailView]
    prompts: list[PromptView]
    ward: list[ShortcutView]
    shortcuts: list[ShortcutView]


Buttons = Callable[[Sequence[Shortcut]], list[ShortcutView]]


def table_view(world: World, overview: Overview, seat: Seat, lang: Lang) -> TableView:
    def buttons(shortcuts: Sequence[Shortcut]) -> list[ShortcutView]:
        return [_shortcut(each, lang) for each in shortcuts if seat.gm or _is_theirs(each, world, seat.character)]

    blocking_first = sorted(overview.prompts, key=lambda prompt: not prompt.blocks)
    prompts = (_prompt(prompt, world, seat, lang) for prompt in blocking_first)
    return TableView(
        clock=Span(world.state.clock).say(lang),
        facts=[_fact(fact, lang) for fact in overview.facts],
        order=overview.order,
        turn=overview.turn,
        cards=[_card(card, lang, buttons) for card in overview.cards],
        things=[_detail(thing, lang, buttons) for thing in overview.things],
        prompts=[prompt for prompt in prompts if prompt],
        shortcuts=buttons(overview.shortcuts),
        ward=buttons(overview.ward),
    )


def choice_view(choice: Choice, lang: Lang) -> ChoiceView:
    return ChoiceView(
        label=choice.label.say(lang),
        action=choice.action.verb.name.en,
        fields=fields_in(choice.action, lang),
        price=choice.price,
    )


def _is_theirs(shortcut: Shortcut, world: World, character: str | None) -> bool:
    state, kind = world.state, shortcut.action
    if character is None or character not in state or shortcut.gm_only or not for_players(kind):
        return False
    if not kind.suits(state, character) or not kind.off_limits(state, character).isdisjoint(shortcut.given.values()):
        return False
    # One that needs no form is whole, so it can say itself whose it is.
    if not shortcut.at_once and (own := own_field(shortcut.action, world)):
        return shortcut.given.get(own, character) == character
    action = build(shortcut.action, {key: [value] for key, value in shortcut.given.items()}, world).command
    return isinstance(action, Action) and action.actor(world.state) in (ANYONE, character)


def _prompt(prompt: Prompt, world: World, seat: Seat, lang: Lang) -> PromptView | None:
    def may(choice: Choice) -> bool:
        return seat.gm or (seat.character is not None and choice.action.actor(world.state) in (ANYONE, seat.character))

    choices = [choice for choice in prompt.choices if may(choice)]
    draft = prompt.draft and Choice(prompt.text, prompt.draft)
    if not (seat.gm or choices or prompt.who == seat.character):
        return None
    return PromptView(
        key=prompt.key,
        who=prompt.who,
        text=prompt.text.say(lang),
        blocks=prompt.blocks,
        urgent=prompt.urgent,
        choices=[choice_view(choice, lang) for choice in choices],
        points=prompt.points,
        draft=choice_view(draft, lang) if draft and may(draft) else None,
    )


def _card(card: Card, lang: Lang, buttons: Buttons) -> CardView:
    return CardView(
        name=card.name,
        about=card.about.say(lang),
        status=term_view(card.status, lang),
        health=card.health.say(lang),
        hurt=card.hurt,
        hidden=card.hidden,
        playable=card.playable,
        meter=card.meter,
        boxes=[_box(box, lang) for box in card.boxes],
        facts=[_fact(fact, lang) for fact in card.facts],
        details=[_detail(detail, lang, buttons) for detail in card.details],
        history=[_detail(detail, lang, buttons) for detail in card.history],
        sheet=[line.say(lang) for line in card.sheet],
        shortcuts=buttons(card.shortcuts),
        attacks=buttons(card.attacks),
        rolls=buttons(card.rolls),
        group=card.drawn_with,
        number=number_in(card.group, card.name),
    )


def _detail(detail: Detail, lang: Lang, buttons: Buttons) -> DetailView:
    return DetailView(
        key=detail.key,
        title=detail.title.say(lang),
        lines=[_fact(line, lang) for line in detail.lines],
        shortcuts=buttons(detail.shortcuts),
        entry=detail.entry,
    )


def _fact(fact: Fact, lang: Lang) -> FactView:
    return FactView(
        key=fact.key,
        text=(fact.caption or fact.text).say(lang),
        tone=fact.tone,
        meter=fact.meter,
        boxes=[_box(box, lang) for box in fact.boxes],
    )


def _box(box: Box, lang: Lang) -> BoxView:
    return BoxView(mark=box.mark.say(lang) if box.mark else None, sign=box.sign, penalty=box.penalty)


def _shortcut(shortcut: Shortcut, lang: Lang) -> ShortcutView:
    return ShortcutView(
        label=shortcut.label.say(lang),
        action=shortcut.action.verb.name.en,
        fields={key: [value] for key, value in shortcut.given.items()},
        settled=shortcut.settled,
        at_once=shortcut.at_once,
        effect="key" if issubclass(shortcut.action, GiveEffect) and "key" not in shortcut.given else None,
        repeats=shortcut.repeats,
        aim=_aim(shortcut.aim, lang) if shortcut.aim else None,
        before=shortcut.before.verb.name.en if shortcut.before else None,
        after=shortcut.after.verb.name.en if shortcut.after else None,
    )


def _aim(aim: Aim, lang: Lang) -> AimView:
    figures = [term_view(figure, lang) for figure in aim.figures]
    return AimView(target=aim.target, further=aim.further, rolls=aim.rolls, options=aim.options, figures=figures)

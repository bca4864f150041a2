"""The table as one screen shows it, in words. It is made only from what the viewer may see."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.cards import Box, Card, Choice, Detail, Fact, Meter, Overview, Prompt, SheetPart, Shortcut
from feldsher.core.commands import ANYONE, Action
from feldsher.core.effects.fields import GiveEffect
from feldsher.core.parsing.line import build
from feldsher.core.world import World
from feldsher.text import Lang, Tone
from feldsher.text.durations import Span
from feldsher.web.seats import Seat
from feldsher.web.views.forms import Filled, TermView, fields_in, for_players, own_field, term_view
from feldsher.web.views.wording import view_of

# Each of these structs is its namesake in core/cards.py, as far as a screen needs it.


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
    about: str | None
    meter: Meter | None
    spent: bool
    beside: str
    ends: bool


class PowersView(Struct, kw_only=True):
    key: str
    title: str
    shortcuts: list[ShortcutView]
    meter: Meter | None


class DetailView(Struct, kw_only=True):
    key: str
    title: str
    lines: list[Fact]
    shortcuts: list[ShortcutView]
    brief: str | None
    tone: Tone
    # The entry in which it began, if that is known.
    entry: int | None = None


class CardView(Struct, kw_only=True):
    name: str
    about: str
    status: TermView
    health: str
    brief: str | None
    hurt: bool
    hidden: bool
    playable: bool
    monster: bool
    meter: Meter | None
    boxes: list[Box]
    facts: list[Fact]
    details: list[DetailView]
    history: list[DetailView]
    parts: list[SheetPart]
    edit: ShortcutView | None
    armour: Fact | None
    initiative: int | None
    shortcuts: list[ShortcutView]
    attacks: list[ShortcutView]
    powers: list[PowersView]
    rolls: list[ShortcutView]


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
    facts: list[Fact]
    order: tuple[str, ...]
    turn: str | None
    armour: str | None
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
    return view_of(
        TableView,
        overview,
        lang,
        clock=Span(world.state.clock).say(lang),
        cards=[_card(card, lang, buttons) for card in overview.cards],
        things=_details(overview.things, lang, buttons),
        prompts=[prompt for prompt in prompts if prompt],
        shortcuts=buttons(overview.shortcuts),
        ward=buttons(overview.ward),
    )


def choice_view(choice: Choice, lang: Lang) -> ChoiceView:
    return view_of(ChoiceView, choice, lang, action=choice.action.verb.name.en, fields=fields_in(choice.action, lang))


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

    offered = *prompt.choices, *_helps(prompt, world, seat.character)
    choices = [choice_view(choice, lang) for choice in offered if may(choice)]
    draft = prompt.draft and Choice(prompt.text, prompt.draft)
    if not (seat.gm or choices or prompt.who == seat.character):
        return None
    drafted = choice_view(draft, lang) if draft and may(draft) else None
    return view_of(PromptView, prompt, lang, choices=choices, draft=drafted)


def _helps(prompt: Prompt, world: World, character: str | None) -> Iterator[Choice]:
    for choice in prompt.helps:
        if character is not None and character in world.state and choice.action.suits(world.state, character):
            yield replace(choice, action=replace(choice.action, **{choice.action.played_by: character}))


def _card(card: Card, lang: Lang, buttons: Buttons) -> CardView:
    return view_of(
        CardView,
        card,
        lang,
        status=term_view(card.status, lang),
        details=_details(card.details, lang, buttons),
        history=_details(card.history, lang, buttons),
        shortcuts=buttons(card.shortcuts),
        edit=next(iter(buttons([card.edit] if card.edit else [])), None),
        attacks=buttons(card.attacks),
        rolls=buttons(card.rolls),
        powers=[view_of(PowersView, each, lang, shortcuts=buttons(each.shortcuts)) for each in card.powers],
    )


def _details(details: Sequence[Detail], lang: Lang, buttons: Buttons) -> list[DetailView]:
    return [view_of(DetailView, each, lang, shortcuts=buttons(each.shortcuts)) for each in details]


def _shortcut(shortcut: Shortcut, lang: Lang) -> ShortcutView:
    aim = shortcut.aim
    return view_of(
        ShortcutView,
        shortcut,
        lang,
        fields={key: [value] for key, value in shortcut.given.items()},
        effect="key" if issubclass(shortcut.action, GiveEffect) and "key" not in shortcut.given else None,
        aim=aim and view_of(AimView, aim, lang, figures=[term_view(figure, lang) for figure in aim.figures]),
    )

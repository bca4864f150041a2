"""A fight by buttons: the mover's attacks, then whatever an attack or a roll still lacks, one question at a time."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from feldsher.chat.conversation.choices import OUT_OF_DATE
from feldsher.chat.conversation.context import Button, Context
from feldsher.chat.conversation.effects import OTHERS
from feldsher.chat.conversation.requests import ButtonForm, ChatRequest
from feldsher.chat.messages import drawing
from feldsher.chat.messages.markup import MOST_BUTTONS, Line, separated
from feldsher.core.actions.turn_order import starts_turn
from feldsher.core.cards import Aim, Card, Overview, Shortcut
from feldsher.core.commands import Field, fields_of
from feldsher.core.field_types import SWITCH
from feldsher.core.options import ASK
from feldsher.core.parsing.line import Request, build
from feldsher.core.targets import targets
from feldsher.core.world import World
from feldsher.play.campaign import Stale
from feldsher.play.permissions import NOT_YOURS, Forbidden
from feldsher.play.records import Record
from feldsher.play.visibility import masked
from feldsher.text import Text, as_text, joined

# Offered for a field that takes a number, such as a distance. Any other can be typed.
NUMBERS = (2, 5, 10, 20, 40, 80)
# The rest of a long list of attacks is under `/show NAME`.
MOST_ON_A_TURN = 12

ROLL_INITIATIVE = Text("🎲 Roll initiative", "🎲 Бросить инициативу")
GO_ON = Text("{label} ▸", "{label} ▸")
CHOOSE = Text("Choose: {what}.", "Выберите: {what}.")
WHOM = Text("On whom?", "По кому?")
WHOM_NEXT = Text("On whom is attack {place} of {count}?", "По кому удар {place} из {count}?")
WHO_ELSE = Text("Does it catch anyone else?", "Кого ещё заденет?")
THE_REST_ON = Text("✓ All the rest on {name}", "✓ Остальные туда же: {name}")
NOBODY_ELSE = Text("✓ Nobody else", "✓ Больше никого")
OWN_DICE = Text("my own dice", "свои кости")
TICKED = Text("{mark} {label}", "{mark} {label}")

Answer = tuple[Text, ButtonForm]


def attacks(card: Card) -> list[Button]:
    """Those that need nothing typed."""
    return [_opening(card, shortcut) for shortcut in card.ready_attacks if shortcut.aim]


def rolls(card: Card) -> list[Button]:
    return [_opening(card, shortcut) for shortcut in card.rolls]


def movers_attacks(overview: Overview, among: Iterable[Card]) -> list[Button]:
    return [button for card in among if card.name == overview.turn for button in attacks(card)[:MOST_ON_A_TURN]]


def going_on(overview: Overview, at: int, record: Record | None = None) -> Iterator[Button]:
    """The GM's buttons that move a fight on. Under an entry, one starts only if that brought in monsters."""
    for shortcut in overview.shortcuts:
        verb, before = shortcut.action.verb.name.en, shortcut.before
        if overview.order and shortcut.repeats and not shortcut.given:
            yield GO_ON.format(label=shortcut.label), ChatRequest(words=(verb,), at=at)
        elif shortcut.after and (record is None or overview.order or (before and record.verb == before.verb.name.en)):
            yield ROLL_INITIATIVE, ChatRequest(words=(verb, "--roll"), at=at)


def prompt_the_gm(context: Context, record: Record) -> None:
    """As a monster's turn starts, its attacks go to the GM alone, since the list is part of its secret sheet."""
    world = context.campaign.world()
    mover = next((name for name in masked(world) if starts_turn(record.notes, name)), None)
    if mover is None:
        return
    overview = world.overview()
    cards = [card for card in overview.cards if card.name == mover]
    if buttons := movers_attacks(overview, cards):
        lines = [drawing.standing(card, mover, defence=True) for card in cards]
        context.say(lines, [*buttons, *going_on(overview, record.number, record)], "asker")


def fill(context: Context, form: ButtonForm) -> Request | None:
    """The request, once the form is full. Until then it asks for the next thing, and gives None."""
    viewer = context.viewer
    if not viewer.gm and form.who != viewer.character:
        raise Forbidden(NOT_YOURS)
    world = context.campaign.world(viewer)
    context.sensitive |= form.who in masked(world)
    overview = world.overview()
    offered = (each for card in overview.cards if card.name == form.who for each in (*card.ready_attacks, *card.rolls))
    shortcut = next((each for each in offered if (each.action.verb.name.en, each.given) == form.shortcut), None)
    if shortcut is None:
        raise Stale(OUT_OF_DATE)
    if (question := _Question(form, shortcut, world, overview)).is_open():
        question.ask(context)
        return None
    typed = {key: [text] for key, text in shortcut.given.items()}
    for key, text in form.chosen:
        typed.setdefault(key, []).append(text)
    return build(shortcut.action, typed, world)


class _Question:
    """What a form lacks next: each required field, with the target last, and then further targets."""

    def __init__(self, form: ButtonForm, shortcut: Shortcut, world: World, overview: Overview) -> None:
        self.form, self.shortcut, self.world, self.overview = form, shortcut, world, overview
        self.aim = shortcut.aim or Aim()
        self.fields = {field.key: field for field in fields_of(shortcut.action)}
        filled = shortcut.given.keys() | dict(form.chosen)
        missing = (field for field in self.fields.values() if field.required and field.key not in filled)
        self.missing = sorted(missing, key=lambda field: field.key == self.aim.target)
        self.targets = [text for key, text in form.chosen if key in (self.aim.target, self.aim.further)]

    def is_open(self) -> bool:
        more = self.aim.further and not self.form.done and len(self.targets) != self.aim.rolls
        return bool(self.missing or more)

    def ask(self, context: Context) -> None:
        words, answers, fixed = self._next()
        space = MOST_BUTTONS - len(fixed)
        if len(answers) > space:
            first = self.form.first
            after = first + space - 1
            answers = [*answers[first:after], (OTHERS, replace(self.form, first=after if after < len(answers) else 0))]
        to = context.discreetly
        buttons = [(label, ChatRequest(form=replace(form, private=to == "asker"))) for label, form in answers + fixed]
        title: Line = [(self.form.who, "bold"), ": ", *separated([self.shortcut.label, *self._so_far()])]
        # A question takes the place of the one before, unless a secret has since made it private.
        follows = bool(context.asked and context.asked.question) and self.form.private == (to == "asker")
        context.ask(f"form {context.event.person.id}", [title, [words]], buttons, to, rewrites=follows)

    def _next(self) -> tuple[Text, list[Answer], list[Answer]]:
        """The question, its answers, and the buttons that stay on every page of them."""
        if not self.missing:
            done, others = replace(self.form, done=True), self._targets(self.aim.further or "")
            if not self.aim.rolls:
                return WHO_ELSE, others, [(NOBODY_ELSE, done)]
            words = WHOM_NEXT.format(place=len(self.targets) + 1, count=self.aim.rolls)
            return words, others, [(THE_REST_ON.format(name=self.targets[-1]), done)]
        field, *later = self.missing
        switches = [] if later else list(self._switches())
        if field.key == self.aim.target:
            return WHOM, self._targets(field.key), switches
        values: list[tuple[Text, str]] = [(term, term.key) for term in field.kind.options(self.world)]
        values = values or [(as_text(str(number)), str(number)) for number in NUMBERS]
        return CHOOSE.format(what=field.about), [(label, self._with(field.key, key)) for label, key in values], switches

    def _targets(self, key: str) -> list[Answer]:
        """Only an attack roll can be aimed at the same one again."""
        offered, taken = targets(self.overview, self.form.who), () if self.aim.rolls else self.targets
        names = (name for name in (*offered.likely, *offered.others) if name not in taken)
        return [(as_text(name), self._with(key, name)) for name in names]

    def _switches(self) -> Iterator[Answer]:
        """A press ticks one, and another press clears it."""
        options: list[tuple[Text, str, str]] = []
        for field in (self.fields[key] for key in self.aim.options if not self.fields[key].required):
            if field.kind is SWITCH:
                options.append((field.name, field.key, "yes"))
            else:
                options += [(term, field.key, term.key) for term in field.kind.options(self.world)]
        for label, key, text in (*options, (OWN_DICE, "dice", ASK)):
            ticked = (key, text) in self.form.chosen
            others = tuple(each for each in self.form.chosen if each[0] != key)
            chosen = others if ticked else (*others, (key, text))
            yield TICKED.format(mark="☑" if ticked else "☐", label=label), replace(self.form, chosen=chosen)

    def _with(self, key: str, text: str) -> ButtonForm:
        return replace(self.form, chosen=(*self.form.chosen, (key, text)), first=0)

    def _so_far(self) -> Iterator[Text]:
        for key, text in self.form.chosen:
            if key in self.fields and self.fields[key].required and key != self.aim.target:
                yield self._value(self.fields[key], text)
        if self.targets:
            yield joined(["→", joined(self.targets)], " ")

    def _value(self, field: Field, text: str) -> Text:
        named = (term for term in field.kind.options(self.world) if term.key == text)
        return next(named, None) or joined([field.name, text], " ")


def _opening(card: Card, shortcut: Shortcut) -> Button:
    form = ButtonForm(card.name, (shortcut.action.verb.name.en, shortcut.given))
    return joined([card.name, shortcut.label], ": "), ChatRequest(form=form)

"""Playing one action on a snapshot, and describing how two worlds differ."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import msgspec

from feldsher.core.cards import Card, Detail, Overview
from feldsher.core.commands import Action
from feldsher.core.differences import in_sentences, of_cards, of_things
from feldsher.core.world import Game, World
from feldsher.dice.asking import DiceWanted
from feldsher.dice.record import Note, RecordedDice
from feldsher.dice.sources import Source
from feldsher.house_rules.entries import EditRules
from feldsher.house_rules.rulebook import ChangeRules, changes_in_words
from feldsher.migrations import FORMAT
from feldsher.play.log.briefing import with_briefs
from feldsher.play.log.veiling import veiled_notes
from feldsher.storage import changes
from feldsher.storage.entries import Step
from feldsher.storage.repository import Repository, Snapshot, plain
from feldsher.text import Predicate, Refusal, Text, as_text
from feldsher.text.names import named_in

FORCED = Text("{line} --force", "{line} вопреки")
APPEARS = Predicate("is in the campaign again", "снова в кампании")
VANISHES = Predicate("is no longer in the campaign", "больше не в кампании")
UNKNOWN_ACTION = Text("This Feldsher cannot play “{line}” again.", "Эта версия Фельдшера не может переиграть «{line}».")


def applied(action: Action, dice: RecordedDice, world: World, entry: int, replaying: bool) -> World:
    """The world after the action as this entry: checked, and with an identity for whatever is new in it."""
    dice.entry, dice.replaying = entry, replaying
    later: World = action.apply(dice, world)
    world.game.check(later.rules, later.state)
    return replace(later, state=later.state.following(world.state, entry))


def play(
    repository: Repository,
    before: Snapshot,
    action: Action,
    source: Source,
    forced: bool,
    secret: bool,
    *,
    entry: int | None = None,
    replaying: bool = False,
) -> tuple[Step, Snapshot]:
    world = repository.world(before)
    dice = RecordedDice(source, forced, frozenset(world.state.names()))
    try:
        later = applied(action, dice, world, entry or repository.last + 1, replaying)
    except DiceWanted as wanted:
        involved = {*names_in(action, world.state.names()), *(note.who for note in dice.notes if note.who)}
        dice.notes = list(with_briefs(dice, world.game.telling, type(action)))
        wanted.notes = veiled_notes(dice, involved, world)
        raise
    if action.untold:
        dice.notes = list(differences(world, later)) or dice.notes
    world.game.tell_consequences(dice, later.rules, world.state, later.state)
    dice.notes = list(with_briefs(dice, world.game.telling, type(action)))
    after, fields = repository.snapshot_of(later, before), plain(action)
    spoken = (name for note in dice.notes for name in (note.who, *note.mentions))
    line, identities = action.line(world), world.state.identities() | later.state.identities()
    written = named_in("\n".join((line.en, *(note.text.en for note in dice.notes))), identities)
    named = {*leaves(fields), *spoken, *written, *(name for roll in dice.rolls for name in (roll.who, roll.owner))}
    named.update(answer.who for answer in dice.answers)
    involves = tuple(name for name in identities if name in named)
    secrets = world.state.secrets() | later.state.secrets()
    step = Step(
        line=FORCED.format(line=line) if forced else line,
        verb=action.verb.name.en,
        fields=fields,
        format=FORMAT,
        forced=forced,
        rolls=tuple(dice.rolls),
        answers=tuple(dice.answers),
        notes=veiled_notes(dice, involves, world, later),
        changes=tuple(changes.between(before, after)),
        involves=involves,
        concealed=tuple(name for name in involves if name in secrets),
        secret=secret,
        identities={name: identities[name] for name in involves},
    )
    return step, after


def names_in(action: Action | dict[str, Any], names: Iterable[str]) -> list[str]:
    """Those of them that an action holds, or its stored fields."""
    held = set(leaves(plain(action)))
    return [name for name in names if name in held]


def plays_alike(was: Step, now: Step) -> bool:
    """Whether the same things happened, whatever the running totals, which any earlier change shifts."""
    if was.rolls != now.rolls or len(was.notes) != len(now.notes):
        return False
    pairs = zip(was.notes, now.notes, strict=True)
    return all((old.who, old.tone) == (new.who, new.tone) and old.key in ("", new.key) for old, new in pairs)


def action_of(game: Game[Any, Any], step: Step) -> Action:
    known: tuple[type[Action], ...] = (*game.actions, ChangeRules, EditRules)
    fields = step.fields
    if step.format < FORMAT:
        from feldsher.migrations import campaigns

        known, fields = (*known, campaigns.RulesUpdate), campaigns.fields(game.key, step.verb, fields)
    for action in known:
        if action.verb.name.en == step.verb:
            return msgspec.convert(fields, action)
    raise Refusal(UNKNOWN_ACTION, line=step.line)


def differences(before: World, after: World) -> Iterator[Note]:
    """What a person would see change: the rules, and then each character or thing."""
    if before.rules is not after.rules:
        yield from (Note(None, sentence) for sentence in changes_in_words(before.rules, after.rules))
    overviews = before.overview(), after.overview()
    was, now = map(_by_name, overviews)
    seen_was, seen_now = (_by_name(each.for_players()) for each in overviews)
    for name in (names := was | now):
        if name not in was or name not in now:
            yield _note(name, APPEARS if name in now else VANISHES, (), gm_only=False)
        elif was[name] != now[name]:
            seen = list(_changes(before, after, seen_was[name], seen_now[name]))
            kept_back = [each for each in _changes(before, after, was[name], now[name]) if each not in seen]
            for told, gm_only in ((seen, False), (kept_back, True)):
                yield from (_note(name, sentence, names, gm_only) for sentence in in_sentences(told))


def _by_name(overview: Overview) -> dict[str, Card | Detail]:
    return {card.name: card for card in overview.cards} | {thing.key: thing for thing in overview.things}


def _changes(before: World, after: World, was: Card | Detail, now: Card | Detail) -> Iterator[Text]:
    words = after.game.change_words
    if isinstance(was, Detail) and isinstance(now, Detail):
        yield from of_things(words, was, now)
    elif isinstance(was, Card) and isinstance(now, Card):
        yield from of_cards(words, was, now)
        # A card whose figures are secret has no sheet, and nothing is told of the one behind it.
        if was.sheet != now.sheet and (now.sheet or now.meter or now.boxes) and (was.sheet or was.meter or was.boxes):
            yield from after.sheet_changes(before, was, now)


def _note(name: str, sentence: Text, names: Iterable[str], gm_only: bool) -> Note:
    # A card may name a doctor, an owner or a caster.
    mentions = tuple(named_in(sentence.en, names))
    return Note(name, as_text(sentence), mentions=mentions, gm_only=gm_only, predicate=isinstance(sentence, Predicate))


def leaves(value: object) -> Iterator[object]:
    """The words, numbers and the like that are anywhere in a plain value."""
    if isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from leaves(each)
    else:
        yield value

"""The rule builder: rules, effects, features, spells, tables, weapons and injuries as sentences."""

from typing import Annotated

from anyio.to_thread import run_sync
from litestar import Response
from litestar.params import JSONBody
from msgspec import Meta, Struct, field

from feldsher.core.moments import OCCASIONS
from feldsher.core.sentences.grammar import grammar_of
from feldsher.core.sentences.slots import Piece
from feldsher.core.world import World
from feldsher.dice.ranges import read_ranges
from feldsher.dice.sources import Digital
from feldsher.house_rules import building
from feldsher.house_rules.building import Address, Built, Draft
from feldsher.house_rules.entries import EditRules, displaced, edited
from feldsher.house_rules.entry_words import told
from feldsher.house_rules.sharing import shared_file
from feldsher.odds import trials
from feldsher.play.log.steps import differences
from feldsher.text import Lang, Refusal, Text
from feldsher.web.routes.context import Context
from feldsher.web.routes.declaring import route
from feldsher.web.schemas import Body, Outcome, Short
from feldsher.web.server import odds_jobs
from feldsher.web.views.log import NoteView, note_view
from feldsher.web.views.odds import Drawn
from feldsher.web.views.sentences import ChapterView, EditorView, chapters, grammar_view

STILL_HELD = Text(
    "It is in play now, and will stop working for: {names}.",
    "Сейчас это в игре и перестанет работать. Кого коснётся: {names}.",
)
NO_TRIAL = Text("This cannot be tried on a character.", "Это нельзя опробовать на персонаже.")


class Drafts(Body, kw_only=True):
    """What is being edited, and then whatever is being made for it."""

    drafts: Annotated[list[Draft], Meta(min_length=1, max_length=20)]
    id: Short | None = None


class TrialOrder(Drafts, kw_only=True):
    who: Short
    # By the blanks of the grammar's `trial`.
    scene: dict[str, list[Piece]] = field(default_factory=dict)


class RuleSwitch(Body, kw_only=True):
    key: Short
    on: bool
    id: Short | None = None


class Chosen(Body, kw_only=True):
    keys: Annotated[list[Short], Meta(max_length=700)]


class DraftsView(Struct, kw_only=True):
    words: list[str]
    # The blanks of a trial that bear on it. None of them if it cannot be tried.
    trial: list[str]


@route("GET ~/builder", "page")
def list_entries(context: Context) -> list[ChapterView]:
    """All that the builder can edit, in words"""
    world = context.campaign.world()
    return chapters(world, grammar_of(world.rules, context.lang))


@route("POST ~/builder/open", "page")
def open_entry(context: Context, data: JSONBody[Address]) -> EditorView:
    """One entry as a sentence, or a new one, with the lists to build it from"""
    world = context.campaign.world()
    grammar = grammar_of(world.rules, context.lang)
    return EditorView(grammar=grammar_view(grammar), sentence=building.sentence_at(world, grammar, data))


@route("POST ~/builder/words", "page")
def preview_drafts(context: Context, data: JSONBody[Drafts]) -> DraftsView:
    """What the drafts would say, or what is wrong with them"""
    world, lang = context.campaign.world(), context.lang
    built = building.build(world, data.drafts, lang)
    after = edited(world, built.edits)
    lines = [told(after, each.section, each.key, each.entry, each.name) for each in built.edits if each.entry]
    lines += displaced(world, after, built.edits[0])
    return DraftsView(words=[line.say(lang) for line in lines], trial=_trial_blanks(built))


@route("POST ~/builder/removal", "page")
def preview_removal(context: Context, data: JSONBody[Address]) -> list[str]:
    """What else would change if this were removed, or why it cannot be"""
    world = context.campaign.world()
    [edit] = building.build(world, [Draft(at=data, sentence=None)], context.lang).edits
    after = edited(world, [edit])
    lines = list(displaced(world, after, edit))
    if touched := tuple(dict.fromkeys(note.who for note in differences(world, after) if note.who)):
        lines.append(STILL_HELD.format(names=touched))
    return [line.say(context.lang) for line in lines]


@route("POST ~/builder/odds", "page")
async def odds_of_drafts(context: Context, data: JSONBody[TrialOrder]) -> Drawn:
    """How often it would strike, and what it would do to a character"""
    world, trial = await run_sync(lambda: _trial(context.campaign.world(), data, context.lang))
    return await context.server.odds_pool.ask(context.seat.id, odds_jobs.trial, world, trial, context.lang)


@route("POST ~/builder/trial", "page")
def try_drafts(context: Context, data: JSONBody[TrialOrder]) -> list[NoteView]:
    """Play it once on a copy of a character. Nothing is stored"""
    world, trial = _trial(context.campaign.world(), data, context.lang)
    return [note_view(note, context.lang) for note in trials.play(world, trial, Digital())]


@route("POST ~/builder", "page")
def save_drafts(context: Context, data: JSONBody[Drafts]) -> Outcome:
    """Put the drafts in the rules, as one entry that can be undone"""
    built = building.build(context.campaign.world(), data.drafts, context.lang)
    return context.perform(EditRules(edits=tuple(built.edits)), data.id)


@route("POST ~/builder/switch", "page")
def switch_rule(context: Context, data: JSONBody[RuleSwitch]) -> Outcome:
    """Turn a rule on or off"""
    edit = building.switched(context.campaign.world(), data.key, data.on)
    return context.perform(EditRules(edits=(edit,)), data.id)


@route("POST ~/builder/share", "page", media_type="application/octet-stream")
def share_rules(context: Context, data: JSONBody[Chosen]) -> Response[bytes]:
    """These rules, tables and effects as a file for another table"""
    file = shared_file(context.campaign.world(), data.keys, context.lang)
    return Response(file.encode(), media_type="application/octet-stream")


def _trial_blanks(built: Built) -> list[str]:
    edit = built.edits[0]
    if edit.entry is None or not built.grammar.sections[built.grammar.section_for(edit.section, edit.entry)].trial:
        return []
    if edit.section != "own":
        return ["before", "after"]
    return ["before", "hit"] if OCCASIONS.get(edit.entry["when"], OCCASIONS["day"]).tells else ["before"]


def _trial(world: World, order: TrialOrder, lang: Lang) -> tuple[World, trials.Trial]:
    built = building.build(world, order.drafts, lang)
    after, edit, blanks = edited(world, built.edits), built.edits[0], _trial_blanks(built)
    if not (blanks and edit.entry):
        raise Refusal(NO_TRIAL)
    scene = {name: built.grammar.trial[name].write(order.scene.get(name, ())) for name in blanks}
    result = max(read_ranges(edit.entry["roll"])[0].start, 1) if edit.row is not None else None
    brings = scene.get("hit") or built.grammar.sections[edit.section].trial.format(key=edit.key, result=result)
    commands = (*(scene["before"] or ()), brings, *(scene.get("after") or ()))
    return after, trials.Trial(who=order.who, commands=commands, rule=edit.key if edit.section == "own" else None)

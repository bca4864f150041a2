"""Rules as sentences: nothing is lost on the way there and back, and whatever the lists offer can be saved."""

import random
import re
import tomllib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from feldsher.core.automation.expression_reader import read_expression
from feldsher.core.automation.language import language_of
from feldsher.core.automation.step_reader import Setting, read_step
from feldsher.core.moments import OCCASIONS
from feldsher.core.sentences.grammar import grammar_of
from feldsher.core.sentences.records import FileOnly
from feldsher.core.sentences.slots import ByHand, One, Piece, Several, Typed
from feldsher.dice.ranges import covers
from feldsher.games import game_folder
from feldsher.house_rules.building import Address, Draft, build, sentence_at
from feldsher.house_rules.entries import edited
from feldsher.house_rules.own import in_words
from feldsher.house_rules.rows import with_row
from feldsher.house_rules.rulebook import default_world, house_rules
from feldsher.house_rules.sharing import shared_file
from feldsher.storage.repository import plain
from feldsher.text import Refusal
from feldsher.web.views.sentences import chapters, grammar_view

GAMES = ("dnd5e", "demon")
WINTER = Path(__file__).parents[2] / "docs/examples/hard-winter.toml"
EVOCATIONS, BATTLE_MASTER = WINTER.with_name("evocations.toml"), Path(__file__).parents[1] / "own/battle_master.toml"


def world_with(game, changes=None):
    world = default_world(game)
    return replace(world, rules=house_rules(world.game, changes)) if changes else world


def opened(world, section, key="", row="", lang="ru"):
    at = Address(section=section, key=key, row=row)
    return Draft(at=at, sentence=sentence_at(world, grammar_of(world.rules, lang), at))


def saved(world, *drafts, lang="ru"):
    return edited(world, build(world, drafts, lang).edits)


@pytest.mark.parametrize("game", GAMES)
def test_everything_opens_and_is_saved_as_it_was(game):
    world = world_with(game, tomllib.loads(WINTER.read_text(encoding="utf-8")) if game == "dnd5e" else None)
    grammar = grammar_of(world.rules, "ru")
    addresses = [entry.at for chapter in chapters(world, grammar) for entry in chapter.entries]
    addresses += [Address(section="effects", key=key) for key in world.rules.effects]
    drafts = [Draft(at=at, sentence=sentence_at(world, grammar, at)) for at in addresses]
    assert len(drafts) > 50
    assert plain(saved(world, *drafts).rules) == plain(world.rules)


@pytest.mark.parametrize("game", GAMES)
def test_russian_has_no_english_in_it(game):
    world = default_world(game)
    grammar = grammar_of(world.rules, "ru")
    view = grammar_view(grammar)
    patterns = [each for listed in view.lists for each in listed] + [each.pattern for each in view.sections.values()]
    shown = [words for each in patterns for words in (each.label, each.group, *(step.words for step in each.steps))]
    shown += [step.blank.label for each in patterns for step in each.steps if step.blank]
    shown += [entry.words for chapter in chapters(world, grammar) for entry in chapter.entries]
    assert not [words for words in shown if re.search("[a-z]{2}", words)]
    # The worked rules are all said from the lists.
    assert not [key for key in world.rules.own if "{text}" in repr(opened(world, "own", key))]


def test_a_rule_that_the_lists_cannot_say_is_edited_without_loss():
    rule = {"name": {"en": "Odd", "ru": "Странное"}, "when": "урон", "if": "hp<3 or critical and damage > 1"}
    rule |= {"roll": "спас Мудрости", "dc": "min(hp,5)", "failure": ["temp {level}d4"], "clause": "X1"}
    world = world_with("dnd5e", {"own": {"odd": rule, "last": {"when": "day", "then": ["say Hi"]}}})
    draft = opened(world, "own", "odd")
    draft.sentence.parts["name"][0].value = "Чудное"
    draft.sentence.parts["if_"].append(Piece("wounds > 0"))
    after = plain(saved(world, draft).rules)["own"]
    changed = {"name": {"en": "Odd", "ru": "Чудное"}, "if": "(hp<3 or critical and damage > 1) and wounds > 0"}
    assert after["odd"] == rule | changed
    assert list(after) == list(world.rules.own)


def filled(slot, pattern=None):
    """A blank as it starts, with whatever is left to the GM filled in."""
    if isinstance(slot, Several):
        return filled(slot.each, pattern) if pattern or slot.start() else []
    if isinstance(slot, One):
        pattern = pattern or next(iter(slot.patterns.values()))
        return [Piece(pattern.key, {name: filled(each) for name, each in pattern.slots.items()})]
    return [Piece(slot.usual or "Слово") if isinstance(slot, Typed) else Piece("")]


def offered(slot):
    return [each for each in getattr(slot, "each", slot).patterns.values() if not isinstance(each, ByHand | FileOnly)]


def moment_for(rules, name, written):
    """The first that suits this condition or step."""
    for key, occasion in OCCASIONS.items():
        with suppress(Refusal):
            setting = Setting((occasion,), after_a_roll=True)
            if name == "if_":
                read_expression(rules, written, setting.names)
            elif name == "failure":
                read_step(rules, written[0], setting)
            if key not in language_of(rules).lacks:
                return key
    raise AssertionError(written)


@pytest.mark.parametrize("game", GAMES)
def test_whatever_the_lists_offer_makes_a_rule_that_reads_back(game):
    world = world_with(game, {"tables": {"t": {"dice": "1", "rows": [{"roll": 1}]}}})
    grammar = grammar_of(world.rules, "ru")
    rule, effect = grammar.sections["own"].record, grammar.sections["effects"].record
    rolled = offered(rule.slots["does"])[0]
    made = {"own": [], "effects": []}
    for name, slot in {**rule.slots, **rolled.slots}.items():
        for pattern in offered(slot) if name in ("when", "if_", "cost", "roll", "dc", "failure") else ():
            piece = filled(One(slot.label, [rule]))[0]
            piece.parts["when"] = [Piece(moment_for(world.rules, name, slot.write(filled(slot, pattern))))]
            (piece if name in rule.slots else piece.parts["does"][0]).parts[name] = filled(slot, pattern)
            made["own"].append(piece)
    for name in ("lasts", "changes"):
        for pattern in (each for each in offered(effect.slots[name]) if each.key != "rules[]"):
            made["effects"].append(filled(One(effect.label, [effect]))[0])
            made["effects"][-1].parts[name] = filled(effect.slots[name], pattern)
    for section in {"features", "spells"} & grammar.sections.keys():
        record = grammar.sections[section].record
        changes, made[section] = record.slots["changes"], []
        for pattern in (each for each in offered(changes) if each.key != "rules[]"):
            made[section].append(filled(One(record.label, [record]))[0])
            save = (
                [] if section == "features" or pattern.key == "save" else filled(changes, changes.each.patterns["save"])
            )
            made[section][-1].parts["changes"] = [*filled(changes, pattern), *save]
            if pattern.key.startswith("at_random"):
                made[section][-1].parts["changes"] += filled(changes, changes.each.patterns["variants[]"]) * 2
    for section, pieces in made.items():
        record = grammar.sections[section].record
        written = {f"k{number}": record.write(piece) for number, piece in enumerate(pieces)}
        assert [record.write(record.read(each)) for each in written.values()] == list(written.values())
        for start in range(0, len(written), 90):
            some = dict(list(written.items())[start : start + 90])
            house_rules(world.game, {grammar.sections[section].part: some}, world.rules)


def test_every_shipped_spell_could_be_a_tables_own():
    world = default_world("dnd5e")
    record = grammar_of(world.rules, "ru").sections["spells"].record
    for file in (game_folder("dnd5e") / "library").glob("level-*.toml"):
        for key, spell in tomllib.loads(file.read_text(encoding="utf-8")).items():
            written = record.write(record.read(spell := {**spell, "name": key}))
            assert in_text(written) == in_text(spell)


def in_text(value):
    """A sentence does not tell 12 from "12"."""
    if isinstance(value, dict):
        return {key: in_text(each) for key, each in value.items()}
    return list(map(in_text, value)) if isinstance(value, list) else str(value)


@pytest.mark.parametrize(("game", "file"), [("dnd5e", BATTLE_MASTER), ("demon", EVOCATIONS)])
def test_the_lists_say_all_of_a_battle_master_and_of_the_evocations(game, file):
    written = tomllib.loads(file.read_text(encoding="utf-8"))
    world = world_with(game, written)
    listed = [
        each for chapter in chapters(world, grammar_of(world.rules, "ru")) for each in chapter.entries if each.own
    ]
    assert sorted(each.at.key for each in listed) == sorted(key for section in written.values() for key in section)
    assert not [each.words for each in listed if re.search("[a-z]{2}", each.words)]
    drafts = [opened(world, each.at.section, each.at.key) for each in listed]
    assert not re.search("{text}|'kept'", repr(drafts))
    assert plain(saved(world, *drafts).rules) == plain(world.rules)


def test_a_manoeuvre_and_a_spell_are_shared_with_what_they_need():
    written = tomllib.loads(BATTLE_MASTER.read_text(encoding="utf-8"))
    written["effects"] |= {"frost": {"speed": -10}, "shiver": {"ac": -1}}
    written["spells"] = {"rime": {"level": 1, "effects": ["frost"], "variants": [{"then": ["effect shiver"]}]}}
    file = tomllib.loads(shared_file(world_with("dnd5e", written), ["trip-attack", "rime"], "en"))
    assert file["effects"].keys() == {"trip-attack", "superiority-dice", "frost", "shiver"}
    assert world_with("dnd5e", file).rules.spells["rime"].effects == ("frost",)


def test_a_new_effect_is_made_with_its_rule_and_cannot_be_removed_from_under_it():
    world = default_world("demon")
    rule, effect = opened(world, "own"), opened(world, "effects")
    effect.ref = "+1"
    rule.sentence.parts["name"][0].value, effect.sentence.parts["name"][0].value = "Ломка", "Холодный пот"
    command = Piece("effect {key}{details}", {"key": [Piece("+1")]})
    rule.sentence.parts["does"][0].parts["failure"] = [command]
    after = saved(world, rule, effect)
    assert after.rules.own["ломка"].failure == ("effect холодный-пот",)
    with pytest.raises(Refusal, match="“Ломка” cannot do without this"):
        saved(after, Draft(at=Address(section="effects", key="холодный-пот"), sentence=None))
    with pytest.raises(Refusal, match="There is already a “Ломка”"):
        saved(after, rule, effect)


def test_a_changed_row_leaves_every_result_with_exactly_one():
    rng, rows = random.Random(1), plain(default_world("dnd5e").rules.injuries["fire"])
    for number in range(150):
        low = rng.randint(1, 24)
        new = {"name": str(number), "roll": rng.choice([str(low), f"{low}-{low + 2}", f"{low}, {low + 5}", "21+"])}
        old = rng.choice([None, rng.randrange(len(rows))])
        new = None if old is not None and len(rows) > 5 and rng.random() < 0.3 else new
        after = with_row(rows, old, new)
        for result in range(1, 40):
            [was], [now] = ([row for row in each if covers(row["roll"], result)] for each in (rows, after))
            if new and covers(new["roll"], result):
                assert now["name"] == new["name"]
            elif old is None or was is not rows[old]:
                assert now["name"] == was["name"]
        rows = after


@pytest.mark.parametrize(
    ("part", "piece", "said"),
    [
        ("does", Piece("then"), "добавьте бросок или последствие"),
        ("if_", Piece("critical"), "только в такие моменты: «получив урон»"),
        ("when", Piece("ends {effect}"), "Заполните поле «эффект»"),
        ("when", Piece("never"), "Выберите заново"),
    ],
)
def test_a_mistake_is_told_without_the_keys_of_a_file(part, piece, said):
    world = default_world("dnd5e")
    draft = opened(world, "own", "festering")
    draft.sentence.parts[part] = [piece]
    with pytest.raises(Refusal) as refused:
        saved(world, draft)
    assert said in refused.value.say("ru")
    assert not re.search("[a-z]", refused.value.say("ru"))


def test_rules_with_no_effects_yet_can_be_built_on():
    """As a campaign of the first release has them."""
    world = default_world("dnd5e")
    bare = {kind: [{"roll": "1+", "name": "Scar"}] for kind in world.rules.injuries}
    lacking = dict.fromkeys(("effects", "own", "tables", "classes", "weapons"), False)
    world = world_with("dnd5e", {**lacking, "injuries": bare})
    sections = grammar_view(grammar_of(world.rules, "ru")).sections
    assert sections.keys() == {"own", "effects", "tables", "features", "spells", "injuries"}
    draft = opened(world, "own")
    draft.sentence.parts["name"][0].value = "Первое"
    assert list(saved(world, draft).rules.own) == ["первое"]


def test_what_has_no_phrase_of_its_own_is_still_put_in_words():
    rule = {"when": "day", "if": "(hp > 1 and wounds > 0 and level > 1) + 1", "then": ["set --wounds {wounds - 2}"]}
    words = in_words(world_with("dnd5e", {"own": {"odd": rule}}), "own", "odd").words.en
    assert words == "Every day, if (hp > 1 and has wounds and level > 1) + 1: wounds become (wounds − 2)."


def test_a_rule_typed_in_russian_opens_in_the_lists_and_keeps_its_spelling_where_it_is_not_changed():
    rule = {"when": "каждый день", "if": "раны>0 и не есть('ярость')", "roll": "спас Мудрости", "dc": "10+2*раны"}
    rule |= {"failure": ["эффект отравление длится 2ч", "урон {раны} огонь крит"]}
    world = world_with("dnd5e", {"own": {"odd": rule}})
    draft = opened(world, "own", "odd")
    assert "{text}" not in repr(draft)
    assert plain(saved(world, draft).rules)["own"]["odd"] == rule
    draft.sentence.parts["does"][0].parts["failure"][1].parts["details"] = []
    draft.sentence.parts["if_"].pop()
    changed = {"if": "wounds > 0", "failure": [rule["failure"][0], "hit {wounds} fire"]}
    assert plain(saved(world, draft).rules)["own"]["odd"] == rule | changed


def test_damage_that_is_reduced_is_one_choice_and_reads_so():
    world = world_with("dnd5e", {"own": {"plate": {"when": "перед уроном", "then": ["взамен урон {урон-3}"]}}})
    assert in_words(world, "own", "plate").words.ru == "Перед получением урона: урон уменьшается на 3."
    draft = opened(world, "own", "plate")
    draft.sentence.parts["does"][0].parts["then"][0].parts["amount"] = [Piece("5")]
    assert saved(world, draft).rules.own["plate"].then == ("instead damage {damage - 5}",)

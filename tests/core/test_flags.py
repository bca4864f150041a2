"""Every flag reads alike, and does something."""

import pytest
from tables import Table

from feldsher.core.automation.step_reader import Setting, read_step
from feldsher.core.commands import fields_of
from feldsher.core.field_types import SWITCH, Number
from feldsher.core.parsing.line import build, parse, split
from feldsher.dice.base import NoDice
from feldsher.games import load_game
from feldsher.play import catalog
from feldsher.storage.store import Store
from feldsher.text import Refusal


@pytest.fixture(scope="module")
def campaigns():
    return {system: catalog.create_demo(Store(), "demo", system, "en") for system in ("dnd5e", "demon")}


@pytest.mark.parametrize(
    ("system", "typed", "meant"),
    [
        ("dnd5e", "add orc ac 13 hp 7 monster", "add orc --hp 7 --monster --ac 13"),
        ("dnd5e", "добавить орк кд 13 хиты 7 монстр", "add орк --hp 7 --monster --ac 13"),
        ("dnd5e", "add Old Speed --monster --hp 3", 'add "Old Speed" --hp 3 --monster'),
        ("dnd5e", "add Old Speed monster hp 3", 'add "Old Speed" --hp 3 --monster'),
        ("dnd5e", "add --monster --hp 3 Old Level", 'add "Old Level" --hp 3 --monster'),
        ("dnd5e", "add Old Speed speed 20 monster hp 3", 'add "Old Speed" --hp 3 --speed 20 --monster'),
        ("dnd5e", 'add "orc ac 13" hp 7 monster', 'add "orc ac 13" --hp 7 --monster'),
        ("dnd5e", "add Mad Max hp 7 monster", 'add "Mad Max" --hp 7 --monster'),
        ("dnd5e", "add orc max hp 13 monster", "add orc --max-hp 13 --monster"),
        ("dnd5e", "добавить орк макс хиты 13 монстр", "add орк --max-hp 13 --monster"),
        ("dnd5e", "add orc hit die d8 level 2", "add orc --level 2 --hit-die d8"),
        ("dnd5e", "add crazy hit die monster", 'add "crazy hit die" --monster'),
        ("dnd5e", "injure Bor fire name Bad days pain 12", 'injure Bor fire --name "Bad days" --pain 12'),
        ("demon", "добавить Ян постоянная вера 4", "add Ян --faith-rating 4"),
        ("demon", "add thug willpower rating 7", "add thug --willpower-rating 7"),
        ("demon", "задать Vic осложнение пьяная драка леталки 1", 'set Vic --lethal 1 --complication "пьяная драка"'),
        ("demon", "задать Vic осложнение остался без брони", 'set Vic --complication "остался без брони"'),
        ("dnd5e", "set Bor con save", "set Bor --con-save"),
        ("dnd5e", "set Bor --no-temp-hp", "set Bor --temp-hp 0"),
        ("dnd5e", "note 2 + 2 is 1d4 * 2", 'note "2 + 2 is 1d4 * 2"'),
        ("demon", "add thug wits 3 brawl 2", "add thug --wits 3 --brawl 2"),
        ("demon", "добавить Ян сила 3 сила воли 7", "add Ян --strength 3 --willpower-rating 7"),
        ("demon", "set Az torment points 3", "set Az --torment-points 3"),
        ("demon", "задать Vic без-брони", "set Vic --armour 0"),
        ("demon", "item Old knife kind junk", 'item "Old knife" --kind junk'),
        ("demon", "item Old knife --kind junk", 'item "Old knife" --kind junk'),
        ("demon", "item Some kind thing --kind junk", 'item "Some kind thing" --kind junk'),
    ],
)
def test_a_flag_ends_a_name_only_with_its_value(campaigns, system, typed, meant):
    campaign = campaigns[system]
    command = campaign.read(split(typed)).command
    assert command.spell("en") == meant
    assert campaign.read(split(command.spell("ru", campaign.world()))).command == command


@pytest.mark.parametrize("system", ["dnd5e", "demon"])
def test_every_number_on_a_sheet_reads_alike(campaigns, system):
    add = next(action for action in load_game(system).actions if action.verb.name.en == "add")
    world = campaigns[system].world()
    for field in (field for field in fields_of(add) if isinstance(field.kind, Number)):
        for word in field.spellings():
            read = parse(add, ["old", word, "3"], world).command
            assert (read.name, getattr(read, field.key)) == ("old", 3)
            assert parse(add, ["Old", word, "--hidden"], world).command.name == f"Old {word}"


def test_a_flag_that_no_rule_can_take_stays_in_a_rules_words(campaigns):
    read = read_step(campaigns["dnd5e"].world().rules, "травма огонь название Неверная оценка", Setting())
    assert read.action.name == "Неверная оценка"


@pytest.mark.parametrize(
    ("system", "pool", "label"),
    [
        ("dnd5e", "1d6", "half damage"),
        ("dnd5e", "1d6", "урон +1"),
        ("demon", "6", "выживание"),
        ("demon", "wits", "проверка на выносливость"),
    ],
)
def test_a_doubt_that_refuses_a_typed_line_does_not_break_a_rule(campaigns, system, pool, label):
    with pytest.raises(Refusal):
        campaigns[system].read(split(f"roll {pool} {label}"))
    assert read_step(campaigns[system].world().rules, f"roll {pool} {label}", Setting()).action.label == label


@pytest.mark.parametrize("line", ["roll 5 brawl by Vic", "бросок 5 сл7", "бросок 5 против 7", "roll wits vs 8 by Vic"])
def test_part_of_a_pool_or_its_difficulty_is_never_a_label(campaigns, line):
    with pytest.raises(Refusal, match="only be a label"):
        campaigns["demon"].read(split(line))


def test_a_russian_line_names_in_russian_what_a_list_would_not_offer(campaigns):
    command = campaigns["dnd5e"].read(split("hit Bor 5 fire --using rage")).command
    assert command.spell("ru", campaigns["dnd5e"].world()).lower().endswith("учитывая ярость")


SAMPLES = {"kind": "demon", "form": "apocalyptic", "ability": "law=1", "no_ability": "occult", "wounded": "5m"}
SAMPLES |= {"complication": "limp", "owner": "Doc", "always": "grit", "never": "grit", "ask": "nerve"}
CHOICES = {key: {"when": "damage", "ask": True, "then": ["say ouch"]} for key in ("grit", "nerve")}


@pytest.mark.parametrize("start", ["set Vic", "item Betsy", "item Winch"])
def test_every_flag_that_edits_a_demon_sheet_or_thing_changes_it(start):
    verb, name = start.split()
    t = Table("demon", "add Doc", "add Vic --kind thrall --armour 1 --ability occult=2", rules={"own": CHOICES})
    for line in (
        "set Vic --lethal 2 --never nerve",
        "admit Vic --doctor Doc --care home",
        "item Betsy --kind sawn-off --owner Vic",
        "item Winch --kind winch --owner Vic",
        "add Az --kind demon --forge 1 --crafts 1",
    ):
        t(line)
    t("enhance Az Betsy", 9, 9, 9)
    # A kind makes a new thing, only a gun has shells, and only an unlisted kind is the GM's to call mechanical.
    skipped = {"Betsy": "kind mechanical", "Winch": "kind shells recoil no_enhancement", "Vic": ""}[name].split()
    action = next(action for action in load_game("demon").actions if action.verb.name.en == verb)
    for field in (field for field in fields_of(action) if not field.positional and field.key not in skipped):
        flag, also = f"--{field.name.en}", " --kind demon" if field.key == "form" else ""
        forms = [
            flag if field.kind is SWITCH else f"{flag} {SAMPLES.get(field.key, 1 if field.key != 'armour' else 2)}"
        ]
        if field.negatable or (verb == "set" and isinstance(field.kind, Number)):
            forms.append(f"--no-{field.name.en}")
        if field.key == "recoil":
            forms.reverse()
        for form in forms:
            before = t.campaign.show()
            t(f"{start} {form}{also}")
            assert t.campaign.show() != before, form
        for _ in forms:
            t("undo")


def test_a_thing_can_lose_its_owner():
    t = Table("demon", "add Gun", "item Betsy --kind sawn-off --owner Gun")
    t("предмет Betsy ничей")
    assert t.campaign.show()["items"][0]["owner"] is None
    t("undo")
    assert t.campaign.show()["items"][0]["owner"] == "Gun"


@pytest.mark.parametrize(("left", "owner"), [([], None), (["Gun"], "Gun"), (["Doc"], "Doc")])
def test_a_things_form_gives_it_the_owner_that_is_left_in_the_box(campaigns, left, owner):
    world = campaigns["demon"].world()
    (form,) = (each for each in world.overview().things[0].shortcuts if each.label.en == "Change")
    sent = {key: [value] for key, value in form.given.items()} | {"owner": left}
    assert build(form.action, sent, world).command.apply(NoDice(), world).state.items[0].owner == owner


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("item Winch", "what to change"),
        ("item Winch --recoil", "not a gun"),
        ("set Vic --wounded 5m", "no wounds"),
        ("set Vic --no-ability occult", "no ability"),
        ("set Vic --no-hidden=no", "does not take"),
        ("set Ghost --bank 2", "dead"),
    ],
)
def test_a_flag_that_could_change_nothing_is_refused(line, saying):
    Table("demon", "add Vic", "add Ghost", "set Ghost --dead", "item Winch --kind winch").refuses(line, saying=saying)

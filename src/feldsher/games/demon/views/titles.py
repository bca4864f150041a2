"""A sentence for each action. A name stays in the nominative, so whoever is acted on follows a colon."""

from feldsher.core import shared_wording as shared
from feldsher.core.automation import calling
from feldsher.core.commands import Action
from feldsher.core.effects.definitions import name_of
from feldsher.core.field_types import AMOUNT
from feldsher.core.telling import Scene, Title, term_of, with_aside
from feldsher.games.demon.actions import attacks, care, clock, effects, fight, first_aid, importing, order, party
from feldsher.games.demon.actions.traits import traits_in
from feldsher.games.demon.model.terms import FORMS, ROLLED_TRAITS
from feldsher.games.demon.model.words import MODES
from feldsher.text import Text, joined

STRANGER = Text("Someone", "Некто")
ATTACKS = Text("{name} attacks", "{name} атакует")
ATTACKS_WHOM = Text("{name} attacks {target}", "{name} атакует: {target}")
SHOOTS = Text("{name} shoots", "{name} стреляет")
SHOOTS_WHOM = Text("{name} shoots at {target}", "{name} стреляет: {target}")
AIDS = Text("{medic} gives first aid to {patient}", "{medic} оказывает первую помощь: {patient}")
AIDED = Text("{patient} is given first aid", "{patient} получает первую помощь")
FORM = Text("{name} takes the {form}", "{name} меняет облик: {form}")
TIME_IN_CARE = Text("Waiting for the discharge", "Ожидание выписки")
DICE = Text("{count:die|dice}", "{count:кость|кости|костей}")


def _strike(alone: Text, aimed: Text, name: str | int, target: str | int, how: list[Text]) -> Text:
    """A side that has no sheet is only a number."""
    words = aimed if isinstance(target, str) else alone
    return with_aside(words.format(name=name if isinstance(name, str) else STRANGER, target=target), how)


def _weapon(key: str, scene: Scene) -> Text:
    return name_of(scene.rules.item_kinds, key)


def _attack(action: attacks.Attack, scene: Scene) -> Text:
    return _strike(ATTACKS, ATTACKS_WHOM, action.attacker, action.target, [_weapon(action.with_, scene)])


def _shoot(action: attacks.Shoot, scene: Scene) -> Text:
    chosen = {"both-barrels": action.both_barrels, "burst": action.burst, "full-auto": action.full_auto}
    how = [_weapon(action.with_, scene), *(MODES[mode] for mode, on in chosen.items() if on)]
    return _strike(SHOOTS, SHOOTS_WHOM, action.shooter, action.target, how)


def _first_aid(action: first_aid.FirstAid, scene: Scene) -> Text:
    return (AIDS if isinstance(action.medic, str) else AIDED).format(medic=action.medic, patient=action.patient)


def _roll(action: fight.RollPool, scene: Scene) -> Text:
    traits, added = traits_in(action.pool)
    if traits:
        pool = joined([*(term_of(ROLLED_TRAITS, key) for key in traits), *([str(added)] if added > 0 else [])], " + ")
        pool = joined([pool, str(-added)], " − ") if added < 0 else pool
    else:
        pool = DICE.format(count=int(action.pool)) if action.pool.isdecimal() else AMOUNT.in_words(action.pool)
    return shared.roll(action.by, pool, action.label)


def _until_discharge(action: clock.UntilDischarge, scene: Scene) -> Text:
    return next(iter(scene.kept_for_the_title(None)), TIME_IN_CARE)


TITLES: dict[type[Action], Title] = {
    **shared.TITLES,
    calling.Apply: shared.applied,
    fight.RollPool: _roll,
    fight.Hit: Text("{name} takes damage", "{name} получает урон"),
    fight.Form: lambda action, scene: FORM.format(name=action.name, form=term_of(FORMS, action.form)),
    fight.Enhance: Text("{caster} enhances {item}", "{caster} улучшает предмет: {item}"),
    attacks.Attack: _attack,
    attacks.Shoot: _shoot,
    attacks.Reload: Text("{item} is reloaded", "Перезарядка: {item}"),
    order.TurnOrder: shared.order,
    order.Initiative: Text("{name} takes a place in the order of turns", "{name} вступает в бой"),
    order.Next: shared.next_turn,
    first_aid.FirstAid: _first_aid,
    first_aid.Spend: Text("What first aid does for {patient}", "Итог первой помощи: {patient}"),
    first_aid.Mishap: Text("The medic's mistake harms {patient}", "Врачебная ошибка: {patient}"),
    care.Strain: Text("{name} is under strain", "{name} переносит нагрузку"),
    care.Admit: Text("{patient} is admitted", "{patient} начинает лечение"),
    care.SpecialCare: Text("{patient} gets special care", "{patient} получает особый уход"),
    care.Discharge: Text("{patient} is discharged", "{patient} выписывается"),
    care.ChangeDoctor: Text("{patient} has a new doctor", "{patient} меняет врача"),
    care.Heal: Text("{name} is healed", "{name} исцеляется"),
    care.Faith: Text("{name} heals with Faith", "{name} лечится Верой"),
    effects.Effect: shared.effect,
    effects.Keep: Text("{patient} keeps a complication", "{patient} остаётся с осложнением"),
    effects.Lift: Text(
        "{patient} is rid of an effect or a complication", "{patient} избавляется от эффекта или осложнения"
    ),
    clock.Round: Text("A round passes", "Проходит раунд"),
    clock.Wait: shared.wait,
    clock.UntilDischarge: _until_discharge,
    clock.EndScene: Text("The scene ends", "Сцена окончена"),
    party.Add: lambda action, scene: shared.arrival(action.name, action.count),
    party.Set: shared.SHEET_CHANGED,
    party.Revive: shared.REVIVED,
    party.NoteItem: Text("A thing is noted: {name}", "Записан предмет: {name}"),
    importing.Import: shared.SHEETS_LOADED,
}

"""An action that waits for real dice or for a choice, and the dice that it is played with.

Nothing is suspended meanwhile: after each answer the action is played again from its start, on the game as it then is.
"""

from collections import Counter
from contextlib import suppress
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import replace

from feldsher.core.actions.renaming import renamed, with_names
from feldsher.core.commands import Action
from feldsher.core.options import ASK, Options
from feldsher.core.party import Party
from feldsher.dice.asking import ALL_DIGITAL, DiceWanted, read_answer, read_reply
from feldsher.dice.choices import Answer
from feldsher.dice.record import Note
from feldsher.dice.rolls import Roll, Want
from feldsher.dice.sources import Digital, Given, Source, WrongDice
from feldsher.play.log.steps import names_in
from feldsher.play.permissions import Viewer
from feldsher.text import Refusal, Text, joined

ROLL_STANDS = Text(
    "This has already been rolled for you, and the roll stands: {want}. Let Feldsher roll: it will be the same.",
    "Этот бросок за вас уже сделан, и он остаётся в силе: {want}. Доверьте его Фельдшеру — выпадет то же самое.",
)
FELL_SHORT = Text(
    "The dice given did not cover every roll. Those that fit stand, and the rest were rolled afresh.",
    "Указанных костей хватило не на все броски. Подошедшие остаются в силе, остальные брошены отдельно.",
)
LEFT_OVER = Text("Some of the dice given were not needed.", "Часть указанных костей не понадобилась.")
SECOND_DIE = Text("second die", "вторая кость")

# In place of a player's sender: the GM is asked for the real dice of a hero who has no player to ask.
THE_GM = "gm"

# The faces of digital rolls, by each roll's key. See `PendingDice`.
Rolled = dict[str, tuple[int, ...]]


class Pending(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """All that is needed to go on with an action, in any process and after any restart."""

    id: str
    # A `Command`. Its class is known only from its game, so `waiting` stores that beside it.
    command: Any
    options: Options
    remarks: tuple[Text, ...] = ()
    # Who sent it, as in `flow.Sender`.
    viewer: Viewer
    sender: str | None
    key: str | None
    # Whether the sender is asked for every roll that they may make, and who else is asked: a sender for each character.
    asks_sender: bool = False
    players: dict[str, str] = {}
    # The same for choices, unless nobody can be asked. One that is no player's goes to the GM.
    choosers: dict[str, str] | None = None
    # See `visibility.unseen_rollers`.
    unseen: frozenset[str] = frozenset()
    # By the roll's key and the words that asked for it.
    answers: dict[str, str] = {}
    rolled: Rolled = {}
    # What is now wanted and its key, what led up to it, how many have been asked for, and the newest entry then.
    wanted: tuple[str, Want] | None = None
    notes: tuple[Note, ...] = ()
    step: int = 0
    at: int = 0
    # Who each name in it stands for, and those whom its command names who have left since. See `following`.
    identities: dict[str, str] = {}
    lost: tuple[str, ...] = ()
    # True once a player has seen a roll of it meet a secret. It can then be finished, but not given up.
    stands: bool = False

    @property
    def want(self) -> Want:
        assert self.wanted
        return self.wanted[1]

    @property
    def waits_for_another(self) -> bool:
        """Whether a player sent it and another player is asked for the roll, as a target is for their soak.

        Or else it waits for anyone else's choice.
        """
        if self.want.question:
            return not self.may_choose(self.want)
        return not self.viewer.gm and self.player_for(self.want) not in (None, self.sender)

    @property
    def open_to_the_gm(self) -> bool:
        """Whether it is a player's action in which the GM may answer for whoever is asked."""
        return self.waits_for_another or self.stands or bool(self.want.question and not self.viewer.gm)

    @property
    def left_to_the_gm(self) -> bool:
        """Whether the GM is asked for the roll, and no player is."""
        return self.player_for(self.want) == THE_GM

    def following(self, state: Party[Any]) -> "Pending | None":
        """With everyone under the name that they have now. None while the character whose action it is has left."""
        identities, viewer = state.identities(), self.viewer
        then, now = self.identities or identities, {identity: name for name, identity in identities.items()}
        names = {name: now[each] for name, each in then.items() if each in now}
        if viewer.character is not None:
            if viewer.character in then and viewer.character not in names:
                return None
            viewer = replace(viewer, character=names.get(viewer.character, viewer.character))
        # To a player, someone who has since been hidden has left.
        known = {old: new for old, new in names.items() if viewer.gm or new not in state.secrets()}
        command, lost, wanted = self.command, self.lost, self.wanted
        if isinstance(command, Action):
            lost = (*lost, *names_in(command, [name for name in then if name not in known and name not in lost]))
            if changed := {old: new for old, new in known.items() if old != new}:
                command = with_names(command, changed, renamed(state, {new: old for old, new in changed.items()}))
        if wanted and wanted[1].who in known:
            who, question = known[wanted[1].who], wanted[1].question
            wanted = wanted[0], replace(wanted[1], who=who, question=question and replace(question, who=who))
        return replace(
            self,
            command=command,
            viewer=viewer,
            players={known[name]: sender for name, sender in self.players.items() if name in known},
            choosers=self.choosers and {known[name]: each for name, each in self.choosers.items() if name in known},
            unseen=state.secrets() | {names[name] for name in self.unseen if name in names},
            wanted=wanted,
            identities=identities,
            lost=lost,
        )

    def may_roll(self, want: Want) -> bool:
        """Whether the sender's dice may decide this roll. A player's decide their own, and those that are nobody's."""
        return self.viewer.gm or (want.who in (self.viewer.character, None) and self.is_seen(want))

    def may_choose(self, want: Want) -> bool:
        return self.viewer.gm or (want.who is not None and want.who == self.viewer.character)

    def player_for(self, want: Want) -> str | None:
        """The player who is asked for this roll or choice, whoever sent the action."""
        asked = (self.choosers or {}) if want.question else self.players
        return asked.get(want.who) if want.who and self.is_seen(want) else None

    def is_seen(self, want: Want) -> bool:
        return self.unseen.isdisjoint((want.who, want.subject.owner, want.subject.patient))

    def answered(self, answer: str, by_sender: bool = True) -> "Pending":
        """With the wanted roll answered. Raises `WrongDice` for what cannot come up, or refuses if the roll is held.

        An empty answer has it rolled digitally. So does `*`, with all the rest that this person would be asked for.
        A choice takes one of `asking.replies`.
        """
        assert self.wanted
        (key, want), answer, pending = self.wanted, answer.strip(), self
        if want.question:
            read_reply(want, answer)
        elif answer == ALL_DIGITAL:
            done = self.players.keys() if by_sender and self.viewer.gm else {want.who or self.viewer.character}
            others = {name: each for name, each in self.players.items() if name not in done}
            answer, pending = "", replace(self, asks_sender=self.asks_sender and not by_sender, players=others)
        elif answer:
            if key in self.rolled and not self.viewer.gm:
                raise Refusal(ROLL_STANDS, want=want)
            read_answer(want, answer)
        return replace(pending, answers=self.answers | {_question(key, want): answer})


class PendingDice(Source):
    """The dice for one playing of a pending action.

    A roll's key is whose it is, what it is for, its day, its die and how many such came before it. So an answer or a
    digital roll stays with its roll when others come or go. A roll is asked for again if its size or difficulty has
    changed, but a d20 that gains or loses advantage keeps its face, as in an amendment. One in `rolled` keeps its
    faces, and gains more if it has grown. No player's real dice replace it.

    In a player's action `against_a_secret`, which rolls follow the first is itself a secret. So from then on no typed
    face is refused: those left over are ignored, and a roll that they do not fit is made as if none had been typed.
    The same holds from the first roll if that is not the `foreseen` one, which it would be with no secret.
    """

    def __init__(self, pending: Pending, rolled: Rolled, against_a_secret: bool, foreseen: Want | None) -> None:
        options = pending.options
        self.rolled = dict(rolled)
        # Of every roll so far. The last is that of a roll that is wanted, unless a choice is `asked`.
        self.keys: list[str] = []
        self.asked: str | None = None
        self._pending, self._counts, self._digital = pending, Counter[str](), Digital(options.seed)
        self._typed = None if options.dice in (None, ASK) else cast(Given, options.source())
        self._against_a_secret, self._foreseen = against_a_secret, foreseen
        self.met_a_secret = False

    def roll(self, want: Want) -> Roll:
        return self._roll(self._key(want), want)

    def answer(self, want: Want, chosen: int | None) -> Answer | None:
        pending, key = self._pending, self._key(want, rolled=False)
        if (said := pending.answers.get(key)) is not None:
            with suppress(WrongDice):  # that slot has been spent meanwhile
                return read_reply(want, said)
        answer = super().answer(want, chosen if pending.may_choose(want) else None)
        if answer or pending.choosers is None:
            return answer
        self.asked = key
        raise DiceWanted(want)

    def _roll(self, key: str, want: Want) -> Roll:
        pending = self._pending
        if self._against_a_secret and (len(self.keys) > 1 or want != self._foreseen):
            self.met_a_secret = True
        begun: tuple[int, ...] = ()
        if self._typed and pending.may_roll(want):
            try:
                if key in self.rolled:
                    raise Refusal(ROLL_STANDS, want=want, who=want.who)
                return self._typed.roll(want)
            except Refusal:
                if not self.met_a_secret:
                    raise
                begun, self._typed, self.remarks = tuple(self._typed.latest), None, (FELL_SHORT,)
        asked = next((each for each in _with_any_edge(want) if _question(key, each) in pending.answers), want)
        answer = pending.answers.get(_question(key, asked))
        if answer and (pending.viewer.gm or key not in self.rolled):
            roll = read_answer(asked, answer)
            return roll if asked is want else self._with_edge(key, want, roll)
        if answer is None and (pending.player_for(want) or (pending.asks_sender and pending.may_roll(want))):
            raise DiceWanted(want)
        # A face is drawn even where one is kept, so that a seed gives the same rolls however often it is played again.
        kept, die = iter(self.rolled.get(key, begun)), Want(want.who, want.why, 1, want.sides)
        roll = want.rolled(lambda: next(kept, self._digital.roll(die).result))
        self.rolled[key] = (*roll.faces, *kept)
        return roll

    def _with_edge(self, key: str, want: Want, made: Roll) -> Roll:
        faces = made.faces or (made.result,)
        if len(faces) < want.count:
            self.keys.append(f"{key} again")
            # Unlabelled, it would read like the first, or like the next attack of a multiattack.
            label = joined([each for each in (want.subject.label, SECOND_DIE) if each], ", ")
            second = replace(want, count=1, edge=0, subject=replace(want.subject, label=label))
            faces += (self._roll(self.keys[-1], second).result,)
        return Given(faces).roll(want)

    def finish(self) -> None:
        try:
            if self._typed:
                self._typed.finish()
        except WrongDice:
            if not self._against_a_secret:
                raise
            self.remarks = (LEFT_OVER,)

    def _key(self, want: Want, rolled: bool = True) -> str:
        who, owner = (self._pending.identities.get(name or "", name) for name in (want.who, want.subject.owner))
        kind = repr((who, owner, want.why.key, want.day, want.sides))
        self._counts[kind] += 1
        key = f"{kind} {self._counts[kind]}"
        if rolled:
            self.keys.append(key)
        return key


def _with_any_edge(want: Want) -> list[Want]:
    """This roll, and then, if it is a d20, the same as it may have been asked for before the game moved on."""
    if want.sides != 20 or want.modifiers or want.count != 1 + abs(want.edge):
        return [want]
    return [want, *(replace(want, count=1 + abs(edge), edge=edge) for edge in (0, 1, -1) if edge != want.edge)]


def _question(key: str, want: Want) -> str:
    if want.question:
        return key
    nameless = replace(want, who=None, subject=replace(want.subject, patient=None))
    return f"{key} {nameless.say('en')}"

"""Real dice, one roll at a time, in the words that players call out."""

import re

from feldsher.dice.choices import NO, REPLIES, Answer, Question
from feldsher.dice.record import Note
from feldsher.dice.rolls import Roll, Want
from feldsher.dice.sources import Given, WrongDice
from feldsher.text import Refusal, Term, Text, fold
from feldsher.text.spelling import excerpt

ALL_DIGITAL = "*"

# Compiled when first used, since most commands need none of them.
_BOTCH = r"botch(ed)?|b|ботч|провал|б"
_NOTHING = r"fail(ure|ed)?|none|no successes|неудача|ноль( успехов)?|нет успехов|без успехов"
_SUCCESSES = r"([0-9]{1,3}) ?(s|succ|success|successes|у|усп|успех|успеха|успехов)\.?"
_NUMBERS = r"[0-9]{1,6}([ ,;+]+[0-9]{1,6})*"

WANTED = Text("Roll {want}", "Бросьте {want}")
CHOICE_WANTED = Text("{want}", "{want}")
HINT_DIE = Text("the face, with no modifier", "выпавшее число, без модификаторов")
HINT_EDGE = Text(
    "both faces or the one that counts, with no modifier", "обе грани или ту, что идёт в счёт, без модификаторов"
)
HINT_TOTAL = Text("the faces or their total, with no modifier", "грани или их сумму, без модификаторов")
HINT_KEPT = Text(
    "all the faces or the total of those that count, with no modifier",
    "все грани или сумму тех, что идут в счёт, без модификаторов",
)
HINT_REROLL = Text(
    "all the faces and then those rolled again, with no modifier",
    "все грани, а за ними переброшенные, без модификаторов",
)
HINT_POOL = Text(
    "the faces, “3 successes” (on the dice alone) or “botch”", "грани, «3 успеха» (только с костей) или «ботч»"
)
HINT_NO_BOTCH = Text("the faces or “3 successes” (on the dice alone)", "грани или «3 успеха» (только с костей)")
HINT_CHOICE = Text("yes, no, always or never", "да, нет, всегда или никогда")
HINT_LEVELS = Text(
    "yes, a slot's level ({levels}), no, always or never", "да, уровень ячейки ({levels}), нет, всегда или никогда"
)
NOT_A_REPLY = Text("“{typed}” is no answer to that. Say {hint}.", "Ответ «{typed}» не подходит. Можно так: {hint}.")
NOT_AN_ANSWER = Text(
    "“{typed}” cannot come up on {want}. Give {hint}.", "«{typed}» не может выпасть: {want}. Введите {hint}."
)


class DiceWanted(Refusal):
    """The action needs one more roll, or an answer. `notes` is what has happened so far, for a front end to show."""

    def __init__(self, want: Want) -> None:
        super().__init__(CHOICE_WANTED if want.question else WANTED, want=want, who=want.who)
        self.want = want
        self.notes: tuple[Note, ...] = ()


def hint(want: Want) -> Text:
    if want.question:
        return HINT_LEVELS.format(levels=want.question.levels) if want.question.levels[1:] else HINT_CHOICE
    if want.modifiers:
        return HINT_REROLL if want.handful.reroll else HINT_KEPT
    if want.pool:
        return HINT_POOL if want.pool.can_botch else HINT_NO_BOTCH
    return HINT_EDGE if want.edge else HINT_TOTAL if want.count > 1 else HINT_DIE


def replies(question: Question) -> list[Term]:
    """The buttons for it, each with what it says as its key."""
    levels = [Term(f"slot {level}", f"ячейка {level}", str(level)) for level in question.levels]
    yes, *others = REPLIES
    return [*(levels if len(levels) > 1 else [yes]), *others]


def read_reply(want: Want, typed: str) -> Answer:
    """Nothing at all is a no."""
    question, reply = want.question, REPLIES.find(typed or "no") or fold(typed)
    assert question
    levels = {"yes": question.lowest, "always": question.lowest, "no": NO, "never": NO}
    levels |= {str(level): level for level in question.levels}
    if reply not in levels:
        raise WrongDice(NOT_A_REPLY, typed=excerpt(typed), hint=hint(want), who=want.who)
    return Answer(question.who, question.key, levels[reply], reply in ("always", "never"))


def read_answer(want: Want, typed: str) -> Roll:
    """The roll that an answer stands for. Raises `WrongDice` if it cannot be one."""
    answer = fold(typed)
    numbers = [int(each) for each in re.findall("[0-9]+", answer)] if re.fullmatch(_NUMBERS, answer) else []
    if len(numbers) > 1 or (numbers and want.count == 1):
        faces = Given(numbers)
        roll = faces.roll(want)
        faces.finish()
        return roll
    if pool := want.pool:
        if re.fullmatch(_BOTCH, answer):
            verdict = pool.verdict(0, 1)
            return want.came_to(verdict.count, verdict.botch)
        if found := re.fullmatch(_SUCCESSES, answer):
            numbers = [int(found[1])]
        elif re.fullmatch(_NOTHING, answer):
            numbers = [0]
        if numbers and numbers[0] <= pool.size * {"plain": 1, "double": 2, "again": 10}[pool.tens]:
            return want.came_to(pool.verdict(numbers[0], 0).count)
    else:
        least, most = (1, want.sides) if want.edge else want.handful.bounds
        if numbers and least <= numbers[0] <= most:
            return want.came_to(numbers[0])
    raise WrongDice(NOT_AN_ANSWER, typed=excerpt(typed), want=want, hint=hint(want), who=want.who)

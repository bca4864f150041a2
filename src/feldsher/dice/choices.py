"""A choice in the middle of an action: what a rule asks a person, and their answer."""

from msgspec import Struct

from feldsher.text import Term, Text, Vocabulary

NO, YES = 0, 1
REPLIES = Vocabulary(
    Term("yes", "да", "yes", "y д +"),
    Term("no", "нет", "no", "n н -"),
    Term("always", "всегда", "always"),
    Term("never", "никогда", "never"),
)


class Question(Struct, frozen=True, omit_defaults=True):
    who: str
    # What `--choose` and a standing answer call it. It is stored, so it never changes.
    key: str
    name: Text
    # What a yes takes, such as "a reaction, a spell slot".
    price: Text = Text("", "")
    # The levels at which it can be taken, lowest first, if that is part of the answer.
    levels: tuple[int, ...] = ()
    # What its owner has said to do always, if anything.
    standing: bool | None = None
    # True if players must not learn that it came up.
    secret: bool = False
    # What the answer turns on, where the name does not say.
    note: Text = Text("", "")

    @property
    def lowest(self) -> int:
        return self.levels[0] if self.levels else YES

    def fitted(self, level: int | None) -> int:
        """None is the lowest. A level that cannot be paid for gives way to the next above it, or else is a no."""
        if level is None or (level and not self.levels):
            return self.lowest
        return level and next((each for each in self.levels if each >= level), NO)


class Answer(Struct, frozen=True, omit_defaults=True):
    who: str
    key: str
    # `NO`, `YES`, or one of the question's levels.
    level: int
    # True for "always" and "never".
    for_good: bool = False


def presumed(question: Question, chosen: int | None) -> Answer | None:
    """The answer that needs no asking: the one `chosen` with the action, or else the standing one."""
    if chosen is None and question.standing is not None:
        chosen = question.lowest if question.standing else NO
    return None if chosen is None else Answer(question.who, question.key, chosen)

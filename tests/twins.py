"""Pairs of campaigns that differ only in their secrets, for comparing what their players are shown."""

import random
import re

from evenings import new_campaign, play, random_line

ARRIVES = {"dnd5e": "add {} --monster --hp 900 --hidden", "demon": "add {} --medicine 2 --stamina 5 --hidden"}
IN_SECRET = {
    "dnd5e": ["hit {} 1 fire", "heal {} 2", "temp {} 3", "roll d20 --secret"],
    "demon": [
        "hit {} 1 bashing --no-soak",
        "heal {} 1 bashing",
        "item Wand --kind rifle --owner {}",
        "roll 3 --secret",
    ],
}
# With a hidden character in the order, the same `next` starts different turns. The rest would hide or reveal someone.
_UNSHARED = re.compile("hidden|^(reveal|next|дальше|order)")

# A player's character, and what they can do with no dice, and so take back.
TAKEN_BACK = {
    "dnd5e": ("Bor", ["hit Bor 1 fire", "heal Bor 1", "temp Bor 2", "effect Bor poisoned"]),
    "demon": ("Az", ["form Az apocalyptic", "form Az host", "hit Az 1 bashing --no-soak"]),
}
# Two monsters with nothing in common but what players know. A 9 with +5 hits only the first, and 8 damage fells it.
UNLIKE = (
    ["summon goblin --name Grum", "set Grum --ac 12"],
    ["summon troll --name Grum", "set Grum --ac 17 --immune cold"],
)
STRIKE = "attack Bor Grum --to-hit 5 --damage 1d8 --type slashing"
# The faces that a player might type with it: too few for a hit, too many for either, and an impossible later one.
PROBES = ("9", "9,8", "9,8,8,8", "9,99")


def taking_back(system, seed, length):
    """A player who acts, undoes and redoes, and a GM who plays on. Each step is its typist, and each twin's line."""
    rng, (_, own) = random.Random(seed), TAKEN_BACK[system]
    previous = ""
    yield "gm", None, ARRIVES[system].format("Wraith")
    for _ in range(length):
        if rng.random() < 0.6:
            yield "gm", None, rng.choice(IN_SECRET[system]).format("Wraith")
        if rng.random() < 0.1:
            yield from (("gm", None, line) for line in ("roll d20 --secret", "undo"))
        who = "gm" if rng.random() < 0.08 else "player"
        line = "note Dusk falls" if who == "gm" else rng.choice([*rng.sample(own, 2), "undo", "undo", "redo"])
        if previous == "undo" and rng.random() < 0.5:
            line = "redo" if who == "player" else line
        previous = line
        yield who, line, line


class Twins:
    """`plain` has no secrets. `haunted` has the same evening, with secrets in its entries and between them."""

    def __init__(self, system, seed):
        self.plain, self.haunted = new_campaign(system), new_campaign(system)
        # The entries that both have: each one's number in the two.
        self.shared = [(number, number) for number in range(1, self.plain.last() + 1)]
        self._system, self._seed, self._rng = system, seed, random.Random(seed)
        self._hidden = self._rng.choice(["Wraith", "Imp", "Zed"])

    def steps(self, length):
        """Play on, giving each accepted line as `plain` and as `haunted` had it. A secret one is None in `plain`."""
        rng = self._rng
        yield from self._in_secret(ARRIVES[self._system])
        for _ in range(length):
            line = random_line(self.plain, rng)
            if _UNSHARED.search(line):
                continue
            if self._hidden in line:
                # Someone in view takes the name of one who leaves unrevealed.
                yield from self._in_secret("remove {}")
                self._hidden = "Shade"
                yield from self._in_secret(ARRIVES[self._system])
            if rng.random() < 0.5:
                yield from self._in_secret(rng.choice(IN_SECRET[self._system]))
            played = yield from self._in_both(line, self._haunt(line))
            if played and rng.random() < 0.3:
                yield from self._correct()

    def unnumbered(self, shown, haunted):
        """With the numbers that `plain` gives the entries, and no times. Any other entry's number is left as "?"."""
        numbers = {str(pair[haunted]): str(pair[0]) for pair in self.shared}
        before = r'(#|"(?:entry|target|amended_by)": ?|\b(?:undo|redo|amend|Entry|log) |u201clog |\*\*)'
        shown = re.sub(before + r"(\d+)", lambda found: found[1] + numbers.get(found[2], "?"), shown)
        return re.sub(r'"at": ?"[^"]*"|### [-0-9]{10}', "", shown)

    def _haunt(self, line):
        if not line.startswith("hit "):
            return line
        if self._system == "demon":
            return line if "--cause" in line else f'{line} --cause "{self._hidden}\'s knife"'
        return f"{line} --also {self._hidden}"

    def _correct(self):
        numbers, line = self._rng.choice(self.shared[-4:]), random_line(self.plain, self._rng)
        if self._rng.random() < 0.5 or _UNSHARED.search(line) or self._hidden in line:
            yield from self._in_both(*(f"undo {number}" for number in numbers))
        else:
            yield from self._in_both(f"amend {numbers[0]} {line}", f"amend {numbers[1]} {line}")

    def _in_secret(self, line):
        if play(self.haunted, line := line.format(self._hidden), self._seed):
            yield None, line

    def _in_both(self, line, haunted_line):
        if not play(self.plain, line, self._seed):
            return False
        assert play(self.haunted, haunted_line, self._seed), haunted_line
        self.shared.append((self.plain.last(), self.haunted.last()))
        yield line, haunted_line
        return True

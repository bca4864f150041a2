"""Division and a die's minimum: exact odds against icepool, and random and called dice within them."""

import icepool
import pytest
from icepool import d4, d6, d20
from tables import Table

from feldsher.dice import Why
from feldsher.dice.asking import read_answer
from feldsher.dice.chances.exact import ExactDice
from feldsher.dice.chances.random_dice import RandomDice
from feldsher.dice.rolls import Want
from feldsher.dice.sources import WrongDice

WHY = Why("test", "проба", "test")
RAISED = d6.clip(3, None)


@pytest.mark.parametrize(
    ("written", "die", "critical"),
    [
        ("4d6/2", lambda: (4 @ d6) // 2, lambda: (8 @ d6) // 2),
        ("9-(1d6-3)/2*3", lambda: 9 - (d6 - 3) // 2 * 3, lambda: 9 - (2 @ d6 - 3) // 2 * 3),
        ("2d6/1d4", lambda: (2 @ d6) // d4, lambda: (4 @ d6) // d4),
        ("2d6min3", lambda: 2 @ RAISED, lambda: 4 @ RAISED),
        ("2d6min6", lambda: icepool.Die([12]), lambda: icepool.Die([24])),
        ("4d6min3k3", lambda: RAISED.highest(4, 3), lambda: 2 @ RAISED.highest(4, 3)),
        ("1d6ro1mi3", lambda: d6.reroll([1], depth=1).clip(3, None), lambda: 2 @ d6.reroll([1], depth=1).clip(3, None)),
        ("2d20min10kl1", lambda: d20.clip(10, None).lowest(2), lambda: 2 @ d20.clip(10, None).lowest(2)),
    ],
)
def test_exact_odds_agree_with_icepool(written, die, critical):
    for doubled, wanted in ((False, die()), (True, critical())):
        exact = ExactDice().distribution(lambda dice, doubled=doubled: dice.formula(None, WHY, written, doubled))
        assert exact.chances() == {total: wanted.probability(total) for total in wanted if wanted.probability(total)}
    dice = RandomDice()
    dice.generator.seed(1)
    assert {dice.formula(None, WHY, written) for _ in range(200)} <= set(die())


def test_a_minimum_holds_with_advantage_and_for_a_called_total():
    assert "= 10" in Table("dnd5e")("roll d20min10 --advantage", 2, 4).text
    with pytest.raises(WrongDice):
        read_answer(Want(None, WHY, 2, 6, modifiers="min3"), "5")

"""Campaigns for tests to play at: the real engine, in memory, with given dice."""

import pytest

from feldsher import Campaign, Refusal


class Table:
    def __init__(self, system, *lines, rules=None):
        self.campaign = Campaign.new("test", system, rules=rules)
        for line in lines:
            self(line)

    def __call__(self, line, *faces):
        """Play a line with exactly these faces, so that a roll too many or too few fails the test."""
        return self.campaign.do(line, dice=faces)

    def __getitem__(self, name):
        return self.campaign.show(name)

    def has(self, name, /, **wanted):
        sheet = self[name]
        assert {key: sheet[key] for key in wanted} == wanted

    def refuses(self, line, *faces, saying):
        """The line is refused, in words that hold `saying`, and nothing is stored."""
        before = self.campaign.show(), self.campaign.log()
        with pytest.raises(Refusal) as caught:
            self(line, *faces)
        assert saying in caught.value.say("en")
        assert (self.campaign.show(), self.campaign.log()) == before
        return caught.value

"""`view_of` fills a view by the names of its fields, which mypy cannot follow."""

from fractions import Fraction

import msgspec
import pytest

from feldsher.core.odds_results import DEAD, Section, chance
from feldsher.web.routes.files import ExportView
from feldsher.web.schemas import Listed, Setting
from feldsher.web.views.forms import FormView
from feldsher.web.views.log import EntryView
from feldsher.web.views.wording import said

LISTS = {"/campaigns": Listed, "~/rules": Setting, "~/exports": ExportView, "~/actions": FormView, "~/story": EntryView}


@pytest.mark.parametrize("game", ["dnd5e", "demon"])
def test_views_hold_the_types_that_they_declare(server, game):
    gm = server.table(game)
    for path, view in LISTS.items():
        assert msgspec.convert(gm.ok("GET", path), list[view])


def test_what_is_nested_is_said_too():
    [figure] = said(Section(figures=(chance(DEAD, Fraction(1, 8)),)), "ru")["figures"]
    assert (figure["label"], figure["shown"], figure["value"]) == ("смерть", "12,5%", 0.125)

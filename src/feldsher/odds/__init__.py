"""Odds, from the code that plays: of any action, of questions that need no campaign, and of a change of rules."""

from feldsher.core.game_odds import OddsQuestion
from feldsher.dice.chances.budget import TooHard
from feldsher.odds.actions import QUICK, chances, of_request, risks
from feldsher.odds.asking import Asking
from feldsher.odds.lab import answer, compare, effects
from feldsher.odds.queries import Query, fill_question, find_question, is_action, read_question
from feldsher.odds.registry import questions, under, world_for
from feldsher.odds.report import Report, chart, worth_showing
from feldsher.play.past import world_with_log

__all__ = [
    "QUICK",
    "Asking",
    "OddsQuestion",
    "Query",
    "Report",
    "TooHard",
    "answer",
    "chances",
    "chart",
    "compare",
    "effects",
    "fill_question",
    "find_question",
    "is_action",
    "of_request",
    "questions",
    "read_question",
    "risks",
    "under",
    "world_for",
    "world_with_log",
    "worth_showing",
]

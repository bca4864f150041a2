"""What odds need to know of this game."""

from feldsher.dnd5e.odds import advice, fates, questions
from feldsher.game.outlook import Outlook

OUTLOOK = Outlook(
    questions=questions.QUESTIONS,
    samples=questions.SAMPLES,
    forgetting=fates.forgetting,
    company=lambda case, name: frozenset([name]),
    fate=fates.fate,
    result=fates.result,
    advice=advice.advice,
)

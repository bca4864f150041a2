"""What odds need to know of this game."""

from feldsher.demon.odds import advice, fates, questions
from feldsher.game.outlook import Outlook

OUTLOOK = Outlook(
    questions=questions.QUESTIONS,
    samples=questions.SAMPLES,
    forgetting=fates.forgetting,
    company=fates.company,
    fate=fates.fate,
    result=fates.result,
    advice=advice.advice,
)

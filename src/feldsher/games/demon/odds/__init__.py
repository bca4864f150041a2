"""What odds need to know of this game."""

from feldsher.core.game_odds import GameOdds
from feldsher.games.demon.odds import advice, fates, forgetting, outlooks, questions, shoot_outs

GAME_ODDS = GameOdds(
    questions=(*questions.QUESTIONS, shoot_outs.ShootOutOdds),
    samples=questions.SAMPLES,
    striking=outlooks.for_action,
    forgetting=forgetting.for_action,
    company=fates.company,
    fate=fates.fate,
    dangers=fates.dangers,
    steady=fates.steady,
    result=fates.result,
    advice=advice.advice,
)

"""What odds need to know of this game."""

from feldsher.core.game_odds import GameOdds
from feldsher.games.dnd5e.odds import advice, dangers, encounters, fates, forgetting, outlooks, questions, replays

GAME_ODDS = GameOdds(
    questions=(*questions.QUESTIONS, encounters.EncounterOdds, replays.ReplayOdds),
    samples=questions.SAMPLES,
    definitions=("recovery.maiming_magic",),
    striking=outlooks.for_action,
    forgetting=forgetting.for_action,
    company=dangers.company,
    fate=fates.fate,
    dangers=dangers.dangers,
    in_party=lambda character: not character.monster,
    steady=dangers.steady,
    narrowed=dangers.narrowed,
    result=fates.result,
    advice=advice.advice,
)

"""The games that Feldsher plays. Each is a folder with a `game.py`, loaded only when a campaign of it is opened."""

import copyreg
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from feldsher.core.settings import merged
from feldsher.core.world import Game
from feldsher.text import Refusal, Term, Text, Vocabulary
from feldsher.text.spelling import excerpt

GAMES = Vocabulary(
    Term("D&D 5e", "D&D 5e", "dnd5e", "dnd d&d 5e днд днд5"),
    Term("Demon: The Fallen", "Демон: Падшие", "demon", "dtf wod демон падшие"),
)

# How help and examples name the games, so that no front end need know them.
_TYPED = (Text("dnd5e", "днд"), Text("demon", "демон"))
ANY_GAME = Text(" or ".join(each.en for each in _TYPED), " или ".join(each.ru for each in _TYPED))
ALL_TITLES = Text("D&D 5e and Demon: The Fallen", "D&D 5e и «Демон: Падшие»")
# Its `roll` takes both formulas and pools, so it serves where there is no campaign.
FOR_PLAIN_DICE = "demon"
# The words that begin a later game's odds questions, so that asking one loads no other game. A test keeps them whole.
QUESTION_WORDS = {
    "demon": "pool shot first-aid aid hospital bleeding shoot-out shootout "
    "пул выстрел помощь первая-помощь госпиталь больница кровотечение кровь перестрелка"
}

UNKNOWN_GAME = Text(
    "This Feldsher does not know the game “{key}”. Update it.",
    "Эта версия Фельдшера не знает игры «{key}». Обновите программу.",
)


def with_games(en: str, ru: str) -> Text:
    """Fills in `{game}` and `{other_game}` as they are typed."""
    return Text(en, ru).format(game=_TYPED[0], other_game=_TYPED[-1])


def game_folder(key: str) -> Path:
    return Path(import_module(f"{__name__}.{key}").__path__[0])


@cache
def read_defaults(key: str, files: str = "**/*.toml") -> dict[str, Any]:
    """A game's default values, from those TOML files in its folder that match `files`. Its `library` holds no rules."""
    import tomllib

    settings: dict[str, Any] = {}
    for path in sorted(game_folder(key).glob(files)):
        if path.parent.name != "library":
            settings = merged(settings, tomllib.loads(path.read_text(encoding="utf-8")))
    return settings


def load_game(key: str) -> Game[Any, Any]:
    if key not in GAMES:
        raise Refusal(UNKNOWN_GAME, key=excerpt(key))
    game: Game[Any, Any] = import_module(f"feldsher.games.{key}.game").GAME
    return game


# So that a world can be sent to another process, which loads the game for itself.
copyreg.pickle(Game, lambda game: (load_game, (game.key,)))

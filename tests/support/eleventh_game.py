"""Settings for a site with one more game. Its declaration is all that differs."""

from games.engine import GAMES
from games.engine.rush_hour import Aces, RushHourGame

GAMES["half-moon"] = RushHourGame(
    name="half-moon",
    titles={"en": "Half Moon", "ru": "Полумесяц"},
    minutes=1,
    ranks="A23456",
    max_redeals=1,
    aces=Aces.DEALT_IN_FRONT,
    fills_from_right=True,
)

from config.settings import *  # noqa: E402, F403

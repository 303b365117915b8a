from .attempt import Attempt, LoggedAction, Summary
from .challenge import GRACE, Challenge, Phase
from .sighting import Sighting, Viewing

__all__ = [
    "GRACE",
    "Attempt",
    "Challenge",
    "LoggedAction",
    "Phase",
    "Sighting",
    "Summary",
    "Viewing",
]

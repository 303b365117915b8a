from .analysis import Analysis, Effort, Review
from .attempt import Attempt, LoggedAction, Summary
from .challenge import GRACE, Challenge, Phase
from .probe import Probe
from .race import Entrant, GhostRace, Race, Stage, StockDeal
from .sighting import Sighting, Viewing

__all__ = [
    "GRACE",
    "Analysis",
    "Attempt",
    "Challenge",
    "Effort",
    "Entrant",
    "GhostRace",
    "LoggedAction",
    "Phase",
    "Probe",
    "Race",
    "Review",
    "Sighting",
    "Stage",
    "StockDeal",
    "Summary",
    "Viewing",
]

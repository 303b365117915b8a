from .analysis import Analysis, Effort, Review
from .attempt import Attempt, LoggedAction, Ruling, Summary
from .challenge import GRACE, Challenge, Phase
from .fair_play import Flag, Report, Screening, StreakRepair
from .probe import Probe
from .race import Entrant, GhostRace, Race, Stage, StockDeal
from .search import DealSearch, FoundDeal
from .sighting import Sighting, Viewing

__all__ = [
    "GRACE",
    "Analysis",
    "Attempt",
    "Challenge",
    "DealSearch",
    "Effort",
    "Entrant",
    "Flag",
    "FoundDeal",
    "GhostRace",
    "LoggedAction",
    "Phase",
    "Probe",
    "Race",
    "Report",
    "Review",
    "Ruling",
    "Screening",
    "Sighting",
    "Stage",
    "StockDeal",
    "StreakRepair",
    "Summary",
    "Viewing",
]

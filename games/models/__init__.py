from .analysis import Analysis, Effort, Review
from .attempt import Attempt, LoggedAction, Summary
from .challenge import GRACE, Challenge, Phase
from .probe import Probe
from .sighting import Sighting, Viewing

__all__ = [
    "GRACE",
    "Analysis",
    "Attempt",
    "Challenge",
    "Effort",
    "LoggedAction",
    "Phase",
    "Probe",
    "Review",
    "Sighting",
    "Summary",
    "Viewing",
]

"""The site's time zone, from SAMEDEAL_TIME_ZONE."""

from difflib import get_close_matches
from importlib.resources import files
from pathlib import Path
from zoneinfo import available_timezones

from .environment import invalid, read

_SYSTEM_ZONES = Path("/usr/share/zoneinfo")
"""If this folder exists, Django refuses a zone that is not in it, even one that Python knows."""


def chosen() -> str:
    name = "SAMEDEAL_TIME_ZONE"
    given = read(name).lower()
    if not given:
        return "UTC"
    known = {each.lower(): each for each in available_timezones()}
    if given not in known:
        close = get_close_matches(given, known, n=1, cutoff=0.7)
        example = known[close[0]] if close else "Europe/London"
        raise invalid(name, f"Set it to an IANA time zone, such as {example}.")
    for zone in _names_of(known[given]):
        if not _SYSTEM_ZONES.exists() or (_SYSTEM_ZONES / zone).exists():
            return zone
    raise invalid(name, f"{_SYSTEM_ZONES} lacks that zone. Update the system's tzdata package.")


def _names_of(zone: str) -> list[str]:
    """This name, the zone's main name and its other names, as Europe/Kiev is of Europe/Kyiv."""
    lines = (files("tzdata.zoneinfo") / "tzdata.zi").read_text("utf-8").splitlines()
    links = (line.split() for line in lines if line.startswith("L "))
    main_names = {alias: main for _, main, alias in links}
    main = main_names.get(zone, zone)
    return [zone, main, *(alias for alias in main_names if main_names[alias] == main)]

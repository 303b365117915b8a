"""What every scene has. A scene is one screenful, and follows from the database and the clock."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from math import ceil
from typing import Any, NamedTuple

from django.utils import timezone

from games import engine
from games.models import Race
from games.models.race import StageCards
from games.players.models import Player
from games.races.state import RaceState

SCENE_TIME = timedelta(seconds=12)
"""How long a scene stays when several take turns."""
MOST_NAMES = 48
"""More names than this could not be read from the back of a room."""
MOST_ROWS = 36
_CLOCK_SHOWN = timedelta(hours=1)


@dataclass(frozen=True)
class Heading:
    title: str
    game: engine.DeclaredGame | None = None
    facts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Scene:
    name: str
    """Its template is stage/<name>.html."""
    heading: Heading
    context: dict[str, Any] = field(default_factory=dict)


class Name(NamedTuple):
    player: Player
    is_marked: bool = False
    """Whether they are ready, have come, or are through."""
    is_faded: bool = False


class Timer(NamedTuple):
    label: str
    at: datetime

    @property
    def left_ms(self) -> int:
        return max(0, (self.at - timezone.now()) // timedelta(milliseconds=1))

    @property
    def is_near(self) -> bool:
        return self.at - timezone.now() < _CLOCK_SHOWN


def turns_since(moment: datetime) -> int:
    return max(0, (timezone.now() - moment) // SCENE_TIME)


def delay_of(cards: str, late: int) -> int | None:
    """How many seconds late the cards are shown with this setting. None: they are not shown."""
    return {StageCards.LIVE.value: 0, StageCards.LATE.value: late}.get(cards)


def name_grid(names: list[Name], total: int) -> dict[str, Any]:
    """The context of stage/names.html. The fewer the names, the larger they are."""
    shown = names[: MOST_NAMES - (total > MOST_NAMES)]
    size = "few" if total <= 10 else "some" if total <= 20 else "many" if total <= 36 else "most"
    return {"names": shown, "more": total - len(shown), "size": size}


def columns(rows: int) -> dict[str, Any]:
    """The size of a ranked list's text, and how many rows make its columns equally long."""
    size, across = ("few", 1) if rows <= 8 else ("some", 2) if rows <= 18 else ("many", 3)
    return {"size": size, "down": ceil(rows / across)}


def arrivals(race: Race) -> dict[str, Any]:
    """Who is in a race's lobby. Those who are still expected at a live round come last."""
    state = RaceState.of(race)
    present = [each for each in state.entrants if each.is_present(state.at)]
    names = [Name(each.player, is_marked=each.ready) for each in present]
    if len(names) > MOST_NAMES:
        names.reverse()  # Whoever has just come looks for their name.
    if race.invitational:
        absent = (each for each in state.entrants if not each.is_present(state.at))
        names += [Name(each.player, is_faded=True) for each in absent]
    return {
        **name_grid(names, len(names)),
        "race": race,
        "here": len(present),
        "expected": len(names),
        "needs_deal": state.needs_deal,
    }


def countdown(heading: Heading, race: Race) -> Scene:
    assert race.starts_at
    return Scene("countdown", heading, {"start": Timer("", race.starts_at)})

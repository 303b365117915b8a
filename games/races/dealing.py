"""Handing out the cards as a race starts, so that no racer has to fetch their own."""

from collections.abc import Sequence

from django.utils import timezone

from games.lib import events
from games.models import Attempt, Race
from games.play.states import build_state
from games.players.models import Player


def announce(race: Race, attempts: Sequence[Attempt]) -> None:
    """Publish a race's new attempts in the form that the API gives their players.

    They differ only in their ids and players, so the rest travels once.
    """
    if not attempts:
        return
    first, challenge = attempts[0], race.challenge
    assert challenge
    shared = {
        "yours": True,
        "game": first.game,
        "challenge": challenge.slug,
        "ranked": first.ranked,
        "ruling": None,
        "no_undo": first.no_undo,
        "no_hint": challenge.no_hint,
        "layout": first.is_layout,
        "undo_costs": first.undo_costs,
        "private": first.private,
        "advice": False,
        "seed": None,
        "deadline": first.deadline,
        "watchers": 0,
        "state": build_state(first.rules, first.summary, first.clock(timezone.now()), cards=True),
    }
    own = [{"id": each.pk, "player": describe_player(each.player)} for each in attempts]
    events.publish(events.RaceDealt(race.pk, shared, own))


def describe_player(player: Player) -> dict[str, object]:
    return {"id": player.pk, "name": player.name} | ({"bot": True} if player.is_bot else {})

"""What a race's host may do: change its terms, and say who is in its lobby."""

from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from games.lib.errors import ConflictError, ForbiddenError, NotFoundError
from games.models import Race
from games.models.race import Removal, StageCards, new_stage_secret
from games.players.models import Player

from . import lifecycle, lobby

_AGREED_TERMS = {"game", "by", "time_limit", "spectator_delay", "stage_cards"}
"""A player who is ready has agreed to these."""


def is_host(player: Player | None, race: Race) -> bool:
    """Whether this player runs the race. An invitational race is run from its tournament."""
    return player is not None and race.host_id == player.pk and not race.invitational


@transaction.atomic
def change_terms(host: Player, race: Race, terms: Mapping[str, object]) -> Race:
    """Set some of `state.TERMS`. If the contest changes, the others must get ready again.

    Once the race has started, all that the host can do is take the cards off its stage.
    """
    if terms == {"stage_cards": StageCards.HIDDEN}:
        race = lifecycle.lock_race(race)
    else:
        race = lobby.lock_lobby(race)
    require_host(host, race)
    changed = {name for name, value in terms.items() if getattr(race, name) != value}
    for name in changed:
        setattr(race, name, terms[name])
    race.title = lobby.clean_title(race.title)
    if changed & _AGREED_TERMS and race.challenge is None:
        race.entrants.exclude(player=host).update(ready=False)
        race.starts_at = None
    race.save()
    return lobby.publish_change(race)


@transaction.atomic
def remove(host: Player, race: Race, player_id: int) -> Race:
    """Take a player out of the lobby, and keep them out. They can still watch."""
    race = lobby.lock_lobby(race)
    require_host(host, race)
    if player_id == host.pk:
        raise ConflictError("host", _("You cannot remove yourself. Leave the lobby instead."))
    if race.entrants.filter(player__pk=player_id).delete()[0]:
        Removal.objects.get_or_create(race=race, player_id=player_id)
    elif not race.removals.filter(player__pk=player_id).exists():
        raise NotFoundError(_("That player is not in the lobby."))
    return lobby.publish_change(race)


@transaction.atomic
def readmit(host: Player, race: Race, player_id: int) -> Race:
    """Put a removed player back in the lobby, even if it is locked."""
    race = lobby.lock_lobby(race)
    require_host(host, race)
    if race.removals.filter(player__pk=player_id).delete()[0]:
        lobby.make_room(race)
        race.entrants.get_or_create(player_id=player_id)
    return lobby.publish_change(race)


@transaction.atomic
def replace_stage_link(host: Player, race: Race) -> Race:
    """Screens that show the race by the old link go dark."""
    race = lifecycle.lock_race(race)
    require_host(host, race)
    shared, race.stage_secret = race.stage_secret, new_stage_secret()
    Race.objects.filter(host=host, stage_secret=shared).update(stage_secret=race.stage_secret)
    return race


def require_host(player: Player | None, race: Race) -> Player:
    if player is None or not is_host(player, race):
        raise ForbiddenError("not_host", _("Only the race's host can do that."))
    return player
